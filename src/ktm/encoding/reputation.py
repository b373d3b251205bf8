"""What the whole table has noticed: who has seen which card, what each was claimed as, and how each player behaves."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ktm.game import events, moves
from ktm.game.cards import Spot, rotated
from ktm.game.events import Event, Question
from ktm.game.seating import Seat, Seating
from ktm.game.view import View
from ktm.odds.layouts import COLUMN

HABITS = 5
CHALLENGES, ANSWERS, CLAIMS_KING, ROTATES, GETS_CAUGHT = range(HABITS)

Habits = tuple[tuple[int, int], ...]
"""For each habit: how often a player did it, and how often they could have."""


class Reputation(NamedTuple):
    cards: NDArray[np.float32]
    """For each spot's card: whether the player on each spot has seen it, then whether it was claimed as each character.
    A shuffle leaves both of its cards with the average."""
    habits: tuple[Habits, ...] = ()


_NONE = Reputation(np.zeros((6, 12), np.float32))
_SPOTS = tuple(Spot)


def reputation(view: View) -> Reputation:
    return view.events.fold(_notice, _NONE, _notice)


def _notice(known: Reputation, event: Event) -> Reputation:
    cards, habits = known
    match event:
        case events.Asked(seat, Question.TURN):
            habits = _count(habits, seat, could=(CLAIMS_KING, ROTATES))
        case events.Asked(seat, Question.CHALLENGE | Question.CALL as question):
            habits = _count(habits, seat, could=(CHALLENGES if question is Question.CHALLENGE else ANSWERS,))
        case events.Asked() | events.Passed() | events.Paid():
            return known
        case events.Claimed(seat, claim):
            cards = cards.copy()
            row = cards[Seating.of(len(habits)).spots[seat]]
            row[6:] = 0
            row[6 + COLUMN[claim.character]] = 1
            if isinstance(claim, moves.King | moves.YesSir):
                habits = _count(habits, seat, did=CLAIMS_KING if isinstance(claim, moves.King) else ANSWERS)
        case events.Looked(seat, spot):
            cards = cards.copy()
            cards[spot, Seating.of(len(habits)).spots[seat]] = 1
        case events.Challenged(seat):
            habits = _count(habits, seat, did=CHALLENGES)
        case events.Judged(seat, _, true):
            habits = _count(habits, seat, did=None if true else GETS_CAUGHT, could=(GETS_CAUGHT,))
        case events.Rotated(seat, direction):
            cards, habits = cards[list(rotated(_SPOTS, direction))], _count(habits, seat, did=ROTATES)
        case events.Shuffled(_, first, second):
            cards = cards.copy()
            cards[first] = cards[second] = (cards[first] + cards[second]) / 2
        case events.Dealt():
            habits = (((0, 0),) * HABITS,) * len(event.coins)
    return Reputation(cards, habits)


def _count(
    habits: tuple[Habits, ...], seat: Seat, did: int | None = None, could: tuple[int, ...] = ()
) -> tuple[Habits, ...]:
    own = tuple(
        [(done + (habit == did), chances + (habit in could)) for habit, (done, chances) in enumerate(habits[seat])]
    )
    return (*habits[:seat], own, *habits[seat + 1 :])
