"""The example in the docs/protocol.md of 0.1.0, word for word. Any `error` message kills it."""

# ruff: noqa
import json, random, sys, urllib.request
from websockets.sync.client import connect

root = sys.argv[1]  # such as http://localhost:8642/
body = {"name": "Ava", "bots": ["easy", "easy"], "settings": {"bot_seconds": 0}}
table = json.load(urllib.request.urlopen(root + "api/tables", json.dumps(body).encode()))

with connect(f"ws{root[4:]}api/tables/{table['code']}/socket") as socket:
    socket.send(json.dumps({"type": "hello", "token": table["token"]}))
    socket.send(json.dumps({"type": "start"}))
    while (state := json.loads(socket.recv()))["status"] != "over":
        if prompt := state["prompt"]:
            socket.send(json.dumps({"type": "move", "prompt": prompt["id"], "move": random.choice(prompt["moves"])}))
print({player["name"]: player["coins"] for player in state["players"]})
