"""What a host sees of a table: load it, apply an input, commit what that gives, and then tell."""

import math
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, TypeAlias, cast

from ktm.game.record import Record
from ktm.table import handlers
from ktm.table.commands import AskHint, Seen, TableMessage
from ktm.table.messages import ServerMessage, error
from ktm.table.refusal import Refusal
from ktm.table.roster import Key
from ktm.table.snapshot import Snapshot, Viewer
from ktm.table.table import Table
from ktm.table.tasks import BotMoves, Hinted, HintTask, Task

LATE_SECONDS = 2.0
"""A host that wakes a table this late has stood still, as when a laptop sleeps."""
SEEN_SECONDS = 0.25
"""How long a report that a card or a movement has been watched waits to share a commit."""


@dataclass(frozen=True, slots=True)
class Join:
    name: str
    key: Key
    returns_as: int | None = None


@dataclass(frozen=True, slots=True)
class Connect:
    socket: str
    key: Key | None
    """None for a spectator."""
    invitation: str


@dataclass(slots=True)
class Received:
    socket: str
    message: TableMessage


@dataclass(frozen=True, slots=True)
class Tick:
    """Time has passed, or something has happened that the table has yet to take in."""

    flush: bool = False
    """Whether to store now what was waiting to share a commit."""
    stalled: bool = False
    """Whether the players could not reach the table for a while."""


Input: TypeAlias = Join | Connect | Received | Tick | BotMoves | Hinted


class Finished(NamedTuple):
    id: str
    hosts: str
    """The keys of the devices that may delete it, with spaces between."""
    record: str


class Change(NamedTuple):
    stored: str | None = None
    """The table's new stored form, if there is one to commit."""
    finished: Finished | None = None
    """A game that has just ended, to be kept in the same commit."""
    refusal: Refusal | None = None
    is_request: bool = False
    """Whether someone is waiting for the outcome, which is right only if the table was loaded at its latest."""


class Output(NamedTuple):
    messages: list[tuple[str, ServerMessage]]
    """Each with its socket."""
    closed: list[str]
    """Sockets to close after their messages."""
    wake_at: float
    """When to apply a Tick: infinity if never."""
    tasks: list[Task]
    """To be run once the messages have gone. Each returns an input."""


_NO_CHANGE = Change()


class LiveTable:
    """A table, and its sockets at this host.

    After `apply`, commit the change and call `tell`. If it cannot be committed, `load` what is stored in its place.
    """

    def __init__(self, chance: Random, most_spectators: int) -> None:
        self._chance, self._most_spectators = chance, most_spectators
        self._table: Table | None = None
        self._stored = ""
        self._written: str | None = None
        """The stored form after the input, if that may have changed it."""
        self._viewers: dict[str, Viewer] = {}
        self._closed: set[str] = set()
        self._playing: str | None = None
        """The review id of the game that viewers were last told is being played."""
        self._store_at = self._wake_at = math.inf
        self._has_news = False
        self.stalled = False
        """Set it when the players could not reach the table for a while. They then get their time back."""
        self._forget_input()

    @property
    def table(self) -> Table:
        return cast(Table, self._table)

    @property
    def size(self) -> int:
        """Of the stored form, in characters."""
        return len(self._stored)

    def other_sockets(self) -> set[str]:
        """Those that the table lists, but that are not this host's."""
        return self.table.sockets.difference(self._viewers, self._closed)

    @property
    def has_unstored(self) -> bool:
        return self._store_at < math.inf

    def is_due(self, now: float) -> bool:
        return self._wake_at <= now

    def disconnect(self, socket: str) -> bool:
        """Returns whether it was a player's. The table takes that in with the next input."""
        if (viewer := self._viewers.pop(socket, None)) and viewer.key:
            self._closed.add(socket)
        return socket in self._closed

    # Load

    def load(self, stored: str) -> None:
        """Raises ValueError if that is not a table. Call `tell` next, for any change that came with it."""
        earlier, self._table = self._table, None
        self._table = Table.from_json(stored, self._chance, earlier)
        self._stored = stored
        self._has_news = True
        self._forget_input()

    def missed_game(self, stored: str) -> str | None:
        """The review id of a game that has ended and been put away, both at another host."""
        return self._playing if self._playing and f'"review":"{self._playing}"' not in stored else None

    def load_ending(self, record: Record) -> None:
        """Puts the end of that game on the table, so that its last scenes can be told before the next `load`."""
        self._table = None
        self.load(self._stored)
        self.table.end_as(record)

    # Apply

    def apply(self, event: Input, now: float, lost: AbstractSet[str] = frozenset()) -> Change:
        """`lost` are the sockets, of `other_sockets`, whose host is gone."""
        table, refusal = self.table, None
        self.stalled |= isinstance(event, Tick) and event.stalled
        reviewed, is_changed = table.review, self._reconcile(now, lost)
        try:
            is_changed |= self._handle(event, now)
        except Refusal as refused:
            refusal = refused
        is_request = isinstance(event, Join | Connect) or (
            isinstance(event, Received) and not isinstance(event.message, Seen)
        )
        self._has_news |= is_changed or is_request
        if not (is_changed or is_request):
            return _NO_CHANGE
        if is_changed:
            self._written = table.to_json()
        finished = None
        if table.match and table.review and table.review != reviewed:
            finished = Finished(table.review, table.roster.owner, table.match.record(table.roster).to_json())
        return Change(None if self._written == self._stored else self._written, finished, refusal, is_request)

    def _reconcile(self, now: float, lost: AbstractSet[str]) -> bool:
        """Makes the table's list of sockets true, and makes up for lost time. Returns whether there was need."""
        table, devices = self.table, self.table.roster.devices
        # Another host took this one for dead.
        unlisted = [(key, socket) for socket, viewer in self._viewers.items()
                    if (key := viewer.key) in devices and not devices[key].socket]  # fmt: skip
        self.stalled |= now > self._wake_at + LATE_SECONDS
        if not (self.stalled or lost or unlisted or self._closed):
            return False
        table.disconnect(self._closed | lost, now)
        for key, socket in unlisted:
            table.connect(key, socket, now)
        if self.stalled or lost or unlisted:
            table.give_time_back(now)
        return True

    def _handle(self, event: Input, now: float) -> bool:
        """Returns whether there may be something to store."""
        table = self.table
        match event:
            case Received(socket, message):
                # A tab that has been replaced may still have messages on their way.
                return socket in self._viewers and self._receive(socket, message, now)
            case Tick(flush):
                return table.tick(now) or self._store_at <= now or (flush and self.has_unstored)
            case BotMoves():
                self._has_news = True
                return table.take_bot_moves(event, now)
            case Hinted():
                self._replies.append((event.socket, event.hint))
                self._has_news = True
                return False
            case Join(name, key, returns_as):
                table.join(name, key, now, returns_as)
            case Connect(socket, key, invitation):
                if key:
                    table.connect(key, socket, now)
                elif sum(not viewer.key for viewer in self._viewers.values()) >= self._most_spectators:
                    raise Refusal("crowded", f"{self._most_spectators} people are watching, which is a table's limit")
                self._arrivals[socket] = Viewer(key, invitation)
                return bool(key)
        return True

    def _receive(self, socket: str, message: TableMessage, now: float) -> bool:
        key = self._viewers[socket].key
        match message:
            case Seen():
                if self.table.note_seen(key, message.event):
                    self._store_at = min(self._store_at, now + SEEN_SECONDS)
                return self.table.hurry(key, message.event, now)
            case AskHint():
                self._tasks.append(HintTask(socket, *self.table.hint_for(key)))
                return False
        handlers.apply(self.table, key, message, now, self._chance)
        return True

    def _forget_input(self) -> None:
        self._written = None
        self._arrivals: dict[str, Viewer] = {}
        self._replies: list[tuple[str, ServerMessage]] = []
        self._tasks: list[Task] = []

    # Tell

    def tell(self, now: float) -> Output:
        """Only for a table as it was loaded, or whose change has been committed."""
        if not self._has_news:
            return Output([], [], min(self._wake_at, self._store_at), [])
        table, messages, tasks, closed = self.table, self._replies, self._tasks, []
        self._viewers |= self._arrivals
        if self._written:
            self._stored, self._store_at, self.stalled = self._written, math.inf, False
        self._has_news = False
        self._forget_input()
        self._closed &= table.sockets
        self._playing = table.match.review if table.match and table.match.prompt else None
        snapshot = Snapshot(table, now)
        for socket, viewer in self._viewers.items():
            if viewer.key and (why := table.roster.why_closed(viewer.key, socket)):
                messages.append((socket, error(why)))
                closed.append(socket)
            elif state := viewer.look(snapshot):
                messages.append((socket, state))
        for socket in closed:
            del self._viewers[socket]
        if bots := table.bot_task(now):
            tasks.append(bots)
        self._wake_at = max(now, table.due())
        return Output(messages, closed, min(self._wake_at, self._store_at), tasks)
