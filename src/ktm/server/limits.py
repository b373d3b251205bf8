"""What one address, one socket and one table may use. Each limit is far above what a party needs."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakValueDictionary

import pyrate_limiter

from ktm.server.store_lock import StoreLock
from ktm.table.refusal import Refusal

_MOST_ADDRESSES = 100_000
_CHARACTERS_PER_REQUEST = 4000
_REFUSAL_SECONDS = 0.1
_GCRA = pyrate_limiter.GCRA()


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
    waiting_reviews: int = 100
    sockets_per_address: int = 1000
    sockets: int = 20_000
    spectators: int = 50
    tables: int = 100_000
    hello_seconds: float = 10
    request_seconds: float = 30
    unread_bytes: int = 2 * 1024 * 1024
    unread_events: int = 10_000


class TooFast(Refusal):
    def __init__(self, what: str, rate: Rate) -> None:
        self.seconds = max(1, round(rate.seconds))
        """After this, one more is allowed."""
        super().__init__("too_fast", f"too many {what} from your address; try again in {self.seconds} s")


class TokenBucket:
    """The library's algorithm, on the caller's clock."""

    def __init__(self, rate: Rate) -> None:
        self._rates = [pyrate_limiter.Rate(1000, round(rate.seconds * 1_000_000), rate.burst)]
        self._state = _GCRA.initial(self._rates)

    def left(self, now: float) -> int:
        return self._rates[0].burst - _GCRA.consumed(self._rates, self._state, int(now * 1000))

    def take(self, now: float, amount: int = 1) -> bool:
        self._state, decision = _GCRA.step(self._rates, self._state, int(now * 1000), amount)
        return decision.allowed


class RateLimit:
    """A bucket for each address."""

    def __init__(self, rate: Rate, what: str, now: Callable[[], float], *, is_on: bool) -> None:
        self._bucket = lru_cache(_MOST_ADDRESSES)(lambda address: TokenBucket(rate))
        self._rate, self._what, self._now, self._is_on = rate, what, now, is_on

    def check(self, address: str) -> None:
        if self._is_on and self._bucket(address).left(self._now()) < 1:
            raise TooFast(self._what, self._rate)

    def spend(self, address: str) -> None:
        if self._is_on and not self._bucket(address).take(self._now()):
            raise TooFast(self._what, self._rate)

    def spend_up_to(self, address: str, amount: int) -> None:
        if self._is_on and amount:
            bucket, now = self._bucket(address), self._now()
            bucket.take(now, min(amount, bucket.left(now)))


class Quotas:
    """What each address has used of this process."""

    def __init__(self, limits: Limits, now: Callable[[], float]) -> None:
        self.limits = limits
        self.messages = RateLimit(limits.commands_per_address, "messages", now, is_on=limits.rates)
        self.requests = RateLimit(limits.requests, "requests", now, is_on=limits.rates)
        self.new_tables = RateLimit(limits.new_tables, "new tables", now, is_on=limits.rates)
        self.reviews = RateLimit(limits.reviews, "reviews", now, is_on=limits.rates)
        self._wrong_codes = RateLimit(limits.wrong_codes, "wrong codes", now, is_on=limits.rates)
        self._guessing: WeakValueDictionary[str, StoreLock] = WeakValueDictionary()
        self._sockets: Counter[str] = Counter()
        self.sockets = 0

    def spend_on_length(self, address: str, characters: int) -> None:
        """A request for a long game counts as several."""
        self.requests.spend_up_to(address, characters // _CHARACTERS_PER_REQUEST)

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
        Codes without one are tried one at a time, so that sending many at once gains nothing.
        """
        loop = asyncio.get_running_loop()
        takes_turns = self.limits.rates and not has_token
        async with self._guessing.setdefault(address, StoreLock()).hold() if takes_turns else nullcontext():
            if not has_token:
                self._wrong_codes.check(address)
            began = loop.time()
            try:
                yield
            except Refusal as refusal:
                if refusal.code in ("no_table", "bad_token"):
                    try:
                        self._wrong_codes.spend(address)
                    except Refusal:  # Otherwise the time that this took would tell whether there was a table to load.
                        await asyncio.sleep(began + _REFUSAL_SECONDS - loop.time())
                        raise
                raise
            finally:
                self.spend_on_length(address, size())
