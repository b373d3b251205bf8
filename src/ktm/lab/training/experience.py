"""Playing a stretch of games, and working out how well each of the learner's moves turned out."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import jax
import numpy as np

from ktm.bots import actions, insights, network
from ktm.bots.hard import NOISE
from ktm.bots.network import Layers
from ktm.lab.training.arena import EXPLOIT, LEARNER, RIVAL, Arena
from ktm.lab.training.fast_game import compiled

BATCH = 1024
_PATIENCE, _EXPLOITERS_PATIENCE = 0.97, 0.99
"""The discount for a round."""
_TRACE = 0.85
"""GAE's lambda."""
_forward, _corrections = jax.jit(network.forward), jax.jit(network.corrections)
"""Twice as fast as NumPy, for batches whose size never changes."""


class Batch(NamedTuple):
    seen: Any
    prior: Any
    action: Any
    log_chance: Any
    advantage: Any
    target: Any


def gather(
    arena: Arena, policies: list[Layers], critic: Layers, tolls: Any, steps: int, chance: np.random.Generator
) -> Iterator[Batch]:
    """`policies` has the learner, then its rivals."""
    count = len(arena.games)
    seen = np.empty((steps, count, insights.SIZE + arena.seen.shape[1]), np.float32)
    priors = np.empty((steps, count, actions.COUNT), np.float32)
    chosen, seats, turns, ends = np.empty((4, steps, count), np.int64)
    log_chances, values, discounts, costs = np.empty((4, steps, count), np.float32)
    rewards = np.zeros((steps, count, 6), np.float32)
    policy, critic = jax.device_put((policies[LEARNER], critic))
    for step in range(steps):
        seen[step] = insights.with_insights(arena.seen)
        priors[step] = network.prior(arena.seen, arena.legal)
        values[step] = np.asarray(_forward(critic, seen[step]))[:, 0]
        logits = priors[step] + np.asarray(_corrections(policy, seen[step]))
        for who, layers in enumerate(policies[RIVAL:], RIVAL):
            rows = np.flatnonzero(arena.who == who)
            logits[rows] = priors[step, rows] + network.corrections(layers, seen[step, rows])
        frozen = arena.who != LEARNER  # They play as `hard` does, without the moves that training only tries.
        logits[frozen[:, None] & (logits < logits.max(axis=1, keepdims=True) + np.log(NOISE))] = network.ILLEGAL
        _sample(logits, chance.random(count), chosen[step], log_chances[step])
        players = arena.games["players"]
        seats[step], turns[step] = np.where(arena.who == LEARNER, arena.games["to_act"], -1), arena.games["turns"]
        company = arena.seatings["company"]
        discounts[step] = np.where(company == EXPLOIT, _EXPLOITERS_PATIENCE, _PATIENCE) ** (1 / players)
        costs[step] = tolls[company, players] * np.minimum(turns[step] / players / 10, 2) / players
        arena.step(chosen[step], rewards[step], ends[step])

    advantages, usable = _advantages(values, seats, turns, discounts, costs, rewards, ends)
    kept = chance.permutation(np.flatnonzero(usable))
    columns = (seen, priors, chosen, log_chances, advantages / (advantages[usable].std() + 1e-8), advantages + values)
    for first in range(0, len(kept) - BATCH + 1, BATCH):
        yield Batch(*(column.reshape(-1, *column.shape[2:])[kept[first : first + BATCH]] for column in columns))


@compiled
def _sample(logits: Any, draws: Any, chosen: Any, log_chances: Any) -> None:
    for row in range(len(logits)):
        legal = np.flatnonzero(logits[row] > network.ILLEGAL / 2)
        weights = np.exp(logits[row][legal] - logits[row].max())
        totals = np.cumsum(weights)
        pick = min(np.searchsorted(totals, draws[row] * totals[-1], "right"), len(legal) - 1)
        chosen[row], log_chances[row] = legal[pick], np.log(max(weights[pick] / totals[-1], 1e-20))


@compiled
def _advantages(
    values: Any, seats: Any, turns: Any, discounts: Any, costs: Any, rewards: Any, ends: Any
) -> tuple[Any, Any]:
    """Each seat's moves form a chain of their own. Its last move of the stretch only lends its value to the rest."""
    advantages, usable = np.zeros_like(values), np.zeros(values.shape, np.bool_)
    for index in range(values.shape[1]):
        later_value, later_advantage, later_turn = np.zeros(6), np.zeros(6), np.full(6, -1)
        for step in range(len(values) - 1, -1, -1):
            if ends[step, index]:
                later_value[:], later_advantage[:], later_turn[:] = rewards[step, index], 0, ends[step, index]
            seat = seats[step, index]
            if seat < 0:
                continue
            if later_turn[seat] >= 0:
                wait = later_turn[seat] - turns[step, index]
                outlook = discounts[step, index] ** wait * (later_value[seat] + _TRACE * later_advantage[seat])
                outlook -= wait * costs[step, index]
                advantages[step, index], usable[step, index] = outlook - values[step, index], True
            later_value[seat], later_advantage[seat] = values[step, index], advantages[step, index]
            later_turn[seat] = turns[step, index]
    return advantages, usable
