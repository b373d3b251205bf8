"""The events that one seat has received."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar, overload

from ktm.game.events import Event

T = TypeVar("T")

_MAX_FOLDS = 12


class History(Sequence[Event]):
    """An immutable sequence of events that is cheap to extend and to summarise.

    Successive histories of a seat share one list, each seeing its own prefix, and share the results of `fold`.
    So views, odds and bots pay only for the events that are new, however long the game.

    One thread may extend a history while others read, fold and branch it. That needs no lock: the list only grows,
    each use of the shared dict is one atomic call, and a result that is lost in a race is only worked out again.
    """

    __slots__ = ("_events", "_folds", "_length", "_parent")

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self._events = list(events)
        self._length = len(self._events)
        self._folds: dict[Hashable, tuple[int, Any]] = {}
        self._parent: History | None = None

    def branch(self) -> "History":
        """An equal history that can go another way. Folding it also folds this one, so that work is never lost."""
        branch = History(self._events[: self._length])
        branch._folds = {key: done for key, done in self._folds.copy().items() if done[0] <= self._length}
        branch._parent = self._parent or self
        return branch

    def extended(self, events: Iterable[Event]) -> "History":
        if self._length < len(self._events):
            return self.branch().extended(events)
        later = object.__new__(History)
        later._events, later._folds, later._parent = self._events, self._folds, self._parent
        later._events.extend(events)
        later._length = len(later._events)
        return later

    def fold(self, key: Hashable, start: T, step: Callable[[T, Event], T]) -> T:
        """`functools.reduce`, resumed from the last fold under `key`.

        `step` must be pure and must not change its argument, and a key must always mean the same `start` and `step`.
        """
        folds = self._folds
        done, value = folds.get(key, (0, start))
        if done > self._length:
            done, value = 0, start
        if self._parent and done < len(self._parent):
            done, value = len(self._parent), self._parent.fold(key, start, step)
        result: T = value
        for event in self._events[done : self._length]:
            result = step(result, event)
        folds.pop(key, None)  # So that the keys stay in the order of their last use.
        folds[key] = (self._length, result)
        if len(folds) > _MAX_FOLDS:
            for unused in list(folds)[:-_MAX_FOLDS]:
                folds.pop(unused, None)
        return result

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Event]:
        return islice(self._events, self._length)

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        if isinstance(index, slice):
            return [self._events[place] for place in range(self._length)[index]]
        return self._events[range(self._length)[index]]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, History) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"History({list(self)})"

    def __reduce__(self) -> tuple[type["History"], tuple[list[Event]]]:
        return History, (list(self),)
