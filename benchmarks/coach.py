"""Measures the coach: whether its costs are right, how a player who follows every hint does, and how long it takes.

`costs` plays a position out once after the move that was played and once after the coach's, from the same cards. Among
`hard`, the positions come from games among `easy` and `medium`. In the `court`, `medium` sits at the ladder's tables.
With `--games 700`, that takes about five minutes of one core.
"""

import argparse
import os
import statistics
import time
from copy import copy
from dataclasses import replace
from functools import partial
from random import Random

# Before NumPy loads, here or in a worker: there is already a process for each core.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from ktm import Game, Move
from ktm.bots import create
from ktm.bots.coach import NEGLIGIBLE, advise
from ktm.bots.ladder import LADDER
from ktm.game.moves import Peasant
from ktm.lab.workers import cores, pool
from ktm.review.review import review

BANDS = {"No blame": 0.15, "4 to 10": 0.6, "10 to 20": 1, "20 to 100": 1}
"""With the share of each band's positions that are played out."""
COST_SEEDS = 100_000
"""Far from those of the games that the coach was tuned on."""
EDGES = (0.1, 0.2)
NAMES = tuple("ABCDEF")


def share_after(game: Game, move: Move, levels: list[str], seed: int) -> float:
    seat, game = game.to_act, copy(game)
    bots = [create(level, seed + place) for place, level in enumerate(levels)]
    game.play(move)
    if isinstance(move, Peasant) and game.to_act == seat:  # The advice includes the naming, which `medium` may forget.
        game.play(advise(game.view(seat)).best)
    while game.to_act is not None:
        game.play(bots[game.to_act].choose(game.view(game.to_act)))
    return (seat in game.winners) / len(game.winners)


def trials(among: str, seed: int) -> list[tuple[int, float, float]]:
    """For some of one game's decisions: the band, the stated cost and the measured one."""
    chance, found = Random(seed), []
    if among == "hard":
        levels = chance.choices(["easy", "medium"], k=(3, 4, 4, 6)[seed % 4])
        later, told = ["hard"] * len(levels), None
    else:
        levels = later = ["medium", *list(LADDER.values())[seed % len(LADDER)]]
        told = [None, *levels[1:]]
    game = Game(NAMES[: len(levels)], seed=seed)
    bots = [create(level, seed + seat) for seat, level in enumerate(levels)]
    while (seat := game.to_act) is not None:
        played = bots[seat].choose(game.view(seat))
        if seat == 0 and played != (advice := advise(game.view(seat), told)).best:
            loss = advice.loss(played)
            band = 1 + int(np.digitize(loss, EDGES)) if loss >= NEGLIGIBLE and advice.judge(played).costly else 0
            if chance.random() < list(BANDS.values())[band]:
                again = chance.getrandbits(48)
                gain = share_after(game, advice.best, later, again) - share_after(game, played, later, again)
                found.append((band, loss, gain))
        game.play(played)
    return found


def print_costs(games: list[list[tuple[int, float, float]]]) -> None:
    bands, stated, measured = np.array([trial for found in games for trial in found]).T
    print("| Stated cost | Mean stated | Measured | Positions |\n|---|---|---|---|")
    for band, name in enumerate(BANDS):
        rows = bands == band
        margin = 196 * measured[rows].std(ddof=1) / rows.sum() ** 0.5
        figures = f"{100 * stated[rows].mean():.1f} | {100 * measured[rows].mean():.1f} ± {margin:.1f} | {rows.sum():,}"
        print(f"| {name} | {figures} |")


def follow(players: int, seed: int) -> float:
    """The fair shares won by one player who follows every hint, among `hard`."""
    game, bot, follower = Game(NAMES[:players], seed=seed), create("hard", seed), seed % players
    while (seat := game.to_act) is not None:
        game.play(advise(game.view(seat)).best if seat == follower else bot.choose(game.view(seat)))
    return players * (follower in game.winners) / len(game.winners)


def print_times(players: int, games: int) -> None:
    reviews, hints = [], []
    for seed in range(games):
        game, bot = Game(NAMES[:players], seed=seed), create("medium", seed)
        while (seat := game.to_act) is not None:
            if seat == 0:
                start, advice = time.process_time(), advise(game.view(seat))
                _ = advice.reason, advice.margin
                hints.append(1000 * (time.process_time() - start))
            game.play(bot.choose(game.view(seat)))
        start = time.process_time()
        review(replace(game.record(), bots=(None, *["medium"] * (players - 1))))
        reviews.append(time.process_time() - start)
    print(f"A review takes a median of {statistics.median(reviews):.2f} s of CPU, and at most {max(reviews):.2f}.")
    print(f"A hint takes a median of {statistics.median(hints):.0f} ms, and 99% take {np.percentile(hints, 99):.0f}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["costs", "follower", "times"])
    parser.add_argument("--among", choices=["hard", "court"], default="hard", help="for `costs`")
    parser.add_argument("--players", type=int, default=4, help="for `follower` and `times`")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--workers", type=int, default=cores())
    options = parser.parse_args()
    with pool(options.workers) as executor:
        each, seeds = executor.map if executor else map, range(options.games)
        if options.what == "costs":
            print_costs(list(each(partial(trials, options.among), [COST_SEEDS + seed for seed in seeds])))
        elif options.what == "follower":
            shares = np.array(list(each(partial(follow, options.players), seeds)))
            print(f"{shares.mean():.2f} ± {1.96 * shares.std(ddof=1) / len(shares) ** 0.5:.2f} fair shares")
        else:
            print_times(options.players, options.games)
