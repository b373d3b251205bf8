"""The routes."""

import io
from typing import TypeVar

import segno
from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from pydantic import TypeAdapter
from starlette.types import ASGIApp

from ktm.server import credentials, pages, protocol
from ktm.server.bodies import read_body
from ktm.server.door import Door, error_response
from ktm.server.house import House
from ktm.server.limits import address_of
from ktm.server.reviews import review_routes
from ktm.store.errors import StoreError
from ktm.table.refusal import Refusal

T = TypeVar("T")


def create_app(house: House) -> ASGIApp:
    return Door(house, http_routes(house))


def http_routes(house: House) -> FastAPI:
    # FastAPI's own documentation pages load from a CDN, and a party may have no internet.
    app = FastAPI(openapi_url=None, docs_url=None, redoc_url=None, lifespan=house.running)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    site, rooms, quotas = house.site, house.rooms, house.quotas

    @app.exception_handler(Refusal)
    @app.exception_handler(StoreError)
    async def refuse(request: Request, fault: Refusal | StoreError) -> Response:
        return error_response(house, request.scope, fault)

    @app.api_route("/", methods=["GET", "HEAD"])
    @app.api_route("/index.html", methods=["GET", "HEAD"])
    async def front_page(request: Request) -> Response:
        return pages.front_page(site.home(request))

    @app.api_route("/healthz", methods=["GET", "HEAD"])
    async def health() -> dict[str, str]:
        await house.store.check()
        return {"status": "ok"}

    @app.post("/api/tables")
    async def create_table(request: Request) -> dict[str, str]:
        wanted, token = await _body(request, protocol.NEW_TABLE), credentials.new_token()
        quotas.new_tables.spend(address_of(request.scope))
        code = await rooms.create(wanted, credentials.key_of(token))
        house.journal.counts["new tables"] += 1
        return {"code": code, "token": token}

    @app.post("/api/tables/{code}/players")
    async def join_table(request: Request, code: str) -> dict[str, str]:
        player = await _body(request, protocol.NEW_PLAYER)
        token = player.token or credentials.new_token()
        with rooms.use(credentials.read_code(code)) as room:
            async with quotas.opening(address_of(request.scope), lambda: room.size):
                await room.change(lambda table, now: table.join(player.name, credentials.key_of(token), now))
        return {"token": token}

    @app.get("/api/tables/{code}/qr.svg")
    async def qr_code(request: Request, code: str) -> Response:
        picture = io.BytesIO()
        invitation = segno.make_qr(site.invitation(request, credentials.read_code(code)))
        invitation.save(picture, kind="svg", omitsize=True, border=3, dark="#0f1b3d", light="#fffaf0")
        return Response(picture.getvalue(), media_type="image/svg+xml", headers={"Cache-Control": "no-cache"})

    app.include_router(review_routes(house))
    app.mount("/", pages.ClientFiles())
    return app


async def _body(request: Request, shape: TypeAdapter[T]) -> T:
    return protocol.read(shape, await read_body(request, protocol.MAX_BYTES))
