import io
import re
import struct
from html import unescape

import ifaddr
import pytest
import segno
from aiohttp.test_utils import make_mocked_request

from ktm.server import addresses
from ktm.server.addresses import Site
from tests.serving import Server

OWN_URLS = OWN, OTHER = ("http://192.168.1.5:8642", "http://10.0.0.7:8642")


@pytest.mark.parametrize(
    ("site", "host", "home"),
    [
        (Site(own_urls=OWN_URLS), "localhost:8642", f"{OWN}/"),
        (Site(own_urls=OWN_URLS), "127.0.0.1:8642", f"{OWN}/"),
        (Site(own_urls=OWN_URLS), "[::1]:8642", f"{OWN}/"),
        (Site(own_urls=OWN_URLS), "0.0.0.0:8642", f"{OWN}/"),
        (Site(own_urls=OWN_URLS), '"><script>', f"{OWN}/"),
        (Site(own_urls=OWN_URLS), "x" * 5000, f"{OWN}/"),
        (Site(own_urls=OWN_URLS), "laptop.test:8642", "http://laptop.test:8642/"),
        (Site(own_urls=OWN_URLS, root_path="/ktm"), "example.org", "http://example.org/ktm/"),
        (Site(own_urls=OWN_URLS, root_path="/ktm"), "localhost:8080", f"{OWN}/"),
        (Site(own_urls=OWN_URLS, root_path="/ktm"), "192.168.1.5:8642", f"{OWN}/"),
        (Site(own_urls=OWN_URLS, root_path="/ktm"), "10.0.0.7:8642", f"{OTHER}/"),
        (Site("https://example.org/ktm", own_urls=OWN_URLS), "laptop.test", "https://example.org/ktm/"),
        (Site(), "127.0.0.1:8642", "http://127.0.0.1:8642/"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_an_invitation_has_an_address_that_a_friend_can_reach(site, host, home):
    request = make_mocked_request("GET", "/", {"Host": host})
    assert site.invitation(request, "481203") == f"{home}?table=481203"


@pytest.mark.parametrize(
    ("name", "address", "prefix"),
    [
        ("docker0", "172.17.0.1", 16),
        ("vboxnet0", "192.168.56.1", 24),
        ("wg0", "192.168.9.2", 24),
        ("office", "192.168.9.2", 32),
        # On Windows, ifaddr gives the driver's description.
        ("WireGuard Tunnel", "192.168.9.2", 24),
        ("Cloudflare WARP Interface Tunnel", "172.16.0.2", 32),
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1", 24),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", 24),
        ("Hyper-V Virtual Ethernet Adapter", "172.20.48.1", 20),
        ("TAP-Windows Adapter V9", "10.8.0.6", 24),
        ("ZeroTier Virtual Port", "192.168.191.20", 24),
    ],
)
def test_the_home_networks_address_comes_before_those_of_vpns_hotspots_and_containers(
    monkeypatch, name, address, prefix
):
    found = [(name, address, prefix), ("lo", "127.0.0.1", 8), ("Intel(R) Wi-Fi 6 AX201 160MHz", "172.20.10.3", 28)]
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, prefix, name)]) for name, ip, prefix in found]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert addresses.network_addresses() == ["172.20.10.3", address]


def drawing_of(text):
    picture = io.BytesIO()
    segno.make_qr(text).save(picture, kind="svg", border=3)
    return re.search(rb' d=".*?"', picture.getvalue())[0]


def test_only_someone_at_the_servers_own_computer_is_offered_its_other_addresses(tmp_path):
    usual, other = (f"{url}/?table=481203" for url in OWN_URLS)
    with Server(tmp_path, own_urls=OWN_URLS) as server:

        def get(path, **headers):
            return server.request("GET", f"api/tables/481203/{path}", headers=headers)

        assert get("invitations").json() == {"invitations": [usual, other]}
        assert get("invitations", **{"X-Forwarded-For": "192.0.2.7"}).json() == {"invitations": [usual]}
        assert get("invitations", Host="192.168.1.5:8642").json() == {"invitations": [usual]}
        assert drawing_of(other) in get(f"qr.svg?for={other}").body
        assert drawing_of(usual) in get("qr.svg?for=https://elsewhere.example/").body


def test_behind_a_proxy_under_a_sub_path_the_page_socket_invitation_and_qr_code_all_work(tmp_path):
    proxy = {"X-Forwarded-Proto": "https"}
    with Server(tmp_path, root_path="/games/ktm") as server:
        code, token = server.create("Ava")
        invitation = server.connect(code, token, host="example.org", headers=proxy).state["invitation"]
        page = server.request("GET", "", headers=proxy | {"Host": "example.org"}).body.decode()
        script = server.request("GET", re.search(r'src="\./(.*?\.js)"', page)[1])
        picture = server.request("GET", f"api/tables/{code}/qr.svg", headers=proxy | {"Host": "example.org"})
    assert invitation == f"https://example.org/games/ktm/?table={code}"
    assert 'content="https://example.org/games/ktm/preview.png"' in page
    assert (script.status, "immutable" in script.headers["cache-control"]) == (200, True)
    assert drawing_of(invitation) in picture.body


def test_a_links_preview_is_complete_and_leads_to_the_same_table(server):
    def preview(path):
        page = server.request("GET", path).body.decode()
        return {name: unescape(value) for name, value in re.findall(r'property="og:(.*?)" content="(.*?)">', page)}

    tags = preview("?table=481203&fbclid=x1")
    assert all(tags[name] for name in ("title", "type", "description", "site_name", "image:alt"))
    assert (tags["url"], preview("")["url"]) == (f"{server.url}?table=481203", server.url)
    assert preview('?review="><b>')["url"] == f"{server.url}?review=%22%3E%3Cb%3E"
    image = server.request("GET", tags["image"].removeprefix(server.url))
    assert image.headers["content-type"] == tags["image:type"]
    assert struct.unpack(">II", image.body[16:24]) == (int(tags["image:width"]), int(tags["image:height"]))


@pytest.mark.parametrize("path", ["", "index.html", "?table=481203", "manifest.webmanifest"])
def test_files_without_a_hash_in_their_name_are_checked_on_each_visit(server, path):
    reply = server.request("GET", path)
    assert (reply.status, reply.headers["cache-control"], b"{{" in reply.body) == (200, "no-cache", False)


@pytest.mark.parametrize("path", ["docs", "assets/missing.js", "../app.py", "%2e%2e/app.py", "%00"])
def test_nothing_but_the_clients_files_is_served(server, path):
    assert server.request("GET", path).status == 404


@pytest.mark.parametrize(
    ("path", "location"),
    [
        ("481203", "./?table=481203"),
        ("%3Ftable=481203", "./?table=481203"),
        ("table/481203/", "../../?table=481203"),
        ("join?table=481203", "./?table=481203"),
        (").", "./"),
        ("licences.md", None),
    ],
)
def test_a_browser_at_a_mangled_path_is_sent_to_its_table_or_the_front_page(server, path, location):
    reply = server.request("GET", path, headers={"Accept": "text/html,*/*"})
    assert (reply.status, reply.headers.get("location")) == (302 if location else 200, location)
