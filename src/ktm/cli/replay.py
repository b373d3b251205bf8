"""`ktm replay`."""

import json
import os
import sys
from typing import Annotated

import typer

from ktm.cli.errors import UserError
from ktm.cli.plain_text import display_names, printable
from ktm.cli.story import story
from ktm.game.game import Game
from ktm.game.record import MAX_BYTES, Record


def replay(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A game's record, or - for standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print only the last position, as JSON.")] = False,
) -> None:
    """Tell the story of a recorded game, with the cards face up."""
    game = _load(file)
    if as_json:
        fields = ("cards", "coins", "treasury", "to_act", "winners")
        text = json.dumps({field: getattr(game, field) for field in fields})
    else:
        text = "\n".join(story(game.record(), display_names(game.players, sys.stdout.encoding)))
    # Flushed here, where Typer can still end quietly if the reader of a pipe has left.
    print(text, flush=True)


def _load(file: str) -> Game:
    source = "standard input" if file == "-" else printable(file)
    try:
        return Game.from_record(Record.from_json(_read(file)))
    except OSError as error:
        fault = "it is a folder; name a record in it" if os.path.isdir(file) else (error.strerror or "it is unreadable")
        raise UserError(f"{source}: {fault.lower()}") from None
    except ValueError as error:
        raise UserError(f"{source}, {error}") from None


def _read(file: str) -> bytes:
    """One byte over the limit is enough to refuse a file, however long it goes on."""
    if file == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    with open(file, "rb") as stream:
        return stream.read(MAX_BYTES + 1)
