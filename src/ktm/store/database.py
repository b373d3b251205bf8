"""What the store needs from a kind of database, and bringing one up to date."""

from typing import Protocol

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, Insert, Table

from ktm.store.errors import StoreError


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
    is_deaf: bool
    """Whether news of them is being missed."""

    def insert_if_new(self, table: Table) -> Insert: ...

    def before_commit(self, connection: Connection, revisions: dict[str, int]) -> None: ...

    def processes(self, connection: Connection) -> set[str]:
        """Those that are alive."""

    def listen(self, listener: Listener) -> None: ...

    def close(self) -> None: ...


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", "ktm.store:migrations")
    return config


def refuse_if_newer(connection: Connection, name: str) -> None:
    known = {script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()}
    if not known.issuperset(MigrationContext.configure(connection).get_current_heads()):
        raise StoreError(f"the database {name} is from a newer release; upgrade ktm to open it")


def migrate(connection: Connection) -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
