"""A review in English, for the terminal."""

from collections.abc import Iterator, Sequence

from ktm.cli.narration import Narrator
from ktm.game import events
from ktm.game.cards import Character, Spot
from ktm.game.events import Question
from ktm.game.game import Game
from ktm.game.seating import Seat
from ktm.review.findings import AwardKind, Label, PointKind, Review, TurningPoint, TurnReview, Verdict

_LABELS: dict[Label, str] = {
    "true": "true",
    "bluff": "a bluff",
    "gamble": "a gamble at {chance:.0%}, and {outcome}",
    "lost_track": "lost track",
}
_POINTS: dict[PointKind, str] = {
    "missed_win": "{name} had a sure win, and missed it.",
    "handed_win": "{name} handed {next} a sure win.",
    "left_win": "{next} had a sure win waiting, and {name} left it there.",
    "ended_behind": "{name} emptied the treasury while someone else was richer.",
    "swing": "{name}'s chance of winning jumped from {before:.0%} to {after:.0%}.",
}
_AWARDS: dict[AwardKind, str] = {
    "comeback": "The Phoenix: {name} won from a chance of {count}%.",
    "liar": "Silver Tongue: {name} got away with bluffing ({count} unchallenged).",
    "detector": "Hawk's Eye: {name} caught {count} false claims.",
    "honest": "Honest Soul: {name} made {count} claims, all true.",
    "pickpocket": "Light Fingers: {name} stole {count} coins.",
    "gambler": "Fortune's Friend: {name} made {count} claims without being sure.",
    "dervish": "The Whirlwind: {name} rotated {count} times.",
    "doubter": "Doubting Mind: {name} challenged {count} true claims.",
}
_BLOCKS = " .:-=+*#%@"
_CHART_WIDTH = 60


def commentary(game: Game, review: Review, names: Sequence[str], viewer: Seat | None) -> Iterator[str]:
    """With the cards face up, or as `viewer` saw the game."""
    for number, (turn, sentences) in enumerate(zip(review["turns"], _told(game, names, viewer), strict=False)):
        if (seat := turn["seat"]) is not None:
            yield from ("", f"Turn {number}: {names[seat]}{' (a stand-in played)' if turn['stand_in'] else ''}")
        yield from (f"  {sentence}" for sentence in sentences)
        yield from (f"  > {_verdict(claim, names)}" for claim in turn["claims"] if viewer in (None, claim["seat"]))
        yield from (f"  ! {_point(p, review, names)}" for p in review["turning_points"] if p["turn"] == number)
        yield f"  Cards: {_cards(turn, viewer)}"
        standings = zip(names, turn["coins"], turn["chances"], strict=True)
        yield "  Coins and chances: " + ", ".join(f"{name} {coins} ({chance:.0%})" for name, coins, chance in standings)

    yield from ("", f"Chance of winning, from the first turn to the last ({_BLOCKS[1:]} is 10% to 100%)")
    shown = review["turns"][::-1][:: -(-len(review["turns"]) // _CHART_WIDTH)][::-1]
    for seat, name in enumerate(names):
        yield f"  |{''.join(_BLOCKS[min(9, int(10 * turn['chances'][seat]))] for turn in shown)}| {name}"
    if review["turning_points"]:
        yield from ("", "Turning points")
        yield from (f"  Turn {point['turn']}: {_point(point, review, names)}" for point in review["turning_points"])
    if review["awards"]:
        yield from ("", "Awards")
        yield from ("  " + _AWARDS[a["kind"]].format(name=names[a["seat"]], count=a["count"]) for a in review["awards"])
    if not review["winners"]:
        yield from ("", "The record stops before the end of the game.")


def _told(game: Game, names: Sequence[str], viewer: Seat | None) -> list[list[str]]:
    """The sentences of the opening, and of each turn."""
    narrator = Narrator(names)
    turns: list[list[str]] = [[]]
    for event in game.view(viewer).events:
        if isinstance(event, events.Asked) and event.question is Question.TURN:
            turns.append([])
        if sentence := narrator.tell(event):
            turns[-1].append(sentence)
    return turns


def _verdict(claim: Verdict, names: Sequence[str]) -> str:
    label = _LABELS[claim["label"]].format(chance=claim["chance"], outcome="right" if claim["true"] else "wrong")
    name = names[claim["seat"]] + ("'s stand-in" if claim["stand_in"] else "")
    return f"{name} as the {claim['character'].title()}: {label}."


def _point(point: TurningPoint, review: Review, names: Sequence[str]) -> str:
    seat, turn = point["seat"], point["turn"]
    before, after = (review["turns"][number]["chances"][seat] for number in (turn - 1, turn))
    return _POINTS[point["kind"]].format(
        name=names[seat], next=names[(seat + 1) % len(names)], before=before, after=after
    )


def _cards(turn: TurnReview, viewer: Seat | None) -> str:
    if viewer is None:
        return ", ".join(f"{spot.name} {card.title()}" for spot, card in zip(Spot, turn["cards"], strict=True))
    return "; ".join(f"{spot.name} {_likeliest(odds)}" for spot, odds in zip(Spot, turn["odds"][viewer], strict=True))


def _likeliest(odds: list[float]) -> str:
    best = [character.title() for character, chance in zip(Character, odds, strict=True) if chance == max(odds)]
    return f"{'/'.join(best) if len(best) <= 3 else f'any of {len(best)}'} {max(odds):.0%}"
