"""Packs Pyodide, and the modules that the pocket app imports, into build/python/. It runs under Pyodide."""

import gzip
import json
import marshal
import sys
import zipfile
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path

PYODIDE = Path("/project/web/site/node_modules/pyodide")
WHEELS = Path("/project/build/wheels")
SOURCE = Path("/project/src")
OUTPUT = Path("/project/build/python")
STANDARD_ZIP = Path("/lib/python{}{}.zip".format(*sys.version_info))
INSTALLED = Path("/lib/python")
"""The PYTHONPATH that src/pocket/python.ts sets."""


def inside(folder: Path, files: list[str]) -> list[Path]:
    return sorted({file.relative_to(folder) for file in map(Path, files) if file.is_relative_to(folder)})


def installed(path: Path, content: bytes) -> tuple[str, bytes]:
    """A source file becomes a .pyc with no docstrings, which Python imports without its source."""
    if path.suffix != ".py":
        return str(path), content
    code = compile(content, path, "exec", dont_inherit=True, optimize=2)
    return f"{path}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def libraries(imported: list[str]) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(STANDARD_ZIP) as standard:
        for file in inside(STANDARD_ZIP, imported):
            yield installed(INSTALLED / file, standard.read(str(file)))
    for file in inside(WHEELS, imported):
        yield installed(INSTALLED / file, (WHEELS / file).read_bytes())


def game(imported: list[str]) -> Iterator[tuple[str, bytes]]:
    """The modules, and the data files of their packages, such as weights."""
    files = set(inside(SOURCE, imported))
    for package in {file.parent for file in files} - {Path("ktm")}:
        data = (file for file in (SOURCE / package).rglob("*") if file.suffix not in {".py", ".pyc"})
        files |= {file.relative_to(SOURCE) for file in data if file.is_file()}
    for file in sorted(files):
        yield installed(INSTALLED / file, (SOURCE / file).read_bytes())


def write_archive(name: str, files: dict[str, bytes]) -> None:
    """One line of JSON with each file's size, then their contents. src/pocket/python.ts reads it."""
    sizes = json.dumps({path: len(content) for path, content in files.items()})
    (OUTPUT / f"{name}.gz").write_bytes(gzip.compress(b"".join([sizes.encode(), b"\n", *files.values()]), mtime=0))


def write_archives(imported: list[str]) -> None:
    """Three of them, so that an upgrade of the game leaves the large two as they are."""
    OUTPUT.mkdir(exist_ok=True)
    runtime = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    write_archive("pyodide", {name: (PYODIDE / name).read_bytes() for name in runtime})
    write_archive("libraries", dict(libraries(imported)))
    write_archive("game", dict(game(imported)))
