"""A table while it is in use in this process. `Room._change` is the one path that every change takes."""

import asyncio
import math
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Protocol, TypeVar

from ktm.game.seating import Seat
from ktm.server.clock import Cancel, Clock
from ktm.server.log import log
from ktm.server.missed import with_ending
from ktm.server.peers import Peers
from ktm.server.store_lock import StoreLock
from ktm.store.errors import StoreError
from ktm.store.store import Saved, Store
from ktm.table.live import LATE_SECONDS, Change, Connect, Disconnect, Input, Join, LiveTable, Received, Stalled, Tick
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
        self,
        code: str,
        live: LiveTable,
        store: Store,
        peers: Peers,
        clock: Clock,
        notice_stall: Callable[[], None],
        on_close: Callable[[str], object],
    ) -> None:
        self._live = live
        self.connections: dict[str, Connection] = {}
        self.users = 0
        self._code, self._store, self._peers, self._clock = code, store, peers, clock
        self._notice_stall, self._on_close = notice_stall, on_close
        self._is_closed = False
        self._lock = StoreLock()
        """Held from a change until its commit, so that nothing is told that a crash could take back."""
        self._revision = -1
        self._is_stale = True
        """Whether the table in memory may differ from the stored one."""
        self._has_stalled = False
        """Whether the players could not reach the table for a while, and it has yet to be told."""
        self._playing = ""
        """The id of the game that the sockets were last told is being played."""
        self._tasks: list[Task] = []
        self._hints: dict[Seat | None, Hinted] = {}
        self._wake_at = math.inf
        self._cancel_timer: Cancel | None = None

    @property
    def size(self) -> int:
        """Of the stored form, in characters: 0 until it has been loaded."""
        return len(self._live.stored)

    async def submit(self, event: Input, waiting_since: float | None = None) -> None:
        """Makes the change, and then lets bots move. Raises Refusal or StoreError if the change was not made."""
        refusal, tasks = await self._change(event, waiting_since)
        if tasks or self._has_stalled:
            work = self._clock.begin(lambda: self._run(Tick(), tasks))
            if isinstance(event, Received):  # So a sender's next message finds the table as the bots have left it.
                await work
        if refusal:
            raise refusal

    async def disconnect(self, socket: str) -> None:
        self.connections.pop(socket, None)
        if socket in self._live.viewers:
            await self._tick()

    async def flush(self) -> None:
        if self._live.has_unstored and not self._has_stalled:
            await self._tick(flush=True)

    async def _change(self, event: Input, waiting_since: float | None = None) -> tuple[Refusal | None, list[Task]]:
        async with self._lock.hold(waiting_since):
            if self._is_closed:
                return _dropped(event), []
            try:
                began, stalled = self._clock.stopwatch(), False
                while True:
                    if self._is_stale:
                        await self._load()
                    repairs, was_wrong = await self._repairs()
                    # The sockets that a stopping server closes must stay listed, or their players get no time back.
                    if self._is_closed:
                        return _dropped(event), []
                    self._notice_stall()
                    stalled, self._has_stalled = stalled or self._has_stalled, False
                    inputs = [*repairs, Stalled(), event] if stalled or was_wrong else [*repairs, event]
                    if await self._commit(change := self._live.apply(inputs, self._clock.now())):
                        break
                    self._is_stale = True  # Another process got there first.
                await self._tell(change, self.size if isinstance(event, Connect) else 0)
            except BaseException:
                self._is_stale = True
                self._retry_soon()
                raise
            if self._clock.stopwatch() > began + LATE_SECONDS and not stalled:
                self._retry_soon()
            tasks, self._tasks = self._tasks, []
            return change.refusal, tasks

    async def _repairs(self) -> tuple[list[Input], bool]:
        """The inputs that make the table's list of sockets true, and whether a process's death had made it wrong."""
        table, viewers = self._live.table, self._live.viewers
        lost = await self._peers.lost(table.sockets - viewers.keys(), lambda: table.due() <= self._clock.now())
        closed, devices = viewers.keys() - self.connections.keys(), table.roster.devices
        # Another process took this one for dead.
        unlisted = [Connect(socket, key, "") for socket, viewer in viewers.items()
                    if (key := viewer.key) in devices and not devices[key].socket and socket not in closed]  # fmt: skip
        return [Disconnect(closed | lost), *unlisted] if closed or lost else [*unlisted], bool(lost or unlisted)

    async def _load(self) -> None:
        self._is_stale = False  # First, so that news which comes during the load is not lost.
        if (saved := await self._store.load(self._code)) is None:
            raise Refusal("no_table", f"there is no table {self._code}")
        live, earlier, self._revision = self._live, self._live.stored, int(saved.revision)
        try:
            await self._replay(len(saved.state), lambda: live.load(saved.state))
            is_put_away = self._playing and not (live.table.match and live.table.match.review == self._playing)
            if is_put_away and (game := await self._store.load_game(self._playing, 0)):
                live.load(with_ending(earlier, game.record))
                await self._tell(Change())
                live.load(saved.state)
        except ValueError:
            fault = f"table {self._code} is damaged in the database, or is from a newer release; start a new one"
            raise Refusal("damaged", fault) from None
        await self._tell(Change())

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
        return await asyncio.get_running_loop().run_in_executor(_REPLAYING, work)

    async def _tell(self, change: Change, replayed: int = 0) -> None:
        output = await self._replay(replayed, lambda: self._live.tell(change, self._clock.now()))
        self._playing = match.review if (match := self._live.table.match) and match.prompt else ""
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
            self.wake(stalled=False)

    def wake(self, *, stalled: bool) -> None:
        self._has_stalled |= stalled and self.size > 0  # At once, so that no change ahead of the tick times anyone out.
        self._is_stale |= stalled and self._store.is_shared
        self._clock.begin(self._tick)

    async def _tick(self, *, flush: bool = False) -> None:
        await self._run(Tick(flush), [])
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
            self._has_stalled = False
        except Exception as fault:  # Whatever went wrong, a table without a timer would wait for ever.
            if not isinstance(fault, StoreError):
                log.exception("Table %s could not move on", self._code)
            self._is_stale = True
            self._retry_soon()

    async def _think(self, task: Task) -> Input:
        """A hint is worked out once, however often it is asked for."""
        loop = asyncio.get_running_loop()
        if not isinstance(task, HintTask):
            return await loop.run_in_executor(_THINKING, task.run)
        if not (last := self._hints.get(task.view.seat)) or last.hint["prompt"] != task.prompt:
            last = self._hints[task.view.seat] = await loop.run_in_executor(_THINKING, task.run)
        return replace(last, socket=task.socket)

    def _retry_soon(self) -> None:
        if self.size:
            self._has_stalled = True
            self._set_timer(self._clock.now() + RETRY_SECONDS)

    def _set_timer(self, when: float) -> None:
        if when != self._wake_at:
            if self._cancel_timer:
                self._cancel_timer()
            self._wake_at = when
            self._cancel_timer = None if when == math.inf else self._clock.call_at(when, self._on_timer)

    async def _on_timer(self) -> None:
        self._set_timer(math.inf)
        await self._tick()

    def close_if_idle(self) -> None:
        """After a failure it stays, to strike its closed sockets off: while this process lives, no other will."""
        if not (self.users or self._has_stalled):
            self.close()

    def close(self) -> None:
        self._set_timer(math.inf)
        if not self._is_closed:
            self._is_closed = True
            self._on_close(self._code)


def _dropped(event: Input) -> Refusal | None:
    """A socket learns that the server has stopped by closing, but a request to join must not get its token."""
    return Refusal("busy", "this server is stopping; try again in a moment") if isinstance(event, Join) else None
