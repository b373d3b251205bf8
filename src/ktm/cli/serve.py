"""`ktm serve`."""

import os
import re
import socket
import sys
import zlib
from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Network, ip_network
from random import SystemRandom
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ktm.cli.errors import UserError
from ktm.cli.plain_text import can_show
from ktm.cli.ports import DEFAULT_PORT, PORT_FILE, listen, listen_as_before
from ktm.cli.records import data_folder

if TYPE_CHECKING:
    from ktm.store.store import Store

_EVERYWHERE = ("0.0.0.0", "::")
_DATABASE = "tables.db"
_SAME_ADDRESS = "Games are kept, and go on at the next start."
_NEW_ADDRESS = "Finish your games first. The next start has a new address, and seats do not follow it."


def serve(
    host: Annotated[str, Option(envvar="KTM_HOST", metavar="H", help="The address to listen on.")] = "0.0.0.0",
    port: Annotated[
        int | None,
        Option(envvar="KTM_PORT", metavar="P", min=0, max=65535, help=f"Default: {DEFAULT_PORT}, or one that is free."),
    ] = None,
    database: Annotated[
        str | None,
        Option(
            envvar="KTM_DATABASE",
            metavar="URL",
            help="sqlite:///path or postgresql://user@host/name. Default: in your data folder.",
        ),
    ] = None,
    public_url: Annotated[
        str | None, Option(envvar="KTM_PUBLIC_URL", metavar="URL", help="The address to put in invitations.")
    ] = None,
    root_path: Annotated[
        str, Option(envvar="KTM_ROOT_PATH", metavar="/x", help="The prefix that a reverse proxy strips.")
    ] = "",
    trusted_proxy: Annotated[
        list[str] | None,
        Option(envvar="KTM_TRUSTED_PROXY", metavar="IP", help="A proxy whose X-Forwarded-* headers are believed."),
    ] = None,
    share: Annotated[
        bool, Option("--share", envvar="KTM_SHARE", help="Get a public link for friends far away, through cloudflared.")
    ] = False,
    no_browser: Annotated[bool, Option("--no-browser", envvar="KTM_NO_BROWSER", help="Do not open a browser.")] = False,
    no_rate_limits: Annotated[
        bool, Option("--no-rate-limits", envvar="KTM_NO_RATE_LIMITS", help="For load tests: lift the limits on rates.")
    ] = False,
) -> None:
    """Run the game, and print its address and a QR code for phones."""
    import logging
    import threading
    import webbrowser
    from contextlib import ExitStack

    from ktm.cli import tunnel
    from ktm.server import addresses
    from ktm.server.app import CLIENT
    from ktm.server.clock import Clock
    from ktm.server.limits import Limits
    from ktm.server.run import run
    from ktm.server.services import Services
    from ktm.store.errors import StoreError
    from ktm.store.sqlite import file_url
    from ktm.store.store import Store

    _check_url(public_url)
    proxies = _networks(trusted_proxy or [])
    root_path = _prefix(root_path)
    if share and (public_url or root_path or no_rate_limits):
        raise UserError(
            "--share makes its own public address; leave out --public-url, --root-path and --no-rate-limits"
        )
    cloudflared = tunnel.find_cloudflared() if share else None
    if not CLIENT.is_dir():
        raise UserError("the browser client is not built; run `make play`, or install the package with pip")
    try:
        store = Store(database or file_url(data_folder() / _DATABASE))
    except StoreError as error:
        raise UserError(str(error)) from None
    with ExitStack() as opened:
        opened.callback(store.close)
        listener = _listen_for(store, host) if port is None else listen(host, port)
        after_stop = _NEW_ADDRESS if share or (port == 0 and not public_url) else _SAME_ADDRESS
        bound, port = listener.getsockname()[:2]
        is_everywhere = bound in _EVERYWHERE
        here = _url("localhost" if is_everywhere else host, port)
        own_urls = tuple(_url(address, port) for address in addresses.network_addresses()) if is_everywhere else ()
        site = addresses.Site(public_url, root_path, own_urls, proxies)
        logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
        # In a terminal, routine lines would scroll the QR code away.
        logging.getLogger("ktm").setLevel(logging.WARNING if sys.stderr.isatty() else logging.INFO)
        sharing = opened.enter_context(ExitStack())
        if cloudflared:
            target = "127.0.0.1" if is_everywhere else bound
            site.proxies += (ip_network(target),)
            sharing.enter_context(tunnel.shared(cloudflared, _url(target, port), site))
        for_phones = site.public_url or (*own_urls, here)[0]
        if not public_url and addresses.is_local(for_phones.partition("://")[2]):
            why = "this computer is on no network" if is_everywhere else f"of --host {host}"
            _announce(here, [], f"Phones cannot reach the game directly, because {why}.")
        elif cloudflared:
            _announce(here, [for_phones], tunnel.WARNING)
        else:
            _announce(here, [public_url] if public_url else own_urls or [here])
        print(f"Press Ctrl-C to stop. {after_stop}", flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()
        run(Services(store, site, Clock(), SystemRandom(), Limits(rates=not no_rate_limits)), listener, sharing.close)


def _listen_for(store: "Store", host: str) -> socket.socket:
    """Each database has its own usual port, so that a second server cannot move the first one's."""
    import asyncio

    from ktm.store.errors import StoreError

    is_default = store.name == os.path.realpath(data_folder() / _DATABASE)
    name = PORT_FILE if is_default else f"{PORT_FILE}-{zlib.crc32(os.fsencode(store.name)):08x}"
    try:
        # A shared database's tables are served by whichever process has the usual port.
        has_tables = not store.is_shared and asyncio.run(store.count()) > 0
    except StoreError as error:
        raise UserError(str(error)) from None
    return listen_as_before(host, data_folder() / name, has_tables=has_tables)


def _url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def _check_url(url: str | None) -> None:
    if url and not re.fullmatch(r"https?://[\w.:\[\]-]{1,260}(/[^\s?#]{0,500})?", url, re.IGNORECASE):
        raise UserError("--public-url must look like https://example.org/ or https://example.org/games/ktm/")


def _prefix(root_path: str) -> str:
    if not re.fullmatch(r"[\w./~-]{0,500}", root_path, re.ASCII):
        raise UserError(f"--root-path must look like /games/ktm, not {root_path!r}")
    return f"/{root_path.strip('/')}".rstrip("/")


def _networks(given: list[str]) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(network) for item in given for network in item.replace(",", " ").split())
    except ValueError as error:
        raise UserError(f"--trusted-proxy takes an address or a network such as 10.0.0.0/8: {error}") from None


def _announce(here: str, for_phones: Sequence[str], note: str = "") -> None:
    import segno

    print("King Thief Minister is ready.")
    if for_phones:
        print()
        segno.make_qr(for_phones[0]).terminal(compact=can_show("▀▄█", sys.stdout.encoding), border=2)
    print()
    if for_phones and for_phones[0] != here:
        print(f"  On phones:        {for_phones[0]}")
    if for_phones[1:]:
        print(f"  If that fails:    {', '.join(for_phones[1:])}")
    print(f"  On this computer: {here}\n")
    if note:
        print(f"{note}\n")
