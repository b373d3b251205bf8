"""A view as numbers, and as text."""

from dataclasses import fields
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ktm.bots import actions
from ktm.bots.observation import SIZE, observe
from ktm.envs.numbering import NAMINGS, numbering_for
from ktm.game import events, moves
from ktm.game.cards import Character, Spot
from ktm.game.events import Event, Question
from ktm.game.seating import Seat
from ktm.game.view import View
from ktm.odds import chances, layouts
from ktm.odds.knowledge import weights_for

# What follows the numbers that `hard` reads.
_TO_ACT = SIZE
_IS_NAMING = _TO_ACT + len(Spot)
_JUST_ROTATED = _IS_NAMING + 1
_NAMING_ODDS = _JUST_ROTATED + len(Spot)
OBSERVATION_SIZE = _NAMING_ODDS + NAMINGS
BOUND = 8.0
"""No number is further than this from 0."""


class _Rotations(NamedTuple):
    seats: frozenset[Seat]
    """Those who rotated on their last complete turn."""
    undecided: Seat | None
    """Whose turn it is, unless they have rotated."""


_NO_ROTATIONS = _Rotations(frozenset(), None)


def observation(view: View) -> NDArray[np.float32]:
    """What a seat knows, at any moment of the game."""
    numbers, seen = numbering_for(view).numbers, np.zeros(OBSERVATION_SIZE, np.float32)
    seen[:SIZE] = observe(view)
    spots, seat = view.spots, view.seat or 0
    steps = [(spot - spots[seat]) % len(Spot) for spot in spots]
    for rotator in view.events.fold(_note_rotations, _NO_ROTATIONS, _note_rotations).seats:
        seen[_JUST_ROTATED + steps[rotator]] = 1
    if view.asked:
        seen[_TO_ACT + steps[view.asked.seat]] = 1
        seen[_IS_NAMING] = view.asked.question is Question.NAME
        others = [spots[other] for other in view.seating.others(seat)]
        for move in view.legal_moves():
            if isinstance(move, moves.Name):
                chance = weights_for(view) @ layouts.holding_all(others, move.characters)
                seen[_NAMING_ODDS + numbers[move.notation] - actions.COUNT] = chance
    return seen


def _note_rotations(last: _Rotations, event: Event) -> _Rotations:
    match event:
        case events.Rotated(seat):
            return _Rotations(last.seats | {seat}, None)
        case events.Asked(seat, Question.TURN):
            return _Rotations(last.seats - {last.undecided}, seat)
    return last


def summary(view: View) -> str:
    """The present moment in a few lines: coins, the question, and this seat's odds."""
    lines = [f"{_whose(view)}, round {view.round}, coins {list(view.coins)}, treasury {view.treasury}"]
    if view.claim:
        lines.append(f"seat {view.claim.seat} claims: {view.claim.claim}")
    if view.asked:
        lines.append(f"seat {view.asked.seat} to act: {view.asked.question}")
    if view.winners:
        lines.append(f"winners {list(view.winners)}")
    for spot, row in zip(Spot, chances(view), strict=True):
        odds = (f"{character} {chance:.3f}" for character, chance in zip(Character, row, strict=True) if chance)
        lines.append(f"{spot.name}: {', '.join(odds)}")
    return "\n".join(lines)


def recollection(view: View) -> str:
    """Everything that this seat has seen and done, in order."""
    return _whose(view) + view.events.fold(_recall, "", _recall)


def secrets(view: View) -> str:
    """What this seat alone has seen and chosen, in order."""
    return _whose(view) + "".join(_line(event) for event in view.events if type(event) in (events.Saw, events.Chose))


def _whose(view: View) -> str:
    return "spectator" if view.seat is None else f"seat {view.seat}"


def _recall(text: str, event: Event) -> str:
    # Questions and payments follow from the rest.
    return text if type(event) in (events.Asked, events.Paid) else text + _line(event)


@lru_cache(maxsize=4096)
def _line(event: Event) -> str:
    return f"\n{type(event).__name__.lower()} {_words(tuple(getattr(event, field.name) for field in fields(event)))}"


def _words(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(map(_words, value))
    return value.name if isinstance(value, Spot) else str(value)
