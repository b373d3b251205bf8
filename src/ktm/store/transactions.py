"""Doing the store's work on one thread, with all that is waiting in one commit."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from ktm.store.database import Database
from ktm.store.errors import StoreError, cause

A = TypeVar("A")
T = TypeVar("T")

PATIENCE_SECONDS = 8
_MOST_LEFT_OUT = 2
"""When more of one commit's writes fail, it is the database that is failing."""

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
        self._connection: Connection | None = None
        self._waiting: list[_Write] = []
        self._committer: asyncio.Task[None] | None = None

    def close(self) -> None:
        self._thread.shutdown()
        self._disconnect()

    async def alone(self, work: Callable[[Connection], T]) -> T:
        def checked(connection: Connection) -> T:
            result = work(connection)
            self._database.before_commit(connection, {})
            return result

        return await self._on_thread(self._transact, checked)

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
        try:
            outcomes = await self._on_thread(self._write, writes)
        except Exception as error:  # Whatever it was, these writes must not wait for ever.
            outcomes = [StoreError(cause(error))] * len(writes)
        failed_before, self.writes_fail = self.writes_fail, all(isinstance(each, StoreError) for each in outcomes)
        if self.writes_fail and not failed_before:
            log.error("The database has stopped taking moves: %s", outcomes[0])
        elif failed_before and not self.writes_fail:
            log.warning("The database is taking moves again")
        for write, outcome in zip(writes, outcomes, strict=True):
            if write.done.cancelled():
                continue
            if isinstance(outcome, StoreError):
                write.done.set_exception(StoreError(str(outcome)))
            else:
                write.done.set_result(outcome)

    async def _on_thread(self, function: Callable[[A], T], argument: A) -> T:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(self._thread, function, argument)
        except TimeoutError:
            raise StoreError(f"no answer in {PATIENCE_SECONDS} seconds") from None
        except (SQLAlchemyError, OverflowError) as error:
            raise StoreError(cause(error)) from None

    def _write(self, writes: list[_Write]) -> list[bool | StoreError]:
        """A write that fails, as on a row that is locked or corrupt, is left out, and the others are done again."""
        outcomes: dict[int, bool | StoreError] = {}

        def work(connection: Connection) -> dict[int, bool] | None:
            stored = {}
            for place, write in enumerate(writes):
                try:
                    stored[place] = place not in outcomes and write.work(connection)
                except (DBAPIError, OverflowError) as error:
                    if connection.invalidated or len(outcomes) == _MOST_LEFT_OUT:
                        raise
                    outcomes[place] = StoreError(cause(error))
                    connection.rollback()
                    return None
            revisions = {writes[place].code: writes[place].revision for place in stored if stored[place]}
            self._database.before_commit(connection, revisions)
            return stored

        while (stored := self._transact(work)) is None:
            pass
        return [outcomes.get(place, stored[place]) for place in range(len(writes))]

    def _transact(self, work: Callable[[Connection], T], again: bool = True) -> T:
        connection = self._connection = self._connection or self._database.engine.connect()
        try:
            try:
                result = work(connection)
            except DBAPIError as error:
                if not (again and error.connection_invalidated):
                    raise
            else:
                connection.commit()
                return result
        except BaseException:
            self._disconnect()
            raise
        # The database has restarted since the connection was last used. Nothing was committed, so this is safe.
        self._disconnect()
        return self._transact(work, again=False)

    def _disconnect(self) -> None:
        """Rolls back, and hands the connection to the pool."""
        connection, self._connection = self._connection, None
        if connection:
            with suppress(SQLAlchemyError):
                connection.close()
