"""PPO, with a pull toward the prior that keeps the policy mixing its moves."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from ktm.bots import actions, network
from ktm.bots.network import Layers
from ktm.lab.training.arena import SECRETS
from ktm.lab.training.experience import Batch

_POLICY = (network.INPUTS, 256, 192, actions.COUNT + actions.KINDS.shape[1])
_CRITIC = (network.INPUTS + SECRETS, 256, 96, 1)
_CLIP = 0.2
_ADAM = optax.chain(optax.clip_by_global_norm(1.0), optax.scale_by_adam())


class Networks(NamedTuple):
    policy: Layers
    critic: Layers


class Learner(NamedTuple):
    networks: Networks
    momentum: Any

    @staticmethod
    def new(chance: np.random.Generator) -> "Learner":
        networks = Networks(_layers(_POLICY, chance), _layers(_CRITIC, chance))
        return Learner(networks, _ADAM.init(networks))

    def after(self, batches: Iterable[Batch], rate: float, pull: float) -> tuple["Learner", int]:
        """Also returns how many moves it learnt from."""
        learner, moves = self, 0
        for batch in batches:
            learner, moves = jax.block_until_ready(_update(learner, batch, rate, pull)), moves + len(batch.action)
        return jax.device_get(learner), moves


def _layers(sizes: tuple[int, ...], chance: np.random.Generator) -> Layers:
    """The last layer starts near zero, so that play begins from the prior."""
    scales = [np.sqrt(2 / inputs) for inputs in sizes[:-2]] + [1e-3]
    return [
        (chance.normal(0, scale, shape).astype(np.float32), np.zeros(shape[1], np.float32))
        for scale, shape in zip(scales, pairwise(sizes), strict=True)
    ]


def _loss(networks: Networks, batch: Batch, pull: float) -> Any:
    logits = network.corrections(networks.policy, batch.seen) + batch.prior
    log_chances = jax.nn.log_softmax(logits)
    ratio = jnp.exp(jnp.take_along_axis(log_chances, batch.action[:, None], 1)[:, 0] - batch.log_chance)
    gain = jnp.minimum(ratio * batch.advantage, jnp.clip(ratio, 1 - _CLIP, 1 + _CLIP) * batch.advantage)
    divergence = (jnp.exp(log_chances) * (log_chances - jax.nn.log_softmax(batch.prior))).sum(axis=1)
    error = network.forward(networks.critic, batch.seen)[:, 0] - batch.target
    return (pull * divergence - gain + 4 * error**2).mean()


def _step(learner: Learner, batch: Batch, rate: float, pull: float) -> Learner:
    steps, momentum = _ADAM.update(jax.grad(_loss)(learner.networks, batch, pull), learner.momentum)
    return Learner(jax.tree.map(lambda value, step: value - rate * step, learner.networks, steps), momentum)


_update = jax.jit(_step)
