"""King Thief Minister: an exact engine for the Persian bluffing game شاه دزد وزیر."""

from ktm.game.cards import Character
from ktm.game.game import Game
from ktm.game.moves import IllegalMove, Move
from ktm.game.record import Record
from ktm.game.rules import Rules
from ktm.game.view import View

__all__ = ["Character", "Game", "IllegalMove", "Move", "Record", "Rules", "View"]
