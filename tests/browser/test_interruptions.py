"""Phones lock, tabs close and servers restart."""

import pytest
from playwright.sync_api import expect

from tests.browser.party import Party
from tests.browser.phone import Phone
from tests.serving import DEAL

pytestmark = pytest.mark.slow

KEEP_SOCKETS = """
const Real = WebSocket;
window.WebSocket = class extends Real { constructor(url) { super(url); window.socket = this; } };
"""
DIE_SILENTLY = "socket.onmessage = socket.onclose = null; socket.send = () => {}; 0"


def test_a_guest_whose_socket_died_silently_sees_the_game_on_waking(server, phones):
    code, token = server.create("Ava", bots=["easy"])
    ava, ben = server.connect(code, token), phones()
    ben.page.add_init_script(KEEP_SOCKETS)
    ben.page.clock.install()
    ben.sit(server.url, code, server.join(code, "Ben"))
    # With its timers stopped, the page can only come back through waking, and at once.
    ben.page.clock.pause_at(ben.page.evaluate("Date.now()") / 1000 + 1)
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
    party = Party(server, ava).start()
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


def test_the_host_gives_a_lost_seat_to_a_new_browser(server, phones):
    ava, ben = phones(), phones()
    party = Party(server, ava).begin()
    party.others[0].close()
    ben.page.goto(f"{server.url}?table={party.code}")
    expect(ben.button("name.join.late")).to_be_visible()
    ben.type_name("Ben")
    expect(ava.page.get_by_text("Ben 2 has arrived")).to_be_visible()
    expect(ben.page.locator(".dock")).to_contain_text(ben.say("join.late"))
    ava.button("menu.title").click()
    ava.page.get_by_role("button", name="Give Ben’s seat to Ben 2").click()
    ava.button("close").click()
    expect(ben.page.get_by_text("The host gave you Ben’s seat.")).to_be_visible()
    ava.play("rotate left")
    expect(ben.page.locator(".shown-card")).to_have_text("Peasant")  # The look that the old browser never dismissed.
    ben.dismiss()
    ben.panel("turn")


def test_when_the_host_closes_the_tab_the_game_goes_on_under_a_new_host(server, phones):
    ava, ben = phones(), phones()
    party = Party(server, ava).begin()
    ben.sit(server.url, party.code, party.tokens[0])
    ava.page.close()
    party.others[1].until(lambda state: not state["players"][0]["present"])
    server.clock.advance(10)
    expect(ben.page.get_by_text("You are now the host.")).to_be_visible()
    ben.button("menu.title").click()
    ben.button("pause.on").click()
    assert party.others[1].until(lambda state: state["paused"])["status"] == "playing"


def test_a_bot_keeps_the_seat_warm_until_a_tap(server, phones):
    ava = phones()
    party = Party(server, ava).start()
    expect(ava.page.get_by_role("timer")).to_be_visible()
    server.clock.advance(45)
    ava.dismiss()
    party.say("look F", "look F")
    ava.panel("turn")
    server.clock.advance(45)
    assert party.others[0].look()["players"][0]["stand_in"]
    if any("card" in event for event in ava.state["events"]):
        ava.dismiss()
    else:
        ava.button("warm.back").click()
    party.others[0].until(lambda state: not state["players"][0]["stand_in"])


def test_a_double_tap_on_the_last_move_starts_no_rematch(server, phones):
    ava = phones()
    ava.page.clock.install()
    party = Party(server, ava).begin("peasant thief minister executioner sheriff king")
    ava.play("peasant")
    ava.press("minister")
    ava.press("sheriff")
    ava.page.clock.pause_at(ava.page.evaluate("Date.now()") / 1000 + 1)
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


def test_a_removed_player_is_told_and_a_locked_table_turns_them_away(server, phones):
    ava, ben = phones(), phones(language="fa")
    party = Party(server, ava)
    ben.sit(server.url, party.code, party.tokens[0])
    ava.button("menu.title").click()
    ava.page.get_by_label("Lock the table").click()
    ava.button("close").click()
    ava.page.get_by_role("button", name="Remove \u2068Ben").click()
    ava.page.get_by_role("button", name="Yes, remove").click()
    expect(ben.page.get_by_role("alert")).to_have_text(ben.say("error.unseated"))
    ben.button("ended.rejoin").click()
    expect(ben.page.locator(".welcome")).to_contain_text(ben.say("error.locked"))
