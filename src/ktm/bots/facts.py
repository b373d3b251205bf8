"""What the coach can say. Each kind of fact has a phrase, `reason.KIND`.

Every chance of a card is by the seat's exact odds. One that turns on a rival's answer also uses `rivals.py`.
"""

from math import isclose
from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from ktm.bots.rivals import Leniency, Tell
from ktm.game.cards import Character

ProspectKind: TypeAlias = Literal[
    "you_win", "you_hold", "you_hunt", "rival_wins", "rival_names", "rival_holds", "hunted", "exposed"
]
FactKind: TypeAlias = Literal[
    # The game as a whole
    "wins", "shares", "lost", "may_win", "may_lose", "overall",
    # How a turn comes out. Each of these has a `when`.
    "end_win", "end_tie", "end_loss", "gains", "pays", "rival_gains", "taxes", "fined", "keeps_going", "no_fine",
    "still",
    # What it leaves for the next turns. So has each of these.
    ProspectKind,
    # A move of the seat's own
    "look_rival", "look_spare", "peek", "knew", "futile", "confuses", "not_minister", "plays_on",
    "holds", "may_hold", "gamble", "bluff", "safe_bluff", "disproved", "witness", "challengers", "refilled",
    # A rival's claim
    "true", "likely", "doubt", "false", "informed", "spares", "harmless", "others_catch", "unopposed",
    "last_asked",
    # Habits
    Leniency, Tell, "strict",
]  # fmt: skip
When: TypeAlias = Literal[
    "then", "stands", "unanswered", "hit", "named", "otherwise", "true", "false", "versus", "change"
]
"""The phrase `when.WHEN` makes a sentence of the fact's own phrase."""


class Fact(TypedDict):
    kind: FactKind
    when: NotRequired[When]
    seat: NotRequired[int]
    also: NotRequired[list[int]]
    """Any more seats that it names."""
    character: NotRequired[Character]
    chance: NotRequired[float]
    other: NotRequired[float]
    """A second chance: the same one after another move, or that of being caught."""
    coins: NotRequired[int]
    purses: NotRequired[list[int]]
    """This seat's coins, and those of `seat`."""


def about(fact: Fact, seats: list[int]) -> Fact:
    if seats:
        fact = fact | {"seat": seats[0]}
    return fact | {"also": seats[1:]} if seats[1:] else fact


def shown(chance: float) -> float:
    """To three places. Only a certainty is 0 or 1."""
    return 1.0 if isclose(chance, 1) else float(chance and min(max(round(chance, 3), 0.001), 0.999))
