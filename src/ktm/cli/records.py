"""The user's files: the data folder, and a record that they name."""

import os
import sys
from pathlib import Path
from typing import Annotated, TypeAlias

from typer import Argument

from ktm.cli.errors import UserError
from ktm.cli.plain_text import printable
from ktm.game.game import Game
from ktm.game.record import MAX_BYTES, Record

RecordFile: TypeAlias = Annotated[str, Argument(metavar="FILE", help="A game's record, or - for standard input.")]


def data_folder() -> Path:
    import platformdirs

    return platformdirs.user_data_path("king-thief-minister", appauthor=False)


def load(file: str) -> Game:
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
