"""What the player has been told, a paragraph for each turn."""

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from ktm.cli.narration import Line, Narrator
from ktm.cli.terminal.colours import coloured
from ktm.game.cards import Character, Spot
from ktm.game.game import Game
from ktm.game.seating import Seat


class Transcript:
    def __init__(self, names: Sequence[str], seat: Seat, *, forgets: bool) -> None:
        """One that `forgets` keeps only the last turn, and no secret that has been read."""
        self._narrator, self._seat, self._forgets = Narrator(names, [seat], reader=seat), seat, forgets
        self._lines: list[Line] = []
        self._read = self._last_turn = 0
        self.just_seen: dict[Spot, Character] = {}
        """The cards in the news that still lie where they were seen."""

    def follow(self, game: Game) -> None:
        view, lines = game.view(self._seat), list(self._narrator.follow(game))
        self._lines += lines
        self._last_turn = view.turn - 1
        for scene in (line.scene for line in lines if line.scene):
            if scene["type"] == "looked" and "card" in scene:
                self.just_seen[Spot[scene["spot"]]] = scene["card"]
            elif scene["type"] == "shown":
                self.just_seen[view.spots[scene["seat"]]] = scene["card"]
            elif scene["type"] in ("rotated", "shuffled"):
                self.just_seen.clear()

    def mark_read(self) -> None:
        self._read = len(self._lines)
        self.just_seen.clear()

    def resume(self) -> None:
        """For a saved game: only its last turn is news."""
        self._read = sum(line.turn < self._last_turn for line in self._lines)
        if self._forgets:
            self.just_seen.clear()

    def older(self, style: str = "") -> list[Text]:
        read = self._lines[: self._read]
        if self._forgets:
            read = [line._replace(secret="") for line in read if line.turn >= self._last_turn]
        return _paragraphs(read, style)

    def news(self) -> list[Text]:
        return _paragraphs(self._lines[self._read :], "")

    def log(self) -> list[Text]:
        return [*self.older(), *self.news()]


def _paragraphs(lines: list[Line], style: str) -> list[Text]:
    def styled(line: Line) -> Text:
        return coloured(line.public, style) + coloured(f" {line.secret}".rstrip(), style or "bold")

    return [Text(" ").join(map(styled, turn)) for _, turn in groupby(lines, lambda line: line.turn)]
