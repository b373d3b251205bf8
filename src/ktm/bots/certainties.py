"""What needs no judgement: moves that are sure to win or to lose, and the likeliest naming."""

from ktm.bots import observation
from ktm.bots.network import Floats
from ktm.bots.outlook import question_for
from ktm.game import moves
from ktm.game.cards import Character, Direction
from ktm.game.events import TREASURY, Question
from ktm.game.moves import Move
from ktm.game.rehearsal import purses_after, purses_after_challenge
from ktm.game.view import View
from ktm.odds import layouts
from ktm.odds.knowledge import weights_for

_CERTAIN = 1 - 1e-6
_LAST_COINS = {Question.TURN: (moves.King(), moves.Thief()), Question.CALL: (moves.YesSir(),)}


def sure_win(view: View, seen: Floats) -> Move | None:
    """A move that wins whatever anyone answers, given the view's observation."""
    asked, purses = question_for(view), (*view.coins, view.treasury)
    seat = asked.seat

    def wins(after: tuple[int, ...]) -> bool:
        return not after[TREASURY] and after[seat] == max(after)

    if asked.question is Question.TURN:
        if seen[observation.NAMING] > _CERTAIN and wins(purses_after(purses, seat, moves.Peasant())):
            return moves.Peasant()
        is_last_turn = view.turn == view.rules.round_limit * len(view.players)
        if is_last_turn and seen[observation.LEAD] > 0 and moves.Rotate(Direction.LEFT) in asked.moves:
            return moves.Rotate(Direction.LEFT)
    for claim in _LAST_COINS.get(asked.question, ()):
        if seen[observation.OWN_ODDS + layouts.COLUMN[claim.character]] > _CERTAIN:
            # A challenger's coin goes to the treasury, and can keep it from running dry.
            rivals = view.seating.others(seat)
            challenged = (purses_after_challenge(purses, view.rules, seat, rival, true=True) for rival in rivals)
            if wins(purses_after(purses, seat, claim)) and all(wins(purses_after(p, seat, claim)) for p in challenged):
                return claim
    return None


def loses_by(view: View, move: Move) -> bool:
    """Whether the move, if it succeeds, ends the game with someone else richer."""
    seat = question_for(view).seat
    after = purses_after((*view.coins, view.treasury), seat, move)
    return not after[TREASURY] and after[seat] < max(after)


def best_naming(view: View) -> Move:
    own = view.seating.spots[question_for(view).seat]
    weights = weights_for(view) * layouts.holding(own, Character.PEASANT)
    return moves.Name(layouts.likeliest(weights, tuple(spot for spot in view.seating.spots if spot != own))[0])
