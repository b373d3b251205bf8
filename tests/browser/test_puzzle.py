"""The daily puzzle on both backends, and the drill."""

import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from ktm import Game
from ktm.puzzle.catalogue import puzzle_for
from tests.browser.audit import audit
from tests.browser.page_clock import NOTE_REQUESTS, run_until

pytestmark = pytest.mark.slow

TUESDAY = puzzle_for("2027-01-05")


def faces(phone):
    """On spots A to F."""
    return phone.page.locator(".slot .face").evaluate_all("all => all.map(one => one.classList[1].slice(4))")


def test_a_wrong_answer_shows_the_cards_and_a_right_one_is_kept(backend, phones):
    ava = phones()
    ava.page.clock.install(time=datetime(2027, 1, 5, 12))
    ava.page.add_init_script(NOTE_REQUESTS)
    backend.open(ava)
    ava.button("home.puzzle").click()
    expect(ava.headline).to_have_text("Tuesday 5 January")
    ava.context.set_offline(ava.is_pocket)
    ava.press("start")
    run_until(ava, "turn")
    ava.play("thief")
    run_until(ava, "trail")
    expect(ava.headline).to_have_text("Not quite: you held the King.")
    ava.page.clock.run_for(1000)
    while not ava.button("puzzle.trail.next").is_disabled():
        ava.button("puzzle.trail.next").click()
    assert tuple(faces(ava)) == Game.from_record(TUESDAY.record).cards
    expect(ava.page.locator(".aside")).to_have_text(ava.say("puzzle.why.king_wins"))
    ava.button("puzzle.trail.previous").click()
    expect(ava.page.locator(".aside")).to_have_text("Follow the King.")
    audit(ava, "trail")

    ava.button("ended.retry").click()
    run_until(ava, "turn")
    ava.play("king")
    run_until(ava, "solved")
    expect(ava.headline).to_have_text(ava.say("puzzle.outcome.looked"))
    ava.button("invite.share").click()
    expect(ava.page.locator(".share-line")).to_have_value(
        "King Thief Minister, puzzle 5 January 2027 (Level 2 of 7): solved in 2 tries, after a look at the solution"
    )
    ava.button("close").click()
    ava.button("puzzle.more").click()
    expect(ava.page.get_by_role("button", name="Tuesday 5 January: solved")).to_be_visible()
    if not ava.is_pocket:  # The page is the same, and Python takes long to start again.
        ava.page.reload()
        ava.button("invite.share").click()
        expect(ava.page.locator(".share-line")).to_have_value(re.compile("solved in 2 tries"))
        ava.page.evaluate("() => { navigator.share = () => Promise.reject(new DOMException('', 'NotAllowedError')) }")
        ava.button("close").click()
        ava.button("invite.share").click()
        ava.page.locator(".sheet").get_by_role("button", name=ava.say("invite.share")).click()
        expect(ava.page.locator(".sheet .toasts")).to_have_text(ava.say("puzzle.share.copied"))
        ava.button("close").click()
        ava.page.clock.fast_forward("13:00:00")
        ava.button("puzzle.today").click()
        expect(ava.headline).to_have_text("Wednesday 6 January")


def test_the_drill_grows_while_it_is_played_right_by_its_words_and_the_keyboard(server, phones):
    ava = phones(language="fa")
    steps = {ava.say(f"preview.rotate.{way}"): step for way, step in (("left", 1), ("across", 3), ("right", 5))}
    ava.page.clock.install()
    ava.page.goto(f"{server.url}?drill")
    for movements, error, ending in ((2, 0, "solved"), (3, 1, "trail")):
        ava.press("start")
        king = "ABCDEF".index(ava.page.locator(".slot.up").get_attribute("data-spot"))
        ava.page.clock.run_for(500)
        ava.page.evaluate(
            """() => {
                const headline = document.querySelector(".headline"), told = (window.told = new Set());
                new MutationObserver(() => told.add(headline.textContent)).observe(headline, { childList: true });
            }"""
        )
        run_until(ava, "where")
        told = [step for line in ava.page.evaluate("[...told]") for phrase, step in steps.items() if phrase in line]
        assert len(told) == movements
        expect(ava.page.locator(".slot[data-spot=A]")).to_be_focused()
        ava.page.clock.run_for(500)
        for _ in range((king + sum(told) + error) % 6):
            ava.page.keyboard.press("Tab")
        ava.page.keyboard.press("Enter")
        ava.panel(ending)
    ava.page.reload()
    expect(ava.page.locator(".aside b")).to_have_text(ava.say("drill.best").format(count="۲"))
