"""Why one move beats another: what each leads to, in the same terms.

A reason is given only if its own figures, added up in coins as a player might, favour the better move.
"""

from collections.abc import Iterator

from ktm.bots.effects import Effects, effects, leniencies
from ktm.bots.facts import Fact, When, shown
from ktm.bots.moment import LIKELY, NOTABLE, Moment
from ktm.bots.prospects import LOSS, WIN, Prospect, Prospects, prospects
from ktm.bots.search import Line
from ktm.game import moves
from ktm.game.cards import Character
from ktm.game.events import Claimed, Question
from ktm.game.moves import Move
from ktm.game.previews import Purses

_CONVINCING = 0.7
"""In coins."""
_UNEXPLAINED = 0.1
_HINT_FACTS = 3
_DECISIVE = ("you_win", "rival_wins", "rival_names")


def for_move(at: Moment, move: Move) -> list[Fact]:
    """What speaks for a move, short enough for a hint. It may be nothing."""
    own, other = effects(at, move), None
    if isinstance(move, moves.Look):
        return own.facts
    if at.asked.question in (Question.CHALLENGE, Question.CALL):
        other = next((answer for answer in at.asked.moves if answer != move), None)
    later = [fact for _, fact in _differences(at, move, other, "versus" if other else "change")[0][:1]]
    outcomes = [fact for fact in own.outcomes if fact["kind"] not in ("still", "no_fine")]
    match move:
        case moves.Challenge() if other:
            stake = effects(at, other).outcomes[0]
            outcomes = [stake, *own.outcomes] if stake["kind"] not in ("futile", "still") else [*own.outcomes]
        case moves.Pass() if other:
            outcomes = list(_declining(at, own, effects(at, other)))
        case moves.Peek() if own.odds:  # It is played for the coin that it puts into the treasury.
            own = Effects()
        case moves.Peek() if at.view.round < at.view.rules.round_limit:
            outcomes = [{"kind": "peek"}]
        case moves.Minister(first, second) if not at.view.rules.minister_knows:
            if witnesses := [rival for rival in at.others if rival in at.witnesses[first] | at.witnesses[second]]:
                outcomes.append({"kind": "confuses", "seat": witnesses[0]})
    room = _HINT_FACTS - len(own.odds) - len(later)
    return [*own.odds, *own.grounds[: max(0, room - len(outcomes))], *outcomes[:room], *later]


def account(at: Moment, move: Move) -> list[Fact]:
    """All that the move does in this turn."""
    facts = effects(at, move).facts
    kinds = {fact["kind"] for fact in facts}
    wins, loses = _endings(at, move)
    if wins >= NOTABLE and not kinds & {"end_win", "end_tie"}:
        facts.append({"kind": "may_win", "chance": shown(wins)})
    if loses >= NOTABLE and "end_loss" not in kinds:
        facts.append({"kind": "may_lose", "chance": shown(loses)})
    return facts


def compare(at: Moment, better: Move, played: Move) -> tuple[list[Fact], list[Fact]] | None:
    """What each of the two leads to. None, unless that shows why the first is better."""
    if isinstance(better, moves.Executioner) and not at.chance(better.victim, better.guess):
        return None  # To guess wrong on purpose only passes the turn, and no reason would make that plain.
    for move in (better, played):  # The search reads more into rivals' claims than the odds in a reason could show.
        believed = sum(line.weights.sum() for line in at.search.lines(move) if at.seat in line.winners)
        if abs(believed - _endings(at, move)[0]) > _UNEXPLAINED:
            return None
    gains, total = _differences(at, better, played, "versus")
    now = at.mean(better, lambda line: _worth(at, line)) - at.mean(played, lambda line: _worth(at, line))
    # Of what wins nobody the game, only that which carries much of the case is told.
    least = max(now * (now >= _CONVINCING), *(worth for worth, _ in gains), 0) / 2
    gains = [(worth, fact) for worth, fact in gains if worth >= least or fact["kind"] in _DECISIVE][:2]
    gains[1:] = [(worth, fact) for worth, fact in gains[1:] if abs(fact["chance"] - fact["other"]) > 1.5 * NOTABLE]
    told = sum(worth for worth, _ in gains)
    # No prospect is as bad as losing at once.
    saves = _endings(at, played)[1] - _endings(at, better)[1] >= NOTABLE
    if now + (told if saves else min(told, total)) < _CONVINCING:
        return None
    reason = account(at, better)
    if at.view.round < at.view.rules.round_limit and not any(_endings(at, better)):
        if saves and isinstance(better, moves.Rotate | moves.Peek | moves.Name):
            reason = [*(fact for fact in reason if fact["kind"] not in ("still", "no_fine")), {"kind": "plays_on"}]
        elif isinstance(better, moves.Peek) and 1 not in at.odds[at.own]:
            reason.append({"kind": "peek"})
    comment = [fact for fact in account(at, played) if fact not in effects(at, better).grounds]
    if at.open and isinstance(better, moves.Pass) and any(fact["kind"] == "fined" for fact in comment):
        reason.insert(0, {"kind": "spares"})
    comment += [fact for worth, fact in _differences(at, played, better, "versus")[0][:1] if worth >= 2 * _CONVINCING]
    facts = [fact for _, fact in gains]
    decisive = [fact for fact in facts if fact["kind"] in _DECISIVE]
    return [*decisive, *reason, *(fact for fact in facts if fact not in decisive)], comment


def habits(at: Moment, move: Move) -> list[Fact]:
    """Those that the move makes use of."""
    if isinstance(move, moves.Claim) and at.chance(at.own, move.character) < 1:
        found = list(leniencies(at, move))
        return found[:2] if found and at.search.forecast(move).caught < LIKELY else []
    if at.open and (tell := at.rivals.tell()):
        catches = tell != "never_bluffs" and at.truth < 1
        if at.is_honest if isinstance(move, moves.Pass) else catches:
            return [{"kind": tell, "seat": at.open.seat}]
    return []


def _declining(at: Moment, passing: Effects, speaking: Effects) -> Iterator[Fact]:
    """A pass has little to say for itself, so its reason is what is wrong with speaking up."""
    stake = passing.outcomes[0]
    if stake["kind"] in ("end_win", "end_tie"):
        yield stake
    elif at.open:
        yield from _trusting(at, at.open, passing, speaking)
    elif speaking.outcomes[0]["kind"] == "end_loss" and stake["kind"] == "still":
        yield {"kind": "plays_on"}
    elif (chance := at.chance(at.own, Character.MINISTER)) < LIKELY:
        yield {"kind": "not_minister", "chance": shown(1 - chance)}


def _trusting(at: Moment, claimed: Claimed, passing: Effects, challenging: Effects) -> Iterator[Fact]:
    if at.truth > LIKELY or at.is_honest:
        yield from challenging.odds
    elif at.truth and claimed.seat in at.witnesses[at.spots[claimed.seat]]:
        yield {"kind": "informed", "seat": claimed.seat}
    elif passing.outcomes[0]["kind"] in ("rival_gains", "taxes", "still", "futile"):
        yield {"kind": "harmless"}
    yield from (fact for fact in challenging.outcomes if fact["kind"] == "fined")
    yield from (fact for fact in passing.outcomes if fact["kind"] == "others_catch" and fact["chance"] > LIKELY)


def _differences(at: Moment, move: Move, other: Move | None, when: When) -> tuple[list[tuple[float, Fact]], float]:
    """The prospects that favour `move`, with their worth and the greatest first; and the worth of all prospects."""
    ours, theirs = prospects(at, move), prospects(at, other)
    gaps = {each: ours.worths[each] - theirs.worths[each] for each in {**ours.worths, **theirs.worths}}
    # A game that is over has no prospects, so beside a move that may end it most of them would mislead.
    endings, others = _endings(at, move), _endings(at, other)
    may_end = max(sum(endings), sum(others)) >= NOTABLE
    found: list[tuple[float, Fact]] = []
    for each in sorted(gaps, key=gaps.__getitem__, reverse=True):
        chance, before = ours.chances[each], theirs.chances[each]
        if min(gaps[each], chance - before if each.is_own else before - chance) < NOTABLE:
            continue
        if not each.is_own and _passed_on(each, ours, theirs) >= (before - chance) / 2:
            continue
        # What silence at the King's call might teach this seat turns on too much to put into a sentence.
        if each.is_own and at.asked.question is Question.CALL:
            continue
        if not may_end or (each.kind == "you_win" and others[0] < NOTABLE):
            found.append((gaps[each], each.fact | {"when": when, "chance": shown(chance), "other": shown(before)}))
    return found, sum(gaps.values())


def _passed_on(threat: Prospect, ours: Prospects, theirs: Prospects) -> float:
    """How much likelier it is that the same card is as much of a threat, in another hand or in another way."""
    alike = (each for each in ours.chances if not each.is_own and each.card is threat.card)
    as_bad = (each for each in alike if each.kind in _DECISIVE or threat.kind not in _DECISIVE)
    return sum(max(0, ours.chances[each] - theirs.chances[each]) for each in as_bad)


def _endings(at: Moment, move: Move | None) -> tuple[float, float]:
    """The chance that this turn ends the game with this seat among the winners, and that it does so without."""
    wins = at.mean(move, lambda line: at.seat in line.winners)
    return wins, at.mean(move, lambda line: bool(line.winners) and at.seat not in line.winners)


def _worth(at: Moment, line: Line) -> float:
    """Of how the turn comes out, in coins: the lead that it gains, over the richest rival and over all."""
    if line.winners:
        return WIN / len(line.winners) if at.seat in line.winners else LOSS

    def lead(purses: Purses) -> float:
        coins = [purses[rival] for rival in at.others]
        return purses[at.seat] - (max(coins) + sum(coins) / len(coins)) / 2

    return lead(line.purses) - lead(at.purses)
