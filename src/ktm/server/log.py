"""The server's log: a line a minute while anything happens, so that no client can flood it."""

import logging
import re
from collections import Counter

from ktm.store.errors import StoreError
from ktm.table.refusal import Refusal

log = logging.getLogger("ktm")

_NAMED = ("bad_origin", "busy", "crowded", "damaged", "storage", "too_fast", "too_large", "too_slow")
_NAMED_PER_REPORT = 5


class Activity:
    """What has happened since the last line."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._named: set[tuple[str, str]] = set()

    def refused(self, fault: Refusal | StoreError, address: str) -> Refusal:
        """Notes a fault, and returns what the client is to be told of it."""
        refusal = fault if isinstance(fault, Refusal) else _without_details(fault)
        self.counts[f"refused as {refusal.code}"] += 1
        case = (refusal.code, address)
        if refusal.code in _NAMED and case not in self._named and len(self._named) < _NAMED_PER_REPORT:
            self._named.add(case)
            log.warning("Refused %a: %s", address, fault)
        return refusal

    def report(self, *, tables: int, sockets: int) -> None:
        if happened := ", ".join(f"{count} {what}" for what, count in sorted(self.counts.items()) if count):
            log.info("%d tables open, %d sockets; since the last line: %s", tables, sockets, happened)
        self.counts.clear()
        self._named.clear()


def _without_details(error: StoreError) -> Refusal:
    """The driver's own words can name hosts, users and paths, so they go to the log alone."""
    why = "its disk is full" if re.search("disk is full|No space left", str(error)) else "its database is failing"
    return Refusal("storage", f"the server cannot save or load games, because {why}; try again in a moment")
