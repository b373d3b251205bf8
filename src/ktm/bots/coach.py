"""The coach: each legal move's chance of winning, the move to advise, and why. All of it comes from one view."""

from collections import defaultdict
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ktm.bots import endgame, learnt, network, reasons
from ktm.bots.choosing import question_for
from ktm.bots.facts import Fact, shown
from ktm.bots.moment import LIKELY, Moment
from ktm.bots.network import Layers
from ktm.bots.rivals import Bots, Rivals
from ktm.bots.search import Search
from ktm.encoding import actions
from ktm.game import moves
from ktm.game.events import Question
from ktm.game.moves import Move
from ktm.game.view import View
from ktm.odds import layouts
from ktm.odds.knowledge import is_bluff

NEGLIGIBLE = 0.04
"""A move that gives up less of the chance of winning than this is as good as any."""
_LEANING = 0.02
"""The chance of winning that the coach would give up for a move that is likelier to be right."""
_UNPLAYED = 2
"""In steps of _LEANING: how much better a move that `master` would not play must seem."""
_LONG_SHOT = 0.1
"""Of a Peasant's winning."""
_SECOND_OPINION = 0.4
"""The weight of the coach's own network beside the search. It learnt among `hard`, so it has no say among others."""
_SQUANDERED = 0.35
"""Among weaker bots, the share of a better position that played-out games do not bear out."""
_TARGETS = 2
"""How many targets are searched for each kind of claim, before the best move is chosen."""


@cache
def shipped() -> Layers:
    return network.load(Path(__file__).with_name("coach.npz"))


class Judgement(NamedTuple):
    loss: float
    costly: bool
    """Whether the loss matters, and the coach can say why."""
    reason: list[Fact]
    """For the better move."""
    comment: list[Fact]
    """On the move that was played: what it led to if it was costly, and else any habit that it punished."""


class Advice:
    def __init__(self, view: View, bots: Bots | None) -> None:
        self._view, self._asked = view, question_for(view)
        self._rivals = Rivals(view, bots)
        self._search = Search(view, self._rivals)
        self._at = Moment(view, self._rivals, self._search)
        self._sure_wins: dict[Move, bool] = {}
        self._corrections: dict[object, float] = {}
        """For each kind of move, so that two moves with the same lines keep the same chance."""
        if self._asked.question is Question.NAME:
            self.best = endgame.naming(view, self._search.weights)
            self._candidates = [self.best, *sorted(self._asked.moves, key=self._at.chance_of_naming)[-2:]]
            return
        decision = learnt.Decision(view, learnt.MASTER)
        self._sure_wins, policy = decision.sure_wins, decision.policy(learnt.master_policy())
        if self._asked.question is Question.LOOK:
            self.best = max(policy, key=policy.__getitem__)
            self._candidates = list(self._asked.moves)
            return
        is_turn = self._asked.question is Question.TURN
        self._candidates = self._shortlist(policy) if is_turn else list(self._asked.moves)
        self._search.explore(self._candidates)
        for move in self._candidates if self._rivals.play_like_hard else ():
            gap = self._guesses[move] - self._search.forecast(move).chance
            self._corrections.setdefault(_kind(move), _SECOND_OPINION * gap)
        self.best = endgame.best_of(self._sure_wins) or self._choose(policy)

    def chance(self, move: Move) -> float:
        """Of winning the game after a legal move. A shared win counts as a share."""
        if self._sure_wins.get(move):
            return 1
        if isinstance(move, moves.Look):  # Nothing that a player could follow tells one from another.
            return 1 / len(self._view.players)
        forecast = self._search.forecast(move)
        corrected = forecast.chance + forecast.undecided * self._corrections.get(_kind(move), 0)
        if not self._rivals.play_like_hard:
            corrected += _SQUANDERED * (self._usual * forecast.undecided - forecast.later)
        return min(max(corrected, forecast.wins), 1 - forecast.loses)

    def loss(self, move: Move) -> float:
        if move in self._sure_wins and self._sure_wins[move] == self._sure_wins[self.best]:
            return 0
        return round(max(0.0, self.chance(self.best) - self.chance(move)), 3)

    def reasons(self, move: Move) -> list[Fact]:
        """What speaks for a legal move: one to three facts."""
        if move in self._sure_wins:
            return [{"kind": "wins" if self._sure_wins[move] else "shares"}]
        return reasons.for_move(self._at, move) or [self._overall(move)]

    @property
    def reason(self) -> list[Fact]:
        return [{"kind": "lost"}] if self._is_lost else self.reasons(self.best)

    @property
    def margin(self) -> float:
        """What the best move of another kind would give up, or 0 if that is negligible. Each rotation is a kind."""
        least = min((self.loss(move) for move in self._candidates if _kind(move) != _kind(self.best)), default=0.0)
        return least if least >= NEGLIGIBLE else 0.0

    def judge(self, played: Move) -> Judgement:
        if (loss := self.loss(played)) >= NEGLIGIBLE:
            if self.best in self._sure_wins:
                return Judgement(loss, True, self.reason, reasons.account(self._at, played))
            better, worse = self._search.forecast(self.best), self._search.forecast(played)
            if better.chance - worse.chance >= _LEANING and (found := reasons.compare(self._at, self.best, played)):
                reason, comment = found
                # Beside a chance to win now, or a point for the move that was played, the reader needs the totals.
                if better.wins or worse.wins or any(fact.get("when") == "versus" for fact in comment):
                    reason, comment = [*reason, self._overall(self.best)], [*comment, self._overall(played)]
                return Judgement(loss, True, reason, comment)
        return Judgement(loss, False, self.reason, reasons.habits(self._at, played) if loss < NEGLIGIBLE else [])

    @cached_property
    def _usual(self) -> float:
        """The chance of winning a game that goes on, over all the candidates."""
        forecasts = list(map(self._search.forecast, self._candidates))
        return sum(each.later for each in forecasts) / (sum(each.undecided for each in forecasts) or 1)

    def _overall(self, move: Move) -> Fact:
        return {"kind": "overall", "chance": shown(self.chance(move))}

    @property
    def _is_lost(self) -> bool:
        """Whether every candidate ends the game against this seat, even unchallenged. Other moves are no better."""
        if self._asked.question is Question.LOOK:
            return False
        return all(self._search.forecast(move).loses == 1 for move in self._candidates) and not any(
            fact["kind"] in ("end_win", "end_tie")
            for move in self._candidates
            for fact in reasons.account(self._at, move)
        )

    def _shortlist(self, policy: dict[Move, float]) -> list[Move]:
        """Of each kind, the moves that `master` likes most, and then those that the network does."""
        kinds: defaultdict[object, list[Move]] = defaultdict(list)
        for move in sorted(self._guesses, key=lambda move: (policy.get(move, 0), self._guesses[move]), reverse=True):
            kinds[_kind(move)].append(move)
        found = [move for alike in kinds.values() for move in alike[:_TARGETS]]
        if endgame.is_last_turn(self._view):  # The networks know nothing of the limit, so every victim is tried.
            for spot in self._view.seating.other_spots(self._asked.seat):
                (guess,), _ = layouts.likeliest(self._search.weights, (spot,))
                found += moves.Sheriff(spot), moves.Executioner(spot, guess)
        return found

    @cached_property
    def _guesses(self) -> dict[Move, float]:
        """The network's chance for each move."""
        view, legal = self._view, self._asked.by_notation
        outputs = network.forward(shipped(), learnt.Decision(view, learnt.HARD).inputs)
        values = np.clip(outputs[-1] + network.per_action(outputs), 0, 0.99).tolist()
        meanings = actions.moves_from(self._at.own, view.rules.minister_knows)
        return {move: value for move, value in zip(meanings, values, strict=True) if move.notation in legal}

    def _is_long_shot(self, move: Move) -> bool:
        if isinstance(move, moves.Challenge):
            return self._at.is_honest
        return isinstance(move, moves.Peasant) and self._at.chance_of_naming(move) < _LONG_SHOT

    def _choose(self, policy: dict[Move, float]) -> Move:
        """It leans to the moves that `master` would play, for `master` sees further than the search.

        A bluff works only when it is mixed in now and then, so it is advised only when it is clearly better, or
        punishes a habit. So is a claim that is likely to be caught, and still more a move with hardly a chance.
        """
        likings: defaultdict[object, float] = defaultdict(float)
        for move, weight in policy.items():
            likings[_kind(move)] += weight / sum(policy.values())
        trust = 1 if self._rivals.play_like_hard else 0.5

        def merit(move: Move) -> float:
            liking = likings[_kind(move)] if move in policy else -_UNPLAYED
            forecast = self._search.forecast(move)
            is_rash = (is_bluff(self._view, move) or forecast.caught > LIKELY) and not reasons.habits(self._at, move)
            leaning = trust * liking - is_rash - 2 * _UNPLAYED * self._is_long_shot(move)
            return self.chance(move) + _LEANING * leaning * forecast.undecided

        return max(self._candidates, key=lambda move: (merit(move), move in policy))


def advise(view: View, bots: Bots | None = None) -> Advice:
    """`bots` says who sits at the table; without it all are people. Raises ValueError if it is not that seat's move."""
    return Advice(view, bots)


def _kind(move: Move) -> object:
    return move if isinstance(move, moves.Rotate | moves.Name) else type(move)
