"""`ktm replay`."""

import json
import sys
from typing import Annotated

import typer

from ktm.cli.plain_text import display_names
from ktm.cli.records import RecordFile, load
from ktm.cli.story import story


def replay(
    file: RecordFile,
    as_json: Annotated[bool, typer.Option("--json", help="Print only the last position, as JSON.")] = False,
) -> None:
    """Tell the story of a recorded game, with the cards face up."""
    game = load(file)
    if as_json:
        fields = ("cards", "coins", "treasury", "to_act", "winners")
        text = json.dumps({field: getattr(game, field) for field in fields})
    else:
        text = "\n".join(story(game.record(), display_names(game.players, sys.stdout.encoding)))
    # Flushed here, where Typer can still end quietly if the reader of a pipe has left.
    print(text, flush=True)
