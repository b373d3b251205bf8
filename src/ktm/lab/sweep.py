"""The same games under several sets of house rules, and how each differs from the first."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from ktm.game.cards import Character
from ktm.game.rules import HOUSE_RULES
from ktm.lab.results import Z_95, Results
from ktm.lab.tally import ENDINGS, WHOLE_WIN, Tally

MOST_COMBINATIONS = 256

Measure: TypeAlias = tuple[str, int | str]
"""A table, and a row of it."""


def _measures(tally: Tally, players: int) -> dict[Measure, int]:
    """Totals over the tally's games. Shares of games are in parts of WHOLE_WIN."""
    return {
        **{("wins", bot): tally.wins_by_bot[bot] for bot in range(players)},
        ("wins", "starter"): tally.wins_by_order[0],
        ("rounds", "rounds"): sum(rounds * games for rounds, games in tally.lengths.items()),
        **{("endings", ending): WHOLE_WIN * tally.endings[ending] for ending in ENDINGS},
        **{("claims", str(card)): tally.uses[card] for card in Character},
    }


SHARES = ("wins", "endings")


@dataclass(frozen=True, slots=True)
class Played:
    """What a run of games adds to a sweep."""

    tallies: list[Tally]
    """By combination."""
    squares: Counter[tuple[int, Measure]] = field(default_factory=Counter)
    """By combination and measure: each game's difference from the first combination's, squared and summed."""
    records: list[str] = field(default_factory=list)

    def add(self, games: Sequence[Tally], players: int) -> None:
        """One deal, as it went under each combination."""
        first = _measures(games[0], players) if len(games) > 1 else {}
        for combination, game in enumerate(games):
            self.tallies[combination].add(game)
            for measure, value in _measures(game, players).items() if combination else ():
                self.squares[combination, measure] += (value - first[measure]) ** 2


class Difference(NamedTuple):
    """A mean for one combination, less the first combination's, with a paired 95% interval."""

    table: str
    name: str
    value: float
    difference: float
    low: float | None
    high: float | None
    """None after a single game."""


@dataclass(frozen=True, slots=True)
class Sweep:
    results: tuple[Results, ...]
    squares: Counter[tuple[int, Measure]] = field(default_factory=Counter)

    def including(self, played: Played) -> "Sweep":
        results = tuple(each.including(tally) for each, tally in zip(self.results, played.tallies, strict=True))
        return replace(self, results=results, squares=self.squares + played.squares)

    @property
    def values(self) -> list[dict[str, bool | int]]:
        """For each combination, the rules that are swept."""
        swept = [name for name in HOUSE_RULES if len({getattr(each.rules, name) for each in self.results}) > 1]
        return [{name: getattr(each.rules, name) for name in swept} for each in self.results]

    @property
    def labels(self) -> list[str]:
        return [" ".join(f"{name}={json.dumps(value)}" for name, value in each.items()) for each in self.values]

    def differences(self, combination: int) -> list[Difference]:
        bots, games = self.results[0].bots, self.results[0].games
        first, totals = (_measures(self.results[index].tally, len(bots)) for index in (0, combination))
        rows = []
        for (table, row), total in totals.items():
            scale, change = games * (WHOLE_WIN if table in SHARES else 1), total - first[table, row]
            low = high = None
            if games > 1:
                spread = (games * self.squares[combination, (table, row)] - change**2) / (games - 1)
                low, high = ((change + side * Z_95 * math.sqrt(spread)) / scale for side in (-1, 1))
            name = f"{row + 1}. {bots[row]}" if isinstance(row, int) else row
            rows.append(Difference(table, name, total / scale, change / scale, low, high))
        return rows

    def to_json(self) -> str:
        differences = [
            {"rules": values, "rows": [row._asdict() for row in self.differences(index)]}
            for index, values in enumerate(self.values)
        ]
        return json.dumps({"sweep": [each.figures() for each in self.results], "differences": differences})
