"""Players' names: any script, plain text, and no two alike at a table."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count, groupby, islice

from precis_i18n.unicode import UnicodeData

from ktm.table.refusal import Refusal

MAX_LENGTH = 24

# Persian spelling needs the non-joiner, and emoji need the joiner and a selector. Other invisible characters mislead.
_JOINERS = "\u200c\u200d"
_EMOJI_STYLE = "\ufe0f"
_is_invisible = UnicodeData().default_ignorable
_UNNOTICED = re.compile(f"[ {_JOINERS}{_EMOJI_STYLE}\u0640\u064b-\u065f\u0670]")
"""Those, spaces, and the Arabic script's optional stretching and vowel marks."""
_MOST_MARKS = 4
"""On one letter. More would tower over the lines above."""
_SAME_LETTER = str.maketrans("يىئكةۀەہھأإآٱؤ", "یییکهههههااااو")


def clean(typed: str) -> str:
    name = plain(typed)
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
        names.append(distinct(plain(name)[:MAX_LENGTH] or "?", names))
    return tuple(names)


def ascii_digits(text: str) -> str:
    return "".join(str(unicodedata.decimal(char, char)) for char in text)


def plain(typed: str) -> str:
    """One line, with nothing invisible in it and nothing that reaches outside it."""
    name = unicodedata.normalize("NFD", " ".join("".join(filter(_is_kept, typed)).split()))
    runs = groupby(name, key=lambda char: unicodedata.category(char) in ("Mn", "Me"))
    name = "".join("".join(islice(run, _MOST_MARKS if is_marks else None)) for is_marks, run in runs)
    return unicodedata.normalize("NFC", name).strip(f" {_JOINERS}")


def _is_kept(char: str) -> bool:
    if char.isspace() or char in _JOINERS + _EMOJI_STYLE:
        return True
    is_blank = _is_invisible(ord(char)) or char == "\N{BRAILLE PATTERN BLANK}"
    return not is_blank and unicodedata.category(char) not in ("Cc", "Cf", "Cs")


def _look(name: str) -> str:
    """The same for names that a reader would take for each other."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return ascii_digits(_UNNOTICED.sub("", folded)).translate(_SAME_LETTER)
