"""A tab in WebKit or Firefox, worked with the mouse and the keyboard."""

import base64
import json
from urllib.parse import urljoin, urlsplit

from tests.browser.engines.drivers import wait_for
from tests.browser.phone import END_TAP_GUARD, PHRASES

ENTER = "\ue007"

KEEP_FAULTS = """() => {
    window.faults = [];
    for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
        addEventListener(type, (event) => faults.push(`${type}: ${event.message ?? event.reason ?? event.blockedURI}`));
}"""

HURRY = """() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("*, ::before, ::after { animation: none !important; transition: none !important }");
    document.adoptedStyleSheets = [sheet];
    delete window.AudioContext;
}"""

# The middle of the first match, once it is enabled and a click there would reach it.
TARGET = """(selector, name) => {
    const element = [...document.querySelectorAll(selector)].find(
        (each) => !name || (each.getAttribute("aria-label") ?? each.textContent.trim()) === name);
    if (!element || element.disabled) return null;
    element.scrollIntoView({ block: "nearest" });
    const box = element.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    return element.contains(document.elementFromPoint(x, y)) && { x, y };
}"""


class Tab:
    def __init__(self, driver, language, folder):
        self.driver, self.language, self.folder = driver, language, folder

    def run(self, function, *arguments):
        return self.driver.evaluate(f"({function})(...{json.dumps(arguments)})")

    def open(self, url):
        folder = urljoin(url, ".")
        self.driver.goto(folder + "icon-192.png")
        key = f"ktm:{urlsplit(folder).path}:language"
        self.run("(key, tag) => localStorage.setItem(key, JSON.stringify(tag))", key, self.language)
        self.driver.goto(url)
        self.run(KEEP_FAULTS)
        self.run(END_TAP_GUARD)

    def hurry(self):
        """From now on it has no movements and no sound. With no graphics card, they take most of the CPU."""
        self.run(HURRY)

    @property
    def faults(self):
        return self.run("() => faults")

    def say(self, key):
        return PHRASES[self.language][key]

    def texts(self, selector):
        """Waits for a match, and returns the text of each."""
        read = "(selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent)"
        return wait_for(lambda: self.run(read, selector), selector)

    def panel(self):
        return self.run("() => document.querySelector('.dock')?.dataset.panel")

    def click(self, selector, name=None):
        point = wait_for(lambda: self.run(TARGET, selector, name), name or selector)
        press = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self.driver.perform({"type": "pointer", "id": "mouse", "actions": [{"type": "pointerMove", **point}, *press]})

    def button(self, key):
        self.click("button", self.say(key))

    def press(self, *moves):
        for move in moves:
            self.click(f".slot.pickable[data-spot={move}]" if len(move) == 1 else f'.dock [data-move="{move}"]')

    def type_name(self, name):
        self.click(".text-form input")
        keys = [{"type": kind, "value": key} for key in name + ENTER for kind in ("keyDown", "keyUp")]
        self.driver.perform({"type": "key", "id": "keyboard", "actions": keys})

    def screenshot(self, name):
        (self.folder / f"{name}.png").write_bytes(base64.b64decode(self.driver.screenshot()))
