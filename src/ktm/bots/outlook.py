"""One seat's picture of the table at the moment of choosing: its odds, and what coins are worth to it."""

from functools import cached_property
from math import exp, log
from typing import TypeAlias

from ktm.bots.memory import Memory
from ktm.bots.temper import Temper
from ktm.game import rehearsal
from ktm.game.cards import Character, Spot
from ktm.game.events import TREASURY
from ktm.game.moves import Move
from ktm.game.seating import Seat
from ktm.game.view import View
from ktm.odds import layouts

Purses: TypeAlias = tuple[int, ...]
Scores: TypeAlias = dict[Move, float]
"""The moves worth considering, each with its worth in coins."""

VICTORY = 15.0
"""What winning is worth, and losing costs, in coins of lead."""
_RIVALRY = 2.5
"""A rival who has this many more coins than another matters e times as much."""


class Outlook:
    def __init__(self, view: View, seat: Seat, memory: Memory, temper: Temper) -> None:
        self.view, self.seat, self.memory, self.temper = view, seat, memory, temper
        self.seating = view.seating
        self.spot = self.seating.spots[seat]
        self.rivals = self.seating.following(seat)
        self.purses: Purses = (*view.coins, view.treasury)
        self.odds: list[list[float]] = layouts.by_spot(memory.knowledge.weights).tolist()
        self.last_turn_of_all = view.turn == view.rules.round_limit * len(self.seating)
        self.restlessness = max(0.0, view.round / temper.patience - 1)
        """0 in a young game, then ever larger. It keeps a table of bots from stalling."""
        self._standing = self._lead(self.purses)

    def chance(self, spot: Spot, character: Character) -> float:
        return self.odds[spot][layouts.COLUMN[character]]

    def doubt(self, spot: Spot) -> float:
        """0 for a known card, and 5/6 for a card that could be any."""
        return 1 - max(self.odds[spot])

    def has_seen(self, seat: Seat, spot: Spot) -> bool:
        return seat in self.memory.witnesses[spot]

    @cached_property
    def naming(self) -> tuple[tuple[Character, ...], float]:
        """The Peasant's best naming, and the chance both of being the Peasant and of naming rightly."""
        weights = self.memory.knowledge.weights * layouts.holding(self.spot, Character.PEASANT)
        return layouts.likeliest(weights, tuple(spot for spot in self.seating.spots if spot != self.spot))

    def after(self, seat: Seat, move: Move) -> Purses:
        return rehearsal.purses_after(self.purses, seat, move)

    def after_challenge(self, claimant: Seat, challenger: Seat, *, true: bool) -> Purses:
        return rehearsal.purses_after_challenge(self.purses, self.view.rules, claimant, challenger, true=true)

    def gain(self, purses: Purses) -> float:
        """How much better off this seat would be if the turn ended with these purses."""
        if purses[TREASURY] and not self.last_turn_of_all:
            return self._lead(purses) - self._standing
        coins = purses[:TREASURY]
        if coins[self.seat] < max(coins):
            return -VICTORY
        return VICTORY / coins.count(max(coins))

    def loses(self, purses: Purses) -> bool:
        """Whether these purses end the game with someone else richer."""
        return not purses[TREASURY] and purses[self.seat] < max(purses)

    def _lead(self, purses: Purses) -> float:
        """Own coins less the rivals', of whom the richest count most."""
        field = sum(exp(purses[rival] / _RIVALRY) for rival in self.rivals) / len(self.rivals)
        return purses[self.seat] - _RIVALRY * log(field)
