"""A puzzle from the server and from the pocket app's backend."""

import json
from urllib.parse import quote, urlencode

import pytest

from ktm.pocket import backend
from ktm.puzzle.catalogue import puzzle_for

FRIDAY = puzzle_for("2027-01-08")
(SOLUTION,) = FRIDAY.solutions


def ask(server, puzzle_id, *moves):
    return server.request("GET", f"api/puzzles/{puzzle_id}?{urlencode({'move': moves}, doseq=True, quote_via=quote)}")


def test_both_backends_show_the_seat_alone_until_the_answer_is_whole(server):
    replies = [ask(server, FRIDAY.id, *SOLUTION[:count]).json() for count in range(3)]
    assert replies == [json.loads(backend.puzzle(FRIDAY.id, json.dumps(SOLUTION[:count]))) for count in range(3)]
    for reply, question in zip(replies, ["turn", "name"], strict=False):
        state = reply["state"]
        assert (reply["verdict"], state["cards"], state["odds"]) == (None, None, None)
        assert state["prompt"]["question"] == question
        assert {scene["seat"] for scene in state["events"] if "card" in scene} == {FRIDAY.seat}
    assert (replies[2]["verdict"]["outcome"], replies[2]["state"]["winners"]) == ("solved", [FRIDAY.seat])


@pytest.mark.parametrize("puzzle_id", ["stop-1", "believe-1", "ending-0"])
def test_the_other_kinds_and_the_lessons_give_their_reason_only_with_the_verdict(server, puzzle_id):
    puzzle = puzzle_for(puzzle_id)
    asked, answered = (ask(server, puzzle_id, *moves).json() for moves in ([], puzzle.solutions[0]))
    assert answered == json.loads(backend.puzzle(puzzle_id, json.dumps(puzzle.solutions[0])))
    assert (asked["verdict"], asked["state"]["cards"], asked["state"]["odds"]) == (None, None, None)
    assert puzzle.solutions[0][0] in asked["state"]["prompt"]["moves"]
    assert (answered["verdict"]["outcome"], answered["verdict"]["why"]) == ("solved", puzzle.why)


@pytest.mark.parametrize(
    ("puzzle_id", "moves", "reason"),
    [
        ("2027-02-30", [], "there is no puzzle"),
        ("20270108", [], "there is no puzzle"),
        ("8-1", [], "there is no puzzle"),
        ("stop-", [], "there is no puzzle"),
        ("win-1", [], "there is no puzzle"),
        ("catch-0", ["king"], "a claim is open"),
        (FRIDAY.id, ["look A"], "it is a turn"),
        (FRIDAY.id, ["thief", "thief"], "turn is over"),
    ],
)
def test_a_bad_request_is_explained(server, puzzle_id, moves, reason):
    reply = ask(server, puzzle_id, *moves)
    assert (reply.status, reply.json()) == (422, json.loads(backend.puzzle(puzzle_id, json.dumps(moves))))
    assert reason in reply.json()["message"]


@pytest.mark.parametrize(("puzzle_id", "of_following"), [(FRIDAY.id, True), ("ending-0", False)])
def test_a_verdict_says_whether_the_answer_turned_on_following_a_card(puzzle_id, of_following):
    reply = json.loads(backend.puzzle(puzzle_id, json.dumps(puzzle_for(puzzle_id).solutions[0])))
    assert reply["verdict"]["of_following"] == of_following
