"""Rewrites the tables and plots of docs/balance.md, and prints the tables. Run it as `python -m benchmarks.balance`."""

import argparse
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

# Before NumPy loads, here or in a worker: there is already a process for each core.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

from matplotlib.figure import Figure

from ktm import Rules
from ktm.game.rules import PRESETS
from ktm.lab import Results, plots, simulate
from ktm.lab.report import ACT_COLUMNS, act_cells
from ktm.lab.results import Share
from ktm.lab.tally import ENDINGS
from ktm.lab.workers import cores, pool

PAGE = Path(__file__).parent.parent / "docs" / "balance.md"
SEED = 1
SIZES = (3, 4, 5, 6)
USUAL_SIZE = 4
HOUSE_RULES = {
    "`minister_knows`": Rules(minister_knows=True),
    "`bluff_fine` 1": Rules(bluff_fine=1),
    "`bluff_fine` 3": Rules(bluff_fine=3),
    "no `repeat_rotation`": Rules(repeat_rotation=False),
}


def tables(hard: dict[int, Results], medium: Results, house: dict[str, Results]) -> dict[str, str]:
    """By the name of the marker that each goes under."""
    usual, full = hard[USUAL_SIZE], hard[max(SIZES)]
    everyone = {f"{size} `hard`": results for size, results in hard.items()} | {f"{USUAL_SIZE} `medium`": medium}
    return {
        "games": f"Each row comes from {usual.games:,} games.",
        "turn-order": shares(full.by_turn_order, {name: (each, each.by_turn_order) for name, each in everyone.items()}),
        "spots": shares(full.by_spot, {f"{size} `hard`": (hard[size], hard[size].by_spot) for size in (4, 5)}),
        "cards": shares(full.by_card_dealt, {name: (each, each.by_card_dealt) for name, each in everyone.items()}),
        "acts": markdown(ACT_COLUMNS, map(act_cells, usual.acts)),
        "endings": markdown(
            ["Table", "Median rounds", *ENDINGS],
            (
                [name, f"{each.rounds.median:g}", *(f"{ending.share:.0%}" for ending in each.endings)]
                for name, each in everyone.items()
            ),
        ),
        "house-rules": markdown(
            ["Rules", "Median rounds", "At the limit", "Peasant endings", "False claims", "Ministers", "Rotations"],
            ([name, *effects(each)] for name, each in ({"default": usual} | house).items()),
        ),
    }


def shares(columns: Sequence[Share], rows: dict[str, tuple[Results, list[Share]]]) -> str:
    names, lines = [column.name for column in columns], []
    for table, (results, row) in rows.items():
        cells = {share.name: cell(share, results.fair_share) for share in row}
        lines.append([table, f"{results.fair_share:.0%}", *(cells.get(name, "") for name in names)])
    return markdown(["Table", "Fair", *names], lines)


def cell(share: Share, fair: float) -> str:
    text = f"{100 * share.share:.0f} ± {50 * (share.high - share.low):.0f}%"
    return text if share.low <= fair <= share.high else f"**{text}**"


def effects(results: Results) -> list[str]:
    uses, true = results.tally.uses, results.tally.true
    turns = uses.total() - uses["yes-sir"]
    claims = [act.name for act in results.acts if act.challenged is not None]
    false = 1 - sum(true[claim] for claim in claims) / sum(uses[claim] for claim in claims)
    peasant = results.tally.endings["peasant"] / results.games
    figures = (results.rounds.at_limit, peasant, false, uses["minister"] / turns, uses["rotate"] / turns)
    return [f"{results.rounds.median:g}", *(f"{figure:.0%}" for figure in figures)]


def preset_table(rows: dict[str, Results]) -> str:
    heading = ["Rules", "Mean rounds", "95% within", "At the limit", "Starter wins", "Cost to rivals"]
    lines = []
    for name, results in rows.items():
        rounds, tally = results.rounds, results.tally
        lost = sum(tally.rivals_lost.values()) / (tally.uses.total() - tally.uses["yes-sir"])
        starter = cell(results.by_turn_order[0], results.fair_share)
        lines.append(
            [name, f"{rounds.mean:.1f}", str(rounds.percentile_95), f"{rounds.at_limit:.0%}", starter, f"{lost:.2f}"]
        )
    return f"Each row comes from {results.games:,} games.\n\n{markdown(heading, lines)}"


def markdown(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(row)} |" for row in (heading, *rows))
    return "\n".join([head, "|---" * len(heading) + "|", *body])


def draw(hard: dict[int, Results], folder: Path) -> None:
    order, earnings = (Figure(figsize=(10, 2.8), layout="constrained") for _ in range(2))
    for axes, (size, results) in zip(order.subplots(1, len(hard)), hard.items(), strict=True):
        plots.draw_shares(axes, f"Wins, {size} players", results.by_turn_order, results.fair_share)
    for axes, size in zip(earnings.subplots(1, 3), (3, 4, 6), strict=True):
        plots.draw_earnings(axes, f"Coins a game, {size} players", hard[size])
    plots.add_earnings_legend(earnings, axes)
    plots.save(order, folder / "balance-turn-order.svg")
    plots.save(earnings, folder / "balance-earnings.svg")


def rewritten(page: str, parts: dict[str, str]) -> str:
    """Replaces what lies between `<!-- name -->` and `<!-- end -->`."""
    return re.sub(
        r"<!-- ([\w-]+) -->\n.*?<!-- end -->",
        lambda found: f"<!-- {found[1]} -->\n\n{parts[found[1]]}\n\n<!-- end -->" if found[1] in parts else found[0],
        page,
        flags=re.DOTALL,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500, help="games for each row")
    parser.add_argument("--workers", type=int, default=cores())
    parser.add_argument("--presets", action="store_true", help="measure the presets, and not the rest of the page")
    arguments = parser.parse_args()
    with pool(arguments.workers) as executor:

        def table_of(level: str, size: int, rules: Rules | None = None) -> Results:
            return simulate([level] * size, arguments.games, rules=rules, seed=SEED, executor=executor)

        if arguments.presets:
            rows = {
                f"{name.title()}, `{level}`": table_of(level, USUAL_SIZE, rules)
                for level in ("medium", "hard")
                for name, rules in PRESETS.items()
            }
            parts = {"presets": preset_table(rows)}
        else:
            hard = {size: table_of("hard", size) for size in SIZES}
            house = {name: table_of("hard", USUAL_SIZE, rules) for name, rules in HOUSE_RULES.items()}
            parts = tables(hard, table_of("medium", USUAL_SIZE), house)
            draw(hard, PAGE.parent)
    for name, text in parts.items():
        print(f"{name}\n\n{text}\n")
    PAGE.write_text(rewritten(PAGE.read_text("utf-8"), parts), "utf-8")


if __name__ == "__main__":
    main()
