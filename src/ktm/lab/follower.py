"""A seat's view, rebuilt from the scenes that a table sends it. Scenes leave out questions and passes."""

from typing import Any, cast

from ktm.game import events, legal, moves
from ktm.game.cards import Character, Direction, Spot
from ktm.game.events import TREASURY, Event, Occasion, Question, Reason
from ktm.game.history import History
from ktm.game.notation import parse
from ktm.game.rules import Rules
from ktm.game.seating import Seat, Seating
from ktm.game.view import View


class Follower:
    def __init__(self, state: Any) -> None:
        self._seat: Seat = state["seat"]
        self._names = tuple(player["name"] for player in state["players"])
        self._rules = Rules(**state["settings"]["rules"])
        self._history = History()
        self._coins: list[int] = []
        self._waiting: list[Seat] = []
        """Those who may answer the open claim or call, in turn order."""
        self._question = Question.CHALLENGE
        self._just_rotated: set[Seat] = set()
        self._swap: bool | None = None

    def view(self, question: str) -> View:
        """When the seat is asked. An answer counts only if all before it pass, so that is the case that it shows."""
        history = self._history
        if question in (Question.CHALLENGE, Question.CALL):
            history = history.branch().extended(self._passes_until(self._seat))
        elif question == Question.LOOK:
            history = history.branch().extended([self._asked(Question.LOOK, self._seat)])
        return View.of(self._seat, self._names, self._rules, history)

    def note_move(self, move: str) -> None:
        """Under `minister_knows`, a claim's scene has no secret in it."""
        if isinstance(minister := parse(move), moves.Minister):
            self._swap = minister.swap

    def follow(self, scene: Any) -> None:
        is_answer = scene["type"] == "challenged" or scene.get("move") == "yes-sir"
        passes, self._waiting = self._passes_until(scene["seat"] if is_answer else None), []
        self._coins = scene["after"]["coins"]
        self._history = self._history.extended([*passes, *self._events_of(scene)])

    def _passes_until(self, answerer: Seat | None) -> list[Event]:
        told: list[Event] = []
        for seat in self._waiting:
            told.append(self._asked(self._question, seat))
            if seat == answerer:
                break
            told.append(events.Passed(seat))
        return told

    def _asked(self, question: Question, seat: Seat) -> Event:
        return legal.ask(question, seat, len(self._names), self._rules, self._coins[seat], seat in self._just_rotated)

    def _open(self, question: Question, seat: Seat) -> None:
        self._question, self._waiting = question, Seating.of(len(self._names)).following(seat)

    def _events_of(self, scene: Any) -> list[Event]:
        seat = scene.get("seat")
        match scene["type"]:
            case "dealt":
                return [events.Dealt(seat, tuple(self._coins), scene["after"]["treasury"])]
            case "turn":
                asked = self._asked(Question.TURN, seat)
                self._just_rotated.discard(seat)
                return [asked]
            case "looked":
                spot, occasion = Spot[scene["spot"]], Occasion(scene["occasion"])
                question = [self._asked(Question.LOOK, seat)] if occasion is Occasion.OPENING else []
                seen = [events.Saw(spot, Character(scene["card"]))] if "card" in scene else []
                return [*question, events.Looked(seat, spot, occasion), *seen]
            case "rotated":
                self._just_rotated.add(seat)
                return [events.Rotated(seat, Direction(scene["direction"]))]
            case "claimed":
                self._open(Question.CHALLENGE, seat)
                claim, swap = events.Claimed(seat, cast(moves.Claim, parse(scene["move"]))), self._swap
                has_secret = seat == self._seat and isinstance(claim.claim, moves.Minister)
                return [claim, events.Chose(swap)] if has_secret and swap is not None else [claim]
            case "challenged":
                return [events.Challenged(seat, scene["claimant"])]
            case "judged":
                return [events.Judged(seat, Character(scene["character"]), scene["true"])]
            case "called":
                self._open(Question.CALL, seat)
                return [events.Called(seat)]
            case "shuffled":  # A stand-in may have chosen the secret, if the bot was too slow.
                secret = [events.Chose(scene["swapped"])] if scene.get("swapped", self._swap) != self._swap else []
                return [*secret, events.Shuffled(seat, *(Spot[spot] for spot in scene["spots"]))]
            case "guessed":
                return [events.Guessed(seat, scene["victim"], Character(scene["guess"]), scene["hit"])]
            case "shown":
                shown = events.Shown(seat, Character(scene["card"]))
                return [shown, self._asked(Question.NAME, seat)] if shown.card is Character.PEASANT else [shown]
            case "named":
                return [events.Named(seat, tuple(map(Character, scene["characters"])), scene["right"])]
            case "paid":
                return [events.Paid(Reason(scene["reason"]), seat, tuple(map(_transfer, scene["payments"])))]
            case "ended":
                return [events.Ended(tuple(scene["winners"]))]
        return []


def _transfer(payment: Any) -> events.Transfer:
    payer, payee = (TREASURY if payment[end] is None else payment[end] for end in ("payer", "payee"))
    return events.Transfer(payment["coins"], payer, payee)
