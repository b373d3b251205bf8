"""Restarts, and a database that fails."""

import sqlite3
from contextlib import closing, contextmanager

from tests.server.parties import first_turn


@contextmanager
def broken(server, fault, cure):
    with closing(sqlite3.connect(server.database, isolation_level=None)) as database:
        database.execute(fault)
        try:
            yield
        finally:
            database.execute(cure)


def disk_full(server):
    fault = "CREATE TRIGGER full BEFORE UPDATE ON tables BEGIN SELECT RAISE(ABORT, 'disk is full'); END"
    return broken(server, fault, "DROP TRIGGER full")


def database_lost(server):
    return broken(server, "ALTER TABLE tables RENAME TO lost", "ALTER TABLE lost RENAME TO tables")


def test_after_a_restart_the_open_prompt_and_its_sealed_answers_are_still_there(server):
    party, ava, ben, sara = first_turn(server)
    ava.move("thief")
    sara.move("challenge")
    before = ben.look()
    server.stop()
    server.clock.advance(3600)
    server.start()
    ava, ben, sara = map(party.reconnect, range(3))
    assert (ben.prompt, sara.prompt, ben.state["host"]) == (before["prompt"], None, before["host"])
    assert ben.state["version"] >= before["version"]
    ben.move("pass")
    assert [event["seat"] for event in ben.events if event["type"] == "challenged"] == [2]
    party.finish()


def test_a_bots_pending_move_is_made_after_a_restart(server):
    server.deal(starter=1)
    code, token = server.create("Ava", bots=["easy", "easy"], start=True)
    server.connect(code, token)
    server.restart()
    ava = server.connect(code, token)
    server.clock.advance(10)
    assert ava.look()["prompt"]["question"] == "look"


def test_a_move_that_cannot_be_stored_is_shown_to_nobody_and_can_be_made_again(server):
    _, ava, ben, _ = first_turn(server)
    ben.sync()
    with disk_full(server):
        error = ava.refused("move", prompt=ava.look()["prompt"]["id"], move="peek")
        assert (error["code"], "disk is full" in error["message"]) == ("storage", True)
        assert ben.sync() == []
    ava.move("rotate left")
    assert (ben.look()["treasury"], ben.events[-2]["type"]) == (6, "rotated")


def test_a_clock_that_runs_out_while_the_database_fails_is_tried_again(server):
    _, ava, ben, _ = first_turn(server)
    ava.move("thief")
    ben.sync()
    with database_lost(server):
        server.clock.advance(10)
        assert ben.sync() == []
    server.clock.advance(1)
    assert ben.look()["prompt"]["question"] == "turn"


def test_someone_who_left_while_the_database_failed_is_not_present_for_ever(server, caplog):
    _, ava, ben, _ = first_turn(server)
    with disk_full(server):
        ben.close()
        while "disk is full" not in caplog.text:
            ava.sync()
    ava.do("back")
    assert [player["present"] for player in ava.state["players"]] == [True, False, True]


def test_with_the_database_lost_every_way_in_says_so(server):
    code, token = server.create("Ava")
    with database_lost(server):
        client = server.open(code)
        client.send("hello", token=token)
        assert client.last_words()["code"] == "storage"
        for reply in (
            server.request("GET", "healthz"),
            server.request("POST", "api/tables", {"name": "Ava"}),
            server.request("POST", f"api/tables/{code}/players", {"name": "Ben"}),
        ):
            assert (reply.status, reply.json()["code"]) == (503, "storage")
    assert server.request("GET", "healthz").status == 200


def test_a_damaged_table_says_so_and_harms_no_other(server):
    (damaged, _), (sound, token) = server.create("Ava"), server.create("Ben")
    with closing(sqlite3.connect(server.database)) as database, database:
        database.execute("UPDATE tables SET state = substr(state, 1, 99) WHERE code = ?", [damaged])
    client = server.open(damaged)
    client.send("hello")
    assert client.last_words()["code"] == "damaged"
    assert server.connect(sound, token).state["status"] == "lobby"
