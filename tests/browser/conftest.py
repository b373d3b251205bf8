import pytest
from playwright.sync_api import sync_playwright

from tests.browser.phone import Phone, launch


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def phones(browser, server):
    """Makes phones, each a browser of its own. The test fails if any of them logs an error that it did not expect."""
    made = []

    def new_phone(**options):
        made.append(Phone.new(browser, **options))
        return made[-1]

    yield new_phone
    faults = [fault for phone in made for fault in phone.faults]
    for phone in made:
        phone.context.close()
    assert faults == []
