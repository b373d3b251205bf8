from tests.browser.conftest import browser, phones, pocket

__all__ = ["browser", "phones", "pocket"]
