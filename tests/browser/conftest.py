import pytest
from playwright.sync_api import sync_playwright

from tests.browser.backends import PocketBackend, ServerBackend
from tests.browser.phone import QUICK_START, Phone, launch
from tests.site.serving import Site


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright, QUICK_START)


@pytest.fixture
def phones(browser, server):
    """Makes phones, each a browser of its own. The test fails if any of them logs an error that it did not expect.

    A test of movements, sounds or double taps asks for `hurried=False`.
    """
    made = []

    def new_phone(*, hurried=True, **options):
        made.append((Phone.hurried if hurried else Phone.new)(browser, **options))
        return made[-1]

    yield new_phone
    faults = [fault for phone in made for fault in phone.faults]
    for phone in made:
        phone.context.close()
    assert faults == []


@pytest.fixture
def pocket():
    with Site() as site:
        yield PocketBackend(site)


@pytest.fixture(params=["server", "pocket"])
def backend(request, server):
    return ServerBackend(server) if request.param == "server" else request.getfixturevalue("pocket")
