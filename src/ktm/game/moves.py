"""Everything that a player can do. `str(move)` is its notation."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from ktm.game.cards import Character, Direction, Spot


class IllegalMove(ValueError):
    """The move is not allowed now. The message says why."""


class Move:
    """One decision. Moves compare by value, and `str(move)` is the notation."""

    word: ClassVar[str]

    def _details(self) -> tuple[str, ...]:
        return ()

    @cached_property
    def notation(self) -> str:
        return " ".join((self.word, *self._details()))

    def __str__(self) -> str:
        return self.notation

    def __repr__(self) -> str:
        return f"<Move {self}>"


@dataclass(frozen=True, repr=False)
class Look(Move):
    word = "look"
    spot: Spot

    def _details(self) -> tuple[str, ...]:
        return (self.spot.name,)


@dataclass(frozen=True, repr=False)
class Rotate(Move):
    word = "rotate"
    direction: Direction

    def _details(self) -> tuple[str, ...]:
        return (self.direction,)


@dataclass(frozen=True, repr=False)
class Peek(Move):
    word = "peek"


class Claim(Move):
    """A move that others may challenge."""

    character: ClassVar[Character]


@dataclass(frozen=True, repr=False)
class King(Claim):
    word = character = Character.KING


@dataclass(frozen=True, repr=False)
class Thief(Claim):
    word = character = Character.THIEF


@dataclass(frozen=True, repr=False)
class Minister(Claim):
    word = character = Character.MINISTER
    first: Spot
    second: Spot
    swap: bool | None = None
    """The Minister's secret under `minister_knows`; otherwise None."""

    def _details(self) -> tuple[str, ...]:
        secret = () if self.swap is None else ("swap" if self.swap else "keep",)
        return (self.first.name, self.second.name, *secret)


@dataclass(frozen=True, repr=False)
class Executioner(Claim):
    word = character = Character.EXECUTIONER
    victim: Spot
    guess: Character

    def _details(self) -> tuple[str, ...]:
        return (self.victim.name, self.guess)


@dataclass(frozen=True, repr=False)
class Sheriff(Claim):
    word = character = Character.SHERIFF
    victim: Spot

    def _details(self) -> tuple[str, ...]:
        return (self.victim.name,)


@dataclass(frozen=True, repr=False)
class YesSir(Claim):
    word = "yes-sir"
    character = Character.MINISTER


@dataclass(frozen=True, repr=False)
class Peasant(Move):
    """Not a `Claim`: the card is shown, so there is nothing to challenge."""

    word = character = Character.PEASANT


@dataclass(frozen=True, repr=False)
class Name(Move):
    word = "name"
    characters: tuple[Character, ...]
    """One for each other player, in seat order."""

    def _details(self) -> tuple[str, ...]:
        return self.characters


@dataclass(frozen=True, repr=False)
class Challenge(Move):
    word = "challenge"


@dataclass(frozen=True, repr=False)
class Pass(Move):
    word = "pass"
