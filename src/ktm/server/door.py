"""What every request passes on its way in and out."""

import re

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ktm.server import protocol
from ktm.server.house import House
from ktm.server.limits import address_of
from ktm.server.sockets import Socket
from ktm.store.errors import StoreError
from ktm.table.refusal import Code, Refusal

_SOCKET = re.compile("/api/tables/([^/]+)/socket")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"referrer-policy", b"same-origin"),  # A page's address holds its table's code, or its review's id.
    (b"x-content-type-options", b"nosniff"),
]
_STATUS: dict[Code, int] = {
    "bad_origin": 403,
    "busy": 503,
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


class Door:
    """Sockets go round FastAPI, whose layers each would hold in memory for its whole life, and pass for every frame."""

    def __init__(self, house: House, http: ASGIApp) -> None:
        self._house, self._http = house, http

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._http(scope, receive, send)
        path = scope["path"].removeprefix(scope["root_path"])
        if scope["type"] == "http":
            return await self._request(path, scope, receive, send)
        await receive()
        if (route := _SOCKET.fullmatch(path)) and not self._turned_away(scope):
            await send({"type": "websocket.accept"})
            await Socket(self._house, scope, receive, send).serve(route[1])
        else:
            await send({"type": "websocket.close"})

    async def _request(self, path: str, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        refused = self._turned_away(scope) if path.startswith("/api/") else None
        await (refused or self._http)(scope, receive, send_with_headers)

    def _turned_away(self, scope: Scope) -> Response | None:
        try:
            self._house.site.check_origin(HTTPConnection(scope))
            if scope["type"] == "http":  # A socket is counted once it is open, when a browser can read the reason.
                self._house.quotas.requests.spend(address_of(scope))
        except Refusal as refusal:
            return error_response(self._house, scope, refusal)
        return None


def error_response(house: House, scope: Scope, fault: Refusal | StoreError) -> Response:
    refusal = house.journal.refused(fault, address_of(scope))
    return JSONResponse(protocol.error(refusal), _STATUS.get(refusal.code, 422))
