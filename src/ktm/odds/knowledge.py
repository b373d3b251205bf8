"""What each event tells the seat that receives it."""

from typing import NamedTuple

from ktm.game import events, moves
from ktm.game.cards import Character, Spot
from ktm.game.events import Event
from ktm.game.seating import Seat, Seating
from ktm.game.view import View
from ktm.odds import layouts
from ktm.odds.layouts import Weights


class Knowledge(NamedTuple):
    weights: Weights
    seating: Seating
    swap: bool | None = None
    """What this seat secretly chose for the open claim, under `minister_knows`."""


IGNORANCE = Knowledge(layouts.EVEN, Seating(()))
"""Before the deal."""

# Most events are questions and passes. One look-up spares them the whole `match`.
_SILENT = frozenset({events.Asked, events.Passed, events.Paid, events.Looked, events.Challenged, events.Called})


def learn(knowledge: Knowledge, event: Event) -> Knowledge:
    if type(event) in _SILENT:
        return knowledge
    weights, seating, swap = knowledge
    match event:
        case events.Claimed():
            swap = None
        case events.Saw(spot, card):
            weights = _told(weights, spot, card)
        case events.Judged(seat, character, true) | events.Guessed(_, seat, character, true):
            weights = _told(weights, seating.spots[seat], character, true)
        case events.Rotated(_, direction):
            weights = layouts.after_rotation(weights, direction)
        case events.Shuffled(_, first, second) if swap is None:
            weights = layouts.after_mixing(weights, (first, second))
        case events.Shuffled(_, first, second) if swap:
            weights = layouts.after_swap(weights, first, second)
        case events.Chose():
            swap = event.swap
        case events.Shown(seat, card):
            weights = _told(weights, seating.spots[seat], card)
        case events.Named(seat, characters, right):
            weights = layouts.given(weights, layouts.holding_all(seating.other_spots(seat), characters) == right)
        case events.Dealt():
            seating = Seating.of(len(event.coins))
    return Knowledge(weights, seating, swap)


def _told(weights: Weights, spot: Spot, character: Character, true: bool = True) -> Weights:
    holding = layouts.holding(spot, character)
    return layouts.given(weights, holding if true else ~holding)


def weights_for(view: View) -> Weights:
    return view.events.fold(learn, IGNORANCE, learn).weights


def chance_of_holding(view: View, seat: Seat, character: Character) -> float:
    """By this view's exact odds."""
    return float(layouts.by_spot(weights_for(view))[view.spots[seat], layouts.COLUMN[character]])


def chance_of_naming(view: View, weights: Weights, name: moves.Name) -> float:
    """That the view's seat would be right, by these weights."""
    assert view.seat is not None
    return float(weights @ layouts.holding_all(view.seating.other_spots(view.seat), name.characters))


def is_bluff(view: View, move: moves.Move) -> bool:
    """Whether, by this move, the view's seat would say that it is a character that it cannot be by its exact odds."""
    assert view.seat is not None
    if not isinstance(move, moves.Claim | moves.Peasant):
        return False
    return not chance_of_holding(view, view.seat, move.character)


def public_weights_for(view: View) -> Weights:
    """What a spectator would know, from a seat's view."""
    return view.events.fold(_learn_in_public, IGNORANCE, _learn_in_public).weights


def _learn_in_public(knowledge: Knowledge, event: Event) -> Knowledge:
    return knowledge if type(event) in (events.Saw, events.Chose) else learn(knowledge, event)
