"""Prints the rows of the table of strength in docs/bots.md: one player among copies of another."""

import argparse
import os

# Before NumPy loads, here or in a worker: there is already a process for each core.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

from ktm.lab import Results, simulate
from ktm.lab.workers import cores, pool

SIZES = (3, 4, 6)
PAIRS = (
    *("novice/easy", "medium/easy", "hard/medium", "hard/counter"),
    *("master/hard", "master/first-hard"),
)
FROZEN = {
    "first-hard": "benchmarks.opponents.first_hard:FirstHard",
    "patient": "benchmarks.opponents:Patient",
    "exploiter": "benchmarks.opponents:Exploiter",
}


def wins(results: Results) -> str:
    first = results.by_bot[0]
    return f"{100 * first.share:.1f} ± {50 * (first.high - first.low):.1f}% ({first.share / results.fair_share:.2f}×)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="*", metavar="ONE/AMONG", help=f"default: {' '.join(PAIRS)}")
    parser.add_argument("--games", type=int, default=2000, help="for each cell")
    parser.add_argument("--players", type=int, nargs="+", default=SIZES)
    parser.add_argument("--workers", type=int, default=cores())
    options = parser.parse_args()
    with pool(options.workers) as executor:
        for one, among in (pair.split("/") for pair in options.pairs or PAIRS):
            first, other = (FROZEN.get(name, name) for name in (one, among))
            lineups = ([first, *[other] * (size - 1)] for size in options.players)
            tables = (simulate(bots, options.games, seed=1, executor=executor) for bots in lineups)
            print(f"| `{one}` | `{among}` | {' | '.join(map(wins, tables))} |", flush=True)


if __name__ == "__main__":
    main()
