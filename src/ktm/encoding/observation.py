"""A view as numbers: a row for each spot, clockwise from the seat's own, and then a row for the whole table."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ktm.encoding.actions import COUNT, NAMINGS, numbering_for
from ktm.encoding.reputation import HABITS, reputation
from ktm.game import events, moves
from ktm.game.cards import CLOCKWISE_STEPS, Character, Spot
from ktm.game.events import Event, Question
from ktm.game.seating import Seat
from ktm.game.view import View
from ktm.odds import layouts
from ktm.odds.knowledge import chance_of_naming, public_weights_for, weights_for

# Where each part of a spot's row begins.
OWN_ODDS = 0
PUBLIC_ODDS = OWN_ODDS + 6
SEEN_BY = PUBLIC_ODDS + 6
"""By the players on each spot."""
CLAIMED_AS = SEEN_BY + 6
HABIT = CLAIMED_AS + 6
PLAYER = HABIT + HABITS
"""Someone sits here; their coins; their lead over the observer; they are richest; they are broke."""
ROLE = PLAYER + 5
"""They made the open claim; it targets this spot; it is their turn."""
ROW = ROLE + 3

# Where each part of the table's row begins.
QUESTION = 6 * ROW
CLAIM = QUESTION + 4
"""The six characters, then "Yes sir"."""
GUESS = CLAIM + 7
TREASURY = GUESS + 6
"""Its coins; then whether it holds exactly 1 to 6."""
PLAYERS = TREASURY + 7
RULES = PLAYERS + 4
CLOCK = RULES + 3
"""Rounds played; how near the round limit is."""
NAMING = CLOCK + 2
"""The chance of winning the treasury as the Peasant: now, and after each rotation."""
LEAD = NAMING + 4
"""Over the richest rival; whether the whole treasury would beat them; whether it would fall short."""
SIZE = LEAD + 3

# What follows the numbers that the bots read.
TO_ACT = SIZE
IS_NAMING = TO_ACT + len(Spot)
JUST_ROTATED = IS_NAMING + 1
NAMING_ODDS = JUST_ROTATED + len(Spot)
OBSERVATION_SIZE = NAMING_ODDS + NAMINGS
BOUND = 8.0
"""No number is further than this from 0. Only a lead under rich house rules has to be clipped to it."""

STEPS_BACK = (0, *CLOCKWISE_STEPS.values())
"""How far behind a spot its next card lies: with no rotation, then left, right and across."""

_QUESTIONS = (Question.LOOK, Question.TURN, Question.CHALLENGE, Question.CALL)
RINGS = np.array([[(own + step) % 6 for step in range(6)] for own in range(6)])


def observe(view: View, weights: layouts.Weights) -> NDArray[np.float32]:
    """The first `SIZE` numbers of the observation, with `weights` as the seat's odds."""
    assert view.seat is not None
    spots, players = view.seating.spots, len(view.players)
    own, mine = spots[view.seat], view.coins[view.seat]
    ring, known = RINGS[own], reputation(view)

    rows = np.zeros((6, ROW), np.float32)
    rows[:, OWN_ODDS:PUBLIC_ODDS] = layouts.by_spot(weights)
    rows[:, PUBLIC_ODDS:SEEN_BY] = layouts.by_spot(public_weights_for(view))
    rows[:, SEEN_BY:CLAIMED_AS] = known.cards[:, ring]
    rows[:, CLAIMED_AS:HABIT] = known.cards[:, 6:]
    most = max(view.coins)
    for spot, coins, habits in zip(spots, view.coins, known.habits, strict=True):
        leanings = [(2 * did - could) / (could + 2) for did, could in habits]
        rows[spot, HABIT:ROLE] = (*leanings, 1, coins / 8, (coins - mine) / 4, coins == most, coins == 0)

    seen = np.zeros(SIZE, np.float32)
    if view.turn:
        rows[spots[view.whose_turn], ROLE + 2] = 1
    if view.claim:
        rows[spots[view.claim.seat], ROLE] = 1
        claim = view.claim.claim
        seen[CLAIM + (6 if isinstance(claim, moves.YesSir) else layouts.COLUMN[claim.character])] = 1
        if isinstance(claim, moves.Minister):
            rows[claim.first, ROLE + 1] = rows[claim.second, ROLE + 1] = 1
        if isinstance(claim, moves.Executioner | moves.Sheriff):
            rows[claim.victim, ROLE + 1] = 1
        if isinstance(claim, moves.Executioner):
            seen[GUESS + layouts.COLUMN[claim.guess]] = 1
    seen[:QUESTION] = rows[ring].ravel()

    rules, treasury, played = view.rules, view.treasury, max(0, view.turn - 1)
    if view.asked and view.asked.question in _QUESTIONS:
        seen[QUESTION + _QUESTIONS.index(view.asked.question)] = 1
    seen[TREASURY] = treasury / 8
    if 1 <= treasury <= 6:
        seen[TREASURY + treasury] = 1
    seen[PLAYERS + players - 3] = 1
    lead = mine - max(coins for spot, coins in zip(spots, view.coins, strict=True) if spot != own)
    seen[RULES:] = (
        *(rules.minister_knows, rules.bluff_fine / 3, not rules.repeat_rotation),
        *(min(played / players / 10, 2), max(0, 1 - (rules.round_limit * players - played - 1) / players / 3)),
        *(naming_chance(weights, own, spots, back) for back in STEPS_BACK),
        *(lead / 4, lead + treasury > 0, lead + treasury < 0),
    )
    return seen.clip(-BOUND, BOUND, out=seen)


def naming_chance(weights: layouts.Weights, own: Spot, spots: tuple[Spot, ...], back: int) -> float:
    return layouts.best_chance(weights, (own - back) % 6, Character.PEASANT, tuple((spot - back) % 6 for spot in spots))


class _Rotations(NamedTuple):
    seats: frozenset[Seat]
    """Those who rotated on their last complete turn."""
    undecided: Seat | None
    """Whose turn it is, unless they have rotated."""


_NO_ROTATIONS = _Rotations(frozenset(), None)


def observation(view: View) -> NDArray[np.float32]:
    """What a seat knows, at any moment of the game: 395 numbers, clipped to the range -8 to 8. The layout is public.

    The first 222 are six rows of 37, one for each spot. Spots are counted in steps clockwise from the observer's own.
    Characters are in the order of `ktm.Character`. Where nobody sits, the numbers about the player are 0. In a row:

        0-5      The chance of each character, by this seat's exact odds
        6-11     The same, by a spectator's
        12-17    Whether the player at each step has looked at this card. A shuffle averages its two cards.
        18-23    The character that this card was last claimed as, averaged in the same way
        24-28    The player's habits: challenging; answering the King; claiming the King; rotating; being caught when
                 challenged. Each is (2 * times done - chances to do it) / (chances + 2).
        29-33    Someone sits here; their coins / 8; their lead over the observer / 4; they are richest; they are broke
        34-36    They made this turn's latest claim; it targets this spot; it is their turn

    After the rows:

        222-225  The question is a look, a turn, a challenge, the King's call
        226-232  This turn's latest claim: each character, then "Yes sir"
        233-238  The Executioner's guess
        239      The treasury / 8
        240-245  It holds exactly 1 to 6
        246-249  There are 3 to 6 players
        250-252  `minister_knows`; `bluff_fine` / 3; not `repeat_rotation`
        253      Rounds played / 10, up to 2
        254      A ramp from 0 to 1 over the last three rounds before the limit
        255-258  The chance of taking the treasury as the Peasant: now, and after rotating left, right, across
        259-261  The lead over the richest rival / 4; the whole treasury would beat them; it would fall short
        262-267  The step of the player to act
        268      The question is the Peasant's naming
        269-274  The player at each step rotated on their last complete turn
        275-394  For the seat that is naming: the chance that each of actions 80 to 199 is right
    """
    numbers, seen = numbering_for(view).numbers, np.zeros(OBSERVATION_SIZE, np.float32)
    seen[:SIZE] = observe(view, weights_for(view))
    spots, seat = view.spots, view.seat or 0
    steps = [(spot - spots[seat]) % len(Spot) for spot in spots]
    for rotator in view.events.fold(_note_rotations, _NO_ROTATIONS, _note_rotations).seats:
        seen[JUST_ROTATED + steps[rotator]] = 1
    if view.asked:
        seen[TO_ACT + steps[view.asked.seat]] = 1
        seen[IS_NAMING] = view.asked.question is Question.NAME
        for move in view.legal_moves():
            if isinstance(move, moves.Name):
                chance = chance_of_naming(view, weights_for(view), move)
                seen[NAMING_ODDS + numbers[move.notation] - COUNT] = chance
    return seen


def _note_rotations(last: _Rotations, event: Event) -> _Rotations:
    match event:
        case events.Rotated(seat):
            return _Rotations(last.seats | {seat}, None)
        case events.Asked(seat, Question.TURN):
            return _Rotations(last.seats - {last.undecided}, seat)
    return last
