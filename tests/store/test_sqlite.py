import asyncio
import os
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from sqlalchemy import make_url

from ktm.store.errors import StoreError
from ktm.store.sqlite import SQLite, file_url
from ktm.store.store import Saved, Store
from tests.databases import sql


@pytest.fixture
def path(tmp_path):
    return tmp_path / "بازی 100%20?" / "tables.db"


@pytest.fixture
def store(path):
    with closing(Store(file_url(path))) as store:
        asyncio.run(store.create("481203", "lobby", now=1))
        yield store


def test_the_file_is_set_up_to_survive_a_power_cut(path):
    with closing(SQLite(make_url(file_url(path)))) as database, database.engine.connect() as connection:
        pragmas = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")]
    assert pragmas == ["wal", 2]


def test_a_second_process_is_refused_whatever_it_calls_the_file(store, path, tmp_path):
    (link := tmp_path / "link.db").symlink_to(path)
    for name in (path, link):
        with pytest.raises(StoreError, match="another ktm is running"):
            Store(file_url(name))


def test_not_a_byte_of_a_newer_releases_file_changes(tmp_path):
    url = file_url(path := tmp_path / "tables.db")
    sql(url, "CREATE TABLE alembic_version AS SELECT '99' AS version_num")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="newer release"):
        Store(url)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Dear Ava, " * 100)
    with pytest.raises(StoreError, match="not a database"):
        Store(file_url(letter))
    with pytest.raises(StoreError, match="cannot make the folder"):
        Store(file_url(letter / "tables.db"))
    assert letter.read_text() == "Dear Ava, " * 100


def test_an_sqlite_that_is_too_old_is_refused_at_the_start(path, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr("sqlite3.sqlite_version", "3.34.1")
    with pytest.raises(StoreError, match=r"has SQLite 3\.34\.1; 3\.35 or later is needed"):
        Store(file_url(path))
    assert not path.parent.exists()


@contextmanager
def not_as_root():
    """Nothing is read-only for root."""
    if is_root := os.getuid() == 0:
        os.setresuid(65534, 65534, 0)
    try:
        yield
    finally:
        if is_root:
            os.setresuid(0, 0, 0)


@pytest.mark.skipif(not hasattr(os, "setresuid"), reason="it needs Linux's users")
@pytest.mark.parametrize("part", ["", "tables.db", "tables.db.lock"])
def test_a_folder_or_file_that_is_read_only_is_named_as_the_cause(part):
    with tempfile.TemporaryDirectory() as name:  # Not tmp_path, which only its owner can enter.
        folder = Path(name).resolve()
        Store(url := file_url(folder / "tables.db")).close()
        for path in (folder, *folder.iterdir()):
            path.chmod(0o555 if path == folder / part else 0o777)
        with not_as_root(), pytest.raises(StoreError) as refusal:
            Store(url)
    assert str(refusal.value).startswith(f"{folder / part} is read-only")


@pytest.mark.parametrize("suffix", ["", "-wal"])
def test_nothing_is_accepted_while_the_file_is_gone(store, path, tmp_path, suffix):
    part = path.with_name(path.name + suffix)
    part.rename(tmp_path / "elsewhere")
    with pytest.raises(StoreError, match="moved, deleted or replaced"):
        asyncio.run(store.save("481203", Saved(1, "lost"), now=2))
    (tmp_path / "elsewhere").rename(part)
    assert asyncio.run(store.save("481203", Saved(1, "kept"), now=3))


def test_a_row_that_is_not_text_is_no_failure_of_the_database(store, path):
    sql(file_url(path), "UPDATE tables SET state = CAST(x'7bff' AS TEXT)")
    assert asyncio.run(store.load("481203")).state == "{\ufffd"
