"""Behind a proxy, and on a slow line."""

import io
import re

import pytest
import segno
from playwright.sync_api import expect

from ktm.server.limits import Limits
from tests.browser.phone import LAN_HOST
from tests.proxy import nginx
from tests.serving import Server

pytestmark = pytest.mark.slow


def test_page_socket_invitation_and_qr_code_work_behind_nginx_under_a_sub_path(tmp_path, phones):
    (tmp_path / "proxied").mkdir()
    with Server(tmp_path / "proxied", root_path="/games/ktm") as server, nginx(tmp_path, server.port) as port:
        home = f"http://{LAN_HOST}:{port}/games/ktm/"
        ava, ben = phones(), phones()
        ava.page.goto(home.rstrip("/"))
        expect(ava.page.locator("[property='og:image']")).to_have_attribute("content", f"{home}preview.png")
        ava.button("home.host").click()
        with ava.page.expect_response("**/qr.svg?*") as qr:
            ava.type_name("Ava")
        invitation = ava.page.get_by_label("Invitation link").input_value()
        assert invitation == f"{home}?table={ava.state['code']}"
        drawn = io.BytesIO()
        segno.make_qr(invitation).save(drawn, kind="svg", border=3)
        assert re.findall(' d="(.*?)"', drawn.getvalue().decode())[-1] in qr.value.text()

        ben.page.goto(invitation)
        ben.type_name("Ben")
        ava.button("players.add_bot").click()
        ava.button("lobby.start").click()
        expect(ben.page.locator(".plaque")).to_have_count(3)
        for file in ("manifest.webmanifest", "icon-192.png", "icon-512.png", "preview.png"):
            assert ben.page.evaluate("file => fetch(file).then(reply => reply.ok)", file)
        ava.page.close()
        ben.page.close()


@pytest.mark.parametrize("language", ["en", "fa"])
def test_a_first_visit_downloads_at_most_400_kb_and_only_from_the_server(server, phones, language):
    ava = phones(language=language)
    requests = []
    ava.page.on("request", lambda request: requests.append(request))
    ava.page.goto(server.url)
    ava.button("home.bots").click()
    ava.page.locator(".board").wait_for()
    ava.button("rules.title").click()
    ava.page.evaluate("document.fonts.ready")
    assert all(request.url.startswith(server.url) for request in requests)
    sizes = [request.sizes() for request in requests]
    assert 100_000 < sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) <= 400_000


def test_a_guest_can_join_a_table_that_takes_no_more_spectators(phones, tmp_path):
    with Server(tmp_path / "crowded", limits=Limits(spectators=0)) as server:
        code, _ = server.create("Ava")
        ben = phones()
        ben.page.goto(f"{server.url}?table={code}")
        expect(ben.page.locator(".welcome")).to_have_text(ben.say("error.crowded"))
        ben.type_name("Ben")
        expect(ben.page.locator(".lobby")).to_contain_text("Ben")
        ben.page.close()
