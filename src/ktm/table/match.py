"""One game at a table: its prompts, sealed answers and clocks, and who answers when a person does not."""

import math
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, cast

from pydantic import PlainSerializer, PlainValidator, ValidationInfo

from ktm import bots
from ktm.bots.hint import hint
from ktm.game import events, legal, record
from ktm.game.events import Question
from ktm.game.game import Game
from ktm.game.moves import IllegalMove
from ktm.game.notation import quote
from ktm.game.record import Record
from ktm.game.seating import Seat
from ktm.game.view import View
from ktm.table import story, tutorial
from ktm.table.refusal import Refusal
from ktm.table.roster import Player, Roster
from ktm.table.settings import Terms
from ktm.table.story import Story

STAND_IN_LEVEL = "easy"
READING_SECONDS = 3.0
"""Allowed for a person to take in a card and dismiss it."""
ABSENCE_GRACE = 4.0
"""Seconds that a sealed question waits for a seat that is disconnected."""
PASS = "pass"


def _replay(data: Any, info: ValidationInfo) -> Game:
    return Game.from_record(record.from_data(data), seed=info.context)


SavedGame = Annotated[Game, PlainValidator(_replay), PlainSerializer(lambda game: record.to_data(game.record()))]


@dataclass(slots=True)
class Prompt:
    id: int
    question: Question
    seats: list[Seat]
    """Who is asked, in turn order."""
    opens_at: float
    """When its cause has been shown and its clock starts."""
    answers: dict[Seat, str] = field(default_factory=dict)
    """Those that people gave themselves."""

    @property
    def sealed(self) -> bool:
        return self.question in (Question.CHALLENGE, Question.CALL)


@dataclass
class Match:
    """The engine gets no answer to a prompt until the outcome is certain, so no view can tell who has answered."""

    game: SavedGame
    terms: Terms
    seed: int
    """For the bots alone. Cards never come from it."""
    review: str
    """The unguessable id under which the game is kept, and which is told, once it is over."""
    first_scene: int
    last_prompt: int
    scripted: bool = False
    prompt: Prompt | None = None
    played: int = 0
    stand_ins: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.story = Story(self.first_scene, paced=self.terms.bot_seconds > 0)
        self._bot_moves: dict[Seat, str] = {}
        if self.prompt or self.played:  # Loaded from the store, so its scenes so far have had their time.
            self.story.follow(self.game.view(None))

    def begin(self, roster: Roster, now: float) -> None:
        self._ask_next(roster, now)

    def record(self, roster: Roster) -> Record:
        levels = tuple(player.bot for player in roster.seats)
        return replace(self.game.record(), bots=levels, stand_ins=tuple(self.stand_ins))

    def fits(self, roster: Roster) -> bool:
        """Whether the game, the prompt and the seats agree, as they do unless the stored table is damaged."""
        seats, prompt = range(len(roster.seats)), self.prompt
        if len(self.game.players) != len(seats) or prompt is None:
            return len(self.game.players) == len(seats) and self.game.to_act is None
        return prompt.seats[:1] == [self.game.to_act] and all(seat in seats for seat in prompt.seats)

    def end_as(self, finished: Record) -> None:
        self.game, self.prompt = Game.from_record(finished), None
        self.story.follow(self.game.view(None))

    # What is being asked

    def asks(self, roster: Roster, seats: list[Seat]) -> list[Seat]:
        """Those of `seats` that have the prompt before them, in turn order."""
        return [seat for seat in self._unanswered(seats) if not self._keeps_passing(roster.seats[seat])]

    def moves(self, seat: Seat) -> list[str]:
        if self.scripted:
            return [tutorial.move(self.played + self._open.seats.index(seat))]
        return [move.notation for move in self.game.legal_moves()]

    def seconds(self, prompt: Prompt) -> float | None:
        return self.terms.answer_seconds if prompt.sealed else self.terms.turn_seconds

    def hint(self, seat: Seat) -> str:
        return self.moves(seat)[0] if self.scripted else str(hint(self._view_when_reached(seat)))

    @property
    def _open(self) -> Prompt:
        return cast(Prompt, self.prompt)

    def _unanswered(self, seats: list[Seat]) -> list[Seat]:
        prompt = self.prompt
        return [seat for seat in prompt.seats if seat in seats and seat not in prompt.answers] if prompt else []

    def _view_when_reached(self, seat: Seat) -> View:
        """A seat's answer counts only if all before it pass, so that is the case to decide on."""
        view = self.game.view(seat)  # Brought up to date first, so that the copy has only the passes to add.
        if view.to_act == seat:
            return view
        game = copy(self.game)
        while game.to_act != seat:
            game.play(PASS)
        return game.view(seat)

    # People's answers

    def answer(self, held: list[Seat], prompt_id: int, seat: Seat | None, text: str) -> None:
        prompt, asked = self.prompt, self._unanswered(held)
        if prompt is None or prompt.id != prompt_id:
            raise Refusal("stale", f"prompt {prompt_id} is not open")
        if not asked and any(own in prompt.answers for own in held):
            raise Refusal("answered", "you have answered this prompt")
        if not asked or (seat is not None and seat not in asked):
            raise Refusal("not_your_move", "it is not your move")
        seat = asked[0] if seat is None else seat
        move = self._legal(seat, text)
        prompt.answers.update({own: move if own == seat else PASS for own in asked})

    def _legal(self, seat: Seat, text: str) -> str:
        public = self.game.view(None)
        try:
            move = str(legal.find(text, cast(events.Asked, public.asked), public.seating))
        except IllegalMove as error:
            raise Refusal("illegal", f"{quote(text)}: {error}") from None
        if self.scripted and move not in (lesson := self.moves(seat)):
            raise Refusal("illegal", f"this lesson's move is {quote(lesson[0])}")
        return move

    # Settling a prompt

    def due(self, roster: Roster) -> float:
        """When the prompt is settled if nobody else answers: infinity if it is never."""
        return max(self._waits_until(roster, seat) for seat in self._counted(roster)) if self.prompt else math.inf

    def settle(self, roster: Roster, now: float) -> Player | None:
        """Plays the answers in turn order, and asks the next question. Returns whoever this counts as a timeout for."""
        prompt, late = self._open, None
        for seat, move in [(seat, self._move_of(roster, seat)) for seat in self._counted(roster)]:
            player = roster.seats[seat]
            if not (player.bot or seat in prompt.answers or self._keeps_passing(player)):
                if not (prompt.sealed or self._bot_plays_for(player)):
                    player.timeouts, late = player.timeouts + 1, player
                self.stand_ins.append(self.played)
            if seat in prompt.answers:  # Only now, and only if it counted, because the table sees a stand-in go.
                player.timeouts = 0
            self.game.play(move)
            self.played += 1
        self._ask_next(roster, max(now, prompt.opens_at))
        return late

    def restart_clock(self, stopped_at: float, now: float) -> None:
        """After any stop, the open question gets its full time again."""
        if self.prompt:
            self.prompt.opens_at = now + max(0, self.prompt.opens_at - stopped_at)

    def _counted(self, roster: Roster) -> Iterator[Seat]:
        """The seats whose answers count as things stand: all up to the first that does not pass."""
        for seat in self._open.seats:
            yield seat
            if seat != self._open.seats[-1] and self._move_of(roster, seat) != PASS:
                return

    def _waits_until(self, roster: Roster, seat: Seat) -> float:
        prompt, player = self._open, roster.seats[seat]
        if seat in prompt.answers or self._keeps_passing(player):
            return -math.inf
        if self._bot_plays_for(player):
            return -math.inf if prompt.sealed else prompt.opens_at + self.terms.bot_seconds
        if (seconds := self.seconds(prompt)) is None:
            return math.inf
        device = roster.devices[cast(str, player.device)]
        if prompt.sealed and not device.socket:
            return min(prompt.opens_at + seconds, max(prompt.opens_at, device.left_at) + ABSENCE_GRACE)
        return prompt.opens_at + seconds

    def _move_of(self, roster: Roster, seat: Seat) -> str:
        """The seat's answer, or else the one that will be made for it."""
        prompt, player = self._open, roster.seats[seat]
        if seat in prompt.answers:
            return prompt.answers[seat]
        if self.scripted:
            return self.moves(seat)[0]
        if prompt.sealed and (self._keeps_passing(player) or not self._bot_plays_for(player)):
            return PASS
        if seat not in self._bot_moves:
            bot = bots.create(player.bot or STAND_IN_LEVEL, seed=self.seed + seat)
            self._bot_moves[seat] = str(bot.choose(self._view_when_reached(seat)))
        return self._bot_moves[seat]

    def _keeps_passing(self, player: Player) -> bool:
        return player.passing and self._open.question is Question.CHALLENGE

    def _bot_plays_for(self, player: Player) -> bool:
        # A stand-in that showed the Peasant finishes its turn.
        is_naming = self._open.question is Question.NAME and self.stand_ins[-1:] == [self.played - 1]
        return bool(player.bot) or player.stood_in_for or is_naming

    def _ask_next(self, roster: Roster, shown_at: float) -> None:
        self._bot_moves.clear()
        public = self.game.view(None)
        for event in self.story.follow(public):
            if self.terms.bot_seconds:
                is_read = isinstance(event, events.Looked) and roster.seats[event.seat].device
                shown_at += story.seconds(event) + (READING_SECONDS if is_read else 0)
        if (asked := public.asked) is None:
            self.prompt = None
            for seat in public.winners:
                roster.seats[seat].wins += 1
            return
        self.last_prompt += 1
        self.prompt = Prompt(self.last_prompt, asked.question, [asked.seat], shown_at)
        if self.prompt.sealed and public.claim:
            self.prompt.seats = public.seating.following(public.claim.seat)
        elif asked.question is Question.TURN:
            for seat in roster.seats_of(roster.seats[asked.seat].device):
                roster.seats[seat].passing = False
