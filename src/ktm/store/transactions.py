"""Doing the store's work on one thread, with all that is waiting in one transaction."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Generic, TypeAlias, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from ktm.store.database import Database
from ktm.store.errors import StoreError, cause

A = TypeVar("A")
T = TypeVar("T")

Work: TypeAlias = Callable[[Connection], T]

PATIENCE_SECONDS = 8
_GATHER_SECONDS = 0.003
"""A busy process waits this long between commits to a shared database, since every other process hears of each."""
_MOST_REJECTED = 2
"""When more of a batch's items are rejected than this, it is the database that is failing."""


class _Rejected(StoreError):
    """The database is there, and committed nothing."""


class Transactions:
    """Work is done in the order in which it began, so a read after a write that failed finds what really came of it."""

    def __init__(self, database: Database) -> None:
        self._database, self.is_shared = database, database.is_shared
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._connection: Connection | None = None

    def close(self) -> None:
        self._thread.shutdown()
        self._disconnect()

    async def run(self, work: Work[T]) -> T:
        try:
            return await _with_timeout(asyncio.get_running_loop().run_in_executor(self._thread, self._transact, work))
        except SQLAlchemyError as error:
            raise StoreError(cause(error)) from None

    def _transact(self, work: Work[T], *, again: bool = True) -> T:
        connection = self._connection = self._connection or self._database.engine.connect()
        try:
            try:
                result = work(connection)
            except (DBAPIError, OverflowError) as error:
                if not connection.invalidated:
                    raise _Rejected(cause(error)) from None
                if not again:
                    raise
            else:
                self._database.before_commit()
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


class Batches(Generic[A, T]):
    """Gives `work` all the items that came while it was busy, so that many share one wait for the disk."""

    def __init__(self, transactions: Transactions, work: Callable[[list[A], Connection], list[T]]) -> None:
        self._transactions, self._work = transactions, work
        self._waiting: list[tuple[A, asyncio.Future[T]]] = []
        self._runner: asyncio.Task[None] | None = None

    async def add(self, item: A) -> T:
        """The wait behind earlier batches counts towards the item's time."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, done))
        self._runner = self._runner or asyncio.create_task(self._run_all())
        return await _with_timeout(done)

    async def _run_all(self) -> None:
        try:
            while batch := self._waiting:
                self._waiting = []
                if isinstance(error := await self._run(batch), _Rejected) and len(batch) > 1:
                    # One row that is locked or corrupt takes no other with it.
                    rejected = 0
                    while batch and rejected <= _MOST_REJECTED:
                        if fault := await self._run([one := batch.pop(0)]):
                            rejected += 1 if isinstance(fault, _Rejected) else _MOST_REJECTED + 1
                            _fail([one], fault)
                if error:
                    _fail(batch, error)
                if self._waiting and self._transactions.is_shared:
                    await asyncio.sleep(_GATHER_SECONDS)
        finally:
            self._runner = None

    async def _run(self, batch: list[tuple[A, asyncio.Future[T]]]) -> Exception | None:
        # What has been refused for taking too long must not be stored afterwards.
        if not (batch := [(item, done) for item, done in batch if not done.cancelled()]):
            return None
        try:
            results = await self._transactions.run(partial(self._work, [item for item, _ in batch]))
        except Exception as error:  # Whatever it was, these must not wait for ever.
            return error
        for (_, done), result in zip(batch, results, strict=True):
            if not done.cancelled():
                done.set_result(result)
        return None


async def _with_timeout(answer: Awaitable[T]) -> T:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await answer
    except TimeoutError:
        raise StoreError(f"no answer in {PATIENCE_SECONDS} seconds") from None


def _fail(batch: list[tuple[A, asyncio.Future[T]]], error: Exception) -> None:
    for _, done in batch:
        if not done.cancelled():
            done.set_exception(StoreError(cause(error)))
