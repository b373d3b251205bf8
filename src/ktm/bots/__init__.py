"""Players that choose from a view alone. `create`, `Bot` and `LEVELS` are public; the modules beside them are not."""

import operator
import secrets
from typing import Protocol

from ktm.bots.hard import HardBot, shipped
from ktm.bots.players import RandomBot, ThinkingBot
from ktm.bots.temper import EASY, MEDIUM
from ktm.game.moves import Move
from ktm.game.notation import either, quote
from ktm.game.view import View

__all__ = ["LEVELS", "Bot", "create"]

_TEMPERS = {"easy": EASY, "medium": MEDIUM}

LEVELS: tuple[str, ...] = ("random", *_TEMPERS, "hard")
"""From weakest to strongest."""


class Bot(Protocol):
    def choose(self, view: View) -> Move:
        """One of `view.legal_moves()`. Raises ValueError if it is not that seat's move."""


def create(level: str, seed: int | None = None) -> Bot:
    """A bot whose every move follows from `seed` and the view. Without a seed, the operating system draws one."""
    if level not in LEVELS:
        raise ValueError(f"there is no bot level {quote(str(level))}; choose {either(LEVELS)}")
    seed = secrets.randbits(64) if seed is None else operator.index(seed)
    if level == "hard":
        return HardBot(seed, shipped())
    return RandomBot(seed) if level == "random" else ThinkingBot(_TEMPERS[level], seed)
