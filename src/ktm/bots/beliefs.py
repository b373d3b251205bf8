"""What `hard` and `master` infer beyond the exact odds: from what others choose, and from what they have been shown."""

from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ktm.game import events
from ktm.game.cards import Character, Spot, rotated
from ktm.game.events import Event, Question
from ktm.game.seating import Seat, Seating
from ktm.game.view import View
from ktm.odds import layouts
from ktm.odds.knowledge import IGNORANCE, Knowledge, learn
from ktm.odds.layouts import Weights

HONESTY = 0.5
"""How much less often a player who knows their own card claims another."""
VIGILANCE = 0.8
"""How much less often a player who knows a card passes, when that card gives them a reason to speak."""

_SPOTS = tuple(Spot)
_LABELS = tuple(Character)
IN_PLACE = np.array([layouts.holding(spot, label) for spot, label in zip(Spot, _LABELS, strict=True)])
"""[place][layout]: whether the card in that place is the one that began there."""


class Beliefs(NamedTuple):
    knowledge: Knowledge = IGNORANCE
    """The seat's odds, with the others' choices as evidence. Whatever is possible keeps some weight."""
    rivals: tuple[Weights, ...] = ()
    """What each seat could work out, in a game with the same looks and shuffles where no shuffle swaps.

    It is over places, which a rotation does not move, and it follows from public facts alone.
    """
    places: tuple[Spot, ...] = _SPOTS
    """For each spot, the place of its card."""
    claim: events.Claimed | None = None
    question: Question | None = None
    idle_run: int = 0
    """How many of the last complete turns in a row moved no coin."""
    idle_turns: int = 0
    paid: bool = True
    """Whether this turn has moved a coin."""

    def known_by(self, seat: Seat) -> NDArray[np.float64]:
        """For each spot, the chance that the seat is right about its card."""
        chances: NDArray[np.float64] = IN_PLACE[list(self.places)] @ self.rivals[seat]
        return chances

    def naming_chance(self, seat: Seat, back: int) -> float:
        """That the seat is right about every player's card, if each card first moved on by `back` spots."""
        places = tuple(self.places[spot - back] for spot in self.knowledge.seating.spots)
        return float(all_in_place(places) @ self.rivals[seat])


@cache
def all_in_place(places: tuple[int, ...]) -> Weights:
    return np.array(IN_PLACE[list(places)].all(axis=0), np.float64)


def beliefs_of(view: View) -> Beliefs:
    step = partial(_believe, view.seat, view.rules.minister_knows)
    return view.events.fold((_believe, view.seat), Beliefs(), step)


def _believe(me: Seat | None, minister_knows: bool, beliefs: Beliefs, event: Event) -> Beliefs:
    if (knowledge := learn(beliefs.knowledge, event)) is not beliefs.knowledge:
        beliefs = beliefs._replace(knowledge=knowledge)
    seating, claim = knowledge.seating, beliefs.claim
    match event:
        case events.Asked(_, Question.TURN):
            run, idle = (0, 0) if beliefs.paid else (beliefs.idle_run + 1, 1)
            return beliefs._replace(idle_run=run, idle_turns=beliefs.idle_turns + idle, paid=False)
        case events.Asked(_, question) if question is not beliefs.question:
            return beliefs._replace(question=question)
        case events.Passed(seat) if seat != me and beliefs.question is Question.CALL:
            return _weighed(beliefs, seat, seat, Character.MINISTER, -VIGILANCE)
        case events.Passed(seat) if seat != me and claim:
            return _weighed(beliefs, seat, claim.seat, claim.claim.character, VIGILANCE)
        case events.Claimed(seat, claimed):
            beliefs = beliefs._replace(claim=event)
            return beliefs if seat == me else _weighed(beliefs, seat, seat, claimed.character, HONESTY)
        case events.Paid():
            return beliefs._replace(paid=True)
        case events.Looked(seat, spot):
            return _revealed(beliefs, spot, seat)
        case events.Judged(seat, _, True) | events.Guessed(_, seat, _, True) | events.Shown(seat):
            return _revealed(beliefs, seating.spots[seat], None)
        case events.Rotated(_, direction):
            return beliefs._replace(places=rotated(beliefs.places, direction))
        case events.Shuffled(minister, first, second):
            places = beliefs.places[first], beliefs.places[second]
            rivals = (
                weights if minister_knows and seat == minister else layouts.after_mixing(weights, places)
                for seat, weights in enumerate(beliefs.rivals)
            )
            return beliefs._replace(rivals=tuple(rivals))
        case events.Dealt():
            return beliefs._replace(rivals=(layouts.EVEN,) * len(Seating.of(len(event.coins))))
    return beliefs


def _weighed(beliefs: Beliefs, witness: Seat, holder: Seat, character: Character, strength: float) -> Beliefs:
    """The witness's choice speaks for the holder's having that character, or against it if `strength` is negative."""
    knowledge = beliefs.knowledge
    spot = knowledge.seating.spots[holder]
    sureness = max(0, 6 * float(IN_PLACE[beliefs.places[spot]] @ beliefs.rivals[witness]) - 1) / 5
    unlikely = layouts.holding(spot, character) == (strength < 0)
    weights = layouts.weighed(knowledge.weights, np.where(unlikely, 1 - abs(strength) * sureness, 1))
    return beliefs._replace(knowledge=knowledge._replace(weights=weights))


def _revealed(beliefs: Beliefs, spot: Spot, looker: Seat | None) -> Beliefs:
    """To everyone, if there is no `looker`."""
    seen = IN_PLACE[beliefs.places[spot]]
    rivals = (
        layouts.given(weights, seen) if looker in (seat, None) else weights
        for seat, weights in enumerate(beliefs.rivals)
    )
    return beliefs._replace(rivals=tuple(rivals))
