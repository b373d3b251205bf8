"""The tables that are in use now. All others are only in the store."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random

from ktm.server import credentials
from ktm.server.clock import Clock
from ktm.server.limits import Limits
from ktm.server.peers import Peers
from ktm.server.protocol import NewTable
from ktm.server.room import RETRY_SECONDS, Room
from ktm.store.errors import StoreError
from ktm.store.store import Store
from ktm.table import tutorial
from ktm.table.commands import Level
from ktm.table.refusal import Refusal
from ktm.table.roster import Key
from ktm.table.settings import Settings
from ktm.table.table import Table


class Rooms:
    def __init__(self, store: Store, clock: Clock, chance: Random, limits: Limits) -> None:
        self._store, self._clock, self._chance, self._limits = store, clock, chance, limits
        self.peers = Peers(store, on_moves=self._hear_of, on_doubt=self._doubt)
        self.stored = 0
        """Tables in the store: as last counted, and those made here since."""
        self._rooms: dict[str, Room] = {}
        self._users: Counter[str] = Counter()
        self._unrepaired: set[str] = set()

    def __len__(self) -> int:
        return len(self._rooms)

    def start(self) -> None:
        self.peers.start()

    def stop(self) -> None:
        """Leaves the sockets listed, as a crash would. Whoever finds them then gives their players the time back."""
        for room in self._rooms.values():
            room.close()

    @contextmanager
    def use(self, code: str) -> Iterator[Room]:
        """A room leaves memory with its last user."""
        if code not in self._rooms:
            self._rooms[code] = Room(code, self._store, self.peers, self._clock, self._chance)
        self._users[code] += 1
        try:
            yield self._rooms[code]
        finally:
            self._users[code] -= 1
            if not self._users[code]:
                del self._users[code]
                (room := self._rooms.pop(code)).close()
                if room.needs_repair and code not in self._unrepaired:
                    self._repair_soon(code)

    async def create(self, request: NewTable, host: Key) -> str:
        """Stores a new table, and returns its code."""
        if self.stored >= self._limits.tables:
            raise Refusal("busy", f"this server holds {self._limits.tables} tables, which is its limit")
        now = self._clock.now()
        table = _set_up(request, host, now, self._chance)
        while not await self._store.create(table.code, table.to_json(), now):
            table.code = credentials.new_code()
        self.stored += 1
        return table.code

    def _repair_soon(self, code: str) -> None:
        """While this process lives, no other will strike off its sockets."""

        async def repair() -> None:
            try:
                with suppress(Refusal), self.use(code) as room:
                    await room.change(lambda table, now: None)
            except StoreError:
                return self._repair_soon(code)
            self._unrepaired.discard(code)

        self._unrepaired.add(code)
        self._clock.call_at(self._clock.now() + RETRY_SECONDS, repair)

    def _hear_of(self, revisions: dict[str, int]) -> None:
        for code, revision in revisions.items():
            if code in self._rooms:
                self._rooms[code].hear_of(revision)

    def _doubt(self, was_away: bool) -> None:
        for room in self._rooms.values():
            room.doubt(was_away)


def _set_up(request: NewTable, host: Key, now: float, chance: Random) -> Table:
    table = Table(credentials.new_code(), request.settings)
    table.join(request.name, host, now)
    levels: list[Level] = request.bots
    if request.tutorial:
        if request.settings.rules != Settings().rules:
            raise Refusal("bad_message", "tutorial: its set game allows no house rules")
        levels = ["easy"] * tutorial.BOTS
        table.settings = Settings(memory="learning").changed_by(request.settings)
    names = iter(request.bot_names)
    for level in levels:
        table.roster.add_bot(level, next(names, None))
    if request.start or request.tutorial:
        table.start(now, chance, scripted=request.tutorial)
    return table
