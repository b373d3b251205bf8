"""What the players have just said to each other. It is no part of a game, so no record or review has it."""

from dataclasses import dataclass, field

from ktm.table import names
from ktm.table.messages import ChatLine
from ktm.table.refusal import Refusal
from ktm.table.roster import Device, Player

MAX_LENGTH = 200
BURST, BURST_SECONDS = 5, 10.0
_LINES_KEPT = 10


@dataclass(slots=True)
class Chat:
    allowed: bool = True
    lines: list[ChatLine] = field(default_factory=list)
    last_id: int = 0

    def say(self, player: Player, device: Device, typed: str, now: float) -> None:
        if not self.allowed:
            raise Refusal("no_chat", "the host has turned the chat off")
        text = names.plain(typed)
        if not 0 < len(text) <= MAX_LENGTH:
            raise Refusal("bad_line", f"a line has from 1 to {MAX_LENGTH} characters, not {len(text)}")
        recent = tuple(time for time in device.said_at if 0 <= now - time < BURST_SECONDS)
        if len(recent) >= BURST:
            raise Refusal("too_fast", f"{BURST} lines in {BURST_SECONDS:g} seconds is the limit")
        device.said_at = (*recent, now)
        self.last_id += 1
        line: ChatLine = {"id": self.last_id, "player": player.id, "name": player.name, "text": text}
        self.lines = [*self.lines, line][-_LINES_KEPT:]

    def allow(self, on: bool) -> None:
        self.allowed, self.lines = on, self.lines if on else []
