"""Prints steps a second for `Batch`, beside the PettingZoo adapter and, if it is installed, Pgx's sparrow mahjong.

All choose random legal actions, and make an observation and a mask at every step. Only the steps are timed, in CPU.
"""

import time
from importlib.util import find_spec
from typing import Any

import numpy as np

import ktm.envs.pettingzoo
from ktm.envs.batch import Batch

GAMES, STEPS = 1024, 300
chance = np.random.default_rng(0)


def any_legal(masks: Any) -> Any:
    return (chance.random(masks.shape) * masks).argmax(axis=-1)


def batch(players: int) -> float:
    games, seconds = Batch(GAMES, players=players, seed=0), 0
    games.step(any_legal(games.action_mask))
    for _ in range(STEPS):
        actions, start = any_legal(games.action_mask), time.process_time()
        games.step(actions)
        seconds += time.process_time() - start
    return GAMES * STEPS / seconds


def pettingzoo(steps: int = 10_000) -> float:
    env, seconds = ktm.envs.pettingzoo.env(), 0
    env.reset(seed=0)
    seen = env.last()[0]
    for _ in range(steps):
        action, start = any_legal(seen["action_mask"]), time.process_time()
        env.step(action)
        if env.terminations[env.agent_selection]:
            env.reset()
        seen = env.last()[0]
        seconds += time.process_time() - start
    return steps / seconds


def sparrow_mahjong() -> float:
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env, keys, seconds = pgx.make("sparrow_mahjong"), jax.random.split(jax.random.key(0), GAMES), 0
    step, state = jax.jit(jax.vmap(auto_reset(env.step, env.init))), jax.jit(jax.vmap(env.init))(keys)
    for number in range(STEPS + 1):
        keys = jax.block_until_ready(jax.random.split(jax.random.key(number), GAMES))
        actions, start = any_legal(np.asarray(state.legal_action_mask)), time.process_time()
        state = jax.block_until_ready(step(state, actions, keys))
        seconds += (time.process_time() - start) * (number > 0)  # The first step compiles.
    return GAMES * STEPS / seconds


if __name__ == "__main__":
    rates = {f"`Batch`, {players} players": batch(players) for players in (3, 4, 6)}
    rates["PettingZoo adapter, 4 players"] = pettingzoo()
    if find_spec("pgx"):
        rates["Pgx, sparrow mahjong"] = sparrow_mahjong()
    for name, rate in rates.items():
        print(f"| {name} | {round(rate, -2):,.0f} |")
