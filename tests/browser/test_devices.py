"""Chromium stands in for other phones, with what their makers and MDN document about them."""

import pytest
from playwright.sync_api import expect

from tests.browser.party import Party
from tests.browser.phone import ANDROID

pytestmark = pytest.mark.slow

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 15_4 like Mac OS X) AppleWebKit/605.1.15 Version/15.4 Mobile Safari/604.1"
FIREFOX_FOR_ANDROID = "Mozilla/5.0 (Android 14; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0"

# Names each control that an iPhone would zoom to, or that lies under an inset once it is scrolled to.
MISFITS = """({ top, right, bottom, left }) => {
    const page = document.querySelector("dialog[open]") ?? document;
    const shown = (selector) => [...page.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const small = shown("input:not([type]), select").filter((each) => parseFloat(getComputedStyle(each).fontSize) < 16);
    const covered = shown("button, input, select, h1, h2").filter((each) => {
        each.scrollIntoView({ block: "center" });
        const box = each.getBoundingClientRect();
        const gaps = [box.top, box.left, innerWidth - box.right, innerHeight - box.bottom];
        return [top, left, right, bottom].some((inset, side) => Math.ceil(gaps[side]) < inset);
    });
    return [...small, ...covered].map((each) => each.outerHTML.slice(0, 100));
}"""


@pytest.mark.parametrize(
    ("size", "insets"),
    [
        ((390, 844), {"top": 47, "right": 0, "bottom": 34, "left": 0}),
        ((844, 390), {"top": 0, "right": 0, "bottom": 21, "left": 47}),
    ],
    ids=["upright", "on its side"],
)
def test_every_page_keeps_clear_of_the_notch_in_persian_and_has_no_field_that_zooms(server, phones, size, insets):
    ava = phones(size=size, language="fa")
    ava.context.new_cdp_session(ava.page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})

    def check(page):
        ava.page.locator(page).wait_for()
        assert ava.page.evaluate(MISFITS, insets) == []

    ava.page.goto(server.url)
    check(".cover")
    party = Party(server, ava)
    check(".lobby")
    party.begin("peasant king minister executioner sheriff thief")
    check(".game")
    ava.button("menu.title").click()
    check(".sheet")
    ava.button("close").click()
    ava.play("peasant")
    ava.play("name minister sheriff")
    ava.button("review.title").click()
    check(".review")


@pytest.mark.parametrize(
    ("agent", "differences", "vibrates", "has_silent_mode"),
    [
        (ANDROID, "", True, False),
        (FIREFOX_FOR_ANDROID, "navigator.vibrate = () => true", False, False),
        (IPHONE, "delete Navigator.prototype.vibrate; navigator.standalone = false", False, True),
        (None, "", False, False),
    ],
    ids=["Android", "Firefox for Android", "iPhone", "computer"],
)
def test_the_menu_offers_vibration_and_mentions_silent_mode_only_where_they_exist(
    server, phones, agent, differences, vibrates, has_silent_mode
):
    ava = phones(user_agent=agent, has_touch=bool(agent))
    ava.page.add_init_script(f"{differences};")
    Party(server, ava, names=["Ava"])
    ava.button("menu.title").click()
    expect(ava.page.get_by_label(ava.say("menu.sound"))).to_be_checked()
    expect(ava.page.get_by_label(ava.say("menu.vibration"))).to_have_count(int(vibrates))
    expect(ava.page.get_by_text(ava.say("menu.sound.silent"))).to_have_count(int(has_silent_mode))


def test_a_browser_that_is_too_old_is_told_so_in_both_languages(server, phones):
    def with_an_unknown_property(route):
        route.fulfill(body=route.fetch().text().replace("accent-color", "unknown"), content_type="text/css")

    ava = phones()
    notices = ava.page.locator(".too-old:visible")
    ava.page.goto(server.url)
    expect(ava.button("home.host")).to_be_visible()
    expect(notices).to_have_count(0)
    ava.page.route("**/*.css", with_an_unknown_property)
    ava.page.reload()
    expect(notices).to_contain_text(["too old", "قدیمی"])
    expect(ava.button("home.host")).to_be_hidden()
