"""The server's time, in one place so that tests can pass their own."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from typing import Any, TypeAlias

Job: TypeAlias = Callable[[], Coroutine[Any, Any, object]]
Cancel: TypeAlias = Callable[[], object]


class Clock:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[object]] = set()
        """The event loop holds its tasks only weakly."""

    def now(self) -> float:
        """Seconds since the epoch, because deadlines outlive the process."""
        return time.time()

    def stopwatch(self) -> float:
        """For measuring a hold-up. A monotonic clock would leave out a laptop's sleep, which deadlines do not."""
        return time.time()

    def call_at(self, when: float, job: Job) -> Cancel:
        """Cancelling leaves alone a job that has begun."""
        return asyncio.get_running_loop().call_later(max(0, when - self.now()), self.begin, job).cancel

    def begin(self, job: Job) -> asyncio.Task[object]:
        task = asyncio.create_task(job())
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task
