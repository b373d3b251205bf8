"""A bot's answer to whatever question is open."""

from ktm.bots import claims, turn
from ktm.bots.outlook import Outlook, Scores
from ktm.bots.temper import Temper
from ktm.game import moves
from ktm.game.events import Question
from ktm.game.moves import Move
from ktm.game.view import View


def decide(view: View, temper: Temper, seed: int) -> Move:
    outlook = Outlook(view, temper, seed)
    return outlook.pick(_JUDGES[outlook.asked.question](outlook))


def _look(outlook: Outlook) -> Scores:
    """A rival's card is of more use than a spare one: it can be challenged, executed or named."""
    looks = (move for move in outlook.asked.moves if isinstance(move, moves.Look))
    return {look: 0.5 * (look.spot in outlook.seating.spots) for look in looks}


def _name(outlook: Outlook) -> Scores:
    characters, _ = outlook.naming
    # A bot that takes over a person's seat can find the Peasant shown when being right would lose the game.
    if outlook.loses(outlook.after(outlook.seat, moves.Peasant())):
        characters = characters[1:] + characters[:1]
    return {moves.Name(characters): 0}


_JUDGES = {
    Question.LOOK: _look,
    Question.TURN: turn.take_a_turn,
    Question.CHALLENGE: claims.answer_a_claim,
    Question.CALL: claims.answer_the_call,
    Question.NAME: _name,
}
