"""Playing a stretch of games, and working out how well each of the learner's moves turned out."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import jax
import numpy as np

from ktm.bots import features, network
from ktm.bots.learnt import NOISE
from ktm.bots.network import Layers
from ktm.encoding import actions
from ktm.encoding import observation as at
from ktm.envs.compiled.game import SPOTS, compiled
from ktm.lab.training import lineups
from ktm.lab.training.lineups import LEARNER, RIVAL
from ktm.lab.training.vector_env import POINTLESS, SECRETS, SENSIBLE, Costs, VectorEnv

BATCH = 4096
STEPS = 64
_DISCOUNT, _DISCOUNT_APART = 0.985, 0.99
"""For a round; and for a turn, when training apart."""
_TRACE_STEP, _TRACE_ROUND = 0.98, 0.7
"""GAE's lambda has a factor for each step, and one for each round."""
_SEATED = np.arange(6) * at.ROW + at.PLAYER


class Samples(NamedTuple):
    inputs: Any
    secrets: Any
    prior: Any
    action: Any
    log_chance: Any
    advantage: Any
    targets: Any
    """The value for the player on each spot, clockwise from the actor's."""
    seated: Any


def values_of(critic: Layers, inputs: Any, secrets: Any) -> Any:
    (weights, biases), *rest = critic
    hidden = inputs @ weights[: features.INPUTS] + secrets @ weights[features.INPUTS :] + biases
    return network.forward(rest, jax.nn.relu(hidden))


@jax.jit  # type: ignore[untyped-decorator]
def _evaluate(policy: Layers, critic: Layers, inputs: Any, secrets: Any) -> Any:
    return network.by_action(policy, inputs), values_of(critic, inputs, secrets)


def gather(
    env: VectorEnv, policies: list[Layers], critic: Layers, costs: Costs, chance: np.random.Generator, tries: float = 0
) -> Iterator[Samples]:
    """`policies` has the learner, then its rivals.

    With `tries`, the learner is frozen too, but makes that share of its moves by the prior alone.
    """
    now, count = env.now, len(env.now.games)
    inputs, secrets, priors, values, rewards, seated = (
        np.empty((STEPS, count, size), np.float32) for size in (features.INPUTS, SECRETS, actions.COUNT, 6, 6, 6)
    )
    chosen, spots = np.empty((2, STEPS, count), np.int32)
    log_chances, rounds, discounts = np.empty((3, STEPS, count), np.float32)
    learns, tried = np.empty((STEPS, count), np.bool_), chance.random((STEPS, count)) < tries
    policy, critic = jax.device_put((policies[LEARNER], critic))
    lineup = now.seatings["lineup"]
    for step in range(STEPS):
        inputs[step], secrets[step] = features.inputs(now.seen), now.seen[:, features.SIZE :]
        legal = (now.legal == SENSIBLE) | (tried[step, :, None] & (now.legal == POINTLESS))
        priors[step], seated[step] = network.prior(now.seen, legal), now.seen[:, _SEATED]
        corrections, values[step] = jax.device_get(_evaluate(policy, critic, inputs[step], secrets[step]))
        logits = priors[step] + corrections * ~tried[step, :, None]
        for who, layers in enumerate(policies[RIVAL:], RIVAL):
            rows = np.flatnonzero(now.who == who)
            logits[rows] = priors[step, rows] + network.by_action(layers, inputs[step, rows])
        players, learns[step] = now.games["players"], now.who == LEARNER
        # A frozen network plays as the bots do, without the moves that training only tries.
        floors = np.where((learns[step] & (tries == 0)) | tried[step], 0, NOISE)
        _sample(logits, floors, chance.random(count), chosen[step], log_chances[step])
        spots[step] = SPOTS[players, now.games["to_act"]]
        discounts[step] = np.where(lineup == lineups.APART, _DISCOUNT_APART**players, 1 if tries else _DISCOUNT)
        env.step(chosen[step], costs, rewards[step], rounds[step])

    advantages = _advantages(values, spots, discounts, rounds, rewards, tried)
    learns[-1] = False  # The last step only lends its value to the rest.
    kept = chance.permutation(np.flatnonzero(learns))
    own = advantages[..., 0] / (1 if tries else advantages[learns, 0].std() + 1e-8)
    columns = (inputs, secrets, priors, chosen, log_chances, own, advantages + values, seated)
    size = min(BATCH, 16 * count)
    for first in range(0, len(kept) - size + 1, size):
        yield Samples(*(column.reshape(-1, *column.shape[2:])[kept[first : first + size]] for column in columns))


@compiled
def _sample(logits: Any, floors: Any, draws: Any, chosen: Any, log_chances: Any) -> None:
    """Leaves out the actions whose chance is under `floors` times the likeliest's."""
    weights = np.empty(actions.COUNT)
    for row in range(len(logits)):
        most, total = logits[row].max(), 0.0
        for action in range(actions.COUNT):
            weight = np.exp(logits[row, action] - most) if logits[row, action] > most - 30 else 0.0
            weights[action] = weight if weight >= floors[row] else 0.0
            total += weights[action]
        left = draws[row] * total
        for action in range(actions.COUNT):
            if weights[action] and left >= 0:
                chosen[row], left = action, left - weights[action]
        log_chances[row] = np.log(weights[chosen[row]] / total)


@compiled
def _advantages(values: Any, spots: Any, discounts: Any, rounds: Any, rewards: Any, tried: Any) -> Any:
    """For every player at every step. A move that was only tried is not passed back to the steps before it."""
    advantages = np.zeros_like(values)
    for step in range(len(values) - 2, -1, -1):
        for index in range(values.shape[1]):
            goes_on = rounds[step, index] < 1e6
            discount = discounts[step, index] ** rounds[step, index] if goes_on else 0.0
            trace = _TRACE_STEP * _TRACE_ROUND ** rounds[step, index] if goes_on and not tried[step + 1, index] else 0.0
            for spot in range(6):
                place, next_place = (spot - spots[step, index]) % 6, (spot - spots[step + 1, index]) % 6
                later = values[step + 1, index, next_place] + trace * advantages[step + 1, index, next_place]
                advantages[step, index, place] = (
                    rewards[step, index, spot] + discount * later - values[step, index, place]
                )
    return advantages
