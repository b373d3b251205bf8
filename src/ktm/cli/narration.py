"""Events as English sentences."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from ktm.game import events, moves
from ktm.game.cards import Character, Direction, Spot, rotated
from ktm.game.events import TREASURY, Event, Occasion, Question, Reason
from ktm.game.rules import Rules, changed_rules
from ktm.game.seating import Seat, Seating

_FINES = {
    Reason.PEEK: " for a peek",
    Reason.FAILED_CHALLENGE: " for the mistake",
    Reason.FAILED_PEASANT: " for the mistake",
    Reason.BLUFF_FINE: " as a fine",
}


class Narrator:
    """Tells any one stream of events, in order: a seat's, a spectator's, or everything that happened.

    `names` must already be safe to print: see `plain_text.display_names`.
    """

    def __init__(self, names: Sequence[str], *, you: Seat | None = None) -> None:
        self._you = you
        self._names = ["you" if seat == you else name for seat, name in enumerate(names)]
        self._seating = Seating.of(len(names))
        self._question: Question | None = None
        self._claimant: Seat | None = None

    def tell(self, event: Event) -> str | None:
        """A sentence or two, or None for an event that is not worth a word."""
        text = self._tell(event)
        return re.sub(r"(^|\. )you\b", r"\1You", text) if text and self._you is not None else text

    def _does(self, seat: Seat, verb: str) -> str:
        return f"{self._names[seat]} {self._form(seat, verb)}"

    def _form(self, seat: Seat, verb: str) -> str:
        return verb if seat == self._you else "is" if verb == "are" else f"{verb}s"

    def _tell(self, event: Event) -> str | None:
        names, does = self._names, self._does
        match event:
            case events.Dealt(starter, coins, treasury):
                places = [f"{name} at {spot.name}" for name, spot in zip(names, self._seating.spots, strict=True)]
                opening = "At the table are"
                if self._you is not None:
                    opening = f"You are{places.pop(self._you).removeprefix('you')}, with"
                purses = f"Each has {_coins(coins[0])}, and the treasury holds {treasury}."
                return f"{opening} {listed(places)}. {purses} {does(starter, 'start')}."
            case events.Asked():
                self._question = event.question
                return None
            case events.Looked():
                return self._look(event)
            case events.Saw(_, card):
                return f"It is {_the(card)}."
            case events.Rotated(seat, direction):
                return f"{does(seat, 'rotate')} the cards {direction}, so that A goes to {_landing(direction).name}."
            case events.Claimed(seat, claim):
                self._claimant = seat
                return f"{self._claim(seat, claim)}."
            case events.Chose(swap):
                return f"The secret plan is to {'swap them' if swap else 'leave them as they are'}."
            case events.Passed(seat):
                if self._seating.after(seat) != self._claimant:
                    return None
                return "Nobody challenges." if self._question is Question.CHALLENGE else "Nobody answers."
            case events.Challenged(seat, claimant):
                return f"{does(seat, 'challenge')} {names[claimant]}."
            case events.Judged(_, _, true):
                return "The claim is true." if true else "The claim is false, and comes to nothing."
            case events.Called(seat):
                return f'{does(seat, "ask")}, "Who is the Minister?"'
            case events.Shuffled(seat, first, second):
                return f"{does(seat, 'shuffle')} {first.name} and {second.name} out of sight."
            case events.Guessed(_, _, _, hit):
                return "The Executioner hits!" if hit else "The Executioner misses."
            case events.Shown(seat, card):
                outcome = "the card to prove it" if card is Character.PEASANT else f"{_the(card)} instead"
                return f"""{does(seat, "say")}, "I'm the Peasant", and {self._form(seat, "turn")} up {outcome}."""
            case events.Named(seat, characters, right):
                others = zip(self._seating.others(seat), characters, strict=True)
                naming = listed(f"{names[other]} as {_the(character)}" for other, character in others)
                return f"{does(seat, 'name')} {naming}. {'Right!' if right else 'Wrong.'}"
            case events.Paid():
                return self._payment(event)
            case events.Ended(winners):
                outcome = self._form(winners[0], "win") if len(winners) == 1 else "share the win"
                return f"{listed(names[winner] for winner in winners)} {outcome}."
        assert_never(event)

    def _look(self, look: events.Looked) -> str:
        looks = self._does(look.seat, "look")
        match look.occasion:
            case Occasion.OPENING | Occasion.CHALLENGE:
                return f"{looks} at the card on {look.spot.name}."
            case Occasion.PEEK | Occasion.EXECUTION:
                return f"{looks} at {'your' if look.seat == self._you else 'their'} own card."

    def _claim(self, seat: Seat, claim: moves.Claim) -> str:
        claims = f"{self._does(seat, 'claim')} {_the(claim.character)}"
        match claim:
            case moves.YesSir():
                return f"""{self._does(seat, "answer")} "Yes sir", and so {self._form(seat, "claim")} the Minister"""
            case moves.Minister(first, second):
                return f"{claims}, to shuffle {first.name} and {second.name}"
            case moves.Executioner(victim, guess):
                accused = self._does(self._seating.seat_at(victim), "are")
                return f"{claims}, and {self._form(seat, 'say')} that {accused} {_the(guess)}"
            case moves.Sheriff(victim):
                return f"{claims}, and {self._form(seat, 'pick')} {self._sitting_at(victim)} to pay double"
        return claims

    def _payment(self, paid: events.Paid) -> str:
        if paid.transfers[0].payee == TREASURY:
            payments = listed(f"{self._does(payer, 'pay')} {_coins(coins)}" for coins, payer, _ in paid.transfers)
            return f"{payments} to the treasury{_FINES.get(paid.reason, '')}."
        taken: Counter[str] = Counter()
        for coins, payer, _ in paid.transfers:
            taken["the treasury" if payer == TREASURY else self._names[payer]] += coins
        return f"{self._does(paid.seat, 'take')} {listed(f'{_coins(n)} from {payer}' for payer, n in taken.items())}."

    def _sitting_at(self, spot: Spot) -> str:
        return self._names[self._seating.seat_at(spot)]


def house_rules(rules: Rules) -> Iterator[str]:
    """One sentence, if any rule is not the usual one."""
    if changed := [f"{rule} is {value}" for rule, value in changed_rules(rules).items()]:
        yield f"House rules: {listed(changed)}."


def listed(items: Iterable[str]) -> str:
    """The items as "A, C and E"."""
    *rest, last = items
    return f"{', '.join(rest)} and {last}" if rest else last


def _the(character: Character) -> str:
    return f"the {character.title()}"


def _coins(count: int) -> str:
    return "1 coin" if count == 1 else f"{count} coins"


def _landing(direction: Direction) -> Spot:
    return Spot(rotated(tuple(Spot), direction).index(Spot.A))
