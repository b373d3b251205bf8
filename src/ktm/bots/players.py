"""The bots themselves. They keep nothing between moves."""

from dataclasses import dataclass

from ktm.bots.judgement import decide
from ktm.bots.outlook import dice, question_for
from ktm.bots.temper import Temper
from ktm.game.moves import Move
from ktm.game.view import View


@dataclass(frozen=True, slots=True)
class RandomBot:
    """Picks a kind of move, then its targets: evenly over all moves, most would be Ministers and Executioners."""

    seed: int

    def choose(self, view: View) -> Move:
        legal, chance = question_for(view).moves, dice(view, self.seed)
        word = chance.choice(list(dict.fromkeys(move.word for move in legal)))
        return chance.choice([move for move in legal if move.word == word])


@dataclass(frozen=True, slots=True)
class ThinkingBot:
    """Scores its options from what it remembers, and is likelier to pick the better ones."""

    temper: Temper
    seed: int

    def choose(self, view: View) -> Move:
        return decide(view, self.temper, self.seed)
