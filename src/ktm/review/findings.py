"""The shape of a review, as `ktm review --json` prints it and the browser receives it."""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from ktm.bots.facts import Fact
from ktm.game.cards import Character
from ktm.game.events import Question

Label: TypeAlias = Literal["true", "bluff", "gamble", "lost_track"]
PointKind: TypeAlias = Literal[
    "missed_win", "handed_win", "left_win", "last_chance", "hidden_chance", "unstoppable", "ended_behind", "swing"
]
AwardKind: TypeAlias = Literal["comeback", "liar", "detector", "honest", "pickpocket", "gambler", "dervish", "doubter"]


class Verdict(TypedDict):
    seat: int
    character: Character
    label: Label
    chance: float
    true: bool
    challenged: bool
    stand_in: bool


class TurningPoint(TypedDict):
    turn: int
    kind: PointKind
    seat: int
    move: str | None


class StandInMove(TypedDict):
    seat: int
    question: Question


class Award(TypedDict):
    kind: AwardKind
    seat: int
    count: int


class Advice(TypedDict):
    move: int
    seat: int
    played: str
    best: str
    loss: float
    sound: bool
    costly: bool
    reason: list[Fact]
    comment: list[Fact]
    question: Question
    turn: int
    stand_in: bool


class Gamble(TypedDict):
    move: int
    seat: int
    chance: float
    came_off: bool


class Summary(TypedDict):
    decisions: int
    sound: int
    moments: list[int]
    gambles: int
    came_off: int
    expected: float
    challenges: int
    caught: int


class TurnReview(TypedDict):
    seat: int | None
    round: int
    stand_in: bool
    stand_in_moves: list[StandInMove]
    claims: list[Verdict]
    cards: list[Character]
    coins: list[int]
    treasury: int
    odds: list[list[list[float]]]
    chances: list[float]


class Review(TypedDict):
    players: list[str]
    bots: list[str | None]
    spots: list[str]
    winners: list[int]
    turns: list[TurnReview]
    turning_points: list[TurningPoint]
    awards: list[Award]
    advice: list[Advice]
    gambles: list[Gamble]
    summaries: list[Summary]
