"""The players of a simulation, found by name."""

import inspect
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce
from importlib import import_module
from pathlib import Path
from typing import TypeAlias

from ktm.bots import BOT_NAMES, Bot, create
from ktm.bots.court import COURT
from ktm.game.notation import either, quote
from ktm.lab.baselines.counter import Counter
from ktm.lab.baselines.novice import Novice
from ktm.lab.baselines.tyrant import Tyrant

BotClass: TypeAlias = Callable[..., Bot]

BUILT_IN: dict[str, BotClass] = {name: partial(create, name) for name in BOT_NAMES}
BUILT_IN |= {"novice": Novice, "tyrant": Tyrant, "counter": Counter}

FAULTS = (Exception, SystemExit)
"""Whatever someone's code can raise, short of Ctrl-C."""


class BotError(ValueError):
    """A bot cannot be found, has crashed, or has broken the rules."""


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    kind: BotClass
    takes_seed: bool

    def create(self, seed: int) -> Bot:
        return self.kind(seed=seed) if self.takes_seed else self.kind()


def entrant(bot: str | BotClass) -> Entrant:
    """From a built-in name, a `module:Class`, or the class itself."""
    if isinstance(bot, str) and bot in BUILT_IN:
        name, kind = bot, BUILT_IN[bot]
    else:
        found = _load(bot) if isinstance(bot, str) else bot
        if not isinstance(found, type) or not hasattr(found, "choose"):
            raise BotError(f"{quote(str(bot))} is not a class with a method choose(view)")
        name, kind = bot if isinstance(bot, str) else found.__name__, found
    return Entrant(name, kind, "seed" in inspect.signature(kind).parameters)


def _load(name: str) -> object:
    module, _, attribute = name.partition(":")
    # Identifiers alone, so that a name can neither steer a terminal nor be a formula in a spreadsheet.
    if not all(part.isidentifier() for part in (*module.split("."), *attribute.split("."))):
        plain = either([*(known for known in BUILT_IN if known not in COURT), "your own as module:Class"])
        raise BotError(f"there is no bot {quote(name)}; choose {plain}, or a courtier: {either(list(COURT))}")
    if module.endswith(".py"):
        raise BotError(f"{name}: leave out .py, as in {module.removesuffix('.py')}:{attribute}")
    try:
        return reduce(getattr, attribute.split("."), import_module(module))
    except FAULTS as error:
        raise BotError(f"cannot load {name}: {describe(error, module)}") from error


def describe(error: BaseException, module: str) -> str:
    """The error, with the last line that it passed through in `module`'s package."""
    package, place = module.partition(".")[0], ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__", "").partition(".")[0] == package:
            place = f" ({Path(frame.f_code.co_filename).name}, line {line})"
    message = " ".join(str(error).split())[:200]
    return f"{type(error).__name__}{': ' if message else ''}{message}{place}"
