"""A puzzle in the terminal: the game is told, the player answers, and the cards are turned up."""

from collections.abc import Iterator

from rich.text import Text

from ktm.cli.narration import Narrator
from ktm.cli.phrases import listed, phrase
from ktm.cli.terminal import board, instructions
from ktm.cli.terminal.abbreviations import COMMANDS, Unclear, rivals_of, spell_out
from ktm.cli.terminal.colours import coloured, in_red
from ktm.cli.terminal.screen import Content, ScrollingScreen
from ktm.cli.terminal.transcript import Transcript
from ktm.game.cards import Spot
from ktm.game.game import Game
from ktm.game.moves import IllegalMove
from ktm.puzzle.attempt import Attempt, layouts_of
from ktm.puzzle.catalogue import LEVELS
from ktm.puzzle.puzzle import Puzzle

_COLUMN = 13


def solve(puzzle: Puzzle, screen: ScrollingScreen) -> None:
    """Raises EOFError if the player quits, or the input ends."""
    attempt, names = Attempt(puzzle), puzzle.record.players
    transcript = Transcript(names, puzzle.seat, forgets=False)
    while True:
        transcript.follow(attempt.game)
        view = attempt.game.view(puzzle.seat)
        table = board.draw(view, names, {}, (f"{puzzle.id}, {_level(puzzle).lower()}", "help  log  quit"))
        task = [Text(phrase("puzzle.kind.win.ask"), "bold")] * (not attempt.played)
        question = task + instructions.question(view, names)
        in_words = board.in_words(view, names, {})
        content = Content(table, in_words, transcript.older("dim"), transcript.news(), question, True)
        if attempt.outcome:
            return screen.finish(content._replace(question=list(_verdict(attempt)), is_turn=False))
        _take_a_move(attempt, screen, content._replace(is_turn=not attempt.played), transcript)
        transcript.mark_read()


def _take_a_move(attempt: Attempt, screen: ScrollingScreen, content: Content, transcript: Transcript) -> None:
    view, remark = attempt.game.view(attempt.puzzle.seat), None
    assert view.asked
    pages = {"help": instructions.help_page(view.rules), "log": transcript.log()}
    while True:
        try:
            meant = spell_out(screen.ask(content, remark), view.asked.question, rivals_of(view))
            if meant == "quit":
                raise EOFError
            if meant not in COMMANDS:
                return attempt.play(meant)
            if meant in pages:
                screen.page(pages[meant])
            remark = Text("Your move." if meant in pages else "A puzzle has no hints and no odds.", "dim")
        except (Unclear, IllegalMove) as error:
            remark = in_red(error)


def _verdict(attempt: Attempt) -> Iterator[Text]:
    puzzle, outcome = attempt.puzzle, attempt.outcome
    layouts = layouts_of(puzzle)
    view = attempt.game.view(puzzle.seat)
    others = listed(
        phrase("scene.name", whom=view.players[seat], character=layouts[-1][view.spots[seat]].title())
        for seat in view.seating.others(puzzle.seat)
    )
    yield Text()
    yield coloured(phrase(f"puzzle.outcome.{outcome}", character=puzzle.card.title()), "bold")
    yield coloured(phrase(f"puzzle.why.{puzzle.why}", names=others))
    if outcome != "solved":
        yield Text(f"\n{phrase('puzzle.trail')}:", "bold")
        yield Text("".join(spot.name.ljust(_COLUMN) for spot in Spot).rstrip(), "bold")
        lines = Narrator(view.players, [], reader=puzzle.seat).follow(Game.from_record(puzzle.record))
        movements = [line.public for line in lines if line.scene and line.scene["type"] in ("rotated", "shuffled")]
        for cause, cards in zip([phrase("puzzle.trail.deal"), *movements], layouts, strict=True):
            yield Text(cause, "dim")
            yield coloured("".join(card.title().ljust(_COLUMN) for card in cards).rstrip())
    result = phrase("puzzle.share.first" if outcome == "solved" else "puzzle.share.missed")
    yield Text("\n" + phrase("puzzle.share.line", id=puzzle.id, level=_level(puzzle), result=result))


def _level(puzzle: Puzzle) -> str:
    return phrase("puzzle.level", level=puzzle.level, levels=len(LEVELS))
