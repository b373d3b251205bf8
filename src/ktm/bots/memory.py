"""What a bot remembers: its odds, blurred by forgetting, and who has seen which card."""

from functools import partial
from random import Random
from typing import NamedTuple

from ktm.game import events, moves
from ktm.game.cards import Spot, rotated
from ktm.game.events import Event, Occasion
from ktm.game.moves import Move
from ktm.game.seating import Seat
from ktm.game.view import View
from ktm.odds import layouts
from ktm.odds.knowledge import IGNORANCE, Knowledge, learn

_NOBODY: frozenset[Seat] = frozenset()


class Memory(NamedTuple):
    knowledge: Knowledge = IGNORANCE
    witnesses: tuple[frozenset[Seat], ...] = (_NOBODY,) * len(Spot)
    """For each spot, the seats that have been shown the card now on it."""
    last_turn: type[Move] | None = None
    """The kind of move that this seat made on its last turn."""
    movements: int = 0


def recall(view: View, forgetting: float, seed: int) -> Memory:
    mind = (view.seat, forgetting, seed)
    return view.events.fold((_remember, mind), Memory(), partial(_remember, *mind))


def _remember(seat: Seat | None, forgetting: float, seed: int, memory: Memory, event: Event) -> Memory:
    if isinstance(event, (events.Asked, events.Passed, events.Paid)):
        return memory
    knowledge = learn(memory.knowledge, event)
    witnesses = _witnesses_after(memory.witnesses, event, knowledge)
    last_turn = _turn_taken(event, seat) or memory.last_turn
    movements = memory.movements
    if forgetting and isinstance(event, (events.Rotated, events.Shuffled)):
        movements += 1
        chance = Random(f"forget {seed} {seat} {movements}")
        lost = [spot for spot in Spot if chance.random() < forgetting]
        # Lost cards are confused with each other, so the truth is never ruled out and a fresh look is always believed.
        knowledge = knowledge._replace(weights=layouts.after_mixing(knowledge.weights, lost))
        witnesses = _forgotten(witnesses, lost)
    return Memory(knowledge, witnesses, last_turn, movements)


def _witnesses_after(
    witnesses: tuple[frozenset[Seat], ...], event: Event, knowledge: Knowledge
) -> tuple[frozenset[Seat], ...]:
    match event:
        case events.Looked(seat, spot):
            seen_by = witnesses[spot] | {seat}
        case events.Judged(seat, _, True) | events.Guessed(_, seat, _, True) | events.Shown(seat):
            spot, seen_by = knowledge.seating.spots[seat], frozenset(range(len(knowledge.seating)))
        case events.Rotated(_, direction):
            return rotated(witnesses, direction)
        case events.Shuffled(_, first, second):
            return _forgotten(witnesses, [first, second])
        case _:
            return witnesses
    return (*witnesses[:spot], seen_by, *witnesses[spot + 1 :])


def _forgotten(witnesses: tuple[frozenset[Seat], ...], spots: list[Spot]) -> tuple[frozenset[Seat], ...]:
    return tuple(_NOBODY if spot in spots else seen_by for spot, seen_by in enumerate(witnesses))


def _turn_taken(event: Event, seat: Seat | None) -> type[Move] | None:
    match event:
        case events.Claimed(actor, claim) if actor == seat and not isinstance(claim, moves.YesSir):
            return type(claim)
        case events.Rotated(actor) if actor == seat:
            return moves.Rotate
        case events.Looked(actor, _, Occasion.PEEK) if actor == seat:
            return moves.Peek
        case events.Shown(actor) if actor == seat:
            return moves.Peasant
    return None
