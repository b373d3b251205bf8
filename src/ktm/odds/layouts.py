"""Weights over the 720 ways that the six cards can lie. No function here changes its argument."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import permutations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ktm.game.cards import Character, Direction, Spot, rotated, swapped

Weights: TypeAlias = NDArray[np.float64]
"""The chance of each layout. They sum to 1."""
Mask: TypeAlias = NDArray[np.bool_]

COLUMN = {character: column for column, character in enumerate(Character)}

CARDS = list(permutations(Character))
"""Each layout's cards, on spots A to F."""

NUMBERS = {cards: number for number, cards in enumerate(CARDS)}
_SPOTS = tuple(Spot)
_LAYOUTS = np.array(list(permutations(range(len(Character)))))
_PLACE_VALUES = len(Character) ** np.arange(len(Spot))[::-1]
_HOLDS = _LAYOUTS.T[:, None, :] == np.arange(len(Character))[:, None]
_HOLDERS = np.array([[np.flatnonzero(mask) for mask in row] for row in _HOLDS])

# Each shuffle can halve a weight, and a game can have more shuffles than a float has halvings.
_LEAST = 1e-300

EVEN: Weights = np.full(len(_LAYOUTS), 1 / len(_LAYOUTS))


def holding(spot: Spot, character: Character) -> Mask:
    """Which layouts have `character` on `spot`."""
    mask: Mask = _HOLDS[spot, COLUMN[character]]
    return mask


def holding_all(spots: Iterable[Spot], characters: Iterable[Character]) -> Mask:
    mask: Mask = np.logical_and.reduce(list(map(holding, spots, characters)))
    return mask


def weight_of(weights: Weights, cards: tuple[Character, ...]) -> float:
    return float(weights[NUMBERS[cards]])


def drawn(weights: Weights, draw: float) -> tuple[Character, ...]:
    """The layout that a number from 0 to 1 picks, when each has a share by its weight."""
    possible = np.flatnonzero(weights)
    return CARDS[int(possible[np.searchsorted(weights[possible].cumsum()[:-1], draw, "right")])]


def given(weights: Weights, possible: Mask) -> Weights:
    kept = weights * possible
    kept /= kept.sum()
    return kept


def weighed(weights: Weights, likelihoods: Weights) -> Weights:
    """Bayes' rule, for evidence that rules nothing out."""
    after: Weights = np.maximum(weights * likelihoods, _LEAST * (weights > 0))
    after /= after.sum()
    return after


def after_rotation(weights: Weights, direction: Direction) -> Weights:
    return weights[_origins(rotated(_SPOTS, direction))]


def after_swap(weights: Weights, first: Spot, second: Spot) -> Weights:
    return weights[_origins(swapped(_SPOTS, first, second))]


def after_mixing(weights: Weights, spots: Sequence[Spot]) -> Weights:
    """The cards on `spots` are put back among them in any order."""
    # A Fisher-Yates shuffle, with each of its draws averaged over.
    for placed, spot in enumerate(spots[1:], 1):
        mixed = sum((after_swap(weights, earlier, spot) for earlier in spots[:placed]), weights) / (placed + 1)
        weights = np.maximum(mixed, _LEAST * (mixed > 0))
    return weights


def by_spot(weights: Weights) -> NDArray[np.float64]:
    """The chance of each `[spot][character]`."""
    table: NDArray[np.float64] = weights[_HOLDERS].sum(axis=2)
    # Dividing by each row's own sum makes a certainty exactly 1.
    table /= table.sum(axis=1, keepdims=True)
    return table


def rounded_by_spot(weights: Weights) -> list[list[float]]:
    """To three places, for JSON. Only a certainty is 0 or 1, so that a reader can still tell a bluff from a gamble."""
    table = by_spot(weights)
    rows: list[list[float]] = np.where(table % 1, table.round(3).clip(0.001, 0.999), table).tolist()
    return rows


def likeliest(weights: Weights, spots: tuple[Spot, ...]) -> tuple[tuple[Character, ...], float]:
    """The characters that most probably lie on `spots` together, and the weight of the layouts where they do."""
    groups = _groups(spots)
    totals = weights[groups].sum(axis=1)
    best = totals.argmax()
    characters, layout = tuple(Character), _LAYOUTS[groups[best, 0]]
    return tuple(characters[layout[spot]] for spot in spots), float(totals[best])


@cache
def _origins(sources: tuple[Spot, ...]) -> NDArray[np.intp]:
    """For each layout, the one that it came from, if each spot took its card from `sources`."""
    return np.argsort(_LAYOUTS[:, sources] @ _PLACE_VALUES)


@cache
def _groups(spots: tuple[Spot, ...]) -> NDArray[np.intp]:
    """The layouts, with one row for each set of them that agrees on `spots`."""
    keys = _LAYOUTS[:, spots] @ _PLACE_VALUES[: len(spots)]
    return np.argsort(keys, kind="stable").reshape(len(set(keys.tolist())), -1)


def best_chance(weights: Weights, spot: int, character: Character, spots: tuple[int, ...]) -> float:
    """The weight of the likeliest characters for `spots`, of those that have `character` on `spot`."""
    return float(weights[_groups_holding(spot, character, spots)].sum(axis=1).max())


@cache
def _groups_holding(spot: int, character: Character, spots: tuple[int, ...]) -> NDArray[np.intp]:
    groups = _groups(spots)
    kept: NDArray[np.intp] = groups[_LAYOUTS[groups[:, 0], spot] == COLUMN[character]]
    return kept
