"""What the pocket app's worker calls. Each call returns JSON, and the worker does the storing and the waiting."""

import json
from collections.abc import Callable, Generator
from functools import lru_cache
from random import Random, SystemRandom

from pydantic_core import to_json

from ktm.bots.coach import advise
from ktm.game.game import Game
from ktm.pocket.session import DEVICE, Session, progress
from ktm.puzzle.catalogue import puzzle_for
from ktm.puzzle.reply import puzzle_reply
from ktm.review.check import Checked, check_batch, named
from ktm.table.commands import NEW_TABLE, read
from ktm.table.messages import error
from ktm.table.refusal import Refusal
from ktm.table.retry import retry_table
from ktm.table.roster import key_of
from ktm.table.table import Table

__all__ = ["Session", "check", "create", "key_of", "puzzle", "retry", "review", "warm_up"]

_CHANCE = SystemRandom()


def create(request: str, code: str, now: float, chance: Random = _CHANCE) -> str:
    """A new table's stored form as `table`, or an error message."""
    return _stored(lambda: Table.create(read(NEW_TABLE, request.encode()), code, DEVICE, now, chance))


def retry(record: str, move: int, code: str, now: float, chance: Random = _CHANCE) -> str:
    """The same, for a table that starts just before that move of the record."""
    return _stored(lambda: retry_table(record, move, code, DEVICE, now, chance))


def _stored(make: Callable[[], Table]) -> str:
    def reply() -> bytes:
        table = make()
        return to_json({"table": {"json": table.to_json(), **progress(table)}})

    return _or_error(reply)


def check(batch: str) -> str:
    """What the engine finds in each of a file's games and tables, or an error message."""
    return _or_error(lambda: check_batch(batch, _check_table))


def _check_table(stored: str) -> Checked | None:
    try:
        table = Table.from_json(stored, _CHANCE)
    except ValueError:
        return None
    if DEVICE not in table.roster.devices:
        return None
    checked = named(player.name for player in table.roster.seats)
    checked["stored"] = progress(table)
    return checked


def _or_error(reply: Callable[[], bytes]) -> str:
    try:
        return reply().decode()
    except Refusal as refusal:
        return _json(error(refusal))


def warm_up() -> Generator[None, None, None]:
    """Loads the networks and runs NumPy once, which is slow in a browser, so that the first hint need not wait."""
    game = Game(["", "", ""], seed=0)
    for _ in range(5):
        game.play(advise(game.view(game.to_act)).best)
        yield


def review(record: str | bytes) -> Generator[None, None, str]:
    """A review's reply, or an error message. It yields between turns, where the worker serves its tables."""
    from ktm.review.reply import reply_steps  # A table starts sooner without it.

    try:
        return (yield from reply_steps(record, link=None, days=0)).decode()
    except Refusal as refusal:
        return _json(error(refusal))


_recent_puzzle = lru_cache(maxsize=1)(puzzle_for)


def puzzle(puzzle_id: str, moves: str) -> str:
    """A puzzle's reply, or an error message. `moves` is the answer so far, as a list in JSON."""
    return _or_error(lambda: puzzle_reply(_recent_puzzle(puzzle_id), json.loads(moves)))


def _json(value: object) -> str:
    return to_json(value).decode()
