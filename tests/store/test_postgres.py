import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from queue import Queue

import pytest

from ktm.store.errors import StoreError
from ktm.store.store import Saved, Store
from tests.databases import free_port, sql
from tests.serving import PATIENCE

pytestmark = pytest.mark.slow


class Ear:
    def __init__(self, store):
        self.moves, self.counts, self.returns = Queue(), Queue(), Queue()
        self.moved, self.counted, self.returned = self.moves.put, self.counts.put, lambda: self.returns.put(None)
        store.listen(self)


def test_processes_that_start_together_on_an_empty_database_all_get_in(postgres):
    with ThreadPoolExecutor(4) as threads:
        stores = list(threads.map(Store, [postgres.new_database()] * 4))
        assert asyncio.run(stores[0].processes()) == {store.process for store in stores}
        list(threads.map(Store.close, stores))


def test_a_process_hears_of_more_commits_than_one_notification_holds_and_of_a_death(postgres):
    async def create_many(store):
        codes = [str(code) for code in range(100_000, 101_000)]
        await asyncio.gather(*(store.create(code, "", now=1) for code in codes))
        await asyncio.gather(*(store.save(code, Saved(1, ""), now=2) for code in codes))

    url = postgres.new_database()
    with closing(Store(url)) as store:
        ear, heard = Ear(store), {}
        with closing(Store(url)) as other:
            asyncio.run(create_many(other))
        while len(heard) < 1000:
            heard |= ear.moves.get(timeout=PATIENCE)
        assert set(heard.values()) == {1}
        while ear.counts.get(timeout=PATIENCE) != {store.process}:
            pass


def test_connections_that_the_database_has_dropped_are_made_again_unnoticed(postgres):
    url = postgres.new_database()
    with closing(Store(url)) as store:
        ear = Ear(store)
        asyncio.run(store.create("481203", "lobby", now=1))
        ours = "datname = current_database() AND application_name = 'ktm'"
        sql(url, f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {ours}")
        assert asyncio.run(store.save("481203", Saved(1, "first"), now=2))
        ear.returns.get(timeout=PATIENCE)
        assert asyncio.run(store.processes()) == {store.process}


@pytest.mark.parametrize("address", ["postgres://ktm:hunter2@{}/ktm", "postgresql://ktm@{}/ktm?password=hunter2"])
def test_a_database_that_is_not_there_gets_one_line_without_the_password(address):
    with pytest.raises(StoreError, match=r"cannot open the database .*refused") as caught:
        Store(address.format(f"127.0.0.1:{free_port()}"))
    assert "hunter2" not in str(caught.value)
    assert "\n" not in str(caught.value)


def test_a_process_that_cannot_hear_the_others_is_not_healthy(postgres, caplog):
    url = postgres.new_database()
    admin, _, name = url.rpartition("/")
    with closing(Store(url)) as store:
        ear = Ear(store)
        asyncio.run(store.check())
        sql(f"{admin}/postgres", f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        listener = f"locktype = 'advisory' AND objid = {store.process}"
        sql(f"{admin}/postgres", f"SELECT pg_terminate_backend(pid, 5000) FROM pg_locks WHERE {listener}")
        for _ in range(10_000):
            if "No longer listening" in caplog.text:
                break
            asyncio.run(store.load(""))
        with pytest.raises(StoreError, match="listens for other processes"):
            asyncio.run(store.check())
        sql(f"{admin}/postgres", f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        ear.returns.get(timeout=PATIENCE)
        asyncio.run(store.check())


def test_a_database_that_cannot_hold_persian_and_a_password_that_would_be_printed_are_refused(postgres):
    admin = postgres.new_database().rpartition("/")[0]
    sql(f"{admin}/postgres", "CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")
    with pytest.raises(StoreError, match="must have the encoding UTF8"):
        Store(f"{admin}/latin")
    with pytest.raises(StoreError, match=r"write a password's @ as %40$"):
        Store(admin.replace("ktm@", "ktm:hunter@2@"))
