"""uvicorn's connections, with the limits that only the connection itself can keep."""

import asyncio
from typing import Any, ClassVar

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from ktm.server.limits import Allowance, Limits

LAST_WORDS_SECONDS = 2
"""How long a socket that is being closed has to read why."""
_MOST_FRAGMENTS = 4096


class HttpConnection(H11Protocol):
    """uvicorn would wait for ever for a request that never ends, and for a reply that is never read."""

    limits: ClassVar[Limits]
    _deadline: asyncio.TimerHandle

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._set_deadline()

    def on_response_complete(self) -> None:
        self._deadline.cancel()
        self._set_deadline()
        super().on_response_complete()

    def handle_websocket_upgrade(self, event: Any) -> None:
        self._deadline.cancel()
        super().handle_websocket_upgrade(event)

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)

    def _set_deadline(self) -> None:
        self._deadline = self.loop.call_later(self.limits.request_seconds, self.transport.abort)


class SocketConnection(WebSocketsSansIOProtocol):
    """Pings and fragments never reach the app. uvicorn takes any number, whether or not the client reads."""

    limits: ClassVar[Limits]

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._allowance: Allowance | None = Allowance(self.limits.socket_bytes)

    def data_received(self, data: bytes) -> None:
        if self._allowance is None:
            return
        if self.limits.rates:
            left = self._allowance.left(now := self.loop.time())
            self._allowance.spend(now, len(data))
            if len(data) > left:  # What fits is still read, so that the app can give its reason.
                data, self._allowance = data[: max(0, left)], None
                self.loop.call_later(LAST_WORDS_SECONDS, self.transport.abort)
        super().data_received(data)
        if len(self.frames) > _MOST_FRAGMENTS or self.transport.get_write_buffer_size() > self.limits.unread_bytes:
            self.transport.abort()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()  # Closing would wait until the client had read everything.

    async def run_asgi(self) -> None:
        await super().run_asgi()
        if not self.disconnected:
            self.loop.call_later(LAST_WORDS_SECONDS, self.transport.abort)


def with_limits(connection: type[asyncio.Protocol], limits: Limits) -> type[asyncio.Protocol]:
    """uvicorn takes a class, and makes the instances itself."""
    return type(connection.__name__, (connection,), {"limits": limits})
