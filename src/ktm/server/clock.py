"""The server's time, in one place so that tests can pass their own."""

import asyncio
import time
from collections.abc import Callable


class Clock:
    def now(self) -> float:
        """Seconds since the epoch, because deadlines outlive the process."""
        return time.time()

    def call_at(self, when: float, callback: Callable[[], object]) -> Callable[[], object]:
        """Returns a function that cancels the call."""
        return asyncio.get_running_loop().call_later(max(0, when - self.now()), callback).cancel
