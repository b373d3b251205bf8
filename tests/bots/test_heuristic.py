"""Bots in set positions. Seat 0 moves first, so a bot in seat 1 is asked first about its claims."""

from collections import Counter

import pytest

from ktm import Rules
from ktm.bots import create
from tests.stories import play, position, unopposed

SEEDS = 100
thinkers = pytest.mark.parametrize("level", ["easy", "medium"])


def choices(level, game):
    """How many of a hundred bots of this level make each kind of move here."""
    return Counter(create(level, seed).choose(game.view(game.to_act)).word for seed in range(SEEDS))


def knowing_peasant(**purses):
    """Seat 0's turn, having seen its own Peasant and heard the King on C and the Thief on E proved."""
    game = position(A="peasant", C="king", E="thief", **purses)
    return play(game, "peek", "king", "challenge", "pass", "pass", "thief", "challenge")


@thinkers
@pytest.mark.parametrize("players", [3, 6])
@pytest.mark.parametrize(("card", "challenges"), [("king", 0), ("sheriff", SEEDS)])
def test_a_bot_that_has_just_seen_your_card_challenges_a_lie_and_never_the_truth(level, players, card, challenges):
    game = play(position(players, A=card, looks="FAFFFE"[:players]), "king")
    assert choices(level, game)["challenge"] == challenges


@thinkers
def test_a_bot_remembers_for_a_round_the_card_that_it_saw_in_a_challenge(level):
    game = play(position(A="sheriff", treasury=12), "king", "challenge", "peek", "peek", "thief")
    assert choices(level, game)["challenge"] == SEEDS


@thinkers
def test_a_bot_that_has_seen_the_king_elsewhere_is_readier_to_challenge_one(level):
    informed, ignorant = (play(position(B="king", looks=looks), "king") for looks in ("FBF", "FFF"))
    assert choices(level, informed)["challenge"] > choices(level, ignorant)["challenge"] + 15


@thinkers
def test_a_bot_in_doubt_challenges_more_when_more_is_at_stake(level):
    harmless = play(position(), "minister B D")
    fatal = play(position(coins=[9, 3, 3], treasury=3), "king")
    assert choices(level, fatal)["challenge"] > choices(level, harmless)["challenge"] + 15


@thinkers
def test_a_bot_lets_a_known_bluff_through_when_it_would_win_by_it(level):
    game = play(position(A="thief", looks="FAF", coins=[1, 9, 3], treasury=2), "king")
    assert choices(level, game) == {"pass": SEEDS}


@thinkers
def test_a_bot_never_loses_to_a_claim_that_it_has_worked_out_to_be_false(level):
    game = play(position(B="king", looks="FBF", coins=[5, 3, 3], treasury=2), "king")
    assert choices(level, game) == {"challenge": SEEDS}


def test_medium_challenges_a_true_king_only_if_the_coin_keeps_the_game_alive():
    saved, lost = (play(position(A="king", looks="FAF", treasury=treasury), "king") for treasury in (3, 2))
    assert (choices("medium", saved), choices("medium", lost)) == ({"challenge": SEEDS}, {"pass": SEEDS})


@thinkers
def test_a_bot_does_not_empty_the_treasury_for_a_richer_rival(level):
    game = play(position(A="king", coins=[2, 0, 13], treasury=1), "peek", "rotate across", "rotate across")
    assert not choices(level, game).keys() & {"king", "peasant"}
    assert "thief" not in choices(level, position(coins=[2, 0, 12], treasury=1))


@thinkers
@pytest.mark.parametrize(("coins", "answer"), [([3, 9, 3], "yes-sir"), ([3, 3, 3], "pass")])
def test_a_minister_takes_the_last_coin_only_to_win(level, coins, answer):
    game = position(C="minister", coins=coins, treasury=4)
    play(game, "executioner C king", "pass", "pass", "king", "challenge", "king", "challenge", "king", "pass", "pass")
    assert choices(level, game) == {answer: SEEDS}


@thinkers
def test_a_bot_standing_in_for_a_peasant_names_wrongly_rather_than_lose(level):
    game = play(knowing_peasant(coins=[3, 20, 3], treasury=6), "peasant")
    game.play(create(level, 1).choose(game.view(0)))
    assert game.winners == ()


@thinkers
def test_a_bot_mostly_goes_for_the_peasant_when_it_knows_the_table_and_seldom_blind(level):
    assert choices(level, position(A="peasant", treasury=12))["peasant"] < 10
    assert choices(level, knowing_peasant(treasury=12))["peasant"] > 80


@thinkers
def test_a_bot_claims_the_king_more_when_it_holds_it_but_bluffs_too(level):
    holding, lacking = (play(position(A=card, treasury=9), "peek", "peek", "peek") for card in ("king", "minister"))
    assert choices(level, holding)["king"] > 2 * choices(level, lacking)["king"] > 0


@thinkers
def test_a_fine_makes_a_bot_bluff_less(level):
    free, fined = (choices(level, position(rules=Rules(bluff_fine=fine))) for fine in (0, 3))
    assert fined["king"] + fined["thief"] < 0.7 * (free["king"] + free["thief"])


@thinkers
@pytest.mark.parametrize("rounds", [1, 4])
def test_a_bot_does_not_repeat_a_bluff_to_the_player_who_caught_it(level, rounds):
    game = play(position(A="sheriff", treasury=9, rules=Rules(peek_cost=0)), "king", "challenge", "peek", "peek")
    for _ in range(rounds - 1):
        unopposed(game, "minister B D", "peek", "peek")
    assert "king" not in choices(level, game)
