"""The portraits that a table hands out: people to people, and animals to the plain levels. A courtier has their own."""

from collections.abc import Container
from typing import Literal, TypeAlias, get_args

from ktm.bots.ladder import LADDER

PersonFace: TypeAlias = Literal[
    "falconer",
    "weaver",
    "dervish",
    "musician",
    "scribe",
    "nomad",
    "sailor",
    "archer",
    "shepherd",
    "storyteller",
    "painter",
    "gardener",
]
AnimalFace: TypeAlias = Literal["parrot", "hare", "cat", "fox", "owl", "lion"]
Face: TypeAlias = PersonFace | AnimalFace

PEOPLE: tuple[PersonFace, ...] = get_args(PersonFace)
"""Enough for a full table and all who may wait at it."""
ANIMALS: tuple[AnimalFace, ...] = get_args(AnimalFace)
_OF_LEVEL: dict[str, AnimalFace] = {"random": "parrot", "easy": "hare", "medium": "fox", "hard": "lion"}


def free_face(bot: str | None, wanted: Face | None, taken: Container[Face | None]) -> Face | None:
    """The one that is wanted, or else the next that nobody has."""
    if bot in LADDER:
        return None
    faces: tuple[Face, ...] = ANIMALS if bot else PEOPLE
    start = faces.index((_OF_LEVEL.get(bot) if bot else wanted) or faces[0])
    return next((face for face in faces[start:] + faces[:start] if face not in taken), faces[start])
