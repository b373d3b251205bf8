"""What a browser gets for a puzzle, from either backend. Nothing is stored: each request brings the answer so far."""

from collections.abc import Sequence
from random import Random
from typing import get_args

from pydantic_core import to_json
from typing_extensions import TypedDict

from ktm.bots import BotName
from ktm.game.cards import Character
from ktm.game.moves import IllegalMove
from ktm.game.notation import quote
from ktm.puzzle.attempt import Attempt, Outcome, layouts_of
from ktm.puzzle.puzzle import Following, Kind, Puzzle, Why
from ktm.table.messages import State
from ktm.table.refusal import Refusal
from ktm.table.snapshot import Snapshot, Viewer
from ktm.table.stored_game import TableGame
from ktm.table.table import Table

_DEVICE = "solver"


class PuzzleVerdict(TypedDict):
    outcome: Outcome
    solution: list[str]
    why: Why
    of_following: bool
    """Whether a wrong answer comes of having lost track of a card."""
    card: Character
    layouts: list[list[Character]]


class PuzzleReply(TypedDict):
    kind: Kind
    level: int
    rival: int | None
    state: State
    verdict: PuzzleVerdict | None


def puzzle_reply(puzzle: Puzzle, moves: Sequence[str]) -> bytes:
    """As JSON. Until the answer is whole, it holds only what the solver's seat was shown."""
    attempt, verdict = Attempt(puzzle), None
    for move in moves:
        try:
            attempt.play(move)
        except IllegalMove as error:
            raise Refusal("illegal", f"{quote(move)}: {error}") from None
    if outcome := attempt.outcome:
        verdict = PuzzleVerdict(
            outcome=outcome,
            solution=puzzle.solutions[0],
            why=puzzle.why,
            of_following=puzzle.why in get_args(Following),
            card=puzzle.card,
            layouts=[list(cards) for cards in layouts_of(puzzle)],
        )
    state = _state(attempt)
    return to_json(PuzzleReply(kind=puzzle.kind, level=puzzle.level, rival=puzzle.rival, state=state, verdict=verdict))


def _state(attempt: Attempt) -> State:
    """That of a practice table at this game, with all its scenes yet to be watched."""
    game, table = TableGame.from_record(attempt.game.record()), Table("", last_prompt=len(attempt.played))
    levels: list[BotName | None] = ["medium"] * len(game.players)
    levels[attempt.puzzle.seat] = None
    table.practise(game, levels, _DEVICE, 0, Random(0))
    table.connect(_DEVICE, _DEVICE, 0)
    state = Viewer(_DEVICE, invitation="").look(table, Snapshot(table).at(0))
    assert state
    return {**state, "seen": 0, "review": None}
