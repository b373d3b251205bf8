"""The figures that a tally gives."""

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from statistics import NormalDist
from typing import NamedTuple

from ktm.game.cards import Character
from ktm.game.rules import Rules
from ktm.game.seating import Seating
from ktm.lab.tally import ACTS, ENDINGS, ROUND_LIMIT, WHOLE_WIN, Tally

Z_95 = NormalDist().inv_cdf(0.975)
_PLACES = ("starter", "2nd", "3rd", "4th", "5th", "6th")


class Share(NamedTuple):
    """A share of games, with its 95% interval."""

    name: str
    share: float
    low: float
    high: float

    @staticmethod
    def of(name: str, successes: float, games: int) -> "Share":
        """Wilson's interval, which holds near 0 and 1. Shared wins vary less than whole ones, so it errs wide."""
        share, pull = successes / games, Z_95**2 / games
        middle, margin = share + pull / 2, math.sqrt(pull * share * (1 - share) + pull**2 / 4)
        low, high = (middle - margin) / (1 + pull), (middle + margin) / (1 + pull)
        return Share(name, share, min(max(low, 0.0), share), max(min(high, 1.0), share))


class Length(NamedTuple):
    """In rounds."""

    median: float
    mean: float
    percentile_95: int
    longest: int
    at_limit: float


class Act(NamedTuple):
    """One kind of move. None stands for a figure that does not apply."""

    name: str
    per_game: float
    true: float | None
    challenged: float | None
    earned: float | None
    """The player's net coins for each use, fines included."""
    rivals_lost: float | None


@dataclass(frozen=True, slots=True)
class Results:
    """What `simulate` found. Results compare by value."""

    bots: tuple[str, ...]
    rules: Rules
    seed: int
    tally: Tally = field(repr=False)

    def including(self, tally: Tally) -> "Results":
        return replace(self, tally=self.tally + tally)

    @property
    def games(self) -> int:
        return self.tally.lengths.total()

    @property
    def win_share(self) -> list[float]:
        """In the order that the bots were given. Tied winners split a win."""
        return [bot.share for bot in self.by_bot]

    @property
    def fair_share(self) -> float:
        return 1 / len(self.bots)

    @property
    def by_bot(self) -> list[Share]:
        return self._wins((name, self.tally.wins_by_bot[index]) for index, name in enumerate(self.bots))

    @property
    def by_turn_order(self) -> list[Share]:
        return self._wins((_PLACES[place], self.tally.wins_by_order[place]) for place in range(len(self.bots)))

    @property
    def by_spot(self) -> list[Share]:
        spots = Seating.of(len(self.bots)).spots
        return self._wins((spot.name, self.tally.wins_by_seat[seat]) for seat, spot in enumerate(spots))

    @property
    def by_card_dealt(self) -> list[Share]:
        """Of the games in which a player was dealt that card."""
        dealt, wins = self.tally.dealt, self.tally.wins_by_card
        return [Share.of(card, wins[card] / WHOLE_WIN, dealt[card]) for card in map(str, Character) if dealt[card]]

    @property
    def endings(self) -> list[Share]:
        return [Share.of(ending, self.tally.endings[ending], self.games) for ending in ENDINGS]

    @property
    def shared_wins(self) -> float:
        return (self.games - self.tally.winners[1]) / self.games

    @property
    def rounds(self) -> Length:
        games, lengths = self.games, self.tally.lengths
        return Length(
            median=(self._nth_shortest((games + 1) // 2) + self._nth_shortest(games // 2 + 1)) / 2,
            mean=sum(rounds * count for rounds, count in lengths.items()) / games,
            percentile_95=self._nth_shortest(math.ceil(games * 95 / 100)),
            longest=max(lengths),
            at_limit=self.tally.endings[ROUND_LIMIT] / games,
        )

    @property
    def acts(self) -> list[Act]:
        return [self._act(name) for name in ACTS]

    def tables(self) -> dict[str, Sequence[Share | Act]]:
        return {
            "by_bot": self.by_bot,
            "by_turn_order": self.by_turn_order,
            "by_spot": self.by_spot,
            "by_card_dealt": self.by_card_dealt,
            "endings": self.endings,
            "acts": self.acts,
        }

    def to_json(self) -> str:
        """What `ktm simulate --json` prints."""
        return json.dumps(self.figures())

    def figures(self) -> dict[str, object]:
        summary: dict[str, object] = {
            "games": self.games,
            "bots": self.bots,
            "win_share": self.win_share,
            "seed": self.seed,
            "rules": asdict(self.rules),
            "rounds": self.rounds._asdict(),
            "shared_wins": self.shared_wins,
        }
        return summary | {name: [row._asdict() for row in rows] for name, rows in self.tables().items()}

    def _wins(self, parts: Iterable[tuple[str, int]]) -> list[Share]:
        return [Share.of(name, won / WHOLE_WIN, self.games) for name, won in parts]

    def _nth_shortest(self, rank: int) -> int:
        for rounds, count in sorted(self.tally.lengths.items()):
            if (rank := rank - count) <= 0:
                return rounds
        raise ValueError("no game has been played")

    def _act(self, name: str) -> Act:
        tally, uses = self.tally, self.tally.uses[name]
        if not uses:
            return Act(name, 0.0, None, None, None, None)
        return Act(
            name,
            per_game=uses / self.games,
            true=None if name in ("rotate", "peek") else tally.true[name] / uses,
            challenged=None if name in ("rotate", "peek", "peasant") else tally.challenged[name] / uses,
            earned=tally.earned[name] / uses,
            rivals_lost=tally.rivals_lost[name] / uses,
        )
