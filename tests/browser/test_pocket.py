"""What only the pocket app has: its worker, its storage, and no server."""

import json
import re
import threading

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.backends import FILL_THE_STORAGE, PocketBackend, ServerBackend
from tests.browser.phone import play_to_the_end
from tests.pocket.tab import Device
from tests.site.serving import Site, built_site

pytestmark = pytest.mark.slow

GAME = {"bots": ["easy", "easy"], "start": True}


def worker_of(phone):
    return phone.page.workers[-1]


def test_the_worker_tells_the_page_what_the_server_would(server, pocket, phones):
    """Bots' moves follow from a stored seed, and a Minister who knows leaves nothing else to chance."""
    settings = {"memory": "learning", "rules": {"round_limit": 3, "minister_knows": True}}
    told = []
    for backend in (ServerBackend(server), pocket):
        ava = phones()
        backend.sit(ava, "Ava", bots=["hard", "medium"], start=True, settings=settings)
        play_to_the_end(ava)
        told.append((ava.scenes, ava.state["winners"]))
    assert told[0] == told[1]
    assert all(told[0])


def test_a_move_is_stored_before_it_is_shown_and_a_dead_worker_is_replaced(pocket, phones):
    ava = phones()
    pocket.sit(ava, "Ava", **GAME)
    ava.button("menu.title").click()
    expect(ava.page.locator(".sheet")).to_contain_text(ava.say("menu.sound"))
    expect(ava.page.locator(".invitation, .sheet a")).to_have_count(0)
    ava.button("close").click()
    # The worker runs out of memory at the very moment that it would show the look.
    worker_of(ava).evaluate("""() => {
        const post = postMessage;
        postMessage = news => { if (news.messages) throw new RangeError("Out of memory"); post(news); };
    }""")
    ava.play("look F")
    expect(ava.page.get_by_text(ava.say("reconnecting"))).to_be_visible()
    ava.panel("secret")
    expect(ava.page.locator(".shown-card")).to_have_text("Peasant")
    ava.faults[:] = [fault for fault in ava.faults if "Out of memory" not in fault]


def test_with_storage_full_the_game_says_so_plays_on_and_is_saved_once_there_is_room(pocket, phones):
    ava = phones()
    pocket.sit(ava, "Ava", **GAME)
    worker_of(ava).evaluate(FILL_THE_STORAGE)
    ava.play("look F")
    expect(ava.page.get_by_role("heading", name=ava.say("app.unsaved"))).to_be_visible()
    audit(ava, "unsaved")
    ava.button("app.unsaved.go").click()
    ava.dismiss()
    ava.go_home()
    expect(ava.page.get_by_text(ava.say("app.unsaved.short"))).to_be_visible()

    worker_of(ava).evaluate("() => { IDBObjectStore.prototype.put = self.put; }")
    ava.button("saved.one").click()
    ava.panel("turn")
    ava.page.reload()
    ava.panel("turn")


def test_a_browser_that_refuses_all_storage_still_plays_and_saves_to_a_file(pocket, phones):
    refuse = b"""for (const name of ["indexedDB", "localStorage", "sessionStorage"])
        Object.defineProperty(globalThis, name, {
            configurable: true, get() { throw new DOMException("", "SecurityError"); } });"""
    pocket.site.tamper = lambda path, content: refuse + content if path.endswith(".js") else content
    ava = phones(service_workers="block")
    pocket.open(ava)
    ava.button("home.tutorial").click()
    ava.button("app.unsaved.go").click()
    ava.panel("note")
    ava.go_home()
    ava.button("games").click()
    expect(ava.page.locator(".saved-games li")).to_have_count(1)
    with ava.page.expect_download() as download:
        ava.button("games.file.save").click()
    assert [table["summary"]["isTutorial"] for table in json.loads(download.value.path().read_bytes())["tables"]] == [
        True
    ]


def test_the_front_page_leads_back_to_every_game_in_play_and_refuses_one_from_a_later_release(pocket, phones):
    ava = phones(language="fa")
    rows = ava.page.locator(".saved-games li")
    pocket.sit(ava, "Ava", **GAME)
    ava.play("look F")
    ava.dismiss()
    ava.store_table("222222", json=json.dumps(json.loads(Device().table) | {"format": 99}))
    ava.go_home()
    ava.button("home.share").click()
    ava.type_name("Ben")
    expect(ava.page.locator(".players")).to_contain_text("Ben")
    expect(ava.page.locator(".invitation")).to_have_count(0)
    ava.go_home()
    ava.button("home.tutorial").click()
    ava.panel("note")
    ava.go_home()

    ava.button("games").click()
    expect(rows).to_contain_text([ava.say("home.tutorial"), "Ben", "Ava", ava.say("saved.unknown")])
    expect(rows).to_have_count(4)
    audit(ava, "saved games")
    rows.last.locator(".plain").click()
    expect(ava.page.get_by_role("alert")).to_have_text(ava.say("error.damaged"))
    ava.button("menu.home").click()
    ava.button("games").click()
    for row, left in ((rows.last, 3), (rows.first, 2), (rows.first, 1)):
        row.locator(".icon-close").click()
        ava.button("games.delete.confirm").click()
        expect(rows).to_have_count(left)
    ava.button("menu.home").click()

    ava.page.evaluate("localStorage.clear()")
    ava.page.reload()
    ava.button("saved.one").click()
    ava.panel("turn")


def test_the_rules_are_read_while_the_game_downloads_and_it_then_opens(pocket, phones):
    arrives = threading.Event()
    pocket.site.tamper = lambda path, content: ("python/python_stdlib" not in path or arrives.wait(120)) and content
    ava = phones()
    ava.page.add_init_script("navigator.storage.persist = async () => window.isAskedToKeep = true")
    pocket.open(ava)
    ava.button("home.tutorial").click()
    sheet = ava.page.get_by_role("dialog", name=ava.say("app.wait"))
    expect(sheet).to_contain_text(re.compile(r"[1-9][\d.]* of [\d.]+ MB"))
    audit(ava, "downloading")
    sheet.get_by_role("button", name=ava.say("rules.title")).click()
    expect(ava.page.get_by_role("dialog", name=ava.say("rules.title"))).to_be_visible()
    arrives.set()
    ava.page.locator(".game").wait_for()
    expect(ava.page.get_by_role("dialog", name=ava.say("rules.title"))).to_be_visible()
    ava.page.keyboard.press("Escape")
    ava.press("next")
    assert ava.page.evaluate("isAskedToKeep")


@pytest.mark.parametrize(
    ("script", "fault", "message"),
    [
        ("index", "delete globalThis.WebAssembly", "This browser cannot run the game."),
        ("index", "sessionStorage.setItem('ktm.starting', '')", "perhaps for lack of memory"),
        ("worker", "WebAssembly.instantiateStreaming = async () => new ArrayBuffer(2 ** 50)", "lack of memory"),
        ("index", "cut short(", "The game has not opened yet."),
    ],
    ids=["no WebAssembly", "the page was ended while it started", "no memory", "a broken script"],
)
def test_a_start_that_fails_says_why(pocket, phones, script, fault, message):
    pocket.site.tamper = lambda path, content: (
        f"{fault};".encode() + content if re.fullmatch(rf"assets/{script}-.*\.js", path) else content
    )
    ava = phones(service_workers="block")
    pocket.open(ava)
    ava.page.get_by_text(message).wait_for()
    expect(ava.page.locator("progress")).to_have_count(0)
    expect(ava.button("home.bots")).to_be_hidden()
    expect(ava.button("games")).to_have_count(0 if fault == "cut short(" else 1)
    ava.faults.clear()


def test_with_a_server_friends_are_led_there(server, phones):
    with Site(built_site(server.url)) as site, site.holding("python/"):
        ava = phones()
        PocketBackend(site).open(ava)
        ava.button("home.host").click()
        ava.type_name("Ava")
        assert ava.page.get_by_label(ava.say("invite.link")).input_value().startswith(f"{server.url}?table=")
