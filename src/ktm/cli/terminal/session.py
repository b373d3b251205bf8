"""The conversation between the player and the game."""

from pathlib import Path

from rich.cells import set_cell_size
from rich.text import Text

from ktm.bots.coach import advise
from ktm.cli.coach import reason
from ktm.cli.plain_text import display_names, printable
from ktm.cli.records import write
from ktm.cli.terminal import board, instructions
from ktm.cli.terminal.abbreviations import Unclear, rivals_of, spell_out
from ktm.cli.terminal.colours import coloured, in_red
from ktm.cli.terminal.odds import likeliest_cards, odds_page
from ktm.cli.terminal.screen import Content, ScrollingScreen
from ktm.cli.terminal.solo import SoloGame
from ktm.cli.terminal.transcript import Transcript
from ktm.game.cards import Spot
from ktm.game.events import Question
from ktm.game.moves import IllegalMove
from ktm.table.settings import Memory

_COMMANDS = {"table": "help  log  quit", "relaxed": "help  hint  log  quit", "learning": "help  hint  log  odds  quit"}
_ALSO = "Also: hint, log, odds, and quit, which keeps the game for later."


class Session:
    def __init__(self, solo: SoloGame, screen: ScrollingScreen, memory: Memory, path: Path) -> None:
        self._solo, self._screen, self._memory, self._path = solo, screen, memory, path
        short = [set_cell_size(printable(name), board.NAME_WIDTH) for name in solo.game.players]
        self._names = display_names(short)
        self._transcript = Transcript(self._names, solo.seat, forgets=memory == "table")

    def play(self) -> None:
        """Until the game ends, the player quits, or the input ends."""
        solo, transcript = self._solo, self._transcript
        if solo.record().moves:
            transcript.follow(solo.game)
            transcript.resume()
        try:
            while True:
                solo.play_until_asked()
                transcript.follow(solo.game)
                if solo.view.asked is None:
                    return self._screen.finish(self._content())
                self._take_a_move(solo.view.asked.question, write(solo.record(), self._path))
                transcript.mark_read()
        except EOFError:
            return

    def _take_a_move(self, question: Question, unsaved: str | None) -> None:
        content, remark = self._content(), None
        if unsaved:
            content = content._replace(news=[*content.news, Text(f"The game could not be saved: {unsaved}.", "red")])
        while True:
            try:
                meant = spell_out(self._screen.ask(content, remark), question, rivals_of(self._solo.view))
                if (remark := self._command(meant)) is None:
                    return self._solo.play(meant)
            except (Unclear, IllegalMove) as error:
                remark = in_red(error)

    def _command(self, word: str) -> Text | None:
        """Carries it out, and returns a line to show. None if it is not a command."""
        match word:
            case "quit":
                raise EOFError
            case "hint" if self._memory == "table":
                return Text("There are no hints in `table` memory.")
            case "hint":
                advice = advise(self._solo.view, self._solo.levels)
                return coloured(f"Hint: {advice.best}. {reason(advice.reason, self._names)}".strip(), "bold")
            case "odds" if self._memory != "learning":
                return Text("Odds are shown with --memory learning.")
            case "odds":
                self._screen.page(list(odds_page(self._solo.view)))
            case "help":
                self._screen.page(instructions.help_page(self._solo.game.rules, _ALSO))
            case "log":
                self._screen.page(self._transcript.log())
            case _:
                return None
        return Text("Your move.", "dim")

    def _content(self) -> Content:
        view, transcript = self._solo.view, self._transcript
        notes = ("King Thief Minister", _COMMANDS[self._memory])
        faces = self._faces()
        table, in_words = board.draw(view, self._names, faces, notes), board.in_words(view, self._names, faces)
        is_turn = view.asked is None or view.asked.question not in (Question.CHALLENGE, Question.CALL)
        is_first = view.asked and view.asked.question is Question.LOOK
        news = [*(instructions.welcome(view.rules) if is_first else ()), *transcript.news()]
        question = instructions.question(view, self._names)
        return Content(table, in_words, transcript.older("dim"), news, question, is_turn)

    def _faces(self) -> dict[Spot, str]:
        if self._solo.view.winners:
            return {spot: card.title() for spot, card in zip(Spot, self._solo.game.cards, strict=True)}
        if self._memory != "learning":
            return {spot: card.title() for spot, card in self._transcript.just_seen.items()}
        return likeliest_cards(self._solo.view)
