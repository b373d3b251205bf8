"""The route of a puzzle."""

from asyncio import to_thread

from aiohttp import web

from ktm.puzzle.catalogue import Puzzle, puzzle_for
from ktm.puzzle.reply import puzzle_reply
from ktm.server.services import Services

_PUZZLES_KEPT = 200


class Puzzles:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._recent: dict[str, Puzzle] = {}

    async def reply(self, request: web.Request) -> web.Response:
        puzzle_id = request.match_info["puzzle_id"]
        if not (puzzle := self._recent.pop(puzzle_id, None)):
            self._services.quotas.reviews.spend(self._services.site.client_address(request))
            puzzle = await to_thread(puzzle_for, puzzle_id)
        self._recent = dict([*self._recent.items(), (puzzle_id, puzzle)][-_PUZZLES_KEPT:])
        return web.json_response(body=await to_thread(puzzle_reply, puzzle, request.query.getall("move", [])))
