"""Seat a bot at a live table through the wire protocol. Give it the table's invitation, then start the game.

python examples/live_bot.py "http://localhost:8642/?table=481203"
"""

import json
import random
import sys
from urllib.error import HTTPError
from urllib.request import urlopen

from websockets.sync.client import connect


def choose(moves: list[str]) -> str:
    """It always says that it is the King, and doubts one claim in three."""
    if "challenge" in moves:
        return random.choice(["challenge", "pass", "pass"])
    return "king" if "king" in moves else random.choice(moves)


root, _, code = sys.argv[-1].partition("?table=")
if not code:
    sys.exit(__doc__)
table = f"{root}api/tables/{code}"
try:
    token = json.load(urlopen(f"{table}/players", json.dumps({"name": "Robot"}).encode()))["token"]
except HTTPError as refusal:
    sys.exit(json.load(refusal)["message"])

with connect(f"ws{table.removeprefix('http')}/socket") as socket:
    socket.send(json.dumps({"type": "hello", "token": token}))
    answered = None
    for message in map(json.loads, socket):
        if message["type"] == "error":
            print(message["message"], file=sys.stderr)
        elif message["type"] == "state" and message["status"] == "over" and message["seat"] is not None:
            print({player["name"]: player["coins"] for player in message["players"]})
            break
        elif message["type"] == "state" and message["paused"]:
            answered = None  # A move is refused during a pause, so it is sent again afterwards.
        elif message["type"] == "state" and (prompt := message["prompt"]) and prompt["id"] != answered:
            socket.send(json.dumps({"type": "move", "prompt": prompt["id"], "move": choose(prompt["moves"])}))
            answered = prompt["id"]
