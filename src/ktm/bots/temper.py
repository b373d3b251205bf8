"""What sets one level apart from another."""

from typing import NamedTuple


class Temper(NamedTuple):
    """All but `forgetting` are measured in coins."""

    forgetting: float
    """The chance of losing track of each card, whenever any card moves."""
    whim: float
    """How much chance sways a choice between moves."""
    trust: float
    """How much a doubtful challenge must promise before it is worth making."""
    patience: float
    """How little it minds a long game."""


EASY = Temper(forgetting=0.6, whim=0.9, trust=1.6, patience=3)
MEDIUM = Temper(forgetting=0.15, whim=0.3, trust=0.6, patience=5)
PERFECT = Temper(forgetting=0, whim=0, trust=0.2, patience=8)
