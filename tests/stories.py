"""Setting a table and playing on it, in the words of the game."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from ktm import Character, Game, Record, Rules
from ktm.game.events import EVERYONE, Dealt, Question
from ktm.game.rules import HOUSE_RULES

NAMES = ("Ava", "Ben", "Sara", "Omid", "Lena", "Reza")


def _cases(name: str) -> list[dict]:
    """Records from an independent implementation, each with its position, legal moves and odds."""
    return [json.loads(line) for line in (Path(__file__).parent / name).read_text("utf-8").splitlines()]


CASES = _cases("games.jsonl")
HOUSE_RULE_CASES = _cases("house-rules.jsonl")


def any_rules(seed: int, **fixed) -> Rules:
    """Every house rule drawn at random, but for those given."""
    chance = Random(seed)
    return Rules(**{name: chance.choice(rule.values or (False, True)) for name, rule in HOUSE_RULES.items()} | fixed)


def position(
    players: int = 3,
    *,
    coins: Sequence[int] | None = None,
    treasury: int | None = None,
    looks: str | None = None,
    rules: Rules | None = None,
    seed: int = 0,
    **cards: str,
) -> Game:
    """A game at its first turn, which is seat 0's. `A="thief"` places a card; the rest lie in the rule sheet's order.

    `looks` has the spot of each seat's opening look. By default all look at F, and whoever sits there looks at E.
    """
    rest = iter(character for character in Character if character not in cards.values())
    game = Game(NAMES[:players], rules, seed=seed, starter=0, deal=[cards.get(spot) or next(rest) for spot in "ABCDEF"])
    # No record begins with other purses, so these go in underneath, with the event that announces them.
    dealt = Dealt(0, tuple(coins or game.coins), treasury or game.treasury)
    game._position.purses = (*dealt.coins, dealt.treasury)
    game._position.log[0] = (EVERYONE, dealt)
    play(game, *(f"look {spot}" for spot in looks or "FFFFFE"[:players]))
    return game


def play(game: Game, *moves: str) -> Game:
    for move in moves:
        game.play(move)
    return game


def unopposed(game: Game, *turns: str) -> Game:
    """Plays whole turns, with everyone passing whenever they are asked."""
    for turn in turns:
        game.play(turn)
        while (asked := game.view(None).asked) and asked.question in (Question.CHALLENGE, Question.CALL):
            game.play("pass")
    return game


def legal(game: Game) -> list[str]:
    return [str(move) for move in game.legal_moves()]


def replayed(case: dict) -> Game:
    return Game.from_record(Record.from_json(json.dumps(case["record"])))


def wander(game: Game, seed: int) -> Iterator[Game]:
    """Plays to the end at random, evenly over kinds of move, and yields the game after each move."""
    chance = Random(seed)
    while options := game.legal_moves():
        words = sorted({move.word for move in options})
        # Mostly passing, or hardly a claim would get round a large table to its act.
        word = "pass" if "pass" in words and chance.random() < 0.7 else chance.choice(words)
        game.play(chance.choice([move for move in options if move.word == word]))
        yield game
