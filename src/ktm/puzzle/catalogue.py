"""Which puzzle each id stands for. Only a lesson's may ever change, and tests/puzzle/ pins the rest."""

import re
from contextlib import suppress
from datetime import date
from typing import cast

from ktm.game.cards import Character
from ktm.game.notation import quote
from ktm.puzzle.believe import believe_or_not
from ktm.puzzle.chance import Chance
from ktm.puzzle.generator import generate
from ktm.puzzle.lessons import LESSONS, is_second_case
from ktm.puzzle.plan import Ending, Level
from ktm.puzzle.puzzle import Kind, Puzzle
from ktm.puzzle.stop import stop_the_win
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
_NUMBER = "(0|[1-9][0-9]{0,8})"
_OF_A_KIND_AT_EACH_LEVEL = 3
_STOP_LEVELS = (
    Level(players=3, turns=6, rotations=2),
    Level(players=3, turns=8, rotations=3),
    Level(players=3, turns=9, rotations=4),
)


def puzzle_for(puzzle_id: str) -> Puzzle:
    """The id is a date, or a number after a level, a kind of puzzle or a lesson."""
    chance = Chance(puzzle_id)
    if found := re.fullmatch(f"({'|'.join(('stop', 'believe', *LESSONS))})-{_NUMBER}", puzzle_id):
        kind = cast(Kind, found[1])
        return _of_kind(kind, int(found[2]), chance)._replace(id=puzzle_id, kind=kind)
    if re.fullmatch(f"[1-{len(LEVELS)}]-{_NUMBER}", puzzle_id):
        level = int(puzzle_id[0])
        is_kings = level <= _LEVELS_WITH_KINGS and chance.one_in(2)
    else:
        day = _read_date(puzzle_id)
        level, is_kings = day.isoweekday(), _is_kings_day(day.toordinal())
    # Otherwise a low treasury would give the King away.
    is_drained = is_kings or (level <= _LEVELS_WITH_KINGS and not chance.one_in(3))
    ending = Ending(Character.KING if is_kings else Character.PEASANT, is_drained)
    return generate(LEVELS[level - 1], ending, chance)._replace(id=puzzle_id, level=level)


def _of_kind(kind: Kind, number: int, chance: Chance) -> Puzzle:
    if kind in LESSONS:
        return LESSONS[kind](chance, is_second_case(kind, number))
    levels = _STOP_LEVELS if kind == "stop" else LEVELS
    level = levels[min(number // _OF_A_KIND_AT_EACH_LEVEL, len(levels) - 1)]._replace(has_shuffle=False)
    return stop_the_win(level, chance) if kind == "stop" else believe_or_not(level, chance, is_true=chance.one_in(2))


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
