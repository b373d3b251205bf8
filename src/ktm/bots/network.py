"""The learnt policy: a small network that corrects a prior."""

from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ktm.bots import actions, insights, observation

Floats: TypeAlias = NDArray[np.float32]
Layers: TypeAlias = list[tuple[Any, Any]]
"""Weights and biases, as NumPy's arrays or, in training, as JAX's."""

INPUTS = insights.SIZE + observation.SIZE
ILLEGAL = -1e9
_GUESS_ODDS = [
    spot * observation.ROW + observation.OWN_ODDS + character for spot in range(1, 6) for character in range(6)
]
_GUESS_KEENNESS = 6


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


def corrections(layers: Layers, inputs: Any) -> Any:
    """The network has an output for each action, and then one for each kind, which its actions share."""
    outputs = forward(layers, inputs[..., :INPUTS])
    return outputs[..., : actions.COUNT] + outputs[..., actions.COUNT :] @ actions.KINDS.T


def save(layers: Layers, path: Path) -> None:
    np.savez_compressed(path, *(np.asarray(part, np.float16) for layer in layers for part in layer))


def load(path: Path) -> Layers:
    with np.load(path) as file:
        parts = [file[name].astype(np.float32) for name in file.files]
    return list(zip(parts[::2], parts[1::2], strict=True))
