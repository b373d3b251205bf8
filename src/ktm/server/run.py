"""Running the app on a socket."""

import asyncio
import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from types import FrameType

import uvicorn

from ktm.server.app import create_app
from ktm.server.collector import Collector
from ktm.server.connections import HttpConnection, SocketConnection, with_limits
from ktm.server.house import House
from ktm.server.protocol import MAX_BYTES

_EXIT_SECONDS = 3.5


class WebServer(uvicorn.Server):
    def __init__(self, house: House, trusted_proxies: Sequence[str] = ()) -> None:
        self._house = house
        self._collector: Collector | None = None
        logging.getLogger("uvicorn.error").addFilter(_is_our_fault)
        super().__init__(
            uvicorn.Config(
                create_app(house),
                root_path=house.site.root_path,
                forwarded_allow_ips=["127.0.0.1", "::1", "::ffff:127.0.0.1", *trusted_proxies],
                http=with_limits(HttpConnection, house.quotas.limits),
                ws=with_limits(SocketConnection, house.quotas.limits),
                ws_max_size=16 * MAX_BYTES,  # Up to here, a long message gets a reason and not just a closed socket.
                ws_per_message_deflate=False,  # It costs about 50 KiB a socket.
                ws_ping_interval=20,
                ws_ping_timeout=10,
                timeout_graceful_shutdown=2,
                access_log=False,
                log_config=None,
                log_level="error",  # Its warnings are about bad requests, with which anyone could fill the log.
                server_header=False,
            )
        )

    def own_the_process(self, listener: socket.socket) -> None:
        """Serves until Ctrl-C or SIGTERM."""
        _allow_many_sockets()
        self._collector = Collector()
        sys.setswitchinterval(0.0005)  # The store's thread needs the interpreter several times for each commit.
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # uvicorn raises it again once it has stopped.
        with suppress(KeyboardInterrupt):
            self.run([listener])

    async def on_tick(self, counter: int) -> bool:
        if self._collector:
            self._collector.step()
        return await super().on_tick(counter)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        # All that was shown is committed, so there is no need to wait for a database that hangs, or for a review.
        deadline = threading.Timer(_EXIT_SECONDS, os._exit, [0])
        deadline.daemon = True
        deadline.start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._house.rooms.stop()
        await super().shutdown(sockets)


def _is_our_fault(line: logging.LogRecord) -> bool:
    """Not a client's bad bytes, nor a request that was cut off at shutdown."""
    was_cancelled = line.exc_info and line.exc_info[0] is asyncio.CancelledError
    return not (was_cancelled or str(line.msg).startswith("Invalid UTF-8"))


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (hard, 10_240):  # macOS says that there is no hard limit, and then refuses more than this.
            with suppress(ValueError, OSError):
                return resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
