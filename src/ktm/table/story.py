"""A game as a run of scenes to show, one at a time.

Scenes come from views. The spectator's view gives the scenes, and a seat's view adds what that seat alone was shown.
Passes make no scene, so the story never tells who has answered a sealed question.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, cast

from ktm.game import events
from ktm.game.events import TREASURY, Event, Question
from ktm.game.seating import Seat
from ktm.game.view import View
from ktm.table.messages import ClaimInfo, Scene

_SECONDS: dict[type[Event], float] = {
    events.Dealt: 2.4,
    events.Asked: 0.3,
    events.Looked: 1.5,
    events.Rotated: 2.4,
    events.Claimed: 1.8,
    events.Challenged: 1.2,
    events.Judged: 1.7,
    events.Called: 1.5,
    events.Shuffled: 2.8,
    events.Guessed: 1.9,
    events.Shown: 2.6,
    events.Named: 3.4,
    events.Paid: 1.5,
    events.Ended: 2.2,
}


def seconds(event: Event) -> float:
    """How long a scene takes to show."""
    return _SECONDS[type(event)]


def _is_scene(event: Event) -> bool:
    return event.question is Question.TURN if type(event) is events.Asked else type(event) in _SECONDS


@dataclass(slots=True)
class _Secrets:
    """What one seat alone was shown, by the index of the scene that it belongs to."""

    read: int = 0
    scenes: int = 0
    swap: bool | None = None
    at: dict[int, dict[str, object]] = field(default_factory=dict)

    def follow(self, view: View) -> None:
        for event in view.events[self.read :]:
            self.scenes += _is_scene(event)
            match event:
                case events.Saw():
                    self.at[self.scenes - 1] = {"card": event.card}
                case events.Chose():
                    self.swap = event.swap
                case events.Shuffled() if event.seat == view.seat and self.swap is not None:
                    self.at[self.scenes - 1] = {"swapped": self.swap}
        self.read = len(view.events)


class Story:
    def __init__(self, first: int, *, paced: bool) -> None:
        self.first = first
        """The id of the first scene. Ids run on from one game at a table to the next."""
        self._paced = paced
        self._read = 0
        self._scenes: list[Event] = []
        self._turns: list[int] = []
        self._rounds: dict[int, int] = {}
        self._secrets: dict[Seat, _Secrets] = {}
        self._latest: tuple[range, list[dict[str, Any]]] = (range(0), [])
        """The scenes that were last described. Everyone at a table asks for the same ones."""

    @property
    def last(self) -> int:
        return self.first + len(self._scenes) - 1

    @property
    def last_turn(self) -> int:
        """The id at which the last complete turn began."""
        return self.first + (self._turns[-2] if len(self._turns) > 1 else 0)

    @property
    def turn(self) -> Seat:
        """Whose turn it is, once the turns have begun."""
        return cast(events.Asked, self._scenes[self._turns[-1]]).seat

    def follow(self, public: View) -> list[Event]:
        """Catches up with the spectator's view, and returns the new scenes."""
        new = [event for event in public.events[self._read :] if _is_scene(event)]
        self._read = len(public.events)
        for event in new:
            if type(event) is events.Asked:
                self._rounds[len(self._scenes)] = len(self._turns) // len(public.players) + 1
                self._turns.append(len(self._scenes))
            self._scenes.append(event)
        return new

    def after(self, scene_id: int, views: Iterable[View]) -> list[Scene]:
        """The later scenes, as someone who holds these seats' views was shown them."""
        wanted = range(max(0, scene_id + 1 - self.first), len(self._scenes))
        if wanted and wanted != self._latest[0]:
            self._latest = wanted, [self._describe(index) for index in wanted]
        scenes = self._latest[1].copy() if wanted else []
        for view in views if any(scene["type"] in ("looked", "shuffled") for scene in scenes) else ():
            secrets = self._secrets.setdefault(cast(Seat, view.seat), _Secrets())
            secrets.follow(view)
            scenes = [scene | secrets.at.get(index, {}) for index, scene in zip(wanted, scenes, strict=True)]
        return cast(list[Scene], scenes)

    def matters_once(self, after: int, until: int, seats: list[Seat]) -> bool:
        """Whether any of these scenes must not be shown twice to these seats: their own look, or cards that move."""
        return any(
            event.seat in seats if type(event) is events.Looked else type(event) in (events.Rotated, events.Shuffled)
            for event in self._scenes[max(0, after + 1 - self.first) : max(0, until + 1 - self.first)]
        )

    def _describe(self, index: int) -> dict[str, Any]:
        event = self._scenes[index]
        scene = {"id": self.first + index, "seconds": seconds(event) if self._paced else 0, **_details(event)}
        if index in self._rounds:
            scene["round"] = self._rounds[index]
        return scene


def claim_info(event: events.Claimed) -> ClaimInfo:
    return {"seat": event.seat, "character": event.claim.character, "move": str(event.claim)}


def _details(event: Event) -> dict[str, Any]:
    match event:
        case events.Asked(seat):
            return {"type": "turn", "seat": seat}
        case events.Claimed():
            return {"type": "claimed", **claim_info(event)}
        case events.Paid(reason, seat, transfers):
            payments = [{"coins": n, "payer": _purse(payer), "payee": _purse(payee)} for n, payer, payee in transfers]
            return {"type": "paid", "seat": seat, "reason": reason, "payments": payments}
        case events.Looked(seat, spot, occasion):
            return {"type": "looked", "seat": seat, "spot": spot.name, "occasion": occasion}
        case events.Rotated(seat, direction):
            return {"type": "rotated", "seat": seat, "direction": direction}
        case events.Challenged(seat, claimant):
            return {"type": "challenged", "seat": seat, "claimant": claimant}
        case events.Judged(seat, character, true):
            return {"type": "judged", "seat": seat, "character": character, "true": true}
        case events.Called(seat):
            return {"type": "called", "seat": seat}
        case events.Shuffled(seat, first, second):
            return {"type": "shuffled", "seat": seat, "spots": [first.name, second.name]}
        case events.Guessed(seat, victim, guess, hit):
            return {"type": "guessed", "seat": seat, "victim": victim, "guess": guess, "hit": hit}
        case events.Shown(seat, card):
            return {"type": "shown", "seat": seat, "card": card}
        case events.Named(seat, characters, right):
            return {"type": "named", "seat": seat, "characters": list(characters), "right": right}
        case events.Dealt(starter):
            return {"type": "dealt", "seat": starter}
        case events.Ended(winners):
            return {"type": "ended", "winners": list(winners)}
    raise TypeError(f"{event} is not a scene")


def _purse(purse: events.Purse) -> Seat | None:
    return None if purse == TREASURY else purse
