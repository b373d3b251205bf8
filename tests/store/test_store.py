"""What holds on both kinds of database."""

import asyncio
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import NullPool, create_engine

from ktm.store.errors import StoreError
from ktm.store.schema import metadata
from ktm.store.store import GAME_DAYS, TABLE_DAYS, Finished, Saved, Store
from tests.databases import sql

DAY = 24 * 3600


@pytest.fixture
def url(new_database):
    return new_database()


@pytest.fixture
def store(url):
    with closing(Store(url)) as store:
        yield store


def test_what_is_saved_is_there_for_the_next_run(store, url):
    assert asyncio.run(store.create("481203", "lobby", now=1))
    assert asyncio.run(store.save("481203", Saved(1, "سارا"), now=2))
    store.close()
    with closing(Store(url)) as later:
        assert asyncio.run(later.load("481203")) == Saved(1, "سارا")
        assert asyncio.run(later.load("481203", unless=1)) is None
        assert asyncio.run(later.load("000000")) is None


def test_in_one_commit_neither_a_taken_code_nor_a_stale_revision_overwrites_a_table(store):
    async def all_at_once():
        return await asyncio.gather(
            store.create("481203", "lobby", now=1),
            store.create("100000", "another table", now=1),
            store.create("481203", "taken", now=1),
            store.save("481203", Saved(1, "first"), now=2),
            store.save("481203", Saved(1, "second"), now=2, finished=Finished("a", "", "{}")),
        )

    assert asyncio.run(all_at_once()) == [True, True, False, True, False]
    assert asyncio.run(store.load("481203")) == Saved(1, "first")
    assert asyncio.run(store.load_game("a", now=2)) is None


def test_everything_whose_time_is_up_expires_however_much_there_is(store):
    async def fill():
        await asyncio.gather(*(store.create(str(code), "", now=code // 250) for code in range(260)))
        await store.save("0", Saved(1, ""), now=0, finished=Finished("a", "", "{}"))

    asyncio.run(fill())
    assert asyncio.run(store.expire(TABLE_DAYS * DAY)) == (250, 0)
    assert asyncio.run(store.count()) == 10
    assert asyncio.run(store.expire(GAME_DAYS * DAY)) == (10, 1)


def test_the_migrations_build_the_schema(store, url):
    with create_engine(url.replace("postgresql:", "postgresql+psycopg:"), poolclass=NullPool).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_release_is_refused(store, url):
    store.close()
    sql(url, "UPDATE alembic_version SET version_num = '99'")
    with pytest.raises(StoreError, match="newer release"):
        Store(url)
    assert sql(url, "SELECT * FROM alembic_version") == [("99",)]


@pytest.mark.parametrize("url", ["tables.db", "sqlite://", "sqlite:///:memory:", "sqlite://games/x.db", "mysql:///ktm"])
def test_an_address_that_names_no_database_says_what_would(url):
    with pytest.raises(StoreError, match=r"must look like sqlite:///.* or postgresql://"):
        Store(url)
