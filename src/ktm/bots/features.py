"""The numbers that the networks read: an observation, what the seat believes, and products of those."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ktm.bots.beliefs import beliefs_of
from ktm.encoding import observation as at
from ktm.game.cards import Character
from ktm.game.rules import HOUSE_RULES, Rules
from ktm.game.view import View
from ktm.odds.layouts import COLUMN

RULES_TOLD = (
    *("minister_knows", "bluff_fine", "repeat_rotation", "round_limit", "starting_coins", "treasury_each"),
    *("king_takes", "answer_takes", "peek_cost", "challenge_cost", "peasant_fine", "sheriff_extra"),
    *("must_afford", "king_pays_answer"),
)
"""The house rules that the shipped networks read. Adding one here needs a new training run."""

# Where each part begins, after the observation's own. Spots count clockwise from the seat's own.
KNOWN = at.SIZE
"""[spot of a player][spot of a card]: the chance that they are right about it."""
NAMING = KNOWN + 6 * 6
"""[spot of a player][rotation]: the chance that they are right about every player's card."""
RULES = NAMING + 6 * len(at.STEPS_BACK)
"""Each house rule, less its default."""
IDLE = RULES + len(RULES_TOLD)
"""The run of turns that moved no coin; the share of such turns."""
STYLE = IDLE + 2
SIZE = STYLE + 2

RULE_DEFAULTS = np.array([HOUSE_RULES[name].default for name in RULES_TOLD], np.float32)
RULE_UNITS = np.array([100 if name == "round_limit" else 2 for name in RULES_TOLD], np.float32)


class Style(NamedTuple):
    """What the network is told to care about, besides winning. Each runs from 0 to 1."""

    hurry: float
    """Ending a game in which everyone is in as much of a hurry."""
    liveliness: float
    """Taking turns that move coins, and not bluffing the Minister."""


def situation(view: View, style: Style) -> NDArray[np.float32]:
    assert view.seat is not None
    beliefs, own = beliefs_of(view), view.spots[view.seat]
    seen = np.zeros(SIZE, np.float32)
    seen[: at.SIZE] = at.observe(view, beliefs.knowledge.weights)
    known, naming = seen[KNOWN:NAMING].reshape(6, 6), seen[NAMING:RULES].reshape(6, -1)
    for seat, spot in enumerate(view.spots):
        known[spot - own] = beliefs.known_by(seat)[at.RINGS[own]]
        naming[spot - own] = [beliefs.naming_chance(seat, back) for back in at.STEPS_BACK]
    seen[RULES:IDLE] = rule_numbers(view.rules)
    seen[IDLE:] = min(beliefs.idle_run / 8, 2), beliefs.idle_turns / (max(0, view.turn - 1) + 4), *style
    return seen


def rule_numbers(rules: Rules) -> Any:
    return (np.array([getattr(rules, name) for name in RULES_TOLD]) - RULE_DEFAULTS) / RULE_UNITS


_SPOTS = np.arange(6)
_ARRIVING = (_SPOTS - np.array(at.STEPS_BACK)[:, None]) % 6
"""[rotation][spot]: where the card that would arrive on this spot lies now."""
_KING, _EXECUTIONER, _PEASANT = (COLUMN[card] for card in (Character.KING, Character.EXECUTIONER, Character.PEASANT))
_KING_TAKES = RULES_TOLD.index("king_takes")
_KEPT = np.array(
    [spot * at.ROW + column for spot in range(6) for column in (*range(at.SEEN_BY), *range(at.HABIT, at.ROW))]
    + list(range(at.QUESTION, SIZE))
)
"""The beliefs say all that looks and claims would."""


def inputs(seen: Any) -> Any:
    """For a batch of situations. The products matter in every game, and a network is slow to find them by itself."""
    count = len(seen)
    seen = np.ascontiguousarray(seen[:, :SIZE].T)  # With the batch last, NumPy's loops are long.
    rows = seen[: at.QUESTION].reshape(6, at.ROW, count)
    own, public = rows[:, at.OWN_ODDS : at.PUBLIC_ODDS], rows[:, at.PUBLIC_ODDS : at.SEEN_BY]
    known, naming = seen[KNOWN:NAMING].reshape(6, 6, count), seen[NAMING:RULES].reshape(6, -1, count)
    sure, exposed = own.max(axis=1), known[1:].max(axis=0)
    seated, coins, treasury = rows[:, at.PLAYER], rows[:, at.PLAYER + 1], seen[at.TREASURY]
    following = seated * (np.cumsum(seated, axis=0) == 2)

    would_win = seated * (coins + treasury >= coins.max(axis=0))
    king_takes = RULE_DEFAULTS[_KING_TAKES] + RULE_UNITS[_KING_TAKES] * seen[RULES + _KING_TAKES]
    king_ends = 8 * treasury <= king_takes
    # Each of these is [rotation][spot].
    knows_own = known[_SPOTS, _ARRIVING]
    kings = knows_own * own[_ARRIVING, _KING]
    peasants = naming.transpose(1, 0, 2) * own[_ARRIVING, _PEASANT] * would_win
    executioners = knows_own * own[_ARRIVING, _EXECUTIONER] * known[_SPOTS, _ARRIVING[:, :1]] * coins[0]
    threats = peasants + own[_ARRIVING, _KING] * would_win * king_ends
    hauls = own[_ARRIVING[:, 0], _EXECUTIONER] * (sure[_ARRIVING] * coins)[:, 1:].max(axis=1)

    claimant, target = rows[:, at.ROLE, None], rows[:, at.ROLE + 1, None]
    claimed, guess = seen[at.CLAIM : at.CLAIM + 6].copy(), seen[at.GUESS : at.TREASURY]
    claimed[COLUMN[Character.MINISTER]] += seen[at.CLAIM + 6]
    odds = [
        ((role * table).sum(axis=0) * card).sum(axis=0)
        for role, card in ((claimant, claimed), (target, guess))
        for table in (own, public)
    ]
    standing = np.stack([sure, exposed, knows_own[0], naming[:, 0], would_win, coins, peasants[0]], axis=1)

    parts = (
        *(sure, exposed, would_win, king_ends, 2 * kings, 4 * peasants, 4 * hauls, 4 * executioners[:, 1:].sum(axis=1)),
        *(4 * (threats * following).sum(axis=1), 4 * threats[:, 1:].sum(axis=1), 2 * (kings * following).sum(axis=1)),
        *(2 * np.stack(odds), (claimant * rows[:, at.HABIT : at.ROLE]).sum(axis=0)),
        *((role * standing).sum(axis=0) for role in (claimant, target, following[:, None])),
        seen[_KEPT],
    )
    return np.concatenate([part.reshape(-1, count) for part in parts], dtype=np.float32).T


INPUTS: int = inputs(np.zeros((1, SIZE), np.float32)).shape[1]
