import io
import re
from types import SimpleNamespace

import pytest
import segno
from starlette.requests import HTTPConnection

from ktm.server import addresses
from ktm.server.addresses import Site
from tests.serving import Server

OWN = "http://192.168.1.5:8642"


@pytest.mark.parametrize(
    ("site", "host", "home"),
    [
        (Site(own_url=OWN), "localhost:8642", f"{OWN}/"),
        (Site(own_url=OWN), "127.0.0.1:8642", f"{OWN}/"),
        (Site(own_url=OWN), "[::1]:8642", f"{OWN}/"),
        (Site(own_url=OWN), "0.0.0.0:8642", f"{OWN}/"),
        (Site(own_url=OWN), '"><script>', f"{OWN}/"),
        (Site(own_url=OWN), "x" * 5000, f"{OWN}/"),
        (Site(own_url=OWN), "laptop.test:8642", "http://laptop.test:8642/"),
        (Site(own_url=OWN, root_path="/ktm"), "example.org", "http://example.org/ktm/"),
        (Site(own_url=OWN, root_path="/ktm"), "localhost:8080", f"{OWN}/"),
        (Site(own_url=OWN, root_path="/ktm"), "192.168.1.5:8642", f"{OWN}/"),
        (Site("https://example.org/ktm", own_url=OWN), "laptop.test", "https://example.org/ktm/"),
        (Site(), "127.0.0.1:8642", "http://127.0.0.1:8642/"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_an_invitation_has_an_address_that_a_friend_can_reach(site, host, home):
    request = HTTPConnection({"type": "http", "scheme": "http", "headers": [(b"host", host.encode())]})
    assert site.invitation(request, "481203") == f"{home}?table=481203"


def test_the_wi_fi_address_comes_before_those_of_containers_and_vpns(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "vboxnet0": "192.168.56.1", "wlan0": "10.0.0.7"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert addresses.network_addresses() == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]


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
    expected = io.BytesIO()
    segno.make_qr(invitation).save(expected, kind="svg", border=3)
    assert re.search(rb' d=".*?"', expected.getvalue())[0] in picture.body


@pytest.mark.parametrize("path", ["", "index.html", "?table=481203", "manifest.webmanifest"])
def test_files_without_a_hash_in_their_name_are_checked_on_each_visit(server, path):
    reply = server.request("GET", path)
    assert (reply.status, reply.headers["cache-control"], b"{{" in reply.body) == (200, "no-cache", False)


@pytest.mark.parametrize("path", ["docs", "assets/missing.js", "../app.py", "%2e%2e/app.py", "%00"])
def test_nothing_but_the_clients_files_is_served(server, path):
    assert server.request("GET", path).status == 404
