"""Phones lock, tabs close and servers restart."""

import pytest
from playwright.sync_api import expect

from tests.browser.dead_sockets import DIE_SILENTLY, KEEP_SOCKETS
from tests.browser.party import Party
from tests.browser.phone import ANDROID, Phone
from tests.serving import DEAL

pytestmark = pytest.mark.slow


def test_a_guest_whose_socket_died_silently_sees_the_game_on_waking(server, phones):
    code, token = server.create("Ava", bots=["easy"])
    ava, ben = server.connect(code, token), phones()
    ben.page.add_init_script(KEEP_SOCKETS)
    ben.page.clock.install()
    ben.sit(server.url, code, server.join(code, "Ben"))
    # With its timers stopped, the page can only come back through waking, and at once.
    ben.stop_clock()
    ben.page.evaluate(DIE_SILENTLY)
    ava.do("start")
    expect(ben.page.locator(".lobby")).to_be_visible()
    ben.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(ben.page.locator(".board")).to_be_visible()


def test_the_heartbeat_finds_a_dead_socket(server, phones):
    code, token = server.create("Ava", bots=["easy"])
    ava, ben = server.connect(code, token), phones()
    ben.page.add_init_script(KEEP_SOCKETS)
    ben.page.clock.install()
    ben.sit(server.url, code, server.join(code, "Ben"))
    ben.page.evaluate(DIE_SILENTLY)
    ava.do("start")
    ben.page.clock.run_for(11_000)
    expect(ben.page.locator(".board")).to_be_visible()


def test_a_reload_and_a_restart_both_lead_back_to_the_open_prompt(server, phones):
    ava = phones()
    Party(server, ava).begin()
    ava.page.reload()
    ava.panel("turn")
    server.stop()
    expect(ava.page.get_by_text(ava.say("reconnecting"))).to_be_visible()
    server.start()
    expect(ava.page.get_by_text(ava.say("reconnecting"))).to_be_hidden()
    ava.play("peek")
    expect(ava.headline).to_have_text("You look at your card: it is the King.")
    ava.faults[:] = [fault for fault in ava.faults if "WebSocket connection" not in fault]


def test_a_card_that_was_not_dismissed_is_shown_again_after_a_reload(server, phones):
    ava = phones()
    Party(server, ava).start()
    ava.play("look F")
    ava.panel("secret")
    ava.page.reload()
    expect(ava.page.locator(".shown-card")).to_have_text("Peasant")


def test_a_card_that_is_not_dismissed_hides_no_clock_or_pause(server, phones):
    ava = phones()
    party = Party(server, ava, turn_seconds=10).start()
    ava.play("look F")
    party.say("look F", "look F")
    news = ava.page.locator(".secret .news")
    expect(news).to_have_text(ava.say("secret.hurry"))
    ava.button("menu.title").click()
    ava.button("pause.on").click()
    expect(news).to_have_text("You have paused the game.")


def test_in_table_memory_a_dismissed_card_is_in_neither_the_page_nor_the_messages(server, phones):
    ava = phones(size=(1280, 800))
    party = Party(server, ava).begin("executioner thief minister king sheriff peasant")
    ava.play("peek")
    expect(ava.page.locator(".shown-card")).to_have_text("Executioner")
    ava.dismiss()
    expect(ava.page.locator(".log")).to_contain_text("You peek at your own card.")
    assert "Executioner" not in ava.page.content()
    party.say("rotate across", "rotate across")
    ava.play("rotate left")
    ava.panel("watching")
    ava.page.reload()
    ava.frames.clear()
    ava.page.reload()
    expect(ava.headline).to_have_text("Waiting for Ben…")
    assert ava.frames
    assert "executioner" not in (ava.page.content() + "".join(ava.frames)).lower()


def test_a_second_tab_takes_over_and_closing_the_first_changes_nothing(server, phones):
    first = phones()
    party = Party(server, first).begin()
    second = Phone(first.context)
    second.page.goto(first.page.url)
    expect(first.page.get_by_role("alert")).to_have_text("Your seat is now open in another tab.")
    first.page.close()
    second.play("rotate left")
    state = party.others[0].until(lambda state: state["prompt"])
    assert state["players"][0]["present"]


def test_when_the_host_closes_the_tab_the_game_goes_on_under_a_deputy(server, phones):
    ava, ben = phones(), phones()
    party = Party(server, ava).begin()
    ben.sit(server.url, party.code, party.tokens[0])
    ava.page.close()
    party.others[1].until(lambda state: not state["players"][0]["present"])
    server.clock.advance(10)
    expect(ben.page.get_by_text("so you have the host’s controls")).to_be_visible()
    ben.button("menu.title").click()
    ben.button("pause.on").click()
    assert party.others[1].until(lambda state: state["paused"])["status"] == "playing"


def test_a_bot_keeps_the_seat_warm_until_a_tap(server, phones):
    ava = phones()
    party = Party(server, ava).start()
    expect(ava.page.get_by_role("timer")).to_be_visible()
    server.clock.advance(45)
    expect(ava.page.locator(".shown-card .back")).to_be_visible()  # She may have left the phone on the table.
    expect(ava.page.locator(".slot.up")).to_have_count(0)
    ava.button("secret.hold.button").click()
    ava.dismiss()
    party.say("look F", "look F")
    ava.panel("turn")
    server.clock.advance(45)
    assert party.others[0].look()["players"][0]["stand_in"]
    ava.headline.click()
    party.others[0].until(lambda state: not state["players"][0]["stand_in"])


def test_a_double_tap_on_the_last_move_starts_no_rematch(server, phones):
    ava = phones(hurried=False)
    ava.page.clock.install()
    party = Party(server, ava).begin("peasant thief minister executioner sheriff king")
    ava.play("peasant")
    ava.press("minister")
    ava.press("sheriff")
    ava.stop_clock()
    ava.press("confirm")
    box = ava.page.locator("[data-move=rematch]").bounding_box()
    ava.page.mouse.click(box["x"] + 100, box["y"] + 10)
    ava.page.locator("[data-move=rematch]").dispatch_event("click")
    ava.page.clock.resume()
    ava.button("result.lobby").click()
    assert party.others[0].until(lambda state: state["status"] == "lobby")["games"] == 1


def test_pass_until_my_turn_never_skips_the_kings_call(server, phones):
    ava = phones()
    party = Party(server, ava).begin(DEAL)
    ava.play("rotate left")
    ava.button("answer.keep_passing").click()
    expect(ava.button("answer.keep_passing")).to_have_attribute("aria-pressed", "true")
    party.say("king", "pass")
    ava.panel("call")


def test_what_the_first_release_saved_in_the_browser_still_opens(server, phones):
    ava = phones()
    party = Party(server, ava).begin("peasant thief minister executioner sheriff king")
    ava.play("peasant")
    ava.play("name minister sheriff")
    ava.panel("result")
    review = ava.state["review"]
    ava.page.close()
    saved = {
        "ktm.name": '"آوا"',
        "ktm.language": '"fa"',
        "ktm.sound": "false",
        "ktm.vibration": "false",
        "ktm.holdToSee": "true",
        "ktm.lastTable": f'"{party.code}"',
        f"ktm.token.{party.code}": f'"{party.token}"',
        "ktm.reviews": f'[["{review}","{party.token}"]]',
    }
    items = [{"name": name, "value": value} for name, value in saved.items()]
    storage = {"origins": [{"origin": server.url.rstrip("/"), "localStorage": items}]}
    later = phones(storage_state=storage, user_agent=ANDROID)
    later.language = "fa"
    later.page.goto(f"{server.url}?review={review}")
    expect(later.button("review.delete")).to_be_visible()
    later.button("back").click()
    later.button("home.host").click()
    expect(later.page.locator(".text-form input")).to_have_value("آوا")
    later.button("close").click()
    later.page.get_by_role("button", name=later.say("home.back").removesuffix("{code}")).click()
    expect(later.headline).to_have_text("شما بردید!")
    later.button("menu.title").click()
    for key, checked in (("menu.sound", False), ("menu.vibration", False), ("menu.hold", True)):
        expect(later.page.get_by_role("checkbox", name=later.say(key))).to_be_checked(checked=checked)
    assert later.page.evaluate("({ ...localStorage })").items() >= saved.items()


@pytest.mark.parametrize(
    "storage",
    [
        "for (let size = 2 ** 22; size >= 1; size /= 2) try { localStorage[size] = 'x'.repeat(size) } catch {}",
        "for (const name of ['localStorage', 'indexedDB'])"
        "  Object.defineProperty(window, name, { get() { throw new DOMException('', 'SecurityError') } })",
    ],
    ids=["full", "refused"],
)
def test_a_seat_outlives_a_reload_whatever_storage_does(server, phones, storage):
    code, _ = server.create("Ava")
    ben = phones()
    ben.page.add_init_script(storage)
    ben.page.goto(f"{server.url}?table={code}")
    ben.type_name("Ben")
    ben.page.locator(".lobby").wait_for()
    ben.page.reload()
    expect(ben.page.locator(".players li").last).to_contain_text("Benyou")


def test_bots_wait_behind_the_rules_and_back_closes_them(server, phones):
    ava = phones()
    ava.page.clock.install()
    ava.page.goto(server.url)
    ava.button("home.bots").click()
    ava.page.locator(".game .icon-rules").click()
    ava.page.locator(".board.paused").wait_for(state="attached")
    said = ava.headline.text_content()
    server.clock.advance(60)
    ava.page.clock.run_for(60_000)
    assert ava.headline.text_content() == said
    ava.page.go_back()
    expect(ava.page.locator("dialog")).to_have_count(0)
    expect(ava.page.locator(".board:not(.paused)")).to_be_visible()
    ava.button("menu.title").click()
    ava.button("close").click()
    expect(ava.page.locator("dialog")).to_have_count(0)
    ava.page.go_back()
    expect(ava.button("home.bots")).to_be_visible()


def test_on_a_shared_device_the_ministers_choice_is_never_lit(server, phones):
    code, token = server.create("Ava", bots=["easy"], settings={"bot_seconds": 0, "rules": {"minister_knows": True}})
    with server.connect(code, token).websocket as socket:
        socket.send('{"type": "add_player", "name": "Ben"}')
        socket.recv()
    ava = phones().sit(server.url, code, token)
    server.deal(starter=0, deal=DEAL)
    ava.button("lobby.start").click()
    for _ in range(2):
        ava.play("look F")
        ava.button("secret.hold.button").click()
        ava.dismiss()
    ava.press("minister")
    ava.tap("B")
    ava.tap("F")
    ava.press("swap")
    ava.panel("challenge", "secret", "watching")
    assert "swap" not in ava.page.locator(".game").inner_text().lower()


def test_a_game_alone_can_be_resumed_after_another_was_started(server, phones):
    ava = phones()
    ava.page.goto(server.url)
    addresses = []
    for _ in range(2):
        server.deal(starter=0)
        ava.button("home.bots").click()
        ava.page.locator(".board").wait_for()
        addresses.append(ava.page.url)
        ava.go_home()
    ava.page.reload()
    ava.button("games").click()
    ava.page.locator(".saved-games .button").last.click()
    ava.panel("look")
    assert ava.page.url == addresses[0] != addresses[1]
