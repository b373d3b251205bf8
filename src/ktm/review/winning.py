"""Each player's chance of winning: a small network scores every seat, and the scores compete.

It sees the cards, the coins and what each player could know, but not how well anyone plays. Nor does it see whose
turn it is, so that a turn on which nothing happens leaves the chances as they were.
`benchmarks/calibration.py` fits it and measures it.
"""

from functools import cache
from pathlib import Path

import numpy as np

from ktm.bots import network
from ktm.bots.network import Floats, Layers
from ktm.encoding.observation import STEPS_BACK, naming_chance
from ktm.game.cards import Character
from ktm.game.game import Game
from ktm.odds import layouts
from ktm.odds.knowledge import weights_for

WEIGHTS = Path(__file__).with_name("winning.npz")


@cache
def _shipped() -> Layers:
    return network.load(WEIGHTS)


def chances(game: Game) -> list[float]:
    """By seat, summing to 1. A shared win counts as a share."""
    if game.winners:
        return [(seat in game.winners) / len(game.winners) for seat in range(len(game.players))]
    return [round(float(chance), 3) for chance in estimate(standings(game))]


def estimate(rows: Floats) -> Floats:
    scores = network.forward(_shipped(), rows)[:, 0]
    weights: Floats = np.exp(scores - scores.max())
    weights /= weights.sum()
    return weights


def standings(game: Game) -> Floats:
    """A row of features for each seat, in a game that is not over."""
    public = game.view(None)
    spots, players, treasury = public.seating.spots, len(game.players), game.treasury
    truth = [layouts.COLUMN[card] for card in game.cards]
    urgency = max(0, 1 - (game.rules.round_limit * players - public.turn) / players / 3)
    rows = []
    for seat, own in enumerate(spots):
        weights = weights_for(game.view(seat))
        knows = layouts.by_spot(weights)[range(6), truth]
        lead = game.coins[seat] - max(game.coins[rival] for rival in public.seating.others(seat))
        peasant = [game.cards[own - back] is Character.PEASANT for back in STEPS_BACK]
        rows.append(
            [
                *(
                    game.coins[seat] / 8,
                    lead / 4,
                    lead > 0,
                    lead + treasury > 0,
                    lead + min(game.rules.king_takes, treasury) > 0,
                ),
                *(treasury / 8, 1 / max(1, treasury), players / 6, urgency, knows[own], knows.mean()),
                *((card is game.cards[own]) * (0.5 + knows[own]) for card in Character),
                *(
                    held and naming_chance(weights, own, spots, back)
                    for held, back in zip(peasant, STEPS_BACK, strict=True)
                ),
            ]
        )
    return np.array(rows, np.float32)
