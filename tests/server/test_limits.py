"""Past each limit comes a refusal that says why, and other people go on playing."""

import json
import logging
import socket
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace
from ipaddress import ip_network
from random import Random
from types import SimpleNamespace

import pytest
from multidict import CIMultiDict
from websockets.exceptions import ConnectionClosed, InvalidStatus

from ktm.server.addresses import Site
from ktm.server.limits import Limits, Rate
from tests.server.parties import first_turn, lobby, play_alone
from tests.serving import PATIENCE, Server

LIMITS = Limits()
CLOSE = b"\x88"
"""The first byte of a WebSocket's last frame."""
STRANGER = {"X-Forwarded-For": "192.0.2.7"}
"""As a proxy on loopback would name another visitor."""


@pytest.fixture
def limited(tmp_path):
    with ExitStack() as stack:
        yield lambda **limits: stack.enter_context(Server(tmp_path, limits=replace(LIMITS, **limits)))


def greeting(server, code, token=None, **how):
    """The type of the reply to a hello, or its code if it is an error."""
    client = server.open(code, **how)
    with suppress(ConnectionClosed):
        client.send("hello", **({"token": token} if token else {}))
    reply = client.receive()
    return reply.get("code") if reply["type"] == "error" else reply["type"]


def is_cut_off(line):
    line.settimeout(PATIENCE)
    try:
        return line.recv(1) == b""
    except ConnectionError:
        return True


def raw_socket(server, code):
    """A WebSocket with nothing to read it."""
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    line.connect(("127.0.0.1", server.port))
    line.settimeout(PATIENCE)
    headers = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: " + "A" * 22
    line.sendall(f"GET /api/tables/{code}/socket HTTP/1.1\r\nHost: x\r\n{headers}==\r\n\r\n".encode())
    assert line.recv(12) == b"HTTP/1.1 101"
    return line


def frame(first_byte, payload=b""):
    return bytes([first_byte, 0x80 | len(payload), 0, 0, 0, 0]) + payload


@pytest.mark.slow
def test_a_school_of_two_hundred_behind_one_address_meets_no_limit(limited):
    server = limited()
    tables = [server.create("Ava") for _ in range(34)]
    for code, token in tables:
        assert server.request("POST", "api/tables/000000/players", {"name": "Typo"}).status == 404
        server.clock.advance(2)
        for each in [token, *(server.join(code, "Ben") for _ in range(5))]:
            assert greeting(server, code, each) == "state"


@pytest.mark.slow
def test_a_program_can_play_a_game_as_fast_as_it_likes(limited):
    server = limited()
    client = server.connect(*server.create("Ava", bots=["random"] * 2, start=True, settings={"bot_seconds": 0}))
    assert play_alone(client, Random(1))["status"] == "over"


@pytest.mark.slow
def test_a_flood_of_messages_closes_that_socket_alone(limited):
    party, ava, ben, _ = first_turn(limited())
    with ben.websocket.send_context():
        for _ in range(20_000):
            ben.websocket.protocol.send_text(b'{"type": "ping"}')
    assert ben.last_words() == {
        "type": "error",
        "code": "too_fast",
        "message": "a socket may send 500 messages at once, and then 50 a second",
    }
    assert ava.move("king")["claim"]
    assert party.reconnect(1).prompt


def test_a_steady_stream_under_the_rate_is_never_refused(limited):
    server = limited(commands=Rate(3, 1))
    client = server.connect(*server.create("Ava"))
    for _ in range(10):
        assert client.sync() == []
        server.clock.advance(1)


def test_new_tables_are_limited_for_each_address_and_the_allowance_comes_back(limited):
    server = limited(new_tables=Rate(2, 30))

    def create(**how):
        return server.request("POST", "api/tables", {"name": "Ava"}, **how)

    assert [create().status, create().status, (refused := create()).status] == [200, 200, 429]
    assert refused.json()["message"] == "too many new tables from your address; try again in 30 s"
    assert refused.headers["retry-after"] == "30"
    assert create(headers=STRANGER).status == 200
    server.clock.advance(30)
    assert [create().status, create().status] == [200, 429]


@pytest.mark.slow
def test_after_too_many_wrong_codes_a_right_one_cannot_be_told_from_them_but_a_seat_is_kept(limited):
    server = limited(wrong_codes=Rate(3, 10))
    code, token = server.create("Ava")

    def join(code):
        return server.request("POST", f"api/tables/{code}/players", {"name": "Ben"}).json().get("code")

    assert [join("000001"), greeting(server, "000002"), greeting(server, code, "guess")] == [
        "no_table",
        "no_table",
        "bad_token",
    ]
    for guess in (code, "000003"):
        assert {join(guess), greeting(server, guess), greeting(server, guess, "guess")} == {"too_fast"}
    assert greeting(server, code, token) == greeting(server, code, headers=STRANGER) == "state"
    server.clock.advance(10)
    assert join(code) is None


@pytest.mark.slow
def test_wrong_codes_sent_all_at_once_gain_nothing_and_do_not_lengthen_the_wait(limited):
    server = limited()
    code, _ = server.create("Ava")

    def join(code):
        return server.request("POST", f"api/tables/{code}/players", {"name": "Ben"}).status

    with ThreadPoolExecutor(200) as threads:
        assert sorted(threads.map(join, ["000001"] * 200)) == [404] * 30 + [429] * 170
    server.clock.advance(10)
    assert join(code) == 200


@pytest.mark.slow
@pytest.mark.parametrize(
    ("limits", "refusal"),
    [
        ({"tables": 3}, "busy"),
        ({"new_tables": Rate(3, 30)}, "too_fast"),
        ({"requests": Rate(3, 1)}, "too_fast"),
    ],
)
def test_a_limit_on_tables_holds_when_they_are_asked_for_all_at_once(limited, limits, refusal):
    server = limited(**limits)
    with ThreadPoolExecutor(20) as threads:
        replies = list(threads.map(lambda _: server.request("POST", "api/tables", {"name": "Ava"}), range(20)))
    assert [reply.json()["code"] for reply in replies if reply.status != 200] == [refusal] * 17


@pytest.mark.slow
@pytest.mark.parametrize(
    ("limit", "refusal"), [("spectators", "crowded"), ("sockets", "busy"), ("sockets_per_address", "too_fast")]
)
def test_a_limit_on_sockets_holds_when_they_are_opened_all_at_once(limited, limit, refusal):
    server = limited(**{limit: 3})
    code, _ = server.create("Ava")
    with ThreadPoolExecutor(12) as threads:
        assert Counter(threads.map(lambda _: greeting(server, code), range(12))) == {"state": 3, refusal: 9}


@pytest.mark.slow
def test_a_client_that_does_not_read_is_sent_the_newest_state_with_every_event(limited):
    party, ava, *_ = first_turn(limited(rates=False))
    party.server.listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    with raw_socket(party.server, party.code) as line:
        line.sendall(frame(0x81, b'{"type": "hello"}'))
        for number in range(changes := 200):
            ava.send("lock", on=number % 2 == 0)
        ava.move("thief")
        read = b""
        while b'"claimed"' not in read[-5000:]:
            read += line.recv(1 << 20)
    assert read.count(b'"type":"state"') < changes


def test_requests_and_reviews_are_limited_but_the_page_and_healthz_are_not(limited):
    server = limited(requests=Rate(3, 1), reviews=Rate(1, 1))
    assert [server.request("POST", "api/reviews", {}).status for _ in range(2)] == [422, 429]
    assert [server.request("GET", "api/tables/123456/qr.svg").status for _ in range(2)] == [200, 429]
    assert greeting(server, "123456") == "too_fast"
    assert [server.request("GET", path).status for path in ("", "healthz")] == [200, 200]


@pytest.mark.slow
def test_a_puzzle_counts_as_a_review_unless_it_was_just_made(limited):
    server = limited(reviews=Rate(1, 1))
    assert [server.request("GET", f"api/puzzles/{name}").status for name in ("5-1", "5-1", "5-2")] == [200, 200, 429]


def test_sockets_are_limited_for_each_address_and_in_all(limited):
    server = limited(sockets_per_address=2, sockets=3)
    code, _ = server.create("Ava")
    assert [greeting(server, code) for _ in range(3)] == ["state", "state", "too_fast"]
    assert [greeting(server, code, headers=STRANGER) for _ in range(2)] == ["state", "busy"]


def test_a_full_gallery_keeps_no_player_out(limited):
    server = limited(spectators=2)
    code, token = server.create("Ava")
    assert [greeting(server, code) for _ in range(3)] == ["state", "state", "crowded"]
    assert greeting(server, code, token) == greeting(server, code, server.join(code, "Ben")) == "state"


def test_a_full_server_takes_no_new_table_even_after_a_restart_until_one_expires(limited):
    server = limited(tables=1, rates=False)
    server.create("Ava")
    server.restart()
    reply = server.request("POST", "api/tables", {"name": "Ben"})
    assert (reply.status, reply.json()["code"]) == (503, "busy")
    server.clock.advance(10**7)
    server.clean_up()
    server.create("Ben")


def test_a_socket_that_never_says_hello_is_told_so_and_closed(limited):
    assert limited(hello_seconds=0).open("123456").last_words()["code"] == "too_slow"


@pytest.mark.parametrize(
    "start",
    [
        pytest.param(b"", marks=pytest.mark.slow),
        pytest.param(b"GET / HTTP/1.1\r\nHo", marks=pytest.mark.slow),
        b"POST /api/tables HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{",
    ],
)
def test_a_request_that_never_ends_is_cut_off(limited, start):
    server = limited(request_seconds=0.2)
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        line.sendall(start)
        assert is_cut_off(line)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "endless", "rates"),
    [(b"", frame(0x89, b"x" * 125), False), (frame(0x01), frame(0x00, b"x"), False), (frame(0x01), frame(0x00), True)],
    ids=["pings", "fragments", "empty fragments"],
)
def test_frames_that_never_reach_the_app_cannot_go_on_for_ever(limited, first, endless, rates):
    server = limited(rates=rates, hello_seconds=10 * PATIENCE)
    party, ava = lobby(server, "Ava")

    def keep_sending(line):
        line.sendall(first)
        for _ in range(200_000):
            line.sendall(endless * (100_000 // len(endless)))

    with raw_socket(server, party.code) as line, pytest.raises(ConnectionError):
        keep_sending(line)
    assert ava.do("lock", on=True)["locked"]


def test_many_sockets_of_one_address_share_an_allowance(limited):
    server = limited(commands_per_address=Rate(2, 1))
    code, _ = server.create("Ava")
    *allowed, refused = (server.connect(code) for _ in range(3))
    assert [client.sync() for client in allowed] == [[], []]
    refused.send("ping")
    assert refused.last_words()["code"] == "too_fast"
    assert server.connect(code, headers=STRANGER).sync() == []


@pytest.mark.slow
def test_text_that_is_not_text_puts_nothing_in_the_log(limited, caplog):
    with raw_socket(limited(), "123456") as line:
        line.sendall(frame(0x81, b"\xff"))
        with line.makefile("rb") as stream:
            assert CLOSE in iter(lambda: stream.read(1), b"")
        line.shutdown(socket.SHUT_WR)  # Or the server would wait for an answer to its close.
        while line.recv(1024):
            pass
    assert caplog.messages == []


def test_the_log_names_an_offender_once_and_holds_no_token(limited, caplog):
    caplog.set_level(logging.DEBUG, "ktm")
    server = limited(wrong_codes=Rate(1, 10))
    code, token = server.create("Ava")
    server.connect(code, token).refused("move", prompt=1, move=token)
    for _ in range(5):
        greeting(server, "000000", token, headers=STRANGER)
    server.clean_up()
    assert caplog.messages[-2:] == [
        "Refused '192.0.2.7': too many wrong codes from your address; try again in 10 s",
        "1 tables open, 1 sockets; since the last line: 2 messages, 1 new tables, 1 refused as no_table, "
        "1 refused as stale, 4 refused as too_fast",
    ]
    assert token not in caplog.text


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("2001:db8::1", "2001:db8::ffff:2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("::ffff:192.0.2.7", "192.0.2.7", True),
    ],
)
def test_one_subscriber_is_one_address(one, other, same):
    assert (address_of(one) == address_of(other)) is same


def address_of(remote, *forwarded):
    request = SimpleNamespace(remote=remote, headers=CIMultiDict(("x-forwarded-for", hops) for hops in forwarded))
    return Site(proxies=(ip_network("10.0.0.0/8"),)).client_address(request)


@pytest.mark.parametrize(
    ("hops", "address"),
    [
        (["192.0.2.7", "192.0.2.8"], "192.0.2.7"),
        (["::ffff:127.0.0.1", "192.0.2.9, 192.0.2.8, 10.1.1.1"], "192.0.2.8"),
        (["10.0.0.1", "192.0.2.9", "192.0.2.8:4711"], "192.0.2.8"),
        (["::1", "[2001:db8::5]:4711"], "2001:db8::"),
        (["127.0.0.1"], "127.0.0.1"),
    ],
)
def test_only_a_trusted_proxy_can_name_the_visitor(hops, address):
    assert address_of(*hops) == address


@pytest.mark.slow
@pytest.mark.parametrize(
    ("origin", "headers", "allowed"),
    [
        ("https://games.example", {"Host": "games.example"}, True),
        ("http://games.example:8080", {"Host": "games.example"}, True),
        ("https://games.example", {"Host": "Games.Example:443"}, True),
        ("https://games.example", {"X-Forwarded-Host": "games.example"}, True),
        ("https://public.example", {}, True),
        ("https://evil.example", {"Host": "games.example"}, False),
        ("https://games.example.evil.example", {"Host": "games.example"}, False),
        ("http://games.example:81", {"Host": "games.example:8642"}, False),
        ("null", {}, False),
    ],
)
def test_only_the_games_own_pages_may_use_it(tmp_path, origin, headers, allowed):
    with Server(tmp_path, public_url="https://public.example/ktm/") as server:
        reply = server.request("POST", "api/tables", {"name": "Ava"}, {"Origin": origin, **headers})
        how = {"host": headers.get("Host"), "headers": {"Origin": origin, **headers}}
        how["headers"].pop("Host", None)
        if allowed:
            assert greeting(server, reply.json()["code"], **how) == "state"
        else:
            assert (reply.status, json.loads(reply.body)["code"]) == (403, "bad_origin")
            with pytest.raises(InvalidStatus, match="403"):
                server.open("123456", **how)


def test_every_reply_forbids_other_sites_scripts_and_frames(limited):
    server = limited()
    for path in ("", "healthz", "nowhere", "api/reviews/0", "api/tables/123456/qr.svg"):
        policy = server.request("GET", path).headers["content-security-policy"]
        assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
        assert "unsafe" not in policy
