"""Bringing a table's stored JSON up to date, for the server and the pocket app alike.

Each step takes the plain data of one format to the next. It names no class, so that it stays true as they change.
A new house rule or bot needs no step: a missing rule takes its default, and an unknown rule or bot is refused.
"""

from collections.abc import Callable
from itertools import takewhile
from typing import Any, TypeAlias

Data: TypeAlias = dict[str, Any]


def upgraded(table: Any) -> Any:
    """Raises ValueError if it is damaged. What is not in an earlier format is left as it is."""
    try:
        while step := _STEPS.get(table["format"]):
            step(table)
            table["format"] += 1
    except (LookupError, TypeError, AttributeError) as fault:
        raise ValueError(f"it is not a whole table: {fault!r}") from None
    return table


def _from_format_1(table: Data) -> None:
    roster, match = table["roster"], table["match"]
    table["access"] = "locked" if table["locked"] else "open"
    roster["host"], roster["takeover"] = roster["owner"], None
    roster["removals"] = [{"key": key, "player": None, "for_good": False} for key in roster.get("removed", [])]
    everyone = roster["seats"] + roster["waiting"] + roster.get("requests", [])
    for key, device in roster["devices"].items():
        device["came"] = min(player["id"] for player in everyone if player["device"] == key)
        # It is not known who had come when someone went away. Whoever has no seat yet counts as later.
        device["met"] = max((player["id"] for player in roster["seats"]), default=0)
    if table["paused"] and not table.get("paused_by"):
        table["paused_by"] = roster["devices"][roster["host"]]["came"] if roster["host"] else everyone[0]["id"]
    if table.get("last_game"):
        table["last_game"]["winners"] = []
    if not match:
        return
    table["last_seating"] = [player["id"] for player in roster["seats"]]
    if match["scripted"]:
        is_first_release = match["game"]["moves"][12:13] == ["rotate left"]
        script = _OPENING + ("rotate left, rotate left, " if is_first_release else _MIDDLE) + _ENDING
        match["script"] = [[*step.split(":"), None][:2] for step in script.split(", ")]
    match["is_practice"] = match["scripted"] or match.get("is_practice", False)
    if (prompt := match["prompt"]) and prompt["question"] in ("challenge", "call") and not prompt.get("bots_first"):
        # People were asked only once the bots before them had passed.
        bots = takewhile(lambda seat: roster["seats"][seat]["bot"], prompt["seats"])
        prompt["answers"] |= {str(seat): "pass" for seat in bots}


# The tutorials of format 1, each move with its lesson.
_OPENING = (
    "look F:look, look B, look C, rotate left:rotate, thief, challenge, king, challenge:challenge, king:claim, "
    "challenge, pass, pass, "
)
_MIDDLE = (
    "rotate right, peek, peek:peek, peek, sheriff A, pass:believe, pass, rotate across:across, rotate left, "
    "rotate right, "
)
_ENDING = "peasant:peasant, name king thief:name"

_STEPS: dict[int, Callable[[Data], None]] = {1: _from_format_1}
