"""The other processes that serve the same tables."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

from ktm.store.store import Store


class Peers:
    """Knows which are alive, and brings news of them from the store's thread to the event loop.

    A socket's id begins with its process's name, so a table's own state tells whose each socket is.
    """

    def __init__(
        self, store: Store, *, on_moves: Callable[[dict[str, int]], None], on_doubt: Callable[[bool], None]
    ) -> None:
        """`on_doubt` is called when any table may be out of date, with whether it is this process that was away."""
        self._store = store
        self._on_moves, self._on_doubt = on_moves, on_doubt
        self._living: set[str] = set()
        self._numbers = count()
        self._counting = asyncio.Lock()
        self._counts_begun = self._last_count = 0

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._store.listen(self)

    def new_socket(self) -> str:
        return f"{self._store.process}.{next(self._numbers)}"

    def own(self, sockets: set[str]) -> set[str]:
        return {socket for socket in sockets if _process_of(socket) == self._store.process}

    async def orphans(self, others: set[str], *, make_sure: bool) -> set[str]:
        """Those of other processes' sockets whose process is gone."""
        if others and self._store.is_shared and (make_sure or not self._living.issuperset(map(_process_of, others))):
            await self._recount()
        return {socket for socket in others if _process_of(socket) not in self._living}

    async def _recount(self) -> None:
        """When a process dies, thousands of rooms ask at once. Any count that began after one asked will do for it."""
        begun_before = self._counts_begun
        async with self._counting:
            if self._last_count <= begun_before:
                self._counts_begun += 1
                self._count(await self._store.processes())
                self._last_count = self._counts_begun

    def _count(self, living: set[str]) -> None:
        gone, self._living = self._living - living, living
        if gone:
            self._on_doubt(False)

    # The store's Listener

    def moved(self, revisions: dict[str, int]) -> None:
        self._on_loop(self._on_moves, revisions)

    def counted(self, processes: set[str]) -> None:
        self._on_loop(self._count, processes)

    def returned(self) -> None:
        self._on_loop(self._on_doubt, True)

    def _on_loop(self, function: Callable[[Any], None], news: object) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(function, news)


def _process_of(socket: str) -> str:
    return socket.partition(".")[0]
