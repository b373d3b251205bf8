"""Two servers on one PostgreSQL database."""

import json
from random import Random

import pytest

from tests.databases import Cluster
from tests.proxy import nginx
from tests.server.parties import Party, lobby, play_alone
from tests.serving import DEAL, Address, Server

pytestmark = pytest.mark.slow


def two_servers(url):
    with Server(url) as near, Server(url) as far:
        yield near, far


@pytest.fixture
def servers(postgres):
    yield from two_servers(postgres.new_database())


@pytest.fixture
def servers_and_their_cluster(postgres):
    with Cluster() as cluster:
        for pair in two_servers(cluster.new_database()):
            yield *pair, cluster


def first_turn(near, far):
    """Ava and Sara are at one process, and Ben is at the other. It is Ben's turn."""
    code, token = near.create("Ava", settings={"bot_seconds": 0})
    tokens = [token, far.join(code, "Ben"), far.join(code, "Sara")]
    ava, ben, sara = clients = [each.connect(code, key) for each, key in zip((near, far, near), tokens, strict=True)]
    near.deal(starter=1, deal=DEAL)
    ava.do("start")
    for client in (ben, sara, ava):
        answer(client, "look", "look F")
    for client in clients:
        client.until(lambda state: state["asking"]["question"] == "turn")
    return Party(near, code, tokens, clients), *clients


def asked(client, question):
    return client.until(lambda state: state["prompt"] and state["prompt"]["question"] == question)["prompt"]


def answer(client, question, move):
    client.do("move", prompt=asked(client, question)["id"], move=move)


def test_sealed_answers_given_at_once_at_both_processes_count_in_turn_order(servers):
    _, ava, ben, sara = first_turn(*servers)
    for claimant, first, second in ((ben, sara, ava), (sara, ava, ben), (ava, ben, sara)):
        answer(claimant, "turn", "thief")
        for client in (first, second):
            client.until(lambda state, claim=claimant.state["claim"]: state["claim"] == claim)
        for client in (second, first):
            client.send("move", prompt=client.prompt["id"], move="challenge")
    asked(ben, "turn")
    assert [event["seat"] for event in ben.events if event["type"] == "challenged"] == [2, 0, 1]
    assert [event["id"] for event in ben.events] == list(range(1, len(ben.events) + 1))


def test_what_was_watched_at_one_process_outlasts_a_change_at_the_other(servers):
    party, ava, ben, sara = first_turn(*servers)
    ben.do("seen", event=ben.events[-1]["id"])
    answer(ben, "turn", "thief")
    ben.do("seen", event=ben.events[-1]["id"])
    answer(sara, "challenge", "challenge")
    asked(sara, "turn")
    ben.until(lambda state: state["turn"] == 2)
    ben.close()
    ava.until(lambda state: not state["players"][1]["present"])
    assert party.reconnect(1).events[0]["type"] == "challenged"


def test_a_clock_that_runs_out_at_both_processes_counts_once(servers):
    _, ava, ben, sara = first_turn(*servers)
    for server in servers:
        server.clock.advance(45)
    ava.until(lambda state: state["notices"])
    assert [notice["kind"] for notice in ben.look()["notices"]] == ["timeout"]
    assert not sara.look()["players"][1]["stand_in"]


def test_a_second_tab_at_another_process_takes_the_seat_over(servers):
    party, _, ben, _ = first_turn(*servers)
    assert party.reconnect(1).prompt
    assert ben.last_words()["code"] == "replaced"


def test_when_a_process_stops_its_players_are_away_and_get_their_time_back(servers):
    near, far = servers
    party, ava, ben, _ = first_turn(near, far)
    near.clock.advance(44)
    far.stop()
    ava.until(lambda state: not state["players"][1]["present"])
    near.clock.advance(2)
    ben = party.reconnect(1)
    assert (ben.prompt["seconds_left"], ben.state["notices"]) == (43, [])


def test_bots_go_on_at_the_process_that_a_player_comes_back_to(servers):
    near, far = servers
    far.deal(starter=1)
    code, token = far.create("Ava", bots=["easy", "easy"], start=True)
    far.connect(code, token)
    far.stop()
    ava = near.connect(code, token)
    near.clock.advance(10)
    assert ava.look()["prompt"]["question"] == "look"


def test_a_spectator_at_another_process_sees_a_whole_game(servers):
    near, far = servers
    code, token = near.create("Ava", bots=["random"] * 2, settings={"bot_seconds": 0, "rules": {"round_limit": 5}})
    screen, ava = far.connect(code), near.connect(code, token)
    ava.do("start")
    review = play_alone(ava, Random(1))["review"]
    screen.until(lambda state: state["status"] == "over")
    assert [event["id"] for event in screen.events] == [event["id"] for event in ava.events]
    assert far.request("GET", f"api/reviews/{review}").status == 200


def test_play_goes_on_after_postgresql_itself_crashes(servers_and_their_cluster):
    near, far, cluster = servers_and_their_cluster
    _, ava, ben, _ = first_turn(near, far)
    cluster.stop()
    assert ben.refused("move", prompt=ben.prompt["id"], move="peek")["code"] == "storage"
    assert near.request("GET", "healthz").status == 503
    cluster.start()
    ben.move("king")
    assert asked(ava, "challenge")
    assert ava.until(lambda state: all(player["present"] for player in state["players"]))["notices"] == []


def test_nginx_keeps_each_table_at_one_process_and_moves_it_when_that_one_stops(servers, tmp_path):
    near, far = servers
    with nginx(tmp_path, near.port, far.port) as port:
        proxy, parties = Address(port), {}
        while len(parties) < 2:
            party, *_ = lobby(proxy)
            ((state,),) = near.sql("SELECT state FROM tables WHERE code = :code", code=party.code)
            (process,) = {device["socket"].split(".")[0] for device in json.loads(state)["roster"]["devices"].values()}
            parties[process] = party
        far.stop()
        for party in parties.values():
            assert party.reconnect(0).do("start")["status"] == "playing"
        proxy.hang_up()
