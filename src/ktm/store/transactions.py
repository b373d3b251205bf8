"""Doing the store's work on one thread, with all that is waiting in one commit."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from ktm.store.database import Database
from ktm.store.errors import StoreError, cause

T = TypeVar("T")

PATIENCE_SECONDS = 8

log = logging.getLogger("ktm")


class _Write(NamedTuple):
    code: str
    revision: int
    work: Callable[[Connection], bool]
    done: asyncio.Future[bool]


class Transactions:
    """Work is done in the order in which it began, so a read after a write that failed finds what really came of it."""

    def __init__(self, database: Database) -> None:
        self.writes_fail = False
        self._database = database
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._waiting: list[_Write] = []
        self._committer: asyncio.Task[None] | None = None

    def close(self) -> None:
        self._thread.shutdown()

    async def alone(self, work: Callable[[Connection], T]) -> T:
        return await self._run(work, {})

    def together(self, code: str, revision: int, work: Callable[[Connection], bool]) -> asyncio.Future[bool]:
        """`work` says whether it stored that revision of that table. A busy server waits for the disk once for many."""
        write = _Write(code, revision, work, asyncio.get_running_loop().create_future())
        self._waiting.append(write)
        self._committer = self._committer or asyncio.create_task(self._commit_all())
        return write.done

    async def _commit_all(self) -> None:
        try:
            while writes := self._waiting:
                self._waiting = []
                await self._commit(writes)
        finally:
            self._committer = None

    async def _commit(self, writes: list[_Write]) -> None:
        writes.sort(key=lambda write: write.code)  # Processes that lock rows in one order cannot deadlock.
        revisions: dict[str, int] = {}

        def work(connection: Connection) -> list[bool]:
            results = [write.work(connection) for write in writes]
            revisions.update((w.code, w.revision) for w, stored in zip(writes, results, strict=True) if stored)
            return results

        try:
            results = await self._run(work, revisions)
        except Exception as error:
            if not self.writes_fail:
                log.error("The database has stopped taking moves: %s", error)
            self.writes_fail = True
            for write in writes:
                if not write.done.cancelled():
                    write.done.set_exception(StoreError(cause(error)))
            return
        if self.writes_fail:
            log.warning("The database is taking moves again")
        self.writes_fail = False
        for write, stored in zip(writes, results, strict=True):
            if not write.done.cancelled():
                write.done.set_result(stored)

    async def _run(self, work: Callable[[Connection], T], revisions: dict[str, int]) -> T:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(self._thread, self._transact, work, revisions)
        except TimeoutError:
            raise StoreError(f"no answer in {PATIENCE_SECONDS} seconds") from None
        except SQLAlchemyError as error:
            raise StoreError(cause(error)) from None

    def _transact(self, work: Callable[[Connection], Any], revisions: dict[str, int], again: bool = True) -> Any:
        with self._database.engine.connect() as connection:
            try:
                result = work(connection)
                self._database.before_commit(connection, revisions)
            except DBAPIError as error:
                if not (again and error.connection_invalidated):
                    raise
            else:
                connection.commit()
                return result
        # The database has restarted since the connection was last used. Nothing was committed, so this is safe.
        revisions.clear()
        return self._transact(work, revisions, again=False)
