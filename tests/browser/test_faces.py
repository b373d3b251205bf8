"""Portraits, and what the front page offers next."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.phone import play_to_the_end

pytestmark = pytest.mark.slow


def test_a_face_is_changed_with_a_tap_and_kept_for_the_next_table(server, phones):
    ava = phones()
    ava.page.goto(server.url)
    ava.page.evaluate("""localStorage.setItem("ktm:/:face", '"sailor"')""")
    ava.page.reload()
    ava.button("home.host").click()
    ava.type_name("Ava")
    own = ava.page.locator(".own-face")
    own.click()
    server.join(ava.state["code"], "Ben")
    expect(ava.page.locator(".face-picker :disabled")).to_have_text("Ben")
    audit(ava, "faces")
    ava.button("face.archer").click()
    expect(own.locator("[data-face=archer]")).to_be_visible()
    expect(own).to_be_focused()
    ava.page.goto(server.url)
    server.deal(starter=0)
    ava.button("home.bots").click()
    ava.button("menu.title").click()
    expect(own.locator("[data-face=archer]")).to_be_visible()
    own.click()
    ava.button("face.nomad").click()
    expect(own.locator("[data-face=nomad]")).to_be_visible()


def test_the_front_page_and_the_rival_remember_who_won(server, phones):
    ava = phones()
    game = {"bots": ["braggart", "cook"], "start": True}
    server.deal(starter=0)
    ava.sit(server.url, *server.create("Ava", **game, settings={"bot_seconds": 0, "rules": {"treasury_each": 1}}))
    play_to_the_end(ava)
    assert ava.state["winners"] == [ava.state["seat"]]
    ava.go_home()
    ava.page.get_by_role("button", name="Beat Panbeh You lead 1–0").click()
    expect(ava.page.locator(".ladder .chosen")).to_contain_text(ava.say("court.braggart.habit"))
    server.deal(starter=0)
    ava.button("ladder.play").click()
    expect(ava.page.locator(".bubble.talk")).to_be_visible()
    greetings = [ava.say(f"talk.braggart.behind.{line}") for line in (1, 2)]
    assert ava.page.locator(".bubble.talk").inner_text() in greetings
