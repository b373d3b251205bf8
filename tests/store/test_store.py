import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from ktm.store.database import StoreError, file_url, open_database
from ktm.store.schema import metadata
from ktm.store.store import Saved, Store


@pytest.fixture
def path(tmp_path):
    return tmp_path / "بازی 100%20?" / "tables.db"


@pytest.fixture
def store(path):
    with closing(Store(file_url(path))) as store:
        yield store


def test_what_is_saved_is_there_for_the_next_run(store, path):
    assert asyncio.run(store.create("481203", "lobby", now=1))
    assert asyncio.run(store.save("481203", Saved(1, "سارا"), now=2))
    store.close()
    with closing(Store(file_url(path))) as later:
        assert asyncio.run(later.load("481203")) == Saved(1, "سارا")
        assert asyncio.run(later.load("000000")) is None


def test_neither_a_taken_code_nor_a_stale_revision_overwrites_a_table(store):
    asyncio.run(store.create("481203", "lobby", now=1))
    asyncio.run(store.save("481203", Saved(1, "first"), now=2))
    assert not asyncio.run(store.create("481203", "another", now=3))
    assert not asyncio.run(store.save("481203", Saved(1, "second"), now=3))
    assert asyncio.run(store.load("481203")) == Saved(1, "first")


def test_the_migrations_build_the_schema_in_a_file_that_survives_a_power_cut(path):
    engine = open_database(file_url(path))
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        pragmas = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")]
    engine.dispose()
    assert pragmas == ["wal", 2]


def test_a_database_from_a_newer_release_is_refused(store, path):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("UPDATE alembic_version SET version_num = '99'")
    with pytest.raises(StoreError, match="newer release"):
        Store(file_url(path))


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Dear Ava, " * 100)
    with pytest.raises(StoreError, match="not a database"):
        Store(file_url(letter))
    with pytest.raises(StoreError, match="cannot make the folder"):
        Store(file_url(letter / "tables.db"))
    assert letter.read_text() == "Dear Ava, " * 100


@pytest.mark.parametrize("url", ["tables.db", "sqlite://", "sqlite:///:memory:", "sqlite://games/x.db", "mysql:///ktm"])
def test_an_address_that_names_no_sqlite_file_says_what_would(url):
    with pytest.raises(StoreError, match="must look like sqlite:///"):
        Store(url)
