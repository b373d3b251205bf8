"""Simulations and training. `simulate` and `Results` are public; the modules beside them are not."""

from ktm.lab.results import Results
from ktm.lab.simulation import simulate

__all__ = ["Results", "simulate"]
