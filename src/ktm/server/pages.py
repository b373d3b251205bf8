"""The browser client's files."""

import html
from pathlib import Path

from starlette.responses import HTMLResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

CLIENT = Path(__file__).with_name("client")


def front_page(home: str) -> HTMLResponse:
    """Chats draw a link's preview from absolute addresses, which only the server knows."""
    page = (CLIENT / "index.html").read_text(encoding="utf-8").replace("{{home}}", html.escape(home))
    return HTMLResponse(page, headers={"Cache-Control": "no-cache"})


class ClientFiles(StaticFiles):
    """Files in assets/ have their content's hash in their name. The rest are checked on each use."""

    def __init__(self) -> None:
        super().__init__(directory=CLIENT)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        is_hashed = Path(path).parts[:1] == ("assets",)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable" if is_hashed else "no-cache"
        return response
