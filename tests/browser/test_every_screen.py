"""Each screen is reached once, and then looked at in both languages, at two sizes of text and in other windows."""

import json
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from ktm.table.tutorial import SCRIPT
from tests.browser.audit import audit
from tests.browser.page_clock import NOTE_REQUESTS, run_until
from tests.browser.party import Party
from tests.browser.phone import PHRASES

pytestmark = pytest.mark.slow

LONG_NAMES = ("Maximiliana Wolfeschlege", "محمدرضا شجریان‌پور اصفها", "W" * 24, "Mohammadreza", "سارا", "Ben")
FAULTS = (Path(__file__).parent / "layout.js").read_text(encoding="utf-8").rstrip(";\n")
# It waits by a ResizeObserver, because a test may have stopped the page's timers. Painting is most of a frame's cost.
SWITCH = """async ([language, text, isPainted]) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(isPainted ? "" : "html, dialog, ::backdrop { opacity: 0 }");
    document.adoptedStyleSheets = [sheet];
    const key = "ktm:/:language";
    localStorage.setItem(key, language);
    dispatchEvent(new StorageEvent("storage", { key }));
    document.documentElement.style.fontSize = text;
    for (const _ of ["fonts", "layout"]) {
        await new Promise((drawn) => new ResizeObserver((_, own) => drawn(own.disconnect())).observe(document.body));
        await document.fonts.ready;
    }
    return document.documentElement.lang;
}"""


class View(NamedTuple):
    language: str
    size: tuple[int, int] = (360, 640)
    text: str = ""


PHONES = (View("en", text="200%"), View("fa", text="200%"), View("fa"), View("en"))
COMPUTER, SIDEWAYS = View("en", (1280, 800)), View("fa", (640, 360))
TELEVISIONS = (View("fa", (1280, 720)), View("en", (1280, 720)))


class Inspector:
    """Gathers the faults of every screen, so that one run names them all."""

    def __init__(self):
        self.faults = []

    def show(self, phone, view, is_painted):
        size = dict(zip(("width", "height"), view.size, strict=True))
        if phone.page.viewport_size != size:
            phone.page.set_viewport_size(size)
        assert phone.page.evaluate(SWITCH, [json.dumps(view.language), view.text, is_painted]) == view.language

    def __call__(self, phone, screen, also=(), audited=()):
        """It leaves the page as an English phone."""
        for view in (*also, *PHONES):
            self.show(phone, view, is_painted=view in audited)
            self.faults += [f"{screen}, {tuple(view)}: {fault}" for fault in phone.page.evaluate(FAULTS)]
            if view in audited:
                audit(phone, screen)

    def fully(self, phone, screen):
        self(phone, screen, also=(COMPUTER, SIDEWAYS), audited=(COMPUTER, View("fa")))

    def sheet(self, phone, key):
        phone.button(key).click()
        self.fully(phone, key)
        phone.button("close").click()


@pytest.fixture
def check():
    return Inspector()


@pytest.fixture
def ava(phones):
    return phones()


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        (".gold { height: 8px; min-height: 0 !important; align-items: start !important }", "leaves <button"),
        (".masthead h1 { white-space: nowrap; font-size: 5rem !important }", "leaves the window"),
        (".fan > span { top: 10rem !important; z-index: 1 }", "is under"),
        (".masthead p { margin-top: -2rem !important }", "runs into"),
        (".masthead h1 { width: 3rem }", "breaks in"),
        (".masthead p { font-size: 7px !important }", "is too small"),
    ],
)
def test_a_planted_fault_is_found(server, ava, style, fault):
    ava.page.goto(server.url)
    ava.button("home.host").wait_for()
    assert ava.page.evaluate(FAULTS) == []
    ava.page.evaluate("rule => document.styleSheets[0].insertRule(rule)", style)
    assert fault in " ".join(ava.page.evaluate(FAULTS))


def test_the_front_page_and_what_is_one_tap_from_it(server, ava, check):
    ava.page.goto(server.url)
    check.fully(ava, "front page")
    ava.page.get_by_role("button", name=ava.say("quick.choose")).click()
    check.fully(ava, "difficulty")
    ava.button("close").click()
    for key in ("home.host", "home.join", "rules.title"):
        check.sheet(ava, key)
    for query, ready in (("ladder", ".ladder"), ("review", ".picker"), ("table=000000", "[role=alert]")):
        ava.page.goto(f"{server.url}?{query}")
        ava.page.locator(ready).wait_for()
        check.fully(ava, query)
    assert check.faults == []


def test_a_table_of_six_with_long_names(server, phones, ava, check):
    guest = phones()
    party = Party(server, ava, names=LONG_NAMES, memory="learning")
    ava.page.locator(".presets button").last.click()
    ava.page.locator(".changed-rules").wait_for()
    check.fully(ava, "lobby")
    check.sheet(ava, "settings.single_rules")
    guest.page.goto(f"{server.url}?table={party.code}")
    guest.page.locator(".text-form").wait_for()
    check.fully(guest, "join")
    guest.button("join.watch").click()
    guest.page.locator(".changed-rules").wait_for()
    check(guest, "shared lobby", TELEVISIONS, audited=TELEVISIONS[:1])
    ava.page.locator(".presets button").first.click()

    party.start("peasant king thief minister executioner sheriff")
    ava.panel("look")
    check.fully(ava, "look")
    ava.play("look B")
    ava.panel("secret")
    check.fully(ava, "secret")
    ava.dismiss()
    party.say(*["look A"] * 5)
    ava.panel("turn")
    check.fully(ava, "turn")
    check(guest, "shared screen", TELEVISIONS, audited=TELEVISIONS[:1])
    guest.page.close()
    ava.page.locator("[data-spot=A]").click()
    check.fully(ava, "odds")
    check.sheet(ava, "menu.title")
    ava.button("log.title").click()
    check(ava, "log", audited=[View("fa")])
    ava.button("close").click()
    party.others[0].do("say", text="Nobody would ever believe that you hold the King")
    ava.button("chat.title").click()
    check(ava, "chat")
    ava.button("chat.title").click()
    for claim in ("thief", "peasant"):
        ava.press(claim)
        check(ava, claim)
        ava.button("back").click()
    ava.press("executioner")
    ava.tap("C")
    ava.press("king")
    check.fully(ava, "targets")
    ava.press("confirm")
    ava.panel("watching")
    check.fully(ava, "watching")
    party.let_it_go()
    party.say("minister C F")
    ava.panel("challenge")
    check.fully(ava, "challenge")
    request = {"name": "Ben", "returns_as": ava.state["players"][5]["id"]}
    server.request("POST", f"api/tables/{party.code}/players", request)
    ava.page.locator(".alert").wait_for()
    check(ava, "alert", audited=[View("fa")])
    ava.button("request.refuse").click()
    party.say("challenge", first=1)
    party.say("rotate across", "rotate across", "peek", "peek", first=1)
    ava.play("peasant")
    ava.panel("name")
    check.fully(ava, "naming")
    ava.play("name king thief minister executioner sheriff")
    ava.panel("result")
    check.fully(ava, "result")
    ava.button("review.title").click()
    ava.page.get_by_role("slider").press("End")
    check.fully(ava, "review")
    ava.page.locator(".bar select").select_option("1")
    check.fully(ava, "review, as one player")
    ava.page.goto(f"{server.url}?games")
    ava.page.locator(".saved-games li").first.wait_for()
    check(ava, "your games")
    assert check.faults == []


def test_six_people_on_one_phone(server, ava, check):
    code, token = server.create(LONG_NAMES[0], settings={"bot_seconds": 0})
    host = server.connect(code, token)
    for name in LONG_NAMES[1:]:
        host.do("add_player", name=name)
    server.deal(starter=0)
    host.do("start")
    for move in ("look B", *["look A"] * 5):
        host.move(move)
    host.do("seen", event=host.events[-1]["id"])
    ava.sit(server.url, code, token).play("peek")
    expect(ava.headline).to_have_text(f"{LONG_NAMES[0]}, hold to see your own card.")
    check(ava, "hold to see")
    ava.button("secret.hold.button").click()
    ava.dismiss()
    ava.play("king")
    ava.panel("challenge")
    check(ava, "who challenges", [SIDEWAYS])
    assert min(button.bounding_box()["height"] for button in ava.page.locator(".dock button").all()) >= 44
    assert check.faults == []


def test_every_note_and_lesson_of_the_tutorial(server, ava, check):
    ava.sit(server.url, *server.create("Ava", tutorial=True, settings={"bot_seconds": 0}))
    ava.panel("note")
    check.fully(ava, "first note")
    notes = 0
    lessons = [(lesson, move) for move, lesson in SCRIPT if lesson]
    for lesson, move in [*lessons[:-1], ("name", "name sheriff king"), ("misnamed", lessons[-1][1])]:
        while (panel := ava.panel("note", "secret", "look", "turn", "challenge", "name")) in ("note", "secret"):
            notes += panel == "note"
            check(ava, f"{panel} before {lesson}")
            ava.press("next" if panel == "note" else "dismiss")
        check(ava, lesson)
        assert ava.headline.inner_text().count("?") <= 1
        if lesson == "believe":
            expect(ava.button("answer.challenge")).to_be_disabled()
        ava.play(move)
    ava.panel("result")
    check(ava, "end of the tutorial")
    assert notes == sum(key.startswith("note.") and key != "note.next" for key in PHRASES["en"])
    assert check.faults == []


def test_each_big_moment_and_a_result_with_four_awards(server, ava, check):
    party = Party(server, names=LONG_NAMES, bot_seconds=0.1, turn_seconds=None, answer_seconds=None)
    players = [server.connect(party.code, party.token), *party.others]
    ava.page.clock.install()
    ava.page.goto(f"{server.url}?table={party.code}&watch")
    ava.page.locator(".lobby").wait_for()
    ava.stop_clock()
    beats = set()

    def play(seat, move, *, challenged=False, passes=0):
        players[seat].move(move)
        if challenged:
            players[seat + 1].move("challenge")
        for _ in range(passes):
            next(player for player in players if player.look()["prompt"]).move("pass")

    def watch(moment):
        """Stops at each beat of what has been played."""
        newest = players[0].look()["version"]
        for _ in range(600):  # The clock runs meanwhile, or a socket that was given up would never come back.
            if ava.state["version"] >= newest:
                break
            ava.page.clock.run_for(20)
        last = None
        for _ in range(300):
            if not (beat := ava.page.locator(".board").get_attribute("data-beat")):
                return
            if (now := (beat, beat == "act" and ava.headline.inner_text())) != last and moment:
                check(ava, f"{moment}, {beat}", TELEVISIONS[:1])
                beats.add(beat)
                is_spoken = not ava.headline.locator("[aria-hidden]").count()
                assert is_spoken == (beat in ("act", "landed")), "a screen reader hears only each scene's verdict"
            last = now
            ava.page.clock.run_for(250 if moment else 1500)
        pytest.fail(f"{moment} never ends")

    def rotate(*seats):
        for seat in seats:
            play(seat, "rotate across")

    server.deal(starter=0, deal="executioner king thief sheriff peasant minister")
    players[0].do("start")
    watch("the opening")
    for seat in range(6):
        play(seat, "look F" if seat < 5 else "look A")
    watch(None)
    play(0, "executioner B king", passes=5)
    watch("the Executioner")
    play(1, "king", passes=10)
    for is_last in (False, False, True):
        watch(None)
        play(2, "thief", challenged=True)
        play(3, "king", challenged=True)
        watch(is_last and "a challenge")
        if not is_last:
            rotate(4, 5, 0, 1)
    play(4, "peasant")
    play(4, "name executioner king thief sheriff minister")
    watch("the Peasant and the end")
    assert beats >= {"draw", "king", "suspense", "call", "reveal", "count", "act"}
    ava.page.clock.resume()
    expect(ava.page.locator(".result-awards li")).to_have_count(4)
    check(ava, "result, on a shared screen", TELEVISIONS)
    party.sit(ava)
    expect(ava.page.locator(".result-awards li")).to_have_count(4)
    check(ava, "result", [COMPUTER, SIDEWAYS])
    assert check.faults == []


def test_the_puzzle_and_the_drill(server, ava, check):
    ava.page.clock.install(time=datetime(2027, 1, 5, 12))
    ava.page.add_init_script(NOTE_REQUESTS)
    ava.page.goto(server.url)
    ava.button("home.puzzle").click()
    for start, move, ending in (
        ("[data-move=start]", "thief", "trail"),
        ("button:has-text('Try again')", "king", "solved"),
    ):
        ava.page.locator(start).wait_for()
        check(ava, f"puzzle, before {move}")
        ava.page.locator(start).click()
        run_until(ava, "turn")
        ava.play(move)
        run_until(ava, ending)
    check(ava, "solved")
    ava.button("puzzle.more").click()
    check(ava, "more puzzles")
    ava.page.goto(f"{server.url}?drill")
    ava.panel("start")
    check(ava, "drill")
    ava.press("start")
    run_until(ava, "where")
    check(ava, "drill, asking")
    assert check.faults == []
