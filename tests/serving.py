"""The real server in a thread of the test's own process, and a small client for it."""

import asyncio
import json
import socket
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from itertools import count
from random import Random, SystemRandom
from typing import NamedTuple
from urllib.parse import quote

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from ktm import Character
from ktm.server.addresses import Site
from ktm.server.clock import Clock
from ktm.server.limits import Limits
from ktm.server.run import new_event_loop, serve
from ktm.server.services import Services
from ktm.store.sqlite import file_url
from ktm.store.store import Store
from tests.databases import sql

PATIENCE = 20
"""Real seconds before a test gives up on the server. A passing test never waits them out."""

DEAL = "king thief minister executioner sheriff peasant"
"""Three players hold the King, the Minister and the Sheriff."""


class HandClock(Clock):
    """Stands still until `advance`."""

    def __init__(self):
        super().__init__()
        self.loop = None
        self._now = 1_800_000_000.0
        self._jumped = 0
        self._timers = {}
        self._order = count()

    def now(self):
        return self._now

    def call_at(self, when, job):
        if when <= self._now:
            self.begin(job)
            return lambda: None
        key = (when, next(self._order))
        self._timers[key] = job
        return lambda: self._timers.pop(key, None)

    def jump(self, seconds):
        """Time passes, and no timer fires."""
        self._now += seconds
        self._jumped += seconds

    def stopwatch(self):
        return self._jumped

    def advance(self, seconds):
        """Fires the timers that fall due, in order, and returns once their work is committed."""
        if self.loop:
            asyncio.run_coroutine_threadsafe(self.pass_time(seconds), self.loop).result(PATIENCE)
        else:
            self._now += seconds

    async def pass_time(self, seconds):
        end = self._now + seconds
        while True:
            while self._running:
                await asyncio.gather(*self._running)
                await asyncio.sleep(0)
            if not self._timers or (first := min(self._timers))[0] > end:
                break
            self._now = max(self._now, first[0])
            self.begin(self._timers.pop(first))
        self._now = end


class LoadedDice(Random):
    """Fair, except for what `load` has set. Each outcome that is set is used once."""

    def __init__(self):
        super().__init__()
        self.load()

    def load(self, starter=None, deal=None, shuffles=(), bot_seed=None):
        self._starter, self._deal, self._shuffles, self._bot_seed = starter, deal, list(shuffles), bot_seed

    def randrange(self, stop):
        starter, self._starter = self._starter, None
        return SystemRandom().randrange(stop) if starter is None else starter

    def choice(self, seats):
        """Who has seat 0 at four or five: the first, so that a test knows where everyone sits."""
        return seats[0]

    def sample(self, population, k):
        deal, self._deal = self._deal, None
        if deal is None:
            return SystemRandom().sample(population, k)
        return [Character(card) for card in (deal.split() if isinstance(deal, str) else deal)]

    def random(self):
        return float(not self._shuffles.pop(0)) if self._shuffles else super().random()

    def getrandbits(self, k):
        seed, self._bot_seed = self._bot_seed, None
        return super().getrandbits(k) if seed is None else seed


class Client:
    """One WebSocket. It keeps all that it has read: `frames` as sent, the newest `state`, and every event."""

    def __init__(self, websocket):
        self.websocket = websocket
        self.frames = []
        self.events = []
        self.state = None

    @property
    def prompt(self):
        return self.state["prompt"]

    def send(self, type, **fields):
        self.websocket.send(json.dumps({"type": type, **fields}))

    def receive(self):
        self.frames.append(self.websocket.recv(PATIENCE))
        message = json.loads(self.frames[-1])
        if message["type"] == "state":
            self.state = message
            self.events += message["events"]
        return message

    def sync(self):
        """Reads all that the server has to say so far, and returns it."""
        self.send("ping")
        return list(iter(self.receive, {"type": "pong"}))

    def look(self):
        """The present state."""
        self.sync()
        return self.state

    def until(self, condition):
        """Reads until the state meets the condition."""
        while not (self.state and condition(self.state)):
            self.receive()
        return self.state

    def do(self, type, **fields):
        """Sends a command that must be accepted, and returns the state after it."""
        self.send(type, **fields)
        errors = [message for message in self.sync() if message["type"] == "error"]
        assert not errors, errors
        return self.state

    def refused(self, type, **fields):
        """Sends a command that must be refused, and returns the error."""
        self.send(type, **fields)
        (error,) = [message for message in self.sync() if message["type"] == "error"]
        return error

    def move(self, move, **fields):
        return self.do("move", prompt=self.look()["prompt"]["id"], move=move, **fields)

    def last_words(self):
        """Reads until the server closes the socket, and returns its last message."""
        try:
            while True:
                self.receive()
        except ConnectionClosed:
            return json.loads(self.frames[-1])

    def close(self):
        self.websocket.close()


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    def json(self):
        return json.loads(self.body)


class Address:
    """The way to a server on a loopback port, in this process or another."""

    def __init__(self, port):
        self.port = port
        self._sockets = ExitStack()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def request(self, method, path, body=None, headers=None, timeout=PATIENCE):
        """A body that is not bytes is sent as JSON."""
        body = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=timeout)) as connection:
            connection.request(method, "/" + quote(path, safe="/?=&%"), body, headers or {})
            reply = connection.getresponse()
            return Reply(reply.status, {name.lower(): value for name, value in reply.getheaders()}, reply.read())

    def create(self, name, **body):
        reply = self.request("POST", "api/tables", {"name": name, **body})
        assert reply.status == 200, reply.body
        return reply.json()["code"], reply.json()["token"]

    def join(self, code, name):
        reply = self.request("POST", f"api/tables/{code}/players", {"name": name})
        assert reply.status == 200, reply.body
        return reply.json()["token"]

    def open(self, code, *, host=None, headers=None):
        """A socket that has not said hello. `host` is only what the request calls the server."""
        url = f"ws://{host or f'127.0.0.1:{self.port}'}/api/tables/{quote(code)}/socket"
        line = socket.create_connection(("127.0.0.1", self.port))
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        websocket = connect(url, sock=line, additional_headers=headers, ping_interval=None, max_queue=None)
        return Client(self._sockets.enter_context(websocket))

    def connect(self, code, token=None, **how):
        """A socket that has said hello and has its first state. Without a token, a spectator."""
        client = self.open(code, **how)
        client.send("hello", **({"token": token} if token else {}))
        first = client.receive()
        assert first["type"] == "state", first
        return client

    def hang_up(self):
        self._sockets.close()


class Server(Address):
    """Use it in a `with`. `database` is an address, or the folder for a SQLite file.

    Its rates have no limit unless a test gives them one, because allowances do not refill while its clock stands still.
    """

    def __init__(self, database, *, real_clock=False, port=0, limits=None, **site):
        super().__init__(port)
        self.database = database if isinstance(database, str) else file_url(database / "tables.db")
        self.clock = Clock() if real_clock else HandClock()
        self._limits = limits or Limits(rates=False)
        self._site = Site(**site)
        self._dice = LoadedDice()
        self._thread = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def deal(self, starter=None, deal=None, shuffles=(), bot_seed=0):
        """Sets the next game's chance. `deal` is spots A to F; a shuffle is True if it swaps."""
        self._dice.load(starter, deal, shuffles, bot_seed)

    def start(self):
        self.listener = listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self._services = Services(Store(self.database), self._site, self.clock, self._dice, self._limits)
        self._stop = asyncio.Event()
        runner = asyncio.Runner(loop_factory=new_event_loop)
        begun = threading.Event()

        def run():
            with runner:
                self.clock.loop = runner.get_loop()
                begun.set()
                runner.run(serve(self._services, listener, self._stop))

        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()
        begun.wait(PATIENCE)
        assert self.request("GET", "healthz").status == 200

    def stop(self):
        if self._thread:
            self.clock.loop.call_soon_threadsafe(self._stop.set)
            self._thread.join(PATIENCE)
            assert not self._thread.is_alive()
            self._thread = self.clock.loop = None
            self._services.store.close()
            self.hang_up()

    def clean_up(self):
        """What the server does by itself every minute."""
        asyncio.run_coroutine_threadsafe(self._services.clean_up(), self.clock.loop).result(PATIENCE)

    def sql(self, statement, **values):
        return sql(self.database, statement, **values)

    def restart(self):
        """On the same port and database."""
        self.stop()
        self.start()
