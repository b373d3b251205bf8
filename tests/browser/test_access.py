"""Keyboards, screen readers, small screens and reduced motion."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.party import Party
from tests.serving import DEAL

pytestmark = pytest.mark.slow


def test_the_audit_finds_a_page_that_is_too_wide_and_a_button_with_no_name(server, phones):
    ava = phones()
    ava.page.goto(server.url)
    for plant, fault in (
        ("document.body.style.minWidth = '200vw'", "too much in"),
        ("button.replaceChildren()", "button-name"),
    ):
        ava.page.locator("button.gold").first.evaluate(f"button => {{ {plant} }}")
        with pytest.raises(AssertionError, match=fault):
            audit(ava, "front page")


def test_a_whole_game_by_keyboard_alone(server, phones):
    ava = phones()
    page = ava.page

    def choose(selector):
        page.locator(selector).wait_for()
        page.locator("main.ignores-taps").wait_for(state="detached")
        for _ in range(40):
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {selector}")

    def play(*words):
        for word in words:
            choose(f".pickable[data-spot={word}]" if len(word) == 1 else f'[data-move="{word}"]')

    party = Party(server, ava)
    server.deal(starter=0, deal=DEAL, shuffles=[False])
    choose("footer .gold")
    play("F", "dismiss")
    party.say("look F", "look F")
    play("minister", "B", "D", "confirm")
    party.let_it_go()
    party.say("thief", "pass")
    play("challenge", "dismiss")
    party.say("rotate left", first=1)
    play("peasant", "confirm", "thief", "executioner", "confirm")
    expect(ava.headline).to_have_text("You win!")


def test_focus_and_selection_stay_while_others_act(server, phones):
    ava = phones()
    party = Party(server, ava).begin()
    ava.press("minister")
    ava.tap("D")
    ben, sara = party.others
    ben.do("react", reaction="hmm")
    sara.close()
    server.join(party.code, "Late")
    expect(ava.page.locator(".bubble")).to_have_text("Hmm…")
    expect(ava.page.locator(".bar.has-news")).to_be_visible()
    expect(ava.page.locator("[data-spot=D]")).to_be_focused()
    expect(ava.page.locator("[data-spot=D]")).to_have_attribute("aria-pressed", "true")


def paced_turn(server, phone, move, **chance):
    """Plays Ava's first turn at a table that takes time over its scenes, and stops the page's timers."""
    phone.page.clock.install()
    party = Party(server, phone, bot_seconds=0.1, turn_seconds=None, answer_seconds=None).start(**chance)
    phone.page.locator(".board").wait_for()
    phone.page.clock.run_for(3000)
    phone.play("look F")
    party.say("look F", "look F")
    phone.dismiss()
    phone.page.locator("[data-motion=looked]").wait_for()
    phone.page.clock.run_for(4000)
    for word in [move] if move.startswith("rotate") else move.split():
        (phone.tap if len(word) == 1 else phone.press)(word)
    phone.stop_clock()
    phone.press("confirm")
    return party


def paced_rotation(server, phone):
    paced_turn(server, phone, "rotate left")
    expect(phone.page.locator("[aria-live]")).to_have_text("You rotate the cards one spot clockwise.")


def test_a_key_or_a_button_hurries_a_scene_at_a_table_of_friends(server, phones):
    ava = phones(hurried=False)
    party = paced_turn(server, ava, "rotate left")
    party.say("rotate right")
    server.join(party.code, "Late")
    ava.page.locator(".bar.has-news").wait_for()  # So both rotations have come.
    rates = "document.querySelector('.slot').getAnimations().map(travel => travel.playbackRate)"
    ava.page.clock.run_for(400)
    ava.button("hurry").click()
    ava.page.clock.run_for(500)
    expect(ava.page.locator("[data-motion=left]")).to_have_count(0)
    while not ava.page.locator("[data-motion=right]").count():
        ava.page.clock.run_for(100)
    assert ava.page.evaluate(rates) == [1]
    ava.headline.press("Space")
    assert ava.page.evaluate(rates) == [3]


def test_a_rotating_card_travels_to_the_next_spot(server, phones):
    ava = phones(hurried=False)
    paced_rotation(server, ava)

    def places(progress):
        return ava.page.locator(".slot").evaluate_all(
            """(slots, progress) => slots.map(slot => {
                const [travel] = slot.getAnimations();
                travel.pause();
                travel.currentTime = progress * travel.effect.getComputedTiming().endTime;
                const { x, y } = slot.getBoundingClientRect();
                return [Math.round(x), Math.round(y)];
            })""",
            progress,
        )

    start, middle, end = places(0), places(0.6), places(1)
    assert end == start[1:] + start[:1]
    assert not any(place in start for place in middle)


def test_a_second_rotation_travels_even_if_no_frame_is_drawn_between_the_two(server, phones):
    ava = phones(hurried=False)
    party = paced_turn(server, ava, "rotate left")
    party.say("rotate left")
    server.join(party.code, "Late")
    ava.page.locator(".bar.has-news").wait_for()  # So both rotations have come.
    ava.page.evaluate("() => { window.timers = []; window.setTimeout = timer => timers.push(timer); }")
    ava.page.clock.run_for(3000)

    is_another_journey = ava.page.evaluate("""async () => {
        const slot = document.querySelector(".slot"), [first] = slot.getAnimations();
        for (const motion of [undefined, "left"])
            while (slot.dataset.motion !== motion) {
                timers.shift()();
                for (let tick = 0; tick < 10; tick++) await null;
            }
        return slot.getAnimations().some(travel => travel !== first);
    }""")
    assert is_another_journey


def test_with_reduced_motion_arrows_and_words_replace_movement(server, phones):
    ava = phones(reduced_motion="reduce")
    paced_rotation(server, ava)
    expect(ava.page.locator(".arrows")).to_be_visible()
    assert ava.page.evaluate("document.getAnimations().length") == 0


def test_a_shuffle_leaves_no_tell_in_the_page(server, phones):
    def boards(swapped):
        ava = phones()
        party = paced_turn(server, ava, "minister A D", shuffles=[swapped])
        party.let_it_go()
        server.join(party.code, "Late")
        ava.page.locator(".bar.has-news").wait_for()  # So the shuffle, which was sent before it, has come too.
        drawn = []
        for _ in range(12):
            ava.page.clock.run_for(500)
            drawn.append(ava.page.locator(".slot").evaluate_all("slots => slots.map(slot => slot.outerHTML).join()"))
        return drawn

    swapped = boards(True)
    assert any('data-motion="shuffled"' in board for board in swapped)
    assert swapped == boards(False)
