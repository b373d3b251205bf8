"""PPO, with a pull toward the prior that keeps the policy mixing its moves; and the coach's regression."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
import optax
import optax.contrib

from ktm.bots import features, network
from ktm.bots.network import Layers
from ktm.lab.training.experience import Samples, values_of
from ktm.lab.training.vector_env import SECRETS

_ACTOR = (features.INPUTS, 256, 128, network.OUTPUTS)
_MASTER = (features.INPUTS, 512, 256, network.OUTPUTS)
_CRITIC = (features.INPUTS + SECRETS, 192, 96, 6)
_CLIP = 0.2
_COACH_WEIGHT = 8


class Networks(NamedTuple):
    actor: Layers
    """A policy, or the coach."""
    critic: Layers


def _optimizers(networks: Networks) -> Any:
    """Muon learns faster than Adam here, but suits only the hidden layers' weights."""
    return Networks(*([("muon", "adam")] * (len(layers) - 1) + [("adam", "adam")] for layers in networks))


_MUON = optax.chain(
    optax.contrib.scale_by_muon(
        ns_steps=4, weight_dimension_numbers=partial(jax.tree.map, lambda _: optax.contrib.MuonDimensionNumbers())
    ),
    optax.scale(4.0),
    optax.add_decayed_weights(0.05),
)
_OPTIMIZER = optax.chain(
    optax.clip_by_global_norm(1.0), optax.partition({"muon": _MUON, "adam": optax.scale_by_adam()}, _optimizers)
)

Loss: TypeAlias = Callable[[Layers, Samples, float], Any]


class Learner(NamedTuple):
    networks: Networks
    momentum: Any

    @staticmethod
    def of(networks: Networks) -> "Learner":
        return Learner(networks, _OPTIMIZER.init(networks))

    @staticmethod
    def new(chance: np.random.Generator) -> "Learner":
        return Learner.of(Networks(_layers(_ACTOR, chance), _layers(_CRITIC, chance)))

    @staticmethod
    def widened(policy: Layers, chance: np.random.Generator) -> "Learner":
        """A larger network that plays as `policy` does, since no old unit or output reads a new unit yet."""
        wider = [(weights / 2, biases) for weights, biases in _layers(_MASTER, chance)]
        for (weights, biases), (old_weights, old_biases) in zip(wider, policy, strict=True):
            inputs, outputs = old_weights.shape
            weights[:, :outputs] = 0
            weights[:inputs, :outputs], biases[:outputs] = old_weights, old_biases
        return Learner.of(Networks(wider, _layers(_CRITIC, chance)))

    @property
    def is_coach(self) -> bool:
        """The coach has one output more: the chance of winning."""
        return len(self.networks.actor[-1][1]) > network.OUTPUTS

    def as_policy(self, pool: list[Layers]) -> "Learner":
        """A coach gives way to the last policy in the pool."""
        return Learner.of(Networks(pool[-1], self.networks.critic)) if self.is_coach else self

    def as_coach(self, chance: np.random.Generator) -> "Learner":
        """The coach starts with what the policy's hidden layers have learnt."""
        if self.is_coach:
            return self
        policy, critic = self.networks
        return Learner.of(Networks([*policy[:-1], *_layers((_ACTOR[-2], network.OUTPUTS + 1), chance)], critic))

    def after(self, batches: Iterable[Samples], loss: Loss, rate: float, pull: float) -> tuple["Learner", int]:
        """Also returns how many moves it learnt from."""
        learner, moves = self, 0
        for batch in batches:
            learner, moves = jax.block_until_ready(_update(loss, learner, batch, rate, pull)), moves + len(batch.action)
        return jax.device_get(learner), moves


def _layers(sizes: tuple[int, ...], chance: np.random.Generator) -> Layers:
    """The last layer starts near zero, so that play begins from the prior."""
    scales = [np.sqrt(2 / inputs) for inputs in sizes[:-2]] + [1e-3]
    return [
        (chance.normal(0, scale, shape).astype(np.float32), np.zeros(shape[1], np.float32))
        for scale, shape in zip(scales, pairwise(sizes), strict=True)
    ]


def policy_loss(policy: Layers, batch: Samples, pull: float) -> Any:
    log_chances = jax.nn.log_softmax(network.by_action(policy, batch.inputs) + batch.prior)
    ratio = jnp.exp(_of_action(log_chances, batch) - batch.log_chance)
    gain = jnp.minimum(ratio * batch.advantage, jnp.clip(ratio, 1 - _CLIP, 1 + _CLIP) * batch.advantage)
    divergence = (jnp.exp(log_chances) * (log_chances - jax.nn.log_softmax(batch.prior))).sum(axis=1)
    return pull * divergence - gain


def coach_loss(coach: Layers, batch: Samples, _: float) -> Any:
    """From a seat's inputs alone, it learns that seat's chance of winning, and how far each action moves it."""
    outputs = network.forward(coach, batch.inputs)
    chance_error = outputs[:, -1] - (batch.targets[:, 0] - batch.advantage)
    return chance_error**2 + _COACH_WEIGHT * (_of_action(network.per_action(outputs), batch) - batch.advantage) ** 2


def _of_action(table: Any, batch: Samples) -> Any:
    return (table * jax.nn.one_hot(batch.action, table.shape[1])).sum(axis=1)


@partial(jax.jit, static_argnums=0)
def _update(loss: Loss, learner: Learner, batch: Samples, rate: float, pull: float) -> Learner:
    def total(networks: Networks) -> Any:
        errors = (values_of(networks.critic, batch.inputs, batch.secrets) - batch.targets) * batch.seated
        return (loss(networks.actor, batch, pull) + 2 * (errors**2).sum(axis=1)).mean()

    steps, momentum = _OPTIMIZER.update(jax.grad(total)(learner.networks), learner.momentum, learner.networks)
    return Learner(jax.tree.map(lambda value, step: value - rate * step, learner.networks, steps), momentum)
