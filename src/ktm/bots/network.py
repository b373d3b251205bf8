"""A network with an output for each action: the prior that it corrects, and its weights on disk."""

from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ktm.encoding import actions
from ktm.encoding import observation as at

Floats: TypeAlias = NDArray[np.float32]
Layers: TypeAlias = list[tuple[Any, Any]]
"""Weights and biases, as NumPy's arrays or, in training, as JAX's."""

ILLEGAL = -1e9
_GUESS_ODDS = np.array([spot * at.ROW + at.OWN_ODDS + character for spot in range(1, 6) for character in range(6)])
_GUESS_KEENNESS = 6


def _shared_outputs() -> Floats:
    shuffled, victims = np.zeros((actions.COUNT, 6)), np.zeros((actions.COUNT, 5))
    shuffled[actions.MINISTER : actions.EXECUTIONER] = np.eye(6)[np.array(actions.PAIRS * 2)].sum(axis=1)
    victims[actions.EXECUTIONER : actions.SHERIFF] = np.eye(5).repeat(6, axis=0)
    return np.concatenate([actions.KINDS, shuffled, victims], axis=1, dtype=np.float32).T


_SHARED = _shared_outputs()
"""[output][action]: one for each kind of move, each spot that a Minister shuffles, and each Executioner's victim."""
OUTPUTS = actions.COUNT + len(_SHARED)


def prior(seen: Floats, legal: NDArray[np.bool_]) -> Floats:
    """Log-chances that are even over the kinds of move. Among guesses, they favour the likely ones."""
    weight = legal.astype(np.float32)
    weight[..., actions.EXECUTIONER : actions.SHERIFF] *= np.exp(_GUESS_KEENNESS * seen[..., _GUESS_ODDS])
    kind_weight = weight @ actions.KINDS @ actions.KINDS.T
    logits: Floats = np.where(legal, np.log((weight + 1e-9) / (kind_weight + 1e-9)), np.float32(ILLEGAL))
    return logits


def forward(layers: Layers, inputs: Any) -> Any:
    for weights, biases in layers[:-1]:
        inputs = inputs @ weights + biases
        inputs = inputs * (inputs > 0)
    weights, biases = layers[-1]
    return inputs @ weights + biases


def per_action(outputs: Any) -> Any:
    """Each action's own output, plus those that it shares with others."""
    return outputs[..., : actions.COUNT] + outputs[..., actions.COUNT : OUTPUTS] @ _SHARED


def by_action(layers: Layers, inputs: Any) -> Any:
    return per_action(forward(layers, inputs))


def save(layers: Layers, path: Path) -> None:
    np.savez_compressed(path, *(np.asarray(part, np.float16) for layer in layers for part in layer))


def load(path: Path) -> Layers:
    with np.load(path) as file:
        parts = [file[name].astype(np.float32) for name in file.files]
    return list(zip(parts[::2], parts[1::2], strict=True))
