"""The game as plain English, for agents that read and write text. The modules beside this one are not public.

A change to any of its words changes what a model scores, so it also raises `ktm.evals.tasks.VERSION`.
"""

from ktm.text.describing import describe
from ktm.text.reading import read_move
from ktm.text.rules import RULES

__all__ = ["RULES", "describe", "read_move"]
