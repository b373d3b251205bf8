import pytest

from tests.serving import Server


@pytest.fixture
def server(tmp_path):
    """The real app on a loopback port, with a clock that moves only when the test says so."""
    with Server(tmp_path) as running:
        yield running
