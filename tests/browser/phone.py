"""A person's browser, driven as they would drive it."""

import json
import shutil
from pathlib import Path

from playwright.sync_api import expect

WEB = Path(__file__).parents[2] / "web"
PHRASES = {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in (WEB / "src/languages").glob("*.json")}
LAN_HOST = "lan.test"
"""Stands for loopback, but is no secure context, like an address on a home network."""

expect.set_options(timeout=15_000)


def launch(playwright):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--no-proxy-server"]
    hosts = f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[*quiet, hosts])


class Phone:
    """One tab. It keeps every console error in `faults`, and every message from the server in `frames`."""

    def __init__(self, context, language="en"):
        self.context = context
        self.language = language
        self.page = context.new_page()
        self.page.set_default_timeout(15_000)
        self.faults = []
        self.frames = []
        self.page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self.frames.append(frame)))
        self.headline = self.page.locator(".headline")

    @classmethod
    def new(cls, browser, *, size=(360, 640), language="en", **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        locale = PHRASES[language]["language.locale"]
        return cls(browser.new_context(viewport=viewport, locale=locale, **options), language)

    @property
    def state(self):
        return next(message for message in map(json.loads, reversed(self.frames)) if message["type"] == "state")

    def sit(self, url, code, token):
        """Opens a table at which this browser already has a seat."""
        self.page.goto(url + "healthz")
        self.page.evaluate('([code, token]) => localStorage.setItem(`ktm.token.${code}`, `"${token}"`)', [code, token])
        self.page.goto(f"{url}?table={code}")
        self.page.locator(".lobby, .game").wait_for()
        self.faults.clear()  # The bare healthz page has no icon.
        return self

    def say(self, key):
        return PHRASES[self.language][key]

    def button(self, key):
        return self.page.get_by_role("button", name=self.say(key), exact=True)

    def type_name(self, name):
        self.page.locator(".text-form input").fill(name)
        self.page.keyboard.press("Enter")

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
                for word in words[words[0] == "name" :]:
                    (self.tap if len(word) == 1 else self.press)(word)
                self.press("confirm")

    def coins(self):
        """As drawn: each seat's coins, then the treasury's."""
        return [int(text) for text in self.page.locator(".plaque .purse b").all_inner_texts()] + [
            int(self.page.locator(".treasury b").inner_text())
        ]
