"""All that one server process holds, and what it does periodically."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from random import Random

from ktm.server.addresses import Site
from ktm.server.clock import Clock
from ktm.server.limits import Limits, Quotas
from ktm.server.log import Activity, log
from ktm.server.rooms import Rooms
from ktm.store.errors import StoreError
from ktm.store.store import Store

_CLEANUP_SECONDS = 60
_WATCH_SECONDS = 0.25


class Services:
    def __init__(self, store: Store, site: Site, clock: Clock, chance: Random, limits: Limits) -> None:
        self.store, self.site, self.clock, self.chance = store, site, clock, chance
        self.rooms = Rooms(store, clock, chance, limits)
        self.quotas = Quotas(limits, clock.now)
        self.log = Activity()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self.rooms.peers.start()
        with suppress(StoreError):  # It has been logged, and healthz will say so until it is mended.
            await self.store.check(by_writing=True)
        await self.clean_up()
        log.info("Serving %d stored tables from %s", self.rooms.stored, self.store.name)
        periodic = [asyncio.create_task(self._keep_cleaning_up()), asyncio.create_task(self._watch_for_stalls())]
        yield
        for task in periodic:
            task.cancel()
        self._report()
        log.info("Stopped")

    async def clean_up(self) -> None:
        with suppress(StoreError):  # It can wait for the next time.
            self.rooms.stored = await self.store.count()
            tables, games = await self.store.expire(self.clock.now())
            self.log.counts.update({"tables expired": tables, "games expired": games})
            self.rooms.stored -= tables
        self._report()

    async def _keep_cleaning_up(self) -> None:
        while True:
            await asyncio.sleep(_CLEANUP_SECONDS)
            await self.clean_up()

    async def _watch_for_stalls(self) -> None:
        while True:
            self.rooms.notice_stall()
            await asyncio.sleep(_WATCH_SECONDS)

    def _report(self) -> None:
        self.log.report(tables=len(self.rooms), sockets=self.quotas.sockets)
