"""Phones are bad hosts, and brokers are anybody's. Python is slow to start, so the tests share one table."""

import os
import re
import signal
from contextlib import ExitStack, contextmanager
from random import Random

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.broker import Mosquitto, Network, Stranger
from tests.browser.friends import MOVABLE_TIME, Round, host, join, renderers, unexpected, until
from tests.browser.phone import QUICK_START, Phone, launch
from tests.site.serving import Site

pytestmark = pytest.mark.slow

AWAY_SECONDS = 120
"""Longer than the clocks of `ONE_ROUND`."""
WAITING = "Waiting for Ava, whose phone holds the table."


class Evening:
    """Ava hosts Ben and Sara. The site names two brokers, each behind its own network."""

    def __init__(self, playwright, site, networks):
        self.networks, self._skipped = networks, 0
        # Ava's has a browser to itself, so that its processes can be told from the others'.
        self._hosts_browser, self._browser = launch(playwright, QUICK_START), launch(playwright)
        self.ava = Phone.hurried(self._hosts_browser, user_agent="Ava")
        self.open_host(site.url)
        self.link = host(self.ava)
        self.ben, self.sara = (join(self.new_guest(name), self.link, name) for name in ("Ben", "Sara"))
        self.phones = self.ava, self.ben, self.sara

    def new_guest(self, name):
        guest = Phone.hurried(self._browser, user_agent=name)
        guest.context.add_init_script(MOVABLE_TIME)
        return guest

    def open_host(self, url, later=0):
        self._skipped += later
        with self.ava.page.expect_worker() as started:
            self.ava.page.goto(url)
        self._worker = started.value
        self._worker.evaluate(f"{MOVABLE_TIME}; skip({self._skipped})")

    def pass_time(self, seconds):
        self._skipped += seconds
        self._worker.evaluate(f"skip({seconds})")

    def signal_host(self, number):
        for process in renderers(self._hosts_browser):
            os.kill(process, number)

    @contextmanager
    def host_frozen(self):
        """She wakes to find that two minutes have passed."""
        self._skipped += AWAY_SECONDS
        self._worker.evaluate(f"skip({AWAY_SECONDS}, 2)")
        self.signal_host(signal.SIGSTOP)
        try:
            yield
        finally:
            self.signal_host(signal.SIGCONT)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with ExitStack() as stack:
        brokers = [stack.enter_context(Mosquitto(tmp_path_factory.mktemp("broker"))) for _ in range(2)]
        networks = [stack.enter_context(Network(broker)) for broker in brokers]
        site = stack.enter_context(Site(relays=[network.url for network in networks]))
        yield Evening(stack.enter_context(sync_playwright()), site, networks)


@pytest.fixture
def evening(shared):
    yield shared
    for network in shared.networks:
        network.mend()
    assert [unexpected(phone.faults) for phone in shared.phones] == [[], [], []]


def news(phone):
    return phone.page.locator(".alert, .welcome")


def expect_full_clock(phone):
    expect(phone.page.get_by_role("timer")).to_have_text(re.compile(r"^(100|9\d)$"))


def test_guests_who_come_while_the_host_is_frozen_are_told_whom_they_wait_for_and_get_in_by_themselves(evening):
    ava, dara = evening.ava, evening.new_guest("Dara")
    if not ava.page.locator(".lobby").count():
        ava.button("result.lobby").click()
    with evening.host_frozen():
        dara.page.goto(evening.link)
        expect(news(dara)).to_contain_text(WAITING)
        dara.type_name("Dara")
        expect(dara.button("name.join.waiting")).to_be_visible()
        dara.page.evaluate(f"skip({AWAY_SECONDS})")
    expect(dara.page.locator(".players bdi")).to_have_text(["Ava", "Ben", "Sara", "Dara"])
    dara.button("menu.title").click()
    dara.button("menu.leave").click()
    dara.button("menu.leave.confirm").click()
    expect(ava.page.locator(".players li")).to_have_count(3)
    dara.context.close()
    Round(*evening.phones).finish()


def test_a_move_that_is_made_while_the_host_is_frozen_counts_once_and_no_clock_runs_out(evening):
    game = Round(*evening.phones).play_until_turn_of(evening.ben)
    with evening.host_frozen():
        game.play()
        expect(news(evening.ben)).to_contain_text(WAITING)
        expect(evening.ben.page.get_by_role("timer")).to_have_count(0)
        for guest in (evening.ben, evening.sara):
            guest.page.evaluate(f"skip({AWAY_SECONDS})")
    game.finish()


def test_the_hosts_tab_is_killed_and_guests_are_told_what_to_do_until_she_opens_it_again(evening):
    ava, ben, _ = evening.phones
    game = Round(*evening.phones).play(6)  # One of two has answered a claim.
    ava.page.wait_for_timeout(300)
    with ava.page.expect_event("crash"):
        evening.signal_host(signal.SIGKILL)
    ben.page.evaluate("skip(15)")
    expect(news(ben)).to_contain_text(WAITING)
    until(ben, lambda: ben.page.evaluate("skip(60)") and "host a new table" in news(ben).inner_text())
    ava.page.close()
    ava.open_tab()
    evening.open_host(evening.link, later=AWAY_SECONDS)
    expect(news(ben)).to_have_count(0)
    expect_full_clock(game.asked)
    game.finish()


def test_everyone_is_told_that_no_broker_answers_and_the_clocks_wait_until_one_is_back(evening):
    ava, ben, _ = evening.phones
    game = Round(*evening.phones).play_until_turn_of(ben)
    for network in evening.networks:
        network.broker.kill()
    expect(news(ava)).to_have_text(ava.say("relay.none.host"))
    expect(news(ben)).to_have_text(ben.say("relay.none"))
    evening.pass_time(AWAY_SECONDS)
    evening.networks[1].broker.start()
    expect(news(ben)).to_have_count(0)
    expect_full_clock(game.asked)
    game.finish()
    evening.networks[0].broker.start()


def test_the_first_broker_accepts_and_then_says_nothing(evening):
    first, second = evening.networks
    second.refused = {"Ben", "Sara"}
    for name in second.refused:
        second.cut(name)
    game = Round(*evening.phones).play_until_turn_of(evening.ben)
    second.mend()
    first.is_mute = True
    first.cut(silently=True)
    game.finish()
    first.cut()


def test_two_guests_can_each_reach_only_a_different_broker(evening):
    game = Round(*evening.phones).play(2)
    for network, name in zip(evening.networks, ("Ben", "Sara"), strict=True):
        network.refused = {name}
        network.cut(name)
    game.finish()


def test_messages_are_dropped_doubled_delayed_and_reordered(evening):
    chance, fates = Random(1), []

    def delays():
        fates.append(chance.choice([[], [0], [0], [0, 0], [0.3], [0.1, 0.9]]))
        return fates[-1]

    for network in evening.networks:
        network.delays = delays
    Round(*evening.phones).finish()
    assert fates.count([]) > 5


def test_a_guest_changes_network_reloads_and_opens_the_link_a_second_time(evening):
    _, ben, sara = evening.phones
    game = Round(*evening.phones).play(1)
    sara.page.reload()
    game.play_until_turn_of(ben)
    first = ben.page
    ben.open_tab().goto(evening.link)
    expect(first.get_by_role("alert")).to_have_text(ben.say("error.replaced"))
    first.close()
    assert game.asked is ben
    for network in evening.networks:
        network.cut("Ben", silently=True)
    game.finish()


def test_a_stranger_at_the_broker_reads_nothing_and_changes_nothing(evening):
    ava, ben, sara = evening.phones
    lines, chance = ["no", "I am the executioner, believe me. " * 5 + "دروغ نگو"], Random(1)
    with Stranger(evening.networks[0].broker) as one, Stranger(evening.networks[1].broker) as other:
        sara.page.reload()
        game = Round(*evening.phones).play_until_turn_of(ben)
        for phone in (ava, ben):
            phone.button("chat.title").click()
        longest = []
        for count, line in enumerate(lines, 1):
            before = len(one.heard), len(other.heard)
            ben.page.get_by_label(ben.say("chat.field")).fill(line)
            ben.page.keyboard.press("Enter")
            expect(ava.page.locator(".chat .speaker")).to_have_count(count)
            since = one.heard[before[0] :] + other.heard[before[1] :]
            longest.append(max(len(payload) for topic, payload in since if topic.endswith("/host")))
        assert longest[0] == longest[1] > len(lines[1].encode())

        heard = one.heard + other.heard
        everything = b"".join(topic.encode() + payload for topic, payload in heard).lower()
        secrets = ["sara", "king", "peasant", "executioner", "look f", "state", "token", "دروغ", evening.link[-40:]]
        assert [secret for secret in secrets if secret.encode() in everything] == []
        assert len(everything) > 10_000

        for stranger in (one, other):
            for topic, payload in heard:
                spot = chance.randrange(len(payload))
                forged = payload[:spot] + bytes([payload[spot] ^ 1]) + payload[spot + 1 :]
                for each in (payload, forged, payload[:spot], payload[:9] + chance.randbytes(300)):
                    stranger.publish(topic, each)
            for topic in {topic for topic, _ in heard}:
                stranger.publish(topic, bytes(1_000_000))
                for number in range(300):
                    stranger.publish(topic, bytes([number % 4]) + chance.randbytes(80))
        ben.button("chat.title").click()
        game.play()
        expect(ava.page.locator(".chat .speaker")).to_have_count(len(lines))
        ava.button("chat.title").click()
        game.finish()
