"""Kills the server at random moments under load, and checks that nothing that any client saw is taken back."""

import argparse
import asyncio
import json
from collections.abc import Callable
from contextlib import ExitStack, suppress
from random import Random
from typing import Any

from websockets.exceptions import WebSocketException

from benchmarks.crowd import Process, answer, database_of, new_table, socket_to

_PATIENCE_SECONDS = 60


class Witness:
    """A player who answers at once, always comes back, and remembers all that they were shown."""

    def __init__(self, code: str, token: str, servers: list[Process], chance: Random) -> None:
        self._code, self._token, self._servers, self._chance = code, token, servers, chance
        self.losses: list[str] = []
        self.reviews: set[str] = set()
        self.moves = self.greetings = self.version = 0
        self._events: dict[int, Any] = {}
        self._last_event = self._open_prompt = self._closed_prompt = 0

    async def play(self) -> None:
        while not self.losses:
            with suppress(OSError, WebSocketException):
                await self._visit(self._chance.choice(self._servers))
            await asyncio.sleep(0.2 * self._chance.random())

    async def _visit(self, server: Process) -> None:
        async with socket_to(server, self._code) as socket:
            await socket.send(json.dumps({"type": "hello", "token": self._token}))
            is_first = True
            async for frame in socket:
                if (message := json.loads(frame))["type"] == "error":
                    if message["code"] in ("no_table", "bad_token", "damaged"):
                        self.losses.append(message["message"])
                    if message["code"] == "storage":
                        return
                    continue
                self._check(message, is_first)
                self.greetings, is_first = self.greetings + is_first, False
                if message["prompt"]:
                    await socket.send(answer(message["prompt"], self._chance))
                    self.moves += 1
                elif message["status"] != "playing" and message["host"] == message["me"]:
                    await socket.send('{"type": "start"}')

    def _check(self, state: dict[str, Any], is_first: bool) -> None:
        """In `relaxed` memory, a socket's first state has every event since the deal, with this player's cards."""
        events, prompt = state["events"], state["prompt"]["id"] if state["prompt"] else 0
        last = events[-1]["id"] if events else 0
        faults = {
            "the version fell": state["version"] < self.version,
            "an answered prompt came back": 0 < prompt <= self._closed_prompt,
            "an event changed": any(self._events.setdefault(event["id"], event) != event for event in events),
            "an event is gone": is_first and last < self._last_event,
            "an event was skipped": not is_first and bool(events) and events[0]["id"] != self._last_event + 1,
        }
        self.losses += [f"table {self._code}: {fault}" for fault, happened in faults.items() if happened]
        if prompt != self._open_prompt:
            self._closed_prompt = max(self._closed_prompt, self._open_prompt)
        self.version, self._open_prompt, self._last_event = state["version"], prompt, max(last, self._last_event)
        self.reviews |= {state["review"]} - {None}


async def endure(
    servers: list[Process], disasters: list[Callable[[], None]], tables: int, seed: int = 0
) -> dict[str, Any]:
    """Lets each disaster strike at a random moment, once every player is playing again after the last."""
    chance, witnesses = Random(seed), []
    for number in range(tables):
        bots = ["medium"] * (number % 2)
        settings = {"bot_seconds": 0, "memory": "relaxed"}
        code, tokens = await new_table(servers[0], 4 - len(bots), bots=bots, settings=settings)
        witnesses += [Witness(code, token, servers, chance) for token in tokens]

    async def all_play_on() -> None:
        before = [witness.moves for witness in witnesses]
        async with asyncio.timeout(_PATIENCE_SECONDS):
            for witness, moves in zip(witnesses, before, strict=True):
                while witness.moves < moves + 2 and not any(other.losses for other in witnesses):  # noqa: ASYNC110
                    await asyncio.sleep(0.01)

    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(witness.play()) for witness in witnesses]
        for disaster in disasters:
            await all_play_on()
            await asyncio.sleep(0.3 * chance.random())
            await asyncio.to_thread(disaster)
        await all_play_on()
        for task in playing:
            task.cancel()
    reviews = {review for witness in witnesses for review in witness.reviews}
    gone = [review for review in reviews if servers[0].request("GET", f"api/reviews/{review}/record").status != 200]
    return {
        "kills": len(disasters),
        "moves": sum(witness.moves for witness in witnesses),
        "games": len(reviews),
        "reconnections": sum(witness.greetings - 1 for witness in witnesses),
        "losses": [loss for witness in witnesses for loss in witness.losses]
        + [f"game {game} is gone" for game in gone],
        "tracebacks": sum(server.log.read_text().count("Traceback") for server in servers),
    }


def crash_of(server: Process) -> Callable[[], None]:
    def crash() -> None:
        server.kill()
        server.start()

    return crash


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--tables", type=int, default=20)
    options = parser.parse_args()
    with database_of(options.database) as (database, folder, cluster), ExitStack() as stack:
        servers = [stack.enter_context(Process(database, folder)) for _ in range(2 if cluster else 1)]
        disasters = [crash_of(servers[kill % len(servers)]) for kill in range(options.kills)]
        if cluster:  # Besides, PostgreSQL itself crashes once for every ten.
            for place in range(options.kills, 0, -10):
                disasters.insert(place, cluster.crash)
        result = asyncio.run(endure(servers, disasters, options.tables))
    print(json.dumps(result))
    raise SystemExit(bool(result["losses"] or result["tracebacks"]))


if __name__ == "__main__":
    main()
