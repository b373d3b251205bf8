"""The game as a PettingZoo AEC environment."""

import operator
from collections.abc import Sequence
from random import Random
from typing import Any, SupportsIndex

from ktm.extras import how_to_install

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; {how_to_install('pettingzoo')}") from None
import numpy as np
from numpy.typing import NDArray

from ktm.encoding.actions import ACTIONS, action_mask, numbering_for
from ktm.encoding.observation import BOUND, OBSERVATION_SIZE, observation
from ktm.envs.bot_game import RENDER_MODES, BotGame, Sitter
from ktm.game.cards import Character
from ktm.game.game import Game
from ktm.game.rules import Rules
from ktm.game.seating import Seating
from ktm.game.view import View

__all__ = ["env"]


def env(
    players: int | None = None,
    *,
    rules: Rules | None = None,
    bots: Sequence[Sitter] | None = None,
    render_mode: str | None = None,
) -> Any:
    """A table of `players`: by default 4, or one for each of `bots`.

    `bots` has a level or a bot for each seat that plays by itself, and None for each that is an agent.
    """
    players = (4 if bots is None else len(bots)) if players is None else operator.index(players)
    Seating.of(players)
    seats: list[Sitter] = [None] * players if bots is None else list(bots)
    if len(seats) != players or None not in seats:
        raise ValueError(f"bots: expected a level, a bot or None for each of {players} seats, and at least one None")
    return OrderEnforcingWrapper(_Environment(BotGame(seats, rules, render_mode)))


class _Environment(AECEnv):  # type: ignore[misc]
    metadata = {"name": "king_thief_minister_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, bot_game: BotGame) -> None:
        super().__init__()
        self._bot_game, self.render_mode = bot_game, bot_game.render_mode
        self._names = bot_game.game.players
        self._chance = Random()
        self.possible_agents = [name for name, bot in zip(self._names, bot_game.seats, strict=True) if bot is None]
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-BOUND, BOUND, (OBSERVATION_SIZE,), np.float32),
                action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.state_space = spaces.Box(-BOUND, BOUND, self.state().shape, np.float32)

    @property
    def game(self) -> Game:
        return self._bot_game.game

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: SupportsIndex | None = None, options: object = None) -> None:
        if seed is not None:
            self._chance = Random(operator.index(seed))
        self._bot_game.deal(self._chance)
        self.agents = self.possible_agents.copy()
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._go_on()

    def step(self, action: SupportsIndex | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            # A wrapper may stop one agent alone, and the game cannot go on without a seat.
            self.truncations.update({agent: True for agent in self.agents if not self.terminations[agent]})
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

    def state(self) -> NDArray[np.float32]:
        """For a critic, never for a policy: each spot's card as one of six, then each seat's observation."""
        cards = [card is character for card in self.game.cards for character in Character]
        views = map(self.game.view, range(len(self._names)))
        return np.concatenate([cards, *map(observation, views)], dtype=np.float32)

    def render(self) -> str | None:
        return self._bot_game.render()

    def close(self) -> None:
        """It holds nothing."""

    def _go_on(self) -> None:
        game, seat = self.game, self._bot_game.let_bots_play()
        if seat is None:
            winners = [self._names[winner] for winner in game.winners]
            self.rewards = {agent: (agent in winners) / len(winners) for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.agent_selection = self._names[seat]
