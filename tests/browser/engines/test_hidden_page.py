"""A screen lock and a switch of apps reach a page in the same way: it is hidden, and then shown again."""

import pytest

from tests.browser.engines.drivers import Firefox, wait_for
from tests.serving import DEAL

pytestmark = pytest.mark.slow

KEEP_LOCKS = """() => {
    const request = navigator.wakeLock.request.bind(navigator.wakeLock);
    window.locks = [];
    navigator.wakeLock.request = (type) => request(type).then((lock) => locks.push(lock) && lock);
}"""


@pytest.mark.parametrize("tab", [(Firefox, "en")], ids=["firefox"], indirect=True)
def test_a_page_that_comes_back_shows_what_it_missed_and_keeps_the_screen_on_again(server, tab):
    def expect_locks(*held):
        wait_for(lambda: tab.run("() => locks.map((lock) => !lock.released)") == list(held), f"wake locks {held}")

    code, token = server.create("Ava")
    ava, ben = server.connect(code, token), server.connect(code, server.join(code, "Ben"))
    tab.open(f"{server.url}?table={code}")
    tab.hurry()
    tab.type_name("Sara")
    tab.texts(".lobby")
    tab.run(KEEP_LOCKS)
    server.deal(starter=0, deal=DEAL)
    ava.do("start")
    expect_locks(True)
    ava.move("look F")
    ben.move("look F")
    tab.press("F", "dismiss")

    with tab.driver.hidden():
        expect_locks(False)
        ava.move("rotate left")
        ben.move("rotate right")
        assert ben.look()["players"][2]["present"]
        assert tab.panel() == "watching"

    expect_locks(False, True)
    assert tab.texts(".slot[data-motion=left]")
    tab.press("peek", "confirm")
    assert tab.texts(".secret .face") == [tab.say("character.sheriff")]
