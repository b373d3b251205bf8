"""A view as numbers, and as text."""

from dataclasses import fields
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ktm.bots import actions
from ktm.bots.observation import SIZE, observe
from ktm.envs.numbering import NAMINGS, numbering_for
from ktm.game import events, moves
from ktm.game.cards import Character, Spot
from ktm.game.events import Event, Question
from ktm.game.view import View
from ktm.odds import chances, layouts
from ktm.odds.knowledge import weights_for

# What follows the numbers that `hard` reads.
_TO_ACT = SIZE
_IS_NAMING = _TO_ACT + len(Spot)
_NAMING_ODDS = _IS_NAMING + 1
OBSERVATION_SIZE = _NAMING_ODDS + NAMINGS
BOUND = 8.0
"""No number is further than this from 0."""


def observation(view: View) -> NDArray[np.float32]:
    """What a seat knows, at any moment of the game."""
    numbers, seen = numbering_for(view).numbers, np.zeros(OBSERVATION_SIZE, np.float32)
    seen[:SIZE] = observe(view)
    if view.asked and view.seat is not None:
        spots = view.seating.spots
        seen[_TO_ACT + (spots[view.asked.seat] - spots[view.seat]) % len(Spot)] = 1
        seen[_IS_NAMING] = view.asked.question is Question.NAME
        others = [spots[other] for other in view.seating.others(view.seat)]
        for move in view.legal_moves():
            if isinstance(move, moves.Name):
                chance = weights_for(view) @ layouts.holding_all(others, move.characters)
                seen[_NAMING_ODDS + numbers[move.notation] - actions.COUNT] = chance
    return seen


def summary(view: View) -> str:
    """The present moment in a few lines: coins, the question, and this seat's odds."""
    lines = [f"{_whose(view)}, round {view.round}, coins {list(view.coins)}, treasury {view.treasury}"]
    if view.claim:
        lines.append(f"seat {view.claim.seat} claims: {view.claim.claim}")
    lines.append(f"seat {view.to_act} to act: {view.asked.question}" if view.asked else f"winners {list(view.winners)}")
    for spot, row in zip(Spot, chances(view), strict=True):
        odds = (f"{character} {chance:.3f}" for character, chance in zip(Character, row, strict=True) if chance)
        lines.append(f"{spot.name}: {', '.join(odds)}")
    return "\n".join(lines)


def recollection(view: View) -> str:
    """Everything that this seat has seen and done, in order."""
    return _whose(view) + view.events.fold(_recall, "", _recall)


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
