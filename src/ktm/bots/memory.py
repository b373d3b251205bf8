"""What a bot remembers: its odds, blurred by forgetting, and who has seen which card."""

from functools import partial
from random import Random
from typing import NamedTuple

from ktm.game import events, moves
from ktm.game.cards import Spot, rotated
from ktm.game.events import Event, Occasion, Question
from ktm.game.moves import Move
from ktm.game.seating import Seat, Seating
from ktm.game.view import View
from ktm.odds import layouts
from ktm.odds.knowledge import IGNORANCE, Knowledge, learn

_FRESH_TURNS = 2
"""For this many of a bot's own turns, only a rotation can make it lose a card that it has been shown."""


class Trace(NamedTuple):
    """What is remembered of one card, besides its odds."""

    witnesses: frozenset[Seat] = frozenset()
    """The seats that have been shown it."""
    fresh_until: int = -1
    """Counted in the bot's own turns."""
    caught: bool = False
    """Whether a challenge has caught this bot with it. Nobody forgets that while the card stays where it is."""


class Memory(NamedTuple):
    knowledge: Knowledge = IGNORANCE
    traces: tuple[Trace, ...] = (Trace(),) * len(Spot)
    """For the cards now on spots A to F."""
    last_turn: type[Move] | None = None
    """The kind of move that the bot made on its last turn."""
    turns: int = 0
    lapses: int = 0
    """How many occasions to forget there have been. It gives each its own draw."""


class _Settings(NamedTuple):
    seat: Seat | None
    forgetting: float
    seed: int


def recall(view: View, forgetting: float, seed: int) -> Memory:
    settings = _Settings(view.seat, forgetting, seed)
    return view.events.fold((_remember, settings), Memory(), partial(_remember, settings))


def witnesses_of(view: View) -> list[frozenset[Seat]]:
    """For each spot, the seats that have been shown its card since it was last shuffled."""
    step = partial(_traces_after, seating=view.seating, fresh_until=0)
    return [trace.witnesses for trace in view.events.fold(witnesses_of, Memory().traces, step)]


def _remember(settings: _Settings, memory: Memory, event: Event) -> Memory:
    if isinstance(event, events.Asked):
        if event.question is Question.TURN and event.seat == settings.seat:
            return _lapse(settings, memory._replace(turns=memory.turns + 1), fresh_risk=0)
        return memory
    if isinstance(event, (events.Passed, events.Paid)):
        return memory
    knowledge = learn(memory.knowledge, event)
    traces = _traces_after(memory.traces, event, knowledge.seating, memory.turns + _FRESH_TURNS)
    if isinstance(event, events.Judged) and event.seat == settings.seat and not event.true:
        own = knowledge.seating.spots[event.seat]
        traces = (*traces[:own], traces[own]._replace(caught=True), *traces[own + 1 :])
    memory = Memory(
        knowledge, traces, _turn_taken(event, settings.seat) or memory.last_turn, memory.turns, memory.lapses
    )
    if isinstance(event, events.Rotated):
        return _lapse(settings, memory, fresh_risk=settings.forgetting / 2)
    if isinstance(event, events.Shuffled):
        return _lapse(settings, memory, fresh_risk=0)
    return memory


def _lapse(settings: _Settings, memory: Memory, fresh_risk: float) -> Memory:
    """Lost cards are confused with each other. So the truth is never ruled out, and a new look is always believed."""
    chance = Random(f"forget {settings.seed} {settings.seat} {memory.lapses}")
    are_fresh = (trace.caught or memory.turns <= trace.fresh_until for trace in memory.traces)
    risks = (fresh_risk if is_fresh else settings.forgetting for is_fresh in are_fresh)
    lost = [spot for spot, risk in zip(Spot, risks, strict=True) if chance.random() < risk]
    knowledge = memory.knowledge._replace(weights=layouts.after_mixing(memory.knowledge.weights, lost))
    traces = tuple(Trace() if spot in lost else trace for spot, trace in enumerate(memory.traces))
    return memory._replace(knowledge=knowledge, traces=traces, lapses=memory.lapses + 1)


def _traces_after(traces: tuple[Trace, ...], event: Event, seating: Seating, fresh_until: int) -> tuple[Trace, ...]:
    after = list(traces)
    match event:
        case events.Looked(seat, spot):
            after[spot] = traces[spot]._replace(witnesses=traces[spot].witnesses | {seat})
        case events.Saw(spot):
            after[spot] = traces[spot]._replace(fresh_until=fresh_until)
        case events.Judged(seat, _, True) | events.Guessed(_, seat, _, True) | events.Shown(seat):
            after[seating.spots[seat]] = Trace(frozenset(range(len(seating))), fresh_until)
        case events.Rotated(_, direction):
            return rotated(traces, direction)
        case events.Shuffled(_, first, second):
            after[first] = after[second] = Trace()
    return tuple(after)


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
