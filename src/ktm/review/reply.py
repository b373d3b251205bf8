"""What a browser gets to go through a game, from either host."""

import json
from collections.abc import Callable
from dataclasses import replace

from pydantic_core import to_json
from typing_extensions import TypedDict

from ktm.game.record import to_data
from ktm.review.findings import Review
from ktm.review.review import review
from ktm.table import names
from ktm.table.messages import Scene
from ktm.table.settings import HouseRules
from ktm.table.stored_game import replay
from ktm.table.timeline import Timeline


class ReviewReply(TypedDict):
    review: Review
    rules: HouseRules
    record: str
    scenes: list[Scene]
    link: str | None
    days: int


def review_reply(
    record: str | bytes, link: str | None, days: int, between_turns: Callable[[], None] = lambda: None
) -> bytes:
    """As JSON. `link` is the review's address if it has one, and `days` is how long the host keeps it."""
    game = replay(record)
    timeline = Timeline(1, "slow")
    timeline.follow(game.view(None))
    reply: ReviewReply = {
        "review": review(replace(game.record(), players=names.tidy(game.players)), between_turns),
        "rules": HouseRules.of(game.rules),
        "record": json.dumps(to_data(game.record())),
        "scenes": timeline.after(0, map(game.view, range(len(game.players)))),
        "link": link,
        "days": days,
    }
    return to_json(reply)
