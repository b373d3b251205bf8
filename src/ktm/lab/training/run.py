"""A training run: its schedule, its checkpoints, and its reports."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from ktm.bots import learnt, network
from ktm.bots.features import Style
from ktm.encoding import actions
from ktm.lab.training import checkpoint, lineups
from ktm.lab.training.checkpoint import Progress
from ktm.lab.training.experience import gather
from ktm.lab.training.learner import Learner, Networks, coach_loss, policy_loss
from ktm.lab.training.vector_env import GAMES, LONG_RUNS, ROUNDS, WINS, Costs, VectorEnv

Goal: TypeAlias = Literal["bots", "master", "patient", "against-hard", "against-master"]


class _Plan(NamedTuple):
    shares: dict[int, float]
    """Of the games in play, by lineup."""
    rates: tuple[float, float] = (1.5e-3, 5e-5)
    """The first and the last."""
    pulls: tuple[float, float] = (0.04, 0.008)
    warm_up: float = 0
    """The share of the run in which only the critic learns, so that a new critic does not spoil a trained policy."""
    start: Callable[[np.random.Generator], Learner] = Learner.new
    fixed_rivals: Callable[[], list[network.Layers]] | None = None
    """Without it, the rivals are earlier versions of the learner."""
    rival_style: Style = learnt.HARD
    meets_hard: bool = False
    """Whether the first rival is always `hard`."""
    has_coach: bool = False


_PLANS: dict[Goal, _Plan] = {
    "bots": _Plan(
        {
            lineups.HURRIED: 0.17,
            lineups.LIVELY: 0.07,
            lineups.PATIENT: 0.22,
            lineups.MIXED: 0.35,
            lineups.COUNTERS: 0.18,
            lineups.TYRANTS: 0.01,
        },
        has_coach=True,
    ),
    "master": _Plan(
        {lineups.LEAGUE: 1},
        rates=(6e-4, 1e-5),
        pulls=(0.008, 0.002),
        warm_up=0.05,
        start=lambda chance: Learner.widened(learnt.hard_policy(), chance),
        meets_hard=True,
    ),
    "patient": _Plan({lineups.APART: 1}, fixed_rivals=list),
    "against-hard": _Plan({lineups.EXPLOIT: 1}, fixed_rivals=lambda: [learnt.hard_policy()]),
    "against-master": _Plan(
        {lineups.EXPLOIT: 1}, fixed_rivals=lambda: [learnt.master_policy()], rival_style=learnt.MASTER
    ),
}
_REPORTS = 60
"""In a whole run. Each also writes a checkpoint, and adds the policy to the pool of rivals."""
_POLICY_REPORTS = 53
"""Of those, in a run that has a coach. The rest are the coach's."""
_COACH_TRIES = 0.15
_NEW_RIVALS = 0.15
"""The chance of drawing other rivals after each stretch of play."""
_GIVEN_RIVAL = 0.85
_HABIT = 1.5
"""The widest spread of what is added to a rival's logit for each kind of move, so the learner meets many styles."""
_WANTED_ROUNDS = 10.0
"""The mean length of a game in a hurry, to which the cost of a round is steered.

A discount alone does not shorten it: those who are losing have nothing to discount, and go on spoiling every win.
"""
_WANTED_LONG_RUNS = 0.1
"""The share of lively games with a long run of idle turns, to which the cost of such a turn is steered."""


def train(
    folder: Path,
    seconds: float,
    goal: Goal = "bots",
    *,
    seed: int = 0,
    rival: network.Layers | None = None,
    games: int = 512,
    clock: Callable[[], float] = time.process_time,
) -> Iterator[str]:
    """Trains until the folder's run has had `seconds` in all, and yields a line at each checkpoint.

    `rival` mostly takes the place of the learner's earlier versions.
    """
    folder.mkdir(parents=True, exist_ok=True)
    saved = folder / f"checkpoint-{goal}.npz"
    if other := next((path for path in folder.glob("checkpoint*.npz") if path != saved), None):
        raise ValueError(f"{other.name} is from another kind of run; choose another folder")
    plan = _PLANS[goal]
    progress = Progress(plan.start(np.random.default_rng(seed)), Costs(np.full(7, 0.04), np.array(0.02)), 0, 0, [])
    if saved.exists():
        progress = checkpoint.load(saved, progress)
    chance = np.random.default_rng([seed, progress.decisions])
    policy_seconds = seconds * _POLICY_REPORTS / _REPORTS if plan.has_coach else seconds

    def stage(env: VectorEnv, start: float, end: float, *, coaching: bool) -> Iterator[str]:
        nonlocal progress
        while progress.seconds < end:
            rivals = _rivals(plan, progress, rival, chance)
            report_at = min(end, progress.seconds + seconds / _REPORTS)
            while progress.seconds < report_at:
                rivals = _rivals(plan, progress, rival, chance) if chance.random() < _NEW_RIVALS else rivals
                began, done = clock(), (progress.seconds - start) / (end - start)
                policy, critic = progress.learner.networks
                policies, tries = (progress.pool[-1:], _COACH_TRIES) if coaching else ([policy, *rivals], 0)
                batches = gather(env, policies, critic, progress.costs, chance, tries)
                rate = float(np.interp(done, (0.2, 1), plan.rates))
                pull = plan.pulls[0] * (plan.pulls[1] / plan.pulls[0]) ** done
                learner, moves = progress.learner.after(batches, coach_loss if coaching else policy_loss, rate, pull)
                if done < plan.warm_up:
                    learner = learner._replace(networks=Networks(policy, learner.networks.critic))
                progress = progress._replace(
                    learner=learner, decisions=progress.decisions + moves, seconds=progress.seconds + clock() - began
                )
            network.save(progress.learner.networks.actor, folder / ("coach.npz" if coaching else "weights.npz"))
            if not coaching:
                progress.pool.append(progress.learner.networks.actor)
                progress = progress._replace(costs=_steered(progress.costs, env.now.results))
            checkpoint.save(progress, saved)
            yield _report(progress, seconds, env.now.results)
            env.now.results[:] = 0

    def tables(shares: dict[int, float]) -> VectorEnv:
        return VectorEnv(
            chance.choice(list(shares), games, p=list(shares.values())), int(chance.integers(2**31)), plan.rival_style
        )

    # A run may be resumed with another length, so the checkpoint can be from either stage.
    if progress.seconds < policy_seconds:
        progress = progress._replace(learner=progress.learner.as_policy(progress.pool))
        yield from stage(tables(plan.shares), 0, policy_seconds, coaching=False)
    if progress.seconds < seconds:
        progress = progress._replace(learner=progress.learner.as_coach(chance))
        yield from stage(tables({lineups.COACHED: 1.0}), policy_seconds, seconds, coaching=True)


def _rivals(
    plan: _Plan, progress: Progress, rival: network.Layers | None, chance: np.random.Generator
) -> list[network.Layers]:
    if plan.fixed_rivals:
        return plan.fixed_rivals()
    past = progress.pool[len(progress.pool) // 4 :] or [progress.learner.networks.actor]
    if rival and chance.random() < _GIVEN_RIVAL:
        past = [rival]
    rivals = [past[pick] for pick in chance.integers(len(past), size=lineups.RIVALS)]
    if plan.meets_hard:
        rivals[0] = learnt.hard_policy()
    return [_with_habits(policy, chance) for policy in rivals]


def _with_habits(policy: network.Layers, chance: np.random.Generator) -> network.Layers:
    *hidden, (weights, biases) = policy
    habits = _HABIT * chance.random() * actions.KINDS @ chance.standard_normal(actions.KINDS.shape[1:], np.float32)
    return [*hidden, (weights, biases + np.pad(habits, (0, len(biases) - len(habits))))]


def _steered(costs: Costs, results: Any) -> Costs:
    hurried, lively = results[lineups.HURRIED], results[lineups.LIVELY, 4]
    too_long = np.where(hurried[:, GAMES], hurried[:, ROUNDS] / hurried[:, GAMES].clip(1) / _WANTED_ROUNDS - 1, 0)
    too_idle = lively[LONG_RUNS] / lively[GAMES] / _WANTED_LONG_RUNS - 1 if lively[GAMES] else 0
    return Costs(
        np.clip(costs.round * 1.5 ** np.clip(too_long, -0.5, 1), 0.01, 0.3),
        np.clip(costs.idle_turn * 1.3 ** np.clip(too_idle, -0.5, 1), 0.005, 0.2),
    )


def _report(progress: Progress, seconds: float, results: Any) -> str:
    parts = [f"{progress.seconds / 60:5.1f} of {seconds / 60:g} min, {progress.decisions / 1e6:5.1f}M moves"]
    for lineup, name in enumerate(lineups.LINEUPS):
        result = results[lineup, [3, 4, 6]].T
        if result[GAMES].all() and lineup not in (lineups.MIXED, lineups.TYRANTS):
            is_alone = lineup not in (lineups.COUNTERS, lineups.EXPLOIT, lineups.LEAGUE)
            figures = (result[ROUNDS] if is_alone else 100 * result[WINS]) / result[GAMES]
            label = f"rounds {name}" if is_alone else f"% among {name}"
            parts.append(f"{'/'.join(f'{figure:.0f}' for figure in figures)} {label}")
    return "; ".join(parts)
