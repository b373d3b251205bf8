"""What friends do at a table, whether it is on a server or on the host's phone."""

import pytest
from playwright.sync_api import expect

from ktm.game.rules import PRESETS, changed_rules
from tests.broker import Mosquitto
from tests.browser.friends import MOVABLE_TIME, Round, host, join, scan, until
from tests.browser.phone import Phone, play_to_the_end
from tests.serving import Server
from tests.site.serving import Site

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["server", "phone"])
def hosting(request, browser, tmp_path_factory):
    """Ava's phone, and what lets time pass at her tables. Python is slow to start, so the tests share her page."""
    folder, ava = tmp_path_factory.mktemp(request.param), Phone.hurried(browser)
    if request.param == "server":
        with Server(folder) as server, ava.context:
            ava.page.goto(server.url)
            yield ava, server.clock.advance
        return
    with Mosquitto(folder) as broker, Site(relays=[broker.url]) as site, ava.context:
        with ava.page.expect_worker() as started:
            ava.page.goto(site.url)
        started.value.evaluate(MOVABLE_TIME)

        def pass_time(seconds):
            for _ in range(0, seconds, 2):  # A longer step is taken for a freeze, which stops the clocks.
                started.value.evaluate("skip(2)")
                ava.page.wait_for_timeout(300)

        yield ava, pass_time


@pytest.fixture
def ava(hosting, phones):
    """On the front page."""
    ava, _ = hosting
    yield ava
    ava.go_home()
    assert ava.faults == []


def seat_three(ava, phones, **settings):
    link = host(ava, **settings)
    return link, join(phones(), link, "Ben"), join(phones(language="fa"), link, "سارا")


def test_guests_and_a_television_see_what_a_preset_changes_and_the_qr_code_holds_the_link(ava, phones):
    link = host(ava)
    ben, screen = join(phones(language="fa"), link, "Ben"), phones(size=(1920, 1080))
    screen.page.goto(link)
    screen.button("join.watch").click()
    assert scan(ava) == scan(screen) == [link]
    for name, rules in reversed(PRESETS.items()):
        ava.page.locator(".presets button", has_text=ava.say(f"preset.{name}.about")).click()
        expect(ava.page.locator(".presets [aria-pressed=true] b")).to_have_text(ava.say(f"preset.{name}"))
        for phone in (ben, screen):
            changed = phone.page.locator(".changed-rules li")
            expect(changed).to_contain_text([phone.say(f"rule.{rule}") for rule in changed_rules(rules)])
            expect(changed).to_have_count(len(changed_rules(rules)))
            for line in changed.all():
                expect(line).to_be_in_viewport()
    expect(ben.page.locator(".presets")).to_have_count(0)


def test_a_courtier_and_a_bot_play_and_a_television_shows_the_game_but_no_card(ava, phones):
    link = host(ava)
    ben, screen = join(phones(), link, "Ben"), phones(size=(1280, 720))
    screen.page.goto(link)
    screen.button("join.watch").click()
    for count in (3, 4):
        ava.button("players.add_bot").click()
        expect(ben.page.locator(".players li")).to_have_count(count)
    ava.page.locator(".players select").last.select_option("hard")
    expect(ben.page.locator(".players li").last).to_contain_text(ben.say("tag.bot.hard"))
    ava.button("lobby.start").click()
    expect(ben.page.locator(".plaque .name")).to_contain_text(["Shirin"])
    expect(screen.page.locator(".slot .back")).to_have_count(6)
    expect(screen.page.get_by_alt_text("QR code")).to_be_in_viewport()
    first = until(ava, lambda: [phone for phone in (ava, ben) if phone.panel("look", "watching") == "look"])[0]
    first.play("look F")
    first.panel("secret")
    expect(screen.page.locator(".log")).to_contain_text("looks at card F")
    expect(screen.page.locator(".slot .face")).to_have_count(0)
    play_to_the_end(ava, ben)
    screen.page.locator(".plaque.won").first.wait_for()
    expect(screen.page.locator(".slot .face")).to_have_text(ava.page.locator(".slot .face").all_inner_texts())
    assert ava.coins() == ben.coins() == screen.coins()


def test_a_guest_brings_their_face(ava, phones):
    link, ben = host(ava), phones()
    taken = ava.page.locator(".own-face [data-face]").get_attribute("data-face")  # It is drawn by chance.
    face = "archer" if taken == "sailor" else "sailor"
    ben.page.add_init_script(f"""localStorage[`ktm:${{location.pathname}}:face`] = '"{face}"'""")
    join(ben, link, "Ben")
    expect(ava.page.locator(f".lobby [data-face={face}]")).to_have_count(1)
    expect(ben.page.locator(f".own-face [data-face={face}]")).to_be_visible()


def test_a_clock_runs_out_and_the_table_moves_for_whoever_is_late(hosting, ava, phones):
    _, pass_time = hosting
    _, ben, sara = seat_three(ava, phones, turn_seconds=10)
    late = Round(ava, ben, sara).asked
    expect(late.page.get_by_role("timer")).to_be_visible()
    pass_time(10)
    expect(late.page.locator(".shown-card .back")).to_be_visible()


def test_someone_who_lost_their_browser_types_their_name_and_one_tap_seats_them(ava, phones):
    link, old, sara = seat_three(ava, phones)
    game = Round(ava, old, sara).play_until_turn_of(old)
    ava.button("menu.title").click()
    (ben := phones()).page.goto(f"{link} at 9")
    ben.type_name("ben ")
    ben.button("join.twin.yes").click()
    expect(ben.page.locator(".welcome")).to_contain_text("still open in another browser")
    old.page.goto("about:blank")
    expect(ben.page.locator(".welcome")).to_have_text("Waiting for Ava to let you in.")
    expect(ava.page.locator("dialog .alert")).to_contain_text("Ben, back on another device.")
    ava.button("request.admit").click()
    ava.button("close").click()
    game.phones = ava, ben, sara
    game.finish()


def test_a_chat_line_stays_text_covers_no_card_and_can_be_muted(ava, phones):
    def say(phone, text):
        phone.page.get_by_label(phone.say("chat.field")).fill(text)
        phone.page.keyboard.press("Enter")
        phone.page.keyboard.press("Enter")  # An impatient second press says nothing more.
        expect(phone.page.get_by_label(phone.say("chat.field"))).to_have_value("")

    _, ben, sara = seat_three(ava, phones)
    game = Round(ava, ben, sara)
    text = "<img src=x onerror=alert(1)> سلام " + "w" * 160
    ben.button("chat.title").click()
    say(ben, text)
    expect(sara.page.locator(".fresh-line")).to_have_text(f"Ben {text}")
    expect(sara.page.locator(".fresh-line")).to_have_css("direction", "ltr")
    sara.button("chat.title").click()
    expect(sara.page.locator(".chat .speaker")).to_be_in_viewport()
    say(sara, "دروغ نگو!")
    expect(ben.page.locator(".chat [role=log] p")).to_have_text([f"Ben {text}", "سارا دروغ نگو!"])
    chat = sara.page.locator(".chat").bounding_box()
    assert min(card.bounding_box()["y"] for card in sara.page.locator(".slot").all()) >= chat["y"] + chat["height"]
    sara.button("close").click()
    expect(sara.page.locator(".chat")).to_have_count(0)
    sara.button("menu.title").click()
    sara.page.get_by_text(sara.say("menu.chat")).click()
    sara.button("close").click()
    say(ben, "hush")
    game.play(3)
    assert "hush" not in sara.page.content()
