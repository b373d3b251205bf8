"""How the coach expects each rival to answer: a courtier by their published habit, and a person as `hard` would.

The rates are rounded from games among bots.
"""

from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from ktm.bots.beliefs import beliefs_of
from ktm.bots.court import COURT, has_lost_coins
from ktm.bots.heuristic import EASY, MEDIUM
from ktm.bots.outlook import sight_of
from ktm.game import events, moves
from ktm.game.cards import Character, Spot
from ktm.game.events import Claimed, Event, Question
from ktm.game.previews import Purses, Trial, purses_after, purses_after_challenge, winners_if
from ktm.game.seating import Seat
from ktm.game.view import View
from ktm.odds import layouts
from ktm.odds.knowledge import IGNORANCE, Knowledge, learn, public_weights_for
from ktm.odds.layouts import Weights

Bots: TypeAlias = Sequence[str | None]
"""By seat: a level or a courtier, or None for a person."""

Leniency: TypeAlias = Literal["never_challenges", "spares_king", "dizzy", "needs_proof"]
Tell: TypeAlias = Literal["never_bluffs", "brags", "steals_back"]


class _Temper(NamedTuple):
    memory: float = 1
    catches: float = 0.45
    """How often it challenges a claim that it could know is false."""
    doubts: float = 0.4
    """How often a table of its kind challenges a claim that it knows nothing of."""
    defends: float = 0.95
    """How often it challenges a claim that would end the game against it."""
    answers: float = 0.7
    """How often it says "Yes sir" without knowing that it is the Minister."""


_PERSONALITIES = {"easy": EASY, "medium": MEDIUM, **{name: personality for name, (personality, _) in COURT.items()}}
_TEMPERS: dict[str | None, _Temper] = {
    name: _Temper(
        memory=1 - each.forgetting,
        catches=0.85 - 0.6 * each.forgetting,
        doubts=0.4 if each.trust < 3 else 0.03,
        defends=0.8 if each.dread > 1 else 0,
        answers=0 if name == "poet" else 0.2,
    )
    for name, each in _PERSONALITIES.items()
}
_TEMPERS["random"] = _Temper(memory=0, catches=0.5, doubts=1, defends=0.5, answers=0.5)
_HOLDS = {card: np.array([layouts.holding(spot, card) for spot in Spot], np.float64) for card in Character}
"""For each character, [spot][layout]."""
_HONESTY = 0.85
"""How much less often a courtier who knows their own card claims another."""
_FORGETTING_COSTS, _MIDDLING = 2.4, 0.5
"""Handicaps, fitted to 600 games at the ladder's tables: for forgetting every card, and for `medium`."""


def handicaps_of(bots: Bots) -> list[float]:
    """By seat, what to take off its score in an `Outlook`. A person counts as `medium`, except among `hard`."""
    middling = _MIDDLING * any(bot in _TEMPERS for bot in bots)
    lapses = (1 - memory for memory in memories_of(bots))
    return [
        middling if bot in (None, "medium") else _FORGETTING_COSTS * lapse
        for bot, lapse in zip(bots, lapses, strict=True)
    ]


def memories_of(bots: Bots) -> list[float]:
    return [_TEMPERS.get(bot, _Temper()).memory for bot in bots]


class Rivals:
    def __init__(self, view: View, bots: Bots | None) -> None:
        self._view = view
        self._bots = tuple(bots or [None] * len(view.players))
        self._tempers = [_TEMPERS.get(bot, _Temper()) for bot in self._bots]
        self._sure = np.maximum(0, 6 * sight_of(view)[:, : len(Spot)] - 1) / 5
        """[seat][spot]: 0 for a card that could be any, and 1 for a card that the seat could know."""
        self._public = layouts.by_spot(public_weights_for(view))
        self.memories, self.handicaps = memories_of(self._bots), handicaps_of(self._bots)
        self.play_like_hard = not any(bot in _TEMPERS for seat, bot in enumerate(self._bots) if seat != view.seat)

    def weights(self) -> Weights:
        """The seat's odds, with what the rivals' choices suggest. Whatever is possible keeps some weight."""
        view = self._view
        if self.play_like_hard:
            return beliefs_of(view).knowledge.weights
        poets = tuple(seat for seat, bot in enumerate(self._bots) if bot == "poet" and seat != view.seat)
        weights = view.events.fold((_believe_poets, poets), IGNORANCE, partial(_believe_poets, poets)).weights
        if view.claim and view.asked and view.asked.question is Question.CHALLENGE and not self.tell():
            spot = view.spots[view.claim.seat]
            lying = 1 - _HONESTY * self._sure[view.claim.seat, spot]
            return layouts.weighed(weights, np.where(layouts.holding(spot, view.claim.claim.character), 1, lying))
        return weights

    def tell(self) -> Tell | None:
        """The habit that lies behind the open claim."""
        view = self._view
        assert view.claim
        seat, claim = view.claim.seat, view.claim.claim
        match self._bots[seat], claim:
            case "poet", _:
                return "never_bluffs"
            case "braggart", moves.King() if any(
                view.coins[rival] >= view.coins[seat] for rival in view.seating.others(seat)
            ):
                return "brags"
            case "merchant", moves.Thief() if has_lost_coins(view, seat):
                return "steals_back"
        return None

    def leniency(self, rival: Seat, claim: moves.Claim) -> Leniency | None:
        """The habit that holds this rival back from challenging."""
        match self._bots[rival]:
            case "cook":
                return "never_challenges"
            case "guard" if isinstance(claim, moves.King):
                return "spares_king"
            case "jester" if self._has_just_rotated(rival):
                return "dizzy"
            case "astronomer":
                return "needs_proof"
        return None

    def is_strict(self, rival: Seat, claim: moves.Claim) -> bool:
        """Whether this rival challenges the claim out of habit."""
        return self._bots[rival] == "guard" and not isinstance(claim, moves.King)

    def challenges(self, rival: Seat, trial: Trial) -> Weights | None:
        """For each layout, the chance that the rival challenges the open claim. None if that never happens."""
        assert trial.claim
        claim, temper, spot = trial.claim.claim, self._tempers[rival], self._view.spots[trial.claim.seat]
        if (leniency := self.leniency(rival, claim)) and leniency != "needs_proof":
            return None
        holds, sure = _HOLDS[claim.character], self._sure[rival]
        public = self._public[spot, layouts.COLUMN[claim.character]]
        knows_true = 1 if public == 1 else sure[spot]
        knows_false = 1 if public == 0 else 1 - (1 - sure[spot]) * (1 - sure @ holds)
        doubts, catches, saves = temper.doubts / (len(self._bots) - 1), temper.catches, 0.0
        if isinstance(claim, moves.Executioner) and claim.victim == self._view.spots[rival]:
            doubts, catches = min(1, 4 * doubts), min(1, 2 * catches)
        if self.is_strict(rival, claim):
            doubts = catches = 1
            knows_true *= 1 - (1 - temper.memory) / 2
        elif self._ends_against(rival, trial.claim, trial.purses) and not self._loses(rival, trial.purses):
            doubts, catches = max(doubts, temper.defends), max(catches, temper.defends)
            fined = purses_after_challenge(trial.purses, self._view.rules, trial.claim.seat, rival, true=True)
            saves = temper.defends * (not self._ends_against(rival, trial.claim, fined))
        if leniency:
            doubts = saves = 0
        if_true, if_false = doubts + (saves - doubts) * knows_true, doubts + (catches - doubts) * knows_false
        return np.where(holds[spot], if_true, if_false)

    def answers(self, rival: Seat, trial: Trial) -> Weights | None:
        """For each layout, the chance that the rival says "Yes sir". None if that never happens."""
        if self._ends_against(rival, Claimed(rival, moves.YesSir()), trial.purses):
            return None
        spot, anyway = self._view.spots[rival], self._tempers[rival].answers
        chances: Weights = anyway + (1 - anyway) * self._sure[rival, spot] * _HOLDS[Character.MINISTER][spot]
        return chances

    def _ends_against(self, rival: Seat, claimed: Claimed, purses: Purses) -> bool:
        return self._loses(rival, purses_after(self._view, claimed.seat, claimed.claim, purses))

    def _loses(self, rival: Seat, purses: Purses) -> bool:
        winners = winners_if(purses, self._view.rules, self._view.turn)
        return bool(winners) and rival not in winners

    def _has_just_rotated(self, rival: Seat) -> bool:
        for event in reversed(self._view.events):
            match event:
                case events.Rotated(seat) | events.Asked(seat, Question.TURN) if seat == rival:
                    return isinstance(event, events.Rotated)
        return False


def _believe_poets(poets: tuple[Seat, ...], knowledge: Knowledge, event: Event) -> Knowledge:
    if isinstance(event, Claimed) and event.seat in poets:
        true = layouts.holding(knowledge.seating.spots[event.seat], event.claim.character)
        knowledge = knowledge._replace(weights=layouts.weighed(knowledge.weights, np.where(true, 1, 1e-3)))
    return learn(knowledge, event)
