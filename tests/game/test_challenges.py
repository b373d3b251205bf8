import pytest

from ktm import Rules
from ktm.game.cards import Spot
from ktm.game.events import Judged, Saw
from tests.stories import legal, play, position


def test_players_are_asked_in_turn_order_after_the_claimant():
    game = play(position(4), "peek", "peek", "thief")
    assert [game.to_act] + [play(game, "pass").to_act for _ in range(2)] == [3, 0, 1]


def test_a_bluff_that_nobody_challenges_works():
    assert play(position(A="peasant"), "thief", "pass", "pass").coins == (5, 2, 2)


def test_challenging_a_true_claim_costs_a_coin_and_the_act_goes_ahead_with_no_second_challenge():
    game = play(position(A="thief"), "thief", "challenge")
    assert (game.coins, game.treasury) == ((5, 1, 2), 7)
    assert (game.to_act, "rotate left" in legal(game)) == (1, True)


def test_a_caught_bluff_ends_the_turn_with_no_act_and_no_fine():
    game = play(position(A="thief"), "king", "pass", "challenge")
    assert (game.coins, game.treasury, game.to_act) == ((3, 3, 3), 6, 1)


def test_a_caught_minister_shuffles_nothing():
    game = play(position(A="king", rules=Rules(minister_knows=True)), "minister A B swap", "challenge")
    assert game.cards[0] == "king"


def test_the_challenger_alone_sees_the_card_and_everyone_hears_the_verdict():
    game = play(position(A="thief"), "king", "pass", "challenge")
    for seat in (0, 1, 2, None):
        assert Judged(0, "king", true=False) in game.view(seat).events
        assert (Saw(Spot.A, "thief") in game.view(seat).events) == (seat == 2)


def test_targets_are_declared_before_anyone_may_challenge():
    assert str(play(position(), "executioner E king").view(1).claim.claim) == "executioner E king"


def test_a_player_with_no_coins_may_challenge_and_pays_nothing():
    game = play(position(A="king", coins=[3, 0, 3]), "king", "challenge")
    assert (game.coins, game.treasury) == ((6, 0, 3), 3)


def test_the_coin_for_a_failed_challenge_can_keep_the_game_alive():
    game = play(position(A="king", treasury=3), "king", "challenge")
    assert (game.treasury, game.winners) == (1, ())


@pytest.mark.parametrize(("fine", "coins", "left"), [(1, 3, 2), (3, 3, 0), (3, 2, 0)])
def test_a_bluff_fine_goes_to_the_treasury(fine, coins, left):
    game = play(position(A="thief", coins=[coins, 3, 3], rules=Rules(bluff_fine=fine)), "king", "challenge")
    assert (game.coins, game.treasury) == ((left, 3, 3), 6 + coins - left)


def test_a_false_yes_sir_is_fined_too():
    game = play(position(C="thief", rules=Rules(bluff_fine=2)), "king", "pass", "pass", "yes-sir", "challenge")
    assert (game.coins, game.treasury) == ((6, 1, 3), 5)
