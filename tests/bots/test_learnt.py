"""The learnt policies, and the hints that come from them."""

from dataclasses import replace
from importlib.resources import files

import pytest

from ktm import Game, Rules
from ktm.bots import create
from ktm.bots.coach import advise
from ktm.bots.learnt import hurries
from ktm.review.review import review
from tests.bots.test_heuristic import knowing_peasant
from tests.stories import NAMES, play, position, unopposed


def moves(game, seeds=30):
    bots = (create(level, seed) for level in ("hard", "master") for seed in range(seeds))
    return {str(bot.choose(game.view(game.to_act))) for bot in bots}


def hinted(game):
    return str(advise(game.view(game.to_act)).best)


def test_all_the_weights_are_under_2_mb():
    assert 0 < sum(len(path.read_bytes()) for path in files("ktm.bots").iterdir() if path.name.endswith(".npz")) <= 2e6


def test_it_takes_a_sure_peasant_win_every_time_even_with_a_rich_victim_in_view():
    game = knowing_peasant(coins=[4, 9, 3], treasury=14)
    assert moves(game) == {hinted(game)} == {"peasant"}
    assert moves(play(game, "peasant")) == {"name king thief"}


def test_it_takes_the_last_coins_every_time_when_no_challenge_could_stop_it():
    game = unopposed(position(coins=[5, 3, 3], treasury=1), "peek", "minister B D", "minister B D")
    assert game.treasury == 2
    assert moves(game) == {"king"}


def test_a_leader_on_the_last_turn_allowed_risks_nothing():
    game = play(position(coins=[3, 3, 4], rules=Rules(round_limit=1, bluff_fine=3)), "rotate left", "rotate left")
    assert moves(game) == {"rotate left"}


def test_it_never_ends_a_game_that_it_would_lose():
    assert "peasant" not in moves(knowing_peasant(coins=[2, 20, 3], treasury=5))
    assert "king" not in moves(position(coins=[1, 9, 3], treasury=2))


@pytest.mark.parametrize("passes", [0, 1])
def test_it_never_lets_a_doubtful_claim_end_the_game_against_it(passes):
    game = play(position(coins=[5, 6, 6], treasury=2), "king", *["pass"] * passes)
    advice = advise(game.view(game.to_act))
    assert moves(game) == {hinted(game)} == {"challenge"}
    assert min(map(advice.chance, game.legal_moves())) == 0 or not passes


@pytest.mark.slow
def test_it_mixes_its_moves_and_bluffs():
    labels, mixed = set(), []
    for seed in range(4):
        game = Game(NAMES[:4], Rules(round_limit=8), seed=seed)
        while (seat := game.to_act) is not None:
            move, *others = (create("hard", seed + other).choose(game.view(seat)) for other in range(3))
            mixed.append(any(other.word != move.word for other in others))
            game.play(move)
        turns = review(replace(game.record(), bots=("hard",) * 4))["turns"]
        labels |= {claim["label"] for turn in turns for claim in turn["claims"]}
    assert labels == {"true", "gamble", "bluff"}
    assert sum(mixed) > len(mixed) / 30


def test_a_hint_challenges_a_king_that_it_knows_is_false():
    assert hinted(play(position(A="thief", looks="FAF"), "king")) == "challenge"


@pytest.mark.parametrize("treasury", [1, 2])
def test_a_hint_lets_a_true_king_pass_if_a_fine_would_not_save_the_treasury(treasury):
    assert hinted(play(position(A="king", looks="FAF", coins=[6, 2, 2], treasury=treasury), "king")) == "pass"


@pytest.mark.parametrize("is_stalling", [False, True])
def test_after_28_rounds_the_master_hurries_unless_it_is_the_richest_or_the_table_is_stalling(is_stalling):
    game = position(coins=[40, 50, 40])
    play(game, *["rotate left" if is_stalling else "peek"] * (3 * 27 - 1))
    views = [play(game, "rotate left").view(game.to_act) for _ in range(6)]
    assert list(map(hurries, views)) == [False, False, False, not is_stalling, False, not is_stalling]


def test_a_run_of_idle_turns_makes_the_master_play_as_hard_does_for_a_while_unless_it_is_the_richest():
    def after(idle_turns):
        game = play(position(coins=[4, 5, 4]), *["peek"] * 3, *["rotate across"] * idle_turns)
        return game.view(game.to_act)

    def choices(level, views):
        return [create(level, seed).choose(view) for view in views for seed in range(5)]

    # After 16, it is the richest player's turn.
    assert [hurries(after(turns)) for turns in (12, 14, 16, 23, 24)] == [False, True, False, True, False]
    views = {is_hurried: [] for is_hurried in (False, True)}
    for view in map(after, range(24)):
        views[hurries(view)].append(view)
    assert choices("master", views[True]) == choices("hard", views[True])
    assert choices("master", views[False]) != choices("hard", views[False])


@pytest.mark.slow
@pytest.mark.parametrize("level", ["hard", "master"])
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_it_plays_legally_to_the_end_under_every_house_rule_at_once(players, level):
    rules = Rules(minister_knows=True, bluff_fine=3, repeat_rotation=False, round_limit=12)
    game = Game(NAMES[:players], rules, seed=players)
    while (seat := game.to_act) is not None:
        move = create(level, seat).choose(game.view(seat))
        assert move in game.legal_moves()
        game.play(move)


def last_turn(coins, card, **rules):
    """Sara has peeked at `card`, and rotated it back to herself. Now it is the last turn allowed, and hers."""
    game = position(E=card, coins=coins, treasury=9, rules=Rules(round_limit=3, **rules))
    return unopposed(game, "peek", "peek", "peek", "rotate across", "peek", "rotate across", "peek", "peek")


def test_on_the_last_turn_it_finds_the_claim_or_the_peek_that_is_sure_to_win():
    assert moves(last_turn([6, 6, 3], "thief")) == {"thief"}
    assert moves(last_turn([6, 6, 4], "king")) == {"king"}
    assert moves(last_turn([5, 5, 5], "minister", repeat_rotation=False, bluff_fine=3)) < {
        str(move) for move in last_turn([5, 5, 5], "minister").legal_moves() if move.word == "minister"
    }


def test_it_throws_no_coin_away_on_what_it_already_knows():
    knows_its_card = unopposed(position(A="sheriff", treasury=9), "peek", "peek", "peek")
    assert not moves(knows_its_card, 100) & {"peek", "peasant"}
    assert moves(play(position(looks="FAF", treasury=9), "king")) == {"pass"}
