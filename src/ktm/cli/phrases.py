"""The English phrases of `languages/en.json`, which the browser uses too."""

import json
import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

# Every terminal has these.
_ASCII_QUOTES = str.maketrans("‘’“”", "''\"\"")


@cache
def _english() -> dict[str, str]:
    phrases = json.loads((files("ktm") / "languages" / "en.json").read_bytes())
    return {key: text.translate(_ASCII_QUOTES) for key, text in phrases.items()}


def phrase(key: str, about_reader: bool = False, /, **blanks: object) -> str:
    """Fills in `{blanks}`. In `[rotates|rotate]`, the second form is for a sentence about the reader."""
    return re.sub(r"\[(.*?)\|(.*?)\]", r"\2" if about_reader else r"\1", _english()[key]).format_map(blanks)


def coins(count: int) -> str:
    return phrase("coins.one" if count == 1 else "coins.other", count=count)


def listed(items: Iterable[str]) -> str:
    """The items as "A, C and E"."""
    *rest, last = items
    return f"{', '.join(rest)} and {last}" if rest else last
