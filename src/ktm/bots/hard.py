"""The champion: a policy learnt by self-play, with certainties left to arithmetic."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ktm.bots import actions, certainties, network
from ktm.bots.insights import with_insights
from ktm.bots.network import Layers
from ktm.bots.observation import observe
from ktm.bots.outlook import dice, question_for
from ktm.game.events import Question
from ktm.game.moves import Move
from ktm.game.view import View

NOISE = 0.05
"""Training keeps trying moves that it has learnt are bad. Play drops those under this share of the likeliest."""


@cache
def shipped() -> Layers:
    return network.load(Path(__file__).with_name("hard.npz"))


@dataclass(frozen=True, slots=True)
class HardBot:
    seed: int
    layers: Layers

    def choose(self, view: View) -> Move:
        chances = policy(view, self.layers)
        return dice(view, self.seed).choices(list(chances), list(chances.values()))[0]


def policy(view: View, layers: Layers) -> dict[Move, float]:
    """The moves that it would play, each with its weight."""
    asked = question_for(view)
    if asked.question is Question.NAME:
        return {certainties.best_naming(view): 1}
    seen = observe(view)
    if win := certainties.sure_win(view, seen):
        return {win: 1}
    meanings = actions.moves_from(view.seating.spots[asked.seat], view.rules.minister_knows)
    legal = _legal(meanings, view)
    logits = network.prior(seen, legal) + network.corrections(layers, with_insights(seen[None])[0])
    for action in (actions.KING, actions.THIEF, actions.PEASANT, actions.YES_SIR):
        if legal[action] and certainties.loses_by(view, meanings[action]):
            logits[action] = network.ILLEGAL
    for action in (actions.PEEK, actions.PEASANT, actions.CHALLENGE):
        if legal[action] and certainties.is_pointless(view, meanings[action], seen):
            logits[action] = network.ILLEGAL
    weights = np.exp(logits - logits.max())
    return {meanings[action]: float(weights[action]) for action in np.flatnonzero(weights >= NOISE)}


def _legal(meanings: tuple[Move, ...], view: View) -> NDArray[np.bool_]:
    offered = question_for(view).by_notation
    return np.array([move.notation in offered for move in meanings])
