"""A compiled copy of the rules and the odds. Tests play it move for move against `game/`.

Cards lie in six slots that a rotation does not move: it only turns the table over them. So a rotation costs nothing.
"""

from collections.abc import Callable
from itertools import permutations
from typing import Any, TypeAlias, TypeVar, cast

from ktm.extras import how_to_install

try:
    import numba
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; {how_to_install('batch')}", name=error.name) from None
import numpy as np

from ktm.encoding import actions
from ktm.encoding.reputation import ANSWERS, CHALLENGES, CLAIMS_KING, GETS_CAUGHT, HABITS, ROTATES
from ktm.game.cards import CLOCKWISE_STEPS
from ktm.game.rules import HOUSE_RULES, TAX, THEFT
from ktm.game.seating import Seating

F = TypeVar("F", bound=Callable[..., Any])
Fast: TypeAlias = Any
"""One record of dtype GAME."""


def compiled(function: F) -> F:
    return cast(F, numba.njit(fastmath=True, error_model="numpy")(function))


KING, THIEF, MINISTER, EXECUTIONER, SHERIFF, PEASANT, YES_SIR = range(7)
LOOK, TURN, CHALLENGE, CALL, NAME, OVER = range(6)
PUBLIC = 6
"""The index of a spectator's knowledge, after the seats'."""
TREASURY = 6
NONE = -1

_NUMBERS = "players turned turn turns to_act question claimant claim first second guess swap next_shuffle shuffled"
GAME = np.dtype(
    [
        *((name, np.int64) for name in (*HOUSE_RULES, *_NUMBERS.split())),
        *((name, np.int64, 6) for name in ("cards", "just_rotated", "learnt")),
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
"""`shuffled` says whether the last move shuffled. `learnt` has, for each seat, a bit for each slot that it revealed."""

SPOTS = np.array([[*Seating.of(max(players, 3)).spots, *[NONE] * 6][:6] for players in range(7)])
_ORDERS = list(permutations(range(6)))
LAYOUTS = np.array(_ORDERS, np.int8).T.copy()
"""[slot][layout]"""
HOLDS = np.ascontiguousarray(LAYOUTS[:, None] == np.arange(6)[:, None], np.float32)
"""[slot][character][layout]"""
_INDEX = {order: index for index, order in enumerate(_ORDERS)}
_PAIRS = np.array(actions.PAIRS)
_STEPS = np.array(list(CLOCKWISE_STEPS.values()))


def _swapped_pairs(a: int, b: int) -> list[tuple[int, int]]:
    swap = [{a: b, b: a}.get(slot, slot) for slot in range(6)]
    pairs = [(index, _INDEX[tuple(order[slot] for slot in swap)]) for index, order in enumerate(_ORDERS)]
    return [pair for pair in pairs if pair[0] <= pair[1]][:360]


_SWAPS = np.array([[_swapped_pairs(a, b) for b in range(6)] for a in range(6)], np.uint16)
"""[slot][slot]: the pairs of layouts that differ by a swap of those two."""


def _peasant_layouts(players: int, seat: int, slot: int) -> Any:
    layouts, spots = np.flatnonzero(HOLDS[slot, PEASANT]), SPOTS[players, : max(players, 3)]
    clockwise = (np.roll(spots, -seat) - spots[seat % len(spots)] + slot) % 6
    return layouts[np.lexsort(LAYOUTS[clockwise[::-1]][:, layouts])]


NAMINGS = np.array([[[_peasant_layouts(n, seat, slot) for slot in range(6)] for seat in range(6)] for n in range(7)])
"""[players][seat][slot]: the layouts with the Peasant in that slot, in the order of the actions that name them."""
AGREEING = np.array([0, 0, 0, 6, 2, 1, 1])
"""By the number of players: how many of those layouts in a row agree on every player's card."""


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
def deal(game: Fast, starter: int, layout: int) -> None:
    """The number of players and the house rules must have been set."""
    for slot in range(6):
        game.cards[slot] = LAYOUTS[slot, layout]
    game.coins[:] = 0
    game.coins[: game.players] = game.starting_coins
    game.coins[TREASURY] = game.treasury_each * game.players
    game.turned = game.turns = game.shuffled = 0
    game.turn = game.to_act = starter
    game.question, game.claim = LOOK, NONE
    game.just_rotated[:] = game.learnt[:] = 0
    game.did[:] = game.could[:] = 0
    game.notes[:] = 0
    game.weights[:] = 1 / 720
    game.stale[:] = 1


@compiled
def mark_legal(game: Fast, legal: Any) -> None:
    """`legal` needs room for the namings only if the question is the Peasant's."""
    legal[:] = False
    seat = game.to_act
    if game.question == LOOK:
        legal[actions.LOOK : actions.ROTATE] = True
    elif game.question == TURN:
        legal[actions.ROTATE : actions.PEEK] = game.repeat_rotation or not game.just_rotated[seat]
        legal[actions.PEEK] = game.coins[seat] >= game.peek_cost
        legal[actions.KING : actions.EXECUTIONER if game.minister_knows else actions.MINISTER_KEEPS] = True
        for step in range(5):
            if seat_at(game, spot_of(game, seat) + step + 1) != NONE:
                legal[actions.EXECUTIONER + 6 * step : actions.EXECUTIONER + 6 * step + 6] = True
                legal[actions.SHERIFF + step] = True
        legal[actions.PEASANT] = not game.must_afford or game.coins[seat] >= game.peasant_fine
    elif game.question == CHALLENGE:
        legal[actions.CHALLENGE] = not game.must_afford or game.coins[seat] >= game.challenge_cost
        legal[actions.PASS] = True
    elif game.question == CALL:
        legal[actions.YES_SIR] = legal[actions.PASS] = True
    else:
        legal[actions.COUNT :: AGREEING[game.players]] = True


@compiled
def play(game: Fast, action: int) -> None:
    """Plays a legal action. A blind shuffle swaps if `next_shuffle` is set."""
    game.learnt[:] = game.shuffled = 0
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
        pay(game.coins, game.peek_cost, seat, TREASURY)
        _look(game, seat, own)
        _end_turn(game, False)
    elif action == actions.PEASANT:
        _show_peasant(game, seat)
    elif action == actions.CHALLENGE:
        _challenge(game, seat)
    elif action >= actions.COUNT:
        _name(game, seat, action - actions.COUNT)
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
        pay(game.coins, game.challenge_cost, challenger, TREASURY)
        _act(game)
    else:
        game.did[game.claimant, GETS_CAUGHT] += 1
        pay(game.coins, game.bluff_fine, game.claimant, TREASURY)
        _end_turn(game, False)


@compiled
def _act(game: Fast) -> None:
    seat, victim, succeeds = game.claimant, seat_at(game, game.first), True
    if game.claim == MINISTER:
        _shuffle(game, slot_of(game, game.first), slot_of(game, game.second))
    elif game.claim == EXECUTIONER:
        succeeds = _check(game, victim, game.first, game.guess)
    if succeeds:
        pay_out(game, game.coins, seat, game.claim, victim)
    if game.claim == KING and (game.coins[TREASURY] or game.king_pays_answer):
        _ask(game, CALL, (seat + 1) % game.players)
    else:
        _end_turn(game, False)


@compiled
def pay_out(game: Fast, purses: Any, seat: int, claim: int, victim: int) -> None:
    """Moves the coins of a claim that succeeds. `purses` are the game's own, or a copy to try it on."""
    if claim == KING:
        pay(purses, game.king_takes, TREASURY, seat)
    elif claim == YES_SIR:
        pay(purses, game.answer_takes, game.turn if game.king_pays_answer else TREASURY, seat)
    elif claim == THIEF:
        for neighbour in ((seat + 1) % game.players, (seat - 1) % game.players):
            pay(purses, THEFT, neighbour if purses[neighbour] else TREASURY, seat)
    elif claim == EXECUTIONER:
        pay(purses, purses[victim], victim, seat)
    elif claim == SHERIFF:
        for payer in range(game.players):
            if payer != seat:
                pay(purses, TAX + game.sheriff_extra * (payer == victim), payer, TREASURY)
    elif claim == PEASANT:
        pay(purses, purses[TREASURY], TREASURY, seat)


@compiled
def _shuffle(game: Fast, a: int, b: int) -> None:
    swap = game.swap if game.minister_knows else game.next_shuffle
    if swap:
        game.cards[a], game.cards[b] = game.cards[b], game.cards[a]
    for note in range(12):
        game.notes[a, note] = game.notes[b, note] = (game.notes[a, note] + game.notes[b, note]) / 2
    for observer in range(PUBLIC + 1):
        if observer < game.players or observer == PUBLIC:
            knows = game.minister_knows and observer == game.claimant
            mix(game.weights[observer], a, b, 1.0 * swap if knows else 0.5)
            game.stale[observer] = 1
    game.shuffled = 1


@compiled
def _show_peasant(game: Fast, seat: int) -> None:
    slot = slot_of(game, spot_of(game, seat))
    _tell_all(game, HOLDS[slot, game.cards[slot]], True)
    game.learnt[:] = 1 << slot
    if game.cards[slot] == PEASANT:
        _ask(game, NAME, seat)
    else:
        pay(game.coins, game.peasant_fine, seat, TREASURY)
        _end_turn(game, False)


@compiled
def _name(game: Fast, seat: int, naming: int) -> None:
    layouts = NAMINGS[game.players, seat, slot_of(game, spot_of(game, seat))]
    named, right = np.zeros(720, np.float32), True
    for place in range(naming, naming + AGREEING[game.players]):
        named[layouts[place]] = 1
    for other in range(game.players):
        slot = slot_of(game, spot_of(game, other))
        right &= LAYOUTS[slot, layouts[naming]] == game.cards[slot]
    _tell_all(game, named, right)
    if right:
        pay_out(game, game.coins, seat, PEASANT, NONE)
    else:
        pay(game.coins, game.peasant_fine, seat, TREASURY)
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
def share_of_win(game: Fast, seat: int) -> float:
    winners = 0
    for other in range(game.players):
        if game.coins[other] > game.coins[seat]:
            return 0.0
        winners += game.coins[other] == game.coins[seat]
    return 1 / winners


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
    _tell_all(game, HOLDS[slot, character], true)
    for hearer in range(game.players):
        game.learnt[hearer] |= true << slot
    return bool(true)


@compiled
def _look(game: Fast, seat: int, spot: int) -> None:
    slot = slot_of(game, spot)
    game.notes[slot, spot_of(game, seat)] = game.stale[seat] = 1
    game.learnt[seat] |= 1 << slot
    weigh(game.weights[seat], HOLDS[slot, game.cards[slot]], 1.0, 0.0)


@compiled
def _tell_all(game: Fast, fact: Any, true: bool) -> None:
    for observer in range(PUBLIC + 1):
        if observer < game.players or observer == PUBLIC:
            weigh(game.weights[observer], fact, 1.0 * true, 1.0 - true)
            game.stale[observer] = 1


@compiled
def weigh(weights: Any, fact: Any, if_true: float, if_false: float) -> None:
    """Bayes' rule. `fact` is 1 for the layouts in which it is true, and 0 for the rest."""
    total, yes, no = np.float32(0), np.float32(if_true), np.float32(if_false)
    for layout in range(720):
        weights[layout] *= yes if fact[layout] else no
        total += weights[layout]
    scale = np.float32(1) / max(total, np.float32(1e-30))
    for layout in range(720):
        weights[layout] *= scale


@compiled
def mix(weights: Any, a: int, b: int, chance: float) -> None:
    """The cards in two slots are swapped with this chance."""
    pairs, moved, kept = _SWAPS[a, b], np.float32(chance), np.float32(1 - chance)
    for pair in range(360):
        first, second = pairs[pair, 0], pairs[pair, 1]
        one, two = weights[first], weights[second]
        weights[first], weights[second] = one * kept + two * moved, two * kept + one * moved
