"""What needs no judgement: moves that are sure to win or to lose, and the likeliest naming."""

from collections.abc import Iterator

from ktm.bots import observation
from ktm.bots.network import Floats
from ktm.bots.outlook import Purses, question_for
from ktm.game import moves
from ktm.game.cards import Character, Spot
from ktm.game.events import TREASURY
from ktm.game.moves import Move
from ktm.game.rehearsal import purses_after, purses_after_challenge
from ktm.game.view import View
from ktm.odds import layouts
from ktm.odds.knowledge import weights_for

_CERTAIN = 1 - 1e-6
_MOST_THAT_A_CLAIM_TAKES = 3


def sure_win(view: View, seen: Floats) -> Move | None:
    """A move that wins, or shares the win, whatever anyone answers. `seen` is the view's observation."""
    asked = question_for(view)
    is_last_turn = view.turn == view.rules.round_limit * len(view.players)
    if not (is_last_turn or view.treasury <= _MOST_THAT_A_CLAIM_TAKES or seen[observation.NAMING] > _CERTAIN):
        return None

    def wins(after: Purses) -> bool:
        return (is_last_turn or not after[TREASURY]) and after[asked.seat] == max(after[:TREASURY])

    winning = (move for move in asked.moves if _cannot_fail(view, move, seen) and all(map(wins, _outcomes(view, move))))
    return max(winning, key=lambda move: purses_after(_purses(view), asked.seat, move)[asked.seat], default=None)


def _cannot_fail(view: View, move: Move, seen: Floats) -> bool:
    match move:
        case moves.Peasant():
            return bool(seen[observation.NAMING] > _CERTAIN)
        case moves.Executioner(victim, guess) if _odds(view, seen, victim, guess) < _CERTAIN:
            return False
        case moves.Claim():
            return _odds(view, seen, _own(view), move.character) > _CERTAIN
    return isinstance(move, moves.Rotate | moves.Peek)


def _outcomes(view: View, move: Move) -> Iterator[Purses]:
    """The purses that a move which cannot fail may leave."""
    seat, purses = question_for(view).seat, _purses(view)
    rivals = view.seating.others(seat)
    # A challenger's coin goes to the treasury, and can keep it from running dry.
    challengers = rivals if isinstance(move, moves.Claim) else ()
    for before in (purses, *(purses_after_challenge(purses, view.rules, seat, c, true=True) for c in challengers)):
        yield (after := purses_after(before, seat, move))
        if isinstance(move, moves.King) and after[TREASURY]:
            yield from (purses_after(after, rival, moves.YesSir()) for rival in rivals)


def is_pointless(view: View, move: Move, seen: Floats) -> bool:
    """Whether a move only throws coins into the treasury, while the treasury is in no danger of running dry."""
    if view.treasury <= _MOST_THAT_A_CLAIM_TAKES:
        return False
    match move:
        case moves.Peek():
            return any(_odds(view, seen, _own(view), character) > _CERTAIN for character in Character)
        case moves.Peasant():
            return not _odds(view, seen, _own(view), Character.PEASANT)
        case moves.Challenge() if view.claim:
            return _odds(view, seen, view.seating.spots[view.claim.seat], view.claim.claim.character) > _CERTAIN
    return False


def loses_by(view: View, move: Move) -> bool:
    """Whether the move, if it succeeds, ends the game with someone else richer."""
    seat = question_for(view).seat
    after = purses_after(_purses(view), seat, move)
    return not after[TREASURY] and after[seat] < max(after)


def best_naming(view: View) -> Move:
    own = _own(view)
    weights = weights_for(view) * layouts.holding(own, Character.PEASANT)
    return moves.Name(layouts.likeliest(weights, tuple(spot for spot in view.seating.spots if spot != own))[0])


def _own(view: View) -> Spot:
    return view.seating.spots[question_for(view).seat]


def _purses(view: View) -> Purses:
    return (*view.coins, view.treasury)


def _odds(view: View, seen: Floats, spot: Spot, character: Character) -> float:
    return float(seen[(spot - _own(view)) % 6 * observation.ROW + observation.OWN_ODDS + layouts.COLUMN[character]])
