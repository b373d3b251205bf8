"""The routes."""

import io
from random import Random
from typing import TypeVar

import segno
from fastapi import FastAPI, Request, Response, WebSocket
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse
from pydantic import TypeAdapter

from ktm.server import credentials, pages, protocol
from ktm.server.addresses import Site
from ktm.server.bodies import read_body
from ktm.server.clock import Clock
from ktm.server.reviews import review_routes
from ktm.server.room import refusing_if_store_fails
from ktm.server.rooms import Rooms
from ktm.server.sockets import serve_socket
from ktm.store.store import Store
from ktm.table.refusal import Code, Refusal

T = TypeVar("T")

_STATUS: dict[Code, int] = {
    "damaged": 500,
    "full": 409,
    "locked": 403,
    "no_review": 404,
    "no_table": 404,
    "not_host": 403,
    "not_now": 409,
    "storage": 503,
    "too_fast": 429,
    "too_large": 413,
}


def create_app(store: Store, site: Site, clock: Clock, chance: Random) -> FastAPI:
    # FastAPI's own documentation pages load from a CDN, and a party may have no internet.
    app = FastAPI(openapi_url=None, docs_url=None, redoc_url=None)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    rooms = Rooms(store, clock, chance)

    @app.exception_handler(Refusal)
    async def refuse(_: Request, refusal: Refusal) -> Response:
        return JSONResponse(protocol.error(refusal), _STATUS.get(refusal.code, 422))

    @app.api_route("/", methods=["GET", "HEAD"])
    @app.api_route("/index.html", methods=["GET", "HEAD"])
    async def front_page(request: Request) -> Response:
        return pages.front_page(site.home(request))

    @app.api_route("/healthz", methods=["GET", "HEAD"])
    async def health() -> dict[str, str]:
        with refusing_if_store_fails():
            await store.load("")
        return {"status": "ok"}

    @app.post("/api/tables")
    async def create_table(request: Request) -> dict[str, str]:
        token = credentials.new_token()
        code = await rooms.create(await _body(request, protocol.NEW_TABLE), credentials.key_of(token))
        return {"code": code, "token": token}

    @app.post("/api/tables/{code}/players")
    async def join_table(request: Request, code: str) -> dict[str, str]:
        name, token = (await _body(request, protocol.NEW_PLAYER)).name, credentials.new_token()
        with rooms.use(credentials.read_code(code)) as room:
            await room.change(lambda table, now: table.join(name, credentials.key_of(token), now))
        return {"token": token}

    @app.get("/api/tables/{code}/qr.svg")
    async def qr_code(request: Request, code: str) -> Response:
        picture = io.BytesIO()
        invitation = segno.make_qr(site.invitation(request, credentials.read_code(code)))
        invitation.save(picture, kind="svg", omitsize=True, border=3, dark="#0f1b3d", light="#fffaf0")
        return Response(picture.getvalue(), media_type="image/svg+xml", headers={"Cache-Control": "no-cache"})

    @app.websocket("/api/tables/{code}/socket")
    async def table_socket(socket: WebSocket, code: str) -> None:
        await serve_socket(socket, code, rooms, site)

    app.include_router(review_routes(store, site, clock))
    app.mount("/", pages.ClientFiles())
    return app


async def _body(request: Request, shape: TypeAdapter[T]) -> T:
    return protocol.read(shape, await read_body(request, protocol.MAX_BYTES))
