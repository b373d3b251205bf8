"""Advice for a person."""

from collections import defaultdict

from ktm.bots.hard import policy, shipped
from ktm.game.moves import Claim, Move
from ktm.game.view import View
from ktm.odds import chances
from ktm.odds.layouts import COLUMN


def hint(view: View) -> Move:
    """`hard`'s favourite move of its favourite kind. Raises ValueError if it is not that seat's move.

    A bluff works only when it is mixed in now and then, so it is advised only when `hard` would do nothing else.
    """
    weights = policy(view, shipped())
    own = chances(view)[view.spots[view.seat or 0]]
    honest = [move for move in weights if not isinstance(move, Claim) or own[COLUMN[move.character]]]
    weights = {move: weights[move] for move in honest} or weights
    kinds: defaultdict[str, float] = defaultdict(float)
    for move, weight in weights.items():
        kinds[move.word] += weight
    return max(weights, key=lambda move: (kinds[move.word], weights[move]))
