"""The turns on which the game was won, lost or nearly so. A stand-in's moves are held against nobody."""

from collections.abc import Iterator, Sequence

from ktm.game import events
from ktm.game.seating import Seat
from ktm.review.findings import PointKind, TurningPoint, TurnReview
from ktm.review.turns import Turn

_SWING = 0.25
_MOST_SWINGS = 2


def turning_points(turns: Sequence[Turn], reviews: Sequence[TurnReview], winners: Sequence[Seat]) -> list[TurningPoint]:
    points = list(_blunders(turns, reviews, winners))
    explained = {point["turn"] for point in points}
    swings = []
    for number in range(1, len(turns) - 1):  # The last turn's swing is only the result.
        rises = [
            now - then for now, then in zip(reviews[number]["chances"], reviews[number - 1]["chances"], strict=True)
        ]
        if max(rises) >= _SWING and number not in explained:
            swings.append((max(rises), number, rises.index(max(rises))))
    for _, number, seat in sorted(swings, reverse=True)[:_MOST_SWINGS]:
        points.append({"turn": number, "kind": "swing", "seat": seat, "move": None})
    return sorted(points, key=lambda point: point["turn"])


def _changed(reviews: Sequence[TurnReview], number: int) -> bool:
    """Whether the turn moved cards or coins. A win that came only from learning something was not handed over."""
    before, after = reviews[number - 1], reviews[number]
    return (before["cards"], before["coins"]) != (after["cards"], after["coins"])


def _blunders(turns: Sequence[Turn], reviews: Sequence[TurnReview], winners: Sequence[Seat]) -> Iterator[TurningPoint]:
    for number, turn in enumerate(turns):
        if turn.seat is None or turn.stand_in:
            continue
        is_last = number == len(turns) - 1
        if is_last and not winners:
            return  # The record may stop in the middle of this turn.
        if turn.sure_win and not turn.just_back and not (is_last and turn.seat in winners):
            yield {"turn": number, "kind": "missed_win", "seat": turn.seat, "move": turn.sure_win.notation}
        if not is_last and turns[number + 1].sure_win and (turn.next_had_sure_win or _changed(reviews, number)):
            kind: PointKind = "left_win" if turn.next_had_sure_win else "handed_win"
            yield {"turn": number, "kind": kind, "seat": turn.seat, "move": None}
        if is_last and not reviews[number]["treasury"]:
            ender = events.last_to_take_from_treasury(turn.events)
            assert ender is not None
            if ender not in winners and not any(made.stand_in for made in turn.decisions if made.seat == ender):
                yield {"turn": number, "kind": "ended_behind", "seat": ender, "move": None}
