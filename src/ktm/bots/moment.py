"""One decision as its seat knows it: the exact odds, who has seen which card, and how each move may turn out."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ktm.bots.choosing import question_for
from ktm.bots.facts import shown
from ktm.bots.memory import witnesses_of
from ktm.bots.rivals import Rivals
from ktm.bots.search import Line, Search
from ktm.game import legal, moves
from ktm.game.cards import Character, Spot
from ktm.game.events import Question
from ktm.game.moves import Move
from ktm.game.previews import Purses, purses_of, winners_if
from ktm.game.seating import Seat
from ktm.game.view import View
from ktm.odds import layouts
from ktm.odds.knowledge import chance_of_naming, weights_for

LIKELY = 0.5
NOTABLE = 0.15
"""A chance, or a difference between two, that is worth a sentence."""


class Moment:
    def __init__(self, view: View, rivals: Rivals, search: Search) -> None:
        self.view, self.rivals, self.search, self.asked = view, rivals, search, question_for(view)
        self.seat, self.spots, self.purses = self.asked.seat, view.spots, purses_of(view)
        self.own, self.others = self.spots[self.seat], view.seating.following(self.seat)
        self.open = view.claim if self.asked.question is Question.CHALLENGE else None
        self.weights = weights_for(view)
        self.odds = layouts.rounded_by_spot(self.weights)
        self._lines: dict[Move | None, list[Line]] = {}

    def chance(self, spot: Spot, character: Character) -> float:
        return self.odds[spot][layouts.COLUMN[character]]

    def chance_of_naming(self, move: Move) -> float:
        """As the Peasant, with this naming or else the likeliest."""
        if isinstance(move, moves.Name):
            return shown(chance_of_naming(self.view, self.weights, move))
        return shown(layouts.best_chance(self.weights, self.own, Character.PEASANT, self.spots))

    @cached_property
    def truth(self) -> float:
        """The chance that the open claim is true."""
        assert self.open
        return self.chance(self.spots[self.open.seat], self.open.claim.character)

    @cached_property
    def is_honest(self) -> bool:
        """Whether only the claimant's habit makes the open claim certain."""
        return self.rivals.tell() == "never_bluffs" and 0 < self.truth < 1

    @cached_property
    def witnesses(self) -> list[frozenset[Seat]]:
        return witnesses_of(self.view)

    @cached_property
    def challengers(self) -> list[Seat]:
        """The rivals whom the house rules allow to challenge."""
        rules, players = self.view.rules, len(self.spots)
        questions = (legal.ask(Question.CHALLENGE, seat, players, rules, self.purses[seat]) for seat in self.others)
        return [asked.seat for asked in questions if moves.Challenge() in asked.moves]

    def winners(self, purses: Purses) -> tuple[Seat, ...]:
        return winners_if(purses, self.view.rules, self.view.turn)

    def lines(self, move: Move | None) -> list[Line]:
        """The search's, weighed by the exact odds. A player can check those, but not the search's own beliefs."""
        if move not in self._lines:
            weights = self.weights
            if self.open and self.is_honest:
                weights = layouts.given(weights, layouts.holding(self.spots[self.open.seat], self.open.claim.character))
            scale = weights / np.where(weights, self.search.weights, 1)
            self._lines[move] = [line._replace(weights=line.weights * scale) for line in self.search.lines(move)]
        return self._lines[move]

    def mean(self, move: Move | None, measure: Callable[[Line], float]) -> float:
        return sum(float(line.weights.sum()) * figure for line in self.lines(move) if (figure := measure(line)))
