"""Each player's chance of winning between two turns: a win at once by the rules, and the rest by a small network.

The network reads amounts only through the engine's previews, so it follows house rules that it was never fitted on.
`benchmarks/calibration.py` fits it and measures it.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ktm.bots import network
from ktm.bots.beliefs import IN_PLACE, all_in_place, beliefs_of
from ktm.bots.network import Floats, Layers
from ktm.encoding.observation import STEPS_BACK
from ktm.game import moves
from ktm.game.cards import Character, Spot
from ktm.game.events import TREASURY
from ktm.game.previews import Purses, purses_after_act, purses_after_challenge, winners_if
from ktm.game.rules import Rules
from ktm.game.seating import Seat, Seating
from ktm.game.view import View
from ktm.odds.layouts import COLUMN

WEIGHTS = Path(__file__).with_name("outlook.npz")

_KING, _EXECUTIONER, _PEASANT = (COLUMN[card] for card in (Character.KING, Character.EXECUTIONER, Character.PEASANT))
_NERVE = 3
"""A Peasant is taken to try for the treasury once her chance is one in this many, and less often below that."""


class Standing(NamedTuple):
    """A game that is not over, as a turn begins."""

    purses: Purses
    to_play: Seat
    turns_left: int
    odds: NDArray[np.float64]
    """[spot][character]"""
    sight: NDArray[np.float64]


class Threats(NamedTuple):
    """Each is [standing][seat]: the chance that the seat would win with that card, if it were its turn."""

    peasant: Any
    king: Any


@cache
def shipped() -> Layers:
    return network.load(WEIGHTS)


def sight_of(view: View) -> NDArray[np.float64]:
    """For each seat, judging by the looks that everyone saw it take: its chance of being right about the card on each
    spot; and then about all the players' cards together, now and after each rotation.
    """
    beliefs = beliefs_of(view)
    sight: NDArray[np.float64] = np.array(beliefs.rivals) @ _in_place(beliefs.places, view.spots)
    return sight


@lru_cache(maxsize=24)
def _in_place(places: tuple[Spot, ...], spots: tuple[Spot, ...]) -> NDArray[np.float64]:
    namings = [all_in_place(tuple(places[spot - back] for spot in spots)) for back in STEPS_BACK]
    return np.array([*IN_PLACE[list(places)], *namings], np.float64).T


@lru_cache(maxsize=4096)
def _purse_features(purses: Purses, rules: Rules) -> list[tuple[float, ...]]:
    rows = []
    for seat in range(len(purses) - 1):
        # Only the two richest rivals, and any who tie with them, bear on it. So most previews are found in the cache.
        rivals = sorted(purses[:seat] + purses[seat + 1 : TREASURY], reverse=True)
        rows.append(_seat_features((purses[seat], *(c * (c >= rivals[1]) for c in rivals), purses[TREASURY]), rules))
    return rows


@lru_cache(maxsize=4096)
def _seat_features(purses: Purses, rules: Rules) -> tuple[float, ...]:
    """For seat 0, whose richest rival is seat 1: its coins and lead; its share of a win as the Peasant, as the King,
    and as a King who is challenged; and what the King would take.
    """
    doubted = crowned = purses_after_act(purses, rules, 0, 0, moves.King())
    if not crowned[TREASURY]:
        doubted = purses_after_act(purses_after_challenge(purses, rules, 0, 1, true=True), rules, 0, 0, moves.King())
    ends = (purses_after_act(purses, rules, 0, 0, moves.Peasant()), crowned, doubted)
    shares = ((0 in winners) / max(1, len(winners)) for winners in (winners_if(end, rules, 1) for end in ends))
    return purses[0], purses[0] - purses[1], *shares, crowned[0] - purses[0]


class Outlook:
    """For standings of one game. `memories` says how well each seat keeps track of the cards, from 0 to 1."""

    def __init__(self, standings: Sequence[Standing], rules: Rules, memories: Sequence[float]) -> None:
        players = len(memories)
        seats, spots = np.arange(players), np.array(Seating.of(players).spots)
        purses, to_play, turns_left, odds, sight = map(np.array, zip(*standings, strict=True))
        of_purses = np.array([_purse_features(each.purses, rules) for each in standings])
        coins, lead, as_peasant, as_king, as_doubted_king, king_takes = of_purses.transpose(2, 0, 1)

        # Each of these is [standing][seat][rotation].
        arriving = (spots[:, None] - STEPS_BACK) % len(Spot)
        knows, naming = sight[:, seats[:, None], arriving], sight[:, :, len(Spot) :]
        peasants = odds[:, arriving, _PEASANT] * naming / knows * np.minimum(1, _NERVE * naming) * as_peasant[..., None]
        kings = odds[:, arriving, _KING]

        self.threats = Threats(peasants[..., 0] * memories, kings[..., 0] * as_doubted_king)
        wait = (seats - to_play[:, None]) % players
        self.at_once = (self.threats.peasant + self.threats.king) * (wait == 0)
        """[standing][seat]: the chance of winning on the turn that begins."""

        held, knows_own, of_players = odds[:, spots], knows[..., 0], sight[:, :, spots]
        of_rivals = of_players * (1 - np.eye(players))
        haul = held[..., _EXECUTIONER] * knows_own * (of_rivals * coins[:, None]).max(axis=2) / 4
        gains = (kings * knows * king_takes[..., None] / 3).transpose(2, 0, 1)
        treasury, soon = purses[:, TREASURY, None], 0.5**wait
        columns = (
            *(coins / 8, lead / 4, lead > 0, as_peasant, as_king, as_doubted_king, as_king * soon),
            *(treasury / 8, 1 / np.maximum(1, treasury), 3 / players, np.mean(memories)),
            *(np.maximum(0, 1 - turns_left[:, None] / players / 3), wait == 0, soon, wait / players),
            *(knows_own, sight[:, :, : len(Spot)].mean(axis=2), of_rivals.max(axis=1)),
            *(held * (0.5 + knows_own[..., None])).transpose(2, 0, 1),
            *(naming[..., 0], naming.mean(axis=2), np.log(naming.mean(axis=2)) / 4),
            *(peasants[..., 0], peasants[..., 0] * soon, peasants[..., 1:].sum(axis=2)),
            *(gains[0] * soon, gains[1:].sum(axis=0), self.threats.king * soon, haul * soon, haul),
        )
        self.inputs: Floats = np.empty((*wait.shape, len(columns)), np.float32)
        for place, column in enumerate(columns):
            self.inputs[..., place] = column

    def chances(self, handicaps: Any = 0) -> Any:
        """[standing][seat], summing to 1 over the seats. A shared win counts as a share. `handicaps` is by seat."""
        scores = network.forward(shipped(), self.inputs)[..., 0] - handicaps
        later = np.exp(scores - scores.max(axis=1, keepdims=True))
        return self.at_once + (1 - self.at_once.sum(axis=1, keepdims=True)) * later / later.sum(axis=1, keepdims=True)
