"""`ktm review`."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ktm.cli.coach import percent, points, reason
from ktm.cli.errors import UserError
from ktm.cli.house_rules import describe_changes
from ktm.cli.phrases import phrase
from ktm.cli.plain_text import display_names
from ktm.cli.records import RecordFile, load
from ktm.game.cards import Character, Spot
from ktm.game.game import Game
from ktm.game.notation import either, quote
from ktm.game.seating import Seat, Seating

if TYPE_CHECKING:
    from ktm.review.findings import Advice, Review, TurningPoint, Verdict

_SHADES = " .:-=+*#%@"
_CHART_WIDTH = 60


def review(
    file: RecordFile,
    seen_by: Annotated[
        str | None, Option("--as", metavar="PLAYER", help="A name or a spot: show the game as that player saw it.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the whole review as JSON.")] = False,
) -> None:
    """Review a recorded game: bluffs, turning points, chances of winning, awards and better moves."""
    from ktm.review.review import review as analyse

    game = load(file)
    viewer = None if seen_by is None else _seat_of(seen_by, game.players)
    found, names = analyse(game.record()), display_names(game.players)
    print(
        json.dumps(found)
        if as_json
        else "\n".join([*_turns(game, found, names, viewer), *_summary(found, names), *_coaching(found, names, viewer)])
    )


def _seat_of(typed: str, players: tuple[str, ...]) -> Seat:
    spots = [spot.name for spot in Seating.of(len(players)).spots]
    for labels in (players, spots, [name.strip().partition(" ")[0] for name in players]):
        seats = [seat for seat, label in enumerate(labels) if label.strip().casefold() == typed.strip().casefold()]
        if len(seats) == 1:
            return seats[0]
    raise UserError(
        f"--as {quote(typed)}: choose {either([*(quote(name) for name in players if name not in spots), *spots])}"
    )


def _turns(game: Game, found: "Review", names: Sequence[str], viewer: Seat | None) -> Iterator[str]:
    """With the cards face up, or as `viewer` saw the game."""
    from ktm.cli.narration import Narrator, cards_line

    lines = Narrator(names, range(len(names)) if viewer is None else [viewer]).follow(game)
    told = {number: list(group) for number, group in groupby(lines, lambda line: line.turn)}
    noted = (each for each in found["advice"] if (each["costly"] or each["comment"]) and not each["stand_in"])
    advised = {number: list(group) for number, group in groupby(noted, lambda advice: advice["turn"])}
    yield from describe_changes(game.rules)
    for number, turn in enumerate(found["turns"]):
        if (seat := turn["seat"]) is not None:
            yield from ("", f"Turn {number}: {names[seat]}")
        yield from (f"  {line}" for line in told.get(number, ()))
        for made in turn["stand_in_moves"]:
            yield "  " + phrase(f"review.stand_in.{made['question']}", name=names[made["seat"]])
        claims = (claim for claim in turn["claims"] if viewer in (None, claim["seat"]))
        yield from (f"  > {_verdict(claim, names, face_up=viewer is None)}" for claim in claims)
        yield from (f"  ! {_point(p, found, names)}" for p in found["turning_points"] if p["turn"] == number)
        for advice in (each for each in advised.get(number, ()) if viewer in (None, each["seat"])):
            yield f"  ? {_correction(advice, names)}" if advice["costly"] else f"  + {_praise(advice, names)}"
        yield "  " + (cards_line(turn["cards"]) if viewer is None else _odds_line(turn["odds"][viewer]))
        standings = zip(names, turn["coins"], turn["chances"], strict=True)
        yield "  Coins and chances: " + ", ".join(f"{name} {coins} ({chance:.0%})" for name, coins, chance in standings)


def _summary(found: "Review", names: Sequence[str]) -> Iterator[str]:
    yield from ("", f"{phrase('review.chances')}, from the first turn to the last ({_SHADES[1:]} is 10% to 100%)")
    shown = found["turns"][::-1][:: -(-len(found["turns"]) // _CHART_WIDTH)][::-1]
    for seat, name in enumerate(names):
        yield f"  |{''.join(_SHADES[min(9, int(10 * turn['chances'][seat]))] for turn in shown)}| {name}"
    if found["turning_points"]:
        yield from ("", phrase("review.points"))
        yield from (f"  Turn {point['turn']}: {_point(point, found, names)}" for point in found["turning_points"])
    if found["awards"]:
        yield from ("", phrase("review.awards"))
    for award in found["awards"]:
        key = f"award.{award['kind']}"
        yield f"  {phrase(key)}: {names[award['seat']]}. {phrase(f'{key}.about', count=award['count'])}"
    if not found["winners"]:
        yield from ("", phrase("review.unfinished"))


def _coaching(found: "Review", names: Sequence[str], viewer: Seat | None) -> Iterator[str]:
    by_move = {advice["move"]: advice for advice in found["advice"]}
    yield from ("", f"{phrase('coach')} (? above marks a costly decision)")
    for seat, summary in enumerate(found["summaries"]):
        if viewer in (None, seat) and summary["decisions"]:
            luck = f" {phrase('coach.luck', **summary)}" if summary["gambles"] else ""
            yield f"  {names[seat]}. {phrase('coach.summary', **summary)}{luck}"
            for advice in map(by_move.__getitem__, summary["moments"]):
                yield f"    Turn {advice['turn']}: {_correction(advice, names)}"


def _played(advice: "Advice", names: Sequence[str]) -> str:
    """The coach's reasons say "you", so it first says to whom it is speaking."""
    return f'{names[advice["seat"]]}, you played "{advice["played"]}"'


def _correction(advice: "Advice", names: Sequence[str]) -> str:
    cost = f"{_played(advice, names)}, which cost {points(advice['loss'])} wins in 100."
    parts = (cost, reason(advice["comment"], names), f'Better: "{advice["best"]}".', reason(advice["reason"], names))
    return " ".join(filter(None, parts))


def _praise(advice: "Advice", names: Sequence[str]) -> str:
    praise = phrase("coach.praise", habit=reason(advice["comment"], names))
    return f"{_played(advice, names)}. {praise}"


def _verdict(claim: "Verdict", names: Sequence[str], *, face_up: bool) -> str:
    key, name = f"verdict.{claim['label']}", names[claim["seat"]] + ("'s stand-in" if claim["stand_in"] else "")
    about = phrase(f"{key}.about", name=name, character=claim["character"].title(), chance=percent(claim["chance"]))
    if face_up and claim["label"] == "gamble":
        about += " " + phrase(key + (".true" if claim["true"] else ".false"))
    return f"{phrase(key)}: {about}"


def _point(point: "TurningPoint", found: "Review", names: Sequence[str]) -> str:
    seat, turn = point["seat"], point["turn"]
    before, after = (f"{found['turns'][number]['chances'][seat]:.0%}" for number in (turn - 1, turn))
    following = names[(seat + 1) % len(names)]
    move = f'"{point["move"]}".'
    people = {"name": names[seat], "next": following, "winner": names[found["turns"][-1]["seat"] or 0]}
    return phrase(f"point.{point['kind']}", **people, before=before, after=after, move=move)


def _odds_line(odds: list[list[float]]) -> str:
    guesses = []
    for spot, row in zip(Spot, odds, strict=True):
        best = [character.title() for character, chance in zip(Character, row, strict=True) if chance == max(row)]
        guesses.append(f"{spot.name} {'/'.join(best) if len(best) <= 3 else f'any of {len(best)}'} {max(row):.0%}")
    return "Cards: " + "; ".join(guesses)
