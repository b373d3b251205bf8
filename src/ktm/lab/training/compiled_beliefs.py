"""`bots.beliefs` and `bots.features.situation` for the compiled game. Tests hold the two equal.

A seat that `infers` has the evidence in its own weights in the game, in place of the exact odds.
"""

from typing import Any, TypeAlias

import numpy as np

from ktm.bots import features
from ktm.bots.beliefs import HONESTY, IN_PLACE, VIGILANCE, all_in_place
from ktm.encoding import actions
from ktm.encoding.observation import STEPS_BACK
from ktm.envs.compiled import game as fast
from ktm.envs.compiled.game import HOLDS, SPOTS, Fast, compiled, slot_of, spot_of
from ktm.envs.compiled.observation import chance_of, observe

Beliefs: TypeAlias = Any
"""One record of dtype BELIEFS."""

BELIEFS = np.dtype(
    [
        *((name, np.int64) for name in ("idle_run", "idle_turns", "paid")),
        ("infers", np.int64, 6),
        ("rules", np.float32, len(features.RULES_TOLD)),
        ("style", np.float32, (6, 2)),
        ("known", np.float32, (6, 12)),
        ("rivals", np.float32, (6, 720)),
    ],
    align=True,
)
"""`known` has, for each seat, its chance of being right about each slot, then about all players at each turning."""

_FACTS = np.array(
    [
        [*IN_PLACE, *(all_in_place(tuple((SPOTS[players, :players] - turned) % 6)) for turned in range(6))]
        for players in range(7)
    ],
    np.float32,
)


@compiled
def begin(game: Fast, beliefs: Beliefs) -> None:
    beliefs.idle_run = beliefs.idle_turns = beliefs.paid = 0
    beliefs.rivals[:] = 1 / 720
    for seat in range(game.players):
        _sum_up(game, beliefs, seat)


@compiled
def play(game: Fast, beliefs: Beliefs, action: int) -> None:
    seat, turns, coins = game.to_act, game.turns, _fingerprint(game.coins)
    if action == actions.PASS and game.question == fast.CALL:
        _weigh(game, beliefs, seat, seat, fast.MINISTER, -VIGILANCE)
    elif action == actions.PASS:
        _weigh(game, beliefs, seat, game.claimant, fast.claimed(game), VIGILANCE)
    fast.play(game, action)
    if actions.KING <= action < actions.PEASANT or action == actions.YES_SIR:
        _weigh(game, beliefs, seat, seat, fast.claimed(game), HONESTY)

    for rival in range(game.players):
        for slot in range(6):
            if game.learnt[rival] >> slot & 1:
                fast.weigh(beliefs.rivals[rival], HOLDS[slot, slot], 1.0, 0.0)
        if game.shuffled and not (game.minister_knows and rival == game.claimant):
            fast.mix(beliefs.rivals[rival], slot_of(game, game.first), slot_of(game, game.second), 0.5)
        if game.shuffled or game.learnt[rival]:
            _sum_up(game, beliefs, rival)

    beliefs.paid |= coins != _fingerprint(game.coins)
    if game.turns > turns:
        beliefs.idle_run = 0 if beliefs.paid else beliefs.idle_run + 1
        beliefs.idle_turns += not beliefs.paid
        beliefs.paid = 0


@compiled
def _fingerprint(coins: Any) -> int:
    number = 0
    for purse in coins:
        number = number * 64 + purse
    return number


@compiled
def _weigh(game: Fast, beliefs: Beliefs, witness: int, holder: int, character: int, strength: float) -> None:
    slot = slot_of(game, spot_of(game, holder))
    unlikely = 1 - abs(strength) * (6 * beliefs.known[witness, slot] - 1) / 5
    if_true, if_false = (unlikely, 1.0) if strength < 0 else (1.0, unlikely)
    for seat in range(game.players):
        if seat != witness and beliefs.infers[seat] and unlikely < 1 - 1e-5:
            fast.weigh(game.weights[seat], HOLDS[slot, character], if_true, if_false)
            game.stale[seat] = 1


@compiled
def _sum_up(game: Fast, beliefs: Beliefs, seat: int) -> None:
    for place in range(12):
        beliefs.known[seat, place] = chance_of(beliefs.rivals[seat], _FACTS[game.players, place])


@compiled
def situation(game: Fast, beliefs: Beliefs, seen: Any) -> None:
    observe(game, seen)
    own = spot_of(game, game.to_act)
    for seat in range(game.players):
        step = (spot_of(game, seat) - own) % 6
        for card in range(6):
            seen[features.KNOWN + 6 * step + card] = beliefs.known[seat, slot_of(game, own + card)]
        for place, back in enumerate(STEPS_BACK):
            seen[features.NAMING + 4 * step + place] = beliefs.known[seat, 6 + (game.turned + back) % 6]
    for place in range(len(beliefs.rules)):
        seen[features.RULES + place] = beliefs.rules[place]
    seen[features.IDLE] = min(beliefs.idle_run / 8, 2)
    seen[features.IDLE + 1] = beliefs.idle_turns / (game.turns + 4)
    for place in range(2):
        seen[features.STYLE + place] = beliefs.style[game.to_act, place]
