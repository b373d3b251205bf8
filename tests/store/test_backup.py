"""The backup that docs/hosting.md describes."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from ktm.store.sqlite import file_url
from tests.server.parties import first_turn
from tests.serving import Server

HERE = Path(__file__).parent


@pytest.mark.slow
def test_the_documented_backup_of_a_running_server_restores_its_games(tmp_path):
    hosting = (HERE.parents[1] / "docs" / "hosting.md").read_text(encoding="utf-8")
    with Server(tmp_path) as server:
        party, ava, *_ = first_turn(server)
        subprocess.run([sys.executable, "-c", re.search(r'python3 -c "(.*)"', hosting)[1]], cwd=tmp_path, check=True)
        prompt = ava.look()["prompt"]
    with Server(file_url(tmp_path / "backup.db")) as restored:
        assert restored.connect(party.code, party.tokens[0]).prompt == prompt
