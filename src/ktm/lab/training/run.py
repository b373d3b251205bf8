"""A training run: its schedule, its checkpoints, and its reports."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ktm.bots import network
from ktm.bots.network import Layers
from ktm.lab.training import arena, checkpoint
from ktm.lab.training.arena import Arena
from ktm.lab.training.checkpoint import Progress
from ktm.lab.training.experience import gather
from ktm.lab.training.learner import Learner

_COMPANY_SHARES = {arena.SELF: 0.27, arena.PAST: 0.06, arena.RECKONERS: 0.57, arena.TYRANTS: 0.03, arena.MIXED: 0.07}
_CHECKPOINTS = ("checkpoint.npz", "checkpoint-against.npz")
_STEPS = 64
_REPORTS = 60
"""In a whole run. Each also writes a checkpoint, and adds the policy to the pool of rivals."""
_RATES = (1e-3, 5e-5)
_PULLS = (0.04, 0.005)
_WANTED_ROUNDS = 8.5
"""The mean length of a self-play game, to which the toll on each round is steered.

A discount alone does not shorten it: those who are losing have nothing to discount, and go on spoiling every win.
"""
_FIRST_TOLL = 0.05


def _first_tolls() -> Any:
    tolls = np.zeros((len(arena.COMPANIES), 7))
    tolls[[arena.SELF, arena.PAST]] = _FIRST_TOLL
    return tolls


def train(
    folder: Path,
    seconds: float,
    *,
    against: Layers | None = None,
    seed: int = 0,
    games: int = 1024,
    clock: Callable[[], float] = time.monotonic,
) -> Iterator[str]:
    """Trains until the folder's run has lasted `seconds` in all, and yields a line at each checkpoint.

    With `against`, one seat learns to beat a table of that frozen policy.
    """
    folder.mkdir(parents=True, exist_ok=True)
    progress = Progress(Learner.new(np.random.default_rng(seed)), _first_tolls(), 0, 0, [])
    saved, other_kind = (folder / name for name in (_CHECKPOINTS[::-1] if against else _CHECKPOINTS))
    if other_kind.exists():
        raise ValueError(f"it holds a run {'of self-play' if against else 'against `hard`'}; choose another folder")
    if saved.exists():
        progress = checkpoint.load(saved, progress)
    chance = np.random.default_rng([seed, progress.decisions])
    shares = {arena.EXPLOIT: 1.0} if against else _COMPANY_SHARES
    tables = Arena(chance.choice(list(shares), games, p=list(shares.values())), int(chance.integers(2**31)))

    while progress.seconds < seconds:
        past = progress.pool[len(progress.pool) // 4 :] or [progress.learner.networks.policy]
        rivals = [against] if against else [past[pick] for pick in chance.integers(len(past), size=arena.RIVALS)]
        report_at = min(seconds, progress.seconds + seconds / _REPORTS)
        while progress.seconds < report_at:
            began, done = clock(), progress.seconds / seconds
            policy, critic = progress.learner.networks
            batches = gather(tables, [policy, *rivals], critic, progress.tolls, _STEPS, chance)
            rate, pull = np.interp(done, (0.2, 1), _RATES), _PULLS[0] * (_PULLS[1] / _PULLS[0]) ** done
            learner, moves = progress.learner.after(batches, float(rate), float(pull))
            progress = progress._replace(
                learner=learner, decisions=progress.decisions + moves, seconds=progress.seconds + clock() - began
            )
        progress.pool.append(progress.learner.networks.policy)
        _steer(progress.tolls, tables.results[arena.SELF])
        checkpoint.save(progress, saved)
        network.save(progress.learner.networks.policy, folder / "weights.npz")
        yield _report(progress, seconds, tables.results)
        tables.results[:] = 0


def _steer(tolls: Any, self_play: Any) -> None:
    for players, (games, _, rounds, _) in enumerate(self_play):
        if games:
            too_long = np.clip(rounds / games / _WANTED_ROUNDS - 1, -0.5, 1)
            tolls[[arena.SELF, arena.PAST], players] = np.clip(tolls[arena.SELF, players] * 1.5**too_long, 0.002, 0.3)


def _report(progress: Progress, seconds: float, results: Any) -> str:
    parts = [f"{progress.seconds / 60:5.1f} of {seconds / 60:g} min, {progress.decisions / 1e6:5.1f}M moves"]
    for company in (arena.RECKONERS, arena.TYRANTS, arena.EXPLOIT, arena.SELF):
        games, wins, rounds, _ = results[company, [3, 4, 6]].T
        if games.all():
            figures = rounds / games if company == arena.SELF else 100 * wins / games
            label = "rounds alone" if company == arena.SELF else f"% among {arena.COMPANIES[company]}"
            parts.append(f"{'/'.join(f'{figure:.0f}' for figure in figures)} {label}")
    return "; ".join(parts)
