"""What every bot needs in order to choose, and the bot that needs nothing more."""

from dataclasses import dataclass
from random import Random

from ktm.game.events import Asked
from ktm.game.moves import Move
from ktm.game.view import View, check_view


def question_for(view: View) -> Asked:
    check_view(view)
    if view.asked is None:
        raise ValueError("there is no move to choose: the game is over")
    if view.asked.seat != view.seat:
        raise ValueError(f"there is no move to choose: seat {view.asked.seat} is to act, so pass that seat's view")
    return view.asked


def random_for(view: View, seed: int) -> Random:
    # Random digests a string with SHA-512, not with hash(), so every process draws the same.
    return Random(f"choose {seed} {view.seat} {len(view.events)}")


@dataclass(frozen=True, slots=True)
class RandomBot:
    """Picks a kind of move, then its targets: evenly over all moves, most would be Ministers and Executioners."""

    seed: int

    def choose(self, view: View) -> Move:
        legal, chance = question_for(view).moves, random_for(view, self.seed)
        word = chance.choice(list(dict.fromkeys(move.word for move in legal)))
        return chance.choice([move for move in legal if move.word == word])
