"""The environments' text: the players' names, and a view as a string."""

from dataclasses import fields
from functools import lru_cache

from ktm.game import events
from ktm.game.cards import Character, Spot
from ktm.game.events import Event
from ktm.game.view import View
from ktm.odds import chances


def player_names(players: int) -> list[str]:
    return [f"player_{seat}" for seat in range(players)]


def summary(view: View) -> str:
    """The present moment in a few lines: coins, the question, and this seat's odds."""
    lines = [f"{_whose(view)}, round {view.round}, coins {list(view.coins)}, treasury {view.treasury}"]
    if view.claim:
        lines.append(f"seat {view.claim.seat} claims: {view.claim.claim}")
    if view.asked:
        lines.append(f"seat {view.asked.seat} to act: {view.asked.question}")
    if view.winners:
        lines.append(f"winners {list(view.winners)}")
    for spot, row in zip(Spot, chances(view), strict=True):
        odds = (f"{character} {chance:.3f}" for character, chance in zip(Character, row, strict=True) if chance)
        lines.append(f"{spot.name}: {', '.join(odds)}")
    return "\n".join(lines)


def information_state(view: View) -> str:
    """Everything that this seat has seen and done, in order."""
    return _whose(view) + view.events.fold(_recall, "", _recall)


def secrets(view: View) -> str:
    """What this seat alone has seen and chosen, in order."""
    return _whose(view) + "".join(_line(event) for event in view.events if type(event) in (events.Saw, events.Chose))


def _whose(view: View) -> str:
    return "spectator" if view.seat is None else f"seat {view.seat}"


def _recall(text: str, event: Event) -> str:
    # Questions and payments follow from the rest.
    return text if type(event) in (events.Asked, events.Paid) else text + _line(event)


@lru_cache(maxsize=4096)
def _line(event: Event) -> str:
    return f"\n{type(event).__name__.lower()} {_words(tuple(getattr(event, field.name) for field in fields(event)))}"


def _words(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(map(_words, value))
    return value.name if isinstance(value, Spot) else str(value)
