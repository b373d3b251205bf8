"""Where the game is shown: a whole terminal that is redrawn, or a stream that only grows."""

import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from ktm.cli.plain_text import can_show, printable
from ktm.cli.terminal import ring

_COLUMNS, _ROWS = 80, 24
_LONGEST_LINE = 500


class Frame(NamedTuple):
    table: Text
    purses: Text
    """In place of the table, where that does not fit."""
    older: Sequence[Text]
    """What may be shown again, if there is room."""
    news: Sequence[Text]
    question: Sequence[Text]
    is_turn: bool
    """Whether it is worth drawing the table in a stream."""


class Stream:
    """For pipes, screen readers and small windows."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self.glyphs = ring.FINE if can_show("".join(ring.FINE), console.encoding) else ring.PLAIN

    def ask(self, frame: Frame, remark: Text | None) -> str:
        """A `remark` answers the last thing typed, in which case the frame has been shown before."""
        if remark:
            self.console.print(remark)
        else:
            self.show(frame)
        return self._read("> ")

    def show(self, frame: Frame) -> None:
        self._print(*frame.news)
        if frame.is_turn:
            fits = self.console.width >= _COLUMNS
            self.console.print(Text("\n") + frame.table + "\n" if fits else frame.purses, soft_wrap=fits)
        self._print(*frame.question)

    def page(self, lines: Sequence[Text]) -> None:
        self._print(*lines)

    def finish(self, frame: Frame) -> None:
        self.show(frame)

    def _print(self, *lines: Text) -> None:
        for line in lines:
            self.console.print(line)

    def _read(self, prompt: str) -> str:
        """Raises EOFError at the end of the input."""
        if sys.stdin and sys.stdin.isatty():
            return input(prompt)[:_LONGEST_LINE]
        if not (line := sys.stdin.readline(_LONGEST_LINE) if sys.stdin else ""):
            raise EOFError
        if len(line) == _LONGEST_LINE and not line.endswith("\n"):
            self._print(Text(f"Stopping: a line of the input has over {_LONGEST_LINE} characters, so it is no move."))
            raise EOFError
        self.console.print(Text(prompt + printable(line.strip())))
        return line


class Window(Stream):
    """It leaves nothing to scroll back to, which `table` memory depends on."""

    _typed_ahead = ""

    def ask(self, frame: Frame, remark: Text | None) -> str:
        if typed := self._typed_ahead.strip():
            self._typed_ahead = ""
            return typed
        if not _is_large(self.console):
            return super().ask(frame, remark)
        foot = self._wrap([*frame.question, remark or Text()])
        self._draw(frame, foot, is_repeat=bool(remark))
        return self._read("> ")

    def page(self, lines: Sequence[Text]) -> None:
        rows, room = self._wrap(lines), max(1, self.console.height - 1)
        for first in range(0, len(rows), room):
            self.console.clear()
            self._print(*rows[first : first + room])
            self._typed_ahead = self._read("Press Enter to go on. ")
            if self._typed_ahead.strip():
                return

    def finish(self, frame: Frame) -> None:
        self.console.set_alt_screen(False)
        Stream.show(self, frame)

    def _draw(self, frame: Frame, foot: list[Text], is_repeat: bool) -> None:
        """No news goes unseen: what does not fit waits for Enter."""
        room = max(1, self.console.height - ring.HEIGHT - len(foot) - 3)
        older, news = self._wrap(frame.older), self._wrap(frame.news)
        for first in range(0, 0 if is_repeat else len(news) - room, room):
            self._paint(frame.table, news[first : first + room], room, [Text()] * len(foot))
            self._read("Press Enter for more; the question comes after it. ")
            for row in news[first : first + room]:
                row.stylize("dim")
        self._paint(frame.table, (older + news)[-room:], room, foot)

    def _paint(self, table: Text, story: list[Text], room: int, foot: list[Text]) -> None:
        with self.console:
            self.console.clear()
            self.console.print(table, soft_wrap=True)
            self._print(Text(), *[Text()] * (room - len(story)), *story)
            self._print(Text(self.glyphs.across * ring.WIDTH, "dim"), *foot)

    def _wrap(self, lines: Sequence[Text]) -> list[Text]:
        return [row for line in lines for row in line.wrap(self.console, min(self.console.width, _COLUMNS) - 1)]


def _is_large(console: Console) -> bool:
    return console.width >= _COLUMNS and console.height >= _ROWS


@contextmanager
def open_screen() -> Iterator[Stream]:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    console = Console(highlight=False, markup=False, emoji=False)
    is_live = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and not console.is_dumb_terminal
    if is_live:
        with suppress(ImportError):
            import readline  # noqa: F401  # It gives `input` the arrow keys.
    if is_live and _is_large(console) and console.set_alt_screen(True):
        try:
            yield Window(console)
        finally:
            if console.is_alt_screen:
                console.set_alt_screen(False)
    else:
        yield Stream(console)
