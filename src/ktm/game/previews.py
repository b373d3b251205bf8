"""What a move would pay, worked out by the rules themselves from public facts."""

from functools import lru_cache
from typing import TypeAlias

from ktm.game import moves
from ktm.game.cards import Character, Direction, Spot, swapped
from ktm.game.events import EVERYONE, Asked, Claimed, Event, Question, last_to_take_from_treasury
from ktm.game.moves import Move
from ktm.game.position import Position
from ktm.game.rules import Rules
from ktm.game.seating import Seat, Seating
from ktm.game.view import View

_DEAL = tuple(Character)
_A_GUESS_AT = [moves.Executioner(victim, Character.KING) for victim in Spot]

Purses: TypeAlias = tuple[int, ...]
"""Each seat's coins, then the treasury's."""


def purses_of(view: View) -> Purses:
    return (*view.coins, view.treasury)


def purses_after(view: View, seat: Seat, move: Move, purses: Purses | None = None) -> Purses:
    """The purses if `seat` plays a turn or "Yes sir", and all goes their way. They start as the view's, unless given.

    Nobody challenges or answers, the Executioner hits, and the Peasant names everyone rightly.
    """
    turn = view.whose_turn if isinstance(move, moves.YesSir) else seat
    if isinstance(move, moves.Executioner):  # Every hit pays the same, so one preview serves all six guesses.
        move = _A_GUESS_AT[move.victim]
    return purses_after_act(purses or purses_of(view), view.rules, turn, seat, move)


@lru_cache(maxsize=4096)
def purses_after_act(purses: Purses, rules: Rules, turn: Seat, seat: Seat, move: Move) -> Purses:
    """The same, with no view. `turn` is the King if the move is "Yes sir", and else `seat`."""
    position = _position(purses, turn, rules)
    match move:
        case moves.Executioner(victim, guess):
            _place(position, guess, victim)
        case moves.Minister():
            return purses
        case moves.Peasant():
            _place(position, Character.PEASANT, position.seating.spots[seat])
    if isinstance(move, moves.Claim):
        position.act(seat, move)
    else:
        position.play(move)
    if isinstance(move, moves.Peasant):
        position.play(position.true_naming(seat))
    return position.purses


@lru_cache(maxsize=1024)
def purses_after_failed_peasant(purses: Purses, rules: Rules, seat: Seat) -> Purses:
    """The purses if `seat` shows another card than the Peasant, or names the others wrongly."""
    position = _position(purses, seat, rules)
    _place(position, Character.KING, position.seating.spots[seat])
    position.play(moves.Peasant())
    return position.purses


@lru_cache(maxsize=4096)
def purses_after_challenge(purses: Purses, rules: Rules, claimant: Seat, challenger: Seat, *, true: bool) -> Purses:
    """The purses once a challenge is judged, before a true claim's act."""
    position = _position(purses, claimant, rules)
    _place(position, Character.MINISTER if true else Character.KING, position.seating.spots[claimant])
    # The one act that moves no coins.
    position.play(moves.Minister(Spot.A, Spot.B))
    while position.asked and position.asked.seat != challenger:
        position.play(moves.Pass())
    position.play(moves.Challenge())
    return position.purses


@lru_cache(maxsize=4096)
def winners_if(purses: Purses, rules: Rules, turn: int) -> tuple[Seat, ...]:
    """Who wins if the turn of that number ends with these purses: nobody, if the game goes on."""
    position = _position(purses, 0, rules)
    position.turns = turn - 1
    position.play(moves.Rotate(Direction.LEFT))  # It ends the turn, and moves no coins.
    return position.winners


class Trial:
    """The rest of a turn, tried out on cards that the caller supposes. It starts from a view, so it holds no secret."""

    __slots__ = ("_position", "_turns")

    def __init__(self, view: View) -> None:
        assert view.asked
        turn = view.asked.seat if view.asked.question is Question.TURN else view.whose_turn
        self._position = position = _position(purses_of(view), turn, view.rules)
        self._turns = position.turns = view.turn - 1
        position.claim, position.asked, position.log = view.claim, view.asked, []

    def after(self, move: Move, cards: tuple[Character, ...]) -> "Trial":
        """Once a legal move is played with those cards on spots A to F. A shuffle leaves them where they are."""
        trial = object.__new__(Trial)
        trial._position = position = self._position.copy()
        trial._turns, position.cards = self._turns, cards
        position.play(move)
        if position.shuffling:
            position.shuffle(False)
        return trial

    @property
    def asked(self) -> Asked | None:
        """None once the turn is over."""
        return self._position.asked if self._position.turns == self._turns else None

    @property
    def turn(self) -> Seat:
        return self._position.turn

    @property
    def seating(self) -> Seating:
        return self._position.seating

    @property
    def claim(self) -> Claimed | None:
        return self._position.claim

    @property
    def purses(self) -> Purses:
        return self._position.purses

    @property
    def treasury(self) -> int:
        return self._position.treasury

    @property
    def winners(self) -> tuple[Seat, ...]:
        return self._position.winners

    def true_naming(self, seat: Seat) -> Move:
        return self._position.true_naming(seat)

    def told(self, seat: Seat, since: "Trial") -> list[Event]:
        """What that seat would receive, after an earlier moment of this trial."""
        log = self._position.log[len(since._position.log) :]
        return [event for audience, event in log if audience is EVERYONE or audience == seat]

    def last_to_take_from_treasury(self) -> Seat | None:
        return last_to_take_from_treasury(event for _, event in self._position.log)


def _position(purses: Purses, seat: Seat, rules: Rules) -> Position:
    position = _opening(len(purses) - 1, rules, seat).copy()
    position.purses = purses
    return position


@lru_cache(maxsize=256)
def _opening(players: int, rules: Rules, seat: Seat) -> Position:
    return Position(players, rules, seat, _DEAL)


def _place(position: Position, character: Character, spot: Spot) -> None:
    position.cards = swapped(position.cards, spot, Spot(position.cards.index(character)))
