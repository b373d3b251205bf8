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

from ktm.store.database import Listener, Row
from ktm.store.errors import StoreError, cause
from ktm.store.schema import migrate, refuse_if_newer

_PRESENCE, _MIGRATION = 0x6B746D31, 0x6B746D32
"""The first halves of advisory locks' names."""
_LIVING = f"""
    SELECT objid::text FROM pg_locks WHERE locktype = 'advisory' AND classid = {_PRESENCE} AND objsubid = 2
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""
# A notification is under 8000 bytes, so each lists at most 250 tables.
_UPDATE = """
    WITH stored AS (
        UPDATE tables SET revision = new.revision, changed_at = new.changed_at, state = new.state
        FROM unnest(%b::text[], %b::bigint[], %b::float8[], %b::text[]) AS new (code, revision, changed_at, state)
        WHERE tables.code = new.code AND tables.revision = new.revision - 1 RETURNING new.code, new.revision)
    SELECT string_agg(code, ' '), pg_notify('ktm', %s || ' ' || string_agg(code || ':' || revision, ' '))
    FROM (SELECT *, row_number() OVER () / 250 AS part FROM stored) AS parts GROUP BY part"""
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
    is_listener_down = False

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
            listening = self._open_listener()
        except (DBAPIError, psycopg.Error) as error:
            raise StoreError(f"cannot open the database {self.name}: {cause(error)}") from None
        finally:
            self.engine.dispose()
        self._thread = threading.Thread(target=self._keep_listening, args=[listening], name="listener", daemon=True)
        self._thread.start()

    def insert_if_new(self, table: Table) -> Insert:
        return postgresql.insert(table).on_conflict_do_nothing()

    def update(self, connection: Connection, rows: list[Row]) -> set[str]:
        columns = map(list, zip(*sorted(rows), strict=True))  # Processes that lock rows in one order cannot deadlock.
        notices = connection.exec_driver_sql(_UPDATE, (*columns, self._process))
        return {code for codes, _ in notices for code in codes.split()}

    def before_commit(self) -> None:
        """A database that is gone refuses the commit by itself."""

    def processes(self, connection: Connection) -> set[str]:
        return set(connection.exec_driver_sql(_LIVING).scalars())

    def listen(self, listener: Listener) -> None:
        self._listener = listener

    def close(self) -> None:
        self._closing.set()
        self._thread.join(4 * _POLL_SECONDS)
        self.engine.dispose()

    def _open_listener(self) -> psycopg.Connection[Any]:
        arguments, options = self.engine.dialect.create_connect_args(self.engine.url)
        connection = psycopg.connect(*arguments, **options, autocommit=True)
        # Shared, because this process's last connection may not have been found dead yet.
        connection.execute(
            f"{_SESSION}; {_UNLESS_SILENT}; LISTEN ktm; SELECT pg_advisory_lock_shared({_PRESENCE}, {self._process})"
        )
        return connection

    def _keep_listening(self, first: psycopg.Connection[Any]) -> None:
        connection: psycopg.Connection[Any] | None = first
        while connection or not self._closing.wait(2 * _POLL_SECONDS):
            try:
                with closing(connection or self._open_listener()) as listening:
                    was_down, self.is_listener_down = self.is_listener_down, False
                    if was_down and self._listener:
                        log.warning("Listening to the database again")
                        self._listener.returned()
                    while not self._closing.is_set():
                        self._poll(listening)
            except psycopg.Error as error:
                was_down, self.is_listener_down = self.is_listener_down, True
                if not was_down:
                    log.error("No longer listening to the database: %s", cause(error))
            connection = None

    def _poll(self, connection: psycopg.Connection[Any]) -> None:
        for notice in connection.notifies(timeout=_POLL_SECONDS):
            sender, *items = notice.payload.split(" ")
            if self._listener and sender != self._process:
                pairs = (item.partition(":") for item in items)
                self._listener.moved({code: int(revision) for code, _, revision in pairs if revision.isdecimal()})
        living = {process for (process,) in connection.execute(_LIVING)}
        if self._listener:
            self._listener.counted(living)


def _configure(connection: psycopg.Connection[Any], _: object) -> None:
    connection.execute(_SESSION)
    connection.commit()
