"""A table while it is in use in this process. `Room._change` is the one path that every change takes."""

import asyncio
import math
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Protocol, TypeVar

from ktm.game.record import Record
from ktm.game.seating import Seat
from ktm.server.clock import Cancel, Clock
from ktm.server.log import log
from ktm.server.peers import Peers
from ktm.server.store_lock import StoreLock
from ktm.store.errors import StoreError
from ktm.store.store import Saved, Store
from ktm.table.live import LATE_SECONDS, Change, Connect, Input, LiveTable, Received, Tick
from ktm.table.messages import ServerMessage, error
from ktm.table.refusal import Refusal
from ktm.table.tasks import Hinted, HintTask, Task

T = TypeVar("T")

RETRY_SECONDS = 2.0
_LONG_GAME = 10_000
"""In characters of the stored form. Replaying a game this long would hold up the other tables."""

_THINKING = ThreadPoolExecutor(1, thread_name_prefix="bots")
_REPLAYING = ThreadPoolExecutor(1, thread_name_prefix="replay")


class Connection(Protocol):
    async def send(self, message: ServerMessage) -> None:
        """Never waits for the client."""

    def close(self) -> None: ...


class Room:
    def __init__(
        self, code: str, table: LiveTable, store: Store, peers: Peers, clock: Clock, notice_stall: Callable[[], None]
    ) -> None:
        self.table = table
        self.connections: dict[str, Connection] = {}
        self.users = 0
        self.on_idle: Callable[[str], object] | None = None
        """Called with the code once nothing needs this room. None after that, when the room does nothing more."""
        self._code, self._store, self._peers, self._clock = code, store, peers, clock
        self._notice_stall = notice_stall
        self._lock = StoreLock()
        """Held from a change until its commit, so that nothing is told that a crash could take back."""
        self._replaying = asyncio.Lock()
        """Held while another thread uses the table."""
        self._revision = -1
        self._is_stale = True
        """Whether the table in memory may differ from the stored one."""
        self._tasks: list[Task] = []
        self._hints: dict[Seat | None, Hinted] = {}
        self._wake_at = math.inf
        self._cancel_timer: Cancel | None = None

    async def submit(self, event: Input, waiting_since: float | None = None) -> None:
        """Makes the change, and then lets bots move. Raises Refusal or StoreError if the change was not made."""
        refusal, tasks = await self._change(event, waiting_since)
        if tasks or self.table.stalled:
            work = self._clock.begin(lambda: self._run(Tick(), tasks))
            if isinstance(event, Received):  # So a sender's next message finds the table as the bots have left it.
                await work
        if refusal:
            raise refusal

    async def disconnect(self, socket: str) -> None:
        self.connections.pop(socket, None)
        async with self._replaying:
            was_a_player = self.table.disconnect(socket)
        if was_a_player:
            await self.tick(Tick())

    async def _change(self, event: Input, waiting_since: float | None = None) -> tuple[Refusal | None, list[Task]]:
        async with self._lock.hold(waiting_since):
            if self.on_idle is None:
                return None, []
            try:
                began, was_stalled = self._clock.stopwatch(), self.table.stalled
                while True:
                    if self._is_stale:
                        await self._load()
                    lost = await self._peers.lost(self.table, self._clock.now())
                    self._notice_stall()
                    change = self.table.apply(event, self._clock.now(), lost)
                    if await self._commit(change):
                        break
                    self._is_stale = True  # Another process got there first.
                await self._tell(self.table.size if isinstance(event, Connect) else 0)
            except BaseException:
                self._is_stale = True
                self._retry_soon()
                raise
            if self._clock.stopwatch() > began + LATE_SECONDS and not was_stalled:
                self._retry_soon()
            tasks, self._tasks = self._tasks, []
            return change.refusal, tasks

    async def _load(self) -> None:
        self._is_stale = False  # First, so that news which comes during the load is not lost.
        if (saved := await self._store.load(self._code)) is None:
            raise Refusal("no_table", f"there is no table {self._code}")
        try:
            if (missed := self.table.missed_game(saved.state)) and (game := await self._store.load_game(missed, 0)):
                self.table.load_ending(Record.from_json(game.record))
                await self._tell()
            self._revision = int(saved.revision)
            await self._replay(len(saved.state), lambda: self.table.load(saved.state))
        except ValueError:
            raise Refusal("damaged", f"table {self._code} is damaged in the database; start a new one") from None
        await self._tell()

    async def _commit(self, change: Change) -> bool:
        """False if the change was made to a table that was not the latest."""
        if change.stored is None:
            latest = await self._store.load(self._code) if change.is_request and self._store.is_shared else None
            return latest is None or latest.revision == self._revision
        saved = Saved(self._revision + 1, change.stored)
        if is_saved := await self._store.save(self._code, saved, self._clock.now(), change.finished):
            self._revision = saved.revision
        return is_saved

    async def _replay(self, characters: int, work: Callable[[], T]) -> T:
        """Does work that goes through that much of a game, on another thread if it is long."""
        if characters < _LONG_GAME:
            return work()
        async with self._replaying:
            return await asyncio.get_running_loop().run_in_executor(_REPLAYING, work)

    async def _tell(self, replayed: int = 0) -> None:
        output = await self._replay(replayed, lambda: self.table.tell(self._clock.now()))
        for socket, message in output.messages:
            if connection := self.connections.get(socket):
                await connection.send(message)
        for socket in output.closed:
            if connection := self.connections.pop(socket, None):
                connection.close()
        self._tasks += output.tasks
        self._set_timer(output.wake_at)

    # Work that no client has asked for

    def note_revision(self, revision: int) -> None:
        """Another process has stored this revision."""
        if revision > self._revision:
            self._is_stale = True
            self.wake(Tick())

    def wake(self, tick: Tick) -> None:
        if tick.stalled and self.table.size:
            self.table.stalled = True  # At once, so that no change that is ahead of this tick times anybody out.
        self._is_stale |= tick.stalled and self._store.is_shared
        self._clock.begin(lambda: self.tick(tick))

    async def tick(self, tick: Tick) -> None:
        await self._run(tick, [])
        self.close_if_idle()

    async def _run(self, tick: Tick, tasks: list[Task]) -> None:
        """Applies the tick, the result of each task, and those of the tasks that follow from them."""
        waiting = deque(tasks)
        try:
            waiting += (await self._change(tick))[1]
            while waiting:
                waiting += (await self._change(await self._think(waiting.popleft())))[1]
        except Refusal as refusal:  # The table has expired, or is damaged.
            for connection in list(self.connections.values()):
                await connection.send(error(refusal))
                connection.close()
            self.table.stalled = False
        except Exception as fault:  # Whatever went wrong, a table without a timer would wait for ever.
            if not isinstance(fault, StoreError):
                log.exception("Table %s could not move on", self._code)
            self._is_stale = True
            self._retry_soon()

    async def _think(self, task: Task) -> Input:
        """A hint is worked out once, however often it is asked for."""
        last = self._hints.get(task.view.seat) if isinstance(task, HintTask) else None
        if isinstance(task, HintTask) and last and last.hint["prompt"] == task.prompt:
            return replace(last, socket=task.socket)
        result: Input = await asyncio.get_running_loop().run_in_executor(_THINKING, task.run)
        if isinstance(task, HintTask) and isinstance(result, Hinted):
            self._hints[task.view.seat] = result
        return result

    def _retry_soon(self) -> None:
        if self.table.size:
            self.table.stalled = True
            self._set_timer(self._clock.now() + RETRY_SECONDS)

    def _set_timer(self, when: float) -> None:
        if when != self._wake_at:
            if self._cancel_timer:
                self._cancel_timer()
            self._wake_at = when
            self._cancel_timer = None if when == math.inf else self._clock.call_at(when, self._on_timer)

    async def _on_timer(self) -> None:
        self._set_timer(math.inf)
        await self.tick(Tick())

    def close_if_idle(self) -> None:
        """After a failure it stays, to strike its closed sockets off: while this process lives, no other will."""
        if not (self.users or self.table.stalled):
            self.close()

    def close(self) -> None:
        self._set_timer(math.inf)
        on_idle, self.on_idle = self.on_idle, None
        if on_idle:
            on_idle(self._code)
