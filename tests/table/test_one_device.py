import pytest

from ktm.table.refusal import Refusal
from tests.table.sitting import lobby


def passing_one_phone(**settings):
    sitting, phone = lobby("Ava", **settings)
    phone.do("add_player", name="Ben")
    phone.do("add_player", name="Sara")
    sitting.start()
    sitting.play("look B", "look D", "look F")
    return sitting, phone


def test_one_device_holds_every_seat_and_is_untimed():
    _, phone = passing_one_phone()
    assert phone.state["seats"] == [0, 1, 2]
    assert phone.state["terms"] == {"memory": "table", "turn_seconds": None, "answer_seconds": None, "bot_seconds": 0}
    looks = [(event["seat"], event["card"]) for event in phone.events("looked")]
    assert looks == [(0, "thief"), (1, "executioner"), (2, "peasant")]


def test_a_claim_gets_one_question_and_its_answer_says_who_challenges():
    _, phone = passing_one_phone()
    phone.move("thief")
    assert phone.prompt["seats"] == [1, 2]
    assert phone.refused("move", prompt=phone.prompt["id"], move="challenge", seat=0) == "not_your_move"
    phone.move("challenge", seat=2)
    assert phone.events("challenged")[0]["seat"] == 2


def test_one_pass_is_for_every_seat_at_the_device():
    _, phone = passing_one_phone()
    phone.move("thief")
    phone.move("pass")
    assert phone.listed("coins") == [5, 2, 2]


def test_passing_ends_at_the_next_turn_of_anyone_at_the_device():
    _, phone = passing_one_phone()
    phone.move("thief")
    phone.do("keep_passing", on=True)
    assert (phone.prompt["question"], phone.state["passing"]) == ("turn", False)


def test_a_shared_device_shows_no_one_players_odds_or_hints():
    sitting, phone = passing_one_phone(memory="learning")
    assert phone.state["odds"] == sitting.watch().state["odds"]
    with pytest.raises(Refusal, match="one player to a device"):
        phone.hint()


def test_leaving_takes_all_of_a_devices_players_along():
    _, phone, ben = lobby("Ava Ben")
    phone.do("add_player", name="Sara")
    phone.do("leave")
    assert (ben.listed("name"), ben.state["host"]) == (["Ben"], ben.id)
