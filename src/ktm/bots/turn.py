"""What each kind of turn is worth, each with its best targets."""

from operator import mul
from statistics import fmean
from typing import TypeAlias

from ktm.bots.claims import worth_of_claiming
from ktm.bots.outlook import Outlook, Scores
from ktm.game import moves, rehearsal
from ktm.game.cards import Character, Spot, rotated
from ktm.game.moves import Claim

_Placing: TypeAlias = list[list[float]]
"""`[source][spot]`: what it is worth to have the card that is now on `source` lie on `spot`."""

_SPOTS = tuple(Spot)
_STAYS = 0.55
"""The chance that a card is still where it was put when its holder's turn comes."""
_MOST_PROMISE = 6.0
"""No card is worth more than this in a turn's time: by then the coins will have moved."""
_MENACE = {
    Character.KING: 3.0,
    Character.THIEF: 2.5,
    Character.MINISTER: 0.3,
    Character.EXECUTIONER: 1.5,
    Character.SHERIFF: 1.2,
    Character.PEASANT: 2.0,
}
"""What each character is worth to a rival who has seen that they hold it."""
_UNAWARE = 0.4
"""The share of that for a rival who has not."""
_INSIGHT = 2.0
"""What it is worth to learn one's own card."""
_AIM = 5
"""How much more carefully targets are picked than kinds of move."""
_BOREDOM = 0.6
"""The cost of doing the same as last turn."""


def take_a_turn(outlook: Outlook) -> Scores:
    """Leaves out every move that would end the game with someone else richer."""
    acts = _acts(outlook)
    scores: Scores = {claim: worth_of_claiming(outlook, claim, gain) for claim, gain in acts.items()}
    for sheriff in (claim for claim in acts if isinstance(claim, moves.Sheriff)):
        scores[sheriff] += outlook.fun
    promise = {claim.character: gain - outlook.idle for claim, gain in acts.items()}
    if not outlook.loses(jackpot := outlook.after(outlook.seat, moves.Peasant())):
        success = outlook.gain(jackpot)
        failure = outlook.gain(rehearsal.purses_after_failed_peasant(outlook.purses, outlook.seat))
        _, right = outlook.naming
        scores[moves.Peasant()] = right * success + (1 - right) * failure
        promise[Character.PEASANT] = success * fmean(map(max, outlook.odds)) ** len(outlook.rivals)
    scores |= _move_cards(outlook, _placing(outlook, promise))
    if "peek" in outlook.asked.by_notation:
        price = outlook.gain(outlook.after(outlook.seat, moves.Peek()))
        scores[moves.Peek()] = price + _INSIGHT * outlook.doubt(outlook.spot)
    return {move: score - _BOREDOM * (type(move) is outlook.memory.last_turn) for move, score in scores.items()}


def _acts(outlook: Outlook) -> dict[Claim, float]:
    """The claims that move coins, and what each gains if it goes ahead."""
    coins, spots = outlook.view.coins, outlook.seating.spots
    richest = max(outlook.rivals, key=coins.__getitem__)
    victim = max(outlook.rivals, key=lambda rival: coins[rival] * max(outlook.odds[spots[rival]]))
    guess = max(Character, key=lambda character: outlook.chance(spots[victim], character))
    gains: dict[Claim, float] = {}
    for claim in (moves.King(), moves.Thief(), moves.Sheriff(spots[richest]), moves.Executioner(spots[victim], guess)):
        purses = outlook.after(outlook.seat, claim)
        if purses == outlook.purses or outlook.loses(purses):
            continue
        gains[claim] = outlook.gain(purses)
        if isinstance(claim, moves.Executioner):
            hit = outlook.chance(claim.victim, guess)
            gains[claim] = hit * gains[claim] + (1 - hit) * outlook.idle
        elif outlook.ends(purses):
            # A rival who sees the end coming challenges even a true claim: the coin may keep the game alive.
            paid = outlook.after_challenge(outlook.seat, richest, true=True)
            gains[claim] = fmean((gains[claim], outlook.gain(rehearsal.purses_after(paid, outlook.seat, claim))))
    return gains


def _placing(outlook: Outlook, promise: dict[Character, float]) -> _Placing:
    own = [min(max(promise.get(character, 0), 0), _MOST_PROMISE) for character in Character]
    menaces = [_MENACE[character] / len(outlook.rivals) / (1 + outlook.restlessness) for character in Character]
    placing = [[0.0] * len(Spot) for _ in Spot]
    for source, odds in zip(_SPOTS, outlook.odds, strict=True):
        placing[source][outlook.spot] = _STAYS * sum(map(mul, odds, own))
        menace = _STAYS * sum(map(mul, odds, menaces))
        for rival in outlook.rivals:
            aware = 1 if outlook.has_seen(rival, source) else _UNAWARE
            placing[source][outlook.seating.spots[rival]] = -menace * aware
    return placing


def _move_cards(outlook: Outlook, placing: _Placing) -> Scores:
    """The best rotation, if one is allowed, and the best shuffle."""
    legal = outlook.asked.moves
    shuffles = {move: _shuffling(placing, move) for move in legal if isinstance(move, moves.Minister)}
    shuffle = outlook.pick(shuffles, care=_AIM)
    worth = worth_of_claiming(outlook, shuffle, outlook.idle + shuffles[shuffle])
    scores: Scores = {shuffle: worth + 2 * outlook.fun}
    if rotations := {move: _rotating(placing, move) for move in legal if isinstance(move, moves.Rotate)}:
        rotation = outlook.pick(rotations, care=_AIM)
        scores[rotation] = outlook.idle + rotations[rotation]
    return scores


def _rotating(placing: _Placing, move: moves.Rotate) -> float:
    sources = rotated(_SPOTS, move.direction)
    return sum(placing[source][spot] - placing[spot][spot] for spot, source in enumerate(sources))


def _shuffling(placing: _Placing, move: moves.Minister) -> float:
    first, second = move.first, move.second
    swapping = placing[first][second] + placing[second][first] - placing[first][first] - placing[second][second]
    return swapping * (0.5 if move.swap is None else move.swap)
