"""Reading a request's body, up to a limit."""

from starlette.requests import ClientDisconnect, Request

from ktm.table.refusal import Refusal


async def read_body(request: Request, limit: int) -> bytes:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise Refusal("too_large", f"this request has at most {limit} bytes")
    except ClientDisconnect:
        raise Refusal("bad_message", "the request was cut short") from None
    return bytes(body)
