"""JSON as people save it: any Unicode encoding, with or without a byte-order mark, in any letter case."""

import json
import re

from ktm.game.notation import quote

_STRING_OR_LITERAL = re.compile(r'"(?:[^"\\]|\\.?)*+"?|(?i:true|false|null)', re.DOTALL)


def loads(data: str | bytes) -> object:
    """Parses JSON, with its keys in lower case. Raises ValueError with one line that names the place."""
    text = (data if isinstance(data, str) else _decode(data)).lstrip("\ufeff")
    if not text.strip():
        raise ValueError("line 1: it is empty")
    text = _STRING_OR_LITERAL.sub(lambda token: token[0] if token[0][0] == '"' else token[0].lower(), text)
    try:
        return json.loads(text, object_pairs_hook=_fields, parse_int=_number)
    except json.JSONDecodeError as error:
        fault = error.msg.removesuffix(" at").removesuffix(" starting")
        raise ValueError(f"line {error.lineno}, column {error.colno}: not valid JSON ({fault})") from None
    except RecursionError:
        raise ValueError("top level: brackets are nested too deeply") from None


def _decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise ValueError(f"byte {error.start + 1}: not Unicode text; save it as UTF-8") from None


def _fields(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if (name := key.strip().lower()) in fields:
            raise ValueError(f"field {quote(name)}: it appears twice")
        fields[name] = value
    return fields


def _number(digits: str) -> int:
    if len(digits) > 18:
        raise ValueError(f"number {quote(digits)}: it is too long")
    return int(digits)
