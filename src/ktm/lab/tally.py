"""What is kept of the games. Whole numbers alone, so that the order of adding cannot change a total."""

from collections import Counter
from dataclasses import dataclass, field, fields

from ktm.game.cards import Character

WHOLE_WIN = 60
"""A win, in parts that one to six winners can share evenly."""

ACTS = (*map(str, Character), "yes-sir", "rotate", "peek")
"""Each kind of turn, and the answer to the King."""

ROUND_LIMIT = "round-limit"
ENDINGS = ("king", "yes-sir", "thief", "peasant", ROUND_LIMIT)
"""The acts that can empty the treasury, and the other way to stop."""


@dataclass(frozen=True, slots=True)
class Tally:
    lengths: Counter[int] = field(default_factory=Counter)
    """Games, by their number of rounds."""
    endings: Counter[str] = field(default_factory=Counter)
    winners: Counter[int] = field(default_factory=Counter)
    """Games, by their number of winners."""
    dealt: Counter[str] = field(default_factory=Counter)
    """Games in which a player was dealt each card."""

    wins_by_bot: Counter[int] = field(default_factory=Counter)
    wins_by_order: Counter[int] = field(default_factory=Counter)
    wins_by_seat: Counter[int] = field(default_factory=Counter)
    wins_by_card: Counter[str] = field(default_factory=Counter)

    uses: Counter[str] = field(default_factory=Counter)
    """This and the rest are by act."""
    true: Counter[str] = field(default_factory=Counter)
    challenged: Counter[str] = field(default_factory=Counter)
    earned: Counter[str] = field(default_factory=Counter)
    rivals_lost: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        for part in fields(self):
            # Adding Counters with + would drop the negative earnings.
            getattr(self, part.name).update(getattr(other, part.name))

    def __add__(self, other: "Tally") -> "Tally":
        total = Tally()
        total.add(self)
        total.add(other)
        return total
