"""Real server processes on loopback, and what the benchmarks that load them have in common."""

import asyncio
import json
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from websockets.asyncio.client import connect

from ktm.store.sqlite import file_url
from tests.databases import Cluster, free_port
from tests.process import KTM, ON_LOOPBACK, START_SECONDS, environment
from tests.serving import Address

NAMES = ("Ava", "Ben", "Sara", "Dara")
_CHALLENGES = 0.3


class Process(Address):
    """`ktm serve`, which can be killed and started again on the same port. Use it in a `with`."""

    def __init__(self, database: str, folder: Path) -> None:
        super().__init__(free_port())
        self._command = [*KTM, *ON_LOOPBACK, "--no-rate-limits", "--port", str(self.port), "--database", database]
        self._folder = folder
        self.log = folder / f"{self.port}.log"

    def __enter__(self) -> "Process":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        with self.log.open("a") as log:
            self.popen = subprocess.Popen(
                self._command, env=environment(self._folder), stdout=subprocess.DEVNULL, stderr=log
            )
        give_up = time.monotonic() + START_SECONDS
        while self.popen.poll() is None and time.monotonic() < give_up:
            with suppress(OSError):
                if self.request("GET", "healthz").status == 200:
                    return
            time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"the server did not start: {self.log.read_text()[-500:]}")

    def kill(self) -> None:
        self.popen.kill()
        self.popen.wait()


@contextmanager
def database_of(kind: str) -> Iterator[tuple[str, Path, Cluster | None]]:
    """A new database that waits for the disk: its address, a folder for logs, and its cluster if it has one."""
    with TemporaryDirectory() as name:
        if kind == "sqlite":
            yield file_url(Path(name) / "tables.db"), Path(name), None
        else:
            with Cluster(durable=True) as cluster:
                yield cluster.new_database(), Path(name), cluster


async def new_table(server: Address, people: int, **body: Any) -> tuple[str, list[str]]:
    """Its code, and its people's tokens."""

    def create() -> tuple[str, list[str]]:
        code, token = server.create(NAMES[0], **body)
        return code, [token, *(server.join(code, name) for name in NAMES[1:people])]

    return await asyncio.to_thread(create)


def socket_to(server: Address, code: str) -> connect:
    url = f"ws://127.0.0.1:{server.port}/api/tables/{code}/socket"
    return connect(url, proxy=None, compression=None, ping_interval=None, max_size=None, close_timeout=0.1)


def answer(prompt: dict[str, Any], chance: Random) -> str:
    """A move's message. Kinds of move are even, which gives games about as long as people's."""
    moves = prompt["moves"]
    if "pass" in moves:
        move = moves[0] if chance.random() < _CHALLENGES else "pass"
    else:
        kind = chance.choice(sorted({move.partition(" ")[0] for move in moves}) + ["king"] * 2 * ("king" in moves))
        move = chance.choice([move for move in moves if move.startswith(kind)])
    return json.dumps({"type": "move", "prompt": prompt["id"], "move": move})
