"""Downloading the built site, running it with no network, and upgrading it."""

import json
import re
import struct
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.backends import FILL_THE_STORAGE
from tests.browser.phone import PATIENCE_MS, Phone, play_to_the_end
from tests.site.serving import built_site, next_release

pytestmark = pytest.mark.slow

BLOCKED = b"<h1>Blocked</h1>"
_LOOK_FOR_AN_UPGRADE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") await new Promise(resolve => worker.onstatechange = resolve);
    return Boolean(registration.waiting);
}"""
_NOTE_WHAT_IS_ASKED = """() => {
    const post = ServiceWorker.prototype.postMessage;
    window.asked = [];
    window.answered = new Promise((resolve) => {
        ServiceWorker.prototype.postMessage = function (what, [port] = []) {
            asked.push(what);
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = ({ data }) => resolve(port.postMessage(data));
            post.call(this, what, [port2]);
        };
    });
}"""


def wait_until_ready(phone):
    expect(phone.page.get_by_text(phone.say("app.ready"))).to_be_visible()


def pieces(folder):
    return sorted(f"python/{file.name}" for file in (folder / "python").iterdir())


def pieces_sent(site):
    return sorted(path for path, _ in site.sent if path.startswith("python/"))


def script(folder):
    return re.search(r'<script [^>]*src="(.*?)"', (folder / "index.html").read_text("utf-8"))[1]


def version(phone):
    """The page names its own Python by hash, so this is that one's version too."""
    return {script(built_site()): "old", script(next_release()): "new"}[phone.page.get_attribute("script", "src")]


def forgive_the_network(phone):
    phone.faults[:] = [fault for fault in phone.faults if not re.search("Failed to load|integrity|Fetch API", fault)]


def test_after_one_visit_a_whole_game_and_its_review_need_no_file_server(pocket, phones):
    ava, asked = phones(language="fa"), []
    ava.context.on("request", lambda request: asked.append(request.url))
    site = pocket.site
    site.tamper = lambda path, content: content + b"<!-- The host's own -->" if path == "index.html" else content
    pocket.open(ava)
    wait_until_ready(ava)
    assert pieces_sent(site) == pieces(site.folder)
    assert sum(size for _, size in site.sent) < 10_000_000

    # The browser deletes the files, and the network then loses one of them.
    ava.page.evaluate("async () => Promise.all((await caches.keys()).map((name) => caches.delete(name)))")
    site.tamper = lambda path, content: None if path == "icon-192.png" else content
    ava.button("games").click()
    ava.page.go_back()
    expect(ava.page.locator(".pocket-status")).to_have_text(ava.say("app.offline.no_network"))
    site.tamper = lambda path, content: content
    ava.page.evaluate("dispatchEvent(new Event('online'))")
    wait_until_ready(ava)
    site.stop()

    settings = {"memory": "learning", "rules": {"round_limit": 2}}
    pocket.sit(ava, "سارا", bots=["hard", "medium"], start=True, settings=settings)
    play_to_the_end(ava)
    ava.button("review.title").click()
    expect(ava.page.locator(".findings")).to_be_visible()
    assert [url for url in asked if not url.startswith((pocket.site.url, "blob:"))] == []


def test_with_too_little_storage_it_says_so_and_leaves_the_room_to_saved_games(pocket, phones):
    ava, origin = phones(), urljoin(pocket.site.url, "/").rstrip("/")
    ava.context.new_cdp_session(ava.page).send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 6e6})
    pocket.open(ava)
    expect(ava.page.locator(".pocket-status")).to_have_text(ava.say("app.offline.no_room"))
    assert pieces_sent(pocket.site) == pieces(pocket.site.folder)
    assert ava.page.evaluate("caches.keys()") == []


def test_the_rules_can_be_read_first_and_a_broken_download_goes_on_from_the_files_it_has(pocket, phones):
    site, ava = pocket.site, phones()
    site.tamper = lambda path, content: None if path.startswith("python/libraries") else content
    pocket.open(ava)
    expect(ava.page.get_by_role("alert")).to_have_text(ava.say("app.download_failed"))
    expect(ava.button("home.join")).to_be_visible()
    expect(ava.button("home.host")).to_be_hidden()
    ava.button("games").click()
    expect(ava.button("games.file.load")).to_be_visible()
    ava.page.go_back()
    ava.button("rules.title").click()
    with ava.page.expect_popup() as opened:
        ava.page.get_by_role("link", name=ava.say("credit.licences")).click()
    licences = opened.value.inner_text("body")
    for work in (
        "Pyodide",
        "Python-2.0",
        "numpy",
        "pydantic_core",
        "preact",
        "workbox",
        "idb",
        "@noble/curves",
        "vazirmatn",
    ):
        assert work in licences
    opened.value.close()

    # In a new visit, a filter sends its own page in the place of the last files.
    site.tamper = lambda path, content: BLOCKED if path.startswith("python/python") else content
    ava.page.reload()
    expect(ava.page.get_by_role("alert")).to_have_text(ava.say("app.download_failed"))

    site.tamper = lambda path, content: None if path.startswith("assets/worker") else content
    with site.holding("python/"):
        ava.button("ended.retry").click()
        expect(ava.page.locator(".preparation")).to_have_text(re.compile(r": [5-9](\.\d)? of [\d.]+ MB"))
    expect(ava.page.get_by_role("alert")).to_have_text(ava.say("app.download_failed"))
    site.tamper = lambda path, content: content
    ava.page.evaluate("dispatchEvent(new Event('online'))")
    wait_until_ready(ava)
    assert sorted(path for path, size in site.sent if "python/" in path and size != len(BLOCKED)) == pieces(site.folder)
    forgive_the_network(ava)


def test_an_upgrade_waits_for_the_front_page_and_for_other_tabs_and_keeps_the_saved_game(pocket, phones):
    site, ava, old, new = pocket.site, phones(), built_site(), next_release()
    pocket.open(ava)
    wait_until_ready(ava)
    pocket.sit(ava, "Ava", bots=["easy", "easy"], start=True)
    ava.play("look F")
    ava.panel("secret")

    # The host is halfway through its upload.
    site.folder = new
    site.tamper = lambda path, content: (old / path).read_bytes() if path == "index.html" else content
    assert not ava.page.evaluate(_LOOK_FOR_AN_UPGRADE)
    site.tamper = lambda path, content: content
    site.sent.clear()
    assert ava.page.evaluate(_LOOK_FOR_AN_UPGRADE)
    assert set(pieces_sent(site)).isdisjoint(pieces(old))
    site.stop()

    other = Phone(ava.context)
    pocket.open(other)
    wait_until_ready(other)
    assert version(other) == version(ava) == "old"
    other.page.close()
    ava.page.reload()
    ava.panel("secret")
    assert version(ava) == "old"

    with ava.page.expect_event("load"):
        ava.go_home()
    ava.page.go_back()
    ava.panel("secret")
    expect(ava.page.locator(".shown-card")).to_have_text("Peasant")
    assert version(ava) == "new"
    ava.dismiss()
    ava.play("peek")
    expect(ava.page.locator(".shown-card")).to_have_text("King")
    kept = ava.page.evaluate("async () => (await (await caches.open((await caches.keys())[0])).keys()).map(r => r.url)")
    assert sorted(url.removeprefix(site.url) for url in kept if "/python/" in url) == pieces(new)
    forgive_the_network(ava)


def test_an_upgrade_waits_while_a_game_is_not_saved(pocket, phones):
    ava = phones()
    ava.page.clock.install()
    pocket.sit(ava, "Ava", bots=["easy", "easy"], start=True)
    ava.page.workers[-1].evaluate(FILL_THE_STORAGE)
    ava.play("look F")
    ava.button("app.unsaved.go").click()
    pocket.site.folder = next_release()
    assert ava.page.evaluate(_LOOK_FOR_AN_UPGRADE)
    ava.page.evaluate(_NOTE_WHAT_IS_ASKED)

    ava.go_home()
    ava.page.evaluate("answered.then(() => fetch('./')).then((reply) => reply.text())")  # As the page itself would.
    ava.page.clock.run_for(1000)
    assert ava.page.evaluate("asked") == ["complete"]
    ava.button("saved.one").click()
    expect(ava.page.locator(".shown-card")).to_have_text("Peasant")


@pytest.mark.parametrize("moment", ["python/libraries", "sw.js"])
def test_a_first_visit_ends_in_the_new_version_if_the_host_upgrades_meanwhile(pocket, phones, moment):
    site, ava, new = pocket.site, phones(), next_release()
    with site.holding(moment) as asked:
        pocket.open(ava)
        assert asked.wait(PATIENCE_MS / 1000)
        site.folder = new
    expect(ava.page.locator("script")).to_have_attribute("src", script(new))
    wait_until_ready(ava)
    assert version(ava) == "new"
    assert len(pieces_sent(site)) == len(set(pieces_sent(site)))
    forgive_the_network(ava)


def test_the_manifest_names_icons_of_the_sizes_that_phones_ask_for():
    folder = built_site()
    manifest = json.loads((folder / "manifest.webmanifest").read_text("utf-8"))
    assert urljoin("/some/folder/", manifest["start_url"]) == "/some/folder/"
    sizes = {icon["sizes"]: (folder / icon["src"]).read_bytes()[16:24] for icon in manifest["icons"]}
    assert sizes == {f"{side}x{side}": struct.pack(">II", side, side) for side in (192, 512)}
    apple = re.search(r'"apple-touch-icon" href="(.*?)"', (folder / "index.html").read_text("utf-8"))[1]
    assert (folder / apple).is_file()
