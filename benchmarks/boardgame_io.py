"""Moves per CPU-second, ours beside boardgame.io's in memory, in alternating runs. Needs Linux, node and npm."""

import argparse
import asyncio
import json
import os
import shutil
import subprocess
import time
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from websockets.asyncio.client import ClientConnection, connect

from benchmarks import load
from tests.databases import free_port

VERSION = "0.50.2"
GAME = Path(__file__).parents[1] / "web" / "tools" / "boardgame-io.cjs"
_MOVES_A_GAME = 100


async def expect(client: ClientConnection, prefix: str) -> None:
    while not (message := await client.recv(decode=True)).startswith(prefix):
        if message == "2":  # Socket.IO's ping.
            await client.send("3")


async def play(port: int, table: int, moves: "count[int]") -> None:
    url = f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket"
    clients = [await connect(url, proxy=None, compression=None) for _ in range(4)]
    for client in clients:
        await expect(client, "0")
        await client.send("40/g,")
        await expect(client, "40")
    for game in count():
        match = f"{table}-{game}"
        for seat, client in enumerate(clients):
            await client.send("42/g," + json.dumps(["sync", match, str(seat), None, 4]))
            await expect(client, '42/g,["sync"')
        for played in range(_MOVES_A_GAME):
            action = {"type": "MAKE_MOVE", "payload": {"type": "play", "args": [], "playerID": str(played % 4)}}
            await clients[played % 4].send("42/g," + json.dumps(["update", action, played, match, str(played % 4)]))
            for client in clients:
                await expect(client, '42/g,["update"')
            next(moves)


async def rate(pid: int, port: int, seconds: float) -> float:
    moves = count()
    playing = [asyncio.create_task(play(port, table, moves)) for table in range(load.TRIALS["flat-out"].tables)]
    await asyncio.sleep(load.WARM_UP_SECONDS)
    before, cpu = next(moves), load.cpu_seconds(pid)
    for failed in (await asyncio.wait(playing, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION))[0]:
        failed.result()
    return (next(moves) - before) / (load.cpu_seconds(pid) - cpu)


def theirs(folder: str, seconds: float) -> float:
    port, environment = free_port(), os.environ | {"NODE_ENV": "production"}
    command = ["node", GAME.name, str(port)]
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL) as server:
        try:
            time.sleep(3)
            return asyncio.run(rate(server.pid, port, seconds))
        finally:
            server.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--runs", type=int, default=3)
    options, runs = parser.parse_args(), []
    with TemporaryDirectory() as folder:
        subprocess.run(["npm", "install", "--silent", "--prefix", folder, f"boardgame.io@{VERSION}"], check=True)
        shutil.copy(GAME, folder)
        for _ in range(options.runs):
            ours = {name: load.measure(name, options.seconds)["moves_per_cpu_second"] for name in load.COMPARED}
            runs.append({"boardgame.io": round(theirs(folder, options.seconds)), **ours})
            print(json.dumps(runs[-1]), flush=True)
    for name, base in (("flat-out", "boardgame.io"), ("with-seen", "flat-out")):
        print(f"{name} over {base}: {median(run[name] / run[base] for run in runs):.2f}")


if __name__ == "__main__":
    main()
