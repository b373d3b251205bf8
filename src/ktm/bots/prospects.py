"""What a move leaves for each player's next turn, if nothing changes before then."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ktm.bots.facts import Fact, ProspectKind
from ktm.bots.memory import witnesses_of
from ktm.bots.moment import Moment
from ktm.bots.search import Line
from ktm.game import legal, moves
from ktm.game.cards import Character, Spot
from ktm.game.events import Question
from ktm.game.moves import Move
from ktm.game.previews import purses_after, winners_if
from ktm.game.seating import Seat
from ktm.odds import layouts
from ktm.odds.knowledge import public_weights_for

WIN, LOSS = 10, -6
"""What the end of the game is worth, in coins."""
_LASTS = 0.7
"""The chance that a turn leaves a prospect as it is."""
_RIVALRY = 0.6
"""What a coin of a rival's counts for, beside one's own."""
_WORTH_A_GUESS = 3
"""The coins that tempt an Executioner."""
_EARNERS: dict[Character, Move] = {Character.KING: moves.King(), Character.THIEF: moves.Thief()}


class Prospect(NamedTuple):
    kind: ProspectKind
    rival: Seat | None = None
    card: Character = Character.EXECUTIONER

    @property
    def is_own(self) -> bool:
        return self.kind in ("you_win", "you_hold", "you_hunt")

    @property
    def fact(self) -> Fact:
        fact: Fact = {"kind": self.kind, "character": self.card}
        return fact if self.rival is None else fact | {"seat": self.rival}


class Prospects(NamedTuple):
    chances: defaultdict[Prospect, float]
    worths: defaultdict[Prospect, float]
    """To this seat, in coins."""


@lru_cache(maxsize=4)
def prospects(at: Moment, move: Move | None) -> Prospects:
    found = Prospects(defaultdict(float), defaultdict(float))
    for line in at.lines(move):
        if not line.winners and (reached := float(line.weights.sum())):
            for prospect, chance, worth in _after(at, line):
                found.chances[prospect] += reached * chance
                found.worths[prospect] += reached * chance * worth
    return found


def _after(at: Moment, line: Line) -> Iterator[tuple[Prospect, float, float]]:
    view, purses, players = at.view, line.purses, len(at.spots)
    weights, sight = at.search.moved(line) / line.weights.sum(), at.search.sight(line.told)
    odds = layouts.by_spot(weights).tolist()
    later = replace(view, events=view.events.branch().extended(line.told))
    witnesses, public = witnesses_of(later), layouts.rounded_by_spot(public_weights_for(later))
    for wait in range(min(players, view.rules.round_limit * players - view.turn)):
        seat, turn, lasts = (view.whose_turn + 1 + wait) % players, view.turn + 1 + wait, _LASTS**wait
        spot, is_own = at.spots[seat], seat == at.seat
        allowed = legal.ask(Question.TURN, seat, players, view.rules, purses[seat]).by_notation
        knows = seat in witnesses[spot]
        for card, claim in (*_EARNERS.items(), (Character.PEASANT, moves.Peasant())):
            if not (chance := odds[spot][layouts.COLUMN[card]]) or claim.notation not in allowed:
                continue
            after = purses_after(view, seat, claim, purses)
            winners, gain = winners_if(after, view.rules, turn), after[seat] - purses[seat]
            if seat in winners and is_own:
                if card is Character.PEASANT:
                    chance = layouts.best_chance(weights, spot, card, at.spots)
                yield Prospect("you_win", None, card), chance, lasts * WIN / len(winners)
            elif seat in winners and card is Character.PEASANT:
                naming = float(sight[seat, len(Spot)] / sight[seat, spot])
                yield Prospect("rival_names", seat, card), chance * naming, lasts * LOSS
            elif seat in winners:
                yield Prospect("rival_wins", seat, card), chance, lasts * LOSS
            if card in _EARNERS and is_own:
                yield Prospect("you_hold", None, card), chance, 0 if winners else lasts * gain
            elif card in _EARNERS and knows:
                yield Prospect("rival_holds", seat, card), chance, 0 if winners else -lasts * _RIVALRY * gain
        if not (chance := odds[spot][layouts.COLUMN[Character.EXECUTIONER]]):
            continue
        if is_hunted := not is_own and knows and seat in witnesses[at.own]:
            yield Prospect("hunted", seat), chance, -lasts * purses[at.seat]
        if not is_own and 1 in public[at.own]:
            is_further_threat = not is_hunted and (knows or 1 in public[spot])
            yield Prospect("exposed", seat), chance, -lasts * purses[at.seat] * is_further_threat
        for rival in at.others if is_own else ():
            chance = layouts.best_chance(weights, spot, Character.EXECUTIONER, (spot, at.spots[rival]))
            yield Prospect("you_hunt", rival), chance, lasts * purses[rival] * (purses[rival] >= _WORTH_A_GUESS) / 2
