"""What one table notices while others give the server heavy work."""

import json
import socket
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random

from benchmarks.crowd import NAMES, Process, database_of
from benchmarks.load import cpu_seconds
from ktm import Game, Rules
from tests.databases import sql
from tests.server.parties import lobby
from tests.serving import Client

ROUNDS = 200
_SETTINGS = {"bot_seconds": 0, "memory": "learning", "turn_seconds": None, "answer_seconds": None}


def rotate_until(game: Game, turns: int) -> Game:
    """Rotations pay nothing, so the game lasts, and each changes everyone's odds."""
    chance = Random(0)
    while game.to_act is not None and game.view(None).turn <= turns:
        game.play(chance.choice([move for move in game.legal_moves() if move.word in ("look", "rotate")]))
    return game


def store_a_long_game(server: Process, database: str) -> tuple[str, str]:
    """A table in its last round, with its host's token. The moves are written straight into its row."""
    rules = {"round_limit": ROUNDS, "repeat_rotation": True}
    party, host, *_ = lobby(server, " ".join([*NAMES, "Eli", "Cy"]), rules=rules, **_SETTINGS)
    host.do("start")
    for _ in party.clients:
        party.play("look A" if host.look()["turn"] else "look F")
    server.kill()
    ((text,),) = sql(database, "SELECT state FROM tables WHERE code = :code", code=party.code)
    match = (table := json.loads(text))["match"]
    match["game"]["moves"] += Random(0).choices(["rotate left", "rotate right", "rotate across"], k=6 * (ROUNDS - 1))
    match["played"] = len(match["game"]["moves"])
    sql(database, "UPDATE tables SET state = :state WHERE code = :code", state=json.dumps(table), code=party.code)
    server.start()
    return party.code, party.tokens[0]


def report(trial: str, neighbour: Client, work: Callable[[], object]) -> None:
    """Times stored commands at the neighbour's table, one after another, for as long as the work lasts."""
    delays = []
    with ThreadPoolExecutor(1) as thread:
        working = thread.submit(work)
        while not (delays and working.done()):
            began = time.perf_counter()
            neighbour.do("lock", on=not neighbour.state["locked"])
            delays.append(1000 * (time.perf_counter() - began))
        working.result()
    print(f"{trial:44} median {statistics.median(delays):5.1f} ms, slowest {max(delays):6.1f} ms, of {len(delays)}")


def main() -> None:
    rules = Rules(round_limit=ROUNDS, repeat_rotation=True)
    record = rotate_until(Game(list("ABCDEF"), rules, seed=0), 6 * ROUNDS).record().to_json().encode()
    with database_of("sqlite") as (database, folder, _), Process(database, folder) as server:
        code, token = store_a_long_game(server, database)
        neighbour = server.connect(*server.create("Ava"))
        learner = server.connect(*server.create("Ben", bots=["easy"] * 2, start=True, settings=_SETTINGS))
        learner.until(lambda state: state["prompt"])

        def reconnect() -> None:
            returning = server.open(code)
            returning.send("hello", token=token)
            if len(state := returning.websocket.recv(60)) < 100_000:  # Parsing it here would delay the neighbour.
                raise RuntimeError(f"that is no long game: {state[:200]}")

        def upload() -> None:
            if (reply := server.request("POST", "api/reviews", record, timeout=300)).status != 200:
                raise RuntimeError(reply.body)

        report("Nothing", neighbour, lambda: time.sleep(1))
        report(f"Reconnecting to a game of {ROUNDS} rounds", neighbour, reconnect)
        report("Asking for one hint 500 times", neighbour, lambda: [learner.do("hint") for _ in range(500)])
        report(f"Reviewing a record of {ROUNDS} rounds", neighbour, upload)

        before = cpu_seconds(pid := server.popen.pid)
        upload()
        whole, before = cpu_seconds(pid) - before, cpu_seconds(pid)
        with socket.create_connection(("127.0.0.1", server.port)) as line:
            line.sendall(
                b"POST /api/reviews HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n%b" % (len(record), record)
            )
            time.sleep(0.05)
        time.sleep(5)
        print(f"That review takes {whole:.2f} s of CPU, or {cpu_seconds(pid) - before:.2f} s if its sender hangs up")
        server.hang_up()


if __name__ == "__main__":
    main()
