"""`hard` and `master`: policies learnt by self-play, overruled where a move's result is certain."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from ktm.bots import endgame, features, network
from ktm.bots.beliefs import beliefs_of
from ktm.bots.choosing import question_for, random_for
from ktm.bots.features import Style
from ktm.bots.network import Layers
from ktm.encoding import actions
from ktm.game import moves
from ktm.game.events import TREASURY, Question
from ktm.game.moves import Move
from ktm.game.previews import purses_after, purses_after_challenge, purses_of
from ktm.game.view import View
from ktm.odds import chances
from ktm.odds.knowledge import chance_of_holding, is_bluff, weights_for

HARD = Style(hurry=1, liveliness=0.7)
MASTER = Style(hurry=0, liveliness=0)
_PATIENT_ROUNDS = 28
"""After these, `master` takes its turns as `hard` does. Otherwise a table of its copies mostly reaches the limit."""
_RESTLESS = range(14, 24)
"""So it does after this many turns in a row that move no coin. If the run outlasts that, the others want it to."""
_STALLING = 0.72
"""A table with a greater share of idle turns means to wait, and hurrying late would only give the game away."""
_SHARPNESS = 2

NOISE = 0.05
"""Training keeps trying moves that it has learnt are bad. Play drops those under this share of the likeliest."""

_MAY_LOSE = {*endgame.MAY_END, moves.Peek}
_LAST_RESORT = 1000
"""Taken off the logit of a move that may lose outright, so that it is played only when every legal move is as bad."""
_CERTAIN = 1 - 1e-6


@cache
def hard_policy() -> Layers:
    return network.load(Path(__file__).with_name("policy.npz"))


@cache
def master_policy() -> Layers:
    """The policy of `master` as it is played, keeping closer to its likeliest moves than in training."""
    *hidden, (weights, biases) = network.load(Path(__file__).with_name("master.npz"))
    return [*hidden, (_SHARPNESS * weights, _SHARPNESS * biases)]


@dataclass(frozen=True, slots=True)
class LearntBot:
    layers: Layers
    style: Style
    seed: int

    def choose(self, view: View) -> Move:
        if question_for(view).question is Question.NAME:
            return endgame.naming(view, beliefs_of(view).knowledge.weights)
        options = Decision(view, self.style).policy(self.layers)
        return random_for(view, self.seed).choices(list(options), list(options.values()))[0]


@dataclass(frozen=True, slots=True)
class MasterBot:
    seed: int

    def choose(self, view: View) -> Move:
        policy, style = (hard_policy(), HARD) if hurries(view) else (master_policy(), MASTER)
        return LearntBot(policy, style, self.seed).choose(view)


def hurries(view: View) -> bool:
    """The richest player never does."""
    asked = question_for(view)
    if asked.question is not Question.TURN or view.coins[asked.seat] == max(view.coins):
        return False
    beliefs = beliefs_of(view)
    is_late = view.round > _PATIENT_ROUNDS and beliefs.idle_turns < _STALLING * view.turn
    return is_late or beliefs.idle_run in _RESTLESS


class Decision:
    """Any question but the Peasant's naming."""

    def __init__(self, view: View, style: Style) -> None:
        self._view, self._style, self._asked, self._weights = view, style, question_for(view), weights_for(view)
        self.sure_wins = endgame.sure_wins(view, self._weights)

    @cached_property
    def _seen(self) -> network.Floats:
        return features.situation(self._view, self._style)

    @cached_property
    def inputs(self) -> network.Floats:
        inputs: network.Floats = features.inputs(self._seen[None])[0]
        return inputs

    def policy(self, layers: Layers) -> dict[Move, float]:
        """The moves that it would play, each with its weight."""
        view, asked = self._view, self._asked
        if win := endgame.best_of(self.sure_wins):
            return {win: 1}
        meanings = actions.moves_from(view.spots[asked.seat], view.rules.minister_knows)
        legal = np.array([move.notation in asked.by_notation and not _is_pointless(view, move) for move in meanings])
        if legal.sum() == 1:
            return {meanings[legal.argmax()]: 1}
        logits = network.prior(self._seen, legal) + network.by_action(layers, self.inputs)
        for action, move in enumerate(meanings):
            if type(move) in _MAY_LOSE and legal[action] and endgame.may_lose_by(view, move, self._weights):
                logits[action] -= _LAST_RESORT
        shares = np.exp(logits - logits.max())
        return {meanings[action]: float(shares[action]) for action in np.flatnonzero(shares >= NOISE)}


def _is_pointless(view: View, move: Move) -> bool:
    """Whether a move can at most throw coins into the treasury, and those cannot keep it from running dry."""
    seat, is_safe = question_for(view).seat, view.treasury > view.rules.king_takes
    if type(move) is moves.Peek:
        return is_safe and bool(chances(view)[view.spots[seat]].max() > _CERTAIN)
    if type(move) is moves.Peasant:
        return is_safe and is_bluff(view, move)
    if type(move) is not moves.Challenge or not view.claim:
        return False
    claimant, claim = view.claim.seat, view.claim.claim
    if chance_of_holding(view, claimant, claim.character) <= _CERTAIN:
        return False
    fined = purses_after_challenge(purses_of(view), view.rules, claimant, seat, true=True)
    left, left_with_fine = (purses_after(view, claimant, claim, purses)[TREASURY] for purses in (None, fined))
    return is_safe or left_with_fine == left
