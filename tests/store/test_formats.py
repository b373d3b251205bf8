"""A database that the first release wrote opens whole. Never write `format-1.db` again: add a migration instead."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ktm.store.sqlite import file_url
from ktm.store.store import Store
from tests.databases import sql
from tests.server.parties import Party, first_turn
from tests.serving import Server

HERE = Path(__file__).parent
SEATS = json.loads((HERE / "format-1.json").read_text())


@pytest.fixture
def server(new_database, tmp_path):
    url, old = new_database(), file_url(shutil.copy(HERE / "format-1.db", tmp_path))
    if not url.startswith("sqlite"):
        Store(url).close()
        for table in ("tables", "games"):
            for row in sql(old, f"SELECT * FROM {table}"):
                sql(url, f"INSERT INTO {table} VALUES (:a, :b, :c, :d)", **dict(zip("abcd", row, strict=True)))
    with Server(old if url.startswith("sqlite") else url) as running:
        yield running


def come_back(server, status):
    code, tokens = SEATS[status]["code"], SEATS[status]["tokens"]
    clients = [server.connect(code, token) for token in tokens]
    assert clients[0].look()["status"] == status
    return Party(server, code, tokens, clients), *clients


def test_a_lobby_keeps_its_people_and_its_settings(server):
    _, ava, _ = come_back(server, "lobby")
    players = [(player["name"], player["bot"]) for player in ava.do("add_bot", level="hard", id="a")["players"]]
    assert players == [("Ava", None), ("سارا", None), ("Shirin", "hard"), ("Mina", None)]
    assert (ava.state["seats"], ava.state["locked"], ava.state["settings"]["rules"]["bluff_fine"]) == ([0, 3], True, 2)
    assert ava.do("start")["odds"]


def test_a_game_goes_on_from_its_sealed_answer(server):
    party, ava, _, sara = come_back(server, "playing")
    assert (ava.prompt, ava.state["waiting"][0]["name"]) == (None, "Dara")
    sara.move("pass")
    ava.sync()
    assert [event["card"] for event in ava.events if "card" in event] == ["peasant", "king"]
    party.finish()


def test_a_finished_game_keeps_its_score_and_its_review(server):
    _, ava, *_ = come_back(server, "over")
    assert [player["wins"] for player in ava.state["players"]] == [1, 1, 0]
    assert server.request("GET", f"api/reviews/{SEATS['over']['review']}").json()["review"]["players"][0] == "Ava"


@pytest.mark.slow
def test_the_documented_backup_of_a_running_server_restores_its_games(tmp_path):
    hosting = (HERE.parents[1] / "docs" / "hosting.md").read_text(encoding="utf-8")
    with Server(tmp_path) as server:
        party, ava, *_ = first_turn(server)
        subprocess.run([sys.executable, "-c", re.search(r'python3 -c "(.*)"', hosting)[1]], cwd=tmp_path, check=True)
        prompt = ava.look()["prompt"]
    with Server(file_url(tmp_path / "backup.db")) as restored:
        assert restored.connect(party.code, party.tokens[0]).prompt == prompt
