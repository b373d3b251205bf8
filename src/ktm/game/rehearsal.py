"""What a move would pay, worked out by the rules themselves from public facts."""

from functools import lru_cache

from ktm.game import moves
from ktm.game.cards import Character, Spot, swapped
from ktm.game.events import Question
from ktm.game.moves import Move
from ktm.game.position import Position
from ktm.game.rules import Rules
from ktm.game.seating import Seat


@lru_cache(maxsize=4096)
def purses_after(purses: tuple[int, ...], seat: Seat, move: Move) -> tuple[int, ...]:
    """Each seat's coins, then the treasury's, if `seat` plays a turn or "Yes sir" and all goes their way.

    Nobody challenges or answers, the Executioner hits, and the Peasant names everyone rightly.
    """
    position = Position(len(purses) - 1, Rules(), seat, tuple(Character))
    spots = position.seating.spots
    position.purses = purses
    match move:
        case moves.Executioner(victim, guess):
            position.cards = swapped(position.cards, victim, Spot(position.cards.index(guess)))
        case moves.Peasant():
            position.cards = swapped(position.cards, spots[seat], Spot(position.cards.index(Character.PEASANT)))
    position.play(move)
    while (asked := position.asked) and asked.question is not Question.TURN:
        if asked.question is Question.NAME:
            position.play(moves.Name(tuple(position.cards[spots[other]] for other in position.seating.others(seat))))
        else:
            position.play(moves.Pass())
    return position.purses
