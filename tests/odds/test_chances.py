from copy import copy

import numpy as np
import pytest

from ktm import Character, Game, Rules, View
from ktm.game import events
from ktm.game.cards import Spot
from ktm.game.history import History
from ktm.odds import chances, knowledge, layouts
from tests.stories import CASES, HOUSE_RULE_CASES, NAMES, play, position, replayed, unopposed, wander


def chance(view, spot, character):
    return chances(view)[Spot[spot], list(Character).index(character)]


@pytest.mark.parametrize("case", CASES + HOUSE_RULE_CASES)
def test_every_seats_odds_match_another_implementation(case):
    game = replayed(case)
    np.testing.assert_allclose([chances(game.view(seat)) for seat in range(len(game.players))], case["odds"], atol=1e-6)


def test_rounding_never_makes_a_doubt_a_certainty():
    weights = np.zeros(len(layouts.CARDS))
    weights[[0, -1]] = 0.9999, 0.0001
    assert layouts.rounded_by_spot(weights)[Spot.A] == [0.999, 0, 0, 0, 0, 0.001]


def test_a_spectator_learns_only_what_is_said_aloud():
    game = position(A="thief")
    np.testing.assert_allclose(chances(game.view(None)), np.full((6, 6), 1 / 6))
    play(game, "king", "challenge")
    np.testing.assert_allclose(chances(game.view(None))[Spot.A], [0, 0.2, 0.2, 0.2, 0.2, 0.2])
    assert chance(game.view(1), "A", "thief") == 1


def test_a_claim_that_nobody_challenges_proves_nothing():
    assert chance(unopposed(position(), "king").view(None), "A", "king") == pytest.approx(1 / 6)


def test_a_card_is_followed_through_a_rotation_and_split_by_a_shuffle():
    view = unopposed(position(B="king", looks="BFF"), "rotate left", "minister C F").view(0)
    assert [chance(view, spot, "king") for spot in "BCF"] == pytest.approx([0, 0.5, 0.5])


def test_a_minister_who_knows_follows_their_own_shuffle_and_no_other():
    game = position(A="thief", B="king", looks="BBF", rules=Rules(minister_knows=True))
    unopposed(game, "minister B D swap")
    assert [chance(game.view(seat), "D", "king") for seat in (0, 1)] == pytest.approx([1, 0.5])
    play(game, "peek", "peek", "minister A B keep", "challenge")
    unopposed(game, "minister D F keep")
    assert chance(game.view(0), "D", "king") == pytest.approx(0.5)


def test_odds_kept_up_move_by_move_equal_odds_worked_out_at_the_end_and_allow_the_truth():
    game = Game(NAMES[:4], Rules(round_limit=15), seed=2)
    for _ in wander(game, 2):
        assert all(chance(game.view(1), spot.name, game.cards[spot]) > 0 for spot in Spot)
    np.testing.assert_array_equal(chances(game.view(1)), chances(Game.from_record(game.record()).view(1)))


def test_each_event_is_learnt_once_however_often_the_odds_are_asked_for(monkeypatch):
    learnt, learn = [], knowledge.learn
    monkeypatch.setattr(knowledge, "learn", lambda known, event: learnt.append(event) or learn(known, event))
    game = position(rules=Rules(round_limit=10))
    for _ in wander(game, 1):
        chances(game.view(0))
    assert learnt == list(game.view(0).events)


def test_earlier_views_and_other_branches_keep_their_own_odds():
    game = position(B="king", looks="BFF")
    before, twin = game.view(0), copy(game)
    assert chance(play(game, "rotate left").view(0), "C", "king") == 1
    assert chance(play(twin, "rotate right").view(0), "A", "king") == 1
    assert chance(before, "B", "king") == 1


def test_changing_the_array_changes_no_later_answer():
    view = position().view(None)
    chances(view)[:] = 0
    assert chances(view).sum() == pytest.approx(6)


def test_a_chance_halved_on_every_turn_of_the_longest_game_can_still_come_true():
    """A King on A or B would be found out half the time, and in 1,200 tries is not; yet there he is."""
    search = [events.Shuffled(0, Spot.A, Spot.B), events.Judged(0, Character.KING, true=False)] * 1200
    history = History([events.Dealt(0, (3,) * 6, 12), *search, events.Saw(Spot.B, Character.KING)])
    view = View.of(0, NAMES, Rules(round_limit=200), history)
    assert chance(view, "B", "king") == 1
    np.testing.assert_allclose(chances(view).sum(axis=0), 1)
