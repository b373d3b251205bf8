"""Prints the CPU that a move takes, for docs/bots.md. Run it as `python -m benchmarks.bots`."""

import argparse
import statistics
import time
from collections.abc import Iterator

import ktm.bots
from ktm import Game

SIZES = (3, 4, 5, 6)


def microseconds(level: str, players: int, games: int) -> Iterator[float]:
    """For each move, to create a bot and have it choose, as a table does."""
    ktm.bots.create(level)  # `hard` reads its weights once.
    for seed in range(games):
        game = Game([level] * players, seed=seed)
        while (seat := game.to_act) is not None:
            view, start = game.view(seat), time.thread_time()
            move = ktm.bots.create(level, seed).choose(view)
            yield 1e6 * (time.thread_time() - start)
            game.play(move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50, help="games for each cell")
    games = parser.parse_args().games
    print(f"| Level | {' | '.join(f'{size} players' for size in SIZES)} |")
    print("|---" * (1 + len(SIZES)) + "|")
    for level in ktm.bots.LEVELS:
        samples = (list(microseconds(level, size, games)) for size in SIZES)
        cells = (f"{statistics.fmean(each):.0f} / {statistics.quantiles(each, n=100)[-1]:.0f}" for each in samples)
        print(f"| {level} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
