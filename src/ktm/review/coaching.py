"""The coach's word on each decision, and on each player's game."""

from collections.abc import Iterator, Sequence

from ktm.bots import coach
from ktm.bots.rivals import Bots
from ktm.game import events, moves
from ktm.game.seating import Seat
from ktm.odds.knowledge import chance_of_holding, chance_of_naming, weights_for
from ktm.review.findings import Advice, Gamble, Summary
from ktm.review.turns import Decision, Turn

_MOMENTS = 3


def advice(turn: Turn, number: int, bots: Bots) -> Iterator[Advice]:
    for decision in turn.decisions:
        if (asked := decision.view.asked) and len(asked.moves) > 1:
            advised = coach.advise(decision.view, bots)
            judged = advised.judge(decision.move)
            yield {
                "move": decision.index,
                "seat": decision.seat,
                "played": str(decision.move),
                "best": str(advised.best),
                "loss": judged.loss,
                "sound": judged.loss < coach.NEGLIGIBLE,
                "costly": judged.costly,
                "reason": judged.reason,
                "comment": judged.comment,
                "question": asked.question,
                "turn": number,
                "stand_in": decision.stand_in,
            }


def gambles(turn: Turn) -> Iterator[Gamble]:
    """The moves that turned on a card which the player could not be sure of, and that were put to the test."""
    judged = {event.seat: event.true for event in turn.events if isinstance(event, events.Judged)}
    for decision in turn.decisions:
        for chance, came_off in _tests(decision, turn, judged):
            if 1e-9 < chance < 1 - 1e-9:
                yield {"move": decision.index, "seat": decision.seat, "chance": round(chance, 3), "came_off": came_off}


def _tests(decision: Decision, turn: Turn, judged: dict[Seat, bool]) -> Iterator[tuple[float, bool]]:
    seat, view, move = decision.seat, decision.view, decision.move
    if isinstance(move, moves.Peasant) or (isinstance(move, moves.Claim) and seat in judged):
        yield chance_of_holding(view, seat, move.character), decision.card is move.character
    if isinstance(move, moves.Challenge) and view.claim:
        yield 1 - chance_of_holding(view, view.claim.seat, view.claim.claim.character), not judged[view.claim.seat]
    for event in turn.events:
        if isinstance(event, events.Named) and isinstance(move, moves.Name):
            yield chance_of_naming(view, weights_for(view), move), event.right
        if isinstance(event, events.Guessed) and isinstance(move, moves.Executioner) and seat not in judged:
            yield chance_of_holding(view, event.victim, event.guess), event.hit


def challenges(seat: Seat, turns: Sequence[Turn]) -> Iterator[bool]:
    """For each that the player made themselves: did it catch a false claim?"""
    for turn in turns:
        judged = {event.seat: event.true for event in turn.events if isinstance(event, events.Judged)}
        for made in turn.decisions:
            if made.seat == seat and not made.stand_in and isinstance(made.move, moves.Challenge) and made.view.claim:
                yield not judged[made.view.claim.seat]


def summary(seat: Seat, turns: Sequence[Turn], advised: Sequence[Advice], risked: Sequence[Gamble]) -> Summary:
    caught = list(challenges(seat, turns))
    own = [each for each in advised if each["seat"] == seat and not each["stand_in"]]
    own_moves = {each["move"] for each in own}
    risks = [each for each in risked if each["move"] in own_moves]
    costly = sorted((each for each in own if each["costly"]), key=lambda each: -each["loss"])
    return {
        "decisions": len(own),
        "sound": sum(each["sound"] for each in own),
        "moments": [each["move"] for each in costly[:_MOMENTS]],
        "gambles": len(risks),
        "came_off": sum(each["came_off"] for each in risks),
        "expected": round(sum(each["chance"] for each in risks), 1),
        "challenges": len(caught),
        "caught": sum(caught),
    }
