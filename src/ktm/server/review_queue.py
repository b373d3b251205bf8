"""Working out reviews one at a time, away from the event loop, because a long game takes seconds."""

import asyncio
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import NamedTuple

from ktm.review.reply import review_reply
from ktm.store.store import GAME_DAYS
from ktm.table.refusal import Refusal

_REPLIES_KEPT = 8


class Wanted(NamedTuple):
    record: str | bytes
    link: str | None
    """None for an upload."""

    @property
    def priority(self) -> tuple[bool, int]:
        """A table's own game goes before an upload, and a short game before a long one."""
        return self.link is None, len(self.record)


class _Job:
    def __init__(self, wanted: Wanted) -> None:
        self.wanted = wanted
        self.readers = 0
        self.may_run = threading.Event()
        self.work: asyncio.Future[bytes] | None = None
        self.done = asyncio.get_running_loop().create_future()

    def start(self, threads: ThreadPoolExecutor) -> None:
        self.work = asyncio.wrap_future(threads.submit(review_reply, *self.wanted, GAME_DAYS, self._between_turns))
        self.work.add_done_callback(self.done.set_result)

    def _between_turns(self) -> None:
        self.may_run.wait()
        if not self.readers:
            raise CancelledError


class ReviewQueue:
    """Those who ask for the same review share its work, which stops when the last of them has gone."""

    def __init__(self, places: int) -> None:
        """There are that many places for tables' games, and as many for uploads."""
        self._places = places
        self._threads = ThreadPoolExecutor(2 * places, thread_name_prefix="review")
        """A job that gives way keeps its thread."""
        self._jobs: dict[Wanted, _Job] = {}
        self._recent: dict[Wanted, bytes] = {}

    def __contains__(self, wanted: Wanted) -> bool:
        """Whether asking for it would make no new work."""
        return wanted in self._jobs or wanted in self._recent

    async def reply(self, wanted: Wanted, hung_up: asyncio.Future[None]) -> bytes:
        if wanted in self._recent:
            return self._recent[wanted]
        job = self._jobs.get(wanted) or self._add(wanted)
        job.readers += 1
        try:
            self._schedule()
            await asyncio.wait([job.done, hung_up], return_when=asyncio.FIRST_COMPLETED)
        finally:
            job.readers -= 1
            if not job.readers:
                self._remove(job)
        if not (job.work and job.work.done()) or job.work.cancelled():
            raise ConnectionResetError
        reply = job.work.result()
        if wanted.link:
            self._recent = dict([*self._recent.items(), (wanted, reply)][-_REPLIES_KEPT:])
        return reply

    def _add(self, wanted: Wanted) -> _Job:
        if sum(bool(other.link) == bool(wanted.link) for other in self._jobs) >= self._places:
            raise Refusal("busy", f"{self._places} reviews are waiting to be worked out; try again in a moment")
        return self._jobs.setdefault(wanted, _Job(wanted))

    def _remove(self, job: _Job) -> None:
        del self._jobs[job.wanted]
        if job.work:
            job.work.cancel()
        job.may_run.set()
        self._schedule()

    def _schedule(self) -> None:
        if self._jobs:
            first, *others = sorted(self._jobs.values(), key=lambda job: job.wanted.priority)
            for job in others:
                job.may_run.clear()
            first.may_run.set()
            if not first.work:
                first.start(self._threads)
