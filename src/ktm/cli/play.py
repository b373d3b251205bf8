"""`ktm play`."""

import getpass
import os
import secrets
import shlex
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated, Literal

from typer import Exit, Option

from ktm.cli.errors import UserError
from ktm.cli.house_rules import RuleOption, read_rules
from ktm.cli.plain_text import printable
from ktm.cli.records import data_folder, load

_INTERRUPTED = 130


def play(
    bots: Annotated[
        str | None, Option(metavar="A,B", help="2 to 5 of random, easy, medium and hard. Default: easy,easy.")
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
    from ktm.cli.terminal.solo import Solo

    if str(resume) == "last" and not os.path.lexists("last"):
        resume = _last_file()
    if resume and (bots or rule or name):
        raise UserError("a saved game keeps its players and its rules; leave out --bots, --name and --rule")
    if save and os.path.lexists(save) and not (resume and os.path.realpath(save) == os.path.realpath(resume)):
        raise UserError(f"{_typed(save)} exists; go on with it by --resume, or choose another --save")
    chance = secrets.randbits(64) if seed is None else seed
    try:
        if resume:
            solo = Solo(load(os.path.join(".", resume) if str(resume) == "-" else str(resume)).record(), chance)
        else:
            levels = ("easy,easy" if bots is None else bots).lower().replace(",", " ").split()
            solo = Solo.new(_login() if name is None else _as_utf8(name), levels, read_rules(rule or []), chance)
    except ValueError as error:
        raise UserError(printable(str(error))) from None
    if solo.game.winners:
        raise UserError(f"that game is over; go through it with: ktm review {_typed(resume)}")
    path, status = save or (solo.is_as_recorded and resume) or _new_file(), 0
    if fault := solo.save(path):
        raise UserError(f"cannot save the game in {_typed(path)}: {fault}; choose another --save")
    with open_screen() as screen:
        try:
            Session(solo, screen, memory, path).play()
        except KeyboardInterrupt:
            status = _INTERRUPTED
    if fault := solo.save(path):
        print(solo.record().to_json())
        raise UserError(f"cannot save the game in {_typed(path)}: {fault}; its record is printed above")
    options = f" --memory {memory}" * (memory != "relaxed") + f" --seed {seed}" * (seed is not None)
    if solo.game.winners:
        print(f"To go through the game with the cards face up:\n  ktm review {_typed(path)}", flush=True)
    else:
        print(f"\nThe game is saved. To go on:\n  ktm play --resume {_typed(path)}{options}", flush=True)
    raise Exit(status)


def _login() -> str:
    with suppress(KeyError, OSError):
        return getpass.getuser().title()[:20]
    return "Player"


def _as_utf8(argument: str) -> str:
    """In the C locale, an argument's other bytes arrive undecoded."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


def _last_file() -> Path:
    if not (files := list((data_folder() / "games").glob("*.json"))):
        raise UserError("there is no saved game in your data folder; start one with `ktm play`")
    return max(files, key=os.path.getmtime)


def _new_file() -> Path:
    folder, stamp = data_folder() / "games", time.strftime("%Y-%m-%d-%H%M%S")
    with suppress(OSError):  # Saving will give the reason.
        folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"{stamp}{f'-{number}' * (number > 1)}.json" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _typed(path: Path | None) -> str:
    return printable(f'"{path}"' if os.name == "nt" else shlex.quote(str(path)))
