"""Who plays each training game, in what style, and under which rules."""

from typing import Any

import numpy as np

from ktm.bots.features import RULE_DEFAULTS, RULE_UNITS, RULES_TOLD
from ktm.envs.compiled.game import Fast, compiled
from ktm.game.rules import HOUSE_RULES
from ktm.lab.training import opponents
from ktm.lab.training.compiled_beliefs import Beliefs

RIVALS = 2
"""How many frozen networks play at a time."""
LEARNER, RIVAL, COUNTER, TYRANT = 0, 1, 1 + RIVALS, 2 + RIVALS
"""Who plays a seat. The frozen networks are RIVAL and those after it."""

LINEUPS = ("hurried", "lively", "patient", "a mix", "counters", "tyrants", "the rival", "a league", "apart", "coached")
HURRIED, LIVELY, PATIENT, MIXED, COUNTERS, TYRANTS, EXPLOIT, LEAGUE, APART, COACHED = range(len(LINEUPS))
"""The first three and the last two are self-play. In PATIENT, each seat has a style of its own.

In LEAGUE, the learner cares only to win, and RIVAL is `hard` in many styles.
"""
_LEAGUE = np.repeat([LEARNER, RIVAL, RIVAL + 1, COUNTER, TYRANT], [12, 40, 42, 5, 1])

SEATING = np.dtype(
    [
        ("lineup", np.int64),
        ("longest_run", np.int64),
        ("who", np.int64, 6),
        ("traits", np.float64, (6, opponents.TRAITS)),
    ]
)

_LEAST = np.array([rule.values[0] if rule.values else 0 for rule in HOUSE_RULES.values()])
_MOST = np.array([rule.values[-1] if rule.values else 1 for rule in HOUSE_RULES.values()])
_DEFAULTS = np.array([rule.default for rule in HOUSE_RULES.values()])
_TOLD = np.array([list(HOUSE_RULES).index(name) for name in RULES_TOLD])
_LIMIT = list(HOUSE_RULES).index("round_limit")


@compiled
def choose_rules(game: Fast, beliefs: Beliefs, lineup: int, rules: Any) -> None:
    """`rules` is a view of the game's house rules, as an array."""
    game.players = (3, 3, 4, 4, 5, 6, 6, 6, 6)[np.random.randint(9)]  # A full table is the slowest to learn.
    is_varied = lineup != EXPLOIT and lineup != APART and np.random.random() < 0.25
    for rule in range(len(_LEAST)):
        rules[rule] = _DEFAULTS[rule]
        if is_varied and np.random.random() < 0.25:
            rules[rule] = np.random.randint(_LEAST[rule], (12 if rule == _LIMIT else _MOST[rule]) + 1)
    for place, rule in enumerate(_TOLD):
        beliefs.rules[place] = (rules[rule] - RULE_DEFAULTS[place]) / RULE_UNITS[place]


@compiled
def choose_players(game: Fast, beliefs: Beliefs, seating: Any, frozen_style: Any) -> None:
    """`frozen_style` is that of the rival in EXPLOIT, and of everyone in COACHED."""
    lineup, alike, level = seating.lineup, np.random.random() < 0.7, np.random.uniform(0.25, 1)
    learner, of_league = np.random.randint(game.players), np.random.choice(_LEAGUE)
    for seat in range(6):
        who = LEARNER
        if seat != learner:
            mixed = (LEARNER, RIVAL, RIVAL, RIVAL + 1, RIVAL + 1, COUNTER, COUNTER, TYRANT)[np.random.randint(8)]
            mixed = RIVAL + learner % RIVALS if alike else mixed
            of_league = of_league if alike else np.random.choice(_LEAGUE)
            who = (LEARNER, LEARNER, LEARNER, mixed, COUNTER, TYRANT, RIVAL, of_league, LEARNER, LEARNER)[lineup]
        seating.who[seat], beliefs.infers[seat] = who, who < COUNTER
        seating.traits[seat] = seating.traits[0] if seat and alike else opponents.random_traits()

        hurry, liveliness, draw = np.random.uniform(0.25, 1), 0.0, np.random.random()
        if lineup == COACHED or (lineup == EXPLOIT and who == RIVAL):
            hurry, liveliness = frozen_style[0], frozen_style[1]
        elif lineup == LEAGUE:
            hurry, liveliness = (min(1.0, 4 * level - 1), max(0.0, 2 * level - 1)) if who == RIVAL else (0.0, 0.0)
        elif lineup == HURRIED:
            hurry = level
        elif lineup == LIVELY:
            hurry, liveliness = 1.0, level
        elif lineup in (EXPLOIT, APART) or (lineup == PATIENT and (seat == learner or draw < 0.55)):
            hurry = 0.0
        elif lineup != PATIENT and draw < 0.5:
            hurry, liveliness = 1.0, hurry
        beliefs.style[seat, 0], beliefs.style[seat, 1] = hurry, liveliness
