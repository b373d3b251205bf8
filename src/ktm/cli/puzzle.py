"""`ktm puzzle`."""

import json
import re
from contextlib import suppress
from datetime import date
from typing import Annotated

from typer import Exit, Option

from ktm.cli.errors import INTERRUPTED, UserError
from ktm.cli.plain_text import printable
from ktm.game.notation import quote
from ktm.game.record import to_data

_PERSIAN_YEARS = range(1300, 1500)


def puzzle(
    day: Annotated[str | None, Option("--date", metavar="YYYY-MM-DD", help="Default: today.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print its record, its seat and its solutions.")] = False,
) -> None:
    """Play the day's puzzle: follow a short game, then find the sure win."""
    from ktm.puzzle.catalogue import puzzle_for

    chosen = puzzle_for((date.today() if day is None else _read_date(day)).isoformat())
    if as_json:
        return print(json.dumps({"record": to_data(chosen.record), "seat": chosen.seat, "solutions": chosen.solutions}))

    from ktm.cli.terminal.puzzle import solve
    from ktm.cli.terminal.screen import open_screen

    try:
        with open_screen() as screen, suppress(EOFError):
            solve(chosen, screen)
    except KeyboardInterrupt:
        raise Exit(INTERRUPTED) from None


def _read_date(typed: str) -> date:
    """In any script's digits, with any of the usual separators."""
    fault = "expected a year, a month and a day, as in 2027-03-21"
    if parts := re.fullmatch(r"(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)|(\d{4})(\d\d)(\d\d)", typed.strip()):
        try:
            day = date(*(int(part) for part in parts.groups() if part))
            if day.year not in _PERSIAN_YEARS:
                return day
            fault = "that looks like a Persian year; give the Gregorian date, as in 2027-03-21"
        except ValueError:
            fault = "the calendar has no such day"
    raise UserError(printable(f"--date {quote(typed)}: {fault}"))
