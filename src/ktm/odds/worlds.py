"""Drawing one of the games that a seat might be in, each with its exact chance."""

from collections.abc import Callable
from typing import NamedTuple

from ktm.game import events, moves
from ktm.game.cards import Character, Spot, rotated, swapped
from ktm.game.events import Event
from ktm.game.view import View
from ktm.odds import layouts
from ktm.odds.knowledge import IGNORANCE, Knowledge, learn


class World(NamedTuple):
    deal: tuple[Character, ...]
    swaps: list[bool]
    """For each turn that claimed the Minister: whether the cards were swapped, or would have been."""


class _Movements(NamedTuple):
    knowledge: Knowledge = IGNORANCE
    steps: tuple[tuple[Event, Knowledge], ...] = ()
    """Each Minister's claim and each movement of the cards, with what was known just before."""


def imagine(view: View, draw: Callable[[], float]) -> World:
    """Draws the cards as they lie now, and then walks them back to the deal. `draw` is even from 0 to 1.

    Another player's secret choice to swap counts as a coin's toss, as it does in the odds.
    """
    past = view.events.fold(_follow, _Movements(), _follow)
    cards, swaps = layouts.drawn(past.knowledge.weights, draw()), []
    swap: bool | None = None
    for event, before in reversed(past.steps):
        match event:
            case events.Rotated(_, direction):
                origins = rotated(tuple(Spot), direction)
                cards = tuple(cards[origins.index(spot)] for spot in Spot)
            case events.Shuffled(_, first, second):
                other = swapped(cards, first, second)
                kept, changed = (layouts.weight_of(before.weights, layout) for layout in (cards, other))
                swap = (not kept or draw() * (kept + changed) < changed) if before.swap is None else before.swap
                cards = other if swap else cards
            case events.Chose():
                swap = event.swap
            case events.Claimed():
                swaps.append(draw() < 0.5 if swap is None else swap)
                swap = None
    return World(cards, swaps[::-1])


def _follow(past: _Movements, event: Event) -> _Movements:
    is_minister = isinstance(event, events.Claimed) and isinstance(event.claim, moves.Minister)
    is_step = is_minister or isinstance(event, events.Rotated | events.Shuffled | events.Chose)
    steps = (*past.steps, (event, past.knowledge)) if is_step else past.steps
    return _Movements(learn(past.knowledge, event), steps)
