"""The tables that are in use now. All others are only in the store."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from ktm.server import credentials
from ktm.server.clock import Clock
from ktm.server.protocol import NewTable
from ktm.server.room import Room, refusing_if_store_fails
from ktm.store.store import Store
from ktm.table import tutorial
from ktm.table.commands import Level
from ktm.table.refusal import Refusal
from ktm.table.roster import Key
from ktm.table.settings import Settings
from ktm.table.table import Table


class Rooms:
    def __init__(self, store: Store, clock: Clock, chance: Random) -> None:
        self._store = store
        self._clock = clock
        self._chance = chance
        self._rooms: dict[str, Room] = {}
        self._users: Counter[str] = Counter()

    @contextmanager
    def use(self, code: str) -> Iterator[Room]:
        """A room leaves memory with its last user."""
        if code not in self._rooms:
            self._rooms[code] = Room(code, self._store, self._clock, self._chance)
        self._users[code] += 1
        try:
            yield self._rooms[code]
        finally:
            self._users[code] -= 1
            if not self._users[code]:
                del self._users[code]
                self._rooms.pop(code).close()

    async def create(self, request: NewTable, host: Key) -> str:
        """Stores a new table, and returns its code."""
        now = self._clock.now()
        table = _set_up(request, host, now, self._chance)
        with refusing_if_store_fails():
            while not await self._store.create(table.code, table.to_json(), now):
                table.code = credentials.new_code()
        return table.code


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
