"""One WebSocket, from hello to close."""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from ktm.server import credentials, protocol
from ktm.server.addresses import Site
from ktm.server.outbox import Outbox
from ktm.server.protocol import AskHint, ClientMessage, Hello, Ping
from ktm.server.room import Guest, Room
from ktm.server.rooms import Rooms
from ktm.table.commands import Seen
from ktm.table.picture import Onlooker
from ktm.table.refusal import Refusal

_LAST_WORDS_SECONDS = 5


async def serve_socket(socket: WebSocket, code: str, rooms: Rooms, site: Site) -> None:
    await socket.accept()
    outbox = Outbox()
    writer = asyncio.create_task(_write(socket, outbox))
    try:
        try:
            await _read(socket, outbox, code, rooms, site)
        except Refusal as refusal:
            outbox.close(refusal)
        await asyncio.wait([writer], timeout=_LAST_WORDS_SECONDS)
    except WebSocketDisconnect:
        pass
    finally:
        writer.cancel()


async def _write(socket: WebSocket, outbox: Outbox) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # RuntimeError: the other end closed first.
        await outbox.drain_into(socket.send_text)
        await socket.close()


async def _read(socket: WebSocket, outbox: Outbox, typed_code: str, rooms: Rooms, site: Site) -> None:
    hello = await _receive(socket)
    if not isinstance(hello, Hello):
        raise Refusal("bad_message", 'the first message must be "hello"')
    code = credentials.read_code(typed_code)
    key = None if hello.token is None else credentials.key_of(hello.token)
    guest = Guest(Onlooker(key, site.invitation(socket, code)), outbox)
    with rooms.use(code) as room:
        await room.enter(guest)
        try:
            while await outbox.has_room():
                try:
                    await _handle(await _receive(socket), guest, room)
                except Refusal as refusal:
                    outbox.post(protocol.error(refusal))
        finally:
            await room.leave(guest)


async def _receive(socket: WebSocket) -> ClientMessage:
    frame = await socket.receive()
    if frame["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return protocol.read(protocol.CLIENT_MESSAGE, frame.get("bytes") or (frame.get("text") or "").encode())


async def _handle(message: ClientMessage, guest: Guest, room: Room) -> None:
    match message:
        case Ping():
            guest.outbox.post({"type": "pong"})
        case Hello():
            raise Refusal("bad_message", '"hello" is sent once, as the first message')
        case AskHint():
            prompt, move = await room.read(guest.onlooker.hint)
            guest.outbox.post({"type": "hint", "prompt": prompt, "move": move})
        case Seen() if guest.onlooker.key is None:
            pass  # A spectator has no place to keep, but a client need not know which it is.
        case command:
            await room.apply(guest, command)
