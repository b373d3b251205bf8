"""Large text, forced colours, translation, a screen reader, and a change of language."""

import pytest
from playwright.sync_api import expect

from tests.browser.party import Party

pytestmark = pytest.mark.slow

ON_THE_RIM = """() => {
    const top = document.querySelector(".table-top").getBoundingClientRect();
    const [x, y] = [top.x + top.width / 2, top.y + top.height / 2];
    return [...document.querySelectorAll(".spot-letter")].filter((letter) => {
        const box = letter.getBoundingClientRect();
        const far = Math.hypot(Math.max(x - box.left, box.right - x), Math.max(y - box.top, box.bottom - y));
        return far > 0.448 * top.width;  // The cloth's radius in table.svg.
    }).map((letter) => letter.textContent);
}"""
# As Chrome's translator does, it puts a <font> in the place of each text node.
TRANSLATE = """() => {
    const walker = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    for (const node of nodes.filter((each) => each.parentElement.translate))
        node.replaceWith(Object.assign(document.createElement("font"), { textContent: node.data.toUpperCase() }));
}"""


def test_the_browsers_own_large_text_doubles_the_words_and_keeps_the_table_in_view(server, phones):
    ava = phones()
    ava.context.new_cdp_session(ava.page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    Party(server, ava).begin()
    for selector, least in ((".headline", 30), (".characters button", 22), (".plaque .name", 14)):
        assert ava.page.locator(selector).first.evaluate("each => parseFloat(getComputedStyle(each).fontSize)") > least
    expect(ava.page.locator(".purses")).to_be_visible()
    ava.press("peasant")
    expect(ava.page.locator(".board")).to_be_in_viewport(ratio=0.99)


def test_the_table_stays_still_from_panel_to_panel_with_its_persian_letters_on_the_cloth(server, phones):
    ava = phones(language="fa")
    party = Party(server, ava).begin()
    assert ava.page.evaluate(ON_THE_RIM) == []
    boxes = [ava.page.locator(".board").bounding_box()]
    for act, panel in (
        (lambda: ava.press("king"), "turn"),
        (lambda: ava.press("confirm"), "watching"),
        (lambda: (party.let_it_go(), party.let_it_go(), party.say("thief", "pass")), "challenge"),
        (lambda: ava.press("challenge"), "secret"),
    ):
        act()
        ava.panel(panel)
        boxes.append(ava.page.locator(".board").bounding_box())
    assert boxes == boxes[:1] * 5


def test_a_name_keeps_its_ending_on_its_line(server, phones):
    ava = phones()
    Party(server, ava, names=("Ava", "Shirin", "Sara")).start()
    ava.play("look C")
    expect(ava.headline.locator(".named")).to_have_text("Shirin’s")
    expect(ava.headline.locator(".named")).to_have_css("display", "inline-block")


def test_forced_colours_show_whose_turn_it_is_and_which_way_a_switch_stands(server, phones):
    ava = phones(forced_colors="active")
    Party(server, ava).begin()
    plaques = ava.page.locator(".plaque").evaluate_all("all => all.map(one => getComputedStyle(one).backgroundColor)")
    assert plaques[0] != plaques[1] == plaques[2]
    ava.button("menu.title").click()
    switch = ava.page.get_by_label(ava.say("menu.sound"))
    on = switch.screenshot()
    switch.evaluate("each => each.click()")
    assert switch.screenshot() != on


def test_a_translated_page_stays_true(server, phones):
    ava = phones()
    party = Party(server, ava).begin()
    ava.page.evaluate(TRANSLATE)
    expect(ava.headline).to_have_text(ava.say("ask.turn").upper())
    ava.play("thief")
    ava.page.evaluate(TRANSLATE)
    party.let_it_go()
    expect(ava.headline).to_have_text("Waiting for Ben…")
    assert ava.coins() == [5, 2, 2, 6]


def test_the_kings_call_is_announced_to_the_king_and_put_as_a_question_to_the_others(server, phones):
    ava, ben = phones(), phones()
    party = Party(server, ava).begin()
    ava.play("king")
    party.let_it_go()
    expect(ava.page.locator(".dock [aria-live]")).to_contain_text("You call: “Who is the Minister?”")
    ben.sit(server.url, party.code, party.tokens[0])
    expect(ben.page.locator(".dock [aria-live]")).to_have_text("Ava calls: “Who is the Minister?” Do you answer?")


def test_focus_stays_near_a_control_that_goes(server, phones):
    ava = phones()
    page = ava.page
    Party(server, ava, names=("Ava", "Ben", "Sara", "Dara", "Mina"))
    players = page.get_by_role("heading", name="Players")

    def press(button):
        page.locator(".ignores-taps").wait_for(state="detached")
        button.press("Enter")

    press(ava.button("players.add_bot"))  # The table is then full, which disables it.
    expect(page.locator(".bar h1")).to_be_focused()
    press(page.get_by_role("button", name="Remove"))
    expect(page.locator(".players li")).to_have_count(5)
    expect(players).to_be_focused()
    press(ava.button("chat.title"))
    expect(page.get_by_label(ava.say("chat.field"))).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(".bar h1")).to_be_focused()
    press(ava.button("lobby.start"))
    expect(page.locator(".game :focus")).to_have_count(1)


def test_the_names_that_the_game_gave_follow_a_switch_to_persian(server, phones):
    ava = phones()
    server.deal(starter=0)
    ava.page.goto(server.url)
    ava.button("home.bots").click()
    ava.button("menu.title").click()
    ava.page.get_by_role("button", name="فارسی").click()
    expect(ava.page.locator(".plaque .name")).to_have_text(["مسافر", "پنبه", "گلاب", "برزو"])
