import pytest

from ktm import Rules
from ktm.game.cards import Spot
from ktm.game.events import Guessed, Named, Saw, Shown
from tests.stories import legal, play, position, unopposed

KNOWING = Rules(minister_knows=True)


def test_the_king_takes_three_and_asks_each_other_player_in_turn():
    game = play(position(), "king", "pass", "pass")
    assert (game.coins, game.treasury) == ((6, 3, 3), 3)
    assert (game.to_act, legal(game)) == (1, ["yes-sir", "pass"])
    assert (play(game, "pass").to_act, legal(game)) == (2, ["yes-sir", "pass"])
    assert (play(game, "pass").to_act, "rotate left" in legal(game)) == (1, True)


def test_the_king_takes_what_is_left_and_does_not_call_on_an_empty_treasury():
    game = play(position(treasury=2), "king", "pass", "pass")
    assert (game.coins, game.to_act) == ((5, 3, 3), None)


def test_the_first_to_say_yes_sir_takes_a_coin_from_the_treasury_and_nobody_else_is_asked():
    game = play(position(), "king", "pass", "pass", "yes-sir", "pass", "pass")
    assert (game.coins, game.treasury) == ((6, 4, 3), 2)
    assert (game.to_act, "rotate left" in legal(game)) == (1, True)


def test_the_king_may_challenge_a_yes_sir():
    game = play(position(C="minister"), "king", "pass", "pass", "yes-sir", "pass")
    assert game.to_act == 0
    assert (play(game, "challenge").coins, game.treasury) == ((5, 4, 3), 3)


def test_after_a_false_yes_sir_the_real_minister_gets_no_chance():
    game = play(position(E="minister"), "king", "pass", "pass", "yes-sir", "challenge")
    assert (game.coins, game.to_act, "rotate left" in legal(game)) == ((6, 3, 3), 1, True)


def test_a_yes_sir_can_take_the_last_coin():
    game = play(position(treasury=4), "king", "pass", "pass", "pass", "yes-sir", "pass", "pass")
    assert (game.coins, game.winners) == ((6, 3, 4), (0,))


def test_a_thief_robs_the_nearest_player_on_each_side_past_unowned_spots():
    assert unopposed(position(4), "thief").coins == (5, 2, 3, 2)


def test_a_thief_robs_the_treasury_for_a_broke_neighbour():
    game = position(A="thief", coins=[3, 0, 3], treasury=9)
    play(game, "thief", "pass", "pass")
    assert (game.coins, game.treasury) == ((5, 0, 2), 8)


def test_a_thief_who_empties_the_treasury_still_robs_the_other_neighbour():
    game = unopposed(position(coins=[3, 0, 5], treasury=1), "thief")
    assert (game.coins, game.winners) == ((5, 0, 4), (0,))


def test_a_thief_cannot_take_two_from_a_treasury_of_one():
    assert unopposed(position(coins=[3, 0, 0], treasury=1), "thief").coins == (4, 0, 0)


def test_a_minister_may_shuffle_any_two_cards():
    assert len([move for move in legal(position()) if move.startswith("minister")]) == 15


def test_a_shuffle_swaps_half_the_time_and_not_even_the_minister_can_tell():
    games = [unopposed(position(A="king", B="thief", seed=seed), "minister A B") for seed in range(200)]
    assert {game.cards[:2] for game in games} == {("king", "thief"), ("thief", "king")}
    assert 80 < sum(game.cards[0] == "thief" for game in games) < 120
    assert len({game.view(0) for game in games}) == 1


def test_a_minister_who_knows_chooses_and_keeps_it_secret():
    swapped, kept = (unopposed(position(rules=KNOWING), f"minister A B {choice}") for choice in ("swap", "keep"))
    assert (swapped.cards[:2], kept.cards[:2]) == (("thief", "king"), ("king", "thief"))
    assert [seat for seat in (0, 1, 2, None) if swapped.view(seat) != kept.view(seat)] == [0]
    assert swapped.record().shuffles == ()


def test_an_executioner_who_guesses_right_takes_all_the_victims_coins():
    game = unopposed(position(C="peasant", coins=[3, 7, 3]), "executioner C peasant")
    assert (game.coins, game.treasury) == ((10, 0, 3), 6)


def test_an_executioners_miss_is_free_and_heard_by_all_and_only_the_victim_sees_the_card():
    game = unopposed(position(C="thief"), "executioner C king")
    assert game.coins == (3, 3, 3)
    assert Guessed(0, 1, "king", hit=False) in game.view(None).events
    assert [seat for seat in (0, 1, 2, None) if Saw(Spot.C, "thief") in game.view(seat).events] == [1]


def test_an_executioner_may_guess_any_character_for_any_other_player():
    guesses = [move.split()[1:] for move in legal(position()) if move.startswith("executioner")]
    assert (len(guesses), {victim for victim, _ in guesses}) == (12, {"C", "E"})


def test_the_sheriff_taxes_everyone_else_one_and_a_chosen_player_two():
    game = unopposed(position(4), "sheriff D")
    assert (game.coins, game.treasury) == ((3, 2, 1, 2), 12)


def test_nobody_pays_more_tax_than_they_have():
    game = unopposed(position(coins=[3, 1, 0]), "sheriff C")
    assert (game.coins, game.treasury) == ((3, 0, 0), 7)


def test_a_peasant_who_names_everyone_takes_the_treasury_with_no_challenge():
    game = play(position(A="peasant", C="king", E="thief"), "peasant", "name king thief")
    assert (game.coins, game.winners) == ((9, 3, 3), (0,))


def test_a_peasant_names_in_seat_order_from_seat_0():
    game = play(position(A="king", C="peasant", E="thief"), "peek", "peasant", "name king thief")
    assert game.winners == (1,)


def test_a_peasant_who_is_half_right_pays_two_and_no_other_card_is_shown():
    game = play(position(A="peasant", C="king", E="thief"), "peasant", "name king sheriff")
    assert (game.coins, game.treasury, game.to_act) == ((1, 3, 3), 8, 1)
    about_cards = [event for event in game.view(None).events if isinstance(event, Shown | Named | Saw)]
    assert about_cards == [Shown(0, "peasant"), Named(0, ("king", "sheriff"), right=False)]


@pytest.mark.parametrize(("coins", "left"), [(3, 1), (1, 0)])
def test_a_false_peasant_shows_the_card_and_pays_two_at_most_whatever_the_fine(coins, left):
    game = play(position(A="king", coins=[coins, 3, 3], rules=Rules(bluff_fine=3)), "peasant")
    assert (game.coins[0], game.to_act) == (left, 1)
    assert Shown(0, "king") in game.view(None).events
