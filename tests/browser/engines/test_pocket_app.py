"""The pocket app in WebKit and Firefox, with Chromium on the other side of the broker."""

import threading

import pytest
from websockets.sync.server import serve

from tests.broker import Mosquitto
from tests.browser.engines.drivers import wait_for
from tests.browser.friends import ONE_ROUND, PREFER, host, join
from tests.browser.phone import SHORT
from tests.site.serving import Site

pytestmark = pytest.mark.slow

OPENS = """(url) => new Promise((resolve) => {
    Object.assign(new WebSocket(url), { onopen: () => resolve(true), onerror: () => resolve(false) });
})"""
CLICK = "(selector) => document.querySelector(selector)?.click()"


def reaches(tab, address):
    with serve(lambda _: None, address, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        return tab.run(OPENS, f"ws://{address}:{server.socket.getsockname()[1]}")


def play_and_review(tab, phone):
    """Each looks, claims the King, and believes the others."""

    def move_both():
        mine, theirs = tab.panel(), phone.panel("secret", "result", "watching", *SHORT)
        if mine in ("challenge", "call"):
            tab.run(CLICK, ".dock [data-move=pass]")  # A bot's answer can close the question at any moment.
        elif mine in (taps := {"look": ["F"], "secret": ["dismiss"], "turn": ["king", "confirm"]}):
            if mine == "secret":
                tab.run(CLICK, ".secret .hold")
            tab.press(*taps[mine])
            wait_for(lambda: tab.panel() != mine, "the next panel")
        else:
            phone.act(theirs)
        return mine == theirs == "result"

    wait_for(move_both, "the game's end")
    assert [int(coins) for coins in tab.texts(".plaque .purse b") + tab.texts(".treasury b")] == phone.coins()
    tab.button("review.title")
    assert len(tab.texts(".review .slot .face")) == 6


@pytest.fixture
def site(tmp_path):
    with Mosquitto(tmp_path) as broker, Site(relays=[broker.url]) as site:
        yield site


def test_as_a_guest(site, tab, phones):
    tab.driver.goto(site.url + "icon-192.png")
    assert [reaches(tab, address) for address in ("127.0.0.1", "127.0.0.2")] == [True, False]
    (ben := phones()).page.goto(site.url)
    tab.open(host(ben, "Ben"))
    tab.hurry()
    tab.type_name("Ava")
    tab.texts(".lobby")
    ben.button("players.add_bot").click()
    ben.button("lobby.start").click()
    play_and_review(tab, ben)


def test_as_the_host(site, tab, phones):
    tab.open(site.url)
    tab.hurry()
    tab.run(PREFER, ONE_ROUND)
    tab.button("home.host")
    tab.type_name("Ava")
    tab.texts(".lobby")
    sara = join(phones(), tab.run("() => document.querySelector('.invitation input').value"), "Sara")
    tab.button("players.add_bot")
    tab.button("lobby.start")
    play_and_review(tab, sara)
