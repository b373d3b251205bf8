"""The bots themselves. They keep nothing between moves."""

from dataclasses import dataclass
from math import exp
from random import Random

from ktm.bots.judgement import judge, question_for
from ktm.bots.temper import Temper
from ktm.game.moves import Move
from ktm.game.view import View


@dataclass(frozen=True, slots=True)
class RandomBot:
    """Picks a kind of move, then its targets: evenly over all moves, most would be Ministers and Executioners."""

    seed: int

    def choose(self, view: View) -> Move:
        legal, chance = question_for(view).moves, _chance(self.seed, view)
        word = chance.choice(list(dict.fromkeys(move.word for move in legal)))
        return chance.choice([move for move in legal if move.word == word])


@dataclass(frozen=True, slots=True)
class ThinkingBot:
    """Scores its options from what it remembers, and is likelier to pick the better ones."""

    temper: Temper
    seed: int

    def choose(self, view: View) -> Move:
        scores = judge(view, self.temper, self.seed)
        best = max(scores.values())
        weights = [exp((score - best) / self.temper.whim) for score in scores.values()]
        return _chance(self.seed, view).choices(list(scores), weights)[0]


def _chance(seed: int, view: View) -> Random:
    # Random digests a string with SHA-512, not with hash(), so every process draws the same.
    return Random(f"choose {seed} {view.seat} {len(view.events)}")
