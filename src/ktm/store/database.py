"""What the store needs from a kind of database."""

from typing import NamedTuple, Protocol

from sqlalchemy import Connection, Engine, Insert, Table


class Row(NamedTuple):
    code: str
    revision: int
    changed_at: float
    state: str


class Listener(Protocol):
    """Hears what other processes do, on a thread of the database's own."""

    def moved(self, revisions: dict[str, int]) -> None:
        """Others have stored these revisions of these tables."""

    def counted(self, processes: set[str]) -> None:
        """These are alive."""

    def returned(self) -> None:
        """The connection was lost and is back, so news may have been missed."""


class Database(Protocol):
    name: str
    """For messages. It holds no password."""
    engine: Engine
    is_shared: bool
    """Whether other processes may be using it."""
    is_listener_down: bool
    """Whether news of them is being missed."""

    def insert_if_new(self, table: Table) -> Insert: ...

    def update(self, connection: Connection, rows: list[Row]) -> set[str]:
        """Stores each row whose table is at the revision before, tells other processes, and returns those codes.

        It is written in each database's own SQL, as one statement, because every move pays for it.
        """

    def before_commit(self) -> None:
        """Raises StoreError if a commit would be lost."""

    def processes(self, connection: Connection) -> set[str]:
        """Those that are alive."""

    def listen(self, listener: Listener) -> None: ...

    def close(self) -> None: ...
