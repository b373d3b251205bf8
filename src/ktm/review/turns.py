"""A record played through again, turn by turn."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random

from ktm.bots import certainties
from ktm.bots.observation import observe
from ktm.game.cards import Character
from ktm.game.events import Event, Question
from ktm.game.game import Game
from ktm.game.moves import Move
from ktm.game.record import Record
from ktm.game.seating import Seat
from ktm.game.view import View


@dataclass(frozen=True, slots=True)
class Decision:
    seat: Seat
    move: Move
    view: View
    """The seat's own, just before the move."""
    card: Character
    """The one on its spot then."""
    stand_in: bool


@dataclass(slots=True)
class Turn:
    """One turn, or else all of the opening looks."""

    seat: Seat | None
    had_sure_win: bool
    decisions: list[Decision] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    """The public ones."""

    @property
    def stand_in(self) -> bool:
        return any(decision.stand_in for decision in self.decisions if decision.seat == self.seat)


class _Recorded(Random):
    """Chance that comes out as a record says it did."""

    def __init__(self, shuffles: tuple[bool, ...]) -> None:
        super().__init__()
        self._shuffles = iter(shuffles)

    def random(self) -> float:
        return 0.0 if next(self._shuffles) else 1.0


def replay(record: Record) -> Iterator[tuple[Turn, Game]]:
    """Each turn, with the game as it stands after it. `Game.from_record` must already have accepted the record."""
    game = Game.from_record(replace(record, moves=(), shuffles=()), seed=_Recorded(record.shuffles))
    turn, told, stand_ins = Turn(None, False), 0, set(record.stand_ins)
    for index, move in enumerate(record.moves):
        seat = game.to_act
        assert seat is not None
        view = game.view(seat)
        if view.asked and view.asked.question is Question.TURN:
            yield turn, game
            turn = Turn(seat, has_sure_win(view))
        turn.decisions.append(Decision(seat, move, view, game.cards[view.seating.spots[seat]], index in stand_ins))
        game.play(move)
        public = game.view(None).events
        turn.events += public[told:]
        told = len(public)
    yield turn, game


def has_sure_win(view: View) -> bool:
    is_turn = view.asked is not None and view.asked.question is Question.TURN and view.to_act == view.seat
    return is_turn and certainties.sure_win(view, observe(view)) is not None
