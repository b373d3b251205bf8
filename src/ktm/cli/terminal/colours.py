"""Colours in the terminal's text."""

import re

from rich.text import Text

from ktm.game.cards import Character

_COLOURS = {
    Character.KING: "yellow",
    Character.THIEF: "magenta",
    Character.MINISTER: "cyan",
    Character.EXECUTIONER: "red",
    Character.SHERIFF: "blue",
    Character.PEASANT: "green",
}
_CHARACTER = re.compile(rf"(?i)\b({'|'.join(Character)})\b", re.ASCII)


def coloured(text: str, style: str = "") -> Text:
    """With each character's name in its own colour."""
    result = Text(text, style)
    result.highlight_regex(_CHARACTER, lambda word: _COLOURS[Character(word.lower())])
    return result


def in_red(error: Exception) -> Text:
    """Its message, as a sentence begins."""
    return Text(str(error)[:1].upper() + str(error)[1:], "bold red")
