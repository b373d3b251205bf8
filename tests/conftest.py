import gc
import os
import signal

import pytest

from ktm.store.sqlite import file_url
from tests import databases
from tests.serving import Server

# A run in the background ignores Ctrl-C, and the programs that it starts would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_ignore_collect(collection_path, config):
    """`make quick` does not import a module that is slow throughout, or JAX, Numba and Playwright with it."""
    if config.option.markexpr != "not slow":
        return None
    if collection_path.match("test_*.py"):
        return "\npytestmark = pytest.mark.slow" in collection_path.read_text("utf-8") or None
    return collection_path.match("tests/browser") or None


def pytest_collection_finish():
    """What is imported by now lives to the end, so the garbage collector need not go through it again and again."""
    gc.freeze()


@pytest.fixture
def server(tmp_path):
    """The real app on a loopback port, with a clock that moves only when the test says so."""
    with Server(tmp_path) as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    if not (databases.programs() or os.environ.get("CI")):
        pytest.skip("PostgreSQL is not installed")
    with databases.Cluster() as cluster:
        yield cluster


@pytest.fixture(scope="session", params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def new_database(request, tmp_path_factory):
    """Makes an empty database of each kind in turn, and returns its address."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_database
    return lambda: file_url(tmp_path_factory.mktemp("database") / "tables.db")
