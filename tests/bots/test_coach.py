"""The coach's advice, and the truth of its reasons."""

from copy import copy
from itertools import islice
from random import Random

import pytest

from ktm import Character, Game, Rules
from ktm.bots.coach import advise
from ktm.bots.reasons import reasons
from ktm.game.notation import parse
from ktm.odds import chances
from ktm.table.retry import redealt
from tests.bots.test_heuristic import knowing_peasant
from tests.stories import NAMES, any_rules, play, position, unopposed, wander


def why(game, move):
    return [list(fact.values()) for fact in reasons(game.view(game.to_act), parse(move))]


def test_missing_a_sure_win_costs_much_and_taking_it_nothing():
    advice = advise(knowing_peasant(treasury=12).view(0))
    assert (str(advice.best), advice.reason, advice.loss(advice.best)) == ("peasant", [{"kind": "wins"}], 0)
    assert advice.loss(parse("rotate left")) > 0.3


def test_a_wrong_naming_costs_most_of_the_win():
    advice = advise(play(knowing_peasant(treasury=12), "peasant").view(0))
    assert (str(advice.best), advice.loss(parse("name thief king"))) == ("name king thief", 0.8)


def test_a_rotation_says_what_it_brings_and_whom_it_robs():
    game = position(C="peasant", F="king", looks="FAD", treasury=9)
    play(game, "executioner C peasant", "pass", "pass", "rotate across", "rotate across")
    assert why(game, "rotate left") == [["brings", "king", 1], ["takes_seen", 1, "peasant", 1]]


@pytest.mark.parametrize(
    ("looks", "card", "move", "expected"),
    [
        ("FAF", "thief", "challenge", [["false"]]),
        ("FAF", "king", "challenge", [["refills", 1]]),
        ("FAF", "king", "pass", [["true"], ["risk", 1]]),
        ("FFF", "king", "challenge", [["doubt", 0.8], ["shows", 1]]),
        ("FFF", "king", "pass", [["harmless"], ["risk", 1]]),
    ],
)
def test_the_reason_for_an_answer_supports_that_answer(looks, card, move, expected):
    assert why(play(position(A=card, looks=looks, treasury=9), "king"), move) == expected


def test_a_claim_is_a_bluff_only_if_it_cannot_be_true():
    assert why(position(looks="BFF"), "king") == [["may_hold", "king", 0.2], ["pays", 3]]
    assert why(position(looks="BFF"), "thief")[0] == ["bluff_unseen"]
    assert why(position(looks="BAF"), "thief")[0] == ["bluff"]


def test_a_bluff_is_not_called_unseen_when_everyone_has_seen_that_character_elsewhere():
    game = play(position(C="minister"), "peek", "peasant", "peek")
    assert (why(game, "minister B D")[0], why(game, "thief")[0]) == (["bluff"], ["bluff_unseen"])


@pytest.mark.parametrize(("knows", "word", "expected"), [(False, "", "bluff_unseen"), (True, "keep", "bluff")])
def test_a_minister_who_knows_keeps_sight_of_a_card(knows, word, expected):
    game = unopposed(position(looks="DAF", rules=Rules(minister_knows=knows)), "peek", f"minister A B {word}", "peek")
    assert why(game, "executioner C king")[0] == [expected]


def test_an_executioner_who_must_miss_is_no_threat():
    game = play(position(C="thief"), "peek", "peek", "peek", "executioner C king")
    assert why(game, "pass")[0] == ["harmless"]
    assert "stops_loss" not in [kind for kind, *_ in why(game, "challenge")]


def test_an_answer_does_not_empty_a_treasury_that_is_empty_already():
    game = play(position(coins=[9, 3, 3], treasury=3, rules=Rules(king_pays_answer=True)), "king", "pass", "pass")
    assert why(game, "pass")[0][0] == "not_minister"
    assert "stops_end" not in [kind for kind, *_ in why(play(game, "yes-sir"), "challenge")]


def test_a_move_that_gains_nothing_says_so():
    game = play(position(coins=[3, 1, 1], rules=Rules(peasant_fine=0)), "peek", "peek", "peek")
    assert (why(game, "peek"), why(game, "peasant")) == ([["tops_up", 1]], [["futile"]])
    assert why(game, "sheriff C")[1] == why(game, "executioner C king")[1] == ["waits"]
    assert why(game, "executioner C thief")[1] == ["tests", 1, "thief"]


def test_on_the_last_turn_allowed_a_wrong_naming_is_judged_by_the_coins_left():
    game = position(E="peasant", coins=[3, 3, 9], rules=Rules(round_limit=1))
    advice = advise(play(game, "peek", "peek", "peasant").view(2))
    assert [advice.loss(move) for move in game.legal_moves()] == [0] * 20


@pytest.mark.parametrize("seed", range(6))
def test_advice_is_legal_true_and_the_same_in_any_game_that_the_seat_cannot_tell_apart(seed):
    game = Game(NAMES[: 3 + seed % 4], any_rules(seed, round_limit=5), seed=seed)
    for _ in islice(wander(game, seed), 0, 60, 3):
        if (seat := game.to_act) is None:
            break
        advice, twin = advise(view := game.view(seat)), Game.from_record(redealt(game, Random(seed)))
        assert (twin.view(seat), advise(twin.view(seat))) == (view, advice)
        assert advice.best in advice.chances.keys() == set(game.legal_moves())
        assert all(0 <= advice.loss(move) <= 1 for move in game.legal_moves())
        assert advice.reason
        for fact in (fact for move in game.legal_moves()[::4] for fact in reasons(view, move)):
            assert 0 not in (fact.get("chance"), fact.get("coins"))
        for direction in ("left", "right", "across") if "rotate left" in view.asked.by_notation else ():
            for fact in reasons(view, parse(f"rotate {direction}")):
                if fact["kind"] == "brings":
                    after = chances(unopposed(copy(game), f"rotate {direction}").view(seat))[view.spots[seat]]
                    assert after[list(Character).index(fact["character"])] == pytest.approx(fact["chance"], abs=2e-3)
