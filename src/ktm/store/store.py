"""Reading and writing tables and finished games."""

import logging
import secrets
from collections.abc import Awaitable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from sqlalchemy import Column, Connection, bindparam, delete, func, insert, literal, make_url, select
from sqlalchemy.exc import ArgumentError

from ktm.extras import how_to_install
from ktm.store.database import Database, Listener, Row
from ktm.store.errors import StoreError
from ktm.store.schema import games, tables
from ktm.store.sqlite import SQLite
from ktm.store.transactions import Batches, Transactions
from ktm.table.finished import Finished

T = TypeVar("T")

TABLE_DAYS = 30
"""How long a table is kept after its last change."""
GAME_DAYS = 90
"""How long a finished game is kept for its review."""
MOST_GAMES = 1_000_000
"""Past this the oldest go sooner, so that nobody can fill the disk by playing."""
_GAMES_LISTED = 200
_DAY = 24 * 3600
_EXPIRED_AT_ONCE = 100
"""Few enough that no move waits long behind them."""

_LOAD = select(tables.c.code, tables.c.revision, tables.c.state).where(tables.c.code.in_(bindparam("codes")))

log = logging.getLogger("ktm")


class Saved(NamedTuple):
    revision: int
    state: str


class Store:
    """Each call returns once its work is committed, or raises StoreError.

    A write that raises may still have been committed, if the connection broke just then. Loading tells.
    """

    def __init__(self, url: str) -> None:
        self.process = str(secrets.randbits(31))
        """This process's name among those that share the database."""
        self._database = _open(url, self.process)
        self._transactions = Transactions(self._database)
        self._loads = Batches(self._transactions, self._load_all)
        self._creations = Batches(self._transactions, self._create_all)
        self._saves = Batches(self._transactions, self._save_all)
        self._writes_fail = False
        self.name, self.is_shared = self._database.name, self._database.is_shared

    def close(self) -> None:
        self._transactions.close()
        self._database.close()

    def listen(self, listener: Listener) -> None:
        self._database.listen(listener)

    async def processes(self) -> set[str]:
        """Those that are alive, if the database is shared."""
        return await self._transactions.run(self._database.processes)

    async def check(self, *, by_writing: bool = False) -> None:
        """A full disk can still be read. So after a write has failed, only a write shows that all is well."""

        def write(connection: Connection) -> None:
            connection.execute(insert(tables).values(code="", revision=0, changed_at=0, state=" " * 8000))
            connection.execute(delete(tables).where(tables.c.code == ""))

        if self._database.is_listener_down:
            raise StoreError("the connection that listens for other processes is down")
        await (self._written(self._transactions.run(write)) if by_writing or self._writes_fail else self.load(""))

    async def _written(self, write: Awaitable[T]) -> T:
        try:
            result = await write
        except StoreError as error:
            if not self._writes_fail:
                log.error("The database has stopped taking moves: %s", error)
            self._writes_fail = True
            raise
        if self._writes_fail:
            log.warning("The database is taking moves again")
        self._writes_fail = False
        return result

    # Tables

    async def load(self, code: str) -> Saved | None:
        return await self._loads.add(code)

    async def create(self, code: str, state: str, now: float) -> bool:
        """Stores a new table at revision 0. False if its code is taken."""
        return await self._written(self._creations.add(Row(code, 0, now, state)))

    async def save(self, code: str, saved: Saved, now: float, finished: Finished | None = None) -> bool:
        """Stores the next revision of a table, with any game that it ends. False if the one before it is not there.

        Only one call for a table may be under way at a time.
        """
        return await self._written(self._saves.add((Row(code, saved.revision, now, saved.state), finished)))

    def _load_all(self, codes: list[str], connection: Connection) -> list[Saved | None]:
        found = {code: Saved(revision, state) for code, revision, state in connection.execute(_LOAD, {"codes": codes})}
        return [found.get(code) for code in codes]

    def _create_all(self, rows: list[Row], connection: Connection) -> list[bool]:
        statement = self._database.insert_if_new(tables).returning(tables.c.code)
        return [bool(connection.execute(statement, row._asdict()).all()) for row in rows]

    def _save_all(self, saves: list[tuple[Row, Finished | None]], connection: Connection) -> list[bool]:
        stored = self._database.update(connection, [row for row, _ in saves])
        for row, game in saves:
            if game and row.code in stored:
                connection.execute(self._database.insert_if_new(games), game._asdict())
        return [row.code in stored for row, _ in saves]

    async def count(self) -> int:
        query = select(func.count()).select_from(tables)
        return await self._transactions.run(lambda connection: connection.execute(query).scalar_one())

    # Finished games

    async def load_game(self, game_id: str, now: float) -> Finished | None:
        query = select(games).where(games.c.id == game_id, games.c.ended_at > now - GAME_DAYS * _DAY)
        row = await self._transactions.run(lambda connection: connection.execute(query).mappings().first())
        return Finished(**row) if row else None

    async def games_at(self, code: str) -> list[Finished]:
        """The latest that were played at that table, newest first, without their records."""
        columns = [literal("").label("record") if column is games.c.record else column for column in games.c]
        query = select(*columns).where(games.c.code == code).order_by(games.c.ended_at.desc()).limit(_GAMES_LISTED)
        rows = await self._transactions.run(lambda connection: connection.execute(query).mappings().all())
        return [Finished(**row) for row in rows]

    async def delete_game(self, game_id: str) -> None:
        await self._transactions.run(lambda connection: connection.execute(delete(games).where(games.c.id == game_id)))

    # Expiry

    async def expire(self, now: float, most_games: int = MOST_GAMES) -> tuple[int, int]:
        """Deletes the tables and the games whose time is up, and returns how many of each."""
        query = select(games.c.ended_at).order_by(games.c.ended_at.desc()).offset(most_games).limit(1)
        surplus = await self._transactions.run(lambda connection: connection.execute(query).scalars().all())
        return (
            await self._delete_until(tables.c.changed_at, now - TABLE_DAYS * _DAY),
            await self._delete_until(games.c.ended_at, max([now - GAME_DAYS * _DAY, *surplus])),
        )

    async def _delete_until(self, time: Column[float], latest: float) -> int:
        (key,) = time.table.primary_key
        some = select(key).where(time <= latest).limit(_EXPIRED_AT_ONCE).with_for_update(skip_locked=True)
        statement, total = delete(time.table).where(key.in_(some)), 0
        while deleted := await self._transactions.run(lambda connection: connection.execute(statement).rowcount):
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
                raise StoreError(f"PostgreSQL needs psycopg; {how_to_install('postgres')}") from None
            return PostgreSQL(url, process)
        if url.drivername == "sqlite" and not url.host and url.database not in (None, "", ":memory:"):
            return SQLite(url)
    raise StoreError("the database's address must look like sqlite:///path/to/file.db or postgresql://user@host/name")
