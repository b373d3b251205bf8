"""Many games at once, each with its own lineup, stepped until a network must choose."""

from typing import Any, NamedTuple

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured

from ktm.bots import features
from ktm.bots.features import Style
from ktm.encoding import actions
from ktm.envs.compiled import game as fast
from ktm.envs.compiled.game import Fast, compiled, slot_of, spot_of
from ktm.envs.compiled.observation import best_naming, odds_of
from ktm.game.rules import HOUSE_RULES
from ktm.lab.training import compiled_beliefs, lineups, opponents
from ktm.lab.training.compiled_beliefs import Beliefs
from ktm.lab.training.lineups import COUNTER, HURRIED, LEARNER, LINEUPS, LIVELY, TYRANT

_SECRET_ROW = 15
SECRETS = 6 * _SECRET_ROW + len(LINEUPS)
"""What the critic sees besides: for each spot its card, who plays it and what they know; and the lineup."""

GAMES, WINS, ROUNDS, LONG_RUNS = range(4)
"""What `results` counts. WINS are the learner's, per seat. A long run is over `_LONG_RUN` turns that move no coin."""
SENSIBLE, POINTLESS = 1, 2
_LONG_RUN = 8
_MINISTER_BLUFF = 0.02
_CERTAIN = 1 - 1e-6
_MAY_END = (
    (actions.KING, fast.KING),
    (actions.THIEF, fast.THIEF),
    (actions.PEASANT, fast.PEASANT),
    (actions.YES_SIR, fast.YES_SIR),
)


class Costs(NamedTuple):
    """In wins, for a style of 1."""

    round: Any
    """By table size: what the tenth round costs everyone at a table in a hurry. Other rounds cost in proportion."""
    idle_turn: Any
    """What a lively player pays for the eighth turn in a row that moves no coin, if it is their own."""


class _Arrays(NamedTuple):
    games: Any
    rules: Any
    """A view of each game's house rules."""
    beliefs: Any
    seatings: Any
    seen: Any
    legal: Any
    """For each action: 0, SENSIBLE or POINTLESS."""
    who: Any
    results: Any
    """[lineup][table size][GAMES, WINS and so on]"""
    frozen_style: Any


class VectorEnv:
    def __init__(self, lineup_of_each: Any, seed: int, frozen_style: Style) -> None:
        count = len(lineup_of_each)
        games = np.zeros(count, fast.GAME)
        self.now = _Arrays(
            games,
            structured_to_unstructured(games[list(HOUSE_RULES)]),
            np.zeros(count, compiled_beliefs.BELIEFS),
            np.zeros(count, lineups.SEATING),
            np.zeros((count, features.SIZE + SECRETS), np.float32),
            np.zeros((count, actions.COUNT), np.int8),
            np.zeros(count, np.int64),
            np.zeros((len(LINEUPS), 7, LONG_RUNS + 1)),
            np.array(frozen_style, np.float64),
        )
        self.now.seatings["lineup"] = lineup_of_each
        _begin(self.now, seed)

    def step(self, chosen: Any, costs: Costs, rewards: Any, rounds: Any) -> None:
        """Fills in each spot's reward, and the rounds that passed: infinity if the game ended and another was dealt."""
        _step(self.now, chosen, costs.round, float(costs.idle_turn), rewards, rounds)


@compiled
def _begin(now: _Arrays, seed: int) -> None:
    np.random.seed(seed)
    for index in range(len(now.games)):
        _new_game(now, index)
        now.who[index] = _observe(now.games[index], now.beliefs[index], now.seatings[index], now.seen[index])


@compiled
def _step(now: _Arrays, chosen: Any, round_costs: Any, idle_cost: float, rewards: Any, rounds: Any) -> None:
    for index in range(len(now.games)):
        game, beliefs, seating, legal = now.games[index], now.beliefs[index], now.seatings[index], now.legal[index]
        action, turns, reward = chosen[index], game.turns, rewards[index]
        reward[:] = 0
        while action != fast.NONE:
            _play(game, beliefs, seating, action, round_costs[game.players], idle_cost, reward)
            action = fast.NONE if game.question == fast.OVER else _scripted(game, seating, legal)
        rounds[index] = (game.turns - turns) / game.players
        if game.question == fast.OVER:
            rounds[index] = 1e9
            _score(game, seating, reward, now.results[seating.lineup, game.players])
            _new_game(now, index)
        now.who[index] = _observe(game, beliefs, seating, now.seen[index])


@compiled
def _play(
    game: Fast, beliefs: Beliefs, seating: Any, action: int, round_cost: float, idle_cost: float, rewards: Any
) -> None:
    seat, turns = game.turn, game.turns
    own, liveliness = spot_of(game, seat), beliefs.style[seat, 1] * (seating.lineup != lineups.COACHED)
    if actions.MINISTER <= action < actions.EXECUTIONER and not odds_of(game, seat)[slot_of(game, own), fast.MINISTER]:
        rewards[own] -= liveliness * _MINISTER_BLUFF
    game.next_shuffle = np.random.random() < 0.5
    compiled_beliefs.play(game, beliefs, action)
    if game.turns > turns:
        seating.longest_run = max(seating.longest_run, beliefs.idle_run)
        rewards[own] -= liveliness * idle_cost * min(max(0, beliefs.idle_run - 2) / (_LONG_RUN - 2), 2)
        if seating.lineup == HURRIED or seating.lineup == LIVELY:
            for spot in range(6):
                rewards[spot] -= beliefs.style[seat, 0] * round_cost * min(turns / game.players / 10, 2) / game.players


@compiled
def _scripted(game: Fast, seating: Any, legal: Any) -> int:
    """The next action, or NONE if a network must choose it from `legal`."""
    seat = game.to_act
    if game.question == fast.NAME:
        return actions.COUNT + best_naming(game, seat, 0)[0]
    fast.mark_legal(game, legal)
    if seating.who[seat] == TYRANT:
        return opponents.tyrant(game, legal)
    if seating.who[seat] == COUNTER:
        return opponents.counter(game, legal, seating.traits[seat])
    if game.coins[fast.TREASURY] > game.king_takes:  # The moves that the bots leave out as pointless.
        odds = odds_of(game, seat)
        own = odds[slot_of(game, spot_of(game, seat))]
        legal[actions.PEEK] *= 1 + (own.max() > _CERTAIN)
        legal[actions.PEASANT] *= 1 + (own[fast.PEASANT] == 0)
        if game.question == fast.CHALLENGE:
            claimant = odds[slot_of(game, spot_of(game, game.claimant))]
            legal[actions.CHALLENGE] *= 1 + (claimant[fast.claimed(game)] > _CERTAIN)
    for action, claim in _MAY_END:  # The bots never play these either, so a loser cannot end a game by giving up.
        if legal[action] and opponents.loses_by(game, seat, seat, claim):
            legal[action] = POINTLESS
        is_open = legal[actions.CHALLENGE] == SENSIBLE and game.claim == claim and game.coins[fast.TREASURY] > 0
        if is_open and opponents.loses_by(game, seat, game.claimant, claim):
            legal[actions.PASS] = POINTLESS
    # People make pointless moves, so the coach must learn what they cost.
    may_challenge = legal[actions.CHALLENGE] == SENSIBLE or (
        legal[actions.CHALLENGE] and seating.lineup == lineups.COACHED
    )
    return actions.PASS if game.question == fast.CHALLENGE and not may_challenge else fast.NONE


@compiled
def _score(game: Fast, seating: Any, rewards: Any, result: Any) -> None:
    stalled = game.coins[fast.TREASURY] > 0 and game.round_limit > 12
    result[GAMES] += 1
    result[ROUNDS] += game.turns / game.players
    result[LONG_RUNS] += seating.longest_run > _LONG_RUN
    counts = not (stalled and (seating.lineup == HURRIED or seating.lineup == LIVELY))  # Or a leader sits on the lead.
    wins = learners = 0.0
    for seat in range(game.players):
        share, is_learner = fast.share_of_win(game, seat), seating.who[seat] == LEARNER
        rewards[spot_of(game, seat)] += share * counts
        wins, learners = wins + share * is_learner, learners + is_learner
    result[WINS] += wins / learners


@compiled
def _new_game(now: _Arrays, index: int) -> None:
    game, beliefs, seating, legal = now.games[index], now.beliefs[index], now.seatings[index], now.legal[index]
    lineups.choose_rules(game, beliefs, seating.lineup, now.rules[index])
    lineups.choose_players(game, beliefs, seating, now.frozen_style)
    fast.deal(game, np.random.randint(game.players), np.random.randint(720))
    compiled_beliefs.begin(game, beliefs)
    seating.longest_run = 0
    look = _scripted(game, seating, legal)
    while look != fast.NONE:
        compiled_beliefs.play(game, beliefs, look)
        look = _scripted(game, seating, legal)


@compiled
def _observe(game: Fast, beliefs: Beliefs, seating: Any, seen: Any) -> int:
    """Writes what the seat to act sees, and then the secrets. Returns who plays that seat."""
    compiled_beliefs.situation(game, beliefs, seen)
    own = spot_of(game, game.to_act)
    for step in range(6):
        row, slot = features.SIZE + step * _SECRET_ROW, slot_of(game, own + step)
        seen[row + game.cards[slot]] = 1
        seat = fast.seat_at(game, own + step)
        if seat == fast.NONE:
            continue
        who, known = seating.who[seat], beliefs.known[seat]
        seen[row + 6] = who == COUNTER
        seen[row + 7] = who == TYRANT
        seen[row + 8] = 1 - seating.traits[seat, opponents.TRUST] ** 6 if who == COUNTER else 0
        seen[row + 9] = beliefs.style[seat, 0] * (who < COUNTER)
        seen[row + 10] = beliefs.style[seat, 1] * (who < COUNTER)
        seen[row + 11] = 2 * known[slot] * (game.cards[slot] == fast.KING)
        if game.cards[slot] == fast.PEASANT:
            seen[row + 12] = 4 * known[6 + game.turned]
            seen[row + 13] = 4 * known[6 + game.turned] * (seat == game.turn)
        if game.claim != fast.NONE and seat == game.claimant:
            seen[row + 14] = 2 * (game.cards[slot] == fast.claimed(game)) - 1
    seen[features.SIZE + 6 * _SECRET_ROW + seating.lineup] = 1
    return int(seating.who[game.to_act])
