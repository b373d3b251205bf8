import pytest

from ktm import Game, Rules
from ktm.game.notation import parse
from ktm.game.previews import purses_after, purses_after_challenge, purses_after_failed_peasant, winners_if

PURSES = (4, 0, 5, 6)


def on_the_turn_of(seat, **rules):
    return Game(["Ava", "Ben", "Sara"], Rules(**rules), starter=seat).view(None)


@pytest.mark.parametrize(
    ("seat", "move", "after"),
    [
        (0, "king", (7, 0, 5, 3)),
        (1, "yes-sir", (4, 1, 5, 5)),
        (2, "thief", (3, 0, 7, 5)),
        (1, "executioner E peasant", (4, 5, 0, 6)),
        (1, "sheriff A", (2, 0, 4, 9)),
        (2, "peasant", (4, 0, 11, 0)),
        (2, "peek", (4, 0, 4, 7)),
        (0, "minister A B", PURSES),
        (0, "rotate left", PURSES),
    ],
)
def test_a_preview_pays_as_if_all_went_well(seat, move, after):
    assert purses_after(on_the_turn_of(0), seat, parse(move), PURSES) == after


def test_a_previewed_peasant_can_fail():
    assert purses_after_failed_peasant(PURSES, Rules(), 2) == (4, 0, 3, 8)


def test_a_previewed_challenge_costs_whoever_was_wrong():
    rules = Rules(bluff_fine=2)
    assert purses_after_challenge(PURSES, rules, 0, 2, true=True) == (4, 0, 4, 7)
    assert purses_after_challenge(PURSES, rules, 0, 2, true=False) == (2, 0, 5, 8)


def test_a_preview_follows_the_house_rules_and_a_king_pays_no_more_than_he_has():
    view = on_the_turn_of(0, king_takes=5, answer_takes=2, king_pays_answer=True)
    assert purses_after(view, 0, parse("king"), PURSES) == (9, 0, 5, 1)
    assert purses_after(view, 1, parse("yes-sir"), (1, 0, 5, 0)) == (0, 1, 5, 0)


@pytest.mark.parametrize(
    ("purses", "turn", "winners"), [((5, 5, 2, 0), 1, (0, 1)), ((5, 6, 2, 1), 5, ()), ((5, 6, 2, 1), 6, (1,))]
)
def test_a_turn_ends_the_game_if_the_treasury_is_empty_or_the_round_limit_is_reached(purses, turn, winners):
    assert winners_if(purses, Rules(round_limit=2), turn) == winners
