"""One table's copy in memory, kept in step with the store."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from ktm.game.record import Record
from ktm.store.store import Finished, Saved, Store
from ktm.table.refusal import Refusal
from ktm.table.roster import Key
from ktm.table.table import Table

Change: TypeAlias = Callable[[Table, float], object]


class Ledger:
    """`tell` is called with each state of the table that is known to be committed, and with no other.

    Only one call may be under way at a time.
    """

    def __init__(self, code: str, store: Store, chance: Random, tell: Callable[[Table], None]) -> None:
        self._code, self._store, self._chance, self._tell = code, store, chance, tell
        self._saved = Saved(-1, "")
        self._table: Table | None = None
        """None while it may differ from what is stored."""
        self._playing: str | None = None
        """The review id of the game that was being played when the table was last told."""
        self._seen: dict[int, int] = {}
        """How far each player has watched, which the store may not know yet."""

    @property
    def revision(self) -> int:
        return self._saved.revision

    @property
    def size(self) -> int:
        return len(self._saved.state)

    def close(self) -> None:
        """Lets go of the room, which would otherwise wait in a cycle for the garbage collector."""
        self._tell = lambda table: None

    async def table(self) -> Table:
        if self._table is None:
            if (saved := await self._store.load(self._code)) is None:
                raise Refusal("no_table", f"there is no table {self._code}")
            return await self._adopt(saved)
        return self._table

    async def refresh(self) -> bool:
        """Whether another process had changed the table."""
        if self._store.is_shared and (saved := await self._store.load(self._code, unless=self.revision)):
            await self._adopt(saved)
            return True
        return False

    async def commit(self, change: Change, now: float) -> bool:
        """False if another process changed the table first, so that it must be tried again."""
        table = await self.table()
        reviewed = table.review
        self._table = None
        try:
            change(table, now)
        except Refusal:
            self._table = table
            if await self.refresh():
                return False
            raise
        saved = Saved(self.revision + 1, table.to_json())
        if saved.state == self._saved.state:
            self._table = table
            return not await self.refresh()
        if not await self._store.save(self._code, saved, now, _finished(table) if table.review != reviewed else None):
            return False
        self._settle(saved, table)
        return True

    async def note_seen(self, key: Key, scene: int) -> bool:
        """Leaves it for the next commit to store. False if it cannot wait, and so was not noted."""
        table = await self.table()
        is_noted = table.note_seen_lightly(key, scene)
        self._seen = {player.id: player.seen for player in table.roster.seats}
        return is_noted

    async def _adopt(self, saved: Saved) -> Table:
        self._table = None
        table = self._read(saved)
        for player in table.roster.seats:
            player.seen = max(player.seen, self._seen.get(player.id, 0))
        if self._playing and self._playing != (table.match and table.match.review):
            await self._tell_the_ending(self._playing)
        self._settle(saved, table)
        return table

    async def _tell_the_ending(self, review: str) -> None:
        """The game ended and was put away, both at another process. Its last scenes are in its record."""
        if game := await self._store.load_game(review, 0):
            table = self._read(self._saved)
            table.end_as(Record.from_json(game.record))
            self._tell(table)

    def _read(self, saved: Saved) -> Table:
        try:
            if not isinstance(saved.revision, int):  # SQLite keeps whatever it is given.
                raise ValueError
            return Table.from_json(saved.state, self._chance)
        except ValueError:
            raise Refusal("damaged", f"table {self._code} is damaged in the database; start a new one") from None

    def _settle(self, saved: Saved, table: Table) -> None:
        self._saved, self._table = saved, table
        self._playing = table.match.review if table.match and table.match.prompt else None
        self._tell(table)


def _finished(table: Table) -> Finished | None:
    if not (table.match and table.review):
        return None
    return Finished(
        table.review, f"{table.roster.owner} {table.roster.host}", table.match.record(table.roster).to_json()
    )
