"""What waits to be sent on one socket."""

import asyncio
from collections.abc import Awaitable, Callable

from ktm.server import protocol
from ktm.server.protocol import ServerMessage
from ktm.table.refusal import Refusal

_MAX_WAITING = 32
_MAX_SCENES = 10_000


class Outbox:
    """Posting never waits, so a slow phone holds nobody up. It skips to the newest state, and keeps every scene."""

    def __init__(self) -> None:
        self._messages: list[ServerMessage] = []
        self._closing = False
        self._posted = asyncio.Event()
        self._taken = asyncio.Event()

    def post(self, message: ServerMessage) -> None:
        if self._closing:
            return
        for place, older in enumerate(self._messages):
            if message["type"] == "state" and older["type"] == "state":
                # A seat that is handed over starts its scenes again, now with its own cards.
                resent = {scene["id"] for scene in message["events"]}
                message["events"][:0] = [scene for scene in older["events"] if scene["id"] not in resent]
                self._messages[place] = message
                self._closing = len(message["events"]) > _MAX_SCENES
                return
        self._messages.append(message)
        self._posted.set()

    def close(self, why: Refusal) -> None:
        self.post(protocol.error(why))
        self._closing = True

    async def has_room(self) -> bool:
        """Waits for room for a reply, so that a client that never reads costs little. False once it is closed."""
        while len(self._messages) >= _MAX_WAITING and not self._closing:
            self._taken.clear()
            await self._taken.wait()
        return not self._closing

    async def drain_into(self, send: Callable[[str], Awaitable[None]]) -> None:
        """Returns once the outbox is closed and empty."""
        try:
            while self._messages or not self._closing:
                if self._messages:
                    self._taken.set()
                    await send(protocol.write(self._messages.pop(0)))
                else:
                    self._posted.clear()
                    await self._posted.wait()
        finally:
            self._closing = True
            self._taken.set()
