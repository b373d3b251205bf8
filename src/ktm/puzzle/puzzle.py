"""What every puzzle and every position of a lesson is made of."""

from typing import Literal, NamedTuple, TypeAlias

from ktm.game.cards import Character
from ktm.game.game import Game
from ktm.game.record import Record
from ktm.game.seating import Seat

Lesson: TypeAlias = Literal[
    "follow",
    "claim",
    "catch",
    "executioner",
    "bet",
    "bluff",
    "call",
    "shuffle",
    "peasant",
    "spoil",
    "ending",
    "refill",
]
Kind: TypeAlias = Literal["win", "stop", "believe"] | Lesson

Following: TypeAlias = Literal[
    "king_wins",
    "peasant_wins",
    "only_safe_card",
    "known_true",
    "known_false",
    "brings_king",
    "own_card",
    "known_victim",
]
"""Where one of these is the reason, a wrong answer comes of having lost track of a card."""
Why: TypeAlias = Literal[
    Following,
    "guess_hits",
    "guess_misses",
    "unseen_card",
    "free_coin",
    "hides_king",
    "peasant_knows_all",
    "ends_behind",
    "ends_ahead",
    "refills",
    "coins_remain",
]
"""Why the solution is right. Each has a phrase."""


class Puzzle(NamedTuple):
    record: Record
    """Up to the solver's question."""
    seat: Seat
    solutions: list[list[str]]
    """Each is a run of the seat's own moves."""
    why: Why
    card: Character
    """The one that the solver had to follow."""
    rival: Seat | None = None
    """Whom the question is about."""
    kind: Kind = "win"
    id: str = ""
    level: int = 1

    @staticmethod
    def at(game: Game, solutions: list[str], why: Why, card: Character, rival: Seat | None = None) -> "Puzzle":
        """The game's open question, which one move answers."""
        assert game.to_act is not None
        return Puzzle(game.record(), game.to_act, [[move] for move in solutions], why, card, rival)
