"""A game from the deal to the end."""

import operator
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from random import Random, SystemRandom
from typing import Self

from ktm.game.cards import Character
from ktm.game.events import EVERYONE
from ktm.game.history import History
from ktm.game.moves import IllegalMove, Move
from ktm.game.notation import quote
from ktm.game.position import Position
from ktm.game.record import Record, check_deal, check_players, check_starter
from ktm.game.record_fault import Place, RecordFault
from ktm.game.rules import Rules, check_rules
from ktm.game.seating import Seat
from ktm.game.view import View

_SYSTEM_CHANCE = SystemRandom()


class Game:
    """One game, with every card known. Give players and bots a `view`, never the game.

    `starter` and `deal` (spots A to F) set a position. Whatever they leave to chance comes from `seed`, which is a
    number or a `random.Random`; without one it comes from the operating system.
    """

    def __init__(
        self,
        players: Sequence[str],
        rules: Rules | None = None,
        *,
        seed: int | Random | None = None,
        starter: Seat | None = None,
        deal: Sequence[Character | str] | None = None,
    ) -> None:
        names, rules = check_players(players), check_rules(rules)
        # A SystemRandom has no state, so it can be neither copied nor pickled.
        seed = None if isinstance(seed, SystemRandom) else seed
        self._seeded = seed if seed is None or isinstance(seed, Random) else Random(operator.index(seed))
        starter = self._chance.randrange(len(names)) if starter is None else check_starter(starter, len(names))
        cards = tuple(self._chance.sample(list(Character), len(Character))) if deal is None else check_deal(deal)
        self._opening = Record(names, rules, starter, cards)
        self._position = Position(len(names), rules, starter, cards)
        self._moves: list[Move] = []
        self._shuffles: list[bool] = []
        self._told: dict[Seat | None, tuple[int, View]] = {}
        self._borrowed: set[Seat | None] = set()
        """The views in `_told` that still belong to the game that this is a copy of."""

    @classmethod
    def from_record(cls, record: Record, *, seed: int | Random | None = None) -> Self:
        """Replays a record; `seed` supplies any later shuffles. Raises ValueError, naming the place, if it is bad."""
        if not isinstance(record, Record):
            raise TypeError(f"expected a ktm.Record, as from Record.from_json(text), not {type(record).__name__}")
        game = cls(record.players, record.rules, seed=seed, starter=record.starter, deal=record.deal)
        game._opening = replace(record, moves=(), shuffles=())
        for number, move in enumerate(record.moves, 1):
            try:
                game._advance(move)
            except IllegalMove as error:
                raise RecordFault(f"move {number}: {quote(str(move))}: {error}", Place("move", number)) from None
            if game._position.shuffling:
                if len(game._shuffles) == len(record.shuffles):
                    raise ValueError(f"shuffles: too few; move {number} leads to shuffle {len(game._shuffles) + 1}")
                game._shuffle(record.shuffles[len(game._shuffles)])
        if len(game._shuffles) < len(record.shuffles):
            raise ValueError(f"shuffles: too many; {len(record.shuffles)} listed, {len(game._shuffles)} took place")
        return game

    @property
    def players(self) -> tuple[str, ...]:
        return self._opening.players

    @property
    def rules(self) -> Rules:
        return self._opening.rules

    @property
    def to_act(self) -> Seat | None:
        """The seat whose move it is, or None when the game is over."""
        asked = self._position.asked
        return asked.seat if asked else None

    @property
    def cards(self) -> tuple[Character, ...]:
        """The cards on spots A to F."""
        return self._position.cards

    @property
    def coins(self) -> tuple[int, ...]:
        return self._position.coins

    @property
    def treasury(self) -> int:
        return self._position.treasury

    @property
    def winners(self) -> tuple[Seat, ...]:
        """Empty until the game is over."""
        return self._position.winners

    def legal_moves(self) -> tuple[Move, ...]:
        asked = self._position.asked
        return asked.moves if asked else ()

    def play(self, move: Move | str) -> None:
        """Plays for `to_act`. Raises IllegalMove, and changes nothing, if the move is not allowed."""
        self._advance(move)
        if self._position.shuffling:
            self._shuffle(self._chance.random() < 0.5)

    def view(self, seat: Seat | None) -> View:
        """All that a seat has been shown. `None` is a spectator."""
        log = self._position.log
        if seat in self._told:
            read, view = self._told[seat]
            if read == len(log):
                return view
            seat, history = view.seat, view.events.branch() if seat in self._borrowed else view.events
            self._borrowed.discard(seat)
        elif seat is None or seat in range(len(self.players)):
            seat, read, history = None if seat is None else int(seat), 0, History()
        else:
            raise ValueError(f"there is no seat {seat!r}; choose 0 to {len(self.players) - 1}, or None to watch")
        history = history.extended(
            [event for audience, event in log[read:] if audience is EVERYONE or audience == seat]
        )
        view = View.of(seat, self.players, self.rules, history)
        self._told[seat] = (len(log), view)
        return view

    def record(self) -> Record:
        return replace(self._opening, moves=tuple(self._moves), shuffles=tuple(self._shuffles))

    def __copy__(self) -> Self:
        """`copy.copy(game)` plays on by itself, and leaves this game as it is."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin._position, twin._told = self._position.copy(), self._told.copy()
        twin._moves, twin._shuffles = self._moves.copy(), self._shuffles.copy()
        twin._seeded, twin._borrowed = copy(self._seeded), set(self._told)
        return twin

    @property
    def _chance(self) -> Random:
        return self._seeded or _SYSTEM_CHANCE

    def _advance(self, move: Move | str) -> None:
        legal = self._position.legal(move)
        self._position.play(legal)
        self._moves.append(legal)

    def _shuffle(self, swap: bool) -> None:
        self._position.shuffle(swap)
        self._shuffles.append(swap)
