"""A table, and what each command does to it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Literal, assert_never

from pydantic import TypeAdapter

from ktm.game.game import Game
from ktm.game.record import Record
from ktm.game.seating import MIN_PLAYERS, Seat
from ktm.table import commands, tutorial
from ktm.table.commands import Command, HostCommand
from ktm.table.match import Match
from ktm.table.messages import Notice, NoticeKind
from ktm.table.refusal import Refusal
from ktm.table.roster import Key, Player, Roster
from ktm.table.settings import Settings, Terms

REACTION_SECONDS = 1.0
_NOTICES_KEPT = 4
_COMMAND_IDS_KEPT = 8
_PROMPTS_PER_TICK = 24
"""Bots with no pause could otherwise play a whole game in one step, and hold up every other table."""


@dataclass(slots=True)
class Table:
    """A method that raises Refusal has changed nothing. Times are seconds on any one clock."""

    code: str
    settings: Settings = field(default_factory=Settings)
    roster: Roster = field(default_factory=Roster)
    match: Match | None = None
    version: int = 0
    """Counts public changes only: a sealed answer is not one."""
    games: int = 0
    locked: bool = False
    paused: bool = False
    stopped_at: float | None = 0
    """Since when the clocks have stood still, because of a pause or because no seated person is connected."""
    last_scene: int = 0
    last_prompt: int = 0
    notices: list[Notice] = field(default_factory=list)
    format: Literal[1] = 1
    """Of the stored JSON. A release that changes a field here, or in anything under it, must still read this one."""

    def to_json(self) -> str:
        return _SAVED.dump_json(self).decode()

    @staticmethod
    def from_json(text: str, chance: Random) -> "Table":
        """Raises ValueError if the text is not a table, or if its parts do not fit together."""
        table = _SAVED.validate_json(text, context=chance)
        roster, match = table.roster, table.match
        if {player.device for player in roster.players if player.device} != roster.devices.keys():
            raise ValueError("its players and its devices differ")
        if match and not match.fits(roster):
            raise ValueError("its game, its prompt and its seats differ")
        return table

    @property
    def status(self) -> Literal["lobby", "playing", "over"]:
        return "lobby" if self.match is None else "playing" if self.match.prompt else "over"

    @property
    def review(self) -> str | None:
        return self.match.review if self.match and self.status == "over" else None

    @property
    def terms(self) -> Terms:
        """Those of the game on the table, or else of the next."""
        if self.match:
            return self.match.terms
        keys = [player.device for player in self.roster.seats if player.device]
        return self.settings.terms(people=len(keys), devices=len(set(keys)))

    @property
    def sockets(self) -> set[str]:
        return {device.socket for device in self.roster.devices.values() if device.socket}

    # Arriving and leaving

    def join(self, name: str, key: Key, now: float) -> None:
        if key in self.roster.devices:  # The reply to the first try was lost.
            return
        if self.locked:
            raise Refusal("locked", "the host has locked this table")
        with self._step(now):
            self.roster.add_person(name, key, now, waiting=self.match is not None)
            if self.match:
                self._announce("arrived", self.roster.first_of(key))

    def connect(self, key: Key, socket: str, now: float) -> None:
        """The newest socket speaks for a device, so a second tab takes the seat over."""
        if key not in self.roster.devices:
            raise Refusal("bad_token", "that token has no place at this table")
        with self._step(now):
            self.roster.devices[key].socket = socket
            if key == self.roster.owner:
                self.roster.host = key

    def disconnect(self, sockets: set[str], now: float) -> None:
        with self._step(now):
            for device in self.roster.devices.values():
                if device.socket in sockets:
                    device.socket, device.left_at = None, now

    # Time

    def due(self) -> float | None:
        """When `tick` next has something to do."""
        due = min(self.roster.host_due(), self._prompt_due())
        return None if due == math.inf else due

    def tick(self, now: float) -> None:
        if (due := self.due()) is None or due > now:
            return
        with self._step(now):
            if self.roster.host_due() <= now:
                self.roster.host = self.roster.successor() or self.roster.host
            for _ in range(_PROMPTS_PER_TICK):
                if not self.match or self._prompt_due() > now:
                    break
                self._announce("timeout", self.match.settle(self.roster, now))

    def give_time_back(self, now: float) -> None:
        """After the server was out of reach: the open question gets its full time again, and the absent their grace."""
        for device in self.roster.devices.values():
            device.left_at = now
        if self.match and self.match.prompt and self.stopped_at is None:
            self.match.restart_clock(now, now)
            self.version += 1

    def end_as(self, record: Record) -> None:
        """Jumps to the end of a game that was finished on another copy of this table, for its last scenes alone."""
        if self.match:
            self.match.end_as(record)
            self.version += 1

    def _prompt_due(self) -> float:
        return self.match.due(self.roster) if self.match and self.stopped_at is None else math.inf

    # Commands

    def apply(self, key: Key | None, command: Command, now: float, chance: Random) -> None:
        """Carries out the command, and whatever follows from it at once."""
        if key is None or key not in self.roster.devices:
            raise Refusal("not_seated", "you are watching; join the table first")
        device = self.roster.devices[key]
        if command.id in device.done:
            return
        if isinstance(command, HostCommand) and key != self.roster.host:
            raise Refusal("not_host", "only the host can do that")
        with self._step(now):
            if isinstance(command, commands.Play):
                self._play(self.roster.seats_of(key), command)
            else:
                self._manage(key, command, now, chance)
        if command.id:
            device.done = (*device.done, command.id)[-_COMMAND_IDS_KEPT:]
        self.tick(now)

    def _play(self, held: list[Seat], command: commands.Play) -> None:
        match, players = self.match, [self.roster.seats[seat] for seat in held]
        match command:
            case commands.Seen():
                self._note_seen(players, command.event)
            case commands.Back():
                for player in players:
                    player.timeouts = 0
            case _ if match is None or match.prompt is None:
                raise Refusal("stale", "no game is being played")
            case _ if self.paused:
                raise Refusal("paused", "the host has paused the game")
            case commands.KeepPassing():
                for player in players:
                    player.passing, player.timeouts = command.on and not match.scripted, 0
            case commands.Answer():
                match.answer(held, command.prompt, command.seat, command.move)
                self._note_seen(players, match.story.last)  # Whoever answers a prompt has watched what led to it.

    def note_seen_lightly(self, key: Key, scene: int) -> bool:
        """Does what `seen` does, if it would be harmless for a crash to take that back. Returns whether it did."""
        held = self.roster.seats_of(key)
        players = [self.roster.seats[seat] for seat in held]
        if self.match and any(self.match.story.matters_once(player.seen, scene, held) for player in players):
            return False
        self._note_seen(players, scene)
        return True

    def _note_seen(self, players: list[Player], scene: int) -> None:
        for player in players:
            player.seen = max(player.seen, min(scene, self.match.story.last if self.match else self.last_scene))

    def _manage(self, key: Key, command: commands.Manage, now: float, chance: Random) -> None:
        roster = self.roster
        match command:
            case commands.Start():
                self.start(now, chance)
            case commands.ToLobby():
                self._require("over")
                self._clear()
            case commands.Configure(settings=chosen):
                self._require("lobby")
                self.settings = self.settings.changed_by(chosen)
            case commands.AddBot():
                self._require("lobby")
                roster.add_bot(command.level, command.name)
            case commands.AddPlayer():
                self._require("lobby")
                roster.add_person(command.name, key, now)
            case commands.SetLevel():
                self._require("lobby")
                roster.set_level(roster.player(command.player), command.level)
            case commands.Arrange():
                self._require("lobby")
                roster.arrange(roster.player(command.player), command.seat)
            case commands.Remove():
                self._remove(roster.player(command.player))
            case commands.Leave():
                for player in [player for player in roster.players if player.device == key]:
                    self._remove(player)
            case commands.HandOver():
                roster.hand_over(roster.player(command.player))
            case commands.GiveSeat():
                roster.give_seat(player := roster.player(command.player), roster.player(command.to))
                self._announce("seat_given", player)
            case commands.Lock():
                self.locked = command.on
            case commands.Pause():
                self._require("playing")
                self.paused = command.on
            case commands.React():
                if 0 <= now - roster.devices[key].reacted_at < REACTION_SECONDS:
                    raise Refusal("too_fast", "one reaction a second is the limit")
                roster.devices[key].reacted_at = now
                self._announce(command.reaction, roster.first_of(key))
            case _:
                assert_never(command)

    def start(self, now: float, chance: Random, *, scripted: bool = False) -> None:
        if self.status == "playing":
            raise Refusal("not_now", "a game is being played")
        if len(self.roster.next_seats()) < MIN_PLAYERS:
            raise Refusal("too_few", f"a game needs at least {MIN_PLAYERS} players; add a bot or invite a friend")
        absent = [player for player in self.roster.waiting if not self.roster.is_present(player)]
        self._clear()
        if self.terms.turn_seconds is not None:
            self.roster.keep_warm(absent)  # They may have gone for good, and nobody saw them in a lobby.
        names = [player.name for player in self.roster.seats]
        game = tutorial.game(names) if scripted else Game(names, self.settings.rules.to_rules(), seed=chance)
        seed, review = chance.getrandbits(48), f"{chance.getrandbits(128):032x}"
        self.match = Match(game, self.terms, seed, review, self.last_scene + 1, self.last_prompt, scripted)
        self.match.begin(self.roster, now)
        self.games += 1
        if self.stopped_at is not None:
            self.stopped_at = now

    def _clear(self) -> None:
        """Puts a finished game away, and seats those who waited."""
        if self.match:
            self.last_scene, self.last_prompt = self.match.story.last, self.match.last_prompt
        self.match = None
        self.roster.reseat()

    def _remove(self, player: Player) -> None:
        if player.bot:
            self._require("lobby")
        self.roster.remove(player, keep_seat=self.match is not None)
        if self.match is None:
            self.roster.reseat()
        elif player in self.roster.seats:
            self._announce("left", player)

    def _require(self, status: str) -> None:
        if self.status != status:
            raise Refusal("not_now", f'that needs the status "{status}", and the table\'s is "{self.status}"')

    # Telling everyone

    def _announce(self, kind: NoticeKind, player: Player | None) -> None:
        if player:
            notice: Notice = {
                "id": self.notices[-1]["id"] + 1 if self.notices else 1,
                "kind": kind,
                "player": player.id,
            }
            self.notices = [*self.notices, notice][-_NOTICES_KEPT:]

    @contextmanager
    def _step(self, now: float) -> Iterator[None]:
        """Wraps every change, so that the version moves if, and only if, everyone can see a difference."""
        before, host = self._public_facts(), self.roster.host
        yield
        if host and self.roster.host != host:
            self._announce("host", self.roster.first_of(self.roster.host))
        self._stop_or_start_clocks(now)
        self.version += self._public_facts() != before

    def _public_facts(self) -> object:
        roster, prompt = self.roster, self.match and self.match.prompt
        players = [(p.id, p.bot, p.left, p.stood_in_for, roster.is_present(p)) for p in roster.players]
        sitting = (players, roster.host, self.settings, self.locked, self.paused, self.notices)
        return sitting, self.games, self.status, prompt and prompt.id

    def _stop_or_start_clocks(self, now: float) -> None:
        running = not self.paused and any(p.device and self.roster.is_present(p) for p in self.roster.seats)
        if not running and self.stopped_at is None:
            self.stopped_at = now
        elif running and self.stopped_at is not None:
            for device in self.roster.devices.values():
                device.left_at = now  # Everyone gets their grace afresh, as after a restart.
            if self.match:
                self.match.restart_clock(self.stopped_at, now)
            self.stopped_at = None


_SAVED = TypeAdapter(Table)
