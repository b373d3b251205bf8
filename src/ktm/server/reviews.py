"""The routes of a game's review."""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache, partial

from fastapi import APIRouter, Request, Response
from pydantic_core import to_json

from ktm.game import record
from ktm.game.game import Game
from ktm.game.record import Record
from ktm.review.review import review
from ktm.server import credentials
from ktm.server.bodies import read_body
from ktm.server.house import House
from ktm.server.limits import address_of
from ktm.server.protocol import ReviewReply
from ktm.store.store import GAME_DAYS, Finished
from ktm.table import names
from ktm.table.refusal import Refusal
from ktm.table.story import Story

_PRIVATE = {"Cache-Control": "no-store"}
_MOST_READERS = 32
_MOST_UPLOADS = 4


def review_routes(house: House) -> APIRouter:
    store, site, clock = house.store, house.site, house.clock
    routes = APIRouter(prefix="/api/reviews")
    # A long game takes seconds. One thread, with a short queue, leaves the live tables their share of the process.
    analyst = ThreadPoolExecutor(1, thread_name_prefix="review")
    readers, uploads = asyncio.Semaphore(_MOST_READERS), asyncio.Semaphore(_MOST_UPLOADS)
    recent_reply = lru_cache(maxsize=8)(_reply)  # A whole table opens its review at once.

    async def find(review_id: str) -> Finished:
        game = await store.load_game(review_id, clock.now()) if re.fullmatch("[0-9a-f]{32}", review_id) else None
        if game is None:
            raise Refusal("no_review", f"there is no such review; one is kept for {GAME_DAYS} days, unless deleted")
        return game

    async def analyse(work: Callable[[], bytes], places: asyncio.Semaphore) -> Response:
        if places.locked():
            raise Refusal("too_fast", "too many reviews are being worked out; try again in a moment")
        async with places:
            reply = await asyncio.get_running_loop().run_in_executor(analyst, work)
        return Response(reply, media_type="application/json", headers=_PRIVATE)

    @routes.post("")
    async def review_a_record(request: Request) -> Response:
        house.quotas.reviews.spend(address_of(request.scope))
        return await analyse(partial(_reply, await read_body(request, record.MAX_BYTES), None), uploads)

    @routes.get("/{review_id}")
    async def review_a_game(request: Request, review_id: str) -> Response:
        house.quotas.reviews.spend(address_of(request.scope))
        link = f"{site.home(request)}?review={review_id}"
        return await analyse(partial(recent_reply, (await find(review_id)).record, link), readers)

    @routes.get("/{review_id}/record")
    async def download(review_id: str) -> Response:
        game = await find(review_id)
        headers = {"Content-Disposition": f'attachment; filename="ktm-{review_id[:6]}.json"', **_PRIVATE}
        return Response(game.record, media_type="application/json", headers=headers)

    @routes.delete("/{review_id}", status_code=204)
    async def delete(request: Request, review_id: str) -> None:
        token = request.headers.get("authorization", "").rpartition(" ")[2]
        if credentials.key_of(token) not in (await find(review_id)).hosts.split():
            raise Refusal("not_host", "only the game's host can delete its review")
        await store.delete_game(review_id)

    return routes


def _reply(text: str | bytes, link: str | None) -> bytes:
    try:
        game = Game.from_record(Record.from_json(text))
    except ValueError as error:
        raise Refusal("bad_record", str(error)) from None
    story = Story(1, paced=True)
    story.follow(game.view(None))
    reply: ReviewReply = {
        "review": review(replace(game.record(), players=names.tidy(game.players))),
        "scenes": story.after(0, map(game.view, range(len(game.players)))),
        "link": link,
        "days": GAME_DAYS,
    }
    return to_json(reply)
