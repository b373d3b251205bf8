"""The bluntest way to play."""

from ktm.game.moves import Move
from ktm.game.view import View


class Tyrant:
    """Always claims the King, always challenges, and always says "Yes sir"."""

    def choose(self, view: View) -> Move:
        legal = view.legal_moves()
        return next((move for move in legal if move.word in ("king", "challenge", "yes-sir")), legal[0])
