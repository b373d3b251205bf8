"""`encoding.observation` for the compiled game. Tests hold the two equal."""

from typing import Any

import numpy as np

from ktm.encoding import observation as seen_at
from ktm.encoding.reputation import HABITS
from ktm.envs.compiled.game import (
    AGREEING,
    HOLDS,
    LOOK,
    NAME,
    NAMINGS,
    NONE,
    PEASANT,
    PUBLIC,
    TREASURY,
    Fast,
    compiled,
    slot_of,
    spot_of,
)


@compiled
def chance_of(weights: Any, fact: Any) -> float:
    total = np.float32(0)
    for layout in range(720):
        total += weights[layout] * fact[layout]
    return float(total)


@compiled
def odds_of(game: Fast, observer: int) -> Any:
    """[slot][character]"""
    if game.stale[observer]:
        game.stale[observer] = 0
        for slot in range(6):
            for character in range(6):
                game.odds[observer, slot, character] = chance_of(game.weights[observer], HOLDS[slot, character])
    return game.odds[observer]


@compiled
def naming_odds(game: Fast, seat: int, back: int, naming: int) -> float:
    """The chance of being the Peasant and naming rightly, if every card first moved on by `back` spots."""
    slot, total = slot_of(game, spot_of(game, seat) - back), 0.0
    for place in range(naming, naming + AGREEING[game.players]):
        total += game.weights[seat, NAMINGS[game.players, seat, slot, place]]
    return total


@compiled
def best_naming(game: Fast, seat: int, back: int) -> tuple[int, float]:
    best, most = 0, 0.0
    if odds_of(game, seat)[slot_of(game, spot_of(game, seat) - back), PEASANT]:
        for naming in range(0, 120, AGREEING[game.players]):
            chance = naming_odds(game, seat, back, naming)
            if chance > most:
                best, most = naming, chance
    return best, most


@compiled
def observation(game: Fast, seen: Any) -> None:
    """For the seat to act."""
    observe(game, seen)
    me, own = game.to_act, spot_of(game, game.to_act)
    seen[seen_at.TO_ACT] = 1
    for seat in range(game.players):
        seen[seen_at.JUST_ROTATED + (spot_of(game, seat) - own) % 6] = game.just_rotated[seat]
    if game.question == NAME:
        seen[seen_at.IS_NAMING] = 1
        for naming in range(0, 120, AGREEING[game.players]):
            seen[seen_at.NAMING_ODDS + naming] = naming_odds(game, me, 0, naming)


@compiled
def observe(game: Fast, seen: Any) -> None:
    """Clears `seen`, and writes the first `SIZE` numbers."""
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

    if game.question != NAME:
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
        seen[seen_at.NAMING + place] = best_naming(game, me, back)[1]
    lead = mine - best_rival
    seen[seen_at.LEAD] = lead / 4
    seen[seen_at.LEAD + 1] = lead + treasury > 0
    seen[seen_at.LEAD + 2] = lead + treasury < 0
    for place in range(seen_at.SIZE):
        seen[place] = min(max(seen[place], -seen_at.BOUND), seen_at.BOUND)
