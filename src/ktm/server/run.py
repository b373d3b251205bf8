"""Running the app on a listening socket."""

import asyncio
import gc
import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from aiohttp import web

from ktm.server.app import create_app
from ktm.server.connections import LimitedConnection
from ktm.server.services import Services

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop

_EXIT_SECONDS = 3.5
_ACCEPT_PAUSE_SECONDS = 0.01

# aiohttp logs each malformed request, with which anyone could fill the log. The app logs its own faults.
_SILENT_LOG = logging.Logger("aiohttp", logging.CRITICAL)


async def serve(services: Services, listener: socket.socket, stop: asyncio.Event) -> None:
    runner = web.AppRunner(
        create_app(services), access_log=None, logger=_SILENT_LOG, shutdown_timeout=1, auto_decompress=False
    )
    async with services.running():
        await runner.setup()
        protocol = cast(web.Server, runner.server)
        accepting = asyncio.create_task(
            _accept(listener, lambda: LimitedConnection(protocol(), services.quotas.limits))
        )
        await stop.wait()
        accepting.cancel()
        await asyncio.wait([accepting])
        listener.close()
        services.rooms.stop()
        await runner.cleanup()


async def _accept(listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
    """Not `create_server`, which on Windows closes the listener for good if one client aborts as it connects."""
    loop = asyncio.get_running_loop()

    async def adopt(client: socket.socket) -> None:
        try:
            await loop.connect_accepted_socket(protocol, client)
        except OSError:
            client.close()

    listener.setblocking(False)
    async with asyncio.TaskGroup() as adopting:
        while True:
            try:
                adopting.create_task(adopt((await loop.sock_accept(listener))[0]))
            except OSError:  # That client has gone, or the process is out of files for now.
                await asyncio.sleep(_ACCEPT_PAUSE_SECONDS)


def run(services: Services, listener: socket.socket, before_exit: Callable[[], object]) -> None:
    """Takes over the process, and serves until Ctrl-C, SIGTERM or SIGHUP. It may then exit without returning."""
    _allow_many_sockets()
    sys.setswitchinterval(0.0005)  # The store's thread needs the interpreter several times for each commit.
    gc.freeze()
    # A collection stops every table, and finds few cycles. So the young ones are kept short, and the full ones rare.
    gc.set_threshold(200, 1, 20_000)
    loop, stop = new_event_loop(), asyncio.Event()

    def on_signal(*_: object) -> None:
        loop.call_soon_threadsafe(stop.set)
        # All that was shown is committed, so there is no need to wait for a database that hangs, or for a review.
        deadline = threading.Timer(_EXIT_SECONDS, os._exit, [0])
        deadline.daemon = True
        deadline.start()
        before_exit()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, on_signal)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup ignores it.
        signal.signal(signal.SIGHUP, on_signal)
    loop.run_until_complete(serve(services, listener, stop))


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (hard, 10_240):  # macOS says that there is no hard limit, and then refuses more than this.
            with suppress(ValueError, OSError):
                return resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
