"""Results as text: tables for a terminal, and CSV."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby

from ktm.game.rules import changed_rules
from ktm.lab.results import Act, Results, Share
from ktm.lab.sweep import SHARES, Difference, Sweep

ACT_COLUMNS = ("Move", "Per game", "True", "Challenged", "Earns", "Rivals lose")
SWEEP_TABLES = {"wins": "Wins, %", "rounds": "Mean length", "endings": "Ended by, %", "claims": "Claims a game"}


def as_text(results: Results, names: Sequence[str]) -> str:
    """`names` stand for the bots, and must already be safe to print."""
    rules = ", ".join(f"{rule}={json.dumps(value)}" for rule, value in asdict(results.rules).items())
    rounds = results.rounds
    wins = {
        "Bot": [bot._replace(name=name) for bot, name in zip(results.by_bot, names, strict=True)],
        "Turn order": results.by_turn_order,
        "Spot": results.by_spot,
        "Card dealt": results.by_card_dealt,
    }
    shares: list[Sequence[str]] = []
    for title, rows in wins.items():
        shares.append((title, "Wins", "95% interval", "x fair"))
        shares += [(*_share_cells(row), f"{row.share / results.fair_share:.2f}") for row in rows]
        shares.append(("",) * 4)
    shares += [("Ended by", "Games", "95% interval", ""), *((*_share_cells(row), "") for row in results.endings)]
    return "\n".join(
        [
            f"{results.games:,} {'game' if results.games == 1 else 'games'}, seed {results.seed}",
            f"Rules: {rules}",
            "",
            *_aligned(shares),
            "",
            f"Rounds: median {rounds.median:g}, mean {rounds.mean:.1f}, 95% within {rounds.percentile_95}, "
            f"longest {rounds.longest}; {rounds.at_limit:.1%} reach the limit.",
            f"Shared wins: {results.shared_wins:.1%} of games.",
            "",
            *_aligned([ACT_COLUMNS, *map(act_cells, results.acts)]),
        ]
    )


def act_cells(act: Act) -> list[str]:
    figures = zip(act[1:], (".2f", ".0%", ".0%", "+.2f", ".2f"), strict=True)
    return [act.name, *("-" if figure is None else format(figure, style) for figure, style in figures)]


def _share_cells(row: Share) -> tuple[str, str, str]:
    return row.name, f"{row.share:.1%}", f"{100 * row.low:.1f} to {100 * row.high:4.1f}"


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "   ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip()


def sweep_as_text(sweep: Sweep) -> str:
    first, labels = sweep.results[0], sweep.labels
    fixed = [f"{name}={value}" for name, value in changed_rules(first.rules).items() if name not in sweep.values[0]]
    lines = [
        ", ".join(
            [f"{first.games:,} {'game' if first.games == 1 else 'games'} for each row", f"seed {first.seed}", *fixed]
        ),
        "Every row plays the same deals. The first has its figures, and the rest their difference from it,",
        "with a paired 95% interval. A star marks an interval that leaves out 0.",
    ]
    differences = [sweep.differences(index) for index in range(len(labels))]
    for table, title in SWEEP_TABLES.items():
        base, *others = ([row for row in rows if row.table == table] for rows in differences)
        scale = 100 if table in SHARES else 1
        cells = [[title, *(row.name for row in base)], [labels[0], *(f"{scale * row.value:.1f} " for row in base)]]
        cells += [
            [label, *(_change(row, scale) for row in rows)] for label, rows in zip(labels[1:], others, strict=True)
        ]
        lines += ["", *_aligned(cells)]
    return "\n".join(lines)


def _change(row: Difference, scale: int) -> str:
    if row.low is None or row.high is None:
        return f"{scale * row.difference:+.1f} "
    star = " " if row.low <= 0 <= row.high else "*"
    return f"{scale * row.difference:+.1f} +/-{scale * (row.high - row.difference):.1f}{star}"


def as_csv(sweep: Sweep) -> str:
    """One figure a line. `row` counts from 0 within a table, and tells two bots of one name apart."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow((*sweep.values[0], "table", "row", "name", "measure", "value"))
    for index, (values, results) in enumerate(zip(sweep.values, sweep.results, strict=True)):
        lines = [*_figures(results), *(_difference_figures(sweep.differences(index)) if values else ())]
        writer.writerows((*map(json.dumps, values.values()), *line) for line in lines)
    return text.getvalue().removesuffix("\n")


def _figures(results: Results) -> Iterator[tuple[object, ...]]:
    whole = {
        "simulation": {"games": results.games, "seed": results.seed, "shared_wins": results.shared_wins},
        "rules": asdict(results.rules),
        "rounds": results.rounds._asdict(),
    }
    for table, figures in whole.items():
        yield from ((table, 0, "", measure, json.dumps(value)) for measure, value in figures.items())
    for table, rows in results.tables().items():
        for index, row in enumerate(rows):
            yield from ((table, index, row.name, *figure) for figure in zip(row._fields[1:], row[1:], strict=True))


def _difference_figures(differences: Sequence[Difference]) -> Iterator[tuple[object, ...]]:
    for table, rows in groupby(differences, lambda row: row.table):
        for index, row in enumerate(rows):
            figures = zip(row._fields[2:], row[2:], strict=True)
            yield from ((f"differences.{table}", index, row.name, *figure) for figure in figures)
