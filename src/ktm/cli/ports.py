"""Finding a port to listen on."""

import os
import socket
from contextlib import suppress
from pathlib import Path

from ktm.cli.errors import UserError

DEFAULT_PORT = 8642
PORT_FILE = "port"
"""The default database's port. Another database starts from it too."""
_LAST_PORT = 65535
_TRIES = 20


def listen(host: str, port: int, advice: str = "choose another --host or --port") -> socket.socket:
    try:
        return _bind(host, port)
    except OSError as error:
        fault = error.strerror if isinstance(error, socket.gaierror) else os.strerror(error.errno or 0)
        place = f"{host!r}, port {port}" if port else repr(host)
        raise UserError(f"cannot listen on {place}: {fault}; {advice}") from None


def listen_as_before(host: str, port_file: Path, *, has_tables: bool) -> socket.socket:
    """Keeps to the port of the last run while there are tables, because phones' saved seats belong to that address."""
    usual = _read_port(port_file) or _read_port(port_file.with_name(PORT_FILE))
    if usual and has_tables:
        why = "tables wait at that port, and phones would not find their seats at another"
        advice = f"{why}. Free it, give --port, or move for good by writing a port in {port_file}"
        listener = listen(host, usual, advice)
    else:
        listener = _first_free(host, usual or DEFAULT_PORT)
    if (port := listener.getsockname()[1]) != _read_port(port_file):
        with suppress(OSError):
            port_file.parent.mkdir(parents=True, exist_ok=True)
            port_file.write_text(f"{port}\n")
    return listener


def _first_free(host: str, first: int) -> socket.socket:
    for port in range(first, min(first + _TRIES, _LAST_PORT + 1)):
        with suppress(OSError):
            return _bind(host, port)
    return listen(host, 0)


def _read_port(port_file: Path) -> int | None:
    with suppress(OSError, ValueError):
        if 0 < (port := int(port_file.read_text())) <= _LAST_PORT:
            return port
    return None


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
