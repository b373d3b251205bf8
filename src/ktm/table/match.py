"""One game at a table: its prompts, sealed answers and clocks, and who answers when a person does not."""

from copy import copy
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, cast

from pydantic import PlainSerializer, PlainValidator, ValidationInfo

from ktm import bots
from ktm.bots.hint import hint
from ktm.game import events, legal, record
from ktm.game.events import Question
from ktm.game.game import Game
from ktm.game.moves import IllegalMove, Move
from ktm.game.notation import quote
from ktm.game.seating import Seat
from ktm.table import story, tutorial
from ktm.table.refusal import Refusal
from ktm.table.roster import Roster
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

    @property
    def sealed(self) -> bool:
        return self.question in (Question.CHALLENGE, Question.CALL)


@dataclass
class Match:
    game: SavedGame
    terms: Terms
    seed: int
    """For the bots alone. Cards never come from it."""
    first_scene: int
    last_prompt: int
    scripted: bool = False
    prompt: Prompt | None = None
    played: int = 0
    stand_ins: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.story = Story(self.first_scene, paced=self.terms.bot_seconds > 0)
        if self.prompt or self.played:  # Loaded from the store, so its scenes so far have had their time.
            self.story.follow(self.game.view(None))

    def begin(self, roster: Roster, now: float) -> None:
        self._ask_next(roster, now)

    def record(self, roster: Roster) -> record.Record:
        levels = tuple(player.bot for player in roster.seats)
        return replace(self.game.record(), bots=levels, stand_ins=tuple(self.stand_ins))

    # What is being asked

    def unanswered(self, seats: list[Seat]) -> list[Seat]:
        """Those of `seats` that the prompt waits for, in turn order."""
        prompt = self.prompt
        return [seat for seat in prompt.seats if seat in seats and seat not in prompt.answers] if prompt else []

    def moves(self) -> list[str]:
        """Everyone who is asked has the same choices."""
        return [tutorial.move(self.played)] if self.scripted else [str(move) for move in self.game.legal_moves()]

    def seconds(self, prompt: Prompt) -> float | None:
        return self.terms.answer_seconds if prompt.sealed else self.terms.turn_seconds

    def hint(self, seat: Seat) -> Move:
        # A seat's answer counts only if all before it pass, so that is the case to advise on.
        game = copy(self.game)
        while game.to_act != seat:
            game.play(PASS)
        return hint(game.view(seat))

    # People's answers

    def answer(
        self, roster: Roster, held: list[Seat], prompt_id: int, seat: Seat | None, text: str, now: float
    ) -> None:
        prompt, asked = self.prompt, self.unanswered(held)
        if prompt is None or prompt.id != prompt_id:
            raise Refusal("stale", f"prompt {prompt_id} is not open")
        if not asked and any(own in prompt.answers for own in held):
            raise Refusal("answered", "you have answered this prompt")
        if not asked or (seat is not None and seat not in asked):
            raise Refusal("not_your_move", "it is not your move")
        move = self._legal(text)
        seat = asked[0] if seat is None else seat
        for own in asked:
            prompt.answers[own] = move if own == seat else PASS
            roster.seats[own].timeouts = 0
        self._feed(roster, now)

    def keep_passing(self, roster: Roster, held: list[Seat], on: bool, now: float) -> None:
        for seat in held:
            roster.seats[seat].passing = on and not self.scripted
        self._pass_for_those_passing(roster)
        self._feed(roster, now)

    def _legal(self, text: str) -> str:
        public = self.game.view(None)
        try:
            move = str(legal.find(text, cast(events.Asked, public.asked), public.seating))
        except IllegalMove as error:
            raise Refusal("illegal", f"{quote(text)}: {error}") from None
        if self.scripted and move not in self.moves():
            raise Refusal("illegal", f"this lesson's move is {quote(self.moves()[0])}")
        return move

    # Answers by bots and clocks

    def due(self, roster: Roster) -> float | None:
        """When the game moves on by itself. Only the seat that the engine waits for can hold it up."""
        prompt = self.prompt
        if prompt is None:
            return None
        player = roster.seats[cast(Seat, self.game.to_act)]
        if player.bot or player.stood_in_for:
            return 0 if prompt.sealed else prompt.opens_at + self.terms.bot_seconds
        if self._stand_in_is_naming(prompt):
            return prompt.opens_at + self.terms.bot_seconds
        if (seconds := self.seconds(prompt)) is None:
            return None
        device = roster.devices[cast(str, player.device)]
        if prompt.sealed and not device.socket:
            return min(prompt.opens_at + seconds, max(prompt.opens_at, device.left_at) + ABSENCE_GRACE)
        return prompt.opens_at + seconds

    def move_on(self, roster: Roster, now: float) -> Seat | None:
        """Answers for the seat that is due. Returns that seat if this counts against it as a timeout."""
        prompt, seat = cast(Prompt, self.prompt), cast(Seat, self.game.to_act)
        player = roster.seats[seat]
        silent = not (player.bot or player.stood_in_for)
        timed_out = silent and not prompt.sealed and not self._stand_in_is_naming(prompt)
        if self.scripted:
            move = tutorial.move(self.played)
        elif silent and prompt.sealed:
            move = PASS
        else:
            move = str(bots.create(player.bot or STAND_IN_LEVEL, seed=self.seed + seat).choose(self.game.view(seat)))
        if not player.bot:
            self.stand_ins.append(self.played)
        player.timeouts += timed_out
        prompt.answers[seat] = move
        self._feed(roster, now)
        return seat if timed_out else None

    def restart_clock(self, stopped_at: float, now: float) -> None:
        """After any stop, the open question gets its full time again."""
        if self.prompt:
            self.prompt.opens_at = now + max(0, self.prompt.opens_at - stopped_at)

    def _stand_in_is_naming(self, prompt: Prompt) -> bool:
        """A stand-in that showed the Peasant finishes its turn."""
        return prompt.question is Question.NAME and self.stand_ins[-1:] == [self.played - 1]

    # Feeding the engine

    def _feed(self, roster: Roster, now: float) -> None:
        """Plays the answers in turn order, for as long as the next one is in."""
        while (prompt := self.prompt) and (seat := cast(Seat, self.game.to_act)) in prompt.answers:
            move = prompt.answers[seat]
            self.game.play(move)
            self.played += 1
            if move != PASS or seat == prompt.seats[-1]:
                self._ask_next(roster, max(now, prompt.opens_at))

    def _ask_next(self, roster: Roster, shown_at: float) -> None:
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
            roster.seats[asked.seat].passing = False
        self._pass_for_those_passing(roster)

    def _pass_for_those_passing(self, roster: Roster) -> None:
        if self.prompt and self.prompt.question is Question.CHALLENGE:
            for seat in self.prompt.seats:
                if roster.seats[seat].passing:
                    self.prompt.answers.setdefault(seat, PASS)
