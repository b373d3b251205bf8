"""Why a move is worth making, as facts that are true of it and that its seat could know.

Each kind of fact has a phrase, `reason.KIND`. Every chance is by the seat's exact odds.
"""

from collections.abc import Iterator
from math import isclose
from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from ktm.bots import endgame
from ktm.bots.choosing import question_for
from ktm.bots.memory import witnesses_of
from ktm.game import moves
from ktm.game.cards import Character, Direction, Spot, rotated
from ktm.game.events import TREASURY, Claimed, Question, Shuffled
from ktm.game.moves import Move
from ktm.game.previews import Purses, purses_after, purses_after_challenge, purses_after_failed_peasant, purses_of
from ktm.game.seating import Seat
from ktm.game.view import View
from ktm.odds import layouts
from ktm.odds.knowledge import chance_of_naming, public_weights_for, weights_for

FactKind: TypeAlias = Literal[
    "wins", "shares", "look_rival", "look_spare", "brings", "takes", "takes_seen", "escapes", "free", "peek",
    "holds", "may_hold", "bluff", "bluff_unseen", "pays", "taxes", "guess", "confuses", "mixes", "naming",
    "refills", "false", "doubt", "stops_end", "stops_loss", "shows", "free_look", "true", "likely", "risk",
    "harmless", "let_go", "not_minister", "ends_behind", "stays_quiet", "tops_up", "waits", "futile", "tests",
]  # fmt: skip


class Fact(TypedDict):
    kind: FactKind
    seat: NotRequired[int]
    character: NotRequired[Character]
    chance: NotRequired[float]
    coins: NotRequired[int]


_LIKELY = 0.5
_DANGERS = (Character.PEASANT, Character.KING, Character.EXECUTIONER, Character.THIEF)
"""In a rival's hands, the worst first."""


def reasons(view: View, move: Move) -> list[Fact]:
    """One or two facts."""
    weights = weights_for(view)
    if isinstance(move, moves.Look):
        spots = view.spots
        return [
            {"kind": "look_rival", "seat": spots.index(move.spot)} if move.spot in spots else {"kind": "look_spare"}
        ]
    if not isinstance(move, moves.Name) and (alone := endgame.sure_wins(view, weights).get(move)) is not None:
        return [{"kind": "wins" if alone else "shares"}]
    return list(_Facts(view).about(move))[:2]


def _sure_failure(fine: int) -> Fact:
    return {"kind": "refills", "coins": fine} if fine else {"kind": "futile"}


class _Facts:
    def __init__(self, view: View) -> None:
        self.view, self.asked, self.weights = view, question_for(view), weights_for(view)
        self.seat, self.spots, self.purses = self.asked.seat, view.spots, purses_of(view)
        self.own, self.odds = self.spots[self.seat], layouts.rounded_by_spot(self.weights)
        self.rivals = view.seating.following(self.seat)

    def about(self, move: Move) -> Iterator[Fact]:
        claim = self.view.claim
        match move:
            case moves.Rotate(direction):
                yield from list(self._rotation(direction)) or [{"kind": "free"}]
            case moves.Peek():
                yield self._peek()
            case moves.Peasant() | moves.Name():
                yield self._naming(move)
            case moves.Challenge() if claim:
                yield from self._challenge(claim)
            case moves.Pass() if claim and self.asked.question is Question.CHALLENGE:
                yield from self._pass(claim)
            case moves.Pass():
                yield self._silence()
            case _ if isinstance(move, moves.Claim):
                yield self._holding(move.character)
                yield from self._act(move)

    def _chance(self, spot: Spot, character: Character) -> float:
        return self.odds[spot][layouts.COLUMN[character]]

    def _likeliest(self, spot: Spot) -> tuple[Character, float]:
        return max(zip(Character, self.odds[spot], strict=True), key=lambda pair: pair[1])

    def _witness(self, *spots: Spot) -> Seat | None:
        """The next rival who has seen one of these cards since it was last shuffled."""
        witnesses = witnesses_of(self.view)
        return next((rival for rival in self.rivals if any(rival in witnesses[spot] for spot in spots)), None)

    def _rotation(self, direction: Direction) -> Iterator[Fact]:
        arriving, chance = self._likeliest(rotated(tuple(Spot), direction)[self.own])
        if chance >= _LIKELY and arriving in _DANGERS:
            yield {"kind": "brings", "character": arriving, "chance": chance}
        witnesses = witnesses_of(self.view)
        held = [
            (card, rival)
            for card in _DANGERS
            for rival in self.rivals
            if self._chance(self.spots[rival], card) >= _LIKELY
        ]
        for card, rival in sorted(held, key=lambda pair: pair[1] not in witnesses[self.spots[pair[1]]])[:1]:
            kind: FactKind = "takes_seen" if rival in witnesses[self.spots[rival]] else "takes"
            yield {"kind": kind, "seat": rival, "character": card, "chance": self._chance(self.spots[rival], card)}
        if (witness := self._witness(self.own)) is not None:
            yield {"kind": "escapes", "seat": witness}

    def _peek(self) -> Fact:
        if (chance := max(self.odds[self.own])) < 1:
            return {"kind": "peek", "chance": chance}
        cost = self.view.rules.peek_cost
        return {"kind": "tops_up", "coins": cost} if cost else {"kind": "waits"}

    def _holding(self, character: Character) -> Fact:
        chance = self._chance(self.own, character)
        if chance:
            return {"kind": "holds" if chance == 1 else "may_hold", "character": character, "chance": chance}
        return {"kind": "bluff_unseen" if self._is_unseen(character) else "bluff"}

    def _is_unseen(self, character: Character) -> bool:
        """Whether no rival has kept sight of this seat's card, and public facts leave it that character."""
        shufflers = {event.seat for event in self.view.events if isinstance(event, Shuffled)}
        if self.view.rules.minister_knows and shufflers - {self.seat}:  # Such a Minister loses sight of nothing.
            return False
        is_possible = (public_weights_for(self.view) * layouts.holding(self.own, character)).any()
        return bool(is_possible) and self._witness(self.own) is None

    def _act(self, claim: moves.Claim) -> Iterator[Fact]:
        after = purses_after(self.view, self.seat, claim)
        gain = after[self.seat] - self.purses[self.seat]
        match claim:
            case moves.Minister(first, second):
                witness = self._witness(first, second)
                yield {"kind": "mixes"} if witness is None else {"kind": "confuses", "seat": witness}
            case moves.Executioner(spot, guess):
                victim, chance = self.spots.index(spot), self._chance(spot, guess)
                if chance and gain:
                    yield {"kind": "guess", "seat": victim, "character": guess, "chance": chance, "coins": gain}
                else:
                    yield {"kind": "tests", "seat": victim, "character": guess} if 0 < chance < 1 else {"kind": "waits"}
            case moves.Sheriff():
                taxes = after[TREASURY] - self.purses[TREASURY]
                yield {"kind": "taxes", "coins": taxes} if taxes else {"kind": "waits"}
            case _:
                yield {"kind": "pays", "coins": gain}

    def _naming(self, move: Move) -> Fact:
        if isinstance(move, moves.Name):
            chance = chance_of_naming(self.view, self.weights, move)
        else:
            chance = layouts.best_chance(self.weights, self.own, Character.PEASANT, self.spots)
        if chance:
            shown = 1.0 if isclose(chance, 1) else min(max(round(chance, 3), 0.001), 0.999)
            return {"kind": "naming", "chance": shown, "coins": self.view.treasury}
        failed = purses_after_failed_peasant(self.purses, self.view.rules, self.seat)
        return _sure_failure(failed[TREASURY] - self.view.treasury)

    def _stakes(self, claim: Claimed) -> tuple[float, int, int]:
        """The chance that it is true, what its act could cost this seat, and what a wrong challenge would."""
        fined = purses_after_challenge(self.purses, self.view.rules, claim.seat, self.seat, true=True)
        act, mine = claim.claim, self.purses[self.seat]
        must_miss = isinstance(act, moves.Executioner) and not self._chance(act.victim, act.guess)
        harm = 0 if must_miss else mine - purses_after(self.view, claim.seat, act)[self.seat]
        return self._chance(self.spots[claim.seat], act.character), harm, mine - fined[self.seat]

    def _empties_treasury(self, after: Purses) -> bool:
        """Under `king_pays_answer`, the King may have emptied it already."""
        return self.view.treasury > 0 and not after[TREASURY]

    def _challenge(self, claim: Claimed) -> Iterator[Fact]:
        true, harm, fine = self._stakes(claim)
        if true == 1:
            yield _sure_failure(fine)
            return
        yield {"kind": "doubt", "chance": round(1 - true, 3)} if true else {"kind": "false"}
        if self._empties_treasury(purses_after(self.view, claim.seat, claim.claim)):
            yield {"kind": "stops_end"}
        elif harm > 0:
            yield {"kind": "stops_loss", "coins": harm}
        elif self._likeliest(self.spots[claim.seat])[1] < 1:
            yield {"kind": "shows", "coins": fine} if true and fine else {"kind": "free_look"}

    def _pass(self, claim: Claimed) -> Iterator[Fact]:
        true, harm, fine = self._stakes(claim)
        if true >= _LIKELY:
            yield {"kind": "true"} if true == 1 else {"kind": "likely", "chance": true}
        else:
            if not true:
                yield {"kind": "false"}
            yield {"kind": "let_go", "coins": harm} if harm > 0 else {"kind": "harmless"}
        if true and fine:
            yield {"kind": "risk", "coins": fine}

    def _silence(self) -> Fact:
        after, chance = purses_after(self.view, self.seat, moves.YesSir()), self._chance(self.own, Character.MINISTER)
        if self._empties_treasury(after) and after[self.seat] < max(after):
            return {"kind": "ends_behind"}
        return {"kind": "not_minister", "chance": round(1 - chance, 3)} if chance < _LIKELY else {"kind": "stays_quiet"}
