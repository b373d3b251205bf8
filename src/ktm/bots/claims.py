"""Whether a claim is worth making, and whether one is worth challenging."""

from math import sqrt

from ktm.bots.outlook import Outlook, Purses, Scores
from ktm.game import moves, rehearsal
from ktm.game.cards import Character
from ktm.game.events import Claimed
from ktm.game.moves import Claim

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
_CURIOSITY = 0.5
"""What a look at an unknown card is worth."""
_GLEE = 0.3
"""What catching a bluff is worth by itself."""
_HESITATION = 0.4
"""The share of its reluctance left to a bot that has not seen the card, but has worked out that the claim is false."""
_DISCRETION = 0.3
"""What it is worth to keep quiet when the King calls, and give nobody a reason to look at one's card."""
_CANDOUR = {True: 4.0, False: 1.3}
"""How much a claim multiplies the odds that it is true, by whether the claimant has seen their card."""
_MARKSMANSHIP = {True: 20.0, False: 1.5}
"""The same for an Executioner's guess, by whether they have seen the victim's card."""


def worth_of_claiming(outlook: Outlook, claim: Claim, gain: float) -> float:
    """`gain` is what the act is worth if it goes ahead."""
    lying = 1 - outlook.chance(outlook.spot, claim.character)
    witnesses = sum(outlook.has_seen(rival, outlook.spot) for rival in outlook.rivals)
    unnoticed = (1 - _SUSPICION[claim.character]) * (1 - _VIGILANCE) ** witnesses
    caught = lying * (1 - unnoticed)
    fined = outlook.after_challenge(outlook.seat, outlook.rivals[0], true=False)
    qualms = lying * outlook.temper.shyness / (1 + outlook.restlessness)
    return (1 - caught) * gain + caught * outlook.gain(fined) - qualms


def answer_the_call(outlook: Outlook) -> Scores:
    answer = moves.YesSir()
    if outlook.loses(paid := outlook.after(outlook.seat, answer)):
        return {moves.Pass(): 0}
    if outlook.chance(outlook.spot, answer.character) == 1:
        return {answer: 0}
    return {answer: worth_of_claiming(outlook, answer, outlook.gain(paid)), moves.Pass(): outlook.idle + _DISCRETION}


def answer_a_claim(outlook: Outlook) -> Scores:
    """Whim never sways a bot that remembers seeing the card."""
    claimed = outlook.view.claim
    assert claimed
    claimant, claim = claimed.seat, claimed.claim
    spot = outlook.seating.spots[claimant]
    true = _updated(outlook.chance(spot, claim.character), _CANDOUR[outlook.has_seen(claimant, spot)])

    letting_go = _gain_from_act(outlook, claimed, outlook.purses)
    doomed = outlook.loses(outlook.after(claimant, claim))
    # A true claim is worth a challenge only if the coin that it costs may keep the treasury from running dry.
    if true == 1 and not doomed:
        return {moves.Pass(): 0}
    catching = outlook.gain(outlook.after_challenge(claimant, outlook.seat, true=False)) + _GLEE
    if true == 0 and (doomed or outlook.has_seen(outlook.seat, spot)):
        return {moves.Challenge() if catching > letting_go else moves.Pass(): 0}

    failing = _gain_from_act(outlook, claimed, outlook.after_challenge(claimant, outlook.seat, true=True))
    if true == 1:
        return {moves.Challenge() if failing - outlook.temper.trust > letting_go else moves.Pass(): 0}
    curiosity = _CURIOSITY * outlook.doubt(spot)
    # The larger the table, the likelier that someone else takes the risk.
    reluctance = (outlook.temper.trust + outlook.restlessness) * sqrt(len(outlook.rivals) / 2)
    if true == 0:
        reluctance *= _HESITATION
    challenging = true * failing + (1 - true) * catching + curiosity - reluctance
    return {moves.Challenge(): challenging, moves.Pass(): letting_go}


def _gain_from_act(outlook: Outlook, claimed: Claimed, purses: Purses) -> float:
    gain = outlook.gain(rehearsal.purses_after(purses, claimed.seat, claimed.claim))
    if isinstance(claim := claimed.claim, moves.Executioner):
        informed = outlook.has_seen(claimed.seat, claim.victim)
        hit = _updated(outlook.chance(claim.victim, claim.guess), _MARKSMANSHIP[informed])
        return hit * gain + (1 - hit) * outlook.gain(purses)
    return gain


def _updated(chance: float, evidence: float) -> float:
    """Bayes' rule, for evidence that multiplies the odds."""
    return chance * evidence / (chance * evidence + (1 - chance))
