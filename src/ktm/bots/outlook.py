"""One seat's picture of the table at the moment of choosing: its odds, and what coins are worth to it."""

from collections.abc import Mapping
from functools import cached_property
from math import exp, log
from random import Random
from typing import TypeAlias, TypeVar

from ktm.bots.memory import recall
from ktm.bots.temper import Temper
from ktm.game import rehearsal
from ktm.game.cards import Character, Spot
from ktm.game.events import TREASURY, Asked
from ktm.game.moves import Move
from ktm.game.seating import Seat
from ktm.game.view import View
from ktm.odds import layouts

T = TypeVar("T")

Purses: TypeAlias = tuple[int, ...]
Scores: TypeAlias = dict[Move, float]
"""The moves worth considering, each with its worth in coins."""

_RIVALRY = 2.5
"""A rival who has this many more coins than another matters e times as much."""
_BEST_LEAD = 0.7
"""No haul of coins is worth more than this share of a win."""
_PATIENCE = 4
"""The rounds before a bot begins to want the game over."""
_HURRY = 0.4
"""What a coin out of the treasury is worth at a restlessness of 1."""


def question_for(view: View) -> Asked:
    if view.asked is None:
        raise ValueError("there is no move to choose: the game is over")
    if view.asked.seat != view.seat:
        raise ValueError(f"there is no move to choose: seat {view.asked.seat} is to act, so pass that seat's view")
    return view.asked


def dice(view: View, seed: int) -> Random:
    # Random digests a string with SHA-512, not with hash(), so every process draws the same.
    return Random(f"choose {seed} {view.seat} {len(view.events)}")


class Outlook:
    def __init__(self, view: View, temper: Temper, seed: int) -> None:
        self.view, self.temper, self._seed = view, temper, seed
        self.asked = question_for(view)
        self.seat, self.seating = self.asked.seat, view.seating
        self.spot = self.seating.spots[self.seat]
        self.rivals = self.seating.following(self.seat)
        self.memory = recall(view, temper.forgetting, seed)
        self.odds: list[list[float]] = layouts.by_spot(self.memory.knowledge.weights).tolist()
        self.purses: Purses = (*view.coins, view.treasury)
        self.restlessness = max(0.0, view.round / _PATIENCE - 1)
        """0 in a young game, then ever larger. It keeps a table of bots from stalling."""
        self.fun = temper.play / (1 + self.restlessness)
        self._at_the_limit = view.turn == view.rules.round_limit * len(self.seating)
        self._standing_now = self._standing(self.purses)
        self.idle = self.gain(self.purses)
        """The gain from moving no coins: nothing, unless the round limit falls after this turn."""

    # Cards

    def chance(self, spot: Spot, character: Character) -> float:
        return self.odds[spot][layouts.COLUMN[character]]

    def doubt(self, spot: Spot) -> float:
        """0 for a known card, and 5/6 for a card that could be any."""
        return 1 - max(self.odds[spot])

    def has_seen(self, seat: Seat, spot: Spot) -> bool:
        return seat in self.memory.traces[spot].witnesses

    @cached_property
    def naming(self) -> tuple[tuple[Character, ...], float]:
        """The Peasant's best naming, and the chance both of being the Peasant and of naming rightly."""
        weights = self.memory.knowledge.weights * layouts.holding(self.spot, Character.PEASANT)
        return layouts.likeliest(weights, tuple(spot for spot in self.seating.spots if spot != self.spot))

    # Coins

    def after(self, seat: Seat, move: Move) -> Purses:
        return rehearsal.purses_after(self.purses, seat, move)

    def after_challenge(self, claimant: Seat, challenger: Seat, *, true: bool) -> Purses:
        return rehearsal.purses_after_challenge(self.purses, self.view.rules, claimant, challenger, true=true)

    def ends(self, purses: Purses) -> bool:
        return self._at_the_limit or not purses[TREASURY]

    def loses(self, purses: Purses) -> bool:
        """Whether the treasury is empty, with someone else richer."""
        return not purses[TREASURY] and purses[self.seat] < max(purses)

    def gain(self, purses: Purses) -> float:
        """How much better off this seat would be if the turn ended with these purses."""
        change, coins = self._standing(purses) - self._standing_now, purses[:TREASURY]
        if not self.ends(purses):
            return min(change, _BEST_LEAD * self.temper.ambition)
        if coins[self.seat] == max(coins):
            return self.temper.ambition / coins.count(max(coins))
        return min(change, 0) - self.temper.dread

    def _standing(self, purses: Purses) -> float:
        """Own coins less the rivals', of whom the richest count most."""
        field = sum(exp(purses[rival] / _RIVALRY) for rival in self.rivals) / len(self.rivals)
        return purses[self.seat] - _RIVALRY * log(field) - _HURRY * min(self.restlessness, 2) * purses[TREASURY]

    # Choosing

    def pick(self, scores: Mapping[T, float], *, care: float = 1) -> T:
        """The better an option, the likelier; `care` divides the temper's whim."""
        if len(scores) == 1:
            return next(iter(scores))
        best = max(scores.values())
        weights = [exp((score - best) * care / self.temper.whim) for score in scores.values()]
        return self._dice.choices(list(scores), weights)[0]

    @cached_property
    def _dice(self) -> Random:
        return dice(self.view, self._seed)
