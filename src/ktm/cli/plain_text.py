"""Other people's text, made safe to print in a terminal."""

import unicodedata
from collections.abc import Sequence

from ktm.game.seating import Seating

_LONGEST_NAME = 40
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_RIGHT_TO_LEFT = {"R", "AL", "AN"}
_FENCES = ("\N{FIRST STRONG ISOLATE}{}\N{POP DIRECTIONAL ISOLATE}", "\N{LEFT-TO-RIGHT MARK}{}\N{LEFT-TO-RIGHT MARK}")


def printable(text: str) -> str:
    """Spells out whatever could steer the terminal, break the line or turn it round. Persian's non-joiner stays."""
    return "".join(
        char.encode("unicode_escape").decode()
        if unicodedata.category(char) in _UNPRINTABLE or unicodedata.bidirectional(char) in _DIRECTION_CONTROLS
        else char
        for char in text
    )


def display_names(players: Sequence[str], encoding: str) -> list[str]:
    """A name for each seat that can stand in an English sentence, in `encoding`, and that no other seat has."""
    names = [_fitted(player, encoding) for player in players]
    spots = Seating.of(len(players)).spots
    return [
        _fenced(name, encoding)
        if name and names.count(name) == 1
        else f"{_fenced(name or 'Player', encoding)} {spot.name}"
        for name, spot in zip(names, spots, strict=True)
    ]


def _fitted(name: str, encoding: str) -> str:
    name = name.strip()
    short = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 3] + "..."
    return encodable(printable(short), encoding)


def _fenced(name: str, encoding: str) -> str:
    """Keeps a right-to-left name from drawing the numbers and names beside it into its own direction."""
    if not any(unicodedata.bidirectional(char) in _RIGHT_TO_LEFT for char in name):
        return name
    # The old Arabic and Hebrew code pages have no isolates, but do have the mark.
    return next((fence.format(name) for fence in _FENCES if can_show(fence, encoding)), name)


def can_show(text: str, encoding: str) -> bool:
    return encodable(text, encoding) == text


def encodable(text: str, encoding: str) -> str:
    return text.encode(encoding, errors="replace").decode(encoding)
