"""What players see and hear. All that a seat knows comes from these."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Final, NamedTuple, TypeAlias

from ktm.game.cards import Character, Direction, Spot
from ktm.game.moves import Claim, Move
from ktm.game.seating import Seat

EVERYONE: Final = None
Audience: TypeAlias = Seat | None
"""One seat, or EVERYONE."""

TREASURY: Final = -1
Purse: TypeAlias = Seat
"""A seat, or TREASURY, which comes last in any list of purses."""


class Question(StrEnum):
    LOOK = "look"
    TURN = "turn"
    CHALLENGE = "challenge"
    CALL = "call"
    """The King's "Who is the Minister?"."""
    NAME = "name"


class Occasion(StrEnum):
    """Why a player looks at a card."""

    OPENING = "opening"
    PEEK = "peek"
    CHALLENGE = "challenge"
    EXECUTION = "execution"


class Reason(StrEnum):
    """Why coins move."""

    PEEK = "peek"
    KING = "king"
    YES_SIR = "yes-sir"
    THIEF = "thief"
    EXECUTIONER = "executioner"
    SHERIFF = "sheriff"
    PEASANT = "peasant"
    FAILED_PEASANT = "failed-peasant"
    FAILED_CHALLENGE = "failed-challenge"
    BLUFF_FINE = "bluff-fine"


class Transfer(NamedTuple):
    coins: int
    payer: Purse
    payee: Purse


@dataclass(frozen=True, slots=True)
class Dealt:
    starter: Seat
    coins: tuple[int, ...]
    treasury: int


@dataclass(frozen=True)
class Asked:
    """It is `seat`'s move. What they may do follows from public facts alone."""

    seat: Seat
    question: Question
    moves: tuple[Move, ...] = field(repr=False, hash=False)

    @cached_property
    def by_notation(self) -> dict[str, Move]:
        return {move.notation: move for move in self.moves}


@dataclass(frozen=True, slots=True)
class Looked:
    seat: Seat
    spot: Spot
    occasion: Occasion


@dataclass(frozen=True, slots=True)
class Saw:
    """For the looker alone, straight after `Looked`."""

    spot: Spot
    card: Character


@dataclass(frozen=True, slots=True)
class Rotated:
    seat: Seat
    direction: Direction


@dataclass(frozen=True, slots=True)
class Claimed:
    seat: Seat
    claim: Claim
    """As spoken aloud: a Minister's `swap` is always None."""


@dataclass(frozen=True, slots=True)
class Chose:
    """For the claimant alone, straight after a Minister's claim under `minister_knows`."""

    swap: bool


@dataclass(frozen=True, slots=True)
class Passed:
    seat: Seat


@dataclass(frozen=True, slots=True)
class Challenged:
    seat: Seat
    claimant: Seat


@dataclass(frozen=True, slots=True)
class Judged:
    """The outcome of a challenge: whether `seat` holds `character`."""

    seat: Seat
    character: Character
    true: bool


@dataclass(frozen=True, slots=True)
class Called:
    """The King asks who the Minister is."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Shuffled:
    seat: Seat
    first: Spot
    second: Spot


@dataclass(frozen=True, slots=True)
class Guessed:
    """The outcome of the Executioner's guess."""

    seat: Seat
    victim: Seat
    guess: Character
    hit: bool


@dataclass(frozen=True, slots=True)
class Shown:
    """A player who says "I'm the Peasant" turns their card up."""

    seat: Seat
    card: Character


@dataclass(frozen=True, slots=True)
class Named:
    seat: Seat
    characters: tuple[Character, ...]
    right: bool


@dataclass(frozen=True, slots=True)
class Paid:
    reason: Reason
    seat: Seat
    """Whose act, or whose mistake, moves the coins."""
    transfers: tuple[Transfer, ...]


@dataclass(frozen=True, slots=True)
class Ended:
    winners: tuple[Seat, ...]


Event: TypeAlias = (
    Dealt
    | Asked
    | Looked
    | Saw
    | Rotated
    | Claimed
    | Chose
    | Passed
    | Challenged
    | Judged
    | Called
    | Shuffled
    | Guessed
    | Shown
    | Named
    | Paid
    | Ended
)
