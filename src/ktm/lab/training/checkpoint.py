"""All that a training run needs in order to go on. It is stored as plain arrays, so loading one runs no code."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import jax
import numpy as np

from ktm.bots import features, network
from ktm.bots.network import Layers
from ktm.lab.training.learner import Learner
from ktm.lab.training.vector_env import Costs


class Progress(NamedTuple):
    learner: Learner
    costs: Costs
    seconds: float
    decisions: int
    pool: list[Layers]
    """Past policies, oldest first. Once the coach is learning, the last is the finished one."""


def save(progress: Progress, path: Path) -> None:
    unfinished = path.with_name(f"new-{path.name}")
    np.savez(unfinished, len(progress.pool), *jax.tree.leaves(progress))
    unfinished.replace(path)


def load(path: Path, fresh: Progress) -> Progress:
    """`fresh` gives the shape."""
    try:
        with np.load(path) as file:
            pooled, *leaves = (file[name][()] for name in file.files)
        shape = jax.tree.structure(fresh._replace(pool=[fresh.learner.networks.actor] * pooled))
        progress: Progress = jax.tree.unflatten(shape, leaves)
    except (ValueError, EOFError, BadZipFile):
        raise ValueError(f"{path.name} is damaged, or not a checkpoint; choose another folder") from None
    return progress


def load_policy(path: Path) -> Layers:
    with suppress(ValueError, EOFError, BadZipFile, TypeError, IndexError):
        layers = network.load(path)
        if network.forward(layers, np.zeros(features.INPUTS)).shape == (network.OUTPUTS,):
            return layers
    raise ValueError("this is not the weights.npz of a run")
