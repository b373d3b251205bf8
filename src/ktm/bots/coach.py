"""The coach: each legal move's chance of winning, the move to advise, and why. All of it comes from one view."""

from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ktm.bots import endgame, learnt, network
from ktm.bots.beliefs import beliefs_of
from ktm.bots.choosing import question_for
from ktm.bots.network import Layers
from ktm.bots.reasons import Fact, reasons
from ktm.encoding import actions
from ktm.game import moves
from ktm.game.cards import Character
from ktm.game.events import TREASURY, Question
from ktm.game.moves import Move
from ktm.game.previews import Purses, purses_after, purses_after_failed_peasant, purses_of
from ktm.game.seating import Seat
from ktm.game.view import View
from ktm.odds import layouts
from ktm.odds.knowledge import chance_of_holding, chance_of_naming, is_bluff, weights_for

NEGLIGIBLE = 0.02
"""A move that gives up less of the chance of winning than this is as good as any."""
_UNPLAYED = 3
"""In steps of NEGLIGIBLE: how much better a move that `hard` would not play must seem."""
_LONG_SHOT = 0.1
_FAILED_PEASANT = 0.6
"""Of a fair share: roughly what is left to a Peasant who has shown her card and named wrongly."""


@cache
def shipped() -> Layers:
    return network.load(Path(__file__).with_name("coach.npz"))


class Advice(NamedTuple):
    best: Move
    chances: dict[Move, float]
    """For each legal move, the chance of winning if everyone then plays as `hard` does."""
    reason: list[Fact]

    def loss(self, move: Move) -> float:
        return round(max(0.0, self.chances[self.best] - self.chances[move]), 3)

    @property
    def margin(self) -> float:
        """What the best move of another kind would give up, or 0 if that is negligible. Each rotation is a kind."""
        least = min((self.loss(move) for move in self.chances if _kind(move) != _kind(self.best)), default=0.0)
        return least if least >= NEGLIGIBLE else 0.0


def advise(view: View) -> Advice:
    """Raises ValueError if it is not that seat's move."""
    if question_for(view).question is Question.NAME:
        best, chances = endgame.naming(view, beliefs_of(view).knowledge.weights), _chances_of_namings(view)
    else:
        decision = learnt.Decision(view, learnt.HARD)
        chances = _chances(view, decision)
        best = endgame.best_of(decision.sure_wins) or _best(view, decision.policy(learnt.hard_policy()), chances)
    return Advice(best, chances, reasons(view, best))


def _chances(view: View, decision: learnt.Decision) -> dict[Move, float]:
    outputs = network.forward(shipped(), decision.inputs)
    values = np.clip(outputs[-1] + network.per_action(outputs), 0, 0.99).tolist()
    legal = question_for(view).by_notation
    meanings = actions.moves_from(view.spots[question_for(view).seat], view.rules.minister_knows)
    chances = {move: value for move, value in zip(meanings, values, strict=True) if move.notation in legal}
    if endgame.loses_if_claim_stands(view) and moves.Challenge() in chances:
        is_last_asked = view.claim and view.seating.after(question_for(view).seat) == view.claim.seat
        chances[moves.Pass()] = 0 if is_last_asked else min(chances.values())
    sure = {
        move: 1.0 if alone else max(1 / len(view.players), chances[move]) for move, alone in decision.sure_wins.items()
    }
    return chances | sure


def _best(view: View, policy: dict[Move, float], chances: dict[Move, float]) -> Move:
    """It chooses among the moves that `hard` would play, whose chances are best known, and any that seem far better.

    A bluff works only when it is mixed in now and then, so it is advised only when it is clearly better. So is a move
    that would teach a learner little: a long shot, or letting a sure bluff pass.
    """
    kinds: defaultdict[object, float] = defaultdict(float)
    for move, weight in policy.items():
        kinds[_kind(move)] += weight / sum(policy.values())

    def merit(move: Move) -> float:
        liking = kinds[_kind(move)] if move in policy else -_UNPLAYED
        return chances[move] + NEGLIGIBLE * (liking - is_bluff(view, move) - 4 * _is_odd(view, move))

    weights = weights_for(view)
    ranked = sorted(chances, key=merit, reverse=True)
    return next(move for move in ranked if move in policy or not endgame.may_lose_by(view, move, weights))


def _is_odd(view: View, move: Move) -> bool:
    own = view.spots[question_for(view).seat]
    match move:
        case moves.Executioner(spot, guess):
            return not chance_of_holding(view, view.spots.index(spot), guess)
        case moves.Peasant():
            return layouts.best_chance(weights_for(view), own, Character.PEASANT, view.spots) < _LONG_SHOT
        case moves.Pass() if view.claim and question_for(view).question is Question.CHALLENGE:
            return not chance_of_holding(view, view.claim.seat, view.claim.claim.character)
    return False


def _kind(move: Move) -> object:
    return move if isinstance(move, moves.Rotate | moves.Name) else type(move)


def _chances_of_namings(view: View) -> dict[Move, float]:
    asked, weights = question_for(view), beliefs_of(view).knowledge.weights
    if_right = _share_of_win(purses_after(view, asked.seat, moves.Peasant()), asked.seat)
    if_wrong = _FAILED_PEASANT / len(view.players)
    if endgame.is_last_turn(view):
        if_wrong = _share_of_win(purses_after_failed_peasant(purses_of(view), view.rules, asked.seat), asked.seat)
    names = (move for move in asked.moves if isinstance(move, moves.Name))
    right = {name: chance_of_naming(view, weights, name) for name in names}
    return {name: chance * if_right + (1 - chance) * if_wrong for name, chance in right.items()}


def _share_of_win(purses: Purses, seat: Seat) -> float:
    """If the game ended with these purses."""
    coins = purses[:TREASURY]
    return (coins[seat] == max(coins)) / coins.count(max(coins))
