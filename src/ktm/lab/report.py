"""Results as text: tables for a terminal, and CSV."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from ktm.lab.results import Act, Results, Share

ACT_COLUMNS = ("Move", "Uses a game", "True", "Challenged", "Earns", "Rivals lose")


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


def as_csv(results: Results) -> str:
    """One figure a line. `row` counts from 0 within a table, and tells two bots of one name apart."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(("table", "row", "name", "measure", "value"))
    whole = {
        "simulation": {"games": results.games, "seed": results.seed, "shared_wins": results.shared_wins},
        "rules": asdict(results.rules),
        "rounds": results.rounds._asdict(),
    }
    for table, figures in whole.items():
        writer.writerows((table, 0, "", measure, json.dumps(value)) for measure, value in figures.items())
    for table, rows in results.tables().items():
        for index, row in enumerate(rows):
            writer.writerows((table, index, row.name, *figure) for figure in zip(row._fields[1:], row[1:], strict=True))
    return text.getvalue().removesuffix("\n")
