"""The picture and the link of a finished game."""

import base64
import io
import json
import zlib
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.party import Party

pytestmark = pytest.mark.slow

FORMAT_1 = Path(__file__).parents[1] / "releases/links/format-1.txt"
# Chromium has no share sheet on Linux. This one takes what it is given once, and then refuses.
SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ text, files }) => {
    if (window.sent || !navigator.userActivation.isActive) throw new DOMException("", "NotAllowedError");
    window.sent = { text, types: files.map(({ type }) => type) };
};
"""


def content_of(link):
    """Read as docs/review.md says."""
    letters = link.partition("?replay#1-")[2].upper()
    return json.loads(zlib.decompress(base64.b32decode(letters + "=" * (-len(letters) % 8))[4:], wbits=-15))


def faces(phone):
    return phone.page.locator(".plaque .avatar-face").evaluate_all("all => all.map(one => one.dataset.face)")


def test_the_result_is_sent_or_else_copied_and_saved_and_its_link_plays_the_game(server, phones):
    ava, friend = phones(permissions=["clipboard-read"]), phones(language="fa")
    ava.page.add_init_script(SHARE_SHEET)
    party = Party(server)
    party.on_the_wire(
        "peasant king minister executioner sheriff thief",
        "look F, look F, look F, thief, pass, pass, peek, peek, peasant, name minister sheriff",
    )
    party.sit(ava)
    ava.button("invite.share").click()
    sheet = ava.page.locator(".sheet")
    told = sheet.get_by_role("img").get_attribute("alt").replace("\u2068", "").replace("\u2069", "")
    assert told.startswith("Ava wins! · Silver Tongue: Ava · ")
    assert "Best moment · Ava named everyone as the Peasant" in told
    audit(ava, "share")
    link = ava.page.get_by_label(ava.say("share.link")).input_value()
    content = content_of(link)
    assert content["faces"] == faces(ava)
    assert not any(secret in f"{link} {content}" for secret in (party.code, party.token, ava.state["review"]))

    send = sheet.get_by_role("button", name=ava.say("invite.share"))
    send.click()
    sent = ava.page.evaluate("sent")
    assert (sent["types"], sent["text"].splitlines()[-1]) == (["image/jpeg"], link)
    with ava.page.expect_download() as download:
        send.click()
    expect(sheet.locator(".toasts")).to_have_text(ava.say("share.instead.copied"))
    assert ava.page.evaluate("navigator.clipboard.readText()") == link
    assert Image.open(io.BytesIO(download.value.path().read_bytes())).size == (1080, 1350)

    friend.page.goto(f"{server.url}?replay#{link.partition('#')[2][:-9]}")
    expect(friend.page.get_by_role("alert")).to_have_text(friend.say("replay.damaged"))
    friend.page.goto(f"{server.url}?replay#{link.partition('#')[2]}).")
    expect(friend.button("review.pause")).to_be_visible()
    assert faces(friend) == content["faces"]


def test_a_link_of_format_1_opens(backend, phones):
    ava = phones()
    backend.open(ava)
    ava.page.goto(ava.page.url + FORMAT_1.read_text().strip())
    expect(ava.button("review.pause")).to_be_visible()
    expect(ava.page.locator(".plaque .name")).to_have_text(["Ava", "بهرام", "Sara"])
    assert faces(ava) == ["archer", "painter", "nomad"]
