"""A few titles for the evening. Each goes to one player who clearly earned it, by their own moves."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ktm.game import events, moves
from ktm.game.events import Reason
from ktm.game.seating import Seat
from ktm.review.findings import Award, AwardKind, TurnReview
from ktm.review.turns import Turn

_MOST = 4
_LONG_SHOT = 0.25
"""Of a fair share."""
_LEAST: dict[AwardKind, int] = {
    "liar": 1,
    "detector": 2,
    "honest": 3,
    "pickpocket": 4,
    "gambler": 3,
    "dervish": 3,
    "doubter": 2,
}
"""The count that each needs, with the best titles first."""


def awards(turns: Sequence[Turn], reviews: Sequence[TurnReview], winners: Sequence[Seat]) -> list[Award]:
    earned: list[Award] = []
    if len(winners) == 1 and not any(turn.stand_in for turn in turns if turn.seat in winners):
        low = min(review["chances"][winners[0]] for review in reviews)
        if low < _LONG_SHOT / len(reviews[0]["coins"]):
            earned.append({"kind": "comeback", "seat": winners[0], "count": max(1, round(100 * low))})
    counts = _count(turns, reviews)
    for kind, least in _LEAST.items():
        (seat, most), (_, second), *_ = [*counts[kind].most_common(2), (0, 0), (0, 0)]
        if most >= least and most > second:
            earned.append({"kind": kind, "seat": seat, "count": most})
    # Everyone's first title comes before anyone's second.
    seats = [award["seat"] for award in earned]
    order = sorted(range(len(earned)), key=lambda place: seats[:place].count(seats[place]))
    return [earned[place] for place in order[:_MOST]]


def _count(turns: Sequence[Turn], reviews: Sequence[TurnReview]) -> dict[AwardKind, Counter[Seat]]:
    counts: dict[AwardKind, Counter[Seat]] = defaultdict(Counter)
    claims = [claim for review in reviews for claim in review["claims"] if not claim["stand_in"]]
    fibbers = {claim["seat"] for claim in claims if not claim["true"]}
    for claim in claims:
        seat = claim["seat"]
        counts["liar"][seat] += (
            claim["label"] == "bluff" and not claim["challenged"] and claim["character"] != "peasant"
        )
        counts["gambler"][seat] += claim["label"] == "gamble"
        counts["honest"][seat] += seat not in fibbers
    for turn in turns:
        judged = iter(event for event in turn.events if isinstance(event, events.Judged))
        for decision in turn.decisions:
            if isinstance(decision.move, moves.Challenge):
                counts["doubter" if next(judged).true else "detector"][decision.seat] += not decision.stand_in
            counts["dervish"][decision.seat] += isinstance(decision.move, moves.Rotate) and not decision.stand_in
        for event in () if turn.stand_in else turn.events:
            if isinstance(event, events.Paid) and event.reason is Reason.THIEF:
                counts["pickpocket"][event.seat] += sum(transfer.coins for transfer in event.transfers)
    return counts
