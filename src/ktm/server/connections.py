"""The limits that only a TCP connection can keep, because what they count never reaches a handler."""

import asyncio
import time
from typing import Any, cast

from aiohttp import web

from ktm.server.limits import Limits, TokenBucket
from ktm.table.refusal import Refusal

CLOSING_SECONDS = 2
"""How long a socket that is being closed has to read why."""


class LimitedConnection(asyncio.Protocol):
    """Stands in front of the web server's protocol, which would wait for ever, and take pings without end."""

    def __init__(self, inner: asyncio.Protocol, limits: Limits) -> None:
        self._inner, self._limits = inner, limits
        self._loop = asyncio.get_running_loop()
        self._deadline: asyncio.TimerHandle | None = None
        self._bytes: TokenBucket | None = None
        self._is_cut_off = False
        self.writable = asyncio.Event()
        self.writable.set()
        self.heard_at = time.monotonic()
        self.lost: asyncio.Future[None] = self._loop.create_future()

    def abort_after(self, seconds: float | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        is_wanted = seconds is not None and self._transport
        self._deadline = self._loop.call_later(seconds or 0, self._transport.abort) if is_wanted else None

    def become_a_socket(self) -> None:
        self.abort_after(None)
        self._bytes = TokenBucket(self._limits.socket_bytes) if self._limits.rates else None

    def data_received(self, data: bytes) -> None:
        if self._is_cut_off:
            return
        self.heard_at = time.monotonic()
        if self._bytes and not self._bytes.take(self._loop.time(), len(data)):
            # What fits is still read, so that the handler can give its reason.
            data, self._is_cut_off = data[: self._bytes.left(self._loop.time())], True
            self.abort_after(CLOSING_SECONDS)
        self._inner.data_received(data)
        if not self.writable.is_set() and self._transport.get_write_buffer_size() > self._limits.unread_bytes:
            self._transport.abort()

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        self.abort_after(self._limits.request_seconds)
        self._inner.connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._transport = None
        self.abort_after(None)
        self.writable.set()
        self.lost.set_result(None)
        self._inner.connection_lost(exc)

    def pause_writing(self) -> None:
        self.writable.clear()
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self.writable.set()
        self._inner.resume_writing()


def connection_of(request: web.Request) -> LimitedConnection:
    if request.transport is None:
        raise ConnectionResetError
    return cast(LimitedConnection, request.transport.get_protocol())


async def read_body(request: web.Request, limit: int) -> bytes:
    try:
        return await request.clone(client_max_size=limit).read()
    except web.HTTPRequestEntityTooLarge:
        raise Refusal("too_large", f"this request has at most {limit} bytes") from None
    except (ConnectionError, web.RequestPayloadError):
        raise Refusal("bad_message", "the request was cut short") from None
