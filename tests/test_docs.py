"""The manual's examples run, its links lead somewhere, and its promised names exist."""

import doctest
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from websockets.sync.client import connect

import ktm.envs
from tests.databases import free_port

DOCS = Path(__file__).parent.parent / "docs"
PAGES = [DOCS.parent / "README.md", DOCS.parent / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]


@pytest.mark.parametrize(
    "page", ["python.md", "language-models.md", pytest.param("research.md", marks=pytest.mark.slow)]
)
def test_the_python_examples_run_as_shown(page):
    results = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert results.attempted > 0
    assert results.failed == 0


def test_every_promised_name_exists_and_every_exported_name_is_promised():
    _, promises = (DOCS / "python.md").read_text("utf-8").split("## What is public")
    promised = {name: pkgutil.resolve_name(name) for name in re.findall(r"`(ktm\.[\w.]+)`", promises)}
    names = ("", ".odds", ".bots", ".lab", ".lab.live", ".text", ".envs", ".envs.pettingzoo", ".envs.openspiel")
    modules = [pkgutil.resolve_name(f"ktm{name}") for name in (*names, ".envs.batch")]
    exported = {f"{module.__name__}.{name}" for module in modules for name in module.__all__}
    assert exported <= promised.keys()


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize("page", [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name)
def test_pip_is_typed_only_after_a_virtual_environment_is_entered(page):
    """The pip of Debian's and Homebrew's own Python refuses to install."""
    before, pip, _ = page.read_text("utf-8").replace("/bin/pip", "").partition("pip install")
    assert not pip or re.search(r"python3 -m venv \.venv.*\. \.venv/bin/activate", before, re.DOTALL)


def test_the_readme_leads_to_every_page():
    linked = re.findall(r"\]\(docs/([\w-]+\.md)\)", prose(DOCS.parent / "README.md"))
    assert set(linked) == {page.name for page in DOCS.glob("*.md")}


def test_the_layout_of_the_observation_gives_each_number_one_place():
    spans = re.findall(r"^ +(\d+)(?:-(\d+))?  ", ktm.envs.observation.__doc__, re.MULTILINE)
    places = [place for first, last in spans for place in range(int(first), int(last or first) + 1)]
    assert places == [*range(37), *range(6 * 37, ktm.envs.OBSERVATION_SIZE)]


@pytest.mark.slow
def test_the_broker_for_one_computer_lets_a_browser_in(tmp_path):
    program = shutil.which("mosquitto", path=os.environ["PATH"] + ":/usr/sbin")
    if not program and not os.environ.get("CI"):
        pytest.skip("Mosquitto is not installed")
    page, ports = (DOCS / "pocket.md").read_text("utf-8"), {"1884": str(free_port()), "9001": str(free_port())}
    page = re.sub("|".join(ports), lambda port: ports[port[0]], page)
    (tmp_path / "broker.conf").write_text(re.search(r"```\n(.*?) *```", page, re.DOTALL)[1])
    with subprocess.Popen([program, "-c", "broker.conf"], cwd=tmp_path, stderr=subprocess.PIPE, text=True) as broker:
        try:
            assert any("running" in line for line in broker.stderr)
            with connect(re.search(r"RELAYS=(\S+)", page)[1], subprotocols=["mqtt"], proxy=None) as socket:
                socket.send(b"\x10\x0d\x00\x04MQTT\x04\x02\x00\x00\x00\x01a")  # CONNECT, with no password
                assert socket.recv(timeout=10) == b"\x20\x02\x00\x00"  # Accepted
        finally:
            broker.kill()


def test_the_record_in_the_rules_replays():
    text = re.search(r"```json\n(.*?)```", (DOCS / "rules.md").read_text("utf-8"), re.DOTALL)[1]
    assert ktm.Game.from_record(ktm.Record.from_json(text)).cards[0] == "minister"


@pytest.mark.slow
def test_a_bare_import_does_not_load_numpy():
    subprocess.run([sys.executable, "-c", "import sys, ktm, ktm.cli; assert 'numpy' not in sys.modules"], check=True)
