"""The requests and messages that are the server's own, and the reading of all that clients send."""

from functools import lru_cache
from typing import Annotated, Literal, TypeAlias, TypeVar

import orjson
from pydantic import Field, StrictBool, TypeAdapter, ValidationError
from pydantic_core import to_json
from typing_extensions import TypedDict

from ktm.game.notation import quote
from ktm.game.seating import MAX_PLAYERS
from ktm.review.findings import Review
from ktm.table.commands import Command, Level, Text
from ktm.table.messages import Scene, State
from ktm.table.refusal import Code, Refusal
from ktm.table.settings import Closed, Settings, Terms

T = TypeVar("T")

MAX_BYTES = 4096
"""For a request's body and for a socket's message."""


class NewTable(Closed):
    name: Text
    bots: list[Level] = Field(default=[], max_length=MAX_PLAYERS - 1)
    bot_names: list[Text] = Field(default=[], max_length=MAX_PLAYERS)
    settings: Settings = Settings()
    start: StrictBool = False
    tutorial: StrictBool = False


class NewPlayer(Closed):
    name: Text
    token: Annotated[str, Field(min_length=32, max_length=100)] | None = None


class Hello(Closed):
    type: Literal["hello"]
    token: Text | None = None


class Ping(Closed):
    type: Literal["ping"]


class AskHint(Closed):
    type: Literal["hint"]


class Pong(TypedDict):
    type: Literal["pong"]


class Hint(TypedDict):
    type: Literal["hint"]
    prompt: int
    move: str


class Error(TypedDict):
    type: Literal["error"]
    code: Code
    message: str


class ReviewReply(TypedDict):
    review: Review
    scenes: list[Scene]
    link: str | None
    days: int


ClientMessage: TypeAlias = Hello | Ping | AskHint | Command
ServerMessage: TypeAlias = State | Hint | Pong | Error

NEW_TABLE = TypeAdapter(NewTable)
NEW_PLAYER = TypeAdapter(NewPlayer)
CLIENT_MESSAGE: TypeAdapter[ClientMessage] = TypeAdapter(Annotated[ClientMessage, Field(discriminator="type")])


def read(shape: TypeAdapter[T], data: bytes) -> T:
    """Raises a Refusal that names the first field at fault."""
    if len(data) > MAX_BYTES:
        raise Refusal("too_large", f"a message has at most {MAX_BYTES} bytes")
    try:
        return shape.validate_json(data)
    except ValidationError as invalid:
        fault = invalid.errors(include_url=False, include_input=False)[0]
        place, why = list(fault["loc"]), fault["msg"]
        if fault["type"] == "extra_forbidden":
            why = f"there is no field {quote(str(place.pop()))}"
        # The place also lists the branches of unions, which mean nothing to the sender.
        path = ".".join(str(part) for part in place if isinstance(part, int) or part.isidentifier())
        raise Refusal("bad_message", f"{path or 'message'}: {why}"[:400]) from None


def write(message: ServerMessage) -> str:
    return orjson.dumps(message, _written_once, orjson.OPT_PASSTHROUGH_DATACLASS).decode()


@lru_cache(maxsize=256)
def _written_once(part: Settings | Terms) -> orjson.Fragment:
    return orjson.Fragment(to_json(part))


def error(refusal: Refusal) -> Error:
    return {"type": "error", "code": refusal.code, "message": str(refusal)}
