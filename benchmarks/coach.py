"""Measures whether the coach is right, by playing positions out; and how long a review takes.

Positions come from games among `easy` and `medium` bots, whose moves stand for a person's. Each is played out once
after the move that was played and once after the coach's, from the same cards, with `hard` in every seat.
"""

import argparse
import os
import statistics
import time
from copy import copy
from random import Random

# Before NumPy loads, here or in a worker: there is already a process for each core.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from ktm import Game, Move
from ktm.bots import create
from ktm.bots.coach import advise
from ktm.lab.workers import cores, pool
from ktm.review.reply import review_reply

BINS = (0, 0.02, 0.05, 0.1, 0.2, 1)
KEPT = (0.03, 0.12, 0.4, 1, 1)
"""The share of each bin's positions that are played out. Small losses are common, and large ones rare."""


def share_after(game: Game, move: Move, seed: int) -> float:
    seat, game, bot = game.to_act, copy(game), create("hard", seed)
    game.play(move)
    while game.to_act is not None:
        game.play(bot.choose(game.view(game.to_act)))
    return (seat in game.winners) / len(game.winners)


def trials(seed: int) -> tuple[list[tuple[float, float]], float]:
    """For one game: the stated loss and the measured one at some of its decisions, and the seconds for its review."""
    chance, found = Random(seed), []
    levels = chance.choices(["easy", "medium"], k=(3, 4, 4, 6)[seed % 4])
    game, bots = Game(levels, seed=seed), [create(level, chance.getrandbits(48)) for level in levels]
    while (seat := game.to_act) is not None:
        played, advice = bots[seat].choose(game.view(seat)), advise(game.view(seat))
        loss = advice.loss(played)
        if played != advice.best and chance.random() < KEPT[np.digitize(loss, BINS[1:-1])]:
            found.append((loss, share_after(game, advice.best, seed) - share_after(game, played, seed)))
        game.play(played)
    start = time.process_time()
    if seed % 10 == 1:
        review_reply(game.record().to_json(), None, 0)
    return found, (time.process_time() - start) * (seed % 10 == 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--workers", type=int, default=cores())
    options = parser.parse_args()
    with pool(options.workers) as executor:
        games = list((executor.map if executor else map)(trials, range(options.games)))
    stated, measured = np.array([trial for found, _ in games for trial in found]).T
    print("| Stated cost, in points | Mean stated | Measured | Positions |\n|---|---|---|---|")
    for place in range(len(KEPT)):
        rows = np.digitize(stated, BINS[1:-1]) == place
        margin = 196 * measured[rows].std(ddof=1) / rows.sum() ** 0.5
        figures = f"{100 * stated[rows].mean():.1f} | {100 * measured[rows].mean():.1f} ± {margin:.1f} | {rows.sum():,}"
        print(f"| {100 * BINS[place]:g} to {100 * BINS[place + 1]:g} | {figures} |")
    reviews = [seconds for _, seconds in games if seconds]
    print(f"\nA review takes a median of {statistics.median(reviews):.2f} s of CPU, and at most {max(reviews):.2f}.")
