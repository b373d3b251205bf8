import re
import runpy
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from tests.server.parties import play_alone

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.fixture
def shares(monkeypatch, tmp_path, capsys):
    """Runs an example in this process, where the rules may be compiled already, and gives the wins that it prints."""
    monkeypatch.chdir(tmp_path)

    def run(example, *arguments):
        monkeypatch.setattr(sys, "argv", [example, *arguments])
        runpy.run_path(str(EXAMPLES / example), run_name="__main__")
        return [int(share) for share in re.findall(r"won (\d+)%", capsys.readouterr().out)]

    return run


def test_the_own_bot_beats_easy(shares):
    assert shares("own_bot.py", "30")[0] > 50


def test_the_agent_learns_is_saved_and_plays_at_a_live_table(server, shares):
    against_random, *others = shares("train_agent.py", "40", "--games", "24")
    assert (against_random > 55, len(others)) == (True, 3)
    ava = server.connect(*server.create("Ava", bots=["easy"], settings={"bot_seconds": 0, "rules": {"round_limit": 3}}))
    with ThreadPoolExecutor() as threads:
        printed = threads.submit(shares, "train_agent.py", "--table", ava.state["invitation"])
        ava.until(lambda state: len(state["players"]) == 3 and state["players"][2]["present"])
        ava.do("start")
        winners = play_alone(ava, Random(0))["winners"]
        assert printed.result(20) == [round(100 * (2 in winners) / len(winners))]


def test_the_live_bot_plays_to_the_end_at_a_table_that_draws_its_seats_and_pauses(server):
    ava = server.connect(*server.create("Ava", bots=["easy", "easy"], settings={"bot_seconds": 0}))
    command = [sys.executable, EXAMPLES / "live_bot.py", ava.state["invitation"]]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as robot:
        try:
            ava.until(lambda state: len(state["players"]) == 4 and state["players"][3]["present"])
            robot.send_signal(signal.SIGSTOP)  # So that its first move comes during the pause.
            if ava.do("start")["prompt"]:
                ava.move(ava.prompt["moves"][0])
            ava.do("pause", on=True)
            robot.send_signal(signal.SIGCONT)
            assert "paused" in robot.stderr.readline()
            ava.do("pause", on=False)
            coins = {player["name"]: player["coins"] for player in play_alone(ava, Random(0))["players"]}
            assert robot.communicate(timeout=20)[0] == f"{coins}\n"
        finally:
            robot.kill()


def test_a_text_agent_plays_at_a_live_table(server, shares):
    ava = server.connect(*server.create("Ava", bots=["easy"], settings={"bot_seconds": 0, "rules": {"round_limit": 2}}))
    with ThreadPoolExecutor() as threads:
        agent = ["sh", "-c", "grep -c Peasant; echo I say [King]"]
        printed = threads.submit(shares, "text_agent.py", ava.state["invitation"], *agent)
        ava.until(lambda state: len(state["players"]) == 3 and state["players"][2]["present"])
        ava.do("start")
        winners = play_alone(ava, Random(0))["winners"]
        assert printed.result(20) == [round(100 * (2 in winners) / len(winners))]
