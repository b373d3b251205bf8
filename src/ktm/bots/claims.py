"""Whether a claim is worth making, and whether one is worth challenging."""

from ktm.bots.outlook import Outlook, Purses, Scores
from ktm.game import moves, rehearsal
from ktm.game.cards import Character
from ktm.game.events import Claimed
from ktm.game.moves import Claim

_SUSPICION = {
    Character.KING: 0.6,
    Character.THIEF: 0.5,
    Character.MINISTER: 0.3,
    Character.EXECUTIONER: 0.6,
    Character.SHERIFF: 0.4,
}
"""The chance of a challenge from a table where nobody has seen the claimant's card."""
_VIGILANCE = 0.8
"""The chance that someone who was shown a card remembers it, and catches a bluff."""
_CURIOSITY = 0.5
"""What a look at an unknown card is worth."""
_GLEE = 0.3
"""What catching a bluff is worth by itself."""
_CANDOUR = {True: 4.0, False: 1.3}
"""How much a claim multiplies the odds that it is true, by whether the claimant has seen their card."""


def worth_of_claiming(outlook: Outlook, claim: Claim, gain: float) -> float:
    """`gain` is what the act is worth if it goes ahead."""
    honest = outlook.chance(outlook.spot, claim.character)
    witnesses = sum(outlook.has_seen(rival, outlook.spot) for rival in outlook.rivals)
    unnoticed = (1 - _SUSPICION[claim.character]) * (1 - _VIGILANCE) ** witnesses
    caught = (1 - honest) * (1 - unnoticed)
    fined = outlook.after_challenge(outlook.seat, outlook.rivals[0], true=False)
    return (1 - caught) * gain + caught * outlook.gain(fined)


def answer_the_call(outlook: Outlook) -> Scores:
    answer = moves.YesSir()
    scores: Scores = {moves.Pass(): outlook.gain(outlook.purses) + 0.45}
    if not outlook.loses(paid := outlook.after(outlook.seat, answer)):
        scores[answer] = worth_of_claiming(outlook, answer, outlook.gain(paid))
    return scores


def answer_a_claim(outlook: Outlook, claimed: Claimed) -> Scores:
    claimant, claim = claimed.seat, claimed.claim
    spot = outlook.seating.spots[claimant]
    chance = outlook.chance(spot, claim.character)
    weight = chance * _CANDOUR[outlook.has_seen(claimant, spot)]
    true = weight / (weight + 1 - chance)

    letting_go = _gain_from_act(outlook, claimed, outlook.purses)
    if chance == 0:
        catching = outlook.gain(outlook.after_challenge(claimant, outlook.seat, true=False))
        return {moves.Challenge(): 0} if catching + _GLEE > letting_go else {moves.Pass(): 0}
    paid = outlook.after_challenge(claimant, outlook.seat, true=True)
    if chance == 1:
        # The coin that a failed challenge pays can keep the treasury from running dry.
        doomed = outlook.loses(outlook.after(claimant, claim))
        saved = doomed and not outlook.loses(rehearsal.purses_after(paid, claimant, claim))
        return {moves.Challenge(): 0} if saved else {moves.Pass(): 0}

    catching = outlook.gain(outlook.after_challenge(claimant, outlook.seat, true=False)) + _GLEE
    challenging = true * _gain_from_act(outlook, claimed, paid) + (1 - true) * catching
    curiosity = _CURIOSITY * outlook.doubt(spot)
    # At a larger table someone else is likelier to take the risk.
    reluctance = (outlook.temper.trust + outlook.restlessness) * len(outlook.rivals) ** 0.5 / 1.4
    return {moves.Challenge(): challenging + curiosity - reluctance, moves.Pass(): letting_go}


def _gain_from_act(outlook: Outlook, claimed: Claimed, purses: Purses) -> float:
    gain = outlook.gain(rehearsal.purses_after(purses, claimed.seat, claimed.claim))
    if isinstance(claim := claimed.claim, moves.Executioner):
        chance = outlook.chance(claim.victim, claim.guess)
        weight = chance * (20 if outlook.has_seen(claimed.seat, claim.victim) else 1.5)
        hit = weight / (weight + 1 - chance)
        return hit * gain + (1 - hit) * outlook.gain(purses)
    return gain
