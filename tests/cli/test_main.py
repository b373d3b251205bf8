"""What all commands share."""

import json
import os
import re
import subprocess
from importlib import metadata

import pytest

from ktm.game.rules import HOUSE_RULES
from tests.process import KTM, ON_LOOPBACK, environment
from tests.stories import CASES

COMMANDS = [
    ["--help"],
    ["--version"],
    ["replay", "game.json"],
    ["review", "game.json", "--json"],
    ["play"],
    ["simulate", "--bots", "easy,easy,easy", "--games", "1", "--workers", "1"],
    ["serve", "--port", "0", *ON_LOOPBACK],
]


def test_it_tells_its_version(command):
    assert command("--version") == (0, f"ktm {metadata.version('king-thief-minister')}\n", "")


@pytest.mark.parametrize("name", ["play", "simulate"])
def test_the_help_has_every_house_rule_with_its_range(command, name):
    text = " ".join(command(name, "--help")[1].split())
    assert all(f"{rule.name}={str(rule.default).lower()} {rule.meaning}" in text for rule in HOUSE_RULES.values())
    assert re.search(r"king_takes=3 [^(]*\(1 to 5\)", text)


def run(folder, arguments, redirection):
    (folder / "game.json").write_text(json.dumps(CASES[0]["record"]))
    shell = ["sh", "-c", f'exec "$@" {redirection}', "sh", *KTM, *arguments]
    return subprocess.run(
        shell, cwd=folder, env=environment(folder), input="", capture_output=True, text=True, timeout=60
    )


@pytest.mark.slow
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs Linux's full device")
@pytest.mark.parametrize(
    ("arguments", "redirection", "reason"),
    [
        *((arguments, ">/dev/full", "no space left on device") for arguments in COMMANDS),
        (["replay", "game.json"], ">&-", "standard output is closed"),
        (["replay", "game.json"], "1<game.json", "bad file descriptor"),
    ],
)
def test_output_that_cannot_be_written_gets_one_line(tmp_path, arguments, redirection, reason):
    done = run(tmp_path, arguments, redirection)
    assert (done.returncode, done.stderr) == (1, f"ktm: cannot write the output: {reason}\n")


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="it needs a POSIX shell")
def test_a_command_works_with_its_input_and_its_errors_closed(tmp_path):
    done = run(tmp_path, [*COMMANDS[5], "--json"], "<&- 2>&-")
    assert (done.returncode, json.loads(done.stdout)["games"]) == (0, 1)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no password file")
@pytest.mark.parametrize("arguments", [["play"], ["review", "last"], ["serve", "--port", "0", *ON_LOOPBACK]])
def test_a_user_with_no_home_folder_gets_one_line(command, monkeypatch, tmp_path, arguments):
    for variable in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    error = "ktm: there is no home folder to keep games in; set HOME or XDG_DATA_HOME to a folder\n"
    assert (command(*arguments), list(tmp_path.iterdir())) == ((1, "", error), [])
