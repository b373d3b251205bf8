"""Reading moves from text."""

import json
from collections.abc import Iterable
from enum import Enum
from typing import TypeVar

from ktm.game import moves
from ktm.game.cards import Character, Direction, Spot
from ktm.game.moves import IllegalMove, Move

E = TypeVar("E", bound=Enum)

_PLAIN = (moves.Peek(), moves.King(), moves.Thief(), moves.Peasant(), moves.Challenge(), moves.Pass(), moves.YesSir())
_BY_WORD = {move.word: move for move in _PLAIN}
_EXAMPLES = {
    "look": "look D",
    "rotate": "rotate left",
    "minister": "minister A D",
    "executioner": "executioner C king",
    "sheriff": "sheriff C",
    "name": "name king thief",
} | {word: word for word in _BY_WORD}


class MalformedMove(IllegalMove):
    """The text is not a move in any position."""


def parse(text: str) -> Move:
    """Reads the notation, in any letter case and spacing."""
    match text.lower().split():
        case [word] if word in _BY_WORD:
            return _BY_WORD[word]
        case ["yes", "sir"]:
            return moves.YesSir()
        case ["look", spot]:
            return moves.Look(_one_of(Spot, spot))
        case ["rotate", direction]:
            return moves.Rotate(_one_of(Direction, direction))
        case ["minister", first, second, *secret] if secret in ([], ["swap"], ["keep"]):
            low, high = sorted((_one_of(Spot, first), _one_of(Spot, second)))
            return moves.Minister(low, high, secret == ["swap"] if secret else None)
        case ["executioner", victim, guess]:
            return moves.Executioner(_one_of(Spot, victim), parse_character(guess))
        case ["sheriff", victim]:
            return moves.Sheriff(_one_of(Spot, victim))
        case ["name", *names] if 0 < len(names) <= len(Character):
            return moves.Name(tuple(map(parse_character, names)))
        case [word, *_] if word in _EXAMPLES:
            raise MalformedMove(f"write it like {quote(_EXAMPLES[word])}")
        case _:
            raise MalformedMove(f"that is not a move; a move begins with {either(_EXAMPLES)}")


def parse_character(word: str) -> Character:
    return _one_of(Character, word.strip())


def _one_of(kind: type[E], word: str) -> E:
    try:
        return kind[word.upper()]
    except KeyError:
        choices = either(member.name if kind is Spot else member.value for member in kind)
        raise MalformedMove(f"{quote(word)} is not a {kind.__name__.lower()}; choose {choices}") from None


def either(choices: Iterable[object]) -> str:
    """The choices as "A, C or E"."""
    *rest, last = map(str, choices)
    return f"{', '.join(rest)} or {last}" if rest else last


def quote(text: str) -> str:
    """Someone's text, made short and safe to print in a one-line message."""
    shown = "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text[:61])
    return f'"{shown}"' if len(shown) <= 60 else f'"{shown[:57]}..."'
