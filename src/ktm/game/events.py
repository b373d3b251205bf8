"""What players see and hear. All that a seat knows comes from these."""

from collections.abc import Iterable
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

Barred: TypeAlias = tuple[tuple[str, str], ...]
"""The kinds of move that the rules deny a player just now: the first word of each, and why."""


class Question(StrEnum):
    LOOK = "look"
    TURN = "turn"
    CHALLENGE = "challenge"
    CALL = "call"
    """The King's "Who is the Minister?"."""
    NAME = "name"


# Nearly every move reads these, and Python 3.11 is slow to find a member through its enum.
TURN: Final = Question.TURN
CHALLENGE: Final = Question.CHALLENGE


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
    barred: Barred = field(default=(), repr=False, compare=False)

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

    def applied_to(self, purses: Iterable[int]) -> tuple[int, ...]:
        after = list(purses)
        for coins, payer, payee in self.transfers:
            after[payer] -= coins
            after[payee] += coins
        return tuple(after)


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


def last_to_take_from_treasury(events: Iterable[Event]) -> Seat | None:
    """Not always the last to be paid: the King may pay for "Yes sir" after he has emptied it."""
    payments = (event for event in events if isinstance(event, Paid))
    takers = [part.payee for payment in payments for part in payment.transfers if part.payer == TREASURY]
    return takers[-1] if takers else None
