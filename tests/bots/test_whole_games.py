"""Bots over whole games."""

import os
import statistics
import subprocess
import sys
from collections import Counter
from itertools import islice
from random import Random

import pytest

from ktm import Character, Game, Rules
from ktm.bots import LEVELS, create
from ktm.bots.coach import advise
from ktm.lab import simulate
from tests.stories import NAMES, any_rules, position, unopposed, wander

HOUSE_RULES = {
    "default": Rules(),
    "minister_knows": Rules(minister_knows=True),
    "bluff_fine 1": Rules(bluff_fine=1),
    "bluff_fine 3": Rules(bluff_fine=3),
    "no repeat_rotation": Rules(repeat_rotation=False),
}
TURNS = (*Character, "rotate", "peek")


def play(levels, seed, rules=None):
    chance = Random(seed)
    game = Game(levels, rules, seed=chance)
    bots = [create(level, chance.getrandbits(64)) for level in levels]
    while (seat := game.to_act) is not None:
        game.play(bots[seat].choose(game.view(seat)))
    return game


def share(one, others, players, games):
    """As a multiple of a fair share."""
    return players * simulate([one] + [others] * (players - 1), games, seed=1).win_share[0]


def test_an_unknown_level_gets_the_list_of_levels():
    with pytest.raises(ValueError, match=r'no bot level "genius"; choose random, .* or master, or a courtier'):
        create("genius")


@pytest.mark.parametrize("choose", [*(create(level).choose for level in LEVELS), advise])
def test_there_is_nothing_to_choose_out_of_turn(choose):
    for seat in (1, None):
        with pytest.raises(ValueError, match="seat 0 is to act"):
            choose(position().view(seat))
    with pytest.raises(ValueError, match="the game is over"):
        choose(unopposed(position(treasury=1), "king").view(0))


@pytest.mark.parametrize("level", LEVELS)
def test_a_move_depends_on_the_seed_and_the_view_and_not_on_what_was_asked_before(level):
    game, veteran = Game(NAMES[:3], seed=1), create(level, 5)
    while (seat := game.to_act) is not None and len(game.record().moves) < 60:
        create(level, 6).choose(game.view(seat))
        move = veteran.choose(game.view(seat))
        assert move == create(level, 5).choose(Game.from_record(game.record()).view(seat))
        game.play(move)


@pytest.mark.parametrize("level", LEVELS)
def test_bots_without_a_seed_differ(level):
    views = [game.view(game.to_act) for game in islice(wander(Game(NAMES[:4], seed=1), 1), 20)]
    # `hard` plays these views its usual way two times in three, so 60 bots agree under once in a billion runs.
    first, *others = (create(level) for _ in range(60))
    assert any(other.choose(view) != first.choose(view) for other in others for view in views)


@pytest.mark.slow
def test_another_process_plays_the_same_game():
    script = f"from tests.bots.test_whole_games import play; print(play({LEVELS}, 3).record().to_json())"
    here = play(LEVELS, 3).record().to_json()
    for hashing in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": hashing, "PYTHONPATH": os.pathsep.join(sys.path)}
        assert (
            subprocess.check_output([sys.executable, "-c", script], env=environment, text=True).strip() == here.strip()
        )


@pytest.mark.slow
@pytest.mark.parametrize("rules", HOUSE_RULES.values(), ids=HOUSE_RULES)
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_under_every_house_rule_whoever_takes_the_last_coin_is_a_winner(rules, players):
    for seed in range(3):
        game = play(["easy", "medium", "medium", "easy", "medium", "easy"][:players], seed, rules)
        *_, last_payment, _ = game.view(None).events
        assert game.treasury == 0
        assert last_payment.seat in game.winners


@pytest.mark.slow
@pytest.mark.parametrize("level", ["easy", "medium"])
@pytest.mark.parametrize("players", [3, 6])
def test_a_table_of_bots_is_brisk_and_uses_every_kind_of_turn(level, players):
    games = [play([level] * players, seed) for seed in range(24)]
    assert 4 <= statistics.median(game.view(None).round for game in games) <= 10
    assert all(game.treasury == 0 for game in games)
    turns = Counter(move.word for game in games for move in game.record().moves if move.word in TURNS)
    assert all(0.01 < turns[word] / turns.total() < 0.35 for word in TURNS), turns


@pytest.mark.slow
@pytest.mark.parametrize(
    ("one", "others", "players", "games", "least"),
    [
        ("easy", "random", 3, 30, 1.25),
        ("medium", "easy", 3, 30, 1.25),
        ("hard", "medium", 3, 30, 1.25),
        ("master", "hard", 3, 80, 1.1),
    ],
)
def test_each_level_beats_a_table_of_the_one_below(one, others, players, games, least):
    assert share(one, others, players, games) > least


@pytest.mark.slow
def test_a_novice_beats_easy():
    assert share("novice", "easy", 4, 100) > 1


@pytest.mark.slow
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_every_level_and_baseline_plays_legally_under_any_house_rules(players):
    names = [*LEVELS, "novice", "tyrant", "counter"]
    for seed in range(12):
        bots = Random(seed).sample(names, players)
        assert simulate(bots, 2, rules=any_rules(seed + 12 * players, round_limit=10), seed=seed).games == 2
