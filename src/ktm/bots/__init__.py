"""Players that choose from a view alone. `create`, `Bot` and `LEVELS` are public; the modules beside them are not."""

import operator
import secrets
from collections.abc import Callable
from functools import cache, partial
from typing import Literal, Protocol, TypeAlias, get_args

from ktm.game.moves import Move
from ktm.game.notation import either, quote
from ktm.game.view import View

__all__ = ["LEVELS", "Bot", "create"]

Level: TypeAlias = Literal["random", "easy", "medium", "hard", "master"]
"""From weakest to strongest."""

LEVELS: tuple[str, ...] = get_args(Level)

BotName: TypeAlias = Literal[Level, "braggart", "cook", "guard", "poet", "jester", "merchant", "astronomer"]
"""A level or a courtier. `master` is both."""

BOT_NAMES: tuple[str, ...] = get_args(BotName)

BOT_CHOICES = f"{either(LEVELS)}, or a courtier: {either(BOT_NAMES[len(LEVELS) :])}"


class Bot(Protocol):
    def choose(self, view: View) -> Move:
        """One of `view.legal_moves()`. Raises ValueError if it is not that seat's move."""


@cache
def _makers() -> dict[str, Callable[[int], Bot]]:
    """For each name, a bot from a seed. The imports wait, because `--help` and the client's build do without NumPy."""
    from ktm.bots.choosing import RandomBot
    from ktm.bots.court import COURT
    from ktm.bots.heuristic import EASY, MEDIUM, HeuristicBot
    from ktm.bots.learnt import HARD, LearntBot, MasterBot, hard_policy

    return {
        "random": RandomBot,
        "easy": partial(HeuristicBot, EASY),
        "medium": partial(HeuristicBot, MEDIUM),
        "hard": lambda seed: LearntBot(hard_policy(), HARD, seed),
        "master": MasterBot,
        **{name: partial(HeuristicBot, personality, habit=habit) for name, (personality, habit) in COURT.items()},
    }


def create(level: str, seed: int | None = None) -> Bot:
    """A bot whose every move follows from `seed` and the view. Without a seed, the operating system draws one."""
    if level not in BOT_NAMES:
        raise ValueError(f"there is no bot level {quote(str(level))}; choose {BOT_CHOICES}")
    return _makers()[level](secrets.randbits(64) if seed is None else operator.index(seed))
