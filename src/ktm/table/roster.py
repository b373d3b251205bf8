"""Who is at a table: its players, their devices, and which device is the host's."""

import math
from dataclasses import dataclass, field
from typing import TypeAlias

from ktm.game.seating import MAX_PLAYERS, Seat
from ktm.table import names
from ktm.table.commands import Level
from ktm.table.refusal import Refusal

Key: TypeAlias = str
"""Identifies a device. It is the hash of the device's token."""

BOT_NAMES = ("Shirin", "Kaveh", "Golnar", "Bijan", "Roya", "Nima")
HOST_GRACE = 5.0
"""Seconds that the host may be away before the role moves on: long enough for a reload."""
TIMEOUTS_BEFORE_WARM = 2


@dataclass(slots=True)
class Device:
    left_at: float
    socket: str | None = None
    """The one connection that speaks for this device, if it has one."""
    reacted_at: float = 0
    done: tuple[str, ...] = ()
    """The ids of its last few commands that had one."""


@dataclass(slots=True)
class Player:
    id: int
    name: str
    device: Key | None
    """None for a bot, and for a person who left during a game."""
    bot: Level | None = None
    wins: int = 0
    timeouts: int = 0
    """In a row."""
    passing: bool = False
    seen: int = 0
    """The last scene that was watched from this seat, on whichever device."""

    @property
    def left(self) -> bool:
        return self.device is None and self.bot is None

    @property
    def stood_in_for(self) -> bool:
        return self.left or self.timeouts >= TIMEOUTS_BEFORE_WARM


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

    @property
    def players(self) -> list[Player]:
        return self.seats + self.waiting

    def player(self, player_id: int) -> Player:
        for player in self.players:
            if player.id == player_id:
                return player
        raise Refusal("no_player", f"there is no player {player_id} at this table")

    def seats_of(self, key: Key | None) -> list[Seat]:
        return [seat for seat, player in enumerate(self.seats) if player.device == key] if key else []

    def first_of(self, key: Key | None) -> Player | None:
        """The player who stands for a device."""
        return next((player for player in self.players if player.device == key), None) if key else None

    def is_present(self, player: Player) -> bool:
        return bool(player.bot or (player.device and self.devices[player.device].socket))

    # Coming

    def add_person(self, name: str, key: Key, now: float, *, waiting: bool = False) -> None:
        self._add(name, key, None, self.waiting if waiting else self.seats)
        self.devices.setdefault(key, Device(left_at=now))
        if not self.owner:
            self.owner = self.host = key

    def add_bot(self, level: Level, name: str | None) -> None:
        taken = [player.name for player in self.players]
        name = name or next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0])
        self._add(name, None, level, self.seats)

    def _add(self, name: str, key: Key | None, bot: Level | None, group: list[Player]) -> None:
        name = names.distinct(names.clean(name), (player.name for player in self.players))
        if len(group) == MAX_PLAYERS:
            who = "are waiting for a seat" if group is self.waiting else "are seated"
            raise Refusal("full", f"the table is full: {MAX_PLAYERS} players {who}")
        self.last_id += 1
        group.append(Player(self.last_id, name, key, bot))

    def set_level(self, player: Player, level: Level) -> None:
        if not player.bot:
            raise Refusal("no_player", "only a bot has a level")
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
            player.timeouts, player.passing = 0, False

    def keep_warm(self, players: list[Player]) -> None:
        """Has a bot stand in for those of them who are seated, until they are back."""
        for player in self.seats:
            if player in players:
                player.timeouts = TIMEOUTS_BEFORE_WARM

    # Going

    def remove(self, player: Player, *, keep_seat: bool) -> None:
        if player.left:
            raise Refusal("no_player", f"player {player.id} has left already")
        key, player.device, player.passing = player.device, None, False
        if player in self.waiting:
            self.waiting.remove(player)
        elif not keep_seat:
            self.seats.remove(player)
        self._forget_if_unused(key)

    def give_seat(self, player: Player, newcomer: Player) -> None:
        if player.bot or player not in self.seats or newcomer not in self.waiting or not newcomer.device:
            raise Refusal("no_player", "a person's seat can be given to someone who is waiting")
        if self.is_present(player) and not player.stood_in_for:
            raise Refusal("not_now", "a seat can be given only while its player is away")
        old, new = player.device, newcomer.device
        self.waiting.remove(newcomer)
        player.device, player.timeouts, player.passing = new, 0, False
        self._forget_if_unused(old)

    def _forget_if_unused(self, key: Key | None) -> None:
        if key is None or self.first_of(key):
            return
        del self.devices[key]
        if self.host == key:
            self.host = self.successor() or next(iter(self.devices), "")
        if self.owner == key:
            self.owner = self.host

    # The host

    def hand_over(self, heir: Player) -> None:
        if not (heir.device and self.is_present(heir)):
            raise Refusal("no_player", "only a person who is connected can be the host")
        if self.host == self.owner:  # Someone who hosts in the owner's absence cannot take the role for good.
            self.owner = heir.device
        self.host = heir.device

    def host_due(self) -> float:
        """When the role moves on, unless the host comes back."""
        host = self.devices.get(self.host)
        return host.left_at + HOST_GRACE if host and not host.socket and self.successor() else math.inf

    def successor(self) -> Key | None:
        return next((player.device for player in self.players if player.device and self.is_present(player)), None)
