"""`ktm play`."""

import getpass
import os
import secrets
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from typer import Exit, Option

from ktm.bots import BOT_CHOICES
from ktm.cli.errors import INTERRUPTED, UserError
from ktm.cli.house_rules import RuleOption, read_rules
from ktm.cli.plain_text import printable
from ktm.cli.records import find, load, new_file, write


def play(
    bots: Annotated[
        str | None,
        Option(
            metavar="A,B",
            help=f"2 to 5 of {BOT_CHOICES}. Default: easy,easy.",
        ),
    ] = None,
    name: Annotated[str | None, Option(metavar="N", help="Your name in the record.")] = None,
    memory: Annotated[
        Literal["table", "relaxed", "learning"],
        Option(case_sensitive=False, help="table keeps no log; learning adds your odds."),
    ] = "relaxed",
    rule: RuleOption = None,
    seed: Annotated[int | None, Option(metavar="S", help="The same seed and moves give the same game.")] = None,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Where to keep the record. Default: in your data folder.")
    ] = None,
    resume: Annotated[
        Path | None, Option(metavar="FILE", help="Go on with a saved game, or with the `last` one.")
    ] = None,
) -> None:
    """Play against bots in the terminal."""
    from ktm.cli.terminal.screen import open_screen
    from ktm.cli.terminal.session import Session
    from ktm.cli.terminal.solo import SoloGame

    resume = find(str(resume)) if resume else None
    if resume and (bots or rule or name):
        raise UserError("a saved game keeps its players and its rules; leave out --bots, --name and --rule")
    if save and os.path.lexists(save) and not (resume and os.path.realpath(save) == os.path.realpath(resume)):
        raise UserError(f"{_typed(save)} exists; go on with it by --resume, or choose another --save")
    chance = secrets.randbits(64) if seed is None else seed
    try:
        if resume:
            solo = SoloGame(load(resume).record(), chance)
        else:
            levels = ("easy,easy" if bots is None else bots).lower().replace(",", " ").split()
            solo = SoloGame.new(_login() if name is None else _as_utf8(name), levels, read_rules(rule or []), chance)
    except ValueError as error:
        raise UserError(printable(str(error))) from None
    if solo.game.winners:
        raise UserError(f"that game is over; go through it with: ktm review {_typed(resume)}")
    path, status = save or (solo.is_as_recorded and resume) or new_file(), 0
    if fault := write(solo.record(), path):
        raise UserError(f"cannot save the game in {_typed(path)}: {fault}; choose another --save")
    with open_screen() as screen:
        try:
            Session(solo, screen, memory, path).play()
        except KeyboardInterrupt:
            status = INTERRUPTED
    if fault := write(solo.record(), path):
        print(solo.record().to_json())
        raise UserError(f"cannot save the game in {_typed(path)}: {fault}; its record is printed above")
    options = f" --memory {memory}" * (memory != "relaxed") + f" --seed {seed}" * (seed is not None)
    if solo.game.winners:
        print(f"To go through the game with the cards face up:\n  ktm review {_typed(path)}")
    else:
        print(f"\nThe game is saved. To go on:\n  ktm play --resume {_typed(path)}{options}")
    raise Exit(status)


def _login() -> str:
    with suppress(KeyError, OSError):
        return getpass.getuser().title()[:20]
    return "Player"


def _as_utf8(argument: str) -> str:
    """In the C locale, an argument's other bytes arrive undecoded."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


def _typed(path: Path | None) -> str:
    return printable(f'"{path}"' if os.name == "nt" else shlex.quote(str(path)))
