"""Frozen opponents, for `benchmarks.strength` and `ktm simulate`. The bots never met any of them in training."""

from functools import cache
from pathlib import Path

from ktm.bots import network
from ktm.bots.features import Style
from ktm.bots.learnt import LearntBot

load = cache(network.load)


class Patient(LearntBot):
    """What `ktm train patient --patient` has just learnt."""

    def __init__(self, seed: int) -> None:
        super().__init__(load(Path("patient/weights.npz")), Style(0, 0), seed)


class Exploiter(LearntBot):
    """What `ktm train exploit --against-master` has just learnt."""

    def __init__(self, seed: int) -> None:
        super().__init__(load(Path("exploit/weights.npz")), Style(0, 0), seed)
