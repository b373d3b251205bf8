"""`ktm replay`."""

import json
from collections.abc import Iterator, Sequence
from typing import Annotated

from typer import Option

from ktm.cli.house_rules import describe_changes
from ktm.cli.phrases import listed, phrase
from ktm.cli.plain_text import display_names
from ktm.cli.records import RecordFile, load
from ktm.game.events import Question
from ktm.game.game import Game
from ktm.game.open_game import OpenGame
from ktm.game.record import Record

_AWAITED = {
    Question.LOOK: "look at a card",
    Question.TURN: "take a turn",
    Question.CHALLENGE: "challenge or pass",
    Question.CALL: "answer the King or pass",
    Question.NAME: "name the other players",
}


def replay(
    file: RecordFile,
    as_json: Annotated[bool, Option("--json", help="Print only the last position, as JSON.")] = False,
) -> None:
    """Tell a recorded game turn by turn, with the cards face up."""
    game = load(file)
    if as_json:
        fields = ("cards", "coins", "treasury", "to_act", "winners")
        print(json.dumps({field: getattr(game, field) for field in fields}))
    else:
        print("\n".join(_lines(game.record(), display_names(game.players))))


def _lines(record: Record, names: Sequence[str]) -> Iterator[str]:
    from ktm.cli.narration import Narrator, cards_line

    game = OpenGame.dealt_as(record)
    narrator, shuffles, stand_ins = Narrator(names, range(len(names))), iter(record.shuffles), set(record.stand_ins)
    yield from map(str, narrator.follow(game))
    yield from describe_changes(record.rules)
    if bots := [name for name, level in zip(names, record.bots or (), strict=False) if level]:
        yield f"{listed(bots)} {'is a bot' if len(bots) == 1 else 'are bots'}."
    standing = [cards_line(game.cards), _coins_line(game, names)]
    yield standing[0]

    ending, view = "", game.view(None)
    for index, move in enumerate(record.moves):
        assert view.asked
        if view.asked.question is Question.TURN:
            yield from ("", f"Turn {view.turn}: {names[view.asked.seat]}")
        elif index == 0:
            yield from ("", phrase("review.opening"))
        if index in stand_ins:
            yield f"  (A stand-in moves for {names[view.asked.seat]}.)"
        swap = game.play_recorded(move, shuffles)
        for line in narrator.follow(game):
            kind = line.scene and line.scene["type"]
            if kind == "ended":
                ending = f"{phrase('result.round_limit' if game.treasury else 'result.empty')} {line}"
            elif kind == "shuffled" and swap is not None:  # No seat was shown the outcome.
                yield f"  {line} {phrase(f'review.swapped.{str(swap).lower()}')}"
            else:
                yield f"  {line}"
        before, view = standing, game.view(None)
        if view.asked and view.asked.question is Question.TURN:
            standing = [cards_line(game.cards), _coins_line(game, names)]
            yield from (f"  {line}" for line in standing if line not in before)
    if view.asked:
        ending = f"The game is not over: {names[view.asked.seat]} is to {_AWAITED[view.asked.question]}."
    yield from ("", ending, cards_line(game.cards), _coins_line(game, names))


def _coins_line(game: Game, names: Sequence[str]) -> str:
    purses = zip((*names, "the treasury"), (*game.coins, game.treasury), strict=True)
    return "Coins: " + ", ".join(f"{name} has {coins}" for name, coins in purses)
