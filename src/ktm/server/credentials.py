"""Table codes, which are shared, and tokens, which are secret."""

import hashlib
import re
import secrets

from ktm.game.notation import quote
from ktm.table.names import ascii_digits
from ktm.table.refusal import Refusal
from ktm.table.roster import Key


def new_code() -> str:
    return str(100_000 + secrets.randbelow(900_000))


def read_code(typed: str) -> str:
    """Accepts Persian and Arabic digits, and stray spaces and direction marks."""
    code = re.sub(r"[\s\u200c-\u200f\u202a-\u202e\u2066-\u2069-]", "", ascii_digits(typed[:60]))
    if not re.fullmatch("[0-9]{6}", code):
        raise Refusal("no_table", f"a table's code has six digits, unlike {quote(typed)}")
    return code


def new_token() -> str:
    return secrets.token_urlsafe(24)


def key_of(token: str) -> Key:
    """Only this is stored, so a copy of the database seats nobody."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]
