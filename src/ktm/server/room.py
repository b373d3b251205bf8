"""A table while it is in use: the one place that changes it, stores it and tells its sockets."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import TypeAlias, TypeVar

from ktm.server.clock import Cancel, Clock
from ktm.server.outbox import Outbox
from ktm.store.database import StoreError
from ktm.store.store import Finished, Saved, Store
from ktm.table.commands import Command
from ktm.table.picture import Onlooker
from ktm.table.refusal import Refusal
from ktm.table.table import Table

T = TypeVar("T")
Change: TypeAlias = Callable[[Table, float], object]

_RETRY_SECONDS = 1.0

log = logging.getLogger("ktm")


@dataclass(eq=False, slots=True)
class Guest:
    """One socket in a room."""

    onlooker: Onlooker
    outbox: Outbox
    id: str = field(default_factory=lambda: secrets.token_hex(8))


class Room:
    def __init__(self, code: str, store: Store, clock: Clock, chance: Random) -> None:
        self._code = code
        self._store = store
        self._clock = clock
        self._chance = chance
        self._lock = asyncio.Lock()
        """Held from a change until its commit, so that nothing is read that a crash could take back."""
        self._table: Table | None = None
        self._revision = 0
        self._guests: set[Guest] = set()
        self._cancel_timer: Cancel = lambda: None

    async def read(self, question: Callable[[Table], T]) -> T:
        async with self._lock:
            return question(await self._load())

    async def change(self, change: Change) -> None:
        """Commits first, then tells. Raises Refusal if nothing changed."""
        async with self._lock:
            await self._change(change)

    async def apply(self, guest: Guest, command: Command) -> None:
        async with self._lock:
            if guest in self._guests:  # A tab that has been replaced may still have commands on their way.
                await self._change(lambda table, now: table.apply(guest.onlooker.key, command, now, self._chance))

    async def enter(self, guest: Guest) -> None:
        async with self._lock:
            table = await self._sweep()
            if key := guest.onlooker.key:
                table = await self._commit(lambda table, now: table.connect(key, guest.id, now))
            self._guests.add(guest)
            self._tell(table)

    async def leave(self, guest: Guest) -> None:
        async with self._lock:
            self._guests.discard(guest)
            try:
                await self._sweep()
            except Refusal:
                self._retry_soon()

    def close(self) -> None:
        self._cancel_timer()

    async def _tick(self) -> None:
        async with self._lock:
            try:
                if self._guests:  # Otherwise this room is closed, and a new one may have the table.
                    await self._change(Table.tick)
            except Exception as error:  # Whatever went wrong, a table without a timer would wait for ever.
                if not isinstance(error, Refusal):
                    log.exception("Table %s could not move on", self._code)
                self._retry_soon()

    async def _change(self, change: Change) -> None:
        await self._sweep()
        self._tell(await self._commit(change))

    async def _sweep(self) -> Table:
        """Strikes off the sockets that are gone, whether they closed just now, in a crash or while the store failed."""
        table = await self._load()
        if gone := table.sockets - {guest.id for guest in self._guests}:
            table = await self._commit(lambda table, now: table.disconnect(gone, now))
            self._tell(table)
        return table

    async def _load(self) -> Table:
        if self._table is None:
            with refusing_if_store_fails():
                saved = await self._store.load(self._code)
            if saved is None:
                raise Refusal("no_table", f"there is no table {self._code}")
            try:
                self._revision, self._table = saved.revision, Table.from_json(saved.state, self._chance)
            except ValueError:
                log.error("Table %s cannot be read from the database", self._code)
                raise Refusal("damaged", f"table {self._code} is damaged in the database; start a new one") from None
        return self._table

    async def _commit(self, change: Change) -> Table:
        while True:
            table, now = await self._load(), self._clock.now()
            reviewed = table.review
            self._table = None  # Until the commit, the store's copy is the true one.
            try:
                change(table, now)
            except Refusal:
                self._table = table
                raise
            saved = Saved(self._revision + 1, table.to_json())
            with refusing_if_store_fails():
                if await self._store.save(
                    self._code, saved, now, _finished(table) if table.review != reviewed else None
                ):
                    self._revision, self._table = self._revision + 1, table
                    return table

    def _tell(self, table: Table) -> None:
        now = self._clock.now()
        for guest in list(self._guests):
            key = guest.onlooker.key
            device = table.roster.devices.get(key) if key else None
            if key and (device is None or device.socket != guest.id):
                self._guests.remove(guest)
                guest.outbox.close(
                    Refusal("replaced", "another tab has taken this seat over")
                    if device
                    else Refusal("unseated", "you no longer have a place at this table")
                )
            elif state := guest.onlooker.look(table, now):
                guest.outbox.post(state)
        self._set_timer(table.due())

    def _set_timer(self, due: float | None) -> None:
        self._cancel_timer()
        if due is not None and self._guests:
            self._cancel_timer = self._clock.call_at(due, self._tick)

    def _retry_soon(self) -> None:
        self._set_timer(self._clock.now() + _RETRY_SECONDS)


def _finished(table: Table) -> Finished | None:
    if not (table.match and table.review):
        return None
    return Finished(
        table.review, f"{table.roster.owner} {table.roster.host}", table.match.record(table.roster).to_json()
    )


@contextmanager
def refusing_if_store_fails() -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        log.error("The database failed: %s", error)
        raise Refusal("storage", f"the server could not reach its database ({error}); nothing was changed") from None
