"""`ktm simulate`."""

import os
import sys
from collections.abc import Callable
from contextlib import nullcontext, redirect_stdout
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from ktm.bots import BOT_CHOICES
from ktm.cli.errors import INTERRUPTED, UserError
from ktm.cli.house_rules import read_sweep
from ktm.cli.plain_text import display_names, printable
from ktm.cli.records import WriteError, record_lines
from ktm.extras import how_to_install
from ktm.game.notation import either, quote
from ktm.game.rules import Rules

if TYPE_CHECKING:
    from ktm.lab.simulation import Simulation
    from ktm.lab.sweep import Sweep

_BLAS_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_PLOT_FORMATS = (".png", ".svg", ".pdf")


def simulate(
    bots: Annotated[
        str,
        Option(
            metavar="A,B,C",
            help=f"3 to 6 of {BOT_CHOICES}. Also novice, tyrant, counter, or your own as module:Class.",
        ),
    ],
    games: Annotated[int, Option(min=1, max=10**12, metavar="N", help="How many games to play.")] = 1000,
    seed: Annotated[int | None, Option(metavar="S", help="Default: a new one, which is reported.")] = None,
    rule: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=VALUE",
            help="One of the house rules below. Repeat it for more. NAME=2,3,4 compares values, on the same deals.",
        ),
    ] = None,
    workers: Annotated[int | None, Option(min=1, max=512, metavar="W", help="Default: one for each core.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help=f"Also draw a {either(_PLOT_FORMATS)}. Needs the `lab` extra.")
    ] = None,
    records: Annotated[Path | None, Option(metavar="FILE", help="Also write each game's record, one a line.")] = None,
) -> None:
    """Play many games among bots, and report who wins and how."""
    # Before NumPy loads, here or in a worker: there is already a process for each core.
    os.environ.update(dict.fromkeys(_BLAS_THREADS, "1"))
    from ktm.lab.sweep import MOST_COMBINATIONS

    if as_json and as_csv:
        raise UserError("choose --json or --csv, not both")
    if plot:
        _check_plot(plot)
    # Whatever a user's bot prints stays out of the report.
    with redirect_stdout(sys.stderr):
        simulation = _prepare(bots, games, read_sweep(rule or [], MOST_COMBINATIONS), seed)
        with record_lines(records) if records else nullcontext() as keep:
            fault = _run(simulation, games, workers, keep)
    sweep, played = simulation.sweep, simulation.sweep.results[0].games
    if played < games:
        print(f"ktm: stopped after {played:,} of {games:,} games{f'; {fault}' if fault else ''}", file=sys.stderr)
    if played:
        print(_report(sweep, as_json=as_json, as_csv=as_csv), flush=True)
        if plot:
            _draw(sweep, plot)
    if played < games:
        raise Exit(1 if fault else INTERRUPTED)


def _report(sweep: "Sweep", *, as_json: bool, as_csv: bool) -> str:
    from ktm.lab import report

    if as_csv:
        return report.as_csv(sweep)
    results, *others = sweep.results
    if others:
        return sweep.to_json() if as_json else report.sweep_as_text(sweep)
    names = display_names([f"{number}. {name}" for number, name in enumerate(results.bots, 1)])
    return results.to_json() if as_json else report.as_text(results, names)


def _prepare(typed: str, games: int, rules: list[Rules], seed: int | None) -> "Simulation":
    from ktm.lab.simulation import Simulation

    bots = [name.lower() if name.isalpha() else name for name in map(str.strip, typed.split(","))]
    if ":" in typed:
        sys.path.insert(0, os.getcwd())
    try:
        return Simulation(bots, games, rules, seed)
    except ValueError as error:
        raise UserError(printable(str(error))) from None


def _run(
    simulation: "Simulation", games: int, workers: int | None, keep: Callable[[list[str]], None] | None
) -> WriteError | None:
    """Until the last game, Ctrl-C, or a failure to write the records, which it returns."""
    from concurrent.futures import BrokenExecutor

    from tqdm import tqdm  # type: ignore[import-untyped, unused-ignore]

    from ktm.lab.entrants import BotError
    from ktm.lab.workers import cores, pool

    laps = -(-games // len(simulation.sweep.results[0].bots))
    try:
        with (
            pool(min(workers or cores(), laps)) as executor,
            tqdm(total=games, unit=" games", leave=False, disable=not sys.stderr.isatty()) as bar,
        ):
            simulation.run(executor, bar.update, keep)
    except KeyboardInterrupt:
        pass
    except WriteError as error:
        return error
    except BotError as error:
        raise UserError(printable(str(error))) from None
    except BrokenExecutor:
        raise UserError("a worker process died: a bot ended it, or memory ran out; try --workers 1") from None
    return None


def _check_plot(path: Path) -> None:
    """Before the games, which may take hours."""
    if path.suffix.lower() not in _PLOT_FORMATS:
        raise UserError(f"--plot takes a file that ends in {either(_PLOT_FORMATS)}, not {quote(str(path))}")
    if not os.path.isdir(path.parent):
        raise UserError(f"--plot: there is no folder {quote(str(path.parent))}")
    if not find_spec("matplotlib"):
        raise UserError(f"plots need matplotlib; {how_to_install('lab')}")


def _draw(sweep: "Sweep", path: Path) -> None:
    from ktm.lab import plots

    try:
        plots.save(plots.sweep_overview(sweep) if sweep.results[1:] else plots.overview(sweep.results[0]), path)
    except OSError as error:
        raise WriteError(path, error) from None
