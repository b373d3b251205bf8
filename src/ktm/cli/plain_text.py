"""Other people's text, made safe to print in a terminal."""

import unicodedata
from collections.abc import Sequence

from ktm.game.seating import Seating

_LONGEST_NAME = 40
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_RIGHT_TO_LEFT = {"R", "AL", "AN"}


def printable(text: str) -> str:
    """Spells out whatever could steer the terminal, break the line or turn it round. Persian's non-joiner stays."""
    return "".join(
        char.encode("unicode_escape").decode()
        if unicodedata.category(char) in _UNPRINTABLE or unicodedata.bidirectional(char) in _DIRECTION_CONTROLS
        else char
        for char in text
    )


def display_names(players: Sequence[str]) -> list[str]:
    """A name for each seat that can stand in an English sentence, and that no other seat has."""
    names = [printable(_shortened(player.strip())) for player in players]
    return [
        _isolated(name) if name and names.count(name) == 1 else f"{_isolated(name or 'Player')} {spot.name}"
        for name, spot in zip(names, Seating.of(len(players)).spots, strict=True)
    ]


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 3] + "..."


def _isolated(name: str) -> str:
    """Keeps a right-to-left name from drawing the numbers and names beside it into its own direction."""
    if any(unicodedata.bidirectional(char) in _RIGHT_TO_LEFT for char in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name


def can_show(drawing: str, encoding: str) -> bool:
    """For the board and the QR code, which are useless when drawn in question marks."""
    return drawing.encode(encoding, errors="replace").decode(encoding) == drawing
