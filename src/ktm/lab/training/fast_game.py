"""A compiled copy of the rules and the odds, for training alone. Tests play it move for move against `game/`.

Cards lie in six slots that a rotation does not move: it only turns the table over them. So a rotation costs nothing.
"""

from collections.abc import Callable
from itertools import permutations
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np

from ktm.bots import actions
from ktm.bots.reputation import ANSWERS, CHALLENGES, CLAIMS_KING, GETS_CAUGHT, HABITS, ROTATES
from ktm.game.seating import Seating

F = TypeVar("F", bound=Callable[..., Any])
Fast: TypeAlias = Any
"""One record of dtype GAME."""


def compiled(function: F) -> F:
    return cast(F, numba.njit(fastmath=True, error_model="numpy")(function))


KING, THIEF, MINISTER, EXECUTIONER, SHERIFF, PEASANT, YES_SIR = range(7)
LOOK, TURN, CHALLENGE, CALL, OVER = range(5)
PUBLIC = 6
"""The index of a spectator's knowledge, after the seats'."""
TREASURY = 6
NONE = -1

_NUMBERS = "players minister_knows bluff_fine repeat_rotation round_limit turned turn turns to_act question"
_CLAIM = "claimant claim first second guess swap"
GAME = np.dtype(
    [
        *((name, np.int64) for name in f"{_NUMBERS} {_CLAIM} next_shuffle".split()),
        *((name, np.int64, 6) for name in ("cards", "just_rotated")),
        ("coins", np.int64, 7),
        ("stale", np.int64, 7),
        ("did", np.int64, (6, HABITS)),
        ("could", np.int64, (6, HABITS)),
        ("notes", np.float32, (6, 12)),
        ("odds", np.float32, (7, 6, 6)),
        ("weights", np.float32, (7, 720)),
    ],
    align=True,
)

SPOTS = np.array([[*Seating.of(max(players, 3)).spots, *[NONE] * 6][:6] for players in range(7)])
_ORDERS = list(permutations(range(6)))
LAYOUTS = np.array(_ORDERS, np.int8).T.copy()
"""[slot][layout]"""
_INDEX = {order: index for index, order in enumerate(_ORDERS)}
_SWAPS = np.array(
    [
        [[_INDEX[tuple(order[{a: b, b: a}.get(s, s)] for s in range(6))] for order in _ORDERS] for b in range(6)]
        for a in range(6)
    ],
    np.uint16,
)
_PAIRS = np.array(actions.PAIRS)
_STEPS = np.array([1, 5, 3])


@compiled
def slot_of(game: Fast, spot: int) -> int:
    return int((spot - game.turned) % 6)


@compiled
def spot_of(game: Fast, seat: int) -> int:
    return int(SPOTS[game.players, seat])


@compiled
def seat_at(game: Fast, spot: int) -> int:
    for seat in range(game.players):
        if spot_of(game, seat) == spot % 6:
            return seat
    return NONE


@compiled
def deal(game: Fast, starter: int, cards: Any) -> None:
    """The number of players and the house rules must have been set."""
    game.cards[:] = cards
    game.coins[:] = 0
    game.coins[: game.players] = 3
    game.coins[TREASURY] = 2 * game.players
    game.turned = game.turns = 0
    game.turn = game.to_act = starter
    game.question, game.claim = LOOK, NONE
    game.just_rotated[:] = 0
    game.did[:] = game.could[:] = 0
    game.notes[:] = 0
    game.weights[:] = 1 / 720
    game.stale[:] = 1


@compiled
def mark_legal(game: Fast, legal: Any) -> None:
    legal[:] = False
    seat = game.to_act
    if game.question == LOOK:
        legal[actions.LOOK : actions.ROTATE] = True
    elif game.question == TURN:
        legal[actions.ROTATE : actions.PEEK] = game.repeat_rotation or not game.just_rotated[seat]
        legal[actions.PEEK] = game.coins[seat] > 0
        legal[actions.KING : actions.EXECUTIONER if game.minister_knows else actions.MINISTER_KEEPS] = True
        for step in range(5):
            if seat_at(game, spot_of(game, seat) + step + 1) != NONE:
                legal[actions.EXECUTIONER + 6 * step : actions.EXECUTIONER + 6 * step + 6] = True
                legal[actions.SHERIFF + step] = True
        legal[actions.PEASANT] = True
    else:
        legal[actions.CHALLENGE if game.question == CHALLENGE else actions.YES_SIR] = legal[actions.PASS] = True


@compiled
def play(game: Fast, action: int) -> None:
    """Plays a legal action. A blind shuffle swaps if `next_shuffle` is set, and a Peasant names by the odds."""
    seat, following = game.to_act, (game.to_act + 1) % game.players
    own = spot_of(game, seat)
    if action < actions.ROTATE:
        _look(game, seat, own + action + 1)
        _ask(game, TURN if following == game.turn else LOOK, following)
    elif action < actions.PEEK:
        game.turned = (game.turned + _STEPS[action - actions.ROTATE]) % 6
        game.did[seat, ROTATES] += 1
        _end_turn(game, True)
    elif action == actions.PEEK:
        pay(game.coins, 1, seat, TREASURY)
        _look(game, seat, own)
        _end_turn(game, False)
    elif action == actions.PEASANT:
        _show_peasant(game, seat)
    elif action == actions.CHALLENGE:
        _challenge(game, seat)
    elif action != actions.PASS:
        _claim(game, seat, action)
    elif following != game.claimant:
        _ask(game, game.question, following)
    elif game.question == CHALLENGE:
        _act(game)
    else:
        _end_turn(game, False)


@compiled
def _claim(game: Fast, seat: int, action: int) -> None:
    own = spot_of(game, seat)
    game.claimant, game.first, game.second, game.guess = seat, NONE, NONE, NONE
    if action == actions.YES_SIR:
        game.claim = YES_SIR
        game.did[seat, ANSWERS] += 1
    elif action == actions.KING:
        game.claim = KING
        game.did[seat, CLAIMS_KING] += 1
    elif action == actions.THIEF:
        game.claim = THIEF
    elif action < actions.EXECUTIONER:
        pair = _PAIRS[(action - actions.MINISTER) % len(_PAIRS)]
        game.claim, game.first, game.second = MINISTER, (own + pair[0]) % 6, (own + pair[1]) % 6
        game.swap = action < actions.MINISTER_KEEPS
    elif action < actions.SHERIFF:
        step, game.guess = divmod(action - actions.EXECUTIONER, 6)
        game.claim, game.first = EXECUTIONER, (own + step + 1) % 6
    else:
        game.claim, game.first = SHERIFF, (own + action - actions.SHERIFF + 1) % 6
    game.notes[slot_of(game, own), 6:] = 0
    game.notes[slot_of(game, own), 6 + claimed(game)] = 1
    _ask(game, CHALLENGE, (seat + 1) % game.players)


@compiled
def claimed(game: Fast) -> int:
    return int(MINISTER if game.claim == YES_SIR else game.claim)


@compiled
def _challenge(game: Fast, challenger: int) -> None:
    true = _check(game, challenger, spot_of(game, game.claimant), claimed(game))
    game.did[challenger, CHALLENGES] += 1
    game.could[game.claimant, GETS_CAUGHT] += 1
    if true:
        pay(game.coins, 1, challenger, TREASURY)
        _act(game)
    else:
        game.did[game.claimant, GETS_CAUGHT] += 1
        pay(game.coins, game.bluff_fine, game.claimant, TREASURY)
        _end_turn(game, False)


@compiled
def _act(game: Fast) -> None:
    seat, players = game.claimant, game.players
    if game.claim == KING:
        pay(game.coins, 3, TREASURY, seat)
        if game.coins[TREASURY]:
            _ask(game, CALL, (seat + 1) % players)
            return
    elif game.claim == YES_SIR:
        pay(game.coins, 1, TREASURY, seat)
    elif game.claim == THIEF:
        for neighbour in ((seat + 1) % players, (seat - 1) % players):
            pay(game.coins, 1, neighbour if game.coins[neighbour] else TREASURY, seat)
    elif game.claim == MINISTER:
        _shuffle(game, slot_of(game, game.first), slot_of(game, game.second))
    elif game.claim == EXECUTIONER:
        victim = seat_at(game, game.first)
        if _check(game, victim, game.first, game.guess):
            pay(game.coins, game.coins[victim], victim, seat)
    else:
        for payer in range(players):
            if payer != seat:
                pay(game.coins, 2 if spot_of(game, payer) == game.first else 1, payer, TREASURY)
    _end_turn(game, False)


@compiled
def _shuffle(game: Fast, a: int, b: int) -> None:
    swap = game.swap if game.minister_knows else game.next_shuffle
    if swap:
        game.cards[a], game.cards[b] = game.cards[b], game.cards[a]
    for note in range(12):
        game.notes[a, note] = game.notes[b, note] = (game.notes[a, note] + game.notes[b, note]) / 2
    swapped, before = _SWAPS[a, b], np.empty(720, np.float32)
    for mind in range(PUBLIC + 1):
        if mind < game.players or mind == PUBLIC:
            share = np.float32(1.0 * swap if game.minister_knows and mind == game.claimant else 0.5)
            weights = game.weights[mind]
            for layout in range(720):
                before[layout] = weights[layout]
            for layout in range(720):
                weights[layout] += share * (before[swapped[layout]] - before[layout])
            game.stale[mind] = 1


@compiled
def _show_peasant(game: Fast, seat: int) -> None:
    slot = slot_of(game, spot_of(game, seat))
    _tell_all(game, LAYOUTS[slot] == game.cards[slot])
    right = False
    if game.cards[slot] == PEASANT:
        names, truth = np.zeros(720, np.int64), 0
        for other in range(game.players):
            if other != seat:
                place = slot_of(game, spot_of(game, other))
                names, truth = names * 6 + LAYOUTS[place], truth * 6 + game.cards[place]
        naming = np.bincount(names, game.weights[seat]).argmax()
        right = naming == truth
        _tell_all(game, (names == naming) == right)
    if right:
        pay(game.coins, game.coins[TREASURY], TREASURY, seat)
    else:
        pay(game.coins, 2, seat, TREASURY)
    _end_turn(game, False)


@compiled
def _end_turn(game: Fast, rotated: bool) -> None:
    game.just_rotated[game.turn] = rotated
    game.turns += 1
    game.claim = NONE
    if not game.coins[TREASURY] or game.turns == game.round_limit * game.players:
        game.question = OVER
    else:
        game.turn = (game.turn + 1) % game.players
        _ask(game, TURN, game.turn)


@compiled
def _ask(game: Fast, question: int, seat: int) -> None:
    game.question, game.to_act = question, seat
    game.could[seat, CLAIMS_KING] += question == TURN
    game.could[seat, ROTATES] += question == TURN
    game.could[seat, CHALLENGES] += question == CHALLENGE
    game.could[seat, ANSWERS] += question == CALL


@compiled
def pay(purses: Any, owed: int, payer: int, payee: int) -> None:
    coins = min(owed, purses[payer])
    purses[payer] -= coins
    purses[payee] += coins


@compiled
def _check(game: Fast, seat: int, spot: int, character: int) -> bool:
    """One player looks, and all hear whether the card is that character."""
    _look(game, seat, spot)
    slot = slot_of(game, spot)
    true = game.cards[slot] == character
    _tell_all(game, (LAYOUTS[slot] == character) == true)
    return bool(true)


@compiled
def _look(game: Fast, seat: int, spot: int) -> None:
    slot = slot_of(game, spot)
    game.notes[slot, spot_of(game, seat)] = 1
    _tell(game, seat, LAYOUTS[slot] == game.cards[slot])


@compiled
def _tell_all(game: Fast, possible: Any) -> None:
    for mind in range(game.players):
        _tell(game, mind, possible)
    _tell(game, PUBLIC, possible)


@compiled
def _tell(game: Fast, mind: int, possible: Any) -> None:
    weights, total = game.weights[mind], np.float32(0)
    for layout in range(720):
        weights[layout] *= possible[layout]
        total += weights[layout]
    scale = np.float32(1) / max(total, np.float32(1e-30))
    for layout in range(720):
        weights[layout] *= scale
    game.stale[mind] = 1
