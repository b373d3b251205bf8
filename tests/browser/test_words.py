"""Languages on the page, and what people type."""

import pytest
from playwright.sync_api import expect

from tests.browser.party import Party

pytestmark = pytest.mark.slow


def test_the_language_follows_the_browser_and_a_switch_is_remembered(server, phones):
    sara = phones(language="fa")
    sara.page.goto(server.url)
    expect(sara.page.locator("html")).to_have_attribute("dir", "rtl")
    sara.page.get_by_role("button", name="English").click()
    sara.page.reload()
    expect(sara.page.locator("h1")).to_have_text("King Thief Minister")
    expect(sara.page.locator("html")).to_have_attribute("dir", "ltr")


@pytest.mark.parametrize(
    ("language", "names", "flow"), [("en", ("Ava", "سارا", "Ben 2"), 1), ("fa", ("Ava", "Ben 2", "سارا"), -1)]
)
def test_a_sentence_with_names_in_both_scripts_reads_in_order(server, phones, language, names, flow):
    ava = phones(size=(1920, 1080), language=language)
    party = Party(server, ava, names=names).begin()
    ava.play("rotate left")
    party.say("thief", "pass")
    ava.play("pass")
    robbery = ava.page.locator(".log .paid")
    expect(robbery.locator("bdi")).to_have_text(list(names[1:]))
    thief_verb_victim = robbery.evaluate(
        """line => [...line.firstChild.childNodes].filter(node => node.textContent.trim()).map(node => {
            const range = document.createRange();
            range.selectNode(node);
            return range.getBoundingClientRect().x;
        })"""
    )
    assert thief_verb_victim == sorted(thief_verb_victim, reverse=flow < 0)
    assert ava.page.locator("[data-spot=B]").bounding_box()["x"] < ava.page.locator("[data-spot=F]").bounding_box()["x"]


def test_a_code_in_persian_digits_finds_the_table_and_markup_stays_text(server, phones):
    code, _ = server.create("<img src=x>")
    sara = phones(language="fa")
    sara.page.goto(server.url)
    sara.button("home.join").click()
    sara.type_name(" " + " ".join(code).translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")))
    expect(sara.page.locator(".welcome")).to_contain_text("<img src=x>")
    sara.type_name("ن" * 25)
    expect(sara.page.get_by_role("alert")).to_have_text(sara.say("error.bad_name"))
    expect(sara.page.locator(".text-form input")).to_have_value("ن" * 25)
    sara.faults.remove(next(fault for fault in sara.faults if "422" in fault))
    sara.type_name("\u202e<b>سارا</b>")
    expect(sara.page.locator(".players bdi")).to_have_text(["<img src=x>", "<b>سارا</b>"])


@pytest.mark.parametrize("name", ["table", "Table"])
def test_an_unknown_code_is_explained(server, phones, name):
    ava = phones()
    ava.page.goto(f"{server.url}?{name}=000000")
    expect(ava.page.get_by_role("alert")).to_have_text(ava.say("error.no_table"))


def test_what_is_typed_outlives_a_refusal_and_the_start_of_the_game(server, phones):
    ben = phones()
    party = Party(server)
    host = server.connect(party.code, party.token)
    ben.sit(server.url, party.code, party.tokens[0])
    ben.page.locator(".icon-pencil").click()
    ben.type_name("B" * 25)
    expect(ben.page.locator(".sheet")).to_contain_text(ben.say("error.bad_name"))
    expect(ben.page.locator(".text-form input:focus")).to_have_value("B" * 25)
    ben.type_name("Benjamin")
    expect(ben.page.locator(".sheet")).to_have_count(0)

    ben.button("chat.title").click()
    ben.page.keyboard.type("Wait for")
    host.do("start")
    ben.page.locator(".game").wait_for()
    ben.page.keyboard.type(" me\n")
    expect(ben.page.locator(".chat [role=log]")).to_have_text("Benjamin Wait for me")
    expect(ben.page.get_by_label(ben.say("chat.field"))).to_have_value("")


def test_a_preview_warns_of_ending_the_game_behind(server, phones):
    ava = phones()
    party = Party(server, ava, rules={"treasury_each": 1}).begin()
    ava.press("peasant")
    expect(ava.headline).to_contain_text("Success ends the game.")
    expect(ava.headline).not_to_contain_text(ava.say("preview.behind"))
    ava.button("back").click()
    ava.play("rotate left")
    for _ in range(2):
        party.say("thief", "pass")
        ava.play("pass")
        party.say("rotate left", first=1)
        ava.panel("turn")
        if ava.coins()[0] > 1:
            ava.play("rotate left")
    for claim in ("peasant", "king"):
        ava.press(claim)
        expect(ava.headline).to_contain_text("ends the game. You would not be the richest.")
        ava.button("back").click()


def test_the_last_turn_before_the_round_limit_is_announced(server, phones):
    ava = phones()
    party = Party(server, ava, rules={"round_limit": 2}).begin()
    expect(ava.headline).to_have_text(ava.say("ask.turn"))
    ava.play("rotate left")
    party.say("rotate left", "rotate left")
    expect(ava.headline).to_have_text("Your last turn. After this round, the richest wins.")


def test_ending_the_tutorial_leads_to_the_front_page(server, phones):
    ava = phones().sit(server.url, *server.create("Ava", tutorial=True, settings={"bot_seconds": 0}))
    for key in ("menu.title", "menu.end", "menu.end.confirm"):
        ava.button(key).click()
    expect(ava.button("home.host")).to_be_visible()
