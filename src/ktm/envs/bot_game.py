"""A game in which some seats play by themselves, under the PettingZoo and Gymnasium environments."""

from collections.abc import Sequence
from random import Random
from typing import TypeAlias

from ktm.bots import Bot, create
from ktm.envs.text import player_names, summary
from ktm.game.game import Game
from ktm.game.rules import Rules
from ktm.game.seating import Seat, Seating

Sitter: TypeAlias = str | Bot | None
"""A level, a bot, or None for an agent."""

RENDER_MODES = ["ansi", "human"]


class BotGame:
    def __init__(self, seats: Sequence[Sitter], rules: Rules | None, render_mode: str | None) -> None:
        Seating.of(len(seats))
        if any(isinstance(bot, type) for bot in seats):
            raise ValueError("bots: one is a class; give an instance of it")
        for bot in seats:
            if not (bot is None or isinstance(bot, str) or hasattr(bot, "choose")):
                raise ValueError(f"bots: {bot!r:.40} is not a level, a bot with a `choose` method, or None")
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f'render_mode is None, "ansi" or "human", not {render_mode!r}')
        self.seats, self._rules, self.render_mode = list(seats), rules, render_mode
        self.deal(Random())  # So that a bad level or rule is refused here.

    def deal(self, chance: Random) -> None:
        self.game = Game(player_names(len(self.seats)), self._rules, seed=chance.getrandbits(64))
        self._bots = [create(bot, chance.getrandbits(64)) if isinstance(bot, str) else bot for bot in self.seats]

    def let_bots_play(self) -> Seat | None:
        """Returns the agent's seat that is then to act, or None if the game is over."""
        while (seat := self.game.to_act) is not None and (bot := self._bots[seat]) is not None:
            self.game.play(bot.choose(self.game.view(seat)))
        if self.render_mode == "human":
            self.render()
        return seat

    def render(self) -> str | None:
        """What a spectator knows."""
        text = summary(self.game.view(None))
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None
