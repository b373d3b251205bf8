"""Plays `hard` against OpenSpiel's Python ISMCTS, with seats rotating, and reports the CPU that each took."""

import argparse
import time
from statistics import fmean, stdev
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

import ktm.bots
from ktm.envs.openspiel import Opponent

_EXPLORATION = 0.7


class Timed:
    def __init__(self, bot: Any, times: list[float]) -> None:
        self._bot, self._times = bot, times

    def step(self, state: Any) -> int:
        start = time.thread_time()
        action = self._bot.step(state)
        self._times.append(time.thread_time() - start)
        return int(action)


def play(game: Any, bots: list[Any], chance: np.random.RandomState) -> list[float]:
    """OpenSpiel's `evaluate_bots` calls a method that its ISMCTSBot lacks."""
    state = game.new_initial_state()
    while not state.is_terminal():
        is_chance = state.is_chance_node()  # Each of this game's chance nodes is even.
        state.apply_action(
            chance.choice(state.legal_actions()) if is_chance else bots[state.current_player()].step(state)
        )
    return list(state.returns())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", default="hard,ismcts,ismcts", help="the first is the one that is reported")
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--simulations", type=int, default=100, help="ISMCTS's, for each move")
    options = parser.parse_args()
    names = options.bots.split(",")
    game, chance = pyspiel.load_game("python_king_thief_minister", {"players": len(names)}), np.random.RandomState(1)
    times: dict[str, list[float]] = {name: [] for name in names}

    def create(name: str) -> Timed:
        if name != "ismcts":
            return Timed(Opponent(ktm.bots.create(name, chance.randint(2**31))), times[name])
        evaluator = mcts.RandomRolloutEvaluator(1, chance)
        bot = ismcts.ISMCTSBot(game, evaluator, _EXPLORATION, options.simulations, random_state=chance)
        bot.set_resampler(lambda state, player: state.resample_from_infostate(player, chance.uniform))
        return Timed(bot, times[name])

    wins = []
    for number in range(options.games):
        seat = number % len(names)
        wins.append(play(game, [create(name) for name in np.roll(names, seat).tolist()], chance)[seat])
    print(f"{names[0]} wins {fmean(wins):.1%} ± {1.96 * stdev(wins) / len(wins) ** 0.5:.1%} of {len(wins)} games")
    for name, each in times.items():
        print(f"{name}: {1000 * fmean(each):.2f} ms of CPU a move")


if __name__ == "__main__":
    main()
