"""A table while it is in use: its sockets in this process, and its timer."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from ktm.server.clock import Cancel, Clock
from ktm.server.journal import log
from ktm.server.ledger import Change, Ledger
from ktm.server.outbox import Outbox
from ktm.server.peers import Peers
from ktm.store.errors import StoreError
from ktm.store.store import Store
from ktm.table.commands import Command, Seen
from ktm.table.picture import Onlooker, Picture
from ktm.table.refusal import Refusal
from ktm.table.table import Table

T = TypeVar("T")

RETRY_SECONDS = 2.0
_LATE_SECONDS = 2.0
"""A timer that is this late, or a commit that is this slow, means that the server stood still: a laptop slept, say."""


@dataclass(eq=False, slots=True)
class Guest:
    """One socket in a room."""

    id: str
    onlooker: Onlooker
    outbox: Outbox


class Room:
    """A call that raises Refusal has changed nothing."""

    def __init__(self, code: str, store: Store, peers: Peers, clock: Clock, chance: Random) -> None:
        self._code, self._peers, self._clock, self._chance = code, peers, clock, chance
        self._ledger = Ledger(code, store, chance, self._tell)
        self._lock = asyncio.Lock()
        """Held from a change until its commit, so that nothing is read that a crash could take back."""
        self._guests: dict[str, Guest] = {}
        self._entering: str | None = None
        self._cancel_timer: Cancel = _nothing
        self._alarm = math.inf
        self._was_away = False
        """Whether the server has been out of the players' reach since the last change."""

    async def read(self, question: Callable[[Table], T]) -> T:
        async with self._lock:
            return question(await self._ledger.table())

    async def change(self, change: Change) -> None:
        async with self._lock:
            await self._change(change)

    async def apply(self, guest: Guest, command: Command) -> None:
        def change(table: Table, now: float) -> None:
            if guest.id in self._guests:  # A tab that has been replaced may still have commands on their way.
                table.apply(guest.onlooker.key, command, now, self._chance)

        async with self._lock:
            await self._change(change)

    async def note_seen(self, guest: Guest, seen: Seen) -> None:
        """Most messages are these, so most of them get no commit of their own."""
        async with self._lock:
            key = guest.onlooker.key  # A spectator has no place to keep, but a client need not know which it is.
            if not key or guest.id not in self._guests or await self._ledger.note_seen(key, seen.event):
                return
        await self.apply(guest, seen)

    async def enter(self, guest: Guest, most_spectators: int) -> None:
        key = guest.onlooker.key
        async with self._lock:
            if not key and sum(not other.onlooker.key for other in self._guests.values()) >= most_spectators:
                raise Refusal("crowded", f"{most_spectators} people are watching this table, which is the limit")
            self._entering = guest.id
            try:
                await self._change((lambda table, now: table.connect(key, guest.id, now)) if key else _nothing)
                table = await self._ledger.table()
            finally:
                self._entering = None
            self._guests[guest.id] = guest
            self._tell(table)

    async def leave(self, guest: Guest) -> None:
        async with self._lock:
            if self._guests.pop(guest.id, None) and guest.onlooker.key:
                with suppress(Refusal, StoreError):  # It is tried again, even if this room closes.
                    await self._change(_nothing)

    def close(self) -> None:
        self._guests.clear()
        self._set_timer(None)
        self._ledger.close()

    @property
    def size(self) -> int:
        """Of the stored table, in characters."""
        return self._ledger.size

    @property
    def needs_repair(self) -> bool:
        """Whether the store failed while this room had the table, which may therefore list a socket that has closed."""
        return self._was_away and self.size > 0

    # News from elsewhere

    def hear_of(self, revision: int) -> None:
        async def catch_up() -> None:
            if revision > self._ledger.revision:
                await self._ledger.refresh()
                await self._change(None)

        if revision > self._ledger.revision:
            self._clock.begin(lambda: self._unasked(catch_up))

    def doubt(self, was_away: bool) -> None:
        self._was_away |= was_away
        self._clock.begin(lambda: self._unasked(lambda: self._change(_nothing if was_away else None)))

    # Changing

    async def _tick(self) -> None:
        await self._unasked(lambda: self._change(Table.tick))

    async def _unasked(self, work: Callable[[], Awaitable[None]]) -> None:
        """Does work whose failure nobody is waiting to hear of."""
        async with self._lock:
            try:
                if self._guests:  # Otherwise this room may be closed, and a new one may have the table.
                    await work()
                    self._set_timer((await self._ledger.table()).due())
            except Refusal as refusal:  # The table has expired, or is damaged.
                for guest in self._guests.values():
                    guest.outbox.close(refusal)
            except Exception as error:  # Whatever went wrong, a table without a timer would wait for ever.
                if not isinstance(error, StoreError):
                    log.exception("Table %s could not move on", self._code)
                self._retry_soon()

    async def _change(self, change: Change | None) -> None:
        """Sets the table's sockets and clocks right first. With no `change`, that is all."""
        began, is_made = self._clock.stopwatch(), False
        self._was_away |= self._clock.now() > self._alarm + _LATE_SECONDS
        try:
            while True:
                repair = await self._repair(await self._ledger.table())
                if repair:
                    self._was_away &= not await self._ledger.commit(repair, self._clock.now())
                    began = self._clock.stopwatch()
                elif self._clock.stopwatch() > began + _LATE_SECONDS:
                    self._was_away = True
                elif change is None or is_made:
                    return
                else:
                    is_made = await self._ledger.commit(change, self._clock.now())
                    if is_made and self._clock.stopwatch() <= began + _LATE_SECONDS:
                        return
        except StoreError:
            self._retry_soon()
            if not is_made:
                raise

    async def _repair(self, table: Table) -> Change | None:
        """Strikes off sockets that are gone, restores any struck off by mistake, and makes up for lost time."""
        listed = table.sockets
        closed = orphans = strangers = listed.difference(self._guests, [self._entering])
        if strangers:
            closed = self._peers.own(strangers)
            # Nobody may run out of time because their process died a moment ago.
            is_due = (due := table.due()) is not None and due <= self._clock.now()
            orphans = await self._peers.orphans(strangers - closed, make_sure=is_due)
        unlisted = {
            guest.onlooker.key: guest.id
            for guest in self._guests.values()
            if guest.onlooker.key and guest.id not in listed
        }
        if not (closed or orphans or unlisted or self._was_away):
            return None

        def repair(table: Table, now: float) -> None:
            table.disconnect(closed | orphans, now)
            for key, socket in unlisted.items():
                table.connect(key, socket, now)
            if orphans or unlisted or self._was_away:
                table.give_time_back(now)

        return repair

    # Telling

    def _tell(self, table: Table) -> None:
        picture, devices = Picture(table, self._clock.now()), table.roster.devices
        for guest in list(self._guests.values()):
            key = guest.onlooker.key
            if key and (key not in devices or devices[key].socket not in (guest.id, None)):
                del self._guests[guest.id]
                guest.outbox.close(
                    Refusal("replaced", "another tab has taken this seat over")
                    if key in devices
                    else Refusal("unseated", "you no longer have a place at this table")
                )
            elif state := guest.onlooker.look(picture):
                guest.outbox.post(state)
        self._set_timer(table.due())

    def _set_timer(self, due: float | None) -> None:
        self._cancel_timer()
        self._cancel_timer, self._alarm = _nothing, math.inf
        if self._was_away:
            due = min(math.inf if due is None else due, self._clock.now() + RETRY_SECONDS)
        if due is not None and self._guests:
            self._cancel_timer, self._alarm = self._clock.call_at(due, self._tick), max(due, self._clock.now())

    def _retry_soon(self) -> None:
        self._was_away = True
        self._set_timer(None)


def _nothing(*_: object) -> None:
    pass
