"""What every screen must pass, for people who use a screen reader or a small window."""

from tests.browser.phone import WEB

EVERY_RULE = {"rules": {"target-size": {"enabled": True}}}


def audit(phone, screen):
    """Fails on any axe-core violation, and on anything that pokes out of the window or out of the dock."""
    page = phone.page
    if not page.evaluate("'axe' in window"):
        page.evaluate((WEB / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    page.locator("main.ignores-taps").wait_for(state="detached")
    options = EVERY_RULE | {"resultTypes": ["violations"], "selectors": False}
    violations = page.evaluate("options => axe.run(options).then(result => result.violations)", options)
    faults = [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in violations]
    assert not faults, f"{screen}: {faults}"
    overflowing = page.evaluate(
        """[...document.querySelectorAll('html, .game, .dock, .lobby main, .sheet-body, .findings')].filter(box =>
            box.scrollWidth > box.clientWidth + 1
            || (box.matches('.game, .dock') && box.scrollHeight > box.clientHeight + 1)
        ).map(box => box.className)"""
    )
    assert not overflowing, f"{screen}: too much in {overflowing}"
