"""Each player's chance of winning as a turn begins: the coach's own estimate, with the cards face up."""

import numpy as np

from ktm.bots import coach, endgame
from ktm.bots.outlook import Outlook, Standing, sight_of
from ktm.bots.rivals import Bots, handicaps_of, memories_of
from ktm.game.events import Question
from ktm.game.game import Game
from ktm.game.previews import purses_of
from ktm.odds import layouts
from ktm.odds.knowledge import weights_for


def chances(game: Game, bots: Bots) -> list[float]:
    """By seat, summing to 1. A shared win counts as a share, and a sure win as taken."""
    if (seat := game.to_act) is None:
        return [(seat in game.winners) / len(game.winners) for seat in range(len(game.players))]
    outlook, view = Outlook([standing(game)], game.rules, memories_of(bots)), game.view(seat)
    found = outlook.chances(handicaps_of(bots))[0]
    if view.asked and view.asked.question is Question.TURN and (win := endgame.sure_win(view, weights_for(view))):
        sure, others = coach.advise(view, bots).chance(win), np.arange(len(found)) != seat
        found = np.where(others, (1 - sure) * (found + 1e-9) / (found + 1e-9)[others].sum(), sure)
    return [round(float(chance), 3) for chance in found]


def standing(game: Game) -> Standing:
    """Of a game that is not over."""
    view = game.view(game.to_act)
    turns_left = game.rules.round_limit * len(game.players) - view.turn + 1
    cards = np.eye(len(game.cards))[[layouts.COLUMN[card] for card in game.cards]]
    return Standing(purses_of(view), view.whose_turn, turns_left, cards, sight_of(view))
