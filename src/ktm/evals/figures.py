"""Figures with their 95% intervals, from the counts in each sample's score."""

import math
from collections.abc import Mapping, Sequence
from typing import cast

import numpy as np
from inspect_ai.scorer import SampleScore

from ktm.lab.results import Z_95, Share

_SHARE = (0.0, 1.0)


def ratio(
    name: str, scores: Sequence[SampleScore], part: str, whole: str, bounds: tuple[float, float] = _SHARE
) -> dict[str, float]:
    """One total over another, or nothing if the second is 0. A single sample gives no interval.

    Each sample counts as one draw, since a game's decisions depend on each other.
    """
    parts, wholes = _counts(scores, part), _counts(scores, whole)
    if not (total := wholes.sum()):
        return {}
    value = float(parts.sum() / total)
    if (draws := int(np.count_nonzero(wholes))) < 2:
        return {name: value}
    margin = _student_95(draws - 1) * math.sqrt(((parts - value * wholes) ** 2).sum() * draws / (draws - 1)) / total
    low, high = np.clip([value - margin, value + margin], *bounds).tolist()
    return {name: value, f"{name}_low": low, f"{name}_high": high}


def share(name: str, scores: Sequence[SampleScore], part: str, whole: str) -> dict[str, float]:
    """A ratio's interval is empty when all samples agree, so a share's is at least as wide as Wilson's."""
    if len(found := ratio(name, scores, part, whole)) > 1:
        wilson = Share.of(name, _counts(scores, part).sum(), _counts(scores, whole).sum())
        found[f"{name}_low"] = min(found[f"{name}_low"], float(wilson.low))
        found[f"{name}_high"] = max(found[f"{name}_high"], float(wilson.high))
    return found


def _counts(scores: Sequence[SampleScore], name: str) -> np.ndarray:
    return np.array([cast(Mapping[str, float], each.score.value)[name] for each in scores], float)


def _student_95(degrees: int) -> float:
    """Student's t to within 1%, which spares the extra all of SciPy."""
    return {1: 12.71, 2: 4.30}.get(degrees) or Z_95 + 2.37 / (degrees - 1.1)
