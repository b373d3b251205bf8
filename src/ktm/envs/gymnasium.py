"""One learner among bots, as a Gymnasium environment. Importing this registers `KingThiefMinister-v0`."""

from collections.abc import Sequence
from random import Random
from typing import Any, SupportsIndex

from ktm.extras import how_to_install

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; {how_to_install('gymnasium')}") from None
import numpy as np
from numpy.typing import NDArray

from ktm.encoding.actions import ACTIONS, action_mask, numbering_for
from ktm.encoding.observation import BOUND, OBSERVATION_SIZE, observation
from ktm.envs.bot_game import RENDER_MODES, BotGame, Sitter
from ktm.game.game import Game
from ktm.game.moves import IllegalMove
from ktm.game.rules import Rules
from ktm.game.view import View

__all__: list[str] = []


class _Environment(gymnasium.Env):  # type: ignore[misc]
    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        bots: Sequence[Sitter] = (None, "medium", "medium", "medium"),
        rules: Rules | None = None,
        render_mode: str | None = None,
    ) -> None:
        if isinstance(bots, str) or list(bots).count(None) != 1:
            raise ValueError(
                'bots: expected a level or a bot for each seat, but one None, as in [None, "hard", "hard"]'
            )
        self._bot_game, self._seat = BotGame(bots, rules, render_mode), list(bots).index(None)
        self.render_mode, self._has_forfeited = render_mode, False
        self.action_space = gymnasium.spaces.Discrete(ACTIONS)
        self.observation_space = gymnasium.spaces.Box(-BOUND, BOUND, (OBSERVATION_SIZE,), np.float32)

    @property
    def game(self) -> Game:
        return self._bot_game.game

    def view(self) -> View:
        return self.game.view(self._seat)

    def action_masks(self) -> NDArray[np.bool_]:
        return action_mask(self.view()).astype(np.bool_) & (not self._has_forfeited)

    def reset(self, *, seed: int | None = None, options: object = None) -> tuple[NDArray[np.float32], dict[str, Any]]:
        super().reset(seed=seed)
        self._has_forfeited = False
        self._bot_game.deal(Random(self.np_random.bytes(8)))
        self._bot_game.let_bots_play()
        return observation(self.view()), {"action_mask": action_mask(self.view())}

    def step(self, action: SupportsIndex) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        if self._has_forfeited or self.game.winners:
            raise gymnasium.error.ResetNeeded("the episode is over; call reset")
        try:
            self.game.play(numbering_for(self.view()).move_to_play(action))
        except IllegalMove:
            reward, is_over, self._has_forfeited = -1.0, True, True
        else:
            is_over, winners = self._bot_game.let_bots_play() is None, self.game.winners
            reward = 1 / len(winners) if self._seat in winners else 0.0
        return observation(self.view()), reward, is_over, False, {"action_mask": self.action_masks().astype(np.int8)}

    def render(self) -> str | None:
        return self._bot_game.render()


gymnasium.register("KingThiefMinister-v0", entry_point=f"{__name__}:_Environment")
