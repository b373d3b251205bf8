"""Players' names: any script, plain text, and no two alike at a table."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from ktm.table.refusal import Refusal

MAX_LENGTH = 24

# Persian spelling needs the non-joiner, and emoji need the joiner. Other invisible characters only mislead.
_JOINERS = "\u200c\u200d"
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_UNNOTICED = re.compile(f"[ {_JOINERS}\u034f\u0640\u064b-\u065f\u0670\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_SAME_LETTER = str.maketrans("يىئكةۀەہھأإآٱؤ", "یییکهههههااااو")


def clean(typed: str) -> str:
    name = _plain(typed)
    if not _look(name):
        raise Refusal("bad_name", "a name cannot be empty")
    if len(name) > MAX_LENGTH:
        raise Refusal("bad_name", f"a name has at most {MAX_LENGTH} characters, not {len(name)}")
    return name


def distinct(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if it looks like one that is taken."""
    looks = set(map(_look, taken))
    suffixes = (f" {number}" for number in count(2))
    candidate = name
    while _look(candidate) in looks:
        suffix = next(suffixes)
        candidate = name[: MAX_LENGTH - len(suffix)].rstrip() + suffix
    return candidate


def tidy(given: Iterable[str]) -> tuple[str, ...]:
    """A record's names, which may be anything, as they could stand at a table."""
    names: list[str] = []
    for name in given:
        names.append(distinct(_plain(name)[:MAX_LENGTH] or "?", names))
    return tuple(names)


def ascii_digits(text: str) -> str:
    return "".join(str(unicodedata.decimal(char, char)) for char in text)


def _plain(typed: str) -> str:
    name = " ".join("".join(filter(_is_kept, typed)).split())
    return unicodedata.normalize("NFC", name).strip(f" {_JOINERS}")


def _is_kept(char: str) -> bool:
    if char.isspace() or char in _JOINERS:
        return True
    return unicodedata.category(char) not in ("Cc", "Cf", "Cs") and char not in _BLANK_LETTERS


def _look(name: str) -> str:
    """The same for names that a reader would take for each other."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return ascii_digits(_UNNOTICED.sub("", folded)).translate(_SAME_LETTER)
