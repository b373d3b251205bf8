"""Results as pictures. Needs the `lab` extra."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ktm.game.rules import changed_rules
from ktm.lab.report import SWEEP_TABLES
from ktm.lab.results import Results, Share
from ktm.lab.sweep import SHARES, Sweep

_INK = "#1f6f8b"
_GOLD = "#c8901a"


def overview(results: Results) -> Figure:
    figure = Figure(figsize=(11, 6), layout="constrained")
    changed = [f"{rule}={value}" for rule, value in changed_rules(results.rules).items()]
    setting = ", ".join([f"{results.games:,} games", f"seed {results.seed}", *changed])
    figure.suptitle(f"{setting}. Bars on dots are 95% intervals, and a dashed line is a fair share.")
    numbered = [row._replace(name=f"{place}. {row.name}") for place, row in enumerate(results.by_bot, 1)]
    bots, order, spots, lengths, endings, earnings = figure.subplots(2, 3).flat
    draw_shares(bots, "Wins by bot", numbered, results.fair_share)
    draw_shares(order, "Wins by turn order", results.by_turn_order, results.fair_share)
    draw_shares(spots, "Wins by spot", results.by_spot, results.fair_share)
    _draw_lengths(lengths, "Rounds in a game", results)
    draw_shares(endings, "What ends the game", results.endings)
    draw_earnings(earnings, "Coins a game", results)
    add_earnings_legend(figure, earnings)
    return figure


def sweep_overview(sweep: Sweep) -> Figure:
    """A panel for each measure, with a row for each combination."""
    first, labels, columns = sweep.results[0], sweep.labels, 6
    measures = list(zip(*map(sweep.differences, range(len(labels))), strict=True))
    lines = -(-len(measures) // columns)
    size = (12 + 0.08 * len(labels[0]), min(200, 0.6 + lines * (0.8 + 0.22 * len(labels))))
    figure = Figure(figsize=size, layout="constrained")
    figure.suptitle(
        f"Differences from {labels[0]}, with paired 95% intervals. {first.games:,} games each, seed {first.seed}."
    )
    for axes, rows in zip_longest(figure.subplots(lines, columns, sharey=True).flat, measures):
        if rows is None:
            axes.set_visible(False)
            continue
        scale = 100 if rows[0].table in SHARES else 1
        margins = [scale * (row.high - row.difference) if row.high is not None else 0 for row in rows]
        axes.errorbar([scale * row.difference for row in rows], range(len(rows)), xerr=margins, fmt="o", color=_INK)
        axes.axvline(0, color=_GOLD, linestyle="--", linewidth=1)
        axes.xaxis.set_major_locator(MaxNLocator(4))
        _name_rows(axes, labels)
        _finish(axes, f"{SWEEP_TABLES[rows[0].table]}\n{rows[0].name}, from {scale * rows[0].value:.1f}")
    return figure


def draw_shares(axes: Axes, title: str, shares: Sequence[Share], fair: float | None = None) -> None:
    """Dots with their 95% intervals, and a dashed line at the fair share."""
    margins = [[row.share - row.low for row in shares], [row.high - row.share for row in shares]]
    axes.errorbar([row.share for row in shares], range(len(shares)), xerr=margins, fmt="o", color=_INK, clip_on=False)
    if fair:
        axes.axvline(fair, color=_GOLD, linestyle="--", linewidth=1)
    axes.set_xlim(0, min(1, 1.15 * max(row.high for row in shares)))
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    _name_rows(axes, [row.name for row in shares])
    _finish(axes, title)


def _draw_lengths(axes: Axes, title: str, results: Results) -> None:
    lengths = sorted(results.tally.lengths.items())
    axes.bar([rounds for rounds, _ in lengths], [count / results.games for _, count in lengths], color=_INK)
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    _finish(axes, title)


def draw_earnings(axes: Axes, title: str, results: Results) -> None:
    acts = [act for act in results.acts if act.name != "rotate"]
    for offset, label, colour, coins in (
        (-0.2, "earned", _INK, results.tally.earned),
        (0.2, "lost by rivals", _GOLD, results.tally.rivals_lost),
    ):
        rows = [row + offset for row in range(len(acts))]
        axes.barh(rows, [coins[act.name] / results.games for act in acts], 0.4, color=colour, label=label)
    axes.axvline(0, color="black", linewidth=0.8)
    _name_rows(axes, [act.name for act in acts])
    _finish(axes, title)


def add_earnings_legend(figure: Figure, axes: Axes) -> None:
    """Under the plots, where it can cover no bar."""
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower right", ncols=2, frameon=False)


def save(figure: Figure, path: Path) -> None:
    """An SVG keeps its text as text, and is the same file for the same results."""
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "ktm"}):
        figure.savefig(path, metadata={"Date": None} if path.suffix.lower() == ".svg" else None)


def _name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)


def _finish(axes: Axes, title: str) -> None:
    axes.set_title(title, loc="left", fontsize="medium")
    axes.spines[["top", "right"]].set_visible(False)
