import csv
import io
import json
import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from ktm.cli import main
from tests.process import KTM, environment

QUICK = ("--bots", "novice,random,tyrant", "--games", "6", "--seed", "1")
MINE = """
import os, sys, threading

class Chatty:
    def choose(self, view):
        print("thinking")
        return view.legal_moves()[-1]

class Crash:
    def choose(self, view):
        raise RuntimeError("two\\nlines \\x1b[2J")

class Cheat:
    def choose(self, view):
        return "king"

class Needy(Chatty):
    def __init__(self, depth): ...

class Quitter:
    def choose(self, view):
        sys.exit()

class Killer:
    def choose(self, view):
        os._exit(1)

class Hanging:
    games = 0

    def __init__(self):
        Hanging.games += 1
        if Hanging.games == 90:
            os.write(2, b"stuck\\n")
            threading.Event().wait()

    def choose(self, view):
        return next((move for move in view.legal_moves() if str(move) == "king"), view.legal_moves()[-1])

شاه = Chatty
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine.py").write_text(MINE, "utf-8")
    (tmp_path / "broken.py").write_text("import os\n1 / 0\n")
    return tmp_path


@pytest.fixture
def ktm(monkeypatch, folder):
    """Runs `ktm simulate` in this process, and gives its exit status, output and errors."""
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(os, "environ", os.environ.copy())

    def run(*arguments, encoding="utf-8", terminal=False):
        out, err = io.TextIOWrapper(io.BytesIO(), encoding, newline="\n"), io.StringIO()
        err.isatty = lambda: terminal
        argv = ["ktm", "simulate", "--workers", "1", *arguments]
        with monkeypatch.context() as patch:
            for name, value in {"argv": argv, "stdout": out, "stderr": err}.items():
                patch.setattr(sys, name, value)
            with pytest.raises(SystemExit) as ending:
                main()
        return ending.value.code or 0, out.buffer.getvalue().decode(encoding), err.getvalue()

    yield run
    sys.modules.pop("mine", None)


def launch(folder, *arguments):
    return subprocess.Popen(
        [*KTM, "simulate", *arguments],
        cwd=folder,
        env=environment(folder),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
    )


def finish(process):
    """The pipes close only when the workers have gone too."""
    try:
        out, err = process.communicate(timeout=120)
    finally:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    return process.returncode, out, err


def test_the_tables_the_json_and_the_csv_agree(ktm):
    status, text, errors = ktm(*QUICK)
    figures, lines = json.loads(ktm(*QUICK, "--json")[1]), csv.DictReader(io.StringIO(ktm(*QUICK, "--csv")[1]))
    assert (status, errors, figures["games"]) == (0, "", 6)
    assert sum(figures["win_share"]) == pytest.approx(1)
    shares = {
        row["name"]: float(row["value"]) for row in lines if (row["table"], row["measure"]) == ("by_bot", "share")
    }
    assert list(shares.items()) == list(zip(["novice", "random", "tyrant"], figures["win_share"], strict=True))
    assert f"3. tyrant {shares['tyrant']:.1%}" in " ".join(text.split())


def test_house_rules_reach_the_games(ktm):
    figures = json.loads(ktm(*QUICK, "--rule", "round_limit=1", "--rule", "minister_knows=True", "--json")[1])
    assert (figures["rounds"]["longest"], figures["rules"]["minister_knows"]) == (1, True)


def test_a_terminal_gets_a_progress_bar(ktm):
    assert "0/6" in ktm(*QUICK, terminal=True)[2]


def test_a_bot_is_found_in_the_current_folder_and_its_prints_stay_out_of_the_report(ktm):
    _, out, errors = ktm("--bots", "mine:Chatty,tyrant,tyrant", "--games", "1", "--json")
    assert json.loads(out)["bots"][0] == "mine:Chatty"
    assert "thinking" in errors


@pytest.mark.parametrize("form", [(), ("--csv",)])
def test_a_name_that_the_terminal_cannot_show_does_not_lose_the_report(ktm, form):
    assert "mine:???" in ktm("--bots", "mine:شاه,tyrant,tyrant", "--games", "1", *form, encoding="ascii")[1]


@pytest.mark.parametrize(
    ("bot", "fault"),
    [
        ("genius", "master, novice, tyrant, counter or your own"),
        ("=1+1:A", 'no bot "=1+1:A"'),
        ("\x1b[2J", r'no bot "\u001b[2J"'),
        ("absent:Bot", "cannot load absent:Bot: ModuleNotFoundError: No module named 'absent'"),
        ("broken:Bot", "ZeroDivisionError: division by zero (broken.py, line 2)"),
        ("mine.py:Chatty", "leave out .py, as in mine:Chatty"),
        ("mine:Absent", "has no attribute 'Absent'"),
        ("mine:os", "is not a class with a method choose(view)"),
        ("mine:Needy", "missing 1 required positional argument: 'depth'"),
        ("mine:Crash", r"mine:Crash crashed in game 1 of seed 5: RuntimeError: two lines \x1b[2J (mine.py, line 11)"),
        ("mine:Quitter", "crashed in game 1 of seed 5: SystemExit"),
        ("mine:Cheat", 'mine:Cheat played "king" in game 1 of seed 5: the opening looks come first'),
    ],
)
def test_a_bad_bot_gets_one_line(ktm, bot, fault):
    status, out, errors = ktm("--bots", f"{bot},random,random", "--seed", "5")
    assert (status, out, errors.count("\n")) == (1, "", 1)
    assert fault in errors


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        ("--bots easy,easy", "3 to 6 players, not 2"),
        ("--games 0", "--games"),
        ("--rule fine=1", "choose minister_knows, bluff_fine, repeat_rotation, round_limit"),
        ("--rule bluff_fine", "as in bluff_fine=0"),
        ("--rule bluff_fine=9", "from 0 to 3, not 9"),
        ("--rule minister_knows=maybe", "true or false"),
        ("--json --csv", "not both"),
        ("--plot wins.txt", ".png, .svg or .pdf"),
        ("--plot absent/wins.png", 'no folder "absent"'),
    ],
)
def test_a_bad_option_gets_one_line_before_any_game(ktm, arguments, fault):
    status, out, errors = ktm(*QUICK, *arguments.split())
    assert (bool(status), out, errors.count("\n")) == (True, "", 1)
    assert fault in errors


def test_a_plot_without_the_extra_says_what_to_install(ktm, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert f'{shlex.quote(sys.executable)} -m pip install ".[lab]"' in ktm(*QUICK, "--plot", "wins.png")[2]


@pytest.mark.slow
def test_a_plot_names_the_bots(ktm, folder):
    pytest.importorskip("matplotlib")
    assert ktm(*QUICK, "--plot", "wins.svg")[0] == 0
    assert ">3. tyrant</text>" in (folder / "wins.svg").read_text("utf-8")


@pytest.mark.slow
def test_workers_do_not_change_the_results(folder):
    arguments = ("--bots", "hard,medium,counter,mine:Chatty", "--games", "10", "--seed", "3", "--json")
    alone, shared = (finish(launch(folder, *arguments, "--workers", workers))[1] for workers in "12")
    assert json.loads(alone)["games"] == 10
    assert alone == shared


@pytest.mark.slow
@pytest.mark.parametrize(("bot", "fault"), [("Crash", "(mine.py, line 11)"), ("Killer", "a worker process died")])
def test_a_fault_in_a_worker_gets_one_line(folder, bot, fault):
    status, out, errors = finish(launch(folder, "--bots", f"mine:{bot},random,random", "--workers", "2"))
    assert (status, out, errors.count("\n")) == (1, "", 1)
    assert fault in errors


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="signals a process group")
@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_reports_the_games_so_far_even_if_a_bot_hangs(folder, workers):
    arguments = ("--bots", "mine:Hanging,tyrant,tyrant", "--seed", "1", "--json")
    process = launch(folder, *arguments, "--games", "1000000000", "--workers", str(workers))
    assert [process.stderr.readline() for _ in range(workers)] == ["stuck\n"] * workers
    os.killpg(process.pid, signal.SIGINT)
    status, out, errors = finish(process)
    games = json.loads(out)["games"]
    assert (status, errors) == (130, f"ktm: stopped after {games} of 1,000,000,000 games\n")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="signals a process group")
def test_workers_do_not_outlive_a_killed_run(folder):
    process = launch(folder, "--bots", "mine:Hanging,tyrant,tyrant", "--workers", "2")
    assert process.stderr.readline() == "stuck\n"
    process.kill()
    assert finish(process)[0] == -signal.SIGKILL


def test_built_in_bots_are_named_in_any_letter_case(ktm):
    _, out, _ = ktm("--bots", "Easy, TYRANT,mine:Chatty", "--games", "1", "--json")
    assert json.loads(out)["bots"] == ["easy", "tyrant", "mine:Chatty"]
