"""The tables that are in use now. All others are only in the store."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from ktm.game.notation import quote
from ktm.server.clock import Clock
from ktm.server.limits import Limits
from ktm.server.peers import Peers
from ktm.server.room import Room
from ktm.store.store import Store
from ktm.table.live import LATE_SECONDS, LiveTable
from ktm.table.names import ascii_digits
from ktm.table.refusal import Refusal
from ktm.table.table import Table


class Rooms:
    def __init__(self, store: Store, clock: Clock, chance: Random, limits: Limits) -> None:
        self._store, self._clock, self._chance, self._limits = store, clock, chance, limits
        self.peers = Peers(store, on_commits=self._note_revision, on_stale=self.wake_all)
        self.stored = 0
        """Tables in the store: as last counted, and those made here since."""
        self._rooms: dict[str, Room] = {}
        self._awake_at = clock.stopwatch()

    def __len__(self) -> int:
        return len(self._rooms)

    def stop(self) -> None:
        """Leaves the sockets listed, as a crash would. Whoever finds them then gives their players the time back."""
        for room in list(self._rooms.values()):
            room.close()

    @contextmanager
    def use(self, code: str) -> Iterator[Room]:
        """A room leaves memory with its last user."""
        if (room := self._rooms.get(code)) is None:
            table = LiveTable(self._chance, self._limits.spectators)
            room = Room(code, table, self._store, self.peers, self._clock, self.notice_stall, self._rooms.pop)
            self._rooms[code] = room
        room.users += 1
        try:
            yield room
        finally:
            room.users -= 1
            room.close_if_idle()

    async def create(self, table: Table) -> str:
        """Stores a new table, and returns the code that it gets."""
        table.code, now = _new_code(), self._clock.now()
        if self.stored >= self._limits.tables:
            raise Refusal("busy", f"this server holds {self._limits.tables} tables, which is its limit")
        self.stored += 1  # First, so that tables which are made at once cannot pass the limit together.
        while not await self._store.create(table.code, table.to_json(), now):
            table.code = _new_code()
        return table.code

    def notice_stall(self) -> None:
        """Call it often. A long gap between two calls means that the process stood still, and nobody could play."""
        last, self._awake_at = self._awake_at, self._clock.stopwatch()
        if self._awake_at > last + LATE_SECONDS:
            self.wake_all(stalled=True)

    def wake_all(self, stalled: bool) -> None:
        for room in self._rooms.values():
            room.wake(stalled=stalled)

    def _note_revision(self, revisions: dict[str, int]) -> None:
        for code in revisions.keys() & self._rooms.keys():
            self._rooms[code].note_revision(revisions[code])


def _new_code() -> str:
    return str(100_000 + secrets.randbelow(900_000))


def read_code(typed: str) -> str:
    """Accepts the digits of any script, whatever spaces, dashes or invisible marks are among them."""
    code = re.sub(r"\W", "", ascii_digits(typed[:60]))
    if not re.fullmatch("[0-9]{6}", code):
        raise Refusal("no_table", f"a table's code has six digits, unlike {quote(typed)}")
    return code
