"""Finding the move in a reply."""

import re
import unicodedata
from collections.abc import Sequence

from ktm.game import legal
from ktm.game.cards import Spot
from ktm.game.moves import IllegalMove, Move
from ktm.game.notation import MalformedMove
from ktm.game.view import View, check_view
from ktm.text.describing import question_in_words

_BRACKETS = re.compile(r"\[([^\[\]]*)\]")
_MARKUP = re.compile(r"```\w*\n|\\[a-z]+")
"""The name of a code block's language, and LaTeX's commands."""
_THOUGHTS = re.compile(r"\A.*</think>|<think>.*", re.DOTALL)
"""Some chat templates open the block in the prompt, and a reply that is cut off never closes it."""
_FILLER = re.compile("and|answer|as|at|cards?|claim|final|has|i|is|move|my|on|player|spots?|the|to")
"""No move holds one of these words, and none of them can turn a move into another."""


def answer_in(reply: str) -> str:
    """What the last square brackets hold, or else the whole reply. A `<think>` block is no part of it."""
    if not isinstance(reply, str):
        raise TypeError(f"expected a reply's text, not {type(reply).__name__}")
    reply = unicodedata.normalize("NFKC", _THOUGHTS.sub("", reply))
    bracketed = _BRACKETS.findall(reply)
    return _MARKUP.sub(" ", bracketed[-1] if bracketed else reply)


def read_move(view: View, reply: str) -> Move:
    """The legal move in the reply. Raises IllegalMove, with words fit to send back, if there is none."""
    if not (check_view(view).asked and view.legal_moves()):
        raise IllegalMove("It is not your move.")
    assert view.asked
    words = [word for word in re.findall(r"[^\W_]+", answer_in(reply).lower()) if not _FILLER.fullmatch(word)]
    others = view.seating.other_spots(view.asked.seat)
    try:
        return legal.find(" ".join(_without_spots(words, others)), view.asked, view.seating)
    except IllegalMove as fault:
        # The notation's own error lists the moves of every question, and most are not open now.
        is_prose = isinstance(fault, MalformedMove) and not any([move.word] == words[:1] for move in view.asked.moves)
        why = "I found no move in your reply" if is_prose else f"Not a legal move: {fault}"
        raise IllegalMove(f"{why}. {question_in_words(view, view.asked)}") from None


def _without_spots(words: list[str], others: Sequence[Spot]) -> list[str]:
    """A naming may put each player's spot before their character, in any order."""
    spots = [spot.name.lower() for spot in others]
    if words[:1] == ["name"] and len(words) == 1 + 2 * len(spots) and set(words[1::2]) == set(spots):
        return ["name", *(words[words.index(spot) + 1] for spot in spots)]
    return words
