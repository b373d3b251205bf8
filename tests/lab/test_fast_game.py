"""The compiled copy of the rules, held to the real ones."""

from random import Random

import numpy as np
import pytest

from ktm import Character, Game, Rules
from ktm.bots import actions, observation
from ktm.game.events import Question
from ktm.lab.training import fast_game, fast_observation

pytestmark = pytest.mark.slow


def twin_of(game):
    twin, record = np.zeros(1, fast_game.GAME)[0], game.record()
    twin["players"] = len(game.players)
    for rule in ("minister_knows", "bluff_fine", "repeat_rotation", "round_limit"):
        twin[rule] = getattr(game.rules, rule)
    fast_game.deal(twin, record.starter, np.array([list(Character).index(card) for card in record.deal]))
    return twin


def same_naming(game, twin, weights):
    """The twin names by itself. Among equally likely namings, it takes the first in the characters' order."""
    seat, spots = game.to_act, game.view(None).seating.spots
    slots = [(spot - twin["turned"]) % 6 for spot in spots]
    holds_peasant = fast_game.LAYOUTS[slots.pop(seat)] == fast_game.PEASANT

    def chance(move):
        named = np.array([[list(Character).index(name)] for name in move.characters])
        return weights[holds_peasant & (fast_game.LAYOUTS[slots] == named).all(axis=0)].sum(dtype=np.float64)

    return max(game.legal_moves(), key=chance)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_it_plays_and_observes_move_for_move_as_the_game_does(players):
    legal, seen = np.zeros(actions.COUNT, bool), np.zeros(observation.SIZE, np.float32)
    played = set()
    for seed in range(30):
        chance = Random(seed)
        rules = Rules(
            minister_knows=seed % 2 == 1,
            bluff_fine=seed % 4,
            repeat_rotation=seed % 3 > 0,
            round_limit=chance.choice([2, 12]),
        )
        game = Game(["player"] * players, rules, seed=seed)
        twin = twin_of(game)
        while (seat := game.to_act) is not None:
            view = game.view(seat)
            meanings = actions.moves_from(view.seating.spots[seat], rules.minister_knows)
            fast_game.mark_legal(twin, legal)
            fast_observation.observe(twin, seen)
            assert twin["to_act"] == seat
            assert {meanings[action] for action in np.flatnonzero(legal)} == set(game.legal_moves())
            np.testing.assert_allclose(seen, observation.observe(view), atol=1e-4)

            word = chance.choice(sorted({move.word for move in game.legal_moves()}))
            move = chance.choice([move for move in game.legal_moves() if move.word == word])
            game.play(move)
            if game.to_act is not None and game.view(None).asked.question is Question.NAME:
                game.play(same_naming(game, twin, twin["weights"][seat]))
            twin["next_shuffle"] = (False, *game.record().shuffles)[-1]
            fast_game.play(twin, meanings.index(move))
            assert [*twin["coins"][:players], twin["coins"][6]] == [*game.coins, game.treasury]
            assert [list(Character)[card] for card in np.roll(twin["cards"], twin["turned"])] == list(game.cards)
        assert twin["question"] == fast_game.OVER
        played |= {move.word for move in game.record().moves}
    assert len(played) == 13
