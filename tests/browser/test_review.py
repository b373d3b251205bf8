import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.bots.test_heuristic import knowing_peasant
from tests.browser.party import Party
from tests.review.test_review import handed_a_win
from tests.serving import DEAL
from tests.stories import play

pytestmark = pytest.mark.slow


def finished_game(server, phone):
    """Ava looks at the Thief and bluffs it. She then turns up the Peasant, and guesses everyone."""
    party = Party(server)
    party.on_the_wire(
        "peasant king minister executioner sheriff thief",
        "look F, look F, look F, thief, pass, pass, peek, peek, peasant, name minister sheriff",
    )
    party.sit(phone)
    phone.button("review.title").click()
    return party


def test_a_game_is_stepped_through_face_up_and_as_one_player_saw_it(server, phones):
    ava = phones()
    party = finished_game(server, ava)
    page = ava.page
    expect(page.locator(".slot .face").first).to_have_text("Peasant")
    ava.button("review.next").click()
    expect(page.locator(".verdict")).to_have_text("Bluff Ava could be sure of not holding the Thief.")
    badge = page.locator(".verdict b").bounding_box()
    lines = page.locator(".verdict b + span").evaluate("each => [...each.getClientRects()].map(box => box.top)")
    assert min(top for top in lines if top > badge["y"] + badge["height"] / 2) >= badge["y"] + badge["height"] - 1
    assert ava.coins() == [5, 2, 2, 6]
    expect(page.locator(".awards")).to_contain_text("Silver Tongue: Ava")
    expect(page.locator(".chart > svg polyline")).to_have_count(3)

    page.get_by_label("Point of view").select_option("1")
    expect(page.locator(".face, .verdict")).to_have_count(0)
    ava.button("review.next").click()
    expect(page.locator("[data-spot=C]")).to_have_accessible_name("Spot C, \u2068Ben\u2069’s card: 100% Minister.")
    ava.button("review.next").click()
    expect(page.locator(".turn-summary")).to_contain_text("Sara peeks at their own card.")
    expect(page.locator(".turn-summary")).not_to_contain_text("Sheriff")

    ava.button("back").click()
    ava.panel("result")
    assert party.others[0].look()["players"][0]["present"]


def test_the_menu_leads_back_from_a_moment_that_is_tried_again(server, phones):
    ava = phones()
    finished_game(server, ava)
    link = ava.page.get_by_label("Link to this review").input_value()
    ava.page.locator(".coach button").first.press("Enter")
    expect(ava.page.locator(".correction:focus")).to_be_in_viewport()
    moment = ava.page.locator(".correction:focus").get_attribute("data-decision")
    ava.button("coach.retry").first.click()
    ava.panel("turn")
    ava.page.go_back()
    expect(ava.page.locator(".correction:focus")).to_have_attribute("data-decision", moment)
    ava.page.go_forward()
    ava.panel("turn")
    ava.button("menu.title").click()
    ava.button("review.back").click()
    expect(ava.page.get_by_label("Link to this review")).to_have_value(link)


def test_the_end_of_a_second_try_is_compared_with_the_first_there_and_in_the_review(server, phones, tmp_path):
    game = play(knowing_peasant(), "rotate left")
    while not game.winners:
        game.play("pass" if "pass" in map(str, game.legal_moves()) else "king")
    (tmp_path / "game.json").write_text(game.record().to_json())
    page = (ava := phones()).page
    page.goto(f"{server.url}?review")
    page.set_input_files("input[type=file]", tmp_path / "game.json")
    page.locator(".coach button").first.click()
    ava.button("coach.retry").first.click()
    ava.play("peasant")
    ava.play("name king thief")
    ava.panel("result")
    compared = re.compile(r"The first time, you \w+ with .* This time, you won with \d+ coins")
    expect(page.locator(".dock")).to_contain_text(compared)
    ava.button("review.back").click()
    expect(page.locator(".correction:focus")).to_contain_text(compared)


def test_a_long_story_pushes_the_chart_down_and_the_arrow_keys_step(server, phones):
    ava = phones()
    finished_game(server, ava)
    page = ava.page
    for turn in range(1, 5):
        expect(page.locator(".turn-summary")).to_contain_text(f"Turn {turn - 1} of" if turn > 1 else "")
        page.keyboard.press("ArrowRight")
    expect(page.locator(".turn-summary")).to_contain_text("wins")
    last_line, chart = page.locator(".turn-summary > :last-child").bounding_box(), page.locator(".chart").bounding_box()
    assert last_line["y"] + last_line["height"] <= chart["y"]


def test_the_link_is_shared_the_record_is_opened_again_and_the_host_deletes_the_review(server, phones, tmp_path):
    ava, friend = phones(hurried=False), phones(language="fa")
    finished_game(server, ava)
    link = ava.page.get_by_label("Link to this review").input_value()
    friend.page.goto(link)
    with friend.page.expect_download() as download:
        friend.button("result.record").click()
    assert re.fullmatch(r"ktm-\w{6}\.json", download.value.suggested_filename)
    expect(friend.button("review.delete")).to_have_count(0)

    ava.button("review.delete").dblclick()
    ava.button("review.delete.confirm").click()
    expect(ava.page.locator(".welcome")).to_have_text(ava.say("error.no_review"))
    friend.page.reload()
    expect(friend.page.locator(".welcome")).to_have_text(friend.say("error.no_review"))

    friend.button("back").click()
    friend.button("games").click()
    friend.button("review.open").click()
    (tmp_path / "notes.txt").write_text("milk, eggs")
    friend.page.set_input_files("input[type=file]", tmp_path / "notes.txt")
    expect(friend.page.locator(".options")).to_contain_text(friend.say("record.text").format(number="۱"))
    (tmp_path / "film.mp4").write_bytes(bytes(1_000_001))
    friend.page.set_input_files("input[type=file]", tmp_path / "film.mp4")
    expect(friend.page.locator(".welcome")).to_have_text(friend.say("record.too_large"))
    friend.page.set_input_files("input[type=file]", download.value.path())
    expect(friend.page.locator(".awards")).to_contain_text(friend.say("award.liar"))
    friend.faults[:] = [fault for fault in friend.faults if "404" not in fault and "422" not in fault]


def test_a_review_that_fails_to_load_can_be_tried_again(server, phones):
    ava = phones()
    finished_game(server, ava)
    ava.page.locator(".review").wait_for()
    ava.page.route("**/api/reviews/*", lambda route: route.abort(), times=1)
    ava.page.reload()
    expect(ava.page.locator(".welcome")).to_have_text(ava.say("error.offline"))
    ava.button("ended.retry").click()
    expect(ava.page.locator(".review")).to_be_visible()
    ava.faults.remove("Failed to load resource: net::ERR_FAILED")


def test_a_guests_own_seat_stays_at_the_bottom_in_the_review(server, phones):
    party = Party(server, rules={"treasury_each": 1})
    party.on_the_wire(DEAL, "look F, look F, look F, rotate left, rotate left, king, pass, pass")
    ben = phones().sit(server.url, party.code, party.tokens[0])
    if ben.panel("secret", "result") == "secret":
        ben.dismiss()
    ben.button("review.title").click()
    plaques = ben.page.locator(".review .plaque")
    expect(plaques).to_have_count(3)
    assert "Ben" in max(plaques.all(), key=lambda plaque: plaque.bounding_box()["y"]).inner_text()


def test_an_unfinished_record_a_stand_ins_moves_and_a_missed_win_are_told_to_every_reader(server, phones, tmp_path):
    game = play(handed_a_win(), "king", "challenge", "peek", "peek", "peasant", "name king thief")
    played = len(game.record().moves)
    (tmp_path / "game.json").write_text(replace(game.record(), stand_ins=(2, played - 5, played - 1)).to_json())
    page = (ava := phones()).page
    page.goto(f"{server.url}?review")
    page.set_input_files("input[type=file]", tmp_path / "game.json")
    page.get_by_label("Point of view").select_option("1")
    summary, slider = page.locator(".turn-summary"), page.get_by_role("slider")
    expect(summary).to_contain_text(ava.say("review.unfinished"))
    expect(page.locator(".stand-in")).to_have_text("A bot chose Sara’s look.")
    slider.fill("7")
    expect(page.locator(".stand-in")).to_have_text("A bot made Ben’s challenge.")
    expect(summary).to_contain_text("The winning move: Show your card as the Peasant.")
    slider.fill("10")
    expect(page.locator(".stand-in")).to_have_text("A bot did the naming for Ava.")
