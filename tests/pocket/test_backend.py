import json
import subprocess
import sys
from random import Random

import pytest

from ktm.pocket import backend
from ktm.review.review import finish
from tests.pocket.tab import Device, Tab
from tests.serving import DEAL, LoadedDice

BOTS = {"bots": ["easy", "medium", "hard"], "start": True}


def test_both_backends_tell_the_client_the_same_through_a_whole_game_and_its_review(server):
    request = {**BOTS, "settings": {"memory": "learning", "rules": {"round_limit": 6}}}
    chance = {"starter": 1, "deal": DEAL, "shuffles": [True, False] * 20, "bot_seed": 5}
    server.deal(**chance)
    code, token = server.create("Ava", **request)
    served = server.connect(code, token)
    (dice := LoadedDice()).load(**chance)
    device = Device(code=code, now=server.clock.now(), chance=dice, **request)
    tab, choices = Tab(device), Random(3)

    def both(type, **fields):
        served.send(type, **fields)
        tab.send(type, **fields)

    while tab.state["status"] == "playing":
        served.sync()
        if prompt := tab.state["prompt"]:
            both("hint")
            both("move", prompt=prompt["id"], move="no such move")
            both("move", prompt=prompt["id"], move=choices.choice(prompt["moves"]))
        else:
            server.clock.advance(tab.wake_at - device.now)
            tab.wait()
    served.sync()

    def comparable(messages):
        """Only a server has an invitation, and a review's id is drawn by chance."""
        ids = ("review", "last_review")
        return [{**m, "invitation": ""} | {id: bool(m.get(id)) for id in ids} for m in messages if m["type"] != "pong"]

    assert comparable(tab.messages) == comparable(map(json.loads, served.frames))
    assert {message["type"] for message in tab.messages} == {"state", "hint", "error"}
    assert tab.state["round"] > 1
    reply = server.request("GET", f"api/reviews/{served.state['review']}").json()
    steps, pauses = backend.review(device.games[tab.state["review"]]), []
    assert json.loads(finish(steps, lambda: pauses.append(None))) == reply | {"link": None, "days": 0}
    assert len(pauses) >= len(reply["review"]["turns"])


def test_a_tab_that_is_closed_without_a_word_loses_neither_a_move_nor_its_time():
    device = Device(**BOTS, settings={"turn_seconds": 20})
    first = Tab(device)
    first.move(first.wait_for_prompt()["moves"][0])
    prompt = first.wait_for_prompt()
    device.now += 3600
    again = Tab(device).state["prompt"]
    assert (again["id"], again["moves"], again["seconds_left"]) == (
        prompt["id"],
        prompt["moves"],
        prompt["seconds_left"],
    )


def test_a_dismissed_card_is_stored_at_once():
    device = Device(**BOTS, settings={"memory": "table"})
    tab = Tab(device)
    tab.move(tab.wait_for_prompt()["moves"][0])
    (look,) = [scene for scene in tab.state["events"] if "card" in scene]
    assert look in Tab(device).state["events"]
    Tab(device).send("seen", event=look["id"])
    assert not [scene for scene in Tab(device).state["events"] if "card" in scene]


@pytest.mark.parametrize("call", [("wake",), ("close",), ("receive", '{"type": "start"}')])
def test_a_second_tab_takes_over_and_the_first_changes_nothing(call):
    device = Device(bots=["easy", "easy"])
    first, second = Tab(device), Tab(device)
    stored = device.table
    first.call(*call)
    assert (first.messages[-1]["code"], first.is_closed, device.table) == ("replaced", True, stored)
    second.send("start")
    assert second.state["status"] == "playing"


def test_a_game_goes_on_and_is_stored_again_after_the_storage_was_cleared():
    device = Device(bots=["easy", "easy"])
    tab = Tab(device)
    device.table = None
    tab.send("start")
    assert Tab(device).state["status"] == "playing"


def test_a_table_that_is_left_is_deleted():
    device = Device(**BOTS)
    Tab(device).send("leave")
    assert Tab(device).messages[0]["code"] == "no_table"


def test_bad_input_gets_its_reason_and_changes_nothing():
    assert json.loads(backend.create('{"name": " "}', "123456", 0))["code"] == "bad_name"
    assert json.loads(finish(backend.review(b"milk, eggs")))["code"] == "bad_record"
    device = Device()
    tab, stored = Tab(device), device.table
    for type in ("dance", "ping", "start"):
        tab.send(type)
    assert [message["code"] for message in tab.messages[1:]] == ["bad_message", "bad_message", "too_few"]
    assert device.table == stored
    device.table = stored[:-9]
    assert (Tab(device).messages[0]["code"], device.table) == ("damaged", stored[:-9])


@pytest.mark.slow
def test_a_table_starts_without_the_review_or_anything_of_the_server():
    code = "import sys, ktm.pocket.backend; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"ktm.review.review", "ktm.store", "aiohttp", "sqlalchemy"}.intersection(modules)


def test_a_copy_of_a_table_is_ahead_only_by_play_and_a_check_says_the_same():
    device = Device(**BOTS, settings={"rules": {"round_limit": 1}})
    tab = Tab(device)
    tab.wait_for_prompt()
    opened = device.entry
    tab = Tab(device)
    assert device.entry["played"] == opened["played"]
    while prompt := tab.wait_for_prompt():
        tab.move(prompt["moves"][0])
    over = device.entry
    assert (list(device.games), over["game"]) == ([opened["game"]], None)
    tab.send("start")
    entries = [opened, over, device.entry]
    assert opened["played"] < over["played"] < device.entry["played"]
    faulty = [over["json"].replace("look", "lXok"), over["json"].replace('"pocket"', '"another device"')]
    batch = [{"table": stored} for stored in [*(entry["json"] for entry in entries), *faulty]]
    *checked, damaged, foreign = json.loads(backend.check(json.dumps(batch)))
    assert [found["stored"] | {"json": entry["json"]} for found, entry in zip(checked, entries, strict=True)] == entries
    assert (damaged, foreign) == (None, None)


def test_a_guest_joins_and_is_told_its_own_state_and_cannot_put_the_phones_own_player_out():
    tab, token = Tab(device := Device(bots=["easy"])), "a token that a guest has made up for itself"
    tab.call("join", json.dumps({"name": "Ben", "token": token}), "request")
    tab.call("receive", json.dumps({"type": "hello", "token": "pocket"}), "impostor")
    tab.call("receive", json.dumps({"type": "hello", "token": token}), "guest")
    assert (tab.sent["guest"][-1]["seat"], tab.sent["impostor"][-1]["code"]) == (2, "bad_token")
    tab.send("hand_over", player=tab.sent["guest"][-1]["me"])
    stored = device.table
    tab.call("receive", json.dumps({"type": "remove", "player": tab.state["me"]}), "guest")
    assert (tab.sent["guest"][-1]["code"], device.table, tab.is_closed) == ("no_player", stored, False)
