"""What a move does in this turn: its odds, who may stop it, and how the turn comes out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ktm.bots.facts import Fact, When, about, shown
from ktm.bots.moment import LIKELY, NOTABLE, Moment
from ktm.game import moves
from ktm.game.events import TREASURY, Claimed, Judged
from ktm.game.moves import Claim, Move
from ktm.game.previews import Purses, purses_after, purses_after_challenge, purses_after_failed_peasant
from ktm.game.seating import Seat
from ktm.odds import layouts
from ktm.odds.knowledge import public_weights_for


class Effects(NamedTuple):
    odds: Sequence[Fact] = ()
    grounds: Sequence[Fact] = ()
    """What lies behind the odds, the most telling first."""
    outcomes: Sequence[Fact] = ()

    @property
    def facts(self) -> list[Fact]:
        return [*self.odds, *self.grounds, *self.outcomes]


def effects(at: Moment, move: Move) -> Effects:
    match move:
        case moves.Look(spot) if spot in at.spots:
            return Effects([{"kind": "look_rival", "seat": at.spots.index(spot)}])
        case moves.Look():
            return Effects([{"kind": "look_spare"}])
        case moves.Peek():
            after = purses_after(at.view, at.seat, move)
            return Effects([{"kind": "knew"}] if 1 in at.odds[at.own] else [], [], [_fine(at, after, "then")])
        case moves.Peasant() | moves.Name():
            return _naming(at, move)
        case moves.Challenge() if at.open:
            return _challenging(at, at.open)
        case moves.Pass() if at.open:
            return Effects(outcomes=[_standing(at, at.open.seat, at.open.claim), *_other_challengers(at, at.open)])
        case Claim():
            return _claiming(at, move)
    return Effects(outcomes=[_outcome(at, at.purses, "then")])


def _naming(at: Moment, move: Move) -> Effects:
    chance, failed = at.chance_of_naming(move), purses_after_failed_peasant(at.purses, at.view.rules, at.seat)
    if not chance:
        return Effects([{"kind": "futile"}], [], [_fine(at, failed, "then")])
    right = _outcome(at, purses_after(at.view, at.seat, moves.Peasant()), "named") | {"chance": chance}
    return Effects(outcomes=[right] if chance == 1 else [right, _fine(at, failed, "otherwise")])


# A claim of the seat's own


def _claiming(at: Moment, claim: Claim) -> Effects:
    card, outcomes = claim.character, [_standing(at, at.seat, claim)]
    if outcomes[0]["kind"] in ("end_win", "end_tie"):
        upheld = Judged(at.seat, card, True)
        if (refilled := at.mean(claim, lambda line: upheld in line.told and not line.winners)) >= NOTABLE:
            outcomes.append({"kind": "refilled", "chance": shown(refilled)})
    if (chance := at.chance(at.own, card)) == 1:
        return Effects([{"kind": "holds", "character": card}], [], outcomes)
    caught = _caught(at, claim, at.seat, claim)
    odds: Fact = {"kind": "gamble", "character": card, "chance": chance, "other": shown(caught)}
    if not caught:
        odds = {"kind": "may_hold", "character": card, "chance": chance} if chance else {"kind": "safe_bluff"}
    elif not chance:
        odds = {"kind": "bluff", "chance": shown(caught)}
    return Effects([odds], list(_challengers(at, claim)), outcomes)


def _challengers(at: Moment, claim: Claim) -> Iterator[Fact]:
    if strict := [rival for rival in at.challengers if at.rivals.is_strict(rival, claim)]:
        yield {"kind": "strict", "seat": strict[0]}
        return
    yield from leniencies(at, claim)
    alert = [rival for rival in at.challengers if at.rivals.leniency(rival, claim) in (None, "needs_proof")]
    if alert and not public_weights_for(at.view) @ layouts.holding(at.own, claim.character):
        yield {"kind": "disproved", "character": claim.character}
    elif witnesses := [rival for rival in alert if rival in at.witnesses[at.own]]:
        yield about({"kind": "witness"}, witnesses)
    elif 0 < len(doubters := [rival for rival in alert if not at.rivals.leniency(rival, claim)]) < len(at.others):
        yield about({"kind": "challengers"}, doubters)


def leniencies(at: Moment, claim: Claim) -> Iterator[Fact]:
    for rival in at.challengers:
        if habit := at.rivals.leniency(rival, claim):
            yield {"kind": habit, "seat": rival}


def _caught(at: Moment, move: Move, claimant: Seat, claim: Claim) -> float:
    return at.mean(move, lambda line: Judged(claimant, claim.character, False) in line.told)


# A rival's claim


def _challenging(at: Moment, claimed: Claimed) -> Effects:
    claimant, claim, true, rules = claimed.seat, claimed.claim, at.truth, at.view.rules
    odds: Fact = {"kind": "true"} if true == 1 else {"kind": "likely", "chance": true}
    if true <= LIKELY:
        odds = {"kind": "doubt", "chance": shown(1 - true)} if true else {"kind": "false"}
    outcomes, caught = [], purses_after_challenge(at.purses, rules, claimant, at.seat, true=False)
    if true < 1 and not at.is_honest and at.winners(caught):
        outcomes.append(_outcome(at, caught, "false"))
    if true:
        fined = purses_after_challenge(at.purses, rules, claimant, at.seat, true=True)
        after, wrong = purses_after(at.view, claimant, claim, fined), _payment(at, fined, "true")
        if not isinstance(claim, moves.Executioner):
            if not at.winners(after) and at.winners(purses_after(at.view, claimant, claim)):
                wrong["kind"] = "keeps_going"
            elif at.winners(after) and not _may_be_answered(at, claim, after):
                wrong = _outcome(at, after, "true")
        outcomes.append(wrong)
    if at.is_honest:
        return Effects([{"kind": "never_bluffs", "seat": claimant}], [], outcomes)
    tell = at.rivals.tell()
    return Effects([odds], [{"kind": tell, "seat": claimant}] if tell and 0 < true < 1 else [], outcomes)


def _other_challengers(at: Moment, claimed: Claimed) -> Iterator[Fact]:
    if at.truth == 1 or at.is_honest:
        return
    if at.others[0] == claimed.seat:
        yield {"kind": "last_asked"}
    elif caught := _caught(at, moves.Pass(), claimed.seat, claimed.claim):
        yield {"kind": "others_catch", "chance": shown(min(1, caught / (1 - at.truth)))}
    else:
        yield {"kind": "unopposed"}


# How the turn comes out


def _standing(at: Moment, claimant: Seat, claim: Claim) -> Fact:
    after = purses_after(at.view, claimant, claim)
    if isinstance(claim, moves.Executioner):
        chance = at.chance(claim.victim, claim.guess)
        return _outcome(at, after, "hit") | {"chance": chance} if chance else {"kind": "futile"}
    return _outcome(at, after, "unanswered" if _may_be_answered(at, claim, after) else "stands")


def _may_be_answered(at: Moment, claim: Claim, after: Purses) -> bool:
    return isinstance(claim, moves.King) and bool(after[TREASURY] or at.view.rules.king_pays_answer)


def _outcome(at: Moment, after: Purses, when: When) -> Fact:
    if winners := at.winners(after):
        if not (rivals := [seat for seat in winners if seat != at.seat]):
            return {"kind": "end_win", "when": when}
        return about({"kind": "end_tie" if at.seat in winners else "end_loss", "when": when}, rivals)
    gains = [now - was for now, was in zip(after, at.purses, strict=True)]
    rival = max(at.others, key=lambda seat: (gains[seat] > 0, after[seat]))
    fact: Fact = {"kind": "taxes", "when": when, "seat": rival, "purses": [after[at.seat], after[rival]]}
    if gain := gains[at.seat]:
        return fact | {"kind": "gains" if gain > 0 else "pays", "coins": abs(gain)}
    if gains[rival] > 0:
        return fact | {"kind": "rival_gains", "coins": gains[rival]}
    return fact | {"coins": gains[TREASURY]} if gains[TREASURY] else {"kind": "still", "when": when}


def _fine(at: Moment, after: Purses, when: When) -> Fact:
    return _outcome(at, after, when) if at.winners(after) else _payment(at, after, when)


def _payment(at: Moment, after: Purses, when: When) -> Fact:
    coins = at.purses[at.seat] - after[at.seat]
    return {"kind": "fined", "when": when, "coins": coins} if coins else {"kind": "no_fine", "when": when}
