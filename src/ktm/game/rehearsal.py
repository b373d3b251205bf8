"""What a move would pay, worked out by the rules themselves from public facts."""

from functools import lru_cache

from ktm.game import moves
from ktm.game.cards import Character, Spot, swapped
from ktm.game.moves import Move
from ktm.game.position import Position
from ktm.game.rules import Rules
from ktm.game.seating import Seat

_DEAL = tuple(Character)
_NO_HOUSE_RULES = Rules()
_A_GUESS_AT = [moves.Executioner(victim, Character.KING) for victim in Spot]


def purses_after(purses: tuple[int, ...], seat: Seat, move: Move) -> tuple[int, ...]:
    """Each seat's coins, then the treasury's, if `seat` plays a turn or "Yes sir" and all goes their way.

    Nobody challenges or answers, the Executioner hits, and the Peasant names everyone rightly.
    """
    # Every hit pays the same, so one rehearsal serves all six guesses.
    return _rehearse(purses, seat, _A_GUESS_AT[move.victim] if isinstance(move, moves.Executioner) else move)


@lru_cache(maxsize=4096)
def _rehearse(purses: tuple[int, ...], seat: Seat, move: Move) -> tuple[int, ...]:
    position = _stage(purses, seat, _NO_HOUSE_RULES)
    spots = position.seating.spots
    match move:
        case moves.Executioner(victim, guess):
            _place(position, guess, victim)
        case moves.Minister():
            return purses
        case moves.Peasant():
            _place(position, Character.PEASANT, spots[seat])
    if isinstance(move, moves.Claim):
        position.act(seat, move)
    else:
        position.play(move)
    if isinstance(move, moves.Peasant):
        position.play(moves.Name(tuple(position.cards[spots[other]] for other in position.seating.others(seat))))
    return position.purses


@lru_cache(maxsize=1024)
def purses_after_failed_peasant(purses: tuple[int, ...], seat: Seat) -> tuple[int, ...]:
    """The purses if `seat` shows another card than the Peasant, or names the others wrongly."""
    position = _stage(purses, seat, _NO_HOUSE_RULES)
    _place(position, Character.KING, position.seating.spots[seat])
    position.play(moves.Peasant())
    return position.purses


@lru_cache(maxsize=4096)
def purses_after_challenge(
    purses: tuple[int, ...], rules: Rules, claimant: Seat, challenger: Seat, *, true: bool
) -> tuple[int, ...]:
    """The purses once a challenge is judged, before a true claim's act."""
    position = _stage(purses, claimant, rules)
    _place(position, Character.MINISTER if true else Character.KING, position.seating.spots[claimant])
    # The one act that moves no coins.
    position.play(moves.Minister(Spot.A, Spot.B))
    while position.asked and position.asked.seat != challenger:
        position.play(moves.Pass())
    position.play(moves.Challenge())
    return position.purses


def _stage(purses: tuple[int, ...], seat: Seat, rules: Rules) -> Position:
    position = _opening(len(purses) - 1, rules, seat).copy()
    position.purses = purses
    return position


@lru_cache(maxsize=256)
def _opening(players: int, rules: Rules, seat: Seat) -> Position:
    return Position(players, rules, seat, _DEAL)


def _place(position: Position, character: Character, spot: Spot) -> None:
    position.cards = swapped(position.cards, spot, Spot(position.cards.index(character)))
