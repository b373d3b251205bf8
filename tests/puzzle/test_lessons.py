"""Each lesson's answer, and those of the puzzles on demand, in every layout that the solver cannot rule out."""

import hashlib
import json
from copy import copy
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import permutations
from typing import get_args

import pytest

from ktm import Character, Game
from ktm.game.cards import Spot
from ktm.game.events import Question
from ktm.odds.knowledge import chance_of_holding, public_weights_for
from ktm.puzzle.attempt import Attempt
from ktm.puzzle.catalogue import puzzle_for
from ktm.puzzle.lessons import LESSONS, is_second_case
from ktm.puzzle.players import possible
from ktm.puzzle.puzzle import Lesson
from tests.puzzle.test_puzzles import endings, sure_wins

each_position = pytest.mark.parametrize("number", range(4))


class Position:
    def __init__(self, kind, number):
        self.puzzle = puzzle = puzzle_for(f"{kind}-{number}")
        self.case = is_second_case(kind, number)
        self.seat, self.rival, self.game = puzzle.seat, puzzle.rival, Game.from_record(puzzle.record)
        self.view = self.game.view(self.seat)
        self.moves = list(map(str, self.view.legal_moves()))
        self.answers = [run[0] for run in puzzle.solutions]
        self.worlds = [game for game in map(self.dealt, permutations(Character)) if game]
        """Equally likely."""

    def dealt(self, deal):
        first_look = next(event for event in self.view.events if type(event).__name__ == "Saw")
        if deal[first_look.spot] != first_look.card:
            return None
        try:
            game = Game.from_record(replace(self.puzzle.record, deal=deal))
        except ValueError:  # A challenge went the other way.
            return None
        return game if game.view(self.seat).events == self.view.events else None

    def always(self, holds, **rivals):
        """The moves after which that is so in every layout."""
        return [move for move in self.moves if all(holds(after(game, move, **rivals)) for game in self.worlds)]

    def gain(self, game):
        return game.coins[self.seat] - self.game.coins[self.seat]

    def mean_gain(self, move):
        return Fraction(sum(self.gain(after(game, move)) for game in self.worlds), len(self.worlds))

    def tried(self, *run):
        attempt = Attempt(self.puzzle)
        for move in run:
            attempt.play(move)
        return attempt


position = cache(Position)


def challenging_lies(game, claimed):
    return game.cards[game.view(None).spots[claimed.seat]] != claimed.claim.character


def challenging_known_lies(game, claimed):
    return not chance_of_holding(game.view(game.to_act), claimed.seat, claimed.claim.character)


def after(game, move, challenges=challenging_lies):
    seat, game = game.to_act, copy(game)
    game.play(move)
    while (view := game.view(None)).asked and view.asked.question in (Question.CHALLENGE, Question.CALL):
        is_open = view.asked.question is Question.CHALLENGE and view.claim.seat == seat
        game.play("challenge" if is_open and challenges(game, view.claim) else "pass")
    return game


def can_win(game, seat):
    """Knowing every card, whatever anyone answers."""
    if game.winners or game.to_act != seat:
        return True
    names = " ".join(game.cards[spot] for spot in game.view(None).seating.other_spots(seat))
    runs = [("king",), ("thief",), ("peasant", f"name {names}")]
    return any(all(seat in winners for _, winners in endings(game, seat, only=run)) for run in runs)


def test_the_lessons_are_those_that_the_wire_names():
    assert tuple(LESSONS) == get_args(Lesson)


@each_position
def test_follow_one_rotation_brings_the_king_and_not_from_where_he_was_seen(number):
    at = position("follow", number)
    assert at.always(lambda game: game.cards[Spot.A] == "king") == at.answers
    assert at.puzzle.record.deal.index("king") != at.game.cards.index("king")


@pytest.mark.parametrize("kind", ["claim", "executioner"])
@each_position
def test_one_move_is_sure_to_take_coins(kind, number):
    at = position(kind, number)
    assert at.always(lambda game: at.gain(game) > 0) == at.answers
    assert chance_of_holding(at.view, at.rival or at.seat, at.puzzle.card) == 1


@pytest.mark.parametrize(
    ("kind", "number"), [*(("catch", n) for n in range(4)), *(("believe", n) for n in (1, 2, 8, 20))]
)
def test_a_claim_is_challenged_if_it_is_known_to_be_false_and_else_known_to_be_true(kind, number):
    at = position(kind, number)
    is_false = {challenging_lies(game, at.view.claim) for game in at.worlds}
    assert is_false == {at.answers == ["challenge"]}
    challenged, believed = after(at.game, "challenge"), after(at.game, "pass")
    assert not believed.winners
    if at.answers == ["challenge"]:
        assert challenged.coins == at.game.coins != believed.coins
    else:
        assert at.gain(challenged) <= at.gain(believed)


@each_position
def test_bet_the_same_odds_are_worth_taking_only_if_the_guess_would_hit(number):
    at = position("bet", number)
    assert chance_of_holding(at.view, at.rival, Character.EXECUTIONER) == pytest.approx(1 / 4)
    gains = at.mean_gain("challenge"), at.mean_gain("pass")
    assert (at.answers, gains) == [(["challenge"], (-1 / 2, -2)), (["pass"], (-1 / 4, 0))][at.case]


@each_position
def test_bluff_one_lie_gains_coins_and_is_known_to_nobody(number):
    at = position("bluff", number)
    assert at.always(lambda game: at.gain(game) > 0, challenges=challenging_known_lies) == at.answers
    assert chance_of_holding(at.view, at.seat, at.puzzle.card) == 0
    assert at.gain(at.tried(*at.answers).game) > 0
    assert at.gain(at.tried("thief" if at.answers == ["king"] else "king").game) == 0


@each_position
def test_call_an_answer_never_costs_a_coin_or_ends_the_game(number):
    at = position("call", number)
    assert at.always(lambda game: at.gain(game) >= 0 and not game.winners) == at.moves
    assert (at.answers, at.mean_gain("pass")) == (["yes-sir"], 0)
    assert at.mean_gain("yes-sir") > 0
    assert at.gain(at.tried("yes-sir").game) == [1, 0][at.case]


@each_position
def test_shuffle_nothing_else_hides_the_king(number):
    at = position("shuffle", number)

    def is_hidden(game):
        return all(possible(public_weights_for(game.view(None)), spot) != ["king"] for spot in Spot)

    assert not is_hidden(at.game)
    assert at.always(is_hidden) == at.answers


@each_position
def test_peasant_the_naming_is_the_only_sure_win(number):
    at = position("peasant", number)
    assert sure_wins(at.worlds, at.seat) == at.puzzle.solutions


@pytest.mark.parametrize(("kind", "number"), [*(("spoil", n) for n in range(4)), *(("stop", n) for n in (1, 4, 7))])
def test_every_other_move_may_leave_the_next_player_a_sure_win(kind, number):
    at = position(kind, number)
    assert at.always(lambda game: not can_win(game, at.rival)) == at.answers
    assert chance_of_holding(at.view, at.rival, Character.PEASANT) == 1
    if kind == "stop":
        assert {after(game, *at.answers).cards[at.view.spots[at.rival]] for game in at.worlds} == {at.puzzle.card}
    assert at.tried("minister A B").game.winners == (at.rival,)
    for move in at.moves:
        attempt = at.tried(move)
        assert (attempt.outcome == "missed") == bool(attempt.game.winners)


@each_position
def test_spoil_the_peasant_has_really_seen_enough(number):
    at = position("spoil", number)
    view = at.game.view(at.rival)
    assert all(chance_of_holding(view, seat, at.game.cards[spot]) == 1 for seat, spot in enumerate(view.spots))


@each_position
def test_ending_the_last_coin_crowns_the_richest(number):
    at = position("ending", number)
    assert (at.game.treasury, chance_of_holding(at.view, at.seat, Character.MINISTER)) == (1, 1)
    winner, answer = [(at.rival, "pass"), (at.seat, "yes-sir")][at.case]
    assert at.always(lambda game: game.winners == (winner,)) == ["yes-sir"]
    assert at.always(lambda game: not game.winners) == ["pass"]
    assert at.answers == [answer]


@each_position
def test_refill_a_challenge_that_is_sure_to_fail_is_right_only_if_it_saves_the_game(number):
    at = position("refill", number)
    assert chance_of_holding(at.view, at.rival, Character.KING) == 1
    goes_on = at.always(lambda game: not game.winners)
    assert [max(goes_on, key=at.mean_gain)] == at.answers
    assert after(at.game, "pass").winners == [(at.rival,), ()][at.case]


@pytest.mark.parametrize("kind", LESSONS)
def test_a_lesson_has_many_positions_and_takes_its_own_answer_in_each(kind):
    puzzles = [puzzle_for(f"{kind}-{number}") for number in range(10)]
    assert len({(puzzle.record.deal, puzzle.record.moves) for puzzle in puzzles}) > 7
    for puzzle in puzzles:
        attempt = Attempt(puzzle)
        for move in puzzle.solutions[0]:
            attempt.play(move)
        assert attempt.outcome == "solved"


@pytest.mark.parametrize("kind", ["catch", "bet", "ending", "refill"])
def test_of_two_answers_each_pair_has_both_and_a_miss_does_not_give_the_next_away(kind):
    answers = [puzzle_for(f"{kind}-{number}").solutions for number in range(8)]
    assert all(first != second for first, second in zip(answers[::2], answers[1::2], strict=True))
    assert any(missed != fresh for missed, fresh in zip(answers, answers[2:], strict=False))


def test_a_numbered_puzzle_stays_the_same_for_ever():
    made = [puzzle_for(f"{kind}-{number}") for kind in ("stop", "believe") for number in (1, 4, 7)]
    kept = [[one.record.players, one.record.deal, one.record.moves, one.solutions] for one in made]
    assert hashlib.sha256(json.dumps(kept, default=str).encode()).hexdigest()[:16] == "3bc030f7403cdc3c"
