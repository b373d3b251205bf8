"""The lessons, and a mistake that comes back."""

import json

import pytest
from playwright.sync_api import expect

from ktm import Game
from ktm.puzzle.catalogue import puzzle_for
from tests.browser.audit import audit
from tests.browser.page_clock import NOTE_REQUESTS, run_until
from tests.browser.test_your_games import load

pytestmark = pytest.mark.slow


def test_a_lesson_is_failed_explained_and_learnt_in_fresh_positions(server, phones):
    ava = phones(reduced_motion="reduce")
    ava.page.clock.install()
    ava.page.add_init_script(NOTE_REQUESTS)
    ava.page.goto(f"{server.url}?lessons")
    ava.page.locator(".lessons").wait_for()
    audit(ava, "lessons")
    ava.page.get_by_role("button", name="The last coin").click()
    for button, move, panel, said in (
        ("start", "yes-sir", "missed", "Better: Stay silent.Taking the last coin means that the game ends"),
        ("fresh", "yes-sir", "solved", "you, with 7 to"),
        ("fresh", "pass", "solved", "You can catch up only if the game goes on"),
    ):
        ava.press(button)
        run_until(ava, "call")
        ava.page.clock.run_for(500)
        ava.page.locator(f".dock [data-move={move}]").press("Enter")
        run_until(ava, panel)
        expect(ava.page.locator(".aside")).to_contain_text(said)
    audit(ava, "a lesson's verdict")
    ava.page.get_by_role("button", name="Next: Keep the game alive").click()
    ava.button("lessons.all").click()
    expect(ava.page.locator(".lessons li", has_text=ava.say("lessons.learnt"))).to_contain_text(["The last coin"])
    ava.button("menu.home").click()
    expect(ava.page.locator(".next")).to_contain_text("Lesson 1 of 12")


def test_an_old_games_costliest_move_comes_back_once_and_its_review_names_a_lesson(server, phones):
    game = Game.from_record(puzzle_for("peasant-0").record)
    while not game.winners:  # The learner passes up a sure win.
        game.play("pass" if game.view(None).claim else "king")
    kept = {"id": "a" * 32, "code": "111111", "at": 1, "kind": "game", "seat": 0, "players": [], "winners": []}
    file = {"kind": "ktm-games", "format": 2, "backend": "", "progress": {"ladder": [], "puzzles": {}, "drill": 0}}
    ava = phones()
    ava.page.goto(f"{server.url}?games")
    content = json.dumps(file | {"tables": [], "games": [kept | {"record": game.record().to_json()}]}).encode()
    expect(load(ava, content)).to_contain_text("New games: 1")
    ava.page.goto(f"{server.url}?lessons")
    ava.page.get_by_role("button", name="Try turn 4 again").click()
    ava.panel("turn")
    ava.page.go_back()
    ava.button("menu.home").click()
    ava.button("games").click()
    expect(ava.page.locator(".saved-games")).to_have_count(2)  # The open table and the finished game, and no mistake.
    ava.page.goto(f"{server.url}?games&review={kept['id']}")
    ava.page.get_by_role("button", name="A lesson for turn 4: The Peasant").click()
    expect(ava.headline).to_have_text("The Peasant")
    assert all("404" in fault for fault in ava.faults)  # The server never had this game's review.
    ava.faults.clear()
