"""The moves worth considering for whatever question is open."""

from ktm.bots import claims, turn
from ktm.bots.memory import recall
from ktm.bots.outlook import Outlook, Scores
from ktm.bots.temper import Temper
from ktm.game import moves
from ktm.game.events import Asked, Question
from ktm.game.view import View


def question_for(view: View) -> Asked:
    if view.asked is None:
        raise ValueError("there is no move to choose: the game is over")
    if view.asked.seat != view.seat:
        raise ValueError(f"there is no move to choose: seat {view.asked.seat} is to act, so pass that seat's view")
    return view.asked


def judge(view: View, temper: Temper, seed: int) -> Scores:
    """`seed` decides only what is forgotten."""
    asked = question_for(view)
    outlook = Outlook(view, asked.seat, recall(view, temper.forgetting, seed), temper)
    match asked.question:
        case Question.CHALLENGE:
            assert view.claim
            return claims.answer_a_claim(outlook, view.claim)
        case Question.CALL:
            return claims.answer_the_call(outlook)
        case Question.TURN:
            return turn.take_a_turn(outlook)
        case Question.LOOK:
            return _look(outlook)
        case Question.NAME:
            return _name(outlook)


def _look(outlook: Outlook) -> Scores:
    """A rival's card is of more use than a spare one: it can be challenged, executed or named."""
    looks = (move for move in outlook.view.legal_moves() if isinstance(move, moves.Look))
    return {look: 0.5 * (look.spot in outlook.seating.spots) for look in looks}


def _name(outlook: Outlook) -> Scores:
    characters, _ = outlook.naming
    # A bot that takes over a person's seat can find the Peasant shown when being right would lose the game.
    if outlook.loses(outlook.after(outlook.seat, moves.Peasant())):
        characters = characters[1:] + characters[:1]
    return {moves.Name(characters): 0}
