"""Opening a database and bringing it up to date."""

import os
import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError


class StoreError(Exception):
    """The database cannot be used. The message is one line, fit to show."""


def open_database(url: str) -> Engine:
    engine = _engine(url)
    config = Config()
    config.set_main_option("script_location", "ktm.store:migrations")
    try:
        with engine.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except DBAPIError as error:
        raise StoreError(f"cannot open the database {engine.url.database}: {cause(error)}") from None
    except CommandError:
        raise StoreError(
            f"the database {engine.url.database} is from a newer release; upgrade ktm to open it"
        ) from None
    return engine


def claim(engine: Engine) -> sqlite3.Connection:
    """Keeps other servers off the file until this is closed or the process ends, however it ends."""
    lock = sqlite3.connect(f"{engine.url.database}.lock", timeout=0, isolation_level=None, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError:
        lock.close()
        raise StoreError(
            f"another ktm is running on the database {engine.url.database}; use that one, or choose another --database"
        ) from None
    return lock


def file_url(path: Path) -> str:
    """Escaped, because a folder's name may hold a ? or a %."""
    return URL.create("sqlite", database=str(path)).render_as_string()


def cause(error: DBAPIError) -> str:
    return str(error.orig).strip().partition("\n")[0]


def _engine(text: str) -> Engine:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.drivername != "sqlite" or url.host or url.database in (None, "", ":memory:"):
        raise StoreError("the database's address must look like sqlite:///path/to/file.db")
    path = Path(os.path.expanduser(str(url.database)))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(f"cannot make the folder {path.parent}: {error.strerror}") from None
    engine = create_engine(url.set(database=str(path)))

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")  # NORMAL can lose commits to a power cut.

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine
