"""What the player has been told, a paragraph for each turn."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from ktm.cli.narration import Narrator
from ktm.cli.terminal.ring import coloured
from ktm.game import events
from ktm.game.cards import Character, Spot
from ktm.game.events import Question
from ktm.game.seating import Seat
from ktm.game.view import View


class _Sentence(NamedTuple):
    turn: int
    text: str
    is_secret: bool


class Chronicle:
    def __init__(self, names: Sequence[str], seat: Seat, *, forgets: bool) -> None:
        """One that `forgets` keeps only the last turn, and no card that has been read."""
        self._narrator, self._forgets = Narrator(names, you=seat), forgets
        self._sentences: list[_Sentence] = []
        self._events = self._read = self._turn = 0
        self.just_seen: dict[Spot, Character] = {}
        """The cards in the news that still lie where they were seen."""

    def follow(self, view: View) -> None:
        for event in view.events[self._events :]:
            match event:
                case events.Asked(question=Question.TURN):
                    self._turn += 1
                case events.Saw(spot, card):
                    self.just_seen[spot] = card
                case events.Shown(seat, card):
                    self.just_seen[view.seating.spots[seat]] = card
                case events.Rotated() | events.Shuffled():
                    self.just_seen.clear()
            if text := self._narrator.tell(event):
                self._sentences.append(_Sentence(self._turn, text, isinstance(event, events.Saw | events.Chose)))
        self._events = len(view.events)

    def dismiss(self) -> None:
        self._read = len(self._sentences)
        self.just_seen.clear()

    def recap(self) -> None:
        """For a game that is taken up again: the news is its last turn."""
        if self._forgets:
            self._sentences = [sentence for sentence in self._sentences if sentence.turn >= self._turn - 1]
            self.just_seen.clear()
        self._read = sum(sentence.turn < self._turn - 1 for sentence in self._sentences)

    def older(self, style: str = "") -> list[Text]:
        read = self._sentences[: self._read]
        if self._forgets:
            read = [sentence for sentence in read if sentence.turn >= self._turn - 1 and not sentence.is_secret]
        return _paragraphs(read, style)

    def news(self) -> list[Text]:
        return _paragraphs(self._sentences[self._read :], "")


def _paragraphs(sentences: list[_Sentence], style: str) -> list[Text]:
    turns: dict[int, list[Text]] = {}
    for turn, text, is_secret in sentences:
        turns.setdefault(turn, []).append(coloured(text, style or "bold" * is_secret))
    return [Text(" ").join(parts) for parts in turns.values()]
