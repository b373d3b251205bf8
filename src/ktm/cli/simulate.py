"""`ktm simulate`."""

import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from ktm.cli.errors import UserError
from ktm.cli.house_rules import RuleOption, read_rules
from ktm.cli.plain_text import display_names, encodable, printable
from ktm.game.notation import either, quote
from ktm.game.rules import Rules

if TYPE_CHECKING:
    from ktm.lab.results import Results
    from ktm.lab.simulation import Simulation

_BLAS_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_PLOT_FORMATS = (".png", ".svg", ".pdf")
_INTERRUPTED = 130


def simulate(
    bots: Annotated[
        str,
        Option(
            metavar="A,B,C",
            help="3 to 6 of: random, easy, medium, hard, novice, tyrant, counter, or your own as module:Class.",
        ),
    ],
    games: Annotated[int, Option(min=1, max=10**12, metavar="N", help="How many games to play.")] = 1000,
    seed: Annotated[int | None, Option(metavar="S", help="Default: a new one, which is reported.")] = None,
    rule: RuleOption = None,
    workers: Annotated[int | None, Option(min=1, max=512, metavar="W", help="Default: one for each core.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help=f"Also draw a {either(_PLOT_FORMATS)}. Needs the `lab` extra.")
    ] = None,
) -> None:
    """Play many games among bots, and report who wins and how."""
    # Before NumPy loads, here or in a worker: there is already a process for each core.
    os.environ.update(dict.fromkeys(_BLAS_THREADS, "1"))
    from ktm.lab import report

    if as_json and as_csv:
        raise UserError("choose --json or --csv, not both")
    if plot:
        _check_plot(plot)
    # Whatever a user's bot prints stays out of the report.
    with redirect_stdout(sys.stderr):
        simulation = _prepare([name.strip() for name in bots.split(",")], games, read_rules(rule or []), seed)
        _run(simulation, games, workers)
    results, encoding = simulation.results, sys.stdout.encoding
    if results.games < games:
        print(f"ktm: stopped after {results.games:,} of {games:,} games", file=sys.stderr)
    if results.games:
        names = display_names([f"{number}. {name}" for number, name in enumerate(results.bots, 1)], encoding)
        text = results.to_json() if as_json else report.as_csv(results) if as_csv else report.as_text(results, names)
        print(encodable(text, encoding), flush=True)
        if plot:
            _draw(results, plot)
    if results.games < games:
        raise Exit(_INTERRUPTED)


def _prepare(bots: Sequence[str], games: int, rules: Rules, seed: int | None) -> "Simulation":
    from ktm.lab.simulation import Simulation

    if any(":" in name for name in bots):
        sys.path.insert(0, os.getcwd())
    try:
        return Simulation(bots, games, rules, seed)
    except ValueError as error:
        raise UserError(printable(str(error))) from None


def _run(simulation: "Simulation", games: int, workers: int | None) -> None:
    """Until the last game, or Ctrl-C."""
    from concurrent.futures import BrokenExecutor

    from tqdm import tqdm  # type: ignore[import-untyped, unused-ignore]

    from ktm.lab.entrants import BotError
    from ktm.lab.workers import cores, pool

    laps = -(-games // len(simulation.results.bots))
    try:
        with (
            pool(min(workers or cores(), laps)) as executor,
            tqdm(total=games, unit=" games", leave=False, disable=not sys.stderr.isatty()) as bar,
        ):
            simulation.run(executor, bar.update)
    except KeyboardInterrupt:
        return
    except BotError as error:
        raise UserError(printable(str(error))) from None
    except BrokenExecutor:
        raise UserError("a worker process died: a bot ended it, or memory ran out; try --workers 1") from None


def _check_plot(path: Path) -> None:
    """Before the games, which may take hours."""
    if path.suffix.lower() not in _PLOT_FORMATS:
        raise UserError(f"--plot takes a file that ends in {either(_PLOT_FORMATS)}, not {quote(str(path))}")
    if not os.path.isdir(path.parent):
        raise UserError(f"--plot: there is no folder {quote(str(path.parent))}")
    if not find_spec("matplotlib"):
        raise UserError('plots need matplotlib; install the extra, as in: pip install ".[lab]"')


def _draw(results: "Results", path: Path) -> None:
    from ktm.lab import plots

    try:
        plots.save(plots.overview(results), path)
    except OSError as error:
        raise UserError(f"{printable(str(path))}: {(error.strerror or 'it cannot be written').lower()}") from None
