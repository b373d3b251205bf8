"""Many games at once, each with its own company, stepped until a network must choose."""

from typing import Any

import numpy as np

from ktm.bots import actions, observation
from ktm.lab.training import fast_game as fast
from ktm.lab.training import sparring
from ktm.lab.training.fast_game import Fast, compiled, slot_of, spot_of
from ktm.lab.training.fast_observation import naming_chance, observe, odds_of

RIVALS = 2
"""How many frozen networks play at a time."""
LEARNER, RIVAL, RECKONER, TYRANT = 0, 1, 1 + RIVALS, 2 + RIVALS
"""Who plays a seat. The frozen networks are RIVAL and those after it."""

COMPANIES = ("itself", "its past", "reckoners", "tyrants", "a mix", "the rival")
SELF, PAST, RECKONERS, TYRANTS, MIXED, EXPLOIT = range(len(COMPANIES))

_SECRET_ROW = 12
SECRETS = 6 * _SECRET_ROW + len(COMPANIES)
"""What the critic sees besides: for each spot its card, who plays it and what they know; and the company."""

_SEATING = np.dtype([("company", np.int64), ("who", np.int64, 6), ("traits", np.float64, (6, sparring.TRAITS))])
_LONG_LIMIT = 50


class Arena:
    def __init__(self, companies: Any, seed: int) -> None:
        count = len(companies)
        self.games = np.zeros(count, fast.GAME)
        self.seatings = np.zeros(count, _SEATING)
        self.seatings["company"] = companies
        self.seen = np.zeros((count, observation.SIZE + SECRETS), np.float32)
        self.legal = np.zeros((count, actions.COUNT), np.bool_)
        self.who = np.zeros(count, np.int64)
        self.results = np.zeros((len(COMPANIES), 7, 4))
        """By company and table size: games, the learner's wins per seat, rounds, and games that reached the limit."""
        _begin(self.games, self.seatings, self.seen, self.legal, self.who, seed)

    def step(self, chosen: Any, rewards: Any, turns_at_end: Any) -> None:
        """Where a game ends, fills in each seat's share of the win and the game's length, and deals the next."""
        _step(self.games, self.seatings, self.seen, self.legal, self.who, self.results, chosen, rewards, turns_at_end)


@compiled
def _begin(games: Any, seatings: Any, seen: Any, legal: Any, who: Any, seed: int) -> None:
    np.random.seed(seed)
    for index in range(len(games)):
        _new_game(games[index], seatings[index], legal[index])
        who[index] = _look_round(games[index], seatings[index], seen[index])


@compiled
def _step(
    games: Any, seatings: Any, seen: Any, legal: Any, who: Any, results: Any, chosen: Any, rewards: Any, ends: Any
) -> None:
    for index in range(len(games)):
        game, seating = games[index], seatings[index]
        _play(game, chosen[index])
        _play_scripts(game, seating, legal[index])
        ends[index] = 0
        if game.question == fast.OVER:
            ends[index] = game.turns
            _score(game, seating, rewards[index], results[seating.company, game.players])
            _new_game(game, seating, legal[index])
        who[index] = _look_round(game, seating, seen[index])


@compiled
def _play(game: Fast, action: int) -> None:
    game.next_shuffle = np.random.random() < 0.5
    fast.play(game, action)


@compiled
def _play_scripts(game: Fast, seating: Any, legal: Any) -> None:
    while game.question != fast.OVER:
        fast.mark_legal(game, legal)
        if seating.who[game.to_act] == TYRANT:
            _play(game, sparring.tyrant(game, legal))
        elif seating.who[game.to_act] == RECKONER:
            _play(game, sparring.reckoner(game, legal, seating.traits[game.to_act]))
        else:
            return


@compiled
def _score(game: Fast, seating: Any, rewards: Any, result: Any) -> None:
    coins = game.coins[: game.players]
    rewards[:] = 0
    rewards[: game.players] = (coins == coins.max()) / (coins == coins.max()).sum()
    learners = seating.who[: game.players] == LEARNER
    stalled = game.coins[fast.TREASURY] > 0 and game.round_limit == _LONG_LIMIT
    result[0] += 1
    result[1] += rewards[: game.players][learners].mean()
    result[2] += game.turns / game.players
    result[3] += stalled
    if stalled and seating.company != EXPLOIT:  # Otherwise a leader learns to sit on the lead.
        rewards[:] = 0


@compiled
def _new_game(game: Fast, seating: Any, legal: Any) -> None:
    game.players = (3, 4, 4, 5, 6, 6, 6)[np.random.randint(7)]
    game.minister_knows, game.bluff_fine, game.repeat_rotation, game.round_limit = 0, 0, 1, _LONG_LIMIT
    if seating.company != EXPLOIT and np.random.random() < 0.25:
        game.minister_knows, game.repeat_rotation = np.random.random() < 0.4, np.random.random() < 0.6
        game.bluff_fine = max(0, np.random.randint(-2, 4))
        game.round_limit = np.random.randint(1, 11) if np.random.random() < 0.3 else _LONG_LIMIT
    fast.deal(game, np.random.randint(game.players), np.random.permutation(6))

    alike = np.random.random() < 0.7
    for seat in range(6):
        seating.traits[seat] = seating.traits[0] if seat and alike else sparring.temperament()
        if seating.company == PAST:
            seating.who[seat] = max(LEARNER, np.random.randint(-1, RECKONER))
        elif seating.company == MIXED:
            seating.who[seat] = (LEARNER, LEARNER, RIVAL, RECKONER, RECKONER, RECKONER, TYRANT)[np.random.randint(7)]
        else:
            seating.who[seat] = (LEARNER, LEARNER, RECKONER, TYRANT, LEARNER, RIVAL)[seating.company]
    seating.who[np.random.randint(game.players)] = LEARNER
    _play_scripts(game, seating, legal)


@compiled
def _look_round(game: Fast, seating: Any, seen: Any) -> int:
    """Writes what the seat to act sees, and then the secrets. Returns who plays that seat."""
    observe(game, seen)
    own = spot_of(game, game.to_act)
    for step in range(6):
        row, slot = observation.SIZE + step * _SECRET_ROW, slot_of(game, own + step)
        seen[row + game.cards[slot]] = 1
        seat = fast.seat_at(game, own + step)
        if seat != fast.NONE:
            odds = odds_of(game, seat)
            seen[row + 6] = seating.who[seat] == RECKONER
            seen[row + 7] = seating.who[seat] == TYRANT
            seen[row + 8] = 1 - seating.traits[seat, sparring.TRUST] ** 6 if seating.who[seat] == RECKONER else 0
            seen[row + 9] = odds[slot, game.cards[slot]]
            seen[row + 10] = odds[slot_of(game, own), game.cards[slot_of(game, own)]]
            seen[row + 11] = naming_chance(game, seat, 0) if game.cards[slot] == fast.PEASANT else 0
    seen[observation.SIZE + 6 * _SECRET_ROW + seating.company] = 1
    return int(seating.who[game.to_act])
