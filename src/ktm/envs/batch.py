"""Many games at once, on the compiled copy of the rules. `Batch` is public."""

import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ktm.encoding.actions import ACTIONS, numbering_for
from ktm.encoding.observation import OBSERVATION_SIZE
from ktm.envs.compiled import game as fast
from ktm.envs.compiled.game import compiled
from ktm.envs.compiled.observation import observation
from ktm.envs.text import player_names
from ktm.game.moves import IllegalMove
from ktm.game.open_game import OpenGame
from ktm.game.record import Record
from ktm.game.rules import HOUSE_RULES, Rules, check_rules
from ktm.game.seating import Seating
from ktm.odds.layouts import CARDS

__all__ = ["Batch"]

_SWAPS = 256
"""Added to an action in a game's log, if a shuffle that it leads to swaps the cards."""


class Batch:
    """`observation`, `action_mask` and `to_act` are for the seat to act in each game. A step makes new arrays."""

    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]
    to_act: NDArray[np.int64]

    def __init__(self, games: int, *, players: int = 4, rules: Rules | None = None, seed: int | None = None) -> None:
        if operator.index(games) < 1:
            raise ValueError(f"games must be at least 1, not {games}")
        self._players, self._rules = len(Seating.of(operator.index(players))), check_rules(rules)
        self._chance = np.random.default_rng(seed)
        self._games = np.zeros(games, fast.GAME)
        self._games["players"], self._games["question"] = players, fast.OVER
        for name in HOUSE_RULES:
            self._games[name] = getattr(self._rules, name)
        self._logs, self._lengths = np.zeros((games, 256), np.int16), np.zeros(games, np.int64)
        """Each game's log has the number of its deal, then its actions."""
        self._deal_and_observe()

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Plays one action in each game, and returns each seat's reward and whether each game ended.

        A game that ends is dealt afresh. Raises IllegalMove, and changes no game, if any action is not legal.
        """
        chosen, count = self._checked(np.asarray(actions)), len(self._games)
        if self._lengths.max() == self._logs.shape[1]:
            self._logs = np.pad(self._logs, ((0, 0), (0, self._logs.shape[1])))
        swaps, rewards = self._chance.random(count) < 0.5, np.zeros((count, self._players), np.float32)
        _play(self._games, chosen, swaps, self._logs, self._lengths, rewards)
        done = self._games["question"] == fast.OVER
        self._deal_and_observe()
        return rewards, done

    def record(self, index: int) -> Record:
        """Of that game so far."""
        deal, *log = self._logs[operator.index(index), : self._lengths[index]].tolist()
        starter, layout = divmod(deal, len(CARDS))
        game = OpenGame(player_names(self._players), self._rules, starter=starter, deal=CARDS[layout])
        for entry in log:
            game.play(numbering_for(game.view(game.to_act)).move(entry % _SWAPS))
            if game.shuffling:
                game.shuffle(entry >= _SWAPS)
        return game.record()

    def _checked(self, actions: NDArray[Any]) -> NDArray[np.int64]:
        count = len(self._games)
        if actions.shape != (count,) or actions.dtype.kind not in "iu":
            raise ValueError(f"actions: expected {count} whole numbers, not {actions.dtype} of shape {actions.shape}")
        chosen = actions.astype(np.int64)
        if (index := _first_illegal(self._games, chosen)) != fast.NONE:
            game = OpenGame.from_record(self.record(index))
            try:  # The engine gives the reason.
                game.play(numbering_for(game.view(game.to_act)).move_to_play(actions[index]))
            except IllegalMove as error:
                raise IllegalMove(f"game {index}, action {actions[index]}: {error}") from None
            raise IllegalMove(f"game {index}, action {actions[index]}: it is not legal")
        return chosen

    def _deal_and_observe(self) -> None:
        count = len(self._games)
        self.observation = np.empty((count, OBSERVATION_SIZE), np.float32)
        self.action_mask = np.empty((count, ACTIONS), np.int8)
        deals = self._chance.integers(self._players * len(CARDS), size=count)
        _deal_and_observe(self._games, deals, self._logs, self._lengths, self.observation, self.action_mask)
        self.to_act = self._games["to_act"].copy()


@compiled
def _first_illegal(games: Any, actions: Any) -> int:
    """It does not trust `action_mask`, which its user may have written to."""
    legal = np.empty(ACTIONS, np.int8)
    for index in range(len(games)):
        fast.mark_legal(games[index], legal)
        if not 0 <= actions[index] < ACTIONS or not legal[actions[index]]:
            return index
    return fast.NONE


@compiled
def _play(games: Any, actions: Any, swaps: Any, logs: Any, lengths: Any, rewards: Any) -> None:
    for index in range(len(games)):
        game = games[index]
        game.next_shuffle = swaps[index]
        fast.play(game, actions[index])
        logs[index, lengths[index]] = actions[index] + _SWAPS * swaps[index]
        lengths[index] += 1
        if game.question == fast.OVER:
            for seat in range(game.players):
                rewards[index, seat] = fast.share_of_win(game, seat)


@compiled
def _deal_and_observe(games: Any, deals: Any, logs: Any, lengths: Any, seen: Any, legal: Any) -> None:
    for index in range(len(games)):
        game = games[index]
        if game.question == fast.OVER:
            fast.deal(game, deals[index] // 720, deals[index] % 720)
            logs[index, 0], lengths[index] = deals[index], 1
        observation(game, seen[index])
        fast.mark_legal(game, legal[index])
