"""The address at which other people's phones reach this server."""

import ipaddress
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr
from starlette.requests import HTTPConnection

from ktm.game.notation import quote
from ktm.table.refusal import Refusal

# Adapters of containers, virtual machines and VPNs.
_VIRTUAL = ("br-", "bridge", "docker", "hyper-v", "tailscale", "tap", "tun", "utun", "vbox", "veth", "vir", "vm", "wg")
_HOST = re.compile(r"[\w.:\[\]-]{1,260}", re.ASCII)


@dataclass(frozen=True, slots=True)
class Site:
    public_url: str | None = None
    root_path: str = ""
    own_url: str | None = None
    """This machine's address on its network, with no path."""

    def home(self, request: HTTPConnection) -> str:
        """The front page, as the sender of this request should give it to a friend."""
        if self.public_url:
            return self.public_url.rstrip("/") + "/"
        host = request.headers.get("host", "")
        host = host if _HOST.fullmatch(host) else "localhost"
        origin = f"{'https' if request.scope['scheme'] in ('https', 'wss') else 'http'}://{host}"
        if self.own_url and (_is_local(host) or origin == self.own_url):
            return f"{self.own_url}/"  # That way passes no proxy, so it has no prefix.
        return f"{origin}{self.root_path}/"

    def check_origin(self, request: HTTPConnection) -> None:
        """Refuses what another site's page sends through a visitor's browser. Programs send no Origin."""
        if (origin := request.headers.get("origin")) is None:
            return
        theirs = origin.lower().partition("://")[2]
        names = (request.headers.get("host"), request.headers.get("x-forwarded-host"), _host_of(self.public_url or ""))
        ours = {re.sub(":(80|443)$", "", name.lower()) for name in names if name}
        if ours.isdisjoint((theirs, re.sub(r":\d+$", "", theirs))):  # Many proxies drop the port from Host.
            raise Refusal("bad_origin", f"a page at {quote(origin)} is neither this server's nor at its --public-url")

    def invitation(self, request: HTTPConnection, code: str) -> str:
        return f"{self.home(request)}?table={code}"


def network_addresses() -> list[str]:
    """This machine's addresses, with the likeliest for a phone on the same Wi-Fi first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [address for *_, address in sorted(found)]


def _host_of(url: str) -> str:
    return url.partition("://")[2].partition("/")[0]


def _is_local(host: str) -> bool:
    """Whether the name means "this machine", and so nothing to anyone else."""
    try:
        name = urlsplit(f"//{host}").hostname or "localhost"
        if name == "localhost" or name.endswith(".localhost"):
            return True
        address = ipaddress.ip_address(name)
    except ValueError:
        return False
    return address.is_loopback or address.is_unspecified
