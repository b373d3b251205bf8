"""`easy` and `medium`: bots that score their options from what they remember, and are likelier to pick the better."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from ktm.bots import endgame, scores
from ktm.bots.situation import Personality, Scores, Situation
from ktm.game.events import Question
from ktm.game.moves import Move
from ktm.game.view import View

EASY = Personality(forgetting=0.8, temperature=0.85, trust=3.2, shyness=1.4, play=0.7, ambition=5, dread=0.7)
MEDIUM = Personality(forgetting=0.6, temperature=0.65, trust=2.2, shyness=0.7, play=0.5, ambition=10, dread=6)

Habit: TypeAlias = Callable[[Situation, Scores], Scores]
"""What a courtier makes of the scores before picking a move."""

_SCORERS = {
    Question.LOOK: scores.choose_a_look,
    Question.TURN: scores.take_a_turn,
    Question.CHALLENGE: scores.answer_a_claim,
    Question.CALL: scores.answer_the_call,
}


@dataclass(frozen=True, slots=True)
class HeuristicBot:
    personality: Personality
    seed: int
    habit: Habit | None = None

    def choose(self, view: View) -> Move:
        return self.decide(Situation(view, self.personality, self.seed))

    def decide(self, situation: Situation) -> Move:
        if len(situation.asked.moves) == 1:
            return situation.asked.moves[0]
        if situation.asked.question is Question.NAME:
            return endgame.naming(situation.view, situation.weights)
        options = _SCORERS[situation.asked.question](situation)
        return situation.pick(self.habit(situation, options) if self.habit else options)
