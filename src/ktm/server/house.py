"""All that one server process holds, and its chores."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from random import Random

from ktm.server.addresses import Site
from ktm.server.clock import Clock
from ktm.server.journal import Journal, log
from ktm.server.limits import Limits, Quotas
from ktm.server.rooms import Rooms
from ktm.store.errors import StoreError
from ktm.store.store import Store

_CHORE_SECONDS = 60


class House:
    def __init__(self, store: Store, site: Site, clock: Clock, chance: Random, limits: Limits) -> None:
        self.store, self.site, self.clock = store, site, clock
        self.rooms = Rooms(store, clock, chance, limits)
        self.quotas = Quotas(limits, clock.now)
        self.journal = Journal()

    @asynccontextmanager
    async def running(self, _: object) -> AsyncIterator[None]:
        self.rooms.start()
        with suppress(StoreError):  # It has been logged, and healthz will say so until it is mended.
            await self.store.check(by_writing=True)
        await self.do_chores()
        log.info("Serving %d stored tables from %s", self.rooms.stored, self.store.name)
        chores = asyncio.create_task(self._keep_doing_chores())
        yield
        chores.cancel()
        self._report()
        log.info("Stopped")

    async def do_chores(self) -> None:
        with suppress(StoreError):  # They can wait for the next time.
            self.rooms.stored = await self.store.count()
            tables, games = await self.store.expire(self.clock.now())
            self.journal.counts.update({"tables expired": tables, "games expired": games})
            self.rooms.stored -= tables
        self._report()

    async def _keep_doing_chores(self) -> None:
        while True:
            await asyncio.sleep(_CHORE_SECONDS)
            await self.do_chores()

    def _report(self) -> None:
        self.journal.report(tables=len(self.rooms), sockets=self.quotas.sockets)
