import pytest
from playwright.sync_api import expect

from tests.browser.party import Party

pytestmark = pytest.mark.slow


def finished_game(server, phone):
    """Ava looks at the Thief and bluffs it. She then turns up the Peasant, and guesses everyone."""
    party = Party(server, phone).begin("peasant king minister executioner sheriff thief")
    phone.play("thief")
    party.let_it_go()
    party.say("peek", "peek")
    phone.play("peasant")
    phone.play("name minister sheriff")
    phone.button("review.title").click()
    return party


def test_a_game_is_stepped_through_face_up_and_as_one_player_saw_it(server, phones):
    ava = phones()
    party = finished_game(server, ava)
    page = ava.page
    expect(page.locator(".slot .face").first).to_have_text("Peasant")
    ava.button("review.next").click()
    expect(page.locator(".verdict")).to_have_text("Bluff Ava could be sure of not holding the Thief.")
    assert ava.coins() == [5, 2, 2, 6]
    expect(page.locator(".awards")).to_contain_text("Silver Tongue: Ava")
    expect(page.locator(".chart > svg polyline")).to_have_count(3)

    page.get_by_label("Point of view").select_option("1")
    expect(page.locator(".face, .verdict")).to_have_count(0)
    ava.button("review.next").click()
    expect(page.locator("[data-spot=C]")).to_have_accessible_name("Spot C, \u2068Ben\u2069’s card: 100% Minister.")
    ava.button("review.next").click()
    expect(page.locator(".story")).to_contain_text("Sara peeks at their own card.")
    expect(page.locator(".story")).not_to_contain_text("Sheriff")

    ava.button("back").click()
    ava.panel("result")
    assert party.others[0].look()["players"][0]["present"]


def test_a_long_story_pushes_the_chart_down_and_the_arrow_keys_step(server, phones):
    ava = phones()
    finished_game(server, ava)
    page = ava.page
    for turn in range(1, 5):
        expect(page.locator(".story")).to_contain_text(f"Turn {turn - 1} of" if turn > 1 else "")
        page.keyboard.press("ArrowRight")
    expect(page.locator(".story")).to_contain_text("wins")
    last_line, chart = page.locator(".story > :last-child").bounding_box(), page.locator(".chart").bounding_box()
    assert last_line["y"] + last_line["height"] <= chart["y"]


def test_a_reader_is_called_back_to_the_table_for_the_next_game(server, phones):
    ava = phones()
    party = Party(server, ava).begin()
    ava.play("king")
    party.let_it_go()
    party.let_it_go()
    party.say("king", "pass")
    ava.play("pass")
    ava.panel("result")
    ava.button("menu.title").click()
    ava.page.get_by_role("button", name="Make \u2068Ben").click()
    ava.button("close").click()
    ava.button("review.title").click()
    ava.page.locator(".review").wait_for()
    party.others[0].do("start")
    expect(ava.page.locator(".game")).to_be_visible()


def test_the_link_is_shared_the_record_is_opened_again_and_the_host_deletes_the_review(server, phones, tmp_path):
    ava, friend = phones(), phones(language="fa")
    finished_game(server, ava)
    link = ava.page.get_by_label("Link to this review").input_value()
    friend.page.goto(link)
    with friend.page.expect_download() as download:
        friend.page.get_by_role("link", name=friend.say("result.record")).click()
    expect(friend.button("review.delete")).to_have_count(0)

    expect(ava.page.locator(".keeping:not(.deaf)")).to_be_visible()
    ava.button("review.delete").dblclick()
    expect(ava.page.locator(".keeping:not(.deaf)")).to_be_visible()
    ava.button("review.delete.confirm").click()
    expect(ava.page.locator(".welcome")).to_have_text(ava.say("error.no_review"))
    friend.page.reload()
    expect(friend.page.locator(".welcome")).to_have_text(friend.say("error.no_review"))

    friend.button("back").click()
    friend.button("review.open").click()
    (tmp_path / "notes.txt").write_text("milk, eggs")
    friend.page.set_input_files("input[type=file]", tmp_path / "notes.txt")
    expect(friend.page.locator(".doors")).to_contain_text("line 1, column 1")
    friend.page.set_input_files("input[type=file]", download.value.path())
    expect(friend.page.locator(".awards")).to_contain_text(friend.say("award.liar"))
    friend.faults[:] = [fault for fault in friend.faults if "404" not in fault and "422" not in fault]
