"""Two games that differ only in what a seat was not shown give that seat identical bytes."""

import json

import pytest

from tests.server.parties import first_turn, lobby

AVA, BEN, SARA, DARA = range(4)


def stored(server, code):
    return server.sql("SELECT state FROM tables WHERE code = :code", code=code)[0][0]


def told(server, deal, shuffles, steps, **settings):
    """All that Ava and a spectator are sent, as the game goes and after a reload."""
    party, *people = lobby(server, "Ava Ben Sara Dara", **settings)
    listeners = [people[AVA], server.connect(party.code)]
    server.deal(starter=0, deal=deal, shuffles=shuffles)
    for step in [
        (AVA, {"type": "start"}),
        (AVA, "look F"),
        (BEN, "look A"),
        (SARA, "look B"),
        (DARA, "look C"),
        *steps,
    ]:
        match step:
            case int(seconds):
                server.clock.advance(seconds)
            case seat, str(move):
                people[seat].move(move)
            case seat, command:
                people[seat].do(**command)
        for listener in listeners:  # Otherwise a state might be skipped in one game and not in the other.
            listener.sync()
    listeners += [party.reconnect(AVA), server.connect(party.code)]
    frames = [[frame for frame in listener.frames if frame != '{"type":"pong"}'] for listener in listeners]
    return [[frame.replace(party.code, "CODE") for frame in each] for each in frames]


def story(first_claim, second_claim, shuffle):
    return [
        (AVA, "thief"),
        *first_claim,
        (BEN, shuffle),
        *second_claim,
        (SARA, "peek"),
        (DARA, "executioner B king"),
        (AVA, "pass"),
    ]


@pytest.mark.parametrize(("memory", "knows"), [("table", False), ("relaxed", True), ("learning", False)])
def test_cards_shuffles_and_sealed_answers_that_you_were_not_shown_make_no_difference(server, memory, knows):
    settings = {"memory": memory, "rules": {"minister_knows": knows}, "bot_seconds": 0.8}
    one = told(
        server,
        "king thief minister executioner sheriff peasant",
        [True],
        story(
            [(DARA, "challenge"), (BEN, "pass"), 1, (SARA, "challenge")],
            [(SARA, "pass"), (DARA, "pass"), 1, (AVA, "pass")],
            "minister C E swap" if knows else "minister C E",
        ),
        **settings,
    )
    other = told(
        server,
        "sheriff minister king thief executioner peasant",
        [False],
        story(
            [(SARA, "challenge"), (BEN, {"type": "seen", "event": 99}), 1, (BEN, "pass")],
            [(DARA, {"type": "keep_passing", "on": True}), 1, (SARA, "pass"), (AVA, "pass")],
            "minister C E keep" if knows else "minister C E",
        ),
        **settings,
    )
    assert one == other
    assert '"type":"shuffled"' in "".join(one[0])


def test_the_comparison_notices_a_card_that_you_were_shown(server):
    one = told(server, "king thief minister executioner sheriff peasant", [], [])
    other = told(server, "king thief minister executioner peasant sheriff", [], [])
    assert (one[0] == other[0], one[1] == other[1]) == (False, True)


def test_no_byte_that_a_player_receives_holds_a_token_a_key_or_the_bots_seed(server):
    party, ava, *_ = lobby(server)
    server.deal(bot_seed=123_456_789_012)
    ava.do("start")
    party.finish()
    state = stored(server, party.code)
    received = "".join(ava.frames) + server.request("GET", f"api/reviews/{ava.look()['review']}").body.decode()
    assert "123456789012" in state
    for secret in [*party.tokens, *json.loads(state)["roster"]["devices"], "123456789012"]:
        assert secret not in received


def test_nothing_of_the_review_is_reachable_until_the_game_is_over(server):
    party, ava, *_ = first_turn(server)
    review = json.loads(stored(server, party.code))["match"]["review"]
    assert review not in "".join(ava.frames)
    assert [server.request("GET", f"api/reviews/{review}{part}").status for part in ("", "/record")] == [404, 404]


def test_a_copy_of_the_database_seats_nobody(server):
    code, token = server.create("Ava")
    state = stored(server, code)
    assert len(token) >= 32
    assert token not in state
    client = server.open(code)
    client.send("hello", token=json.loads(state)["roster"]["host"])
    assert client.last_words()["code"] == "bad_token"


def test_a_token_is_good_at_its_own_table_only(server):
    (_, token), (code, _) = server.create("Ava"), server.create("Ben")
    client = server.open(code)
    client.send("hello", token=token)
    assert client.last_words()["code"] == "bad_token"
