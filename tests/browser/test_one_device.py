"""All that needs only one device. A test runs on both backends unless other tests cover one of them."""

import re

import pytest
from playwright.sync_api import expect

import ktm
from ktm.bots import LEVELS
from tests.bots.test_heuristic import knowing_peasant
from tests.browser.phone import Phone, play_to_the_end
from tests.stories import play

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("backend", ["server"], indirect=True)
def test_one_tap_starts_a_game_against_bots_and_the_front_page_leads_back_to_it(backend, phones):
    ava = phones()
    backend.open(ava)
    ava.button("home.bots").click()
    ava.panel("look")
    expect(ava.page.locator(".plaque")).to_have_count(4)
    expect(ava.page.locator(".clock")).to_have_count(0)
    expect(ava.page).to_have_title(ava.say("title.your_move"))
    ava.go_home()
    ava.page.get_by_role("button", name="Back to").click()
    ava.panel("look")


@pytest.mark.parametrize("backend", ["pocket"], indirect=True)
def test_the_tutorial_teaches_a_whole_game(backend, phones):
    ava = phones(language="fa")
    backend.sit(ava, "سارا", tutorial=True)

    def wording(key):
        """The longest stretch of a phrase that has no blank in it."""
        return max(re.split(r"\{\w+\}", ava.say(key)), key=len)

    def read(*notes):
        for note in notes:
            expect(ava.headline).to_contain_text(wording(f"note.{note}"))
            ava.press("next")

    def learn(lesson, move):
        expect(ava.headline).to_contain_text(wording(f"lesson.{lesson}"))
        ava.play(move)

    read("goal")
    expect(ava.page.locator(".treasury.pointed")).to_be_visible()
    read("treasury", "cards")
    learn("look", "look F")
    ava.dismiss()
    expect(ava.page.locator(".odds")).to_have_count(6)
    read("odds", "turn")
    learn("rotate", "rotate left")
    read("claims", "true_claim")
    learn("challenge", "challenge")
    ava.dismiss()
    read("bluff")
    learn("claim", "king")
    read("call")
    ava.page.reload()
    read("follow", "right")
    expect(ava.page.locator(".odds")).to_have_count(0)
    learn("peek", "peek")
    ava.dismiss()
    learn("believe", "pass")
    learn("across", "rotate across")
    learn("peasant", "peasant")
    learn("name", "name sheriff king")
    learn("misnamed", "name king thief")
    expect(ava.headline).to_have_text("شما بردید!")
    assert ava.page.locator(".treasury b").inner_text() == "۰"
    ava.button("review.title").click()
    expect(ava.page.locator(".coach")).to_contain_text(ava.say("coach.tutorial"))
    ava.button("review.next").click()
    expect(ava.page.locator(".turn-summary")).to_contain_text("سارا")
    expect(ava.page.locator(".correction")).to_have_count(0)
    ava.page.go_back()
    ava.button("lessons.first").click()
    expect(ava.headline).to_have_text(ava.say("puzzle.kind.follow"))


@pytest.mark.parametrize("backend", ["server"], indirect=True)
def test_three_people_share_one_phone(backend, phones):
    phone, names = phones(), ["Ava", "Ben", "Sara"]
    backend.open(phone)
    phone.button("home.share").click()
    phone.type_name("Ava")
    for name in names[1:]:
        phone.button("players.add").click()
        phone.type_name(name)
        expect(phone.page.locator(".players")).to_contain_text(name)
    phone.button("lobby.start").click()
    phone.panel("look")
    starter = phone.state["turn"]
    first, _, last = names = names[starter:] + names[:starter]

    def look_in_private(name):
        expect(phone.headline).to_contain_text(f"{name}, hold to see")
        card = next(scene["card"] for scene in phone.scenes if "card" in scene)
        assert card not in phone.page.content()
        phone.button("secret.hold.button").hover()
        phone.page.mouse.down()
        expect(phone.page.locator(".shown-card")).to_have_text(card.title())
        phone.page.mouse.up()
        expect(phone.page.locator(".face")).to_have_count(0)
        phone.dismiss()

    for name in names:
        expect(phone.headline).to_contain_text(f"{name}: Tap a card")
        phone.play("look F")
        look_in_private(name)
    phone.press("thief")
    expect(phone.headline).to_contain_text(f"{first}: Take 1 coin")
    phone.press("confirm")
    expect(phone.headline).to_contain_text("Who challenges?")
    phone.page.get_by_role("button", name=last, exact=True).click()
    expect(phone.headline).to_contain_text(f"{last}, hold to see {first}’s card")
    assert phone.state["terms"]["turn_seconds"] is None


@pytest.mark.parametrize("backend", ["pocket"], indirect=True)
def test_a_game_among_every_level_with_a_house_rule_and_a_hint_is_reviewed_saved_and_opened_again(backend, phones):
    ava = phones()
    backend.sit(ava, "Ava", bots=LEVELS[-5:], settings={"memory": "learning"})
    ava.button("settings.single_rules").click()
    ava.page.get_by_label("Round limit").select_option("5")
    ava.button("close").click()
    ava.button("lobby.start").click()
    ava.button("hint").click()
    expect(ava.headline).to_contain_text("Hint: ")
    play_to_the_end(ava)
    coins = ava.coins()

    ava.button("review.title").click()
    with ava.page.expect_download() as download:
        ava.button("result.record").click()
    assert re.fullmatch(r"ktm-\w{6}\.json", download.value.suggested_filename)
    game = ktm.Game.from_record(ktm.Record.from_json(download.value.path().read_bytes()))
    assert (game.rules.round_limit, [*game.coins, game.treasury]) == (5, coins)
    ava.button("review.delete").click()
    ava.page.locator(".sharing.ignores-taps").wait_for(state="detached")
    ava.button("review.delete.confirm").click()
    expect(ava.page.locator(".welcome")).to_have_text(ava.say("error.no_review"))

    ava.button("back").click()
    ava.go_home()
    ava.button("games").click()
    ava.button("review.open").click()
    for content, why in ((b"milk", "line 1, column 1"), (b"[" * 100_000, "nested too deeply")):
        ava.page.set_input_files("input[type=file]", {"name": "notes.txt", "mimeType": "text/plain", "buffer": content})
        expect(ava.page.locator(".options")).to_contain_text(why)
    ava.page.set_input_files("input[type=file]", download.value.path())
    expect(ava.page.locator(".findings .changed-rules li")).to_contain_text("Round limit 5 ")


@pytest.mark.parametrize("backend", ["server", "pocket"], indirect=True)
def test_a_second_tab_takes_over_and_a_tab_that_is_closed_loses_nothing(backend, phones):
    first = phones()
    backend.sit(first, "Ava", bots=["easy", "easy"], start=True)
    first.play("look F")
    first.panel("secret")

    second = Phone(first.context)
    backend.open(second, first.page.url)
    expect(second.page.locator(".shown-card")).to_have_text("Peasant")
    expect(first.page.get_by_role("alert")).to_have_text(first.say("error.replaced"))
    second.dismiss()
    second.play("peek")
    second.panel("secret")
    second.page.close()

    first.button("ended.here").click()
    expect(first.page.locator(".shown-card")).to_have_text("King")
    assert second.faults == []


def test_the_coach_corrects_a_move_and_it_can_be_tried_again(backend, phones, tmp_path):
    record = play(knowing_peasant(), "rotate left").record()
    (tmp_path / "game.json").write_text(record.to_json())
    backend.open(ava := phones())
    ava.button("games").click()
    ava.button("review.open").click()
    ava.page.locator("input[type=file]").set_input_files(tmp_path / "game.json")
    ava.page.set_viewport_size({"width": 360, "height": 480})
    ava.page.locator(".coach button").first.click()
    correction = ava.page.locator(".correction")
    expect(correction).to_be_in_viewport(ratio=0.9)
    expect(correction).to_contain_text(f"Better: {ava.say('advice.peasant')} {ava.say('reason.wins')}")
    expect(ava.page.locator(".stepper .before")).to_be_visible()
    expect(ava.page.locator(".slot[data-spot=A] .odds")).to_contain_text("100%")
    ava.button("coach.retry").click()
    ava.panel("turn")
    ava.button("hint").click()
    expect(ava.headline).to_contain_text(ava.say("reason.wins"))
    ava.press("confirm")
    ava.play("name king thief")
    ava.panel("result")
    assert ava.state["winners"] == [0]
    ava.page.go_back()
    expect(ava.page.locator(".stepper .before")).to_be_visible()
    ava.button("review.next").click()
    ava.page.get_by_role("slider").press("End")
    ava.page.get_by_label(ava.say("coach.player")).select_option(index=1)
    expect(correction).to_be_hidden()
    ava.page.locator(".for-another summary", has_text=record.players[0]).click()
    expect(correction).to_contain_text(ava.say("reason.wins"))
