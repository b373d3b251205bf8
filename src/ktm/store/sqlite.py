"""A database in one file, for one process."""

import os
import sqlite3
from contextlib import ExitStack, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, Insert, NullPool, Table, create_engine, event
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

from ktm.store.database import Listener, Row
from ktm.store.errors import StoreError, cause
from ktm.store.schema import migrate, refuse_if_newer

_OLDEST_VERSION = (3, 35)
_ROWS_PER_STATEMENT = 100
_UPDATE = """
    UPDATE tables SET revision = column2, changed_at = column3, state = column4 FROM (VALUES {})
    WHERE code = column1 AND revision = column2 - 1 RETURNING code"""


def file_url(path: Path) -> str:
    """Escaped, because a folder's name may hold a ? or a %."""
    return URL.create("sqlite", database=str(path)).render_as_string()


class SQLite:
    is_shared = is_listener_down = False

    def __init__(self, url: URL) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_VERSION:
            raise StoreError(f"this Python has SQLite {sqlite3.sqlite_version}; 3.35 or later is needed, or PostgreSQL")
        path = Path(os.path.realpath(os.path.expanduser(str(url.database))))
        self.name = str(path)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"cannot make the folder {path.parent}: {error.strerror}") from None
        for part in (path.parent, *(Path(f"{path}{suffix}") for suffix in ("", "-wal", "-shm", ".lock"))):
            if os.path.exists(part) and not os.access(part, os.W_OK):
                raise StoreError(f"{part} is read-only for this user; allow writing, or choose another --database")
        url = url.set(database=self.name)
        self.engine = create_engine(url)
        with suppress(OSError):  # It is there already, or opening it will say why not.
            path.touch(0o600, exist_ok=False)  # It will hold the cards of games in progress.
        event.listen(self.engine, "connect", _configure)
        event.listen(self.engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
        with ExitStack() as opened:
            try:
                with create_engine(url, poolclass=NullPool).connect() as connection:  # This one changes nothing.
                    refuse_if_newer(connection, self.name)
                opened.callback(self._claim().close)
                opened.callback(self.engine.dispose)
                with self.engine.begin() as connection:
                    migrate(connection)
            except (DBAPIError, sqlite3.Error) as error:
                raise StoreError(f"cannot open the database {self.name}: {cause(error)}") from None
            self._opened = opened.pop_all()
        self._files = self._identify()

    def insert_if_new(self, table: Table) -> Insert:
        return sqlite.insert(table).on_conflict_do_nothing()

    def update(self, connection: Connection, rows: list[Row]) -> set[str]:
        stored: set[str] = set()
        for first in range(0, len(rows), _ROWS_PER_STATEMENT):
            some = rows[first : first + _ROWS_PER_STATEMENT]
            statement = _UPDATE.format(", ".join(["(?, ?, ?, ?)"] * len(some)))
            stored |= set(connection.exec_driver_sql(statement, sum(some, ())).scalars())
        return stored

    def before_commit(self) -> None:
        # SQLite goes on writing to a file that has been deleted, and the next start would find none of it.
        if self._identify() != self._files:
            raise StoreError("its file was moved, deleted or replaced; put it back, or restart the server")

    def processes(self, connection: Connection) -> set[str]:
        return set()

    def listen(self, listener: Listener) -> None:
        """There is nobody else to hear from."""

    def close(self) -> None:
        self._opened.close()

    def _identify(self) -> tuple[int, int] | None:
        try:
            return os.stat(self.name).st_ino, os.stat(f"{self.name}-wal").st_ino
        except OSError:
            return None

    def _claim(self) -> sqlite3.Connection:
        """Keeps other servers off the file until this is closed or the process ends, however it ends."""
        lock = sqlite3.connect(f"{self.name}.lock", timeout=0, isolation_level=None, check_same_thread=False)
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            lock.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise StoreError(
                f"another ktm is running on the database {self.name}; use that one, or choose another --database"
            ) from None
        return lock


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None
    connection.text_factory = lambda data: data.decode(errors="replace")  # One bad row is not a failing database.
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA synchronous=FULL")  # NORMAL can lose commits to a power cut.
    connection.execute("PRAGMA fullfsync=ON")  # So can a plain fsync on macOS.
