"""What sets one level apart from another."""

from typing import NamedTuple


class Temper(NamedTuple):
    forgetting: float
    """The chance of losing track of each card, whenever cards move and as each of its turns begins."""
    whim: float
    """A move that is worse by this many coins is picked e times less often."""
    trust: float
    """The coins that a doubtful challenge must promise before it is worth making."""
    shyness: float
    """The coins that a bluff must promise before it is worth telling."""
    play: float
    """A liking, in coins, for the Sheriff and still more for the Minister, whose acts bring in nothing."""
    ambition: float
    """The coins that it would give to win."""
    dread: float
    """What losing the game costs, in coins, on top of the coins that move."""


EASY = Temper(forgetting=0.8, whim=0.85, trust=3.8, shyness=1.4, play=0.7, ambition=5, dread=0.7)
MEDIUM = Temper(forgetting=0.3, whim=0.45, trust=1.4, shyness=0.7, play=0.5, ambition=10, dread=6)
