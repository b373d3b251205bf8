"""`hard` as it was first released: its weights, and the inputs that they were trained on."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ktm import Character, Move, View
from ktm.bots import endgame, learnt, network
from ktm.bots.choosing import question_for, random_for
from ktm.encoding import observation as at
from ktm.game.events import Question
from ktm.odds.knowledge import weights_for
from ktm.odds.layouts import COLUMN


@cache
def layers() -> network.Layers:
    """With zeros for the outputs that it did not have."""
    *hidden, (weights, biases) = network.load(Path(__file__).with_name("first_hard.npz"))
    missing = network.OUTPUTS - len(biases)
    return [*hidden, (np.pad(weights, ((0, 0), (0, missing))), np.pad(biases, (0, missing)))]


@dataclass
class FirstHard:
    seed: int

    def choose(self, view: View) -> Move:
        if question_for(view).question is Question.NAME:
            return endgame.naming(view, weights_for(view))
        options = _Decision(view, learnt.HARD).policy(layers())
        return random_for(view, self.seed).choices(list(options), list(options.values()))[0]


class _Decision(learnt.Decision):
    @cached_property
    def _seen(self) -> Any:
        return at.observe(self._view, weights_for(self._view))

    @cached_property
    def inputs(self) -> Any:
        return _with_features(self._seen[None])[0]


_SPOTS = np.arange(6)
_ARRIVING = (_SPOTS - np.array(at.STEPS_BACK)[:, None]) % 6
"""[rotation][spot]: where the card that would arrive on this spot lies now."""
_KING, _EXECUTIONER, _PEASANT = (COLUMN[card] for card in (Character.KING, Character.EXECUTIONER, Character.PEASANT))


def _with_features(seen: Any) -> Any:
    """Puts 140 more numbers in front of each of a batch of observations.

    They are products that matter in every game, and that a network is slow to find by itself.
    """
    rows = seen[:, : at.QUESTION].reshape(-1, 6, at.ROW)
    own, public = rows[..., at.OWN_ODDS : at.PUBLIC_ODDS], rows[..., at.PUBLIC_ODDS : at.SEEN_BY]
    sure, common = own.max(axis=2), public.max(axis=2)
    coins, seated = rows[..., at.PLAYER + 1], rows[..., at.PLAYER]

    knows = np.maximum(rows[..., at.SEEN_BY : at.CLAIMED_AS], common[..., None]) * seated[:, None]
    knows[..., 0] = sure
    informed = knows.mean(axis=1)
    knows_own = knows[:, _ARRIVING, _SPOTS]
    kings = knows_own * own[:, _ARRIVING, _KING]
    peasants = knows_own * own[:, _ARRIVING, _PEASANT] * informed[:, None] ** 2
    hauls = own[:, _ARRIVING[:, 0], _EXECUTIONER] * (sure[:, _ARRIVING] * coins[:, None])[..., 1:].max(axis=2)

    claimant, target = rows[:, None, :, at.ROLE] @ rows, rows[:, None, :, at.ROLE + 1] @ rows
    claimed, guess = seen[:, None, at.CLAIM : at.CLAIM + 6].copy(), seen[:, None, at.GUESS : at.TREASURY]
    claimed[:, 0, COLUMN[Character.MINISTER]] += seen[:, at.CLAIM + 6]
    odds = [
        (row[..., first : first + 6] * card).sum(axis=2)
        for row, card in ((claimant, claimed), (target, guess))
        for first in (at.OWN_ODDS, at.PUBLIC_ODDS)
    ]
    of_claimant = rows[:, None, :, at.ROLE] @ np.stack([sure, common, informed, knows_own[:, 0]], axis=2)

    parts = (
        *(sure, common, informed, knows_own, 2 * kings, 4 * peasants, 4 * hauls),
        *(*(2 * chance for chance in odds), of_claimant, claimant, target[..., at.PLAYER + 1], seen),
    )
    return np.concatenate([part.reshape(len(seen), -1) for part in parts], axis=1)
