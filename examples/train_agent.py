"""Train an agent through PettingZoo: REINFORCE on a linear policy, against two random bots. Needs that extra."""

import sys

import numpy as np
from numpy.typing import NDArray

import ktm.envs
import ktm.envs.pettingzoo

RATE = 0.01

env = ktm.envs.pettingzoo.env(bots=[None, "random", "random"], rules=ktm.Rules(round_limit=5))
weights = np.zeros((ktm.envs.OBSERVATION_SIZE, ktm.envs.ACTIONS))
chance = np.random.default_rng(0)


def play(seed: int) -> tuple[float, NDArray[np.float64]]:
    """One game: the reward, and the direction in which the weights would make its moves likelier."""
    env.reset(seed=seed)
    direction = np.zeros_like(weights)
    while True:
        seen, reward, is_over, _, _ = env.last()
        if is_over:
            return reward, direction
        legal = np.flatnonzero(seen["action_mask"])
        scores = seen["observation"] @ weights[:, legal]
        policy = np.exp(scores - scores.max())
        policy /= policy.sum()
        action = chance.choice(legal, p=policy)
        direction[:, legal] += np.outer(seen["observation"], (legal == action) - policy)
        env.step(action)


games, usual, rewards = int(sys.argv[1]) if sys.argv[1:] else 3000, 1 / 3, []
for game in range(games):
    reward, direction = play(game)
    weights += RATE * (reward - usual) * direction
    usual += 0.02 * (reward - usual)
    rewards.append(reward)
for part in np.array_split(np.arange(games), 5):
    print(f"Games {part[0] + 1} to {part[-1] + 1}: won {np.mean(np.take(rewards, part)):.0%}")
