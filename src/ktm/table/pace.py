"""How long a table takes to show each event."""

from typing import Literal, TypeAlias, get_args

from ktm.game import events
from ktm.game.events import Event, Reason

Pace: TypeAlias = Literal["slow", "normal", "fast"]
PACES: tuple[Pace, ...] = get_args(Pace)

BOT_SECONDS: dict[Pace, float] = {"slow": 0.8, "normal": 0.3, "fast": 0.1}
"""A bot's pause before its turn, unless the table sets one."""
KNOWN_CARD_SECONDS = 1.2
"""For a card that its viewer was already sure of, and so need not put away."""

# Cards that move are shortened least, because following them is the game. A claim stays on screen until it is settled.
SECONDS: dict[type[Event], tuple[float, float, float]] = {
    events.Dealt: (2.4, 1.6, 1.0),
    events.Asked: (0.3, 0.15, 0.05),
    events.Looked: (1.5, 1.0, 0.5),
    events.Rotated: (2.4, 1.7, 1.2),
    events.Claimed: (1.8, 0.9, 0.4),
    events.Challenged: (1.2, 0.9, 0.45),
    events.Judged: (1.7, 1.3, 0.75),
    events.Called: (1.5, 1.0, 0.5),
    events.Shuffled: (2.8, 2.0, 1.4),
    events.Guessed: (1.9, 1.6, 0.9),
    events.Shown: (2.6, 1.9, 1.2),
    events.Named: (3.4, 2.8, 2.0),
    events.Paid: (1.5, 1.1, 0.55),
    events.Ended: (2.2, 1.8, 1.4),
}
_CONSEQUENCES = (Reason.FAILED_CHALLENGE, Reason.BLUFF_FINE, Reason.EXECUTIONER, Reason.FAILED_PEASANT)


def joins(event: Event, before: Event, pace: Pace) -> bool:
    """Whether the event is shown at once with the one before it, and so takes no time of its own."""
    if pace == "slow":
        return False
    match before:
        case events.Challenged() | events.Paid(Reason.PEEK):
            return True
        case events.Paid(Reason.KING):
            return type(event) is events.Called
        case events.Judged() | events.Guessed() | events.Shown():
            return type(event) is events.Paid and event.reason in _CONSEQUENCES
    return False


def seconds(event: Event, before: Event, pace: Pace) -> float:
    return 0 if joins(event, before, pace) else SECONDS[type(event)][PACES.index(pace)]
