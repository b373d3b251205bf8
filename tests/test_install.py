"""What a user gets from pip: the whole game, on a machine with Python and no node."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random
from urllib.parse import urljoin

import pytest

from tests.process import running
from tests.server.parties import play_alone

pytestmark = pytest.mark.slow

CHECKOUT = Path(__file__).parent.parent
_REFERENCE = re.compile(r"""["'`(]((?:\./)?[\w/-]+(?:\.[\w-]+)*\.(?:js|css|svg|png|woff2|webmanifest))["'`)]""")


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result.stdout


@pytest.fixture
def source(tmp_path):
    """A repository of the tracked files as they are now, with nothing built."""
    copy = tmp_path / "source"
    for name in run("git", "ls-files", "-z", cwd=CHECKOUT).split("\0"):
        if (CHECKOUT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, copy / name)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
        run("git", *command, cwd=copy)
    return copy


class Machine:
    """A fresh virtual environment, with only git and a shell on its PATH."""

    def __init__(self, folder):
        self.folder = folder
        self.bin = folder / "venv" / "bin"
        run(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
        for program in ("git", "sh"):
            (self.bin / program).symlink_to(shutil.which(program))

    def pip(self, *arguments):
        env = os.environ | {"PATH": str(self.bin)}
        run(sys.executable, "-m", "pip", "--python", self.bin / "python", *arguments, cwd=self.folder, env=env)

    def install(self, what):
        self.pip("install", "--no-compile", "--constraint", CHECKOUT / "requirements.txt", what)


@pytest.fixture(scope="module")
def shared_machine(tmp_path_factory):
    return Machine(tmp_path_factory.mktemp("machine"))


@pytest.fixture
def machine(shared_machine):
    """The game's dependencies stay from one test to the next."""
    yield shared_machine
    shared_machine.pip("uninstall", "--yes", "king-thief-minister")


def fetch_all(server):
    """Follows every reference from the front page, and returns the paths that it found."""
    found, unread = set(), ["index.html"]
    while unread:
        reply = server.request("GET", path := unread.pop())
        assert reply.status == 200, path
        if path.endswith((".html", ".js", ".css", ".webmanifest")):
            new = {urljoin(path, name) for name in _REFERENCE.findall(reply.body.decode())} - found
            found |= new
            unread += new
    return found


def assert_serves_the_whole_game(machine, folder):
    assert "Look at any" in run(machine.bin / "ktm", "play", "--bots", "hard,hard", "--save", folder / "g", input="")
    with running(folder, "--port", "0", command=[machine.bin / "ktm"], PATH=str(machine.bin)) as server:
        assert {".js", ".svg", ".png", ".webmanifest"} <= {Path(path).suffix for path in fetch_all(server)}
        settings = {"bot_seconds": 0, "memory": "learning", "rules": {"round_limit": 5}}
        ava = server.connect(*server.create("Ava", bots=["easy", "medium"], settings=settings, start=True))
        assert play_alone(ava, Random(0))["winners"]


def test_a_wheel_built_from_the_sdist_needs_no_deno_and_serves_the_whole_game(source, machine, tmp_path):
    with_deno = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    run(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", tmp_path / "dist", cwd=source, env=with_deno)
    shutil.rmtree(source)
    options = ("--log", tmp_path / "pip.log", "--no-deps", "--wheel-dir", tmp_path / "dist")
    machine.pip("wheel", *options, *tmp_path.glob("dist/*.tar.gz"))
    collected = re.findall(r"Collecting (\w+)", (tmp_path / "pip.log").read_text("utf-8"))
    assert ("hatchling" in collected, "deno" in collected) == (True, False)
    machine.install(*tmp_path.glob("dist/*.whl"))
    assert_serves_the_whole_game(machine, tmp_path)


def test_an_install_from_a_git_url_serves_the_whole_game(source, machine, tmp_path):
    machine.install(f"git+{source.as_uri()}")
    shutil.rmtree(source)
    assert_serves_the_whole_game(machine, tmp_path)
