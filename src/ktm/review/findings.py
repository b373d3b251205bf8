"""The shape of a review, as `ktm review --json` prints it and the browser receives it."""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from ktm.game.cards import Character

Label: TypeAlias = Literal["true", "bluff", "gamble", "lost_track"]
PointKind: TypeAlias = Literal["missed_win", "handed_win", "left_win", "ended_behind", "swing"]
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


class Award(TypedDict):
    kind: AwardKind
    seat: int
    count: int


class TurnReview(TypedDict):
    seat: int | None
    round: int
    stand_in: bool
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
