"""Real processes that are killed, stopped, or run out of disk."""

import asyncio
import resource
import shutil
import signal
import sqlite3
import subprocess
from contextlib import ExitStack, closing

import pytest

from benchmarks.crowd import Process
from benchmarks.kills import crash_of, endure
from ktm.store.sqlite import file_url
from tests.server.parties import lobby

pytestmark = pytest.mark.slow


@pytest.fixture
def process(tmp_path):
    (tmp_path / "data").mkdir()
    with Process(file_url(tmp_path / "data" / "tables.db"), tmp_path) as running:
        yield running
        running.hang_up()


def test_kills_under_load_lose_nothing_that_anyone_saw(new_database, tmp_path):
    url = new_database()
    with ExitStack() as stack:
        servers = [stack.enter_context(Process(url, tmp_path)) for _ in range(1 if url.startswith("sqlite") else 2)]
        result = asyncio.run(endure(servers, [crash_of(servers[0]), crash_of(servers[-1])], tables=4))
    assert (result["losses"], result["tracebacks"]) == ([], 0)
    assert result["reconnections"] >= 14


def test_the_same_check_notices_a_database_that_goes_back_in_time(process, tmp_path):
    def keep_a_copy():
        process.kill()
        shutil.copytree(tmp_path / "data", tmp_path / "copy")
        process.start()

    def put_it_back():
        process.kill()
        shutil.rmtree(tmp_path / "data")
        (tmp_path / "copy").rename(tmp_path / "data")
        process.start()

    assert "the version fell" in str(asyncio.run(endure([process], [keep_a_copy, put_it_back], tables=1))["losses"])


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process's files")
def test_when_writes_really_fail_the_move_is_refused_and_play_goes_on_afterwards(process):
    party, ava, ben, _ = lobby(process)
    unlimited = resource.prlimit(process.popen.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.popen.pid, resource.RLIMIT_FSIZE, (4096, unlimited[1]))
    assert ava.refused("start")["code"] == "storage"
    assert (ben.look()["status"], process.request("GET", "healthz").status) == ("lobby", 503)
    resource.prlimit(process.popen.pid, resource.RLIMIT_FSIZE, unlimited)
    assert process.request("GET", "healthz").status == 200
    state = ava.do("start")
    crash_of(process)()
    assert party.reconnect(0).state["events"] == state["events"]
    assert "has stopped taking moves" in process.log.read_text()


def test_a_process_that_hangs_is_taken_for_dead_and_its_players_return_when_it_wakes(postgres, tmp_path):
    url = postgres.new_database()
    with Process(url, tmp_path) as near, Process(url, tmp_path) as far:
        code, token = near.create("Ava")
        ava, _ = near.connect(code, token), far.connect(code, near.join(code, "Ben"))
        for signal_sent, is_present in ((signal.SIGCONT, True), (signal.SIGSTOP, False), (signal.SIGCONT, True)):
            far.popen.send_signal(signal_sent)
            ava.until(lambda state, wanted=is_present: [p["present"] for p in state["players"]] == [True, wanted])
        assert "No longer listening" in far.log.read_text()
        near.hang_up()
        far.hang_up()


def test_sigterm_exits_in_time_even_while_the_database_hangs(process, tmp_path):
    _, ava, ben, _ = lobby(process)
    with closing(sqlite3.connect(tmp_path / "data" / "tables.db", isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        ava.send("start")
        ben.sync()
        process.popen.send_signal(signal.SIGTERM)
        try:
            assert process.popen.wait(5) == 0
        except subprocess.TimeoutExpired:
            pytest.fail("it was still running after 5 seconds")
