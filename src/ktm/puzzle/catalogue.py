"""Which puzzle each id stands for. That must never change, and tests/puzzle/ pins it."""

import re
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from ktm.game.cards import Character
from ktm.game.notation import quote
from ktm.game.record import Record
from ktm.game.seating import Seat
from ktm.puzzle.chance import Chance
from ktm.puzzle.generator import generate, solutions
from ktm.puzzle.plan import Ending, Level
from ktm.table.refusal import Refusal

LEVELS = (
    Level(players=3, turns=5, rotations=2),
    Level(players=3, turns=6, rotations=3),
    Level(players=3, turns=8, rotations=4),
    Level(players=3, turns=9, rotations=4, has_shuffle=True),
    Level(players=4, turns=11, rotations=5),
    Level(players=4, turns=12, rotations=5, has_shuffle=True),
    Level(players=4, turns=13, rotations=6, has_shuffle=True),
)
"""Monday to Sunday."""

# A King is one card to follow and a Peasant is one for each player, so only the easier levels have Kings.
_LEVELS_WITH_KINGS = 3
_WEEK = len(LEVELS)


class Puzzle(NamedTuple):
    id: str
    level: int
    """From 1."""
    record: Record
    """Up to the start of the solver's turn."""
    seat: Seat
    solutions: list[list[str]]


def puzzle_for(puzzle_id: str) -> Puzzle:
    """The id is a date, or a level and a number."""
    chance = Chance(puzzle_id)
    if re.fullmatch(f"[1-{len(LEVELS)}]-(0|[1-9][0-9]{{0,8}})", puzzle_id):
        level = int(puzzle_id[0])
        is_kings = level <= _LEVELS_WITH_KINGS and chance.one_in(2)
    else:
        day = _read_date(puzzle_id)
        level, is_kings = day.isoweekday(), _is_kings_day(day.toordinal())
    # Otherwise a low treasury would give the King away.
    is_drained = is_kings or (level <= _LEVELS_WITH_KINGS and not chance.one_in(3))
    game = generate(LEVELS[level - 1], Ending(Character.KING if is_kings else Character.PEASANT, is_drained), chance)
    assert game.to_act is not None
    return Puzzle(puzzle_id, level, game.record(), game.to_act, solutions(game.view(game.to_act)))


def _read_date(text: str) -> date:
    with suppress(ValueError):
        if (day := date.fromisoformat(text)).isoformat() == text:
            return day
    raise Refusal("bad_message", f"there is no puzzle {quote(text)}; an id is like 2027-03-21 or 4-12")


def _is_kings_day(day: int) -> bool:
    """Days draw lots, and the lowest of any seven in a row is the King's. So no weekday is always his."""
    days = range(day - _WEEK + 1, day + _WEEK)
    # The ordinal 1 is a Monday.
    lots = [((other - 1) % _WEEK >= _LEVELS_WITH_KINGS, Chance(f"lot {other}").below(2**32), other) for other in days]
    return any(min(lots[first : first + _WEEK])[-1] == day for first in range(_WEEK))
