"""The table, the opening, rotations, the peek and the end."""

from collections import Counter

import pytest

from ktm import Game, Rules
from ktm.game.cards import Spot
from ktm.game.events import Looked, Occasion, Saw
from tests.stories import NAMES, legal, play, position, unopposed


@pytest.mark.parametrize(("players", "spots"), [(3, "ACE"), (4, "ABDE"), (5, "ABCDE"), (6, "ABCDEF")])
def test_each_player_has_a_spot_and_three_coins_and_the_treasury_two_for_each(players, spots):
    game = Game(NAMES[:players])
    assert "".join(spot.name for spot in game.view(0).seating.spots) == spots
    assert (game.coins, game.treasury, len(set(game.cards))) == ((3,) * players, 2 * players, 6)


@pytest.mark.parametrize("players", [2, 7])
def test_a_game_needs_three_to_six_players(players):
    with pytest.raises(ValueError, match=f"3 to 6 players, not {players}"):
        Game(["Ava"] * players)


def test_anyone_may_start_and_any_card_may_lie_anywhere():
    games = [Game(NAMES[:3], seed=seed) for seed in range(600)]
    starters = Counter(game.to_act for game in games)
    assert all(160 < starters[seat] < 240 for seat in range(3))
    assert len({(spot, card) for game in games for spot, card in enumerate(game.cards)}) == 36


def test_a_seed_repeats_a_deal_and_no_seed_does_not():
    assert len({Game(NAMES, seed=7).cards for _ in range(10)}) == 1
    assert len({Game(NAMES).cards for _ in range(10)}) > 1


def test_the_opening_looks_go_round_from_the_starter_who_then_takes_the_first_turn():
    game = Game(NAMES[:3], starter=2)
    order = [game.to_act] + [play(game, "look B").to_act for _ in range(3)]
    assert order == [2, 0, 1, 2]
    assert "king" in legal(game)


def test_the_opening_look_is_at_any_spot_but_your_own():
    assert legal(Game(NAMES[:3], starter=1)) == ["look A", "look B", "look D", "look E", "look F"]


def test_all_see_which_spot_was_looked_at_and_only_the_looker_sees_the_card():
    game = position(D="peasant", looks="DFF")
    for seat in (0, 1, 2, None):
        assert Looked(0, Spot.D, Occasion.OPENING) in game.view(seat).events
        assert (Saw(Spot.D, "peasant") in game.view(seat).events) == (seat == 0)


@pytest.mark.parametrize(("direction", "order"), [("left", "FABCDE"), ("right", "BCDEFA"), ("across", "DEFABC")])
def test_a_rotation_moves_all_six_cards_through_unowned_spots_too(direction, order):
    game = position()
    before = game.cards
    play(game, f"rotate {direction}")
    assert game.cards == tuple(before[Spot[spot]] for spot in order)
    assert (game.coins, game.to_act) == ((3, 3, 3), 1)


def test_a_peek_costs_a_coin_and_shows_your_card_to_you_alone():
    game = play(position(A="sheriff"), "peek")
    assert (game.coins, game.treasury, game.to_act) == ((2, 3, 3), 7, 1)
    assert [seat for seat in (0, 1, 2, None) if Saw(Spot.A, "sheriff") in game.view(seat).events] == [0]


def test_a_player_with_no_coins_cannot_peek_but_is_still_in_the_game():
    game = position(coins=[0, 3, 3])
    assert "peek" not in legal(game)
    assert unopposed(game, "king").coins == (3, 3, 3)


def test_the_richest_player_wins_when_the_treasury_is_empty_whoever_emptied_it():
    game = unopposed(position(coins=[1, 9, 3], treasury=2), "king")
    assert (game.winners, game.to_act, game.legal_moves()) == ((1,), None, ())


def test_players_tied_for_richest_share_the_win():
    assert unopposed(position(coins=[3, 1, 6], treasury=3), "king").winners == (0, 2)


def test_the_round_limit_ends_the_game_and_the_richest_wins():
    game = position(coins=[3, 4, 3], rules=Rules(round_limit=2))
    assert play(game, *["rotate left"] * 5).winners == ()
    assert (play(game, "rotate left").winners, game.treasury) == ((1,), 6)


def test_without_repeat_rotation_you_must_do_something_else_between_rotations():
    game = play(position(rules=Rules(repeat_rotation=False)), "rotate left", "rotate left", "peek")
    assert not any(move.startswith("rotate") for move in legal(game))
    play(game, "peek", "peek", "rotate right")
    assert "rotate left" in legal(game)


def test_answering_someone_else_does_not_earn_another_rotation():
    game = play(position(rules=Rules(repeat_rotation=False)), "rotate left")
    play(game, "king", "pass", "pass", "pass", "yes-sir", "pass", "pass", "peek")
    assert (game.to_act, "rotate left" in legal(game)) == (0, False)


@pytest.mark.parametrize(
    ("rule", "value"),
    [
        ("bluff_fine", 4),
        ("bluff_fine", -1),
        ("bluff_fine", True),
        ("round_limit", 0),
        ("round_limit", 201),
        ("minister_knows", 1),
        ("repeat_rotation", "no"),
    ],
)
def test_a_house_rule_out_of_range_is_refused_by_name(rule, value):
    with pytest.raises(ValueError, match=f"{rule} must be"):
        Rules(**{rule: value})
