"""Draws that follow from a seed alone. `random` makes no such promise from one Python to the next."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import count
from typing import TypeVar

T = TypeVar("T")


class Chance:
    def __init__(self, seed: str) -> None:
        self._draws = (int.from_bytes(sha256(f"{seed} {number}".encode()).digest()[:8]) for number in count())

    def below(self, limit: int) -> int:
        return next(self._draws) % limit

    def one_in(self, limit: int) -> bool:
        return self.below(limit) == 0

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: next(self._draws))
