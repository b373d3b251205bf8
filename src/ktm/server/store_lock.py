"""A lock that is held while the database works."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from ktm.store.errors import StoreError


class StoreLock:
    """When the database fails one holder, all who were waiting fail too. Otherwise each would wait as long again."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._failure, self._failed_at = "", -math.inf

    @asynccontextmanager
    async def hold(self, waiting_since: float | None = None) -> AsyncIterator[None]:
        """`waiting_since` is a `time.monotonic()`, for a caller that has already waited somewhere else."""
        since = waiting_since or time.monotonic()
        async with self._lock:
            if since < self._failed_at:
                raise StoreError(self._failure)
            try:
                yield
            except StoreError as error:
                self._failure, self._failed_at = str(error), time.monotonic()
                raise
