"""A database that many processes share.

Each process keeps one connection on which it listens for the others' commits and holds an advisory lock named after
itself. PostgreSQL drops the lock when the process dies, so the locks list the living, with no heartbeat to write.
"""

import logging
import threading
from contextlib import closing
from typing import Any

import psycopg
from sqlalchemy import URL, Connection, Insert, Table, create_engine, event
from sqlalchemy.dialects import postgresql
from sqlalchemy.exc import DBAPIError

from ktm.store.database import Listener, migrate, refuse_if_newer
from ktm.store.errors import StoreError, cause

_PRESENCE, _MIGRATION = 0x6B746D31, 0x6B746D32
"""The first halves of advisory locks' names."""
_LIVING = f"""
    SELECT objid::text FROM pg_locks WHERE locktype = 'advisory' AND classid = {_PRESENCE} AND objsubid = 2
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""
_TABLES_PER_NOTICE = 250
"""A notification is under 8000 bytes."""
_POLL_SECONDS = 0.25
_DEFAULTS = {"application_name": "ktm", "connect_timeout": "3", "tcp_user_timeout": "5000", "keepalives_idle": "3"}
# A machine that vanishes closes nothing, so the database itself must find out, and let go of that machine's locks.
_SESSION = """
    SET tcp_keepalives_idle = 3; SET tcp_keepalives_interval = 1; SET tcp_keepalives_count = 3;
    SET tcp_user_timeout = 6000; SET idle_in_transaction_session_timeout = 6000; SET lock_timeout = 2000;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"""
# A process that hangs keeps its connections. PostgreSQL 14 and later can drop one that has stopped asking.
_UNLESS_SILENT = "SELECT set_config(name, '3000', false) FROM pg_settings WHERE name = 'idle_session_timeout'"

log = logging.getLogger("ktm")


class PostgreSQL:
    is_shared = True
    is_deaf = False

    def __init__(self, url: URL, process: str) -> None:
        self.name = url.set(query={}).render_as_string()
        self._process = process
        self._listener: Listener | None = None
        self._closing = threading.Event()
        url = url.set(drivername="postgresql+psycopg", query={**_DEFAULTS, **url.query, "client_encoding": "utf8"})
        self.engine = create_engine(url, isolation_level="READ COMMITTED")
        event.listen(self.engine, "connect", _configure)
        try:
            with self.engine.begin() as connection:
                if connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
                    raise StoreError(f"the database {self.name} must have the encoding UTF8, for players' names")
                connection.exec_driver_sql(f"SET LOCAL lock_timeout = 0; SELECT pg_advisory_xact_lock({_MIGRATION}, 0)")
                refuse_if_newer(connection, self.name)
                migrate(connection)
            line = self._sign_in()
        except (DBAPIError, psycopg.Error) as error:
            raise StoreError(f"cannot open the database {self.name}: {cause(error)}") from None
        finally:
            self.engine.dispose()
        self._thread = threading.Thread(target=self._keep_listening, args=[line], name="listener", daemon=True)
        self._thread.start()

    def insert_if_new(self, table: Table) -> Insert:
        return postgresql.insert(table).on_conflict_do_nothing()

    def before_commit(self, connection: Connection, revisions: dict[str, int]) -> None:
        items = [f"{code}:{revision}" for code, revision in revisions.items()]
        for first in range(0, len(items), _TABLES_PER_NOTICE):
            notice = " ".join([self._process, *items[first : first + _TABLES_PER_NOTICE]])
            connection.exec_driver_sql("SELECT pg_notify('ktm', %s)", (notice,))

    def processes(self, connection: Connection) -> set[str]:
        return set(connection.exec_driver_sql(_LIVING).scalars())

    def listen(self, listener: Listener) -> None:
        self._listener = listener

    def close(self) -> None:
        self._closing.set()
        self._thread.join(4 * _POLL_SECONDS)
        self.engine.dispose()

    def _sign_in(self) -> psycopg.Connection[Any]:
        arguments, options = self.engine.dialect.create_connect_args(self.engine.url)
        line = psycopg.connect(*arguments, **options, autocommit=True)
        # Shared, because this process's last connection may not have been found dead yet.
        line.execute(
            f"{_SESSION}; {_UNLESS_SILENT}; LISTEN ktm; SELECT pg_advisory_lock_shared({_PRESENCE}, {self._process})"
        )
        return line

    def _keep_listening(self, first_line: psycopg.Connection[Any]) -> None:
        line: psycopg.Connection[Any] | None = first_line
        while line or not self._closing.wait(2 * _POLL_SECONDS):
            try:
                with closing(line or self._sign_in()) as open_line:
                    was_deaf, self.is_deaf = self.is_deaf, False
                    if was_deaf and self._listener:
                        log.warning("Listening to the database again")
                        self._listener.returned()
                    while not self._closing.is_set():
                        self._hear(open_line)
            except psycopg.Error as error:
                was_deaf, self.is_deaf = self.is_deaf, True
                if not was_deaf:
                    log.error("No longer listening to the database: %s", cause(error))
            line = None

    def _hear(self, line: psycopg.Connection[Any]) -> None:
        for notice in line.notifies(timeout=_POLL_SECONDS):
            sender, *items = notice.payload.split(" ")
            if self._listener and sender != self._process:
                pairs = (item.partition(":") for item in items)
                self._listener.moved({code: int(revision) for code, _, revision in pairs if revision.isdecimal()})
        living = {process for (process,) in line.execute(_LIVING)}
        if self._listener:
            self._listener.counted(living)


def _configure(connection: psycopg.Connection[Any], _: object) -> None:
    connection.execute(_SESSION)
    connection.commit()
