"""The guided first game: a set deal, and a script that the learner (seat 0) and two bots both follow."""

from collections.abc import Sequence
from typing import TypeAlias

from ktm.bots import BotName
from ktm.game.game import Game
from ktm.table.stored_game import TableGame

_Script: TypeAlias = tuple[tuple[str, str | None], ...]
"""Each move, with the lesson that it teaches if it is the learner's."""

BOTS: list[BotName] = ["easy", "easy"]

_DEAL = ("minister", "thief", "executioner", "peasant", "sheriff", "king")
_OPENING: _Script = (
    ("look F", "look"),
    ("look B", None),
    ("look C", None),
    ("rotate left", "rotate"),
    ("thief", None),
    ("challenge", None),
    ("king", None),
    ("challenge", "challenge"),
    ("king", "claim"),
    ("challenge", None),
    ("pass", None),
    ("pass", None),
)
_MIDDLE: _Script = (
    ("rotate right", None),
    ("peek", None),
    ("peek", "peek"),
    ("peek", None),
    ("sheriff A", None),
    ("pass", "believe"),
    ("pass", None),
    ("rotate across", "across"),
    ("rotate left", None),
    ("rotate right", None),
)
_STORED_MIDDLE: _Script = (("rotate left", None), ("rotate left", None))
"""That of release 0.1.0, whose tutorials may be stored half played."""
_ENDING: _Script = (("peasant", "peasant"), ("name king thief", "name"))


def game(names: Sequence[str]) -> TableGame:
    return TableGame(names, starter=0, deal=_DEAL)


def _rest(game: Game) -> _Script:
    played = [move.notation for move in game.record().moves]
    middle = _STORED_MIDDLE if played[len(_OPENING) :][:1] == [_STORED_MIDDLE[0][0]] else _MIDDLE
    return (*_OPENING, *middle, *_ENDING)[len(played) :]


def move(game: Game, passes: int) -> str:
    """The script's next move, after this many passes."""
    return _rest(game)[passes][0]


def lesson(game: Game) -> str:
    """The learner's next lesson."""
    return next((lesson for _, lesson in _rest(game) if lesson), "done")
