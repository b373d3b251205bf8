"""The build must find what the game imports on a path that no sample game takes."""

import importlib
import sys
from runpy import run_path

import pytest

from tests.site.serving import ROOT

IMPORTS = run_path(str(ROOT / "web/site/imports.py"))
LIBRARY = """
def __getattr__(name):
    return __import__("shelf.random") if name == "random" else object.__getattribute__(object, name)

def median():
    return _masked()

def _masked():
    try:
        import another_platforms_module
    except ImportError:
        import shelf.ma

def unused():
    import shelf.unused
"""


@pytest.fixture
def bundled(tmp_path, monkeypatch):
    """Gives the modules that are bundled for a package `toy` with this source."""
    monkeypatch.syspath_prepend(tmp_path)

    def ours():
        return {name for name in sys.modules if name.partition(".")[0] in ("toy", "shelf")}

    def bundle(source):
        files = dict.fromkeys(("shelf/random", "shelf/ma", "shelf/unused", "toy/lab"), "#")
        files |= {"shelf/__init__": LIBRARY, "toy/__init__": source, "toy/coach": "def advise():\n import shelf.ma"}
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / f"{name}.py").write_text(text)
        importlib.import_module("toy")
        IMPORTS["import_reachable"]("toy")
        return ours() - {"toy", "shelf"}

    yield bundle
    for name in ours():
        del sys.modules[name]


@pytest.mark.parametrize(
    ("source", "modules"),
    [
        ("class Bot:\n def move(self):\n  from . import coach", {"toy.coach", "shelf.ma"}),
        ("import shelf as np\ndef deal(): return np.random", {"shelf.random"}),
        ("import shelf as np\nmiddle = lambda: np.median()", {"shelf.ma"}),
        ("def middle():\n from shelf import median\n median()", {"shelf.ma"}),
        ("from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n import toy.lab", set()),
    ],
)
def test_what_a_function_would_import_is_bundled_and_nothing_else(bundled, source, modules):
    assert bundled(source) == modules


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ("def train():\n import not_installed", "toy needs what the pocket app lacks: No module named 'not_installed'"),
        ("from importlib import import_module\ndef bot(name): import_module(name)", "toy uses importlib.import_module"),
        ("import numpy as np\ndef fit(a, b): np.linalg.solve(a, b)", "toy uses numpy.linalg"),
    ],
)
def test_what_cannot_be_bundled_stops_the_build(bundled, source, why):
    with pytest.raises(IMPORTS["NotBundledError"], match=why):
        bundled(source)
