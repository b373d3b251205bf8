"""The ladder, and what a device keeps of its games."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ktm.bots.ladder import LADDER
from tests.bots.test_heuristic import knowing_peasant
from tests.browser.audit import audit
from tests.browser.party import Party
from tests.browser.phone import play_to_the_end
from tests.stories import play

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).parents[1] / "releases/v0_2_0"


def load(phone, content):
    phone.page.set_input_files("input[type=file]", {"name": "games.json", "mimeType": "text/plain", "buffer": content})
    return phone.page.locator(".page [role=status]")


def totals(phone):
    return phone.page.locator(".totals dd")


def finished(phone):
    return phone.page.locator("section", has_text="Finished:").locator("li")


def test_a_table_of_the_ladder_is_won_and_everything_moves_to_another_device_once(backend, phones):
    ava = phones()
    rules = {"round_limit": 1}
    backend.sit(ava, "Ava", bots=list(LADDER["braggart"]), start=True, settings={"rules": rules})
    ava.store_table(ava.page.url[-6:], ladder="braggart")
    ava.page.reload()
    play_to_the_end(ava)
    assert ava.state["seat"] in ava.state["winners"]
    ava.page.get_by_role("button", name="Next table: Golab").click()
    expect(ava.page.locator(".ladder .chosen")).to_contain_text(ava.say("court.cook.habit"))
    ava.button("ladder.play").click()
    expect(ava.page.locator(".plaque .avatar-face")).to_have_count(len(LADDER["cook"]) + 1)
    ava.button("menu.title").click()
    ava.page.get_by_label(ava.say("settings.pace")).select_option("fast")
    expect(ava.page.locator(".sheet")).to_contain_text(ava.say("pace.fast.about"))
    ava.button("menu.home").click()
    ava.button("ladder").click()
    expect(ava.page.locator(".ladder .chosen")).to_contain_text(ava.say("saved.one"))
    audit(ava, "ladder")
    ava.button("menu.home").click()
    ava.button("games").click()
    expect(ava.page.get_by_role("row", name=ava.say("games.sound"))).to_contain_text("%")
    audit(ava, "your games")
    with ava.page.expect_download() as download:
        ava.button("games.file.save").click()

    backend.open(other := phones())
    other.button("games").click()
    saved = download.value.path().read_bytes()
    expect(load(other, saved.replace(b"look F", b"lXok F"))).to_contain_text("in that file is damaged")
    for added in (1, 0):
        expect(load(other, saved)).to_have_text(f"Loaded. New games: {added}.")
    expect(totals(other)).to_have_text(["1 of 8", "0", "0", "0 of 12"])
    expect(other.page.locator(".saved-games li")).to_have_count(2)
    finished(other).locator(".plain").click()
    other.page.locator(".chart").wait_for()
    other.button("back").click()
    other.page.locator(".saved-games .plain").first.click()
    expect(other.page.locator(".plaque .avatar-face")).to_have_count(len(LADDER["cook"]) + 1)

    other.page.go_back()
    other.button("games.wipe").click()
    other.page.locator(".ignores-taps").wait_for(state="detached")
    other.button("games.wipe.confirm").click()
    expect(totals(other)).to_have_text(["0 of 8", "0", "0", "0 of 12"])
    expect(other.page.locator(".saved-games li")).to_have_count(0)


def test_a_game_that_friends_finished_while_the_page_was_closed_is_kept(server, phones):
    ava = phones()
    party = Party(server, ava, turn_seconds=1, answer_seconds=1, rules={"round_limit": 1})
    party.start()
    ava.panel("look")
    ava.page.goto(server.url)
    while party.others[0].look()["status"] != "over":
        server.clock.advance(5)
    ava.page.goto(f"{server.url}?games")
    expect(finished(ava)).to_have_text(re.compile("Ben and Sara(Won|Lost)"))


def test_where_no_file_can_be_saved_the_games_are_copied_and_pasted_and_safari_is_warned(server, phones):
    ava = phones(permissions=["clipboard-read", "clipboard-write"], timezone_id="Asia/Tehran").restore(
        server.url, RELEASED / "browser-served-ben.json"
    )
    ava.page.add_init_script("navigator.standalone = false; navigator.storage.persist = async () => false")
    ava.page.goto(server.url)
    expect(ava.page.get_by_text(ava.say("games.risk.short"))).to_be_visible()
    ava.button("games").click()
    expect(ava.page.get_by_text(ava.say("games.risk.safari"))).to_be_visible()
    ava.page.clock.set_fixed_time("2027-03-01T01:30:00+03:30")
    with ava.page.expect_download() as download:
        ava.button("games.file.save").click()
    assert download.value.suggested_filename == "ktm-games-2027-03-01.json"
    ava.page.get_by_text(ava.say("games.file.other_way")).click()
    ava.button("games.file.send").click()
    expect(ava.page.get_by_text(ava.say("puzzle.share.copied"), exact=True)).to_be_visible()
    finished(ava).locator(".icon-close").click()
    ava.button("games.delete.confirm").click()
    expect(finished(ava)).to_have_count(0)
    ava.page.get_by_label(ava.say("games.file.paste")).press("ControlOrMeta+v")
    expect(finished(ava)).to_have_count(1)
    finished(ava).locator(".plain").click()  # This server never had the game.
    ava.page.locator(".chart").wait_for()
    ava.faults[:] = [fault for fault in ava.faults if "404" not in fault]


def test_a_moment_that_is_being_tried_again_is_listed_as_practice(server, phones):
    ava = phones()
    ava.page.goto(f"{server.url}?review=")
    record = play(knowing_peasant(), "rotate left").record().to_json()
    load(ava, record.encode())
    ava.page.locator(".coach button").first.click()
    ava.button("coach.retry").click()
    ava.panel("turn")
    ava.go_home()
    ava.button("games").click()
    expect(ava.page.locator(".saved-games li")).to_contain_text("Practice · round")


def test_the_pocket_app_of_release_0_2_0_goes_on_with_its_games(pocket, phones):
    ava = phones().restore(pocket.site.url, RELEASED / "browser-pocket.json")
    pocket.open(ava)
    ava.button("games").click()
    expect(totals(ava)).to_have_text(["1 of 8", "1", "0", "0 of 12"])
    expect(load(ava, (RELEASED / "saved-pocket.json").read_bytes())).to_have_text("Loaded. New games: 0.")
    finished(ava).locator(".plain").click()
    ava.page.locator(".chart").wait_for()
    ava.page.go_back()
    ava.button("menu.home").click()
    ava.button("ladder").click()
    ava.button("saved.one").click()
    expect(ava.page.locator(".plaque .avatar-face")).to_have_count(len(LADDER["cook"]) + 1)
