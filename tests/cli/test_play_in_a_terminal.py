"""`ktm play` on a real pseudo-terminal of 80 x 24, read through a terminal emulator."""

import os
import re
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import pexpect
import pyte
import pytest

from ktm import Game, Record
from tests.process import KTM, environment

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminals")]


class Terminal:
    def __init__(self, child):
        self.child, self.screen, self.raw = child, pyte.HistoryScreen(80, 24), ""
        self._stream = pyte.Stream(self.screen)

    def wait(self):
        """Until the program wants a line, or ends. Returns whether it is still running."""
        outcome = self.child.expect([r"[\r\n](\x1b\[\?\d+h)?> $", r"Press Enter [^.]*\. $", pexpect.EOF])
        text = self.child.before + (self.child.after if outcome < 2 else "")
        self.raw += text
        self._stream.feed(text)
        return outcome < 2

    def type(self, line):
        self.child.sendline(line)
        return self.wait()

    @property
    def text(self):
        return "\n".join(self.screen.display)


@contextmanager
def playing(folder, *arguments, **variables):
    env = {name: value for name, value in environment(folder).items() if name not in ("NO_COLOR", "COLUMNS", "LINES")}
    arguments = [*KTM[1:], "play", "--save", "g.json", *arguments]
    options = {"cwd": folder, "env": env | {"TERM": "xterm"} | variables, "dimensions": (24, 80), "encoding": "utf-8"}
    with pexpect.spawn(KTM[0], arguments, timeout=30, **options) as child:
        child.delaybeforesend = None
        terminal = Terminal(child)
        assert terminal.wait()
        yield terminal


def test_a_game_for_six_never_scrolls_and_ends_with_the_cards_face_up(tmp_path):
    with playing(tmp_path, "--bots", "hard,easy,easy,medium,easy", "--seed", "2") as terminal:
        for line in cycle(["b", "r l", "p", "k", "nonsense"]):
            assert terminal.text.startswith("King Thief Minister"), terminal.text
            if not terminal.type(line):
                break
        assert all(card in terminal.text for card in ("Executioner", "Peasant", "Sheriff", "ktm review g.json"))
        assert re.search(r"\x1b\[(\d;)?3\dm", terminal.raw)
        assert terminal.child.wait() == 0


def test_help_fits_the_screen_and_gives_the_table_back(tmp_path):
    with playing(tmp_path, "--rule", "bluff_fine=2", NO_COLOR="1") as terminal:
        terminal.type("help")
        assert terminal.text.startswith("Your character is")
        assert "House rule: bluff_fine=2, usually 0." in terminal.text
        terminal.type("")
        assert "Look at any one card" in terminal.text
        terminal.type("log")
        terminal.type("d")
        assert "You look at card D" in terminal.text
        assert not re.search(r"\x1b\[(\d;)*3\dm", terminal.raw)


def test_a_window_that_shrinks_gets_a_transcript(tmp_path):
    with playing(tmp_path, "--seed", "3") as terminal:
        terminal.child.setwinsize(15, 50)
        terminal.raw = ""
        terminal.type("d")
        while "Your turn" not in terminal.raw:  # Resizing can draw the prompt again.
            assert terminal.wait()
        assert "Treasury" not in terminal.raw


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_ctrl_c_and_ctrl_d_give_the_terminal_back_and_keep_the_game(tmp_path, key, status):
    with playing(tmp_path, "--seed", "3") as terminal:
        terminal.type("d")
        terminal.child.sendcontrol(key)
        assert not terminal.wait()
        assert terminal.child.wait() == status
    assert terminal.raw.split("\x1b[?1049l")[1].split() == [
        *["The", "game", "is", "saved.", "To", "go", "on:"],
        *["ktm", "play", "--resume", "g.json", "--seed", "3"],
    ]
    assert len(Game.from_record(Record.from_json(Path(tmp_path, "g.json").read_bytes())).record().moves) == 3
