"""`ktm review`."""

import json
import sys
from typing import Annotated

from typer import Option

from ktm.cli.errors import UserError
from ktm.cli.plain_text import display_names
from ktm.cli.records import RecordFile, load
from ktm.game.notation import either, quote
from ktm.game.seating import Seat, Seating


def review(
    file: RecordFile,
    seen_by: Annotated[
        str | None, Option("--as", metavar="PLAYER", help="A name or a spot: show the game as that player saw it.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the whole review as JSON.")] = False,
) -> None:
    """Review a recorded game: bluffs, turning points, chances of winning and awards."""
    from ktm.cli.commentary import commentary
    from ktm.review.review import review as analyse

    game = load(file)
    viewer = None if seen_by is None else _seat_of(seen_by, game.players)
    found = analyse(game.record())
    names = display_names(game.players, sys.stdout.encoding)
    print(json.dumps(found) if as_json else "\n".join(commentary(game, found, names, viewer)), flush=True)


def _seat_of(typed: str, players: tuple[str, ...]) -> Seat:
    spots = [spot.name for spot in Seating.of(len(players)).spots]
    for labels in (players, spots, [name.strip().partition(" ")[0] for name in players]):
        seats = [seat for seat, label in enumerate(labels) if label.strip().casefold() == typed.strip().casefold()]
        if len(seats) == 1:
            return seats[0]
    raise UserError(f"--as {quote(typed)}: choose {either([*map(quote, players), *spots])}")
