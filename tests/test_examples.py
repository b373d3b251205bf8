import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from tests.server.parties import play_alone

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parent.parent / "examples"


def shares(example, games):
    printed = subprocess.run([sys.executable, EXAMPLES / example, games], capture_output=True, text=True, check=True)
    return [int(share) for share in re.findall(r"won (\d+)%", printed.stdout)]


def test_the_own_bot_beats_easy():
    assert shares("own_bot.py", "30")[0] > 50


def test_the_agent_learns():
    first, *_, last = shares("train_agent.py", "750")
    assert last > first + 15


def test_the_live_bot_takes_a_seat_and_plays_to_the_end(server):
    ava = server.connect(*server.create("Ava", bots=["easy"], settings={"bot_seconds": 0}))
    command = [sys.executable, EXAMPLES / "live_bot.py", ava.state["invitation"]]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as robot:
        try:
            ava.until(lambda state: len(state["players"]) == 3 and state["players"][2]["present"])
            ava.do("start")
            coins = {player["name"]: player["coins"] for player in play_alone(ava, Random(0))["players"]}
            assert robot.communicate(timeout=20)[0] == f"{coins}\n"
        finally:
            robot.kill()
