"""What each kind of turn is worth, each with its best targets."""

from operator import mul

from ktm.bots.claims import worth_of_claiming
from ktm.bots.outlook import Outlook, Scores
from ktm.game import moves, rehearsal
from ktm.game.cards import Character, Spot, rotated
from ktm.odds.layouts import COLUMN

_SPOTS = tuple(Spot)
_STAYS = 0.55
"""The chance that a card is still where it was put when its holder's turn comes."""
_MENACE = (3.0, 2.5, 0.3, 1.5, 1.2, 2.0)
"""What each character is worth to a rival who knows that they hold it."""
_UNAWARE = 0.4
"""The share of that for a rival who has not seen the card."""
_INSIGHT = 2.0
"""What knowing one's own card is worth."""
_BOREDOM = 0.5
"""The cost of doing the same as last turn."""


def take_a_turn(outlook: Outlook) -> Scores:
    legal = outlook.view.legal_moves()
    idle = outlook.gain(outlook.purses)
    scores: Scores = {}
    worth = [0.0] * len(Character)
    for claim, gain in _acts(outlook).items():
        scores[claim] = worth_of_claiming(outlook, claim, gain)
        worth[COLUMN[claim.character]] = min(max(gain - idle, 0), 6)

    if not outlook.loses(jackpot := outlook.after(outlook.seat, moves.Peasant())):
        right = outlook.naming[1]
        failure = outlook.gain(rehearsal.purses_after_failed_peasant(outlook.purses, outlook.seat))
        scores[moves.Peasant()] = right * outlook.gain(jackpot) + (1 - right) * failure
        worth[COLUMN[Character.PEASANT]] = 2.0

    placing = _placing(outlook, worth)
    rotations = {move: _rotating(placing, move) for move in legal if isinstance(move, moves.Rotate)}
    if rotations:
        rotation = max(rotations, key=rotations.__getitem__)
        scores[rotation] = idle + rotations[rotation] - outlook.restlessness
    shuffles = {move: _shuffling(outlook, placing, move) for move in legal if isinstance(move, moves.Minister)}
    shuffle = max(shuffles, key=shuffles.__getitem__)
    scores[shuffle] = worth_of_claiming(outlook, shuffle, idle + shuffles[shuffle]) - outlook.restlessness
    if moves.Peek() in legal[:4]:
        price = outlook.gain(outlook.after(outlook.seat, moves.Peek()))
        scores[moves.Peek()] = price + _INSIGHT * outlook.doubt(outlook.spot) - outlook.restlessness
    return {move: score - _BOREDOM * (type(move) is outlook.memory.last_turn) for move, score in scores.items()}


def _acts(outlook: Outlook) -> dict[moves.Claim, float]:
    coins, spots = outlook.view.coins, outlook.seating.spots
    richest = max(outlook.rivals, key=coins.__getitem__)
    victim = max(outlook.rivals, key=lambda rival: coins[rival] * max(outlook.odds[spots[rival]]))
    guess = max(Character, key=lambda character: outlook.chance(spots[victim], character))
    gains: dict[moves.Claim, float] = {}
    for claim in (moves.King(), moves.Thief(), moves.Sheriff(spots[richest]), moves.Executioner(spots[victim], guess)):
        if not outlook.loses(purses := outlook.after(outlook.seat, claim)):
            works = outlook.chance(spots[victim], guess) if isinstance(claim, moves.Executioner) else 1
            gains[claim] = works * outlook.gain(purses) + (1 - works) * outlook.gain(outlook.purses)
    return gains


def _placing(outlook: Outlook, worth: list[float]) -> list[list[float]]:
    table = [[0.0] * len(Spot) for _ in Spot]
    for source, odds in enumerate(outlook.odds):
        table[source][outlook.spot] = _STAYS * sum(map(mul, odds, worth))
        menace = _STAYS * sum(map(mul, odds, _MENACE)) / len(outlook.rivals)
        for rival in outlook.rivals:
            aware = 1 if outlook.has_seen(rival, _SPOTS[source]) else _UNAWARE
            table[source][outlook.seating.spots[rival]] = -menace * aware
    return table


def _rotating(placing: list[list[float]], move: moves.Rotate) -> float:
    return sum(
        placing[source][spot] - placing[spot][spot] for spot, source in enumerate(rotated(_SPOTS, move.direction))
    )


def _shuffling(outlook: Outlook, placing: list[list[float]], move: moves.Minister) -> float:
    first, second = move.first, move.second
    swapping = placing[first][second] + placing[second][first] - placing[first][first] - placing[second][second]
    return swapping * (0.5 if move.swap is None else move.swap)
