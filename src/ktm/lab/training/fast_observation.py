"""`bots.observation` for the compiled game. Tests hold the two equal."""

from typing import Any

import numpy as np

from ktm.bots import observation as seen_at
from ktm.bots.reputation import HABITS
from ktm.lab.training.fast_game import (
    LAYOUTS,
    LOOK,
    NONE,
    PEASANT,
    PUBLIC,
    SPOTS,
    TREASURY,
    Fast,
    compiled,
    slot_of,
    spot_of,
)

_CARDS = LAYOUTS.astype(np.int32)
_HOLDING = np.array([[np.flatnonzero(cards == character) for character in range(6)] for cards in LAYOUTS], np.int16)


def _peasant_layouts(players: int, seat: int, slot: int) -> Any:
    """The layouts with the Peasant in this seat's slot, with those that agree on every player side by side."""
    layouts = _HOLDING[slot, PEASANT]
    slots = (SPOTS[players, : max(players, 3)] - SPOTS[players, seat] + slot) % 6
    return layouts[np.lexsort(LAYOUTS[slots][:, layouts])]


_NAMINGS = np.array([[[_peasant_layouts(n, seat, slot) for slot in range(6)] for seat in range(6)] for n in range(7)])
_AGREEING = np.array([0, 0, 0, 6, 2, 1, 1])
"""By the number of players: how many layouts agree on all of their cards."""


@compiled
def odds_of(game: Fast, mind: int) -> Any:
    """[slot][character]"""
    if game.stale[mind]:
        game.stale[mind] = 0
        weights = game.weights[mind]
        for slot in range(6):
            a = b = c = d = e = f = zero = np.float32(0)
            for layout in range(720):  # Written out, so that it compiles to vector instructions.
                card, weight = _CARDS[slot, layout], weights[layout]
                a += weight if card == 0 else zero
                b += weight if card == 1 else zero
                c += weight if card == 2 else zero
                d += weight if card == 3 else zero
                e += weight if card == 4 else zero
                f += weight if card == 5 else zero
            for character, total in enumerate((a, b, c, d, e, f)):
                game.odds[mind, slot, character] = total
    return game.odds[mind]


@compiled
def naming_chance(game: Fast, seat: int, back: int) -> float:
    layouts, weights = _NAMINGS[game.players, seat, slot_of(game, spot_of(game, seat) - back)], game.weights[seat]
    best, size = 0.0, _AGREEING[game.players]
    for first in range(0, 120, size):
        total = 0.0
        for place in range(first, first + size):
            total += weights[layouts[place]]
        best = max(best, total)
    return best


@compiled
def observe(game: Fast, seen: Any) -> None:
    seen[:] = 0
    me, players, treasury = game.to_act, game.players, game.coins[TREASURY]
    own, mine = spot_of(game, me), game.coins[me]
    odds, public = odds_of(game, me), odds_of(game, PUBLIC)
    for step in range(6):
        row, slot = step * seen_at.ROW, slot_of(game, own + step)
        for column in range(6):
            seen[row + seen_at.OWN_ODDS + column] = odds[slot, column]
            seen[row + seen_at.PUBLIC_ODDS + column] = public[slot, column]
            seen[row + seen_at.SEEN_BY + column] = game.notes[slot, (own + column) % 6]
            seen[row + seen_at.CLAIMED_AS + column] = game.notes[slot, 6 + column]
        seen[row + seen_at.ROLE + 1] = game.claim != NONE and (own + step) % 6 in (game.first, game.second)

    most, best_rival = game.coins[:players].max(), 0
    for seat in range(players):
        row, coins = (spot_of(game, seat) - own) % 6 * seen_at.ROW, game.coins[seat]
        best_rival = best_rival if seat == me else max(best_rival, coins)
        for habit in range(HABITS):
            could = game.could[seat, habit]
            seen[row + seen_at.HABIT + habit] = (2 * game.did[seat, habit] - could) / (could + 2)
        seen[row + seen_at.PLAYER] = 1
        seen[row + seen_at.PLAYER + 1] = coins / 8
        seen[row + seen_at.PLAYER + 2] = (coins - mine) / 4
        seen[row + seen_at.PLAYER + 3] = coins == most
        seen[row + seen_at.PLAYER + 4] = coins == 0
        seen[row + seen_at.ROLE] = game.claim != NONE and seat == game.claimant
        seen[row + seen_at.ROLE + 2] = game.question != LOOK and seat == game.turn

    seen[seen_at.QUESTION + game.question] = 1
    if game.claim != NONE:
        seen[seen_at.CLAIM + game.claim] = 1
        if game.guess != NONE:
            seen[seen_at.GUESS + game.guess] = 1
    seen[seen_at.TREASURY] = treasury / 8
    if 1 <= treasury <= 6:
        seen[seen_at.TREASURY + treasury] = 1
    seen[seen_at.PLAYERS + players - 3] = 1
    seen[seen_at.RULES] = game.minister_knows
    seen[seen_at.RULES + 1] = game.bluff_fine / 3
    seen[seen_at.RULES + 2] = not game.repeat_rotation
    seen[seen_at.CLOCK] = min(game.turns / players / 10, 2)
    seen[seen_at.CLOCK + 1] = max(0, 1 - (game.round_limit * players - game.turns - 1) / players / 3)
    for place, back in enumerate(seen_at.STEPS_BACK):
        seen[seen_at.NAMING + place] = naming_chance(game, me, back)
    lead = mine - best_rival
    seen[seen_at.LEAD] = lead / 4
    seen[seen_at.LEAD + 1] = lead + treasury > 0
    seen[seen_at.LEAD + 2] = lead + treasury < 0
