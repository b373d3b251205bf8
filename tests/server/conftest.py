import pytest

from tests.serving import Server


@pytest.fixture(scope="session")
def shared_server(new_database):
    with Server(new_database()) as running:
        yield running


@pytest.fixture
def server(shared_server, caplog):
    """One server does for all of these tests, because stopping one takes longer than most of them."""
    yield shared_server
    shared_server.hang_up()
    assert not [record for record in caplog.get_records("call") if record.exc_info], "the server logged a traceback"
