"""What waits to be sent on one socket."""

import asyncio

from pydantic_core import to_json
from starlette.websockets import WebSocket

from ktm.server import protocol
from ktm.server.protocol import ServerMessage
from ktm.table.refusal import Refusal

_MAX_REPLIES = 32
_MAX_SCENES = 10_000


class Outbox:
    """Posting never waits, so a slow phone holds nobody up. It skips to the newest state, and keeps every scene."""

    def __init__(self) -> None:
        self._messages: list[ServerMessage] = []
        self._closing = False
        self._ready = asyncio.Event()

    def post(self, message: ServerMessage) -> None:
        if self._closing:
            return
        if message["type"] == "state":
            for older in self._messages:
                if older["type"] == "state":
                    message["events"][:0] = older["events"]
                    self._messages.remove(older)
                    break
            self._closing = len(message["events"]) > _MAX_SCENES
        self._messages.append(message)
        self._closing |= len(self._messages) > _MAX_REPLIES
        self._ready.set()

    def close(self, why: Refusal) -> None:
        self.post(protocol.error(why))
        self._closing = True

    async def drain_into(self, socket: WebSocket) -> None:
        """Returns once the outbox is closed and empty."""
        while self._messages or not self._closing:
            if self._messages:
                await socket.send_text(to_json(self._messages.pop(0)).decode())
            else:
                self._ready.clear()
                await self._ready.wait()
