"""A number for every move but the naming. Spots count clockwise from the actor's own, so all seats share one policy."""

from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from ktm.game import moves
from ktm.game.cards import Character, Direction, Spot
from ktm.game.moves import Move

PAIRS = tuple(combinations(range(6), 2))

# The first number of each kind of move.
LOOK = 0
ROTATE = LOOK + 5
PEEK = ROTATE + 3
KING = PEEK + 1
THIEF = KING + 1
MINISTER = THIEF + 1
"""A blind shuffle or, under `minister_knows`, a swap."""
MINISTER_KEEPS = MINISTER + len(PAIRS)
EXECUTIONER = MINISTER_KEEPS + len(PAIRS)
SHERIFF = EXECUTIONER + 5 * 6
PEASANT = SHERIFF + 5
CHALLENGE = PEASANT + 1
YES_SIR = CHALLENGE + 1
PASS = YES_SIR + 1
COUNT = PASS + 1

_FIRSTS = (LOOK, ROTATE, PEEK, KING, THIEF, MINISTER, EXECUTIONER, SHERIFF, PEASANT, CHALLENGE, YES_SIR, PASS)
KINDS: NDArray[np.float32] = np.eye(len(_FIRSTS), dtype=np.float32)[np.searchsorted(_FIRSTS, range(COUNT), "right") - 1]
"""[action][kind] is 1 where the action is of that kind."""


@cache
def moves_from(own: Spot, minister_knows: bool) -> tuple[Move, ...]:
    """The move that each number stands for, for the player on `own`."""
    ring = [Spot((own + step) % 6) for step in range(6)]

    def ministers(swap: bool | None) -> list[Move]:
        return [moves.Minister(min(ring[a], ring[b]), max(ring[a], ring[b]), swap) for a, b in PAIRS]

    return (
        *map(moves.Look, ring[1:]),
        *map(moves.Rotate, Direction),
        moves.Peek(),
        moves.King(),
        moves.Thief(),
        *ministers(True if minister_knows else None),
        *ministers(False),
        *(moves.Executioner(victim, guess) for victim in ring[1:] for guess in Character),
        *map(moves.Sheriff, ring[1:]),
        moves.Peasant(),
        moves.Challenge(),
        moves.YesSir(),
        moves.Pass(),
    )
