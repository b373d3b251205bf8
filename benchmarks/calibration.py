"""Measures the review's chance of winning against what then happened, and with --fit first fits it on other games.

Run from the project's root: python -m benchmarks.calibration [--fit GAMES] [--games GAMES]. Fitting needs `train`.
"""

import argparse
from random import Random
from typing import Any

import numpy as np

import ktm.bots
from ktm import Game, Rules
from ktm.bots import network
from ktm.game.events import Question
from ktm.review import winning

LEVELS = ("easy", "medium", "hard")
BINS = (0, 0.05, 0.15, 0.25, 0.35, 0.5, 0.65, 0.8, 0.95, 1.01)
FIT_SEEDS = 1_000_000
HIDDEN = 32


def positions(seeds: range) -> tuple[Any, Any, Any]:
    """At the start of every turn of these games: the features, each seat's share of the win, and who is seated."""
    features, outcomes, seated = [], [], []
    for seed in seeds:
        chance = Random(seed)
        players = 3 + seed % 4
        levels = chance.choices(LEVELS, k=players) if chance.random() < 0.4 else [chance.choice(LEVELS)] * players
        rules = Rules(round_limit=chance.randint(2, 8)) if chance.random() < 0.1 else Rules()
        game, bots = (
            Game(levels, rules, seed=seed),
            [ktm.bots.create(level, chance.getrandbits(48)) for level in levels],
        )
        while (seat := game.to_act) is not None:
            view = game.view(seat)
            if view.asked and view.asked.question is Question.TURN:
                features.append(np.pad(winning.standings(game), ((0, 6 - players), (0, 0))))
                seated.append(np.arange(6) < players)
            game.play(bots[seat].choose(view))
        outcomes += [np.pad(winning.chances(game), (0, 6 - players))] * (len(features) - len(outcomes))
    return np.array(features), np.array(outcomes), np.array(seated)


def fit(games: int) -> None:
    import jax
    import optax

    features, outcomes, seated = positions(range(FIT_SEEDS, FIT_SEEDS + games))
    chance = np.random.default_rng(0)
    layers = [
        (chance.normal(0, 0.2, shape), np.zeros(shape[1])) for shape in ((features.shape[2], HIDDEN), (HIDDEN, 1))
    ]
    adam = optax.adamw(optax.cosine_decay_schedule(0.01, 3000), weight_decay=0.1)

    def loss(layers: Any, features: Any, outcomes: Any, seated: Any) -> Any:
        scores = network.forward(layers, features)[..., 0] + network.ILLEGAL * ~seated
        return -(outcomes * jax.nn.log_softmax(scores)).sum(axis=1).mean()

    @jax.jit
    def step(layers: Any, state: Any, *batch: Any) -> Any:
        updates, state = adam.update(jax.grad(loss)(layers, *batch), state, layers)
        return optax.apply_updates(layers, updates), state

    state = adam.init(layers)
    for rows in chance.integers(len(features), size=(3000, 512)):
        layers, state = step(layers, state, features[rows], outcomes[rows], seated[rows])
    network.save(layers, winning.WEIGHTS)


def measure(games: int) -> None:
    features, outcomes, seated = positions(range(games))
    said = np.concatenate([winning.estimate(rows[taken]) for rows, taken in zip(features, seated, strict=True)])
    won = outcomes[seated]
    fair = (seated / seated.sum(axis=1, keepdims=True))[seated]
    print("| Estimate | Mean estimate | Won | Cases |\n|---|---|---|---|")
    error = 0.0
    for place in range(1, len(BINS)):
        rows = np.digitize(said, BINS) == place
        if rows.any():
            error += abs(said[rows].mean() - won[rows].mean()) * rows.mean()
            span = f"{BINS[place - 1]:.0%} to {min(1, BINS[place]):.0%}"
            print(f"| {span} | {said[rows].mean():.1%} | {won[rows].mean():.1%} | {rows.sum():,} |")
    brier, plain = ((said - won) ** 2).mean(), ((fair - won) ** 2).mean()
    print(f"\nMean gap {100 * error:.1f} points. Brier score {brier:.3f}, against {plain:.3f} for an equal share each.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", type=int, metavar="GAMES")
    parser.add_argument("--games", type=int, default=1000)
    arguments = parser.parse_args()
    if arguments.fit:
        fit(arguments.fit)
    measure(arguments.games)
