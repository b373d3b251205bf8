from typing import get_args

import pytest

from ktm.table import policy
from ktm.table.commands import Command, NewTable
from ktm.table.refusal import Refusal
from ktm.table.roster import ABSENCE_GRACE, PATIENCE
from ktm.table.table import Table
from tests.table.sitting import Person, Sitting, first_turn, lobby


def everyone_plays_but(sitting, absent):
    """Until a bot stands in for the one who has walked away from an open page."""
    while not absent.state["players"][absent.state["seat"]]["stand_in"]:
        asked = [person for person in sitting.people if person is not absent and person.socket and person.prompt]
        if asked:
            moves = asked[0].prompt["moves"]
            asked[0].move("pass" if "pass" in moves else "rotate left")
        else:
            sitting.wait(5)


def test_the_policy_names_every_command_once():
    named = [command for commands in policy.MAY.values() for command in commands]
    assert sorted(named, key=str) == sorted(get_args(Command), key=str)


@pytest.mark.parametrize("table", [lobby, first_turn])
def test_a_stranger_who_comes_while_the_host_is_away_gets_nothing(table):
    sitting, ava = table("Ava", ["easy", "easy"])
    ava.disconnect()
    stranger = sitting.join("Mallory")
    twin = sitting.join("Ava", returns_as=ava.id)
    sitting.wait(3600)
    for command in [{"type": "give_seat", "player": ava.id, "to": stranger.id}, {"type": "admit", "player": twin.id}]:
        assert stranger.refused(**command) == "not_host"
    assert stranger.refused("remove", player=ava.id) == stranger.refused("start") == "not_host"
    assert (stranger.state["host"], stranger.state["deputy"], stranger.cards_seen()) == (ava.id, False, [])
    assert ava.connect().state["seat"] == 0


def test_people_who_all_came_after_the_host_left_can_deal_and_nothing_else():
    sitting, ava = lobby("Ava")
    ava.disconnect()
    ben, sara = sitting.join("Ben"), sitting.join("Sara")
    assert ben.refused("start") == "not_host"
    sitting.wait(ABSENCE_GRACE)
    for games in (1, 2):
        assert ben.state["may_start"]
        assert ben.refused("remove", player=ava.id) == ben.refused("lock", on=True) == "not_host"
        sara.do("start")
        assert (ben.state["games"], ben.refused("end"), ben.refused("start")) == (games, "not_host", "not_now")
        while ben.state["status"] == "playing":
            asked = next((person for person in (ben, sara) if person.prompt), None)
            moves = asked.prompt["moves"] if asked else []
            asked.move("king" if "king" in moves else moves[-1]) if asked else sitting.wait(5)
    assert (ava.connect().state["host"], ava.state["seat"], ben.state["deputy"]) == (ava.id, 0, False)


def test_someone_who_came_after_the_host_left_cannot_deal_alone_or_over_a_deputys_head():
    sitting, ava, ben = lobby("Ava Ben")
    ava.disconnect()
    sara, dara = sitting.join("Sara"), sitting.join("Dara")
    sitting.wait(ABSENCE_GRACE)
    assert (sara.state["may_start"], sara.refused("start")) == (False, "not_host")
    ben.disconnect()
    dara.disconnect()
    assert (sara.state["may_start"], sara.refused("start")) == (False, "not_host")
    dara.connect().do("start")
    assert sitting.join("Mallory").refused("start") == "not_host"


def test_a_stranger_gains_nothing_by_asking_after_a_host_who_had_walked_away():
    sitting, ava = lobby("Ava")
    stranger = sitting.join("Mallory")
    stranger.do("take_over")
    sitting.wait(PATIENCE)
    ava.disconnect()
    assert stranger.refused("remove", player=ava.id) == "not_host"


def test_even_a_host_cannot_take_the_place_of_someone_who_went_before_they_came():
    sitting, ava, ben = lobby("Ava Ben")
    ben.disconnect()
    sara = sitting.join("Sara")
    ava.do("hand_over", player=sara.id)
    twin = sitting.join("Ben", returns_as=ben.id)
    assert sara.refused("remove", player=ben.id) == sara.refused("admit", player=twin.id) == "came_later"


def test_a_seat_that_is_given_does_not_make_its_new_player_an_early_arrival():
    sitting, ava, ben, sara, dara = first_turn("Ava Ben Sara Dara")
    ava.disconnect()
    sara.disconnect()
    stranger = sitting.join("Mallory")
    dara.disconnect()
    sitting.wait(ABSENCE_GRACE)
    ben.do("give_seat", player=ava.id, to=stranger.id)
    assert stranger.state["host"] == stranger.id
    assert stranger.refused("remove", player=sara.id) == "came_later"
    twin = sitting.join("Dara", returns_as=dara.id)
    stranger.do("admit", player=twin.id)
    stranger.do("hand_over", player=dara.id)
    assert twin.refused("remove", player=sara.id) == "came_later"


def test_a_host_who_is_let_back_in_on_another_device_came_as_early_as_before():
    sitting, ava, ben, sara = first_turn()
    sara.disconnect()
    ava.disconnect()
    sitting.wait(ABSENCE_GRACE)
    phone = sitting.join("Ava", returns_as=ava.id)
    ben.do("admit", player=phone.id)
    phone.do("remove", player=sara.id)
    assert ben.listed("left") == [False, False, True]


def test_a_player_is_told_on_becoming_a_deputy():
    _, ava, ben = lobby("Ava Ben")
    assert not ben.state["deputy"]
    ava.do("back")
    assert ben.state["deputy"]


@pytest.mark.parametrize("request_", [{"private": True}, {"tutorial": True}])
def test_a_game_for_one_device_is_closed_to_others_until_its_host_opens_it(request_):
    sitting = Sitting()
    sitting.stored = Table.create(NewTable(name="Ava", **request_), "123456", "ava", 0, sitting.dice).to_json()
    sitting.reload()
    sitting.people.append(ava := Person(sitting, "ava"))
    ava.connect().do("lock", on=True)
    for attempt in (sitting.watch, lambda: sitting.join("Ben"), lambda: sitting.join("Ava", returns_as=ava.id)):
        with pytest.raises(Refusal, match="for one device"):
            attempt()
    ava.do("lock", on=False)
    assert sitting.join("Ben").id


def test_the_hosts_controls_outlast_a_reload_and_are_then_shared_until_the_host_is_back():
    sitting, ava, _, sara = first_turn()
    ava.disconnect()
    sitting.wait(ABSENCE_GRACE - 0.1)
    assert sara.refused("pause", on=True) == "not_host"
    sitting.wait(0.2)
    assert (sara.state["host"], sara.state["host_away"], sara.state["deputy"]) == (ava.id, True, True)
    sara.do("pause", on=True)
    assert sara.refused("hand_over", player=sara.id) == "not_host"
    ava.connect()
    assert sara.refused("pause", on=False) == "not_host"


def test_any_player_can_end_a_pause_while_the_host_is_away():
    sitting, ava, ben = lobby("Ava Ben", ["easy"])
    ava.disconnect()
    sara = sitting.join("Sara")
    sitting.wait(ABSENCE_GRACE)
    ben.do("start")
    ben.do("pause", on=True)
    sara.do("pause", on=False)
    assert sara.refused("pause", on=True) == "not_host"


def test_the_role_skips_a_player_who_has_walked_away():
    sitting, ava, ben, sara = first_turn()
    everyone_plays_but(sitting, ben)
    ava.do("leave")
    assert sara.state["host"] == sara.id


def test_a_host_who_walks_away_counts_as_away_until_they_tap_even_after_the_game():
    sitting, ava, ben, _ = first_turn()
    everyone_plays_but(sitting, ava)
    ben.do("end")
    ava.disconnect()
    ava.connect()  # A page does that by itself.
    assert (ben.state["host"], ben.state["host_away"]) == (ava.id, True)
    ava.do("start")
    assert (ben.state["host_away"], ben.listed("stand_in")) == (False, [False] * 3)


def test_the_role_cannot_be_handed_to_someone_who_has_walked_away():
    sitting, ava, ben, _ = first_turn()
    everyone_plays_but(sitting, ben)
    assert ava.refused("hand_over", player=ben.id) == "no_player"


def test_a_player_takes_over_from_a_host_who_paused_and_does_not_answer():
    sitting, ava, ben, sara = first_turn()
    ava.do("pause", on=True)
    sara.do("take_over")
    sitting.wait(PATIENCE - 1)
    ben.do("take_over")
    assert (ava.state["host"], ava.state["takeover"]["player"]) == (ava.id, sara.id)
    sitting.wait(1)
    assert (ben.state["host_away"], ben.state["paused_by"], ben.state["takeover"]) == (True, ava.id, None)
    sara.do("pause", on=False)
    assert (ben.state["paused"], ben.listed("stand_in")) == (False, [True, False, False])


@pytest.mark.parametrize("how", ["the host answers", "the asker leaves"])
def test_a_takeover_is_called_off(how):
    sitting, ava, ben, sara = lobby()
    sara.do("take_over")
    ava.do("back") if how == "the host answers" else sara.do("leave")
    sitting.wait(PATIENCE)
    assert (ben.state["host_away"], ben.state["takeover"]) == (False, None)


def test_a_host_who_makes_a_move_keeps_the_role():
    sitting, ava, _, sara = first_turn()
    sara.do("take_over")
    ava.move("rotate left")
    sitting.wait(PATIENCE)
    assert (sara.state["host_away"], sara.listed("stand_in")) == (False, [False] * 3)


def test_on_a_shared_device_the_host_stays_the_host_in_any_seat():
    _, ava = lobby("Ava")
    ava.do("add_player", name="Ben")
    ava.do("arrange", player=2, seat=0)
    assert (ava.listed("name"), ava.state["host"], ava.state["me"]) == (["Ben", "Ava"], 1, 1)


def test_the_host_ends_a_game_with_no_winner_and_keeps_the_table():
    sitting, ava, ben, _ = first_turn()
    sitting.finish()
    wins, review = ben.listed("wins"), ben.state["review"]
    sitting.start()
    ava.do("pause", on=True)
    ava.do("end")
    assert (ben.state["status"], ben.listed("wins"), ben.state["last_review"]) == ("lobby", wins, review)
    assert ben.state["notices"][-1]["kind"] == "ended"
    assert ava.refused("end") == "not_now"
    sitting.start()
    ava.move("look F")
    assert ben.prompt


def test_a_review_belongs_to_the_first_host_and_not_to_one_who_stood_in():
    sitting, ava, ben, sara = first_turn()
    ava.disconnect()
    while ben.state["status"] == "playing":
        asked = [person for person in (ben, sara) if person.prompt]
        asked[0].move("king" if "king" in asked[0].prompt["moves"] else "pass") if asked else sitting.wait(5)
    ava.connect().do("hand_over", player=sara.id)
    assert [person.state["owns_review"] for person in (ava, ben, sara)] == [True, False, False]
