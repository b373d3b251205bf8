"""A person's browser, driven as they would drive it."""

import json
import shutil
import time
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

WEB = Path(__file__).parents[2] / "web"
PHRASES = {
    path.stem: json.loads(path.read_text(encoding="utf-8"))
    for path in (WEB.parent / "src/ktm/languages").glob("*.json")
}
LAN_HOST = "lan.test"
"""Stands for loopback, but is no secure context, like an address on a home network."""
SHORT = {"look": "look F", "turn": "king", "challenge": "pass", "call": "pass"}

ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/100.0.0.0 Mobile Safari/537.36"

PATIENCE_MS = 90_000
"""On a busy machine, the pocket app can take a good part of this to start."""

QUICK_START = "--js-flags=--liftoff-only"
"""Optimising WebAssembly takes seconds at each start of the pocket app, which no test is long enough to repay."""

END_TAP_GUARD = """() => {
  const set = setTimeout;
  const isGuard = (ms) => Math.round(ms) === 300 && document.querySelector(".ignores-taps");
  window.setTimeout = (job, ms, ...args) => set(job, isGuard(ms) ? 0 : ms, ...args);
}"""
"""The time for which web/src/parts/taps.ts ignores a second tap then passes at once."""

_STORE_TABLE = """async (fields) => {
  const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
  const opening = indexedDB.open(`ktm:${new URL(".", location.href).pathname}`);
  opening.onupgradeneeded = () => ["tables", "games", "progress"].map((name) => opening.result.createObjectStore(name));
  const transaction = (await done(opening)).transaction("tables", "readwrite");
  const tables = transaction.objectStore("tables");
  const entry = { at: 1, ...(await done(tables.get(fields.code))), ...fields };
  tables.put(entry, fields.code);
  await new Promise((resolve) => { transaction.oncomplete = resolve; });
  return entry;
}"""
_RESTORE = """async (dump) => {
  Object.assign(localStorage, dump.localStorage);
  for (const [name, stores] of Object.entries(dump.indexedDB)) {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => {
      for (const [store, rows] of Object.entries(stores)) {
        const created = opening.result.createObjectStore(store);
        for (const [key, row] of Object.entries(rows)) created.put(row, key);
      }
    };
    await new Promise((resolve) => { opening.onsuccess = resolve; });
  }
}"""

expect.set_options(timeout=PATIENCE_MS)


def launch(playwright, *options):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--no-proxy-server"]
    hosts = f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    # The whole browser draws a window's toolbar for each phone, even when it is headless.
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=program, args=[*quiet, hosts, *options])


class Phone:
    """One tab. It keeps every console error in `faults`, and every message from the server in `frames`."""

    def __init__(self, context, language="en"):
        self.context = context
        self.language = language
        self.is_pocket = False
        self.faults = []
        self.frames = []
        self.open_tab()

    def open_tab(self):
        """From now on `page` is the new one."""
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self.frames.append(frame)))
        self.headline = self.page.locator(".headline")
        return self.page

    @classmethod
    def new(cls, browser, *, size=(360, 640), language="en", **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        locale = PHRASES[language]["language.locale"]
        return cls(browser.new_context(viewport=viewport, locale=locale, **options), language)

    @classmethod
    def hurried(cls, browser, **options):
        """It has no wait between taps, no movements and no sound, which take much of a test's time."""
        phone = cls.new(browser, **{"reduced_motion": "reduce"} | options)
        phone.context.add_init_script(f"({END_TAP_GUARD})(); delete window.AudioContext;")
        return phone

    @property
    def state(self):
        return next(message for message in map(json.loads, reversed(self.frames)) if message["type"] == "state")

    @property
    def scenes(self):
        return [scene for message in map(json.loads, self.frames) for scene in message.get("events", [])]

    def sit(self, url, code, token):
        """Opens a table at which this browser already has a seat."""
        self.page.goto(url + "healthz")
        self.store_table(code, token=token)
        self.page.goto(f"{url}?table={code}")
        self.page.locator(".lobby, .game").wait_for()
        self.faults.clear()  # The bare healthz page has no icon.
        return self

    def restore(self, url, dump):
        """Gives a new browser, at that address, the storage in a dump from tests/releases."""
        self.page.goto(url + "icon-192.png")
        self.page.evaluate(_RESTORE, json.loads(dump.read_text(encoding="utf-8")))
        self.faults.clear()  # The bare picture has no icon.
        return self

    def store_table(self, code, **fields):
        """Adds to what the device keeps of a table, and returns that. The page must be in the app's folder."""
        return self.page.evaluate(_STORE_TABLE, {"code": code, **fields})

    def say(self, key):
        phrases = PHRASES[self.language]
        return phrases.get(f"pocket.{key}", phrases[key]) if self.is_pocket else phrases[key]

    def button(self, key):
        return self.page.get_by_role("button", name=self.say(key), exact=True)

    def type_name(self, name):
        self.page.locator(".text-form input").fill(name)
        self.page.keyboard.press("Enter")

    def go_home(self):
        self.button("menu.title").click()
        self.button("menu.home").click()

    def stop_clock(self):
        """It can be stopped only at a moment to come, which a busy machine may let pass."""
        while True:
            try:
                return self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 1)
            except Error as error:
                if "to the past" not in error.message:
                    raise

    def panel(self, *names):
        """Waits for one of these panels under the table, and returns which it is."""
        dock = self.page.locator(", ".join(f".dock[data-panel={name}]" for name in names))
        return dock.get_attribute("data-panel")

    def press(self, move):
        self.page.locator(f'.dock [data-move="{move}"]').click()

    def tap(self, spot):
        self.page.locator(f".slot.pickable[data-spot={spot}]").click()

    def dismiss(self):
        self.press("dismiss")

    def play(self, move):
        """Plays a move in the notation, by clicking."""
        match move.split():
            case ["look", spot]:
                self.tap(spot)
            case ["pass" | "challenge" | "yes-sir"]:
                self.press(move)
            case ["rotate", _]:
                self.press(move)
                self.press("confirm")
            case words:
                self.panel("name" if words[0] == "name" else "turn")
                for word in words[1:5] if words[0] == "name" else words:  # A fifth name is filled in.
                    (self.tap if len(word) == 1 else self.press)(word)
                self.press("confirm")

    def act(self, panel):
        """Does what that panel asks, if anything, as one who claims the King and believes everyone else."""
        if panel == "secret":
            if (hold := self.page.locator(".secret .hold")).count():  # A look that nobody asked for.
                hold.click()
            self.dismiss()
        elif SHORT.get(panel) == "pass":  # A bot's answer can close the question at any moment.
            self.page.locator(".dock [data-move=pass]").evaluate_all("all => all[0]?.click()")
        elif panel in SHORT:
            self.play(SHORT[panel])

    def coins(self):
        """As drawn: each seat's coins, then the treasury's."""
        return [int(text) for text in self.page.locator(".plaque .purse b").all_inner_texts()] + [
            int(self.page.locator(".treasury b").inner_text())
        ]


def play_to_the_end(*phones):
    actions, acted_at = 0, time.monotonic()
    while actions < 2000 and 1000 * (time.monotonic() - acted_at) < PATIENCE_MS:
        panels = [phone.panel("secret", "result", "watching", *SHORT) for phone in phones]
        if set(panels) == {"result"}:
            return
        if set(panels) - {"result", "watching"}:
            actions, acted_at = actions + 1, time.monotonic()
        for phone, panel in zip(phones, panels, strict=True):
            phone.act(panel)
            if panel in SHORT:  # One player's answer can close the other's question, so both pages are read again.
                break
    pytest.fail(f"the game did not end: {[phone.headline.inner_text() for phone in phones]}")
