"""What each option is worth to `easy` and `medium`, in coins."""

from math import sqrt
from operator import mul
from statistics import fmean
from typing import TypeAlias

from ktm.bots import endgame
from ktm.bots.situation import Scores, Situation
from ktm.game import moves, previews
from ktm.game.cards import Character, Spot, rotated
from ktm.game.events import Claimed
from ktm.game.moves import Claim
from ktm.game.previews import Purses

_Placing: TypeAlias = list[list[float]]
"""`[source][spot]`: what it is worth to have the card that is now on `source` lie on `spot`."""

_SPOTS = tuple(Spot)
_STAYS = 0.55
"""The chance that a card is still where it was put when its holder's turn comes."""
_MOST_PROMISE = 6.0
"""No card is worth more than this in a turn's time: by then the coins will have moved."""
_THREAT = {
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
_KNOWING_OWN_CARD = 2.0
"""What it is worth to learn one's own card."""
_AIM = 5
"""How much more carefully targets are picked than kinds of move."""
_BOREDOM = 0.6
"""The cost of doing the same as last turn."""


_SUSPICION = {
    Character.KING: 0.5,
    Character.THIEF: 0.5,
    Character.MINISTER: 0.3,
    Character.EXECUTIONER: 0.85,
    Character.SHERIFF: 0.4,
}
"""The chance of a challenge from a table where nobody has seen the claimant's card."""
_VIGILANCE = 0.8
"""The chance that someone who was shown a card remembers it, and catches a bluff."""
_HOPELESS = -100.0
"""The worth of a bluff before the very player who caught the last one, and saw the card."""
_CURIOSITY = 0.5
"""What a look at an unknown card is worth."""
_CATCHING = 0.3
"""What catching a bluff is worth by itself."""
_HESITATION = 0.4
"""The share of its reluctance left to a bot that has not seen the card, but has worked out that the claim is false."""
_DISCRETION = 0.3
"""What it is worth to keep quiet when the King calls, and give nobody a reason to look at one's card."""
_CLAIM_EVIDENCE = {True: 4.0, False: 1.3}
"""How much a claim multiplies the odds that it is true, by whether the claimant has seen their card."""
_GUESS_EVIDENCE = {True: 20.0, False: 1.5}
"""The same for an Executioner's guess, by whether they have seen the victim's card."""


def choose_a_look(situation: Situation) -> Scores:
    """A rival's card is of more use than a spare one: it can be challenged, executed or named."""
    looks = (move for move in situation.asked.moves if isinstance(move, moves.Look))
    return {look: 0.5 * (look.spot in situation.seating.spots) for look in looks}


def take_a_turn(situation: Situation) -> Scores:
    """Leaves out every move that would end the game with someone else richer."""
    acts = _acts(situation)
    scores: Scores = {claim: worth_of_claiming(situation, claim, gain) for claim, gain in acts.items()}
    for sheriff in (claim for claim in acts if isinstance(claim, moves.Sheriff)):
        scores[sheriff] += situation.fun
    promise = {claim.character: gain - situation.idle for claim, gain in acts.items()}
    jackpot = situation.after(situation.seat, moves.Peasant())
    if "peasant" in situation.asked.by_notation and not situation.loses(jackpot):
        success = situation.gain(jackpot)
        failure = situation.gain(
            previews.purses_after_failed_peasant(situation.purses, situation.view.rules, situation.seat)
        )
        right = situation.naming_chance()
        scores[moves.Peasant()] = right * success + (1 - right) * failure
        promise[Character.PEASANT] = success * fmean(map(max, situation.odds)) ** len(situation.rivals)
    scores |= _move_cards(situation, _placing(situation, promise))
    if "peek" in situation.asked.by_notation:
        price = situation.gain(situation.after(situation.seat, moves.Peek()))
        scores[moves.Peek()] = price + _KNOWING_OWN_CARD * situation.doubt(situation.spot)
    return {move: score - _BOREDOM * (type(move) is situation.memory.last_turn) for move, score in scores.items()}


def _acts(situation: Situation) -> dict[Claim, float]:
    """The claims that move coins, and what each gains if it goes ahead."""
    coins, spots = situation.view.coins, situation.seating.spots
    richest = max(situation.rivals, key=coins.__getitem__)
    victim = max(situation.rivals, key=lambda rival: coins[rival] * max(situation.odds[spots[rival]]))
    guess = max(Character, key=lambda character: situation.chance(spots[victim], character))
    gains: dict[Claim, float] = {}
    for claim in (moves.King(), moves.Thief(), moves.Sheriff(spots[richest]), moves.Executioner(spots[victim], guess)):
        purses = situation.after(situation.seat, claim)
        if purses == situation.purses or endgame.may_lose_by(situation.view, claim, situation.weights):
            continue
        gains[claim] = situation.gain(purses)
        if isinstance(claim, moves.Executioner):
            hit = situation.chance(claim.victim, guess)
            gains[claim] = hit * gains[claim] + (1 - hit) * situation.idle
        elif situation.ends(purses):
            # A rival who sees the end coming challenges even a true claim: the coin may keep the game alive.
            paid = situation.after_challenge(situation.seat, richest, true=True)
            gains[claim] = fmean((gains[claim], situation.gain(situation.after(situation.seat, claim, paid))))
    return gains


def _placing(situation: Situation, promise: dict[Character, float]) -> _Placing:
    own = [min(max(promise.get(character, 0), 0), _MOST_PROMISE) for character in Character]
    threats = [_THREAT[character] / len(situation.rivals) / (1 + situation.restlessness) for character in Character]
    placing = [[0.0] * len(Spot) for _ in Spot]
    for source, odds in zip(_SPOTS, situation.odds, strict=True):
        placing[source][situation.spot] = _STAYS * sum(map(mul, odds, own))
        threat = _STAYS * sum(map(mul, odds, threats))
        for rival in situation.rivals:
            aware = 1 if situation.has_seen(rival, source) else _UNAWARE
            placing[source][situation.seating.spots[rival]] = -threat * aware
    return placing


def _move_cards(situation: Situation, placing: _Placing) -> Scores:
    """The best rotation, if one is allowed, and the best shuffle."""
    legal = situation.asked.moves
    shuffles = {move: _shuffling(placing, move) for move in legal if isinstance(move, moves.Minister)}
    shuffle = situation.pick(shuffles, care=_AIM)
    worth = worth_of_claiming(situation, shuffle, situation.idle + shuffles[shuffle])
    scores: Scores = {shuffle: worth + 2 * situation.fun}
    if rotations := {move: _rotating(placing, move) for move in legal if isinstance(move, moves.Rotate)}:
        rotation = situation.pick(rotations, care=_AIM)
        scores[rotation] = situation.idle + rotations[rotation]
    return scores


def _rotating(placing: _Placing, move: moves.Rotate) -> float:
    sources = rotated(_SPOTS, move.direction)
    return sum(placing[source][spot] - placing[spot][spot] for spot, source in enumerate(sources))


def _shuffling(placing: _Placing, move: moves.Minister) -> float:
    first, second = move.first, move.second
    swapping = placing[first][second] + placing[second][first] - placing[first][first] - placing[second][second]
    return swapping * (0.5 if move.swap is None else move.swap)


def worth_of_claiming(situation: Situation, claim: Claim, gain: float) -> float:
    """`gain` is what the act is worth if it goes ahead."""
    lying = 1 - situation.chance(situation.spot, claim.character)
    if lying == 1 and situation.memory.traces[situation.spot].caught:
        return _HOPELESS
    witnesses = sum(situation.has_seen(rival, situation.spot) for rival in situation.rivals)
    unnoticed = (1 - _SUSPICION[claim.character]) * (1 - _VIGILANCE) ** witnesses
    caught = lying * (1 - unnoticed)
    fined = situation.after_challenge(situation.seat, situation.rivals[0], true=False)
    qualms = lying * situation.personality.shyness / (1 + situation.restlessness)
    return (1 - caught) * gain + caught * situation.gain(fined) - qualms


def answer_the_call(situation: Situation) -> Scores:
    answer = moves.YesSir()
    if situation.loses(paid := situation.after(situation.seat, answer)):
        return {moves.Pass(): 0}
    if situation.chance(situation.spot, answer.character) == 1:
        return {answer: 0}
    return {
        answer: worth_of_claiming(situation, answer, situation.gain(paid)),
        moves.Pass(): situation.idle + _DISCRETION,
    }


def answer_a_claim(situation: Situation) -> Scores:
    """Chance never sways a bot that remembers seeing the card."""
    claimed = situation.view.claim
    assert claimed
    claimant, claim = claimed.seat, claimed.claim
    spot = situation.seating.spots[claimant]
    true = _updated(situation.chance(spot, claim.character), _CLAIM_EVIDENCE[situation.has_seen(claimant, spot)])

    letting_go = _gain_from_act(situation, claimed, situation.purses)
    doomed = situation.loses(situation.after(claimant, claim))
    # A true claim is worth a challenge only if the coins that it costs may keep the treasury from running dry.
    if true == 1 and not doomed:
        return {moves.Pass(): 0}
    catching = situation.gain(situation.after_challenge(claimant, situation.seat, true=False)) + _CATCHING
    if true == 0 and (doomed or situation.has_seen(situation.seat, spot)):
        return {moves.Challenge() if catching > letting_go else moves.Pass(): 0}

    failing = _gain_from_act(situation, claimed, situation.after_challenge(claimant, situation.seat, true=True))
    if true == 1:
        return {moves.Challenge() if failing - situation.personality.trust > letting_go else moves.Pass(): 0}
    curiosity = _CURIOSITY * situation.doubt(spot)
    # The larger the table, the likelier that someone else takes the risk.
    reluctance = (situation.personality.trust + situation.restlessness) * sqrt(len(situation.rivals) / 2)
    if true == 0:
        reluctance *= _HESITATION
    challenging = true * failing + (1 - true) * catching + curiosity - reluctance
    return {moves.Challenge(): challenging, moves.Pass(): letting_go}


def _gain_from_act(situation: Situation, claimed: Claimed, purses: Purses) -> float:
    gain = situation.gain(situation.after(claimed.seat, claimed.claim, purses))
    if isinstance(claim := claimed.claim, moves.Executioner):
        informed = situation.has_seen(claimed.seat, claim.victim)
        hit = _updated(situation.chance(claim.victim, claim.guess), _GUESS_EVIDENCE[informed])
        return hit * gain + (1 - hit) * situation.gain(purses)
    return gain


def _updated(chance: float, evidence: float) -> float:
    """Bayes' rule, for evidence that multiplies the odds."""
    return chance * evidence / (chance * evidence + (1 - chance))
