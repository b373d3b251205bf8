"""`ktm serve`."""

import re
import sys
from random import SystemRandom
from typing import Annotated

from typer import Option

from ktm.cli.errors import UserError
from ktm.cli.plain_text import can_show
from ktm.cli.ports import DEFAULT_PORT, listen, listen_anywhere
from ktm.cli.records import data_folder

_EVERYWHERE = ("0.0.0.0", "::")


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
    no_browser: Annotated[bool, Option("--no-browser", envvar="KTM_NO_BROWSER", help="Do not open a browser.")] = False,
    no_rate_limits: Annotated[
        bool, Option("--no-rate-limits", envvar="KTM_NO_RATE_LIMITS", help="For load tests: lift the limits on rates.")
    ] = False,
) -> None:
    """Run the game, and print its address and a QR code for phones."""
    import logging
    import threading
    import webbrowser
    from contextlib import closing

    from ktm.server import addresses, pages
    from ktm.server.clock import Clock
    from ktm.server.house import House
    from ktm.server.limits import Limits
    from ktm.server.run import WebServer
    from ktm.store.errors import StoreError
    from ktm.store.sqlite import file_url
    from ktm.store.store import Store

    _check_url(public_url)
    proxies = _networks(trusted_proxy or [])
    root_path = _prefix(root_path)
    if not pages.CLIENT.is_dir():
        raise UserError("the browser client is not built; run `make play`, or install the package with pip")
    folder = data_folder()
    try:
        store = Store(database or file_url(folder / "tables.db"))
    except StoreError as error:
        raise UserError(str(error)) from None
    listener = listen_anywhere(host, folder / "port") if port is None else listen(host, port)

    def url(name: str) -> str:
        return f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}"

    here = url("localhost" if host in _EVERYWHERE else host)
    network = addresses.network_addresses() if host in _EVERYWHERE else []
    site = addresses.Site(public_url, root_path, url(network[0]) if network else None)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    # In a terminal, routine lines would scroll the QR code away.
    logging.getLogger("ktm").setLevel(logging.WARNING if sys.stderr.isatty() else logging.INFO)
    server = WebServer(House(store, site, Clock(), SystemRandom(), Limits(rates=not no_rate_limits)), proxies)
    _announce(here, public_url or site.own_url or here)
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()
    with closing(store):
        server.own_the_process(listener)


def _check_url(url: str | None) -> None:
    if url and not re.fullmatch(r"https?://[\w.:\[\]-]{1,260}(/[^\s?#]{0,500})?", url, re.IGNORECASE):
        raise UserError("--public-url must look like https://example.org/ or https://example.org/games/ktm/")


def _prefix(root_path: str) -> str:
    if not re.fullmatch(r"[\w./~-]{0,500}", root_path, re.ASCII):
        raise UserError(f"--root-path must look like /games/ktm, not {root_path!r}")
    return f"/{root_path.strip('/')}".rstrip("/")


def _networks(given: list[str]) -> list[str]:
    import ipaddress

    networks = [network for item in given for network in item.replace(",", " ").split()]
    for network in networks:
        try:
            ipaddress.ip_network(network)
        except ValueError:
            raise UserError(
                f"--trusted-proxy takes an address or a network such as 10.0.0.0/8, not {network!r}"
            ) from None
    return networks


def _announce(here: str, for_phones: str) -> None:
    import segno

    print("King Thief Minister is ready.\n")
    segno.make_qr(for_phones).terminal(compact=can_show("▀▄█", sys.stdout.encoding), border=2)
    if for_phones != here:
        print(f"\n  On phones:        {for_phones}", end="")
    print(
        f"\n  On this computer: {here}\n\nPress Ctrl-C to stop. Games are kept, and go on at the next start.",
        flush=True,
    )
