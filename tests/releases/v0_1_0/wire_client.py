"""A client written against the docs/protocol.md of 0.1.0. It sends every message, and calls every route.

Give it the server's address. It fails at the first answer that the page did not promise.
"""

import json
import secrets
import sys
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.sync.client import connect

ROOT = sys.argv[1]
STATE = """version status seat seats players waiting treasury prompt events seen asking me host code invitation settings
terms locked paused passing games round turn claim odds lesson winners cards review notices"""
PLAYER = "name coins id spot bot wins present stand_in left"
PROMPT = "id moves question seats opens_in seconds_left effects"
EVENTS = {
    "dealt": "seat",
    "turn": "seat round",
    "looked": "seat spot occasion",
    "rotated": "seat direction",
    "claimed": "seat character move",
    "challenged": "seat claimant",
    "judged": "seat character true",
    "called": "seat",
    "shuffled": "seat spots",
    "guessed": "seat victim guess hit",
    "shown": "seat card",
    "named": "seat characters right",
    "paid": "seat reason payments",
    "ended": "winners",
}


def call(method, path, body=None, **headers):
    request = Request(ROOT + path, None if body is None else json.dumps(body).encode(), headers, method=method)
    try:
        reply = urlopen(request, timeout=20)
    except HTTPError as refusal:
        reply = refusal
    with reply:
        content = reply.read()
    return reply.status, json.loads(content) if content.startswith(b"{") else content


def refusal(*request, **headers):
    status, body = call(*request, **headers)
    assert body["message"]
    return status, body["code"]


def has(thing, fields):
    assert set(fields.split()) <= thing.keys(), (fields, thing)


class Device:
    def __init__(self, code, token=None):
        self.socket = sockets.enter_context(connect(f"ws{ROOT[4:]}api/tables/{code}/socket", max_queue=None))
        self.state, self.events = None, []
        self.send("hello", **({"token": token} if token else {}))
        self.expect("state")

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def receive(self):
        message = json.loads(self.socket.recv(20))
        if message["type"] == "state":
            self.keep(message)
        return message

    def expect(self, type):
        while (message := self.receive())["type"] != type:
            assert message["type"] != "error", message
        return message

    def keep(self, state):
        has(state, STATE)
        assert self.state is None or state["version"] >= self.state["version"]
        for player in state["players"]:
            has(player, PLAYER)
        for event in state["events"]:
            has(event, f"id seconds {EVENTS.get(event['type'], '')}")
        if state["prompt"]:
            has(state["prompt"], PROMPT)
        self.state, self.events = state, self.events + state["events"]

    def do(self, type, **fields):
        self.send(type, **fields)
        return self.look()

    def look(self):
        self.send("ping")
        self.expect("pong")
        return self.state

    def until(self, condition):
        while not condition(self.state):
            self.expect("state")
        return self.state

    def refused(self, type, **fields):
        self.send(type, **fields)
        return self.expect("error")["code"]

    def move(self, move, **fields):
        return self.do("move", prompt=self.look()["prompt"]["id"], move=move, **fields)


def seated(state, field="name"):
    return [player[field] for player in state["players"]]


def join(code, name, **body):
    return call("POST", f"api/tables/{code}/players", {"name": name, **body})[1]["token"]


def lobby():
    rules = {"minister_knows": True, "bluff_fine": 1, "repeat_rotation": False, "round_limit": 1}
    settings = {"rules": rules, "memory": "learning", "turn_seconds": 600, "answer_seconds": None, "bot_seconds": 0}
    _, table = call("POST", "api/tables", {"name": "Ava", "bots": ["easy"], "bot_names": ["Rob"], "settings": settings})
    code, token = table["code"], secrets.token_hex(16)
    assert join(code, "Ben", token=token) == join(code, "Ben", token=token) == token
    ava, ben = Device(code, table["token"]), Device(code, token)
    assert (seated(ava.look()), ava.state["status"], ava.state["seat"]) == (["Ava", "Rob", "Ben"], "lobby", 0)
    assert ava.state["settings"]["rules"].items() >= rules.items()
    assert ben.refused("start") == "not_host"

    for _ in range(2):
        ava.do("add_bot", level="random", name="Tin", id="once")
    _, rob, _, tin = seated(ava.state, "id")
    assert seated(ava.do("set_level", player=tin, level="hard"), "bot") == [None, "easy", None, "hard"]
    assert seated(ava.do("arrange", player=tin, seat=1)) == ["Ava", "Tin", "Rob", "Ben"]
    ava.do("remove", player=tin)
    ava.do("remove", player=rob)
    assert ava.refused("start") == "too_few"
    assert ava.do("add_player", name="Mina")["seats"] == [0, 2]
    changed = ava.do("settings", settings={"turn_seconds": None})
    assert (changed["terms"]["turn_seconds"], changed["settings"]["memory"]) == (None, "learning")
    assert ava.do("lock", on=True)["locked"]
    assert refusal("POST", f"api/tables/{code}/players", {"name": "Cy"}) == (403, "locked")
    ava.do("lock", on=False)
    assert ava.do("hand_over", player=ben.state["me"])["host"] == ben.state["me"]
    ben.do("hand_over", player=ava.state["me"])
    assert b"<svg" in call("GET", f"api/tables/{code}/qr.svg")[1]
    return code, table["token"], ava, ben


def game(code, ava, ben):
    watcher = Device(code)
    assert seated(ava.do("start"), "coins") == [3, 3, 3]
    assert (ava.state["treasury"], len(ben.look()["odds"]), watcher.look()["seat"]) == (6, 6, None)
    assert ava.do("pause", on=True)["paused"]
    ava.do("pause", on=False)
    assert ben.do("keep_passing", on=True)["passing"]
    ben.do("keep_passing", on=False)
    ben.do("back")
    assert ben.do("react", reaction="hmm")["notices"][-1]["kind"] == "hmm"
    while ava.look()["status"] == "playing":
        device = ben if ben.look()["prompt"] else ava
        prompt = device.state["prompt"]
        assert device.refused("move", prompt=prompt["id"], move="dance") == "illegal"
        assert device.refused("move", prompt=prompt["id"] + 1000, move=prompt["moves"][0]) == "stale"
        if device is ben:
            ben.send("hint")
            assert ben.expect("hint")["move"] in prompt["moves"]
        if prompt["question"] == "turn":
            assert prompt["effects"]["thief"].keys() >= {"coins", "treasury"}
        move = next((move for move in ("thief", "challenge") if move in prompt["moves"]), prompt["moves"][0])
        device.move(move, seat=prompt["seats"][0])
        device.do("seen", event=device.events[-1]["id"])
    assert watcher.look()["winners"] == ava.state["winners"] != []
    assert not any("card" in event for event in watcher.events)
    assert all(("card" in event) == (event["seat"] == 1) for event in ben.events if event["type"] == "looked")


def review(review_id, token):
    path = f"api/reviews/{review_id}"
    _, reply = call("GET", path)
    has(reply, "review scenes link days")
    _, record = call("GET", f"{path}/record")
    assert record["players"] == reply["review"]["players"] == ["Ava", "Ben", "Mina"]
    assert call("POST", "api/reviews", record)[1]["review"] == reply["review"]
    assert refusal("POST", "api/reviews", {}) == (422, "bad_record")
    assert call("DELETE", path, Authorization=f"Bearer {token}")[0] == 204
    assert refusal("GET", path) == (404, "no_review")


def rematch(code, ava, ben):
    ava.do("start")
    cy = Device(code, join(code, "Cy"))
    assert [player["name"] for player in cy.state["waiting"]] == ["Cy"]
    ben.socket.close()
    ava.until(lambda state: not state["players"][1]["present"])
    ava.do("give_seat", player=ben.state["me"], to=cy.state["me"])
    cy.until(lambda state: state["seat"] == 1)
    assert cy.refused("leave") == "unseated"
    while (state := ava.until(lambda state: state["prompt"] or state["status"] == "over"))["prompt"]:
        prompt = state["prompt"]
        ava.send("move", prompt=prompt["id"], move=prompt["moves"][0])
        ava.send("ping")
        while (message := ava.receive())["type"] != "pong":
            # The stand-in may have closed the question first.
            assert message["type"] != "error" or message["code"] == "stale", message
    assert (ava.do("lobby")["status"], ava.state["games"]) == ("lobby", 2)


def tables_that_start_at_once():
    for body, lesson in [({"bots": ["easy", "hard"], "start": True}, None), ({"tutorial": True}, "look")]:
        _, table = call("POST", "api/tables", {"name": "Ava", **body})
        first, second = Device(table["code"], table["token"]), Device(table["code"], table["token"])
        assert (second.state["status"], second.state["lesson"]) == ("playing", lesson)
        assert first.expect("error")["code"] == "replaced"


with ExitStack() as sockets:
    assert call("GET", "healthz")[0] == call("GET", "")[0] == call("GET", "index.html")[0] == 200
    assert refusal("POST", "api/tables", {"name": " "}) == (422, "bad_name")
    assert refusal("POST", "api/tables", {"name": "Ava", "colour": "red"}) == (422, "bad_message")
    code, token, ava, ben = lobby()
    game(code, ava, ben)
    review(ava.state["review"], token)
    rematch(code, ava, ben)
    tables_that_start_at_once()
