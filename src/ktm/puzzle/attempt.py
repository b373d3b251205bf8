"""An answer to a puzzle, played out."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from ktm.game import moves
from ktm.game.cards import Character
from ktm.game.events import Question
from ktm.game.game import Game
from ktm.game.moves import IllegalMove, Move
from ktm.game.open_game import OpenGame
from ktm.puzzle.catalogue import Puzzle

Outcome: TypeAlias = Literal["solved", "wrong_card", "wrong_names", "goes_on"]


class Attempt:
    """The rivals challenge every false claim, since a sure win must hold whatever they answer."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.game = Game.from_record(puzzle.record)
        self.played: list[Move] = []

    def play(self, move: str) -> None:
        """Raises IllegalMove."""
        if self.outcome:
            raise IllegalMove("the puzzle's turn is over")
        game, seat = self.game, self.puzzle.seat
        game.play(move)
        self.played.append(game.record().moves[-1])
        while (view := game.view(seat)).asked and view.asked.question in (Question.CHALLENGE, Question.CALL):
            game.play(moves.Challenge() if self.outcome == "wrong_card" else moves.Pass())

    @property
    def held(self) -> Character:
        """The solver's card as the turn began."""
        return Character(self.puzzle.solutions[0][0])

    @property
    def outcome(self) -> Outcome | None:
        """None until the answer is whole."""
        if list(map(str, self.played)) in self.puzzle.solutions:
            return "solved"
        match self.played:
            case [moves.Claim() | moves.Peasant() as move] if move.character is not self.held:
                return "wrong_card"
            case [] | [moves.Peasant()]:
                return None
            case [moves.Peasant(), _]:
                return "wrong_names"
        return "goes_on"


def layouts_of(puzzle: Puzzle) -> Sequence[tuple[Character, ...]]:
    """The cards on spots A to F at the deal, and after each rotation or shuffle before the solver's turn."""
    record = puzzle.record
    game = OpenGame.dealt_as(record)
    layouts, shuffles = [game.cards], iter(record.shuffles)
    for move in record.moves:
        if game.play_recorded(move, shuffles) is not None or isinstance(move, moves.Rotate):
            layouts.append(game.cards)
    return layouts
