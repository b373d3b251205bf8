"""Measures the bots, and prints the tables of docs/bots.md. Run it as `python -m benchmarks.bots`."""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

import ktm.bots
from benchmarks.baselines import Novice, Tyrant
from ktm import Game, Move, Rules, View
from ktm.bots.hint import hint
from ktm.game import events

SIZES = (3, 4, 5, 6)
MATCHES = (
    ("easy", "random"),
    ("novice", "easy"),
    ("tyrant", "easy"),
    ("medium", "easy"),
    ("novice", "medium"),
    ("tyrant", "medium"),
    ("hint", "medium"),
)
HOUSE_RULES = {
    "default": Rules(),
    "`minister_knows`": Rules(minister_knows=True),
    "`bluff_fine` 1": Rules(bluff_fine=1),
    "`bluff_fine` 3": Rules(bluff_fine=3),
    "no `repeat_rotation`": Rules(repeat_rotation=False),
}
TURNS = ("king", "thief", "minister", "executioner", "sheriff", "peasant", "rotate", "peek")


class Hinted:
    def choose(self, view: View) -> Move:
        return hint(view)


def player(level: str, seed: int) -> ktm.bots.Bot:
    match level:
        case "novice":
            return Novice(seed)
        case "tyrant":
            return Tyrant()
        case "hint":
            return Hinted()
    return ktm.bots.create(level, seed)


def play(levels: Sequence[str], seed: int, rules: Rules | None = None) -> Game:
    """The starter is drawn, and seats differ only by who is beside them, so the line-up needs no rotating."""
    chance = Random(seed)
    game = Game(levels, rules, seed=chance)
    players = [player(level, chance.getrandbits(64)) for level in levels]
    while (seat := game.to_act) is not None:
        game.play(players[seat].choose(game.view(seat)))
    return game


def strength(games: int) -> Iterator[Sequence[str]]:
    yield ["One", "Among", *(f"{size} players ({1 / size:.0%})" for size in SIZES)]
    for one, others in MATCHES:
        cells = []
        for size in SIZES:
            shares = []
            for seed in range(games):
                seat = seed % size
                winners = play([one if place == seat else others for place in range(size)], seed).winners
                shares.append((seat in winners) / len(winners))
            share, margin = statistics.fmean(shares), 1.96 * statistics.stdev(shares) / games**0.5
            cells.append(f"{100 * share:.1f} ± {100 * margin:.1f}% ({share * size:.2f}×)")
        yield [one, others, *cells]


def pace(games: int) -> Iterator[Sequence[str]]:
    yield ["Table of", "Rules", *(f"{size} players" for size in SIZES)]
    for level in ("easy", "medium"):
        for name, rules in HOUSE_RULES.items():
            cells = []
            for size in SIZES:
                rounds = [play([level] * size, seed, rules).view(None).round for seed in range(games)]
                tail = statistics.quantiles(rounds, n=20)[-1]
                cells.append(f"{statistics.median(rounds):.0f} / {tail:.0f} / {rounds.count(rules.round_limit)}")
            yield [level, name, *cells]


def habits(games: int) -> Iterator[Sequence[str]]:
    yield ["Table of", "Players", *TURNS, "Claims challenged", "Challenges right", "Peasants right"]
    for level in ("easy", "medium"):
        for size in SIZES:
            count: Counter[object] = Counter()
            for seed in range(games):
                game = play([level] * size, seed)
                count.update(move.word for move in game.record().moves)
                for event in game.view(None).events:
                    count[type(event)] += 1
                    count["caught"] += isinstance(event, events.Judged) and not event.true
                    count["named"] += isinstance(event, events.Named) and event.right
            turns = sum(count[word] for word in TURNS)
            shares = [count[word] / turns for word in TURNS]
            shares += [count["challenge"] / count[events.Claimed], count["caught"] / count["challenge"]]
            shares += [count["named"] / max(count["peasant"], 1)]
            yield [level, str(size), *(f"{share:.0%}" for share in shares)]


def cost(games: int) -> Iterator[Sequence[str]]:
    yield ["Level", *(f"{size} players" for size in SIZES)]
    for level in (*ktm.bots.LEVELS, "hint"):
        cells = []
        for size in SIZES:
            micros = []
            for seed in range(games):
                game = Game([level] * size, seed=seed)
                while (seat := game.to_act) is not None:
                    view, start = game.view(seat), time.thread_time()
                    move = player(level, seed).choose(view)
                    micros.append(1e6 * (time.thread_time() - start))
                    game.play(move)
            cells.append(f"{statistics.fmean(micros):.0f} / {statistics.quantiles(micros, n=100)[-1]:.0f}")
        yield [level, *cells]


def main() -> None:
    tables = {table.__name__: table for table in (strength, pace, habits, cost)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=tables)
    parser.add_argument("--games", type=int, default=200, help="games for each cell")
    arguments = parser.parse_args()
    for number, row in enumerate(tables[arguments.table](arguments.games)):
        print(f"| {' | '.join(row)} |", flush=True)
        if number == 0:
            print("|---" * len(row) + "|")


if __name__ == "__main__":
    main()
