"""People come, go, come back and talk."""

import pytest
from playwright.sync_api import expect

from ktm.table.roster import ABSENCE_GRACE, PATIENCE
from tests.browser.dead_sockets import DIE_SILENTLY, KEEP_SOCKETS
from tests.browser.friends import until
from tests.browser.party import Party

pytestmark = pytest.mark.slow

QUICK_WIN = "peasant thief minister executioner sheriff king"


def named(phone, key, name):
    return phone.page.get_by_role("button", name=phone.say(key).format(name=f"\u2068{name}\u2069"))


def win(ava):
    ava.play("peasant")
    ava.play("name minister sheriff")
    ava.panel("result")


def test_the_host_gives_the_seat_of_someone_who_has_gone_to_a_newcomer(server, phones):
    ava = phones()
    party = Party(server, ava).begin()
    party.others[0].close()
    dara = server.connect(party.code, server.join(party.code, "Dara"))
    ava.button("menu.title").click()
    ava.page.get_by_role("button", name="seat to").click()
    ava.button("players.give_seat.confirm").click()
    assert dara.until(lambda state: state["seats"])["seats"] == [1]


def test_a_removed_browser_needs_the_hosts_leave_and_a_locked_lobby_shows_no_code(server, phones):
    ava, ben = phones(hurried=False), phones(language="fa")
    party = Party(server, ava)
    ben.sit(server.url, party.code, party.tokens[0])
    named(ava, "players.more", "Ben").click()
    named(ava, "players.remove", "Ben").dblclick()
    assert len(party.others[1].look()["players"]) == 3
    named(ava, "players.remove.confirm", "Ben").click()
    expect(ben.page.get_by_role("alert")).to_have_text(ben.say("error.unseated"))
    until(ben, lambda: not ben.store_table(party.code).get("token"))
    ben.page.reload()
    ben.type_name("Benny")
    expect(ava.page.locator(".alert")).to_contain_text("was removed")
    ava.button("request.never").click()
    ava.button("request.never.confirm").click(delay=400)
    expect(ben.page.get_by_role("alert")).to_have_text(ben.say("request.refused"))
    ava.button("menu.title").click()
    ava.page.get_by_label("Lock the table").click()
    expect(ava.page.locator(".invitation")).to_have_count(0)
    ben.button("ended.rejoin").click()
    expect(ben.page.locator(".welcome")).to_contain_text(ben.say("error.locked"))


def test_handing_the_role_over_takes_a_second_tap(server, phones):
    ava = phones(hurried=False)
    ben = Party(server, ava).others[0]
    named(ava, "players.more", "Ben").click()
    named(ava, "players.hand_over", "Ben").dblclick()
    assert ben.look()["host"] != ben.state["me"]
    named(ava, "players.hand_over.confirm", "Ben").click()
    ben.until(lambda state: state["host"] == state["me"])
    expect(ava.button("lobby.start")).to_have_count(0)


def test_a_double_tap_in_the_lobby_counts_once(server, phones):
    ava = phones(hurried=False)
    ben = Party(server, ava).others[0]
    for count in (4, 5):
        ava.button("players.add_bot").dblclick()
        expect(ava.page.locator(".players li")).to_have_count(count)
    named(ava, "players.remove", "Panbeh").dblclick()
    expect(ava.page.locator(".players li")).to_have_count(4)
    ava.button("lobby.start").dblclick()
    assert len(ben.until(lambda state: state["status"] == "playing")["players"]) == 4
    ava.page.locator(".board").wait_for()
    assert [frame for frame in ava.frames if '"type":"error"' in frame] == []


def test_a_host_plays_what_they_were_shown_and_finds_it_again_at_their_next_table(server, phones):
    ava = phones()
    ava.page.goto(server.url)
    ava.button("home.host").click()
    ava.type_name("Ava")
    ava.page.get_by_label(ava.say("settings.memory")).select_option("relaxed")
    ava.page.get_by_text(ava.say("memory.relaxed.about")).wait_for()
    shown = ava.state["terms"]
    assert server.connect(ava.state["code"], server.join(ava.state["code"], "Ben")).state["terms"] == shown
    named(ava, "players.rename", "Ava").click()
    ava.type_name("آوا")
    expect(ava.page.locator(".players bdi").first).to_have_text("آوا")
    named(ava, "players.rename", "آوا").click()
    ava.type_name("x" * 25)
    expect(ava.page.get_by_role("dialog").get_by_text(ava.say("error.bad_name"))).to_be_visible()
    ava.page.goto(server.url)
    ava.button("home.host").click()
    expect(ava.page.locator(".text-form input")).to_have_value("آوا")
    ava.page.keyboard.press("Enter")
    expect(ava.page.get_by_label(ava.say("settings.memory"))).to_have_value("relaxed")


def test_a_guest_takes_over_from_a_host_who_paused_and_walked_away_and_ends_the_game(server, phones):
    ava, ben = phones(), phones()
    party = Party(server, ava).start()
    ben.sit(server.url, party.code, party.tokens[0])
    ben.button("chat.title").click()
    ava.button("menu.title").click()
    ava.page.get_by_label(ava.say("menu.allow_chat")).click()
    expect(ben.page.get_by_text(ben.say("error.no_chat"))).to_be_visible()
    ava.button("pause.on").click()
    ben.button("menu.title").click()
    named(ben, "takeover.ask", "Ava").click()
    expect(ava.page.locator(".alert")).to_contain_text("asks if you are there")
    server.clock.advance(PATIENCE)
    expect(ben.button("pause.off")).to_have_count(2)
    expect(ben.headline).to_have_text("Ava has paused the game.")
    ben.button("menu.end").click()
    ben.button("menu.end.confirm").click()
    expect(ava.button("lobby.start")).to_be_visible()


def test_with_no_clocks_the_host_lets_a_bot_play_for_a_phone_that_is_off(server, phones):
    ava = phones()
    party = Party(server, ava, turn_seconds=None, answer_seconds=None).begin()
    party.others[0].close()
    ava.play("king")
    party.say("pass", first=1)
    server.clock.advance(ABSENCE_GRACE)
    expect(ava.headline).to_contain_text("Waiting for Ben")
    named(ava, "stand_in.offer", "Ben").click()
    party.others[1].until(lambda state: state["players"][1]["stand_in"])


def test_leaving_on_a_dead_connection_keeps_the_way_back(server, phones):
    ava = phones()
    ava.page.add_init_script(KEEP_SOCKETS)
    ava.page.clock.install()
    party = Party(server, ava)

    def leave():
        ava.button("menu.title").click()
        ava.button("menu.leave").click()
        ava.button("menu.leave.confirm").click()

    ava.page.evaluate(DIE_SILENTLY)
    leave()
    ava.page.clock.run_for(3000)
    expect(ava.page.get_by_text(ava.say("menu.leave.unheard"))).to_be_visible()
    ava.page.goto(f"{server.url}?table={party.code}")
    leave()
    expect(ava.button("home.bots")).to_be_visible()
    assert [player["name"] for player in party.others[0].look()["players"]] == ["Ben", "Sara"]


def test_a_reader_stays_in_the_review_and_its_address_opens_it_for_anyone(server, phones):
    ava, ben, stranger = phones(), phones(), phones()
    party = Party(server, ava).begin(QUICK_WIN)
    win(ava)
    ben.sit(server.url, party.code, party.tokens[0])
    ben.button("review.title").click()
    ava.press("rematch")
    expect(ben.button("reading.back")).to_be_visible()
    expect(ben.page.locator(".review")).to_be_visible()
    expect(ben.button("review.delete")).to_have_count(0)
    stranger.page.goto(ben.page.url)
    expect(stranger.page.locator(".review")).to_be_visible()
    ava.button("menu.title").click()
    ava.button("review.last").click()
    expect(ava.button("review.delete")).to_be_visible()


def test_a_watcher_takes_a_seat_and_a_seventh_person_is_told_the_truth(server, phones):
    ava, nima = phones(), phones()
    party = Party(server, ava, names=("Ava", "Ben", "Sara", "Dara", "Mina", "Omid")).start()
    nima.page.goto(f"{server.url}?table={party.code}&watch")
    nima.button("join.play").click()
    expect(nima.page.locator(".welcome")).to_contain_text(nima.say("join.no_seat"))
    nima.type_name("Nima")
    expect(nima.page.locator(".dock")).to_contain_text(nima.say("join.no_seat"))


def test_pass_and_play_promises_no_hints(server, phones):
    ava = phones()
    ava.sit(server.url, *server.create("Ava", settings={"memory": "learning"}))
    ava.button("players.add_here").click()
    ava.type_name("Ben")
    expect(ava.page.get_by_text(ava.say("memory.learning.shared"))).to_be_visible()
