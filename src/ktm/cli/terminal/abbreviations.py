"""What a person types, spelt out.

A word is completed from what could be meant at this kind of question, legal or not. Otherwise "pe" would mean the
Peasant to a player who wanted a peek and had no coin.
"""

import unicodedata
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from ktm.game.cards import Character, Direction, Spot
from ktm.game.events import Question
from ktm.game.notation import either, quote
from ktm.game.view import View

COMMANDS = ("help", "hint", "log", "odds", "quit")

_SPOTS = [spot.name.lower() for spot in Spot]
_CHARACTERS = [str(character) for character in Character]
_VERBS = {
    Question.LOOK: ["look"],
    Question.TURN: ["rotate", "peek", *_CHARACTERS],
    Question.CHALLENGE: ["challenge", "pass"],
    Question.CALL: ["yes-sir", "pass"],
    Question.NAME: ["name"],
}
_ANY_VERB = {verb for verbs in _VERBS.values() for verb in verbs}
_DETAILS = {
    "look": [_SPOTS],
    "rotate": [[str(direction) for direction in Direction]],
    "minister": [_SPOTS, _SPOTS, ["swap", "keep"]],
    "executioner": [_SPOTS, _CHARACTERS],
    "sheriff": [_SPOTS],
    "name": [_CHARACTERS] * 5,
}
_SYNONYMS = {"?": "help", "exit": "quit", "yes sir": "yes-sir", "y s": "yes-sir"}
_YES_OR_NO = {
    Question.CHALLENGE: {"yes": "challenge", "y": "challenge", "no": "pass", "n": "pass"},
    Question.CALL: {"no": "pass", "n": "pass"},
}
_ON_A_TURN = {"clockwise": "left", "anticlockwise": "right", "counterclockwise": "right"}


class Unclear(ValueError):
    """The text could mean several things, or nothing."""


def rivals_of(view: View) -> dict[str, Spot]:
    return {name: view.spots[seat] for seat, name in enumerate(view.players) if seat != view.seat}


def spell_out(typed: str, question: Question, rivals: Mapping[str, Spot]) -> str:
    """A command, or a move's notation for the rules to judge. `rivals` can be named in place of their spots."""
    visible = "".join(char for char in unicodedata.normalize("NFKC", typed) if unicodedata.category(char) != "Cf")
    text = " ".join(visible.lower().replace(",", " ").split())
    text = (_SYNONYMS | _YES_OR_NO.get(question, {})).get(text, text)
    if not (words := text.removeprefix("claim ").removeprefix("the ").split()):
        raise Unclear('type a move, or "help"')
    verbs = _VERBS[question]
    if question is Question.TURN:
        words = [_ON_A_TURN.get(word, word) for word in words]
        words = ["rotate", *words] if words[0] in _DETAILS["rotate"][0] else words
    if question is Question.NAME:
        words = _without_owners(words, rivals)
    if len(verbs) == 1 and any(choice.startswith(words[0]) for choice in _DETAILS[verbs[0]][0]):
        words.insert(0, verbs[0])  # "d" is enough for a look, and "k t" for a naming.
    first, *rest = words
    if first in COMMANDS:
        return first
    verb = first if first in _ANY_VERB else _complete(first, verbs if rest else [*verbs, *COMMANDS], words, 0)
    words[0] = verb
    for place, (word, choices) in enumerate(zip(rest, _DETAILS.get(verb, ()), strict=False), 1):
        named = [spot for name, spot in rivals.items() if len(word) > 1 and name.lower().startswith(word)]
        word = named[0].name.lower() if choices is _SPOTS and len(named) == 1 else word
        words[place] = _complete(word, choices, words, place)
    return " ".join(words)


def _without_owners(words: list[str], rivals: Mapping[str, Spot]) -> list[str]:
    """A naming such as "Roya king and Kaveh thief", in any order, becomes "king thief"."""
    words = [word for word in words if word not in ("and", "is", "the")] or words
    pairs = words[words[0] == "name" :]
    spots = {label.lower(): spot for name, spot in rivals.items() for label in (name, spot.name)}
    named = {spots.get(owner): character for owner, character in zip(pairs[::2], pairs[1::2], strict=False)}
    if len(pairs) == 2 * len(rivals) and named.keys() == set(rivals.values()):
        return [named[spot] for spot in sorted(rivals.values())]
    return words


def _complete(word: str, choices: Sequence[str], words: list[str], place: int) -> str:
    fitting = [choice for choice in choices if choice.startswith(word)]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise Unclear(f"{quote(word)} could be {either(fitting)}")
    if near := get_close_matches(word, choices, n=1, cutoff=0.6 if len(word) > 2 else 1):
        meant = [*words[:place], near[0], *words[place + 1 :]]
        raise Unclear(f"{quote(word)} is not a word here; did you mean {quote(' '.join(meant))}?")
    shown = [choice.upper() if choices is _SPOTS else choice for choice in choices if choice not in COMMANDS]
    raise Unclear(f"{quote(word)} is not a word here; choose {either(shown)}")
