import pytest

from tests.stories import CASES, HOUSE_RULE_CASES, legal, replayed


@pytest.mark.parametrize("case", CASES + HOUSE_RULE_CASES)
def test_a_game_from_another_implementation_reaches_the_same_position(case):
    game = replayed(case)
    assert list(game.cards) == case["cards"]
    assert (list(game.coins), game.treasury) == (case["coins"], case["treasury"])
    assert (game.to_act, list(game.winners)) == (case["to_act"], case["winners"])
    assert sorted(legal(game)) == sorted(case["legal_moves"])
