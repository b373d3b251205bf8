"""Reading and writing tables and finished games."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection, delete, insert, select, update
from sqlalchemy.exc import DBAPIError

from ktm.store.database import StoreError, cause, claim, open_database
from ktm.store.schema import games, tables

T = TypeVar("T")

GAME_DAYS = 90
"""How long a finished game is kept for its review."""
_GAME_SECONDS = GAME_DAYS * 24 * 3600


class Saved(NamedTuple):
    revision: int
    state: str


class Finished(NamedTuple):
    id: str
    hosts: str
    """The keys of the devices that may delete it, with spaces between."""
    record: str


class Store:
    """Each call returns once its work is committed, or raises StoreError. One thread does all of the work."""

    def __init__(self, url: str) -> None:
        self._engine = open_database(url)
        self._lock = claim(self._engine)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")

    def close(self) -> None:
        self._thread.shutdown()
        self._engine.dispose()
        self._lock.close()

    async def load(self, code: str) -> Saved | None:
        query = select(tables.c.revision, tables.c.state).where(tables.c.code == code)
        row = await self._run(lambda connection: connection.execute(query).first())
        return Saved(*row) if row else None

    async def create(self, code: str, state: str, now: float) -> bool:
        """Stores a new table at revision 0. False if its code is taken."""

        def work(connection: Connection) -> bool:
            if connection.execute(select(tables.c.code).where(tables.c.code == code)).first():
                return False
            connection.execute(insert(tables).values(code=code, revision=0, changed_at=now, state=state))
            return True

        return await self._run(work)

    async def save(self, code: str, saved: Saved, now: float, finished: Finished | None = None) -> bool:
        """Stores the next revision of a table, with any game that it ends. False if the one before it is not there."""
        statement = (
            update(tables)
            .where(tables.c.code == code, tables.c.revision == saved.revision - 1)
            .values(revision=saved.revision, changed_at=now, state=saved.state)
        )

        def work(connection: Connection) -> bool:
            if not connection.execute(statement).rowcount:
                return False
            if finished:
                connection.execute(insert(games).values(ended_at=now, **finished._asdict()))
                connection.execute(delete(games).where(games.c.ended_at <= now - _GAME_SECONDS))
            return True

        return await self._run(work)

    async def load_game(self, game_id: str, now: float) -> Finished | None:
        columns = (games.c.id, games.c.hosts, games.c.record)
        query = select(*columns).where(games.c.id == game_id, games.c.ended_at > now - _GAME_SECONDS)
        row = await self._run(lambda connection: connection.execute(query).first())
        return Finished(*row) if row else None

    async def delete_game(self, game_id: str) -> None:
        await self._run(lambda connection: connection.execute(delete(games).where(games.c.id == game_id)))

    async def _run(self, work: Callable[[Connection], T]) -> T:
        def transact() -> T:
            try:
                with self._engine.begin() as connection:
                    return work(connection)
            except DBAPIError as error:
                raise StoreError(cause(error)) from None

        return await asyncio.get_running_loop().run_in_executor(self._thread, transact)
