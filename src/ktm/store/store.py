"""Reading and writing tables and finished games."""

import secrets
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Column, Connection, bindparam, delete, func, insert, make_url, select, update
from sqlalchemy.exc import ArgumentError

from ktm.store.database import Database, Listener
from ktm.store.errors import StoreError
from ktm.store.schema import games, tables
from ktm.store.sqlite import SQLite
from ktm.store.transactions import Transactions

TABLE_DAYS = 30
"""How long a table is kept after its last change."""
GAME_DAYS = 90
"""How long a finished game is kept for its review."""
MOST_GAMES = 1_000_000
"""Past this the oldest go sooner, so that nobody can fill the disk by playing."""
_DAY = 24 * 3600
_EXPIRED_AT_ONCE = 100
"""Few enough that no move waits long behind them."""

_LOAD = select(tables.c.revision, tables.c.state).where(
    tables.c.code == bindparam("table"), tables.c.revision != bindparam("known")
)
_SAVE = update(tables).where(tables.c.code == bindparam("table"), tables.c.revision == bindparam("known"))


class Saved(NamedTuple):
    revision: int
    state: str


class Finished(NamedTuple):
    id: str
    hosts: str
    """The keys of the devices that may delete it, with spaces between."""
    record: str


class Store:
    """Each call returns once its work is committed, or raises StoreError.

    A write that raises may still have been committed, if the connection broke just then. Loading tells.
    """

    def __init__(self, url: str) -> None:
        self.process = str(secrets.randbits(31))
        """This process's name among those that share the database."""
        self._database = _open(url, self.process)
        self._transactions = Transactions(self._database)
        self.name, self.is_shared = self._database.name, self._database.is_shared

    def close(self) -> None:
        self._transactions.close()
        self._database.close()

    def listen(self, listener: Listener) -> None:
        self._database.listen(listener)

    async def processes(self) -> set[str]:
        """Those that are alive, if the database is shared."""
        return await self._transactions.alone(self._database.processes)

    async def check(self, *, by_writing: bool = False) -> None:
        """A full disk can still be read. So after a write has failed, only a write shows that all is well."""

        def write(connection: Connection) -> bool:
            connection.execute(insert(tables).values(code="", revision=0, changed_at=0, state=" " * 8000))
            connection.execute(delete(tables).where(tables.c.code == ""))
            return False

        if self._database.is_deaf:
            raise StoreError("the connection that listens for other processes is down")
        by_writing |= self._transactions.writes_fail
        await (self._transactions.together("", 0, write) if by_writing else self.load(""))

    # Tables

    async def load(self, code: str, *, unless: int = -1) -> Saved | None:
        """None if there is no such table, or if its revision is still `unless`."""
        values = {"table": code, "known": unless}
        row = await self._transactions.alone(lambda connection: connection.execute(_LOAD, values).first())
        return Saved(*row) if row else None

    async def create(self, code: str, state: str, now: float) -> bool:
        """Stores a new table at revision 0. False if its code is taken."""
        statement = self._database.insert_if_new(tables).returning(tables.c.code)
        values = {"code": code, "revision": 0, "changed_at": now, "state": state}
        return await self._transactions.together(
            code, 0, lambda connection: bool(connection.execute(statement, values).all())
        )

    async def save(self, code: str, saved: Saved, now: float, finished: Finished | None = None) -> bool:
        """Stores the next revision of a table, with any game that it ends. False if the one before it is not there."""
        revision, state = saved
        values = {"table": code, "known": revision - 1, "revision": revision, "changed_at": now, "state": state}

        def work(connection: Connection) -> bool:
            if not connection.execute(_SAVE, values).rowcount:
                return False
            if finished:
                connection.execute(self._database.insert_if_new(games), {"ended_at": now, **finished._asdict()})
            return True

        return await self._transactions.together(code, revision, work)

    async def count(self) -> int:
        query = select(func.count()).select_from(tables)
        return await self._transactions.alone(lambda connection: connection.execute(query).scalar_one())

    # Finished games

    async def load_game(self, game_id: str, now: float) -> Finished | None:
        columns = (games.c.id, games.c.hosts, games.c.record)
        query = select(*columns).where(games.c.id == game_id, games.c.ended_at > now - GAME_DAYS * _DAY)
        row = await self._transactions.alone(lambda connection: connection.execute(query).first())
        return Finished(*row) if row else None

    async def delete_game(self, game_id: str) -> None:
        await self._transactions.alone(
            lambda connection: connection.execute(delete(games).where(games.c.id == game_id))
        )

    # Expiry

    async def expire(self, now: float, most_games: int = MOST_GAMES) -> tuple[int, int]:
        """Deletes the tables and the games whose time is up, and returns how many of each."""
        query = select(games.c.ended_at).order_by(games.c.ended_at.desc()).offset(most_games).limit(1)
        surplus = await self._transactions.alone(lambda connection: connection.execute(query).scalars().all())
        return (
            await self._delete_until(tables.c.changed_at, now - TABLE_DAYS * _DAY),
            await self._delete_until(games.c.ended_at, max([now - GAME_DAYS * _DAY, *surplus])),
        )

    async def _delete_until(self, time: Column[float], latest: float) -> int:
        (key,) = time.table.primary_key
        some = select(key).where(time <= latest).limit(_EXPIRED_AT_ONCE).with_for_update(skip_locked=True)
        statement, total = delete(time.table).where(key.in_(some)), 0
        while deleted := await self._transactions.alone(lambda connection: connection.execute(statement).rowcount):
            total += deleted
        return total


def _open(text: str, process: str) -> Database:
    with suppress(ArgumentError, ValueError):
        url = make_url(text.strip())
        if "@" in (url.host or ""):
            raise StoreError("in the database's address, write a password's @ as %40")
        if url.drivername in ("postgresql", "postgres", "postgresql+psycopg"):
            try:
                from ktm.store.postgres import PostgreSQL
            except ImportError:
                raise StoreError('PostgreSQL needs the `postgres` extra, as in: pip install ".[postgres]"') from None
            return PostgreSQL(url, process)
        if url.drivername == "sqlite" and not url.host and url.database not in (None, "", ":memory:"):
            return SQLite(url)
    raise StoreError("the database's address must look like sqlite:///path/to/file.db or postgresql://user@host/name")
