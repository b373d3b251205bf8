"""The compiled copy of the rules, held to the real ones."""

import numpy as np
import pytest

from ktm import Game, IllegalMove, Rules
from ktm.encoding.actions import COUNT, KINDS, PASS
from ktm.envs import ACTIONS, action_mask, move_of, observation
from ktm.envs.batch import Batch
from ktm.game.open_game import OpenGame
from tests.stories import any_rules

pytestmark = pytest.mark.slow

KIND = np.concatenate([KINDS.argmax(axis=1), np.full(ACTIONS - COUNT, KINDS.shape[1])])


def any_actions(batch, chance):
    """Evenly over kinds of move, but for more passes. Half of the namings are the likeliest."""
    count = len(batch.to_act)
    scores = chance.random((count, KIND.max() + 1))[:, KIND] + chance.random((count, ACTIONS)) / 1000
    scores[:, PASS] += 0.3
    scores[:, COUNT:] += batch.observation[:, -120:] * (chance.random((count, 1)) < 0.5)
    return np.where(batch.action_mask, scores, -1).argmax(axis=1)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_it_plays_and_observes_move_for_move_as_the_engine_does_under_any_rules(players):
    played, endings = set(), set()
    for seed in range(12):
        rules = any_rules(seed + 30 * players, round_limit=(2, 12)[seed % 2]) if seed else Rules()
        batch, chance = Batch(2, players=players, rules=rules, seed=seed), np.random.default_rng(seed)
        games = [OpenGame.from_record(batch.record(index)) for index in range(2)]
        for _ in range(150):
            views = [game.view(game.to_act) for game in games]
            assert batch.to_act.tolist() == [view.seat for view in views]
            assert np.array_equal(batch.action_mask, [action_mask(view) for view in views])
            assert np.abs(batch.observation - [observation(view) for view in views]).max() < 1e-5
            actions = any_actions(batch, chance)
            rewards, done = batch.step(actions)
            for index, game in enumerate(games):
                game.play(move := move_of(views[index], actions[index]))
                played.add(move.word)
                if game.shuffling:
                    game.shuffle(False if done[index] else batch.record(index).shuffles[-1])
                shares = [(seat in game.winners) / max(1, len(game.winners)) for seat in range(players)]
                assert (rewards[index].tolist(), done[index]) == (pytest.approx(shares), game.to_act is None)
                if done[index]:
                    endings.add(move.word)
                    games[index] = OpenGame.from_record(batch.record(index))
                    assert batch.record(index).moves == ()
        assert [batch.record(index) for index in range(2)] == [game.record() for game in games]
    assert len(played) == 13
    assert "name" in endings


def test_a_seed_gives_the_same_games_and_a_long_one_keeps_its_whole_record():
    first, second = (Batch(3, players=3, rules=Rules(round_limit=200), seed=5) for _ in range(2))
    for batch in (first, second):
        for _ in range(500):
            batch.step(batch.action_mask.argmax(axis=1))
    assert first.record(2) == second.record(2) != first.record(1)
    assert len(Game.from_record(first.record(2)).record().moves) == 500


@pytest.mark.parametrize(
    ("action", "reason"), [(9, "game 1, action 9: .*opening"), (200, "0 to 199"), (-1, "0 to 199")]
)
def test_an_illegal_action_says_where_and_why_and_changes_no_game(action, reason):
    batch, twin = Batch(2, seed=1), Batch(2, seed=1)
    batch.action_mask[:] = 1
    with pytest.raises(IllegalMove, match=reason):
        batch.step([0, action])
    for each in (batch, twin):
        each.step(np.array([1, 1], np.uint8))
    assert np.array_equal(batch.observation, twin.observation)
    assert batch.record(0) == twin.record(0)


def test_what_cannot_be_says_why():
    for actions in ([0], [0.0, 0.0], 0):
        with pytest.raises(ValueError, match="expected 2 whole numbers"):
            Batch(2).step(actions)
    with pytest.raises(ValueError, match="3 to 6"):
        Batch(1, players=7)
    with pytest.raises(ValueError, match="at least 1"):
        Batch(0)
