"""What sets one level apart from another."""

from typing import NamedTuple


class Temper(NamedTuple):
    forgetting: float
    """The chance of losing track of each card, at each occasion to forget."""
    whim: float
    """A move that is worse by this many coins is picked e times less often."""
    trust: float
    """The coins that a doubtful challenge must promise before it is worth making."""
    shyness: float
    """The coins that a bluff must promise before it is worth telling."""
    play: float
    """The coins that it would give for the fun of moving cards about."""
    ambition: float
    """The coins that it would give to win."""
    dread: float
    """The coins that it would give to stop a rival from winning."""


EASY = Temper(forgetting=0.8, whim=0.85, trust=3.7, shyness=1.4, play=0.7, ambition=5, dread=2)
MEDIUM = Temper(forgetting=0.3, whim=0.45, trust=1.4, shyness=0.7, play=0.5, ambition=10, dread=8)
PERFECT = Temper(forgetting=0, whim=0, trust=0.2, shyness=0, play=0, ambition=15, dread=15)
