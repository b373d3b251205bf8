"""A game whose shuffles are decided from outside."""

from copy import copy
from dataclasses import replace

from ktm.game.game import Game
from ktm.game.moves import Move
from ktm.game.seating import Seat
from ktm.game.view import View


class OpenGame(Game):
    """While it is `shuffling`, nobody is to act, until `shuffle` supplies the outcome."""

    @property
    def shuffling(self) -> bool:
        return self._position.shuffling

    def play(self, move: Move | str) -> None:
        self._advance(move)

    def view(self, seat: Seat | None) -> View:
        view = super().view(seat)
        return replace(view, asked=None) if self.shuffling else view

    def shuffle(self, swap: bool) -> None:
        self._shuffle(swap)

    def __deepcopy__(self, _: object) -> "OpenGame":
        """All that two copies share is immutable."""
        return copy(self)
