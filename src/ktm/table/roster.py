"""Who is at a table: its players, their devices, and which device is the host's."""

import hashlib
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TypeAlias

from ktm.bots import LEVELS, BotName
from ktm.game.seating import MAX_PLAYERS, Seat
from ktm.table import names
from ktm.table.refusal import Refusal

Key: TypeAlias = str
"""Identifies a device. It is the hash of the device's token."""

GIVEN_NAMES = ("Shirin", "Kaveh", "Golnar", "Bijan", "Roya", "Nima")
TIMEOUTS_BEFORE_STAND_IN = 2
_REMOVED_KEPT = 20


def key_of(token: str) -> Key:
    """Only this is stored, so a copy of the database seats nobody."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


@dataclass(slots=True)
class Device:
    left_at: float
    socket: str | None = None
    """The one connection that speaks for this device, if it has one."""
    reacted_at: float = 0
    said_at: tuple[float, ...] = ()
    done: tuple[str, ...] = ()
    """The ids of its last few commands that had one."""


@dataclass(slots=True)
class Player:
    id: int
    name: str
    device: Key | None
    """None for a bot, and for a person who left during a game."""
    bot: BotName | None = None
    wins: int = 0
    timeouts: int = 0
    """In a row."""
    passing: bool = False
    seen: int = 0
    """The last scene that was watched from this seat, on whichever device."""
    idle: bool = False
    """Has been found away from an open page, and has done nothing since."""
    returns_as: int | None = None
    """Of someone who asks to join: the player who they say they are."""

    @property
    def left(self) -> bool:
        return self.device is None and self.bot is None

    @property
    def stood_in_for(self) -> bool:
        return self.left or self.timeouts >= TIMEOUTS_BEFORE_STAND_IN


@dataclass(frozen=True, slots=True)
class Takeover:
    """A request for the host's role. It succeeds at `at`, unless that host answers."""

    by: Key
    host: Key
    at: float


@dataclass(slots=True)
class Roster:
    owner: Key = ""
    """Hosts whenever present, so that going to another app to send the invitation does not cost the role."""
    host: Key = ""
    seats: list[Player] = field(default_factory=list)
    waiting: list[Player] = field(default_factory=list)
    """Late arrivals, who watch until the next game."""
    devices: dict[Key, Device] = field(default_factory=dict)
    last_id: int = 0
    requests: list[Player] = field(default_factory=list)
    """Those who watch until the host lets them in."""
    removed: list[Key] = field(default_factory=list)
    takeover: Takeover | None = None

    @property
    def players(self) -> list[Player]:
        return self.seats + self.waiting

    @property
    def everyone(self) -> list[Player]:
        return self.seats + self.waiting + self.requests

    @property
    def is_one_device(self) -> bool:
        """Whether every person who plays, or waits to, is at one device. Nobody else then minds how fast it goes."""
        return len({player.device for player in self.players if player.device}) == 1

    def player(self, player_id: int) -> Player:
        for player in self.everyone:
            if player.id == player_id:
                return player
        raise Refusal("no_player", f"there is no player {player_id} at this table")

    def seats_of(self, key: Key | None) -> list[Seat]:
        return [seat for seat, player in enumerate(self.seats) if player.device == key] if key else []

    def players_at(self, key: Key | None) -> list[Player]:
        return [player for player in self.everyone if player.device == key] if key else []

    def first_of(self, key: Key | None) -> Player | None:
        """The player who stands for a device: the one who came to it first."""
        return min(self.players_at(key), key=attrgetter("id"), default=None)

    def is_present(self, player: Player) -> bool:
        return bool(player.bot or (player.device and self.devices[player.device].socket))

    def is_attended(self, key: Key) -> bool:
        """Whether a player's page is open, with someone at it as far as the table can tell."""
        for player in self.players:
            if player.device == key and not (player.idle or player.stood_in_for):
                return self.devices[key].socket is not None
        return False

    def note_attended(self, players: list[Player]) -> None:
        """They have shown that they are there. From the host, that also answers a request for the role."""
        for player in players:
            player.timeouts, player.idle = 0, False
            if player.device == self.host:
                self.takeover = None

    def successor(self) -> Key | None:
        return next((key for player in self.players if (key := player.device) and self.is_attended(key)), None)

    def why_closed(self, key: Key, socket: str) -> Refusal | None:
        """Why a socket no longer speaks for its device, if it does not."""
        if key not in self.devices:
            return Refusal("unseated", "you no longer have a place at this table")
        if self.devices[key].socket not in (socket, None):
            return Refusal("replaced", "another tab has taken this seat over")
        return None

    # Coming

    def add_person(self, name: str, key: Key, now: float, *, waiting: bool = False) -> None:
        self._add(name, key, None, self.waiting if waiting else self.seats)
        self.devices.setdefault(key, Device(left_at=now))
        if not self.owner:
            self.owner = self.host = key

    def add_bot(self, level: BotName, name: str | None) -> None:
        taken = [player.name for player in self.players]
        given = next((name for name in GIVEN_NAMES if name not in taken), GIVEN_NAMES[0])
        self._add(name or (given if level in LEVELS else level.title()), None, level, self.seats)

    def _add(self, name: str, key: Key | None, bot: BotName | None, group: list[Player]) -> Player:
        name = names.distinct(names.clean(name), (player.name for player in self.players))
        if len(group) == MAX_PLAYERS:
            who = "are waiting for a seat" if group is self.waiting else "are seated"
            raise Refusal("full", f"the table is full: {MAX_PLAYERS} players {who}")
        self.last_id += 1
        group.append(Player(self.last_id, name, key, bot))
        return group[-1]

    def add_request(self, name: str, key: Key, now: float, returns_as: int | None) -> None:
        if returns_as is not None and ((known := self.player(returns_as)).bot or known not in self.players):
            raise Refusal("no_player", f"player {returns_as} is not a person at this table")
        self.requests.append(Player(self.last_id + 1, names.clean(name), key, returns_as=returns_as))
        self.last_id += 1
        self.devices[key] = Device(left_at=now)
        if len(self.requests) > MAX_PLAYERS:  # So that requests which nobody answered cannot keep a new one out.
            self.remove(self.requests[0], keep_seat=False)

    def admit(self, request: Player, *, waiting: bool) -> Player:
        """Returns the player who they now are."""
        if request not in self.requests:
            raise Refusal("no_player", f"player {request.id} has not asked to join")
        player = next((player for player in self.players if player.id == request.returns_as), None)
        if player:
            self._move(self.players_at(player.device) or [player], request)
        else:
            player = self._add(request.name, request.device, None, self.waiting if waiting else self.seats)
        self.requests.remove(request)
        self.removed = [key for key in self.removed if key != request.device]
        return player

    def rename(self, player: Player, name: str) -> None:
        player.name = names.distinct(names.clean(name), (other.name for other in self.players if other is not player))

    def set_level(self, player: Player, level: BotName, name: str | None) -> None:
        if not player.bot:
            raise Refusal("no_player", "only a bot has a level")
        if name:
            self.rename(player, name)
        player.bot = level

    def arrange(self, player: Player, seat: Seat) -> None:
        if player not in self.seats or seat >= len(self.seats):
            raise Refusal("no_player", f"a seated player can move to a seat from 0 to {len(self.seats) - 1}")
        self.seats.remove(player)
        self.seats.insert(seat, player)

    def next_seats(self) -> list[Player]:
        """Who would play the next game. Those who waited take free seats first, then the bots' seats."""
        seats = [player for player in self.seats if not player.left]
        for player in self.waiting:
            bots = [seat for seat, sitter in enumerate(seats) if sitter.bot]
            if len(seats) < MAX_PLAYERS:
                seats.append(player)
            elif bots:
                seats[bots[-1]] = player
        return seats

    def reseat(self) -> None:
        self.seats = self.next_seats()
        self.waiting = [player for player in self.waiting if player not in self.seats]
        for player in self.seats:
            player.idle, player.timeouts, player.passing = player.idle or player.stood_in_for, 0, False

    def stand_in_for(self, players: list[Player]) -> None:
        """Has a bot stand in for those of them who are seated, until they are back."""
        for player in self.seats:
            if player in players:
                player.timeouts = TIMEOUTS_BEFORE_STAND_IN

    # Going

    def remove(self, player: Player, *, keep_seat: bool) -> None:
        if player.left:
            raise Refusal("no_player", f"player {player.id} has left already")
        key, player.device, player.passing = player.device, None, False
        for group in (self.requests, self.waiting) if keep_seat else (self.requests, self.waiting, self.seats):
            if player in group:
                group.remove(player)
        self._forget_if_unused(key)

    def keep_out(self, key: Key | None) -> None:
        """A device that has no player left then needs the host's permission to join again."""
        if key and key not in self.devices and key not in self.removed:
            self.removed = [*self.removed, key][-_REMOVED_KEPT:]

    def restart_grace(self, now: float) -> None:
        """Whoever is away counts as having only just left."""
        for device in self.devices.values():
            device.left_at = now

    def give_seat(self, player: Player, newcomer: Player) -> None:
        if player.bot or player not in self.seats or newcomer not in self.waiting or not newcomer.device:
            raise Refusal("no_player", "a person's seat can be given to someone who is waiting")
        self._move([player], newcomer)
        self.waiting.remove(newcomer)

    def _move(self, players: list[Player], newcomer: Player) -> None:
        """Moves players who share a device to the newcomer's. If that leaves the owner's empty, the role goes along."""
        if any(self.is_present(player) and not (player.stood_in_for or player.idle) for player in players):
            raise Refusal("not_now", "a seat can be given only while its player is away")
        old = players[0].device
        for player in players:
            player.device, player.passing = newcomer.device, False
        self.note_attended(players)
        if old == self.owner and not self.players_at(old):
            self.owner = newcomer.device or ""
        self._forget_if_unused(old)

    def _forget_if_unused(self, key: Key | None) -> None:
        if key is None or self.players_at(key):
            return
        del self.devices[key]
        if self.host == key:
            self.host = self.successor() or next((player.device for player in self.players if player.device), "")
        if self.owner == key:
            self.owner = self.host
