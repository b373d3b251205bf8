"""The game as a PettingZoo AEC environment."""

import operator
from collections.abc import Sequence
from random import Random
from typing import Any, SupportsIndex

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f'{error}; install the extra, as in: pip install ".[pettingzoo]"') from None
import numpy as np

from ktm.bots import Bot, create
from ktm.envs.numbering import ACTIONS, action_mask, numbering_for
from ktm.envs.observing import BOUND, OBSERVATION_SIZE, observation, summary
from ktm.game.game import Game
from ktm.game.rules import Rules
from ktm.game.seating import Seating
from ktm.game.view import View

__all__ = ["env"]

_RENDER_MODES = ("ansi", "human")


def env(
    players: int | None = None,
    *,
    rules: Rules | None = None,
    bots: Sequence[str | Bot | None] | None = None,
    render_mode: str | None = None,
) -> Any:
    """A table of `players`: by default 4, or one for each of `bots`.

    `bots` has a level or a bot for each seat that plays by itself, and None for each that is an agent.
    """
    players = (4 if bots is None else len(bots)) if players is None else operator.index(players)
    Seating.of(players)
    seats: list[str | Bot | None] = [None] * players if bots is None else list(bots)
    if len(seats) != players or None not in seats:
        raise ValueError(f"bots: expected a level, a bot or None for each of {players} seats, and at least one None")
    if any(isinstance(bot, type) for bot in seats):
        raise ValueError("bots: one is a class; give an instance of it")
    if render_mode not in (None, *_RENDER_MODES):
        raise ValueError(f'render_mode is None, "ansi" or "human", not {render_mode!r}')
    return OrderEnforcingWrapper(_Table(seats, rules, render_mode))


class _Table(AECEnv):  # type: ignore[misc]
    metadata = {"name": "king_thief_minister_v0", "render_modes": list(_RENDER_MODES), "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, seats: list[str | Bot | None], rules: Rules | None, render_mode: str | None) -> None:
        super().__init__()
        self._seats, self._rules, self.render_mode = seats, rules, render_mode
        self._names = [f"player_{seat}" for seat in range(len(seats))]
        self._chance = Random()
        self.possible_agents = [name for name, bot in zip(self._names, seats, strict=True) if bot is None]
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-BOUND, BOUND, (OBSERVATION_SIZE,), np.float32),
                action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._deal()  # So that a bad level or rule is refused here.

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: SupportsIndex | None = None, options: object = None) -> None:
        if seed is not None:
            self._chance = Random(operator.index(seed))
        self._deal()
        self.agents = self.possible_agents.copy()
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._go_on()

    def step(self, action: SupportsIndex | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
        elif action is None:
            raise ValueError(f"{self.agent_selection} is still playing, so its action cannot be None")
        else:
            self.game.play(numbering_for(self.view(self.agent_selection)).move_to_play(action))
            self._go_on()

    def view(self, agent: str) -> View:
        return self.game.view(self._names.index(agent))

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.view(agent)
        return {"observation": observation(view), "action_mask": action_mask(view)}

    def render(self) -> str | None:
        """What a spectator knows."""
        text = summary(self.game.view(None))
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing."""

    def _deal(self) -> None:
        self.game = Game(self._names, self._rules, seed=self._chance.getrandbits(64))
        self._bots = [create(bot, self._chance.getrandbits(64)) if isinstance(bot, str) else bot for bot in self._seats]

    def _go_on(self) -> None:
        game = self.game
        while (seat := game.to_act) is not None and (bot := self._bots[seat]) is not None:
            game.play(bot.choose(game.view(seat)))
        if seat is None:
            winners = [self._names[winner] for winner in game.winners]
            self.rewards = {agent: (agent in winners) / len(winners) for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.agent_selection = self._names[seat]
        if self.render_mode == "human":
            self.render()
