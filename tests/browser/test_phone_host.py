"""Friends with only phones: a bare file server, and a broker on loopback."""

import pytest
from playwright.sync_api import expect

from tests.broker import Mosquitto
from tests.browser.friends import Round, host, join, records, unexpected, until
from tests.browser.phone import play_to_the_end
from tests.site.serving import Site

pytestmark = pytest.mark.slow

# A headless browser has no screen to keep on, and refuses.
COUNT_WAKE_LOCKS = """window.locks = 0;
navigator.wakeLock.request = async () => (locks++, { released: false, release: () => locks-- });"""

LOSE_HANDSHAKES = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (packet) {
    if (!String.fromCharCode(...packet).includes("/host\\0")) send.call(this, packet);
  };
}"""
"""A guest then keeps the channel that it has, and can ask for nothing, as when the host is gone before it could."""


def test_three_phones_play_a_game_and_a_rematch_through_a_reload_and_a_killed_broker(phones, tmp_path):
    with Mosquitto(tmp_path) as broker, Site(relays=[broker.url]) as site:
        ava, ben, sara = everyone = phones(), phones(language="fa"), phones()
        ava.page.goto(site.url)
        link = host(ava, rules={})
        site.sent.clear()
        join(ben, link, "بهنام")
        join(sara, link, "Sara")
        assert not [path for path, _ in site.sent if path.startswith("python/")]
        ava.button("lobby.start").click()
        ava.page.locator(".game").wait_for()
        ava.page.reload()
        play_to_the_end(*everyone)
        broker.kill()
        expect(sara.page.get_by_role("alert")).to_contain_text("No relay answers")
        broker.start()
        ava.press("rematch")
        for phone in everyone:
            phone.panel("look", "watching")
        play_to_the_end(*everyone)
        site.sent.clear()
        sara.button("invite.share").click()
        replay = sara.page.get_by_label(sara.say("share.link")).input_value()
        assert replay.startswith(f"{site.url}?replay#1-")
        assert not [path for path, _ in site.sent if path.startswith("python/")]
        sara.button("close").click()
        ben.button("review.title").click()
        ben.button("review.next").click()
        expect(ben.page.locator(".review .slot .face")).to_have_count(6)
        expect(ben.page.locator(".chart > svg polyline")).to_have_count(3)
        sara.go_home()
        sara.button("games").click()
        expect(sara.page.get_by_role("heading", name="Finished: 2")).to_be_visible()
        for phone in everyone:
            phone.faults[:] = unexpected(phone.faults)


def test_guests_keep_a_game_whose_table_is_closed_at_once_and_its_link_then_says_so(phones, tmp_path):
    with Mosquitto(tmp_path) as broker, Site(relays=[broker.url]) as site:
        ava = phones()
        ava.page.goto(site.url)
        link = host(ava)
        ben, sara = (join(phones(), link, name) for name in ("Ben", "Sara"))
        game = Round(ava, ben, sara).play(len(Round.SCRIPT) - 1)
        for guest in (ben, sara):
            guest.page.evaluate(LOSE_HANDSHAKES)
        game.play()
        ava.button("menu.title").click()
        ava.button("menu.close").click()
        ava.button("menu.close.confirm").click(delay=400)
        for guest in (ben, sara):
            expect(guest.page.get_by_role("alert")).to_have_text(guest.say("error.closed"))
            assert until(guest, lambda guest=guest: records(guest)) == records(ava)
        ben.page.goto(site.url)
        ben.page.goto(link)
        expect(ben.page.get_by_role("alert")).to_have_text(ben.say("error.closed"))


def test_a_pasted_link_leads_to_the_table_a_damaged_one_says_so_and_the_hosts_screen_stays_on(phones, tmp_path):
    with Mosquitto(tmp_path) as broker, Site(relays=[broker.url]) as site:
        ava, ben = phones(), phones(language="fa")
        ava.page.add_init_script(COUNT_WAKE_LOCKS)
        ava.page.goto(site.url)
        link = host(ava)
        until(ava, lambda: ava.page.evaluate("locks") == 1)

        address, fragment = link.split("#")
        mistyped = f"{address}#{'b' if fragment[0] == 'a' else 'a'}{fragment[1:]}"
        for damaged in (address, f"{address}#{fragment[:40]}", mistyped):
            ben.page.goto("about:blank")
            ben.page.goto(damaged)
            expect(ben.page.get_by_role("alert")).to_have_text(ben.say("error.bad_link"))
        with site.holding("python/"):
            ben.button("menu.home").click()
            ben.is_pocket = True
            for damaged in ("123456", address):
                ben.button("home.join").click()
                ben.type_name(damaged)
                expect(ben.page.locator(".text-form .fault")).to_have_text(ben.say("error.bad_link"))
                ben.button("close").click()
            ben.button("home.join").click()
            ben.type_name(f"بیا بازی #game: «{link}». See you at 9!")
            expect(ben.page.locator(".welcome")).to_contain_text("Ava")
            ben.type_name("Ben")
            expect(ava.page.locator(".players bdi")).to_have_text(["Ava", "Ben"])
            ben.page.close()
