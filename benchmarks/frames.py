"""Frame times while the cards move, in Chromium with its CPU slowed, and the size of a first visit.

Run from the project's root: python -m benchmarks.frames
"""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.party import Party
from tests.browser.phone import Phone, launch
from tests.serving import Server

SLOWDOWN = 4
NAMES = ("Ava", "Ben", "Sara", "Kaveh", "Roya", "Nima")
RECORD_FRAMES = """() => {
    window.frames_by_motion = {};
    let last, moving;
    const frame = now => {
        const motion = document.querySelector('.coin.flying') ? 'coins'
            : document.querySelector('[data-motion]')?.dataset.motion;
        if (motion && motion === moving) (frames_by_motion[motion] ??= []).push(now - last);
        [last, moving] = [now, motion];
        requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
}"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        phone = Phone.new(launch(playwright), language="fa", device_scale_factor=2, is_mobile=True)
        requests = []
        phone.page.on("requestfinished", lambda request: requests.append(request))
        phone.page.goto(server.url, wait_until="networkidle")
        party = Party(server, phone, names=NAMES, bot_seconds=0.1, turn_seconds=None, answer_seconds=None).begin()
        downloaded = sum(request.sizes()["responseBodySize"] for request in requests)
        phone.context.new_cdp_session(phone.page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        phone.page.evaluate(RECORD_FRAMES)
        phone.page.set_default_timeout(60_000)
        phone.play("rotate left")
        party.say("rotate right", "rotate across", "peek", "peek", "minister A D")
        party.say(*["pass"] * 4)
        phone.play("pass")
        phone.panel("turn")
        print(f"First visit, from the front page into a game: {downloaded / 1000:.0f} KB\n")
        print("motion     frames  median ms  95th ms  longest ms")
        for motion, times in phone.page.evaluate("frames_by_motion").items():
            high = statistics.quantiles(times, n=20)[-1]
            print(f"{motion:10} {len(times):6} {statistics.median(times):10.1f} {high:8.1f} {max(times):11.1f}")


if __name__ == "__main__":
    main()
