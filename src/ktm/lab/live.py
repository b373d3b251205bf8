"""Seating a bot at a live table, through the wire protocol. `play` is public."""

import json
from contextlib import ExitStack
from typing import Any
from urllib.error import HTTPError
from urllib.parse import parse_qs, urljoin, urlsplit
from urllib.request import urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from ktm.bots import Bot
from ktm.game.notation import quote
from ktm.lab.follower import Follower

__all__ = ["play"]

_SECONDS = 10
_LATE = ("stale", "answered", "paused")
"""A move that came too late, or during a pause. The next state says what is wanted."""


def play(bot: Bot, invitation: str, name: str = "Robot") -> float:
    """Joins the table, plays its next game, and leaves. Returns the bot's share of the win.

    Raises ValueError if the invitation is no table's or a move is refused, and ConnectionError if the table is lost.
    """
    address = urlsplit(invitation.strip())
    code = parse_qs(address.query).get("table", [""])[0]
    if address.scheme not in ("http", "https") or not code.isdecimal():
        raise ValueError(f"expected a table's link, as in http://localhost:8642/?table=481203, not {quote(invitation)}")
    try:
        with ExitStack() as stack:
            socket = _join(stack, urljoin(address.geturl(), f"api/tables/{int(code):06}"), name, invitation)
            share = _play_one_game(bot, socket)
            socket.send(json.dumps({"type": "leave"}))
    except WebSocketException as error:
        raise ConnectionError(f"lost the table at {invitation}: {error}") from None
    return share


def _join(stack: ExitStack, table: str, name: str, invitation: str) -> Any:
    """Only here is an OSError the network's. Later, it would be the bot's own."""
    try:
        with urlopen(f"{table}/players", json.dumps({"name": name}).encode(), _SECONDS) as reply:
            token = json.load(reply)["token"]
        socket = stack.enter_context(connect(f"ws{table.removeprefix('http')}/socket"))
    except HTTPError as refusal:
        is_ours = refusal.headers.get_content_type() == "application/json"
        raise ValueError(json.load(refusal)["message"] if is_ours else f"{invitation}: {refusal}") from None
    except OSError as error:
        raise ConnectionError(f"cannot reach the table at {invitation}: {error}") from None
    socket.send(json.dumps({"type": "hello", "token": token}))
    return socket


def _play_one_game(bot: Bot, socket: Any) -> float:
    follower, answered = None, None
    while True:
        message = json.loads(socket.recv())
        if message["type"] == "error" and message["code"] not in _LATE:
            raise ValueError(message["message"])
        if message["type"] != "state" or message["seat"] is None:
            continue
        if message["status"] == "lobby":  # The host may end a game early.
            follower = None
        for scene in message["events"]:
            follower = Follower(message) if scene["type"] == "dealt" else follower
            if follower:
                follower.follow(scene)
        if follower and message["status"] == "over":
            return float(message["seat"] in message["winners"]) / len(message["winners"])
        if message["paused"]:
            answered = None
        elif follower and (prompt := message["prompt"]) and prompt["id"] != answered:
            move, answered = str(bot.choose(follower.view(prompt["question"]))), prompt["id"]
            follower.note_move(move)
            socket.send(json.dumps({"type": "move", "prompt": answered, "move": move}))
