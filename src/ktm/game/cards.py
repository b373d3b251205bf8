"""The six cards, the six spots that they lie on, and the ways that they move."""

from enum import IntEnum, StrEnum
from typing import TypeVar

T = TypeVar("T")


class Character(StrEnum):
    KING = "king"
    THIEF = "thief"
    MINISTER = "minister"
    EXECUTIONER = "executioner"
    SHERIFF = "sheriff"
    PEASANT = "peasant"


class Spot(IntEnum):
    """A place for a card. A to F run clockwise."""

    A = 0
    B = 1
    C = 2
    D = 3
    E = 4
    F = 5


class Direction(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    ACROSS = "across"


CLOCKWISE_STEPS = {Direction.LEFT: 1, Direction.RIGHT: 5, Direction.ACROSS: 3}


def rotated(layout: tuple[T, ...], direction: Direction) -> tuple[T, ...]:
    """What lies on spots A to F after a rotation."""
    steps = CLOCKWISE_STEPS[direction]
    return layout[-steps:] + layout[:-steps]


def swapped(layout: tuple[T, ...], first: Spot, second: Spot) -> tuple[T, ...]:
    """What lies on spots A to F after two cards change places."""
    cards = list(layout)
    cards[first], cards[second] = cards[second], cards[first]
    return tuple(cards)
