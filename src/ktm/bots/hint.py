"""Advice for a person."""

from collections import defaultdict

from ktm.bots.hard import policy, shipped
from ktm.game.moves import Move
from ktm.game.view import View


def hint(view: View) -> Move:
    """`hard`'s favourite move of its favourite kind. Raises ValueError if it is not that seat's move."""
    weights = policy(view, shipped())
    kinds: defaultdict[str, float] = defaultdict(float)
    for move, weight in weights.items():
        kinds[move.word] += weight
    return max(weights, key=lambda move: (kinds[move.word], weights[move]))
