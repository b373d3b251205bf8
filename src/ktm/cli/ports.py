"""Finding a port to listen on."""

import os
import socket
from contextlib import suppress
from pathlib import Path

from ktm.cli.errors import UserError

DEFAULT_PORT = 8642
_LAST_PORT = 65535
_TRIES = 20


def listen(host: str, port: int) -> socket.socket:
    try:
        return _bind(host, port)
    except OSError as error:
        fault = error.strerror if isinstance(error, socket.gaierror) else os.strerror(error.errno or 0)
        place = f"{host!r}, port {port}" if port else repr(host)
        raise UserError(f"cannot listen on {place}: {fault}; choose another --host or --port") from None


def listen_anywhere(host: str, memory: Path) -> socket.socket:
    """Prefers the port of the last run, because phones' open pages and saved seats belong to that address."""
    first = DEFAULT_PORT
    with suppress(OSError, ValueError):
        first = min(max(int(memory.read_text()), 1), _LAST_PORT)
    for port in range(first, min(first + _TRIES, _LAST_PORT + 1)):
        with suppress(OSError):
            listener = _bind(host, port)
            break
    else:
        listener = listen(host, 0)
    with suppress(OSError):
        memory.parent.mkdir(parents=True, exist_ok=True)
        memory.write_text(f"{listener.getsockname()[1]}\n")
    return listener


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host, port, family)[0][-1]
    except UnicodeError:
        raise socket.gaierror(socket.EAI_NONAME, "that is not a host name") from None
    both_families = host == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server(address, family=family, backlog=2048, dualstack_ipv6=both_families)
    # Connections inherit this.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener
