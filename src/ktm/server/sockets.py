"""One WebSocket, from hello to close."""

import asyncio
from contextlib import suppress

from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from ktm.server import credentials, protocol
from ktm.server.connections import LAST_WORDS_SECONDS
from ktm.server.house import House
from ktm.server.limits import Allowance, address_of
from ktm.server.outbox import Outbox
from ktm.server.protocol import AskHint, ClientMessage, Hello, Ping
from ktm.server.room import Guest, Room
from ktm.store.errors import StoreError
from ktm.table.commands import Seen
from ktm.table.picture import Onlooker
from ktm.table.refusal import Refusal


class _Gone(Exception):
    """The other end has closed."""


class Socket:
    def __init__(self, house: House, scope: Scope, receive: Receive, send: Send) -> None:
        self._house, self._scope, self._receive, self._send = house, scope, receive, send
        self._address, self._limits = address_of(scope), house.quotas.limits
        self._outbox = Outbox()

    async def serve(self, typed_code: str) -> None:
        writer = asyncio.create_task(self._write())
        try:
            try:
                with self._house.quotas.socket(self._address):
                    await self._visit(typed_code, await self._hello())
            except (Refusal, StoreError) as fault:
                self._outbox.close(self._house.journal.refused(fault, self._address))
            await asyncio.wait([writer], timeout=LAST_WORDS_SECONDS)
        except _Gone:
            pass
        finally:
            writer.cancel()

    async def _write(self) -> None:
        with suppress(OSError, RuntimeError):  # The other end closed first.
            await self._outbox.drain_into(lambda text: self._send({"type": "websocket.send", "text": text}))
            await self._send({"type": "websocket.close"})

    async def _hello(self) -> Hello:
        try:
            async with asyncio.timeout(self._limits.hello_seconds):
                hello = protocol.read(protocol.CLIENT_MESSAGE, await self._frame())
        except TimeoutError:
            raise Refusal("too_slow", f'"hello" must come within {self._limits.hello_seconds:g} seconds') from None
        if not isinstance(hello, Hello):
            raise Refusal("bad_message", 'the first message must be "hello"')
        return hello

    async def _visit(self, typed_code: str, hello: Hello) -> None:
        house, code = self._house, credentials.read_code(typed_code)
        key = None if hello.token is None else credentials.key_of(hello.token)
        onlooker = Onlooker(key, house.site.invitation(HTTPConnection(self._scope), code))
        guest = Guest(house.rooms.peers.new_socket(), onlooker, self._outbox)
        with house.rooms.use(code) as room:
            async with house.quotas.opening(self._address, lambda: room.size, has_token=bool(key)):
                await room.enter(guest, self._limits.spectators)
            try:
                await self._listen(guest, room)
            finally:
                await room.leave(guest)

    async def _listen(self, guest: Guest, room: Room) -> None:
        house, allowance = self._house, Allowance(rate := self._limits.commands)
        while await self._outbox.has_room():
            frame = await self._frame()
            house.journal.counts["messages"] += 1
            if self._limits.rates:
                if allowance.left(now := house.clock.now()) < 1:
                    limit = f"{rate.burst} messages at once, and then {1 / rate.seconds:g} a second"
                    raise Refusal("too_fast", f"a socket may send {limit}")
                allowance.spend(now)
                house.quotas.messages.spend(self._address)
            try:
                await self._handle(protocol.read(protocol.CLIENT_MESSAGE, frame), guest, room)
            except (Refusal, StoreError) as fault:
                self._outbox.post(protocol.error(house.journal.refused(fault, self._address)))
            await asyncio.sleep(0)  # Otherwise a backlog of messages that need no commit would hold up every table.

    async def _frame(self) -> bytes:
        frame = await self._receive()
        if frame["type"] == "websocket.disconnect":
            raise _Gone
        return frame.get("bytes") or (frame.get("text") or "").encode()

    async def _handle(self, message: ClientMessage, guest: Guest, room: Room) -> None:
        match message:
            case Ping():
                self._outbox.post({"type": "pong"})
            case Hello():
                raise Refusal("bad_message", '"hello" is sent once, as the first message')
            case AskHint():
                prompt, move = await room.read(guest.onlooker.hint)
                self._outbox.post({"type": "hint", "prompt": prompt, "move": move})
            case Seen():
                await room.note_seen(guest, message)
            case command:
                await room.apply(guest, command)
