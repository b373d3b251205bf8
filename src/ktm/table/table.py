"""A table: its people, its clocks and its game."""

from collections.abc import Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from pydantic import TypeAdapter
from pydantic_core import from_json

from ktm.bots import BotName
from ktm.game.seating import MIN_PLAYERS, seats_for_next_game
from ktm.table import migrations, tutorial
from ktm.table.chat import Chat
from ktm.table.commands import NewTable
from ktm.table.faces import Face
from ktm.table.finished import Finished
from ktm.table.match import Match
from ktm.table.messages import Notice, NoticeKind
from ktm.table.refusal import Refusal
from ktm.table.roster import Key, Player, Roster
from ktm.table.settings import Settings, Terms
from ktm.table.stored_game import TableGame
from ktm.table.tasks import BotTask, HintTask

_NOTICES_KEPT = 4


@dataclass(frozen=True, slots=True)
class LastGame:
    id: str
    """Of its review."""
    owner: Key
    """The device that may delete it."""
    winners: list[str]


@dataclass(slots=True)
class Table:
    """A method that raises Refusal has changed nothing. Times are seconds on any one clock."""

    code: str
    settings: Settings = field(default_factory=Settings)
    roster: Roster = field(default_factory=Roster)
    match: Match | None = None
    version: int = 0
    """Counts the changes of the public snapshot. A sealed answer is not one."""
    changed_at: float = 0
    games: int = 0
    access: Literal["open", "locked", "private"] = "open"
    """Others can watch a locked table and ask for their seat back. At a private one they can do nothing."""
    paused_by: int | None = None
    stopped_at: float | None = 0
    """Since when the clocks have stood still, because of a pause or because no seated person is connected."""
    last_scene: int = 0
    last_prompt: int = 0
    notices: list[Notice] = field(default_factory=list)
    chat: Chat = field(default_factory=Chat)
    last_game: LastGame | None = None
    """The last that was played to its end."""
    last_seating: list[int] = field(default_factory=list)
    """The ids of the last deal's players, by seat."""
    format: Literal[2] = 2
    """Of the stored JSON. `migrations.py` says when a change to a field here, or under it, needs a new one."""

    @staticmethod
    def create(request: NewTable, code: str, host: Key, now: float, chance: Random) -> "Table":
        table, levels = Table(code, request.settings), request.bots
        table.join(request.name, host, now, face=request.face)
        if request.tutorial:
            if request.settings.rules != Settings().rules:
                raise Refusal("bad_message", "tutorial: its set game allows no house rules")
            table.settings, levels = Settings(memory="learning").changed_by(request.settings), tutorial.BOTS
        names = iter(request.bot_names)
        for level in levels:
            table.roster.add_bot(level, next(names, None))
        if request.private or request.tutorial:
            table.access = "private"
        if request.start or request.tutorial:
            table.start(now, chance, scripted=request.tutorial)
        return table

    def to_json(self) -> str:
        return _SAVED.dump_json(self).decode()

    @staticmethod
    def from_json(text: str, chance: Random, earlier: "Table | None" = None) -> "Table":
        """Raises ValueError if the text is not a whole table. An `earlier` copy saves work, and is used up."""
        last = earlier.match if earlier else None
        table = _SAVED.validate_python(migrations.upgraded(from_json(text)), context=(chance, last and last.game))
        roster, match = table.roster, table.match
        keys = {player.device for player in roster.everyone if player.device}
        if keys != roster.devices.keys() or roster.host not in {"", *keys}:
            raise ValueError("its players and its devices differ")
        if match and not match.fits(roster):
            raise ValueError("its game, its prompt and its seats differ")
        if match:
            match.resume(last)
        watched = {player.id: player.seen for player in earlier.roster.seats} if earlier else {}
        for player in roster.seats:  # Reports of what was watched may not have been stored yet.
            table._mark_seen(player, watched.get(player.id, 0))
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

    @property
    def awaited(self) -> Player | None:
        """Who has kept the table waiting, with no clock to move for them."""
        prompt = self._running and self._running.prompt
        return self.roster.seats[prompt.awaited] if prompt and prompt.awaited is not None else None

    def finished(self, now: float) -> Finished | None:
        if not (match := self.match) or match.prompt:
            return None
        devices, record = [player.device for player in self.roster.seats], match.record(self.roster).to_json()
        return Finished(
            match.review, self.code, now, match.kind, devices, [*match.game.winners], self.roster.host, record
        )

    # Arriving and leaving

    def join(self, name: str, key: Key, now: float, returns_as: int | None = None, face: Face | None = None) -> None:
        """Someone who says that they are a player here, or who was removed, only asks the host to be let in."""
        if key in self.roster.devices:  # The reply to the first try was lost.
            return
        self._refuse_if_private()
        if returns_as is None and self.access == "locked":
            raise Refusal("locked", "the host has locked this table")
        if returns_as is not None or (self.roster.host and self.roster.removals_of(key, None)):
            self.roster.add_request(name, key, now, returns_as, face)
        else:
            player = self.roster.add_person(name, key, now, waiting=self.match is not None, face=face)
            self.announce("arrived", player if self.match else None)

    def connect(self, key: Key | None, socket: str, now: float) -> None:
        """The newest socket speaks for a device, so a second tab takes the seat over. A spectator has no key."""
        if key is None:
            self._refuse_if_private()
        elif key in self.roster.devices:
            self.roster.set_socket(key, socket, now)
        else:
            raise Refusal("bad_token", "that token has no place at this table")

    def disconnect(self, sockets: AbstractSet[str], now: float) -> bool:
        """Returns whether any was a player's."""
        keys = [key for key, device in self.roster.devices.items() if device.socket in sockets]
        for key in keys:
            self.roster.set_socket(key, None, now)
        return bool(keys)

    def _refuse_if_private(self) -> None:
        if self.access == "private":
            raise Refusal("private", "this game is for one device, and its host has not opened it to others")

    # Time

    def due(self) -> float:
        """When `advance` next has something to do: infinity if never."""
        match, roster = self._running, self.roster
        return min(roster.host_due(), match.due(roster), match.awaited_due(roster)) if match else roster.host_due()

    def advance(self, now: float) -> None:
        """Does all that follows from a change, or from the time."""
        self.roster.settle_host(now)
        self._stop_or_start_clocks(now)
        while (match := self._running) and match.is_ready(self.roster, now):
            self.announce("timeout", match.settle(self.roster, now))
            self.roster.settle_host(now)
        if match:
            match.note_awaited(self.roster, now)
        elif self.match and self.review and not (self.last_game and self.last_game.id == self.review):
            winners = [self.roster.seats[seat].name for seat in self.match.game.winners]
            self.last_game = LastGame(self.review, self.roster.host, winners)

    def give_time_back(self, now: float) -> None:
        """The open question gets its full time again, and the absent their grace."""
        self.roster.restart_grace(now)
        if self._running:
            self._running.restart_clock(max(now, self.changed_at), now)
        self.changed_at = now

    def _stop_or_start_clocks(self, now: float) -> None:
        running = not self.paused_by and any(p.device and self.roster.is_present(p) for p in self.roster.seats)
        if not running and self.stopped_at is None:
            self.stopped_at = now
        elif running and self.stopped_at is not None:
            self.roster.restart_grace(now)
            if self.match:
                self.match.restart_clock(self.stopped_at, now)
            self.stopped_at = None

    @property
    def _running(self) -> Match | None:
        """The game, while its clocks run."""
        return self.match if self.match and self.match.prompt and self.stopped_at is None else None

    # Bots and hints

    def bot_task(self, now: float) -> BotTask | None:
        return self._running.bot_task(self.roster, now) if self._running else None

    def hint_task(self, key: Key | None, socket: str) -> HintTask:
        match, held = self.match, self.roster.seats_of(key)
        if not match or not match.prompt or not match.asks(self.roster, held):
            raise Refusal("not_your_move", "it is not your move")
        if match.terms.memory != "learning" or len(held) > 1:
            raise Refusal("no_hints", "hints are for one player to a device, in `learning` memory")
        bots = tuple(player.bot for player in self.roster.seats)
        return HintTask(socket, match.prompt.id, match.view_when_reached(held[0]), bots, match.lesson_move(held[0]))

    # What has been watched

    def note_seen(self, key: Key | None, scene: int) -> bool:
        """Returns whether it covers something that must not be shown again, even after a crash."""
        matters = False
        for seat, player in enumerate(self.roster.seats):
            if key and player.device == key:
                matters |= self.match is not None and self.match.timeline.matters_once(player.seen, scene, seat)
                self._mark_seen(player, scene)
        return matters

    def hurry(self, key: Key | None, scene: int, now: float) -> bool:
        """A table with one device goes on as soon as that has watched everything. Returns whether time was saved."""
        match = self._running
        if not (match and scene >= match.timeline.last and self.roster.is_one_device and self.roster.seats_of(key)):
            return False
        return match.stop_waiting(self.roster, now)

    def _mark_seen(self, player: Player, scene: int) -> None:
        player.seen = max(player.seen, min(scene, self.match.timeline.last if self.match else self.last_scene))

    # Between games

    def configure(self, chosen: Settings) -> None:
        self.settings = self.settings.changed_by(chosen)
        if self.match:
            self.match.change_pace(self.settings.pace, self.settings.bot_seconds)

    def start(self, now: float, chance: Random, *, scripted: bool = False) -> None:
        if self.status == "playing":
            raise Refusal("not_now", "a game is being played")
        if len(self.roster.next_seats()) < MIN_PLAYERS:
            raise Refusal("too_few", f"a game needs at least {MIN_PLAYERS} players; add a bot or invite a friend")
        absent = [player for player in self.roster.waiting if not self.roster.is_present(player)]
        self.clear_game()
        roster = self.roster
        for player in absent if self.terms.turn_seconds is not None else []:
            player.let_a_bot_play()  # They may have gone for good, and nobody saw them in a lobby.
        is_rematch = [player.id for player in roster.seats] == self.last_seating
        roster.seats = seats_for_next_game(roster.seats, chance, is_rematch=is_rematch)
        names, rules = [player.name for player in roster.seats], self.settings.rules.to_rules()
        match = self._begin(tutorial.game(names) if scripted else TableGame(names, rules, seed=chance), now, chance)
        match.script, match.is_practice = tutorial.SCRIPT if scripted else (), scripted
        match.ask_next(roster, now)

    def practise(self, game: TableGame, levels: Sequence[BotName | None], key: Key, now: float, chance: Random) -> None:
        """At an empty table, goes on with a game from where it stands. The device takes the seat that has no level."""
        for name, level in zip(game.players, levels, strict=True):
            if level:
                self.roster.add_bot(level, name)
            else:
                self.join(name, key, now)
        match = self._begin(game, now, chance)
        self.access, match.is_practice, match.played = "private", True, len(game.record().moves)
        match.resume(None)
        for player in self.roster.seats:  # What came before is in the log, and is not shown again.
            player.seen = match.timeline.last
        match.ask_next(self.roster, now)

    def _begin(self, game: TableGame, now: float, chance: Random) -> Match:
        seed, review = chance.getrandbits(48), f"{chance.getrandbits(128):032x}"
        self.match = Match(game, self.terms, seed, review, self.last_scene + 1, self.last_prompt, self.settings.pace)
        self.games, self.changed_at = self.games + 1, now
        self.last_seating = [player.id for player in self.roster.seats]
        if self.stopped_at is not None:
            self.stopped_at = now
        return self.match

    def clear_game(self) -> None:
        """Puts a finished game away, and seats those who waited."""
        if self.match:
            self.last_scene, self.last_prompt = self.match.timeline.last, self.match.last_prompt
        self.match = self.paused_by = None
        self.roster.reseat()

    # Telling everyone

    def announce(self, kind: NoticeKind, player: Player | None) -> None:
        if player:
            number = self.notices[-1]["id"] + 1 if self.notices else 1
            self.notices = [*self.notices, Notice(id=number, kind=kind, player=player.id)][-_NOTICES_KEPT:]


_SAVED = TypeAdapter(Table)
