"""Lets a puzzle or the drill play out by the page's own clock."""

import pytest

NOTE_REQUESTS = """{
    const [get, post] = [fetch, Worker.prototype.postMessage];
    window.fetch = (...request) => {
        const reply = get(...request);
        window.lastReply = reply.then((response) => response.clone().blob()).catch(() => {});
        return reply;
    };
    Worker.prototype.postMessage = function (call) {
        window.lastReply = new Promise((resolve) => {
            this.addEventListener("message", ({ data }) => data.id === call.id && resolve());
        });
        post.call(this, call);
    };
}"""


def run_until(phone, panel):
    """Runs the page's clock on, skips what can be skipped, and puts away each card that is shown."""
    dock = phone.page.locator(".dock")
    for _ in range(500):
        phone.page.evaluate("window.lastReply")  # Or the page, by its racing clock, would give up on its host.
        phone.page.clock.run_for(2000)
        if dock.get_attribute("data-panel") == panel:
            return
        dock.locator("[data-move=skip], [data-move=dismiss]").evaluate_all("all => all[0]?.click()")
    pytest.fail(f"the dock never showed {panel}")
