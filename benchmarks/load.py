"""The real server's speed and memory, with tables of four playing real games over real sockets. Linux only."""

import argparse
import asyncio
import gc
import json
import os
import resource
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import quantiles
from typing import Any

import uvloop
from pydantic_core import from_json

from benchmarks.crowd import Process, answer, database_of, new_table, socket_to
from tests.databases import sql
from tests.proxy import nginx
from tests.serving import Address

WARM_UP_SECONDS = 3
COMPARED = ("flat-out", "with-seen")

Figures = dict[str, float]


@dataclass(frozen=True)
class Trial:
    tables: int
    gap: float = 0
    """The mean seconds between a table's moves. With none, each follows the last one's update."""
    seen: bool = False
    """Whether players report what they have watched, as browsers do: own looks, movements, and the last."""
    first_game: int = 1
    stored: int = 0
    """Idle tables, and as many finished games, in the database beforehand."""


TRIALS = {
    "flat-out": Trial(50),
    "with-seen": Trial(50, seen=True),
    "200-a-second": Trial(50, gap=0.25, seen=True),
    "500-tables": Trial(500, gap=1, seen=True),
    "2500-tables": Trial(2500, gap=5, seen=True),
    "first-games": Trial(3, stored=5000),
    "hundredth-game": Trial(3, stored=5000, first_game=100),
    "ten-times-stored": Trial(3, stored=50_000),
}


@dataclass
class Tally:
    delays: list[float] = field(default_factory=list)
    """For each move: until the last socket that it concerns has the update."""
    told_to_all: int = 0
    games: int = 0


class Party:
    def __init__(self, trial: Trial, number: int, tally: Tally) -> None:
        self._trial, self._tally, self._chance = trial, tally, Random(number)
        self._states: list[Any] = [None] * 4

    async def sit(self, servers: Sequence[Address]) -> None:
        """With several to choose from, each player's process is a matter of chance."""
        settings = {"bot_seconds": 0, "turn_seconds": 600, "answer_seconds": 600}
        code, tokens = await new_table(servers[0], 4, settings=settings)
        self._sockets = [await socket_to(self._chance.choice(servers), code) for _ in tokens]
        for seat, token in enumerate(tokens):
            await self._command(seat, json.dumps({"type": "hello", "token": token}), seat + 1)
        while self._states[0]["games"] < self._trial.first_game:
            await self._step()

    async def play(self) -> None:
        due, gap = time.perf_counter() + self._trial.gap * self._chance.random(), self._trial.gap
        while True:
            if (wait := due - time.perf_counter()) > 0:
                await asyncio.sleep(wait)
            # A move that the last one held up is timed from when it was due, so a slow server cannot hide that.
            await self._step(due if gap and wait <= 0 else None)
            due += gap * self._chance.uniform(0.5, 1.5)

    async def _step(self, since: float | None = None) -> None:
        since = since or time.perf_counter()
        if self._states[0]["status"] != "playing":
            self._tally.games += 1
            await self._command(0, '{"type": "start"}')
            return
        seat = self._chance.choice([seat for seat, state in enumerate(self._states) if state["prompt"]])
        told_to_all = await self._command(seat, answer(self._states[seat]["prompt"], self._chance))
        self._tally.told_to_all += told_to_all
        self._tally.delays.append(time.perf_counter() - since)

    async def _command(self, seat: int, message: str, connected: int = 4) -> bool:
        """Returns once every socket is up to date, and says whether others had to be."""
        await self._sockets[seat].send(message)
        version, told_others = await self._read(seat), False
        for other in range(connected):
            while self._states[other]["version"] < version:
                told_others = bool(await self._read(other))
        return told_others

    async def _read(self, seat: int) -> int:
        self._states[seat] = state = from_json(await self._sockets[seat].recv(decode=False))
        assert state["type"] == "state", state
        for event in state["events"] if self._trial.seen else ():
            if event["type"] in ("rotated", "shuffled") or _is_own_look(event) or event is state["events"][-1]:
                await self._sockets[seat].send(json.dumps({"type": "seen", "event": event["id"]}))
        return int(state["version"])


def _is_own_look(event: dict[str, Any]) -> bool:
    return event["type"] == "looked" and bool(event.get("card"))


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(") ", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def resident_kib(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize() / 1024


def fill(database: str, count: int) -> None:
    """With codes that no table can have, but that lie among the real ones in the index."""
    numbers = f"WITH RECURSIVE n(i) AS (SELECT 10000 UNION ALL SELECT i + 1 FROM n WHERE i < {9999 + count})"
    for table, middle in (("tables", "0, :now"), ("games", ":now, ''")):
        statement = f"{numbers} INSERT INTO {table} SELECT CAST(i AS TEXT), {middle}, :text FROM n RETURNING 1"
        sql(database, statement, now=time.time(), text="x" * 2500)


async def run(trial: Trial, servers: list[Process], entrances: Sequence[Address], seconds: float) -> Figures:
    def total(measure: Callable[[int], float]) -> float:
        return sum(measure(server.popen.pid) for server in servers)

    tally, empty = Tally(), total(resident_kib)
    parties = [Party(trial, number, tally) for number in range(trial.tables)]
    for first in range(0, len(parties), 20):
        await asyncio.gather(*(party.sit(entrances) for party in parties[first : first + 20]))
    gc.freeze()
    playing = [asyncio.create_task(party.play()) for party in parties]
    await asyncio.sleep(max(WARM_UP_SECONDS, 2 * trial.gap))
    tally.delays, tally.told_to_all, tally.games, cpu = [], 0, 0, total(cpu_seconds)
    for failed in (await asyncio.wait(playing, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION))[0]:
        failed.result()
    moves, cpu, cuts = len(tally.delays), total(cpu_seconds) - cpu, quantiles(tally.delays, n=100)
    for task in playing:
        task.cancel()
    return {
        "moves_a_second": round(moves / seconds),
        "moves_per_cpu_second": round(moves / cpu),
        "median_ms": round(1000 * cuts[49], 1),
        "p99_ms": round(1000 * cuts[98], 1),
        "kib_per_table": round((total(resident_kib) - empty) / trial.tables),
        "told_to_all": round(tally.told_to_all / moves, 2),
        "games": tally.games,
    }


def measure(name: str, seconds: float, kind: str = "sqlite", processes: int = 1, routed: bool = False) -> Figures:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    gc.disable()  # This process's pauses would be counted against the server.
    with database_of(kind) as (database, folder, _), ExitStack() as stack:
        servers = [stack.enter_context(Process(database, folder)) for _ in range(processes)]
        entrances: Sequence[Address] = servers
        if routed:
            entrances = [Address(stack.enter_context(nginx(folder, servers[0].port, servers[-1].port)))]
        if TRIALS[name].stored:
            fill(database, TRIALS[name].stored)
        return uvloop.run(run(TRIALS[name], servers, entrances, seconds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=f"of {', '.join(TRIALS)}; by default, all")
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite")
    parser.add_argument("--processes", type=int, default=1)
    parser.add_argument("--routed", action="store_true", help="through nginx, by table code, to one or two processes")
    parser.add_argument("--seconds", type=float, default=15)
    options = parser.parse_args()
    for name in options.trials or TRIALS:
        figures = measure(name, options.seconds, options.database, options.processes, options.routed)
        print(name, json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
