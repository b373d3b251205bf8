"""One person's game against bots, and its file."""

import os
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from pathlib import Path
from random import Random

from ktm import bots
from ktm.game.game import Game
from ktm.game.moves import Move
from ktm.game.open_game import OpenGame
from ktm.game.record import Record
from ktm.game.rules import Rules
from ktm.game.seating import MAX_PLAYERS, MIN_PLAYERS
from ktm.game.view import View
from ktm.table import names
from ktm.table.match import STAND_IN_LEVEL
from ktm.table.refusal import Refusal
from ktm.table.roster import BOT_NAMES


class Solo:
    """Each shuffle and each bot's move follows from the seed and the game so far, so stopping changes nothing."""

    def __init__(self, record: Record, seed: int) -> None:
        """The person takes the first seat that is no bot's, and bots take all of the others."""
        levels = record.bots or (None,) * len(record.players)
        self.seat = levels.index(None) if None in levels else 0
        self.levels = tuple(None if seat == self.seat else level or STAND_IN_LEVEL for seat, level in enumerate(levels))
        self.is_as_recorded = self.levels == record.bots
        self.game = OpenGame.from_record(record)
        self._bots = {seat: bots.create(level, seed + seat) for seat, level in enumerate(self.levels) if level}
        self._seed = seed

    @staticmethod
    def new(name: str, levels: Sequence[str], rules: Rules, seed: int) -> "Solo":
        if not MIN_PLAYERS <= 1 + len(levels) <= MAX_PLAYERS:
            raise ValueError(f"--bots takes {MIN_PLAYERS - 1} to {MAX_PLAYERS - 1} levels, as in easy,medium")
        try:
            name = names.clean(name)
        except Refusal as refusal:
            raise ValueError(f"--name: {refusal}") from None
        others = [other for other in BOT_NAMES if other.lower() != name.lower()][: len(levels)]
        return Solo(replace(Game([name, *others], rules, seed=seed).record(), bots=(None, *levels)), seed)

    @property
    def view(self) -> View:
        return self.game.view(self.seat)

    def play(self, move: Move | str) -> None:
        game = copy(self.game)  # So that Ctrl-C cannot leave half a move to be saved.
        game.play(move)
        if game.shuffling:
            game.shuffle(Random(f"shuffle {self._seed} {len(game.record().moves)}").random() < 0.5)
        self.game = game

    def let_bots_play(self) -> None:
        while (seat := self.game.to_act) is not None and seat != self.seat:
            self.play(self._bots[seat].choose(self.game.view(seat)))

    def record(self) -> Record:
        return replace(self.game.record(), bots=self.levels)

    def save(self, path: Path) -> str | None:
        """Returns why not, if it cannot. The file is always a whole record, whenever the process ends."""
        path = Path(os.path.realpath(path))
        draft = Path(f"{path}.{os.getpid()}.new")
        try:
            with draft.open("w", encoding="utf-8") as file:
                print(self.record().to_json(), end="", file=file, flush=True)
                os.fsync(file.fileno())
            draft.replace(path)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            return (error.strerror or "it cannot be written").lower()
        return None
