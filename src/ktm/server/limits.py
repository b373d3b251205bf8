"""What one address, one socket and one table may use. Each limit is far above what a party needs."""

import asyncio
import ipaddress
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass

from starlette.types import Scope

from ktm.table.refusal import Refusal

_MOST_ADDRESSES = 100_000
_CHARACTERS_PER_REQUEST = 4000
_REFUSAL_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class Rate:
    """`burst` at once, and then one more every `seconds`."""

    burst: int
    seconds: float


@dataclass(frozen=True, slots=True)
class Limits:
    rates: bool = True
    """False lifts every Rate, and `sockets_per_address`."""
    commands: Rate = Rate(500, 0.02)
    socket_bytes: Rate = Rate(128 * 1024, 1 / (16 * 1024))
    commands_per_address: Rate = Rate(10_000, 0.001)
    requests: Rate = Rate(1000, 0.05)
    new_tables: Rate = Rate(100, 30)
    wrong_codes: Rate = Rate(30, 10)
    reviews: Rate = Rate(100, 5)
    sockets_per_address: int = 1000
    sockets: int = 20_000
    spectators: int = 50
    tables: int = 100_000
    hello_seconds: float = 10
    request_seconds: float = 30
    unread_bytes: int = 2 * 1024 * 1024


class Allowance:
    """A bucket that fills at a rate. It can go into debt, so spending many at once gains nothing in the long run."""

    __slots__ = ("_full_at", "_rate")

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._full_at = 0.0

    def left(self, now: float) -> int:
        return self._rate.burst - max(0, round((self._full_at - now) / self._rate.seconds))

    def spend(self, now: float, amount: int = 1) -> None:
        self._full_at = max(self._full_at, now) + amount * self._rate.seconds


class Meter:
    """An allowance for each address."""

    def __init__(self, rate: Rate | None, what: str, now: Callable[[], float]) -> None:
        self._rate, self._what, self._now = rate, what, now
        self._allowances: dict[str, Allowance] = {}

    def check(self, address: str) -> None:
        allowance = self._allowances.get(address)
        if self._rate and allowance and (left := allowance.left(self._now())) < 1:
            wait = max(1, round((1 - left) * self._rate.seconds))
            raise Refusal("too_fast", f"too many {self._what} from your address; try again in {wait} s")

    def charge(self, address: str, amount: int = 1) -> None:
        if self._rate:
            # The address goes to the end, so that those unheard of for longest are the ones forgotten.
            self._allowances[address] = allowance = self._allowances.pop(address, None) or Allowance(self._rate)
            allowance.spend(self._now(), amount)
            if len(self._allowances) > _MOST_ADDRESSES:
                self._allowances = dict(list(self._allowances.items())[_MOST_ADDRESSES // 2 :])

    def spend(self, address: str) -> None:
        self.check(address)
        self.charge(address)


class Quotas:
    """What each address has used of this process."""

    def __init__(self, limits: Limits, now: Callable[[], float]) -> None:
        def meter(rate: Rate, what: str) -> Meter:
            return Meter(rate if limits.rates else None, what, now)

        self.limits = limits
        self.messages = meter(limits.commands_per_address, "messages")
        self.requests = meter(limits.requests, "requests")
        self.new_tables = meter(limits.new_tables, "new tables")
        self.reviews = meter(limits.reviews, "reviews")
        self._wrong_codes = meter(limits.wrong_codes, "wrong codes")
        self._sockets: Counter[str] = Counter()
        self.sockets = 0

    @contextmanager
    def socket(self, address: str) -> Iterator[None]:
        self.requests.spend(address)
        if self.sockets >= self.limits.sockets:
            raise Refusal("busy", f"this server has {self.sockets} connections, and takes no more; try again later")
        if self.limits.rates and self._sockets[address] >= self.limits.sockets_per_address:
            raise Refusal("too_fast", f"your address has {self._sockets[address]} connections, which is the limit")
        self._sockets[address] += 1
        self.sockets += 1
        try:
            yield
        finally:
            self.sockets -= 1
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]

    @asynccontextmanager
    async def opening(self, address: str, size: Callable[[], int], *, has_token: bool = False) -> AsyncIterator[None]:
        """Wraps a visitor's first use of a table. Loading one replays its game, so a long one counts for more.

        Past the limit on wrong codes, right and wrong ones get the same answer. A good token still gets its seat back.
        """
        if not has_token:
            self._wrong_codes.check(address)
        began = asyncio.get_running_loop().time()
        try:
            yield
        except Refusal as refusal:
            if refusal.code in ("no_table", "bad_token"):
                if has_token:
                    await self._check_slowly(address, began + _REFUSAL_SECONDS)
                self._wrong_codes.charge(address)
            raise
        finally:
            self.requests.charge(address, size() // _CHARACTERS_PER_REQUEST)

    async def _check_slowly(self, address: str, until: float) -> None:
        """Otherwise the time that a refusal took would tell whether there was a table to load."""
        try:
            self._wrong_codes.check(address)
        except Refusal:
            await asyncio.sleep(until - asyncio.get_running_loop().time())
            raise


def address_of(scope: Scope) -> str:
    """One subscriber has a whole /64 of IPv6."""
    host: str = (scope.get("client") or ("",))[0]
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host[:64]
    return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))
