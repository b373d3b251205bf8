"""Advice for a person."""

from ktm.bots.judgement import decide
from ktm.bots.temper import PERFECT
from ktm.game.moves import Move
from ktm.game.view import View


def hint(view: View) -> Move:
    """The move that scores best on exact odds. Raises ValueError if it is not that seat's move."""
    return decide(view, PERFECT, seed=0)
