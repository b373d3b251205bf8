"""A game whose shuffles are decided from outside."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace

from ktm.game.game import Game
from ktm.game.moves import Move
from ktm.game.record import Record
from ktm.game.seating import Seat
from ktm.game.view import View


class OpenGame(Game):
    """While it is `shuffling`, nobody is to act, until `shuffle` supplies the outcome."""

    @staticmethod
    def dealt_as(record: Record) -> "OpenGame":
        """That game before its first move."""
        return OpenGame(record.players, record.rules, starter=record.starter, deal=record.deal)

    @property
    def shuffling(self) -> bool:
        return self._position.shuffling

    def play(self, move: Move | str) -> None:
        self._advance(move)

    def play_recorded(self, move: Move, shuffles: Iterator[bool]) -> bool | None:
        """If a shuffle follows the move, it takes the next outcome, and returns it."""
        self.play(move)
        if not self.shuffling:
            return None
        self.shuffle(swap := next(shuffles))
        return swap

    def view(self, seat: Seat | None) -> View:
        view = super().view(seat)
        return replace(view, asked=None) if self.shuffling else view

    def shuffle(self, swap: bool) -> None:
        self._shuffle(swap)

    def __deepcopy__(self, _: object) -> "OpenGame":
        """All that two copies share is immutable."""
        return copy(self)
