"""The guided first game: a set deal, and a script that the learner (seat 0) and two bots both follow."""

from collections.abc import Sequence

from ktm.game.game import Game

BOTS = 2

_DEAL = ("minister", "thief", "executioner", "peasant", "sheriff", "king")

# Each move, with the lesson that it teaches if it is the learner's.
_SCRIPT = (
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
    ("rotate left", None),
    ("rotate left", None),
    ("peasant", "peasant"),
    ("name king thief", "name"),
)


def game(names: Sequence[str]) -> Game:
    return Game(names, starter=0, deal=_DEAL)


def move(played: int) -> str:
    """The script's move after this many."""
    return _SCRIPT[played][0]


def lesson(played: int) -> str:
    """The learner's next lesson."""
    return next((lesson for _, lesson in _SCRIPT[played:] if lesson), "done")
