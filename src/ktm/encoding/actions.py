"""A number for every move. Spots count clockwise from the actor's own, so all seats share one policy."""

import operator
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ktm.game import legal, moves
from ktm.game.cards import Character, Direction, Spot
from ktm.game.moves import IllegalMove, Move
from ktm.game.seating import Seat, Seating
from ktm.game.view import View, check_view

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
"""The Peasant's namings follow. The bots work those out, so their network has no output for them."""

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


_ORDERS = list(permutations(character for character in Character if character is not Character.PEASANT))

NAMINGS = len(_ORDERS)
ACTIONS = COUNT + NAMINGS
"""How many numbers there are, at any table."""


class Numbering(NamedTuple):
    moves: tuple[Move, ...]
    numbers: dict[str, int]
    """By notation. At a small table several orders name the same cards, and only the first of them is legal."""

    def move(self, action: SupportsIndex) -> Move:
        if not 0 <= (number := operator.index(action)) < ACTIONS:
            raise IllegalMove(f"there is no action {number}; they run from 0 to {ACTIONS - 1}")
        return self.moves[number]

    def move_to_play(self, action: SupportsIndex) -> Move:
        move = self.move(action)
        if self.numbers[move.notation] != action:
            raise IllegalMove(f'at this table, the number of "{move}" is {self.numbers[move.notation]}, not {action}')
        return move

    def of(self, options: tuple[Move, ...]) -> list[int]:
        return sorted([self.numbers[move.notation] for move in options])


@cache
def numbering(players: int, seat: Seat, minister_knows: bool) -> Numbering:
    seating = Seating.of(players)
    places = [seating.following(seat).index(other) for other in seating.others(seat)]
    namings = (moves.Name(tuple(order[place] for place in places)) for order in _ORDERS)
    meanings = (*moves_from(seating.spots[seat], minister_knows), *namings)
    return Numbering(meanings, {move.notation: number for number, move in reversed(list(enumerate(meanings)))})


def numbering_for(view: View) -> Numbering:
    check_view(view)
    if view.seat is None:
        raise ValueError("spots are counted from a player's own, so this needs a seat's view, not a spectator's")
    return numbering(len(view.players), view.seat, view.rules.minister_knows)


def move_of(view: View, action: SupportsIndex) -> Move:
    """The move that the number stands for at this view's seat, whether or not it is legal now."""
    return numbering_for(view).move(action)


def action_of(view: View, move: Move | str) -> int:
    """The number of one of `view.legal_moves()`. Raises IllegalMove for any other."""
    check_view(view)
    if not (view.asked and view.legal_moves()):
        raise IllegalMove("it is not this seat's move")
    return numbering_for(view).numbers[legal.find(str(move), view.asked, view.seating).notation]


def action_mask(view: View) -> NDArray[np.int8]:
    """1 for each legal number. All are 0 unless this seat is to act."""
    mask = np.zeros(ACTIONS, np.int8)
    mask[numbering_for(view).of(view.legal_moves())] = 1
    return mask
