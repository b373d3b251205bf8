import pytest

from ktm.table.host_role import GRACE_SECONDS, TAKEOVER_SECONDS
from tests.table.sitting import first_turn, lobby


def everyone_plays_but(sitting, absent):
    """Until a bot stands in for the one who has walked away from an open page."""
    while not absent.state["players"][absent.state["seat"]]["stand_in"]:
        asked = [person for person in sitting.people if person is not absent and person.socket and person.prompt]
        if asked:
            moves = asked[0].prompt["moves"]
            asked[0].move("pass" if "pass" in moves else "rotate left")
        else:
            sitting.wait(5)


def test_the_role_skips_a_player_who_has_walked_away():
    sitting, ava, ben, sara = first_turn()
    everyone_plays_but(sitting, ben)
    ava.do("leave")
    assert sara.state["host"] == sara.id


def test_a_host_who_walks_away_loses_the_role_until_they_are_back_even_after_the_game():
    sitting, ava, ben, _ = first_turn()
    everyone_plays_but(sitting, ava)
    assert ben.state["host"] == ben.id
    ben.do("end")
    ava.disconnect()
    ava.connect()  # A page does that by itself.
    assert (ben.state["host"], ben.listed("idle")) == (ben.id, [True, False, False])
    ava.do("back")
    assert ben.state["host"] == ava.id


def test_a_command_from_the_first_host_shows_that_they_are_back():
    sitting, ava, ben, _ = first_turn()
    everyone_plays_but(sitting, ava)
    ava.do("pause", on=True)
    assert (ben.state["host"], ben.state["paused"]) == (ava.id, True)


def test_when_only_absent_players_are_left_the_first_one_back_is_the_host():
    sitting, ava, ben = first_turn("Ava Ben", ["easy"])
    everyone_plays_but(sitting, ben)
    ava.disconnect()
    sitting.wait(GRACE_SECONDS)
    ben.do("back")
    assert ben.state["host"] == ben.id


def test_the_role_cannot_be_handed_to_someone_who_has_walked_away():
    sitting, ava, ben, _ = first_turn()
    everyone_plays_but(sitting, ben)
    assert ava.refused("hand_over", player=ben.id) == "no_player"


def test_a_player_takes_over_from_a_host_who_paused_and_does_not_answer():
    sitting, ava, ben, sara = first_turn()
    ava.do("pause", on=True)
    sara.do("take_over")
    sitting.wait(TAKEOVER_SECONDS - 1)
    ben.do("take_over")
    assert (ava.state["host"], ava.state["takeover"]["player"]) == (ava.id, sara.id)
    sitting.wait(1)
    assert (ben.state["host"], ben.state["paused_by"], ben.state["takeover"]) == (sara.id, ava.id, None)
    sara.do("pause", on=False)
    assert ava.prompt


@pytest.mark.parametrize("how", ["the host answers", "the asker leaves"])
def test_a_takeover_is_called_off(how):
    sitting, ava, ben, sara = lobby()
    sara.do("take_over")
    ava.do("back") if how == "the host answers" else sara.do("leave")
    sitting.wait(TAKEOVER_SECONDS)
    assert (ben.state["host"], ben.state["takeover"]) == (ava.id, None)


def test_a_host_who_makes_a_move_keeps_the_role():
    sitting, ava, _, sara = first_turn()
    sara.do("take_over")
    ava.move("rotate left")
    sitting.wait(TAKEOVER_SECONDS)
    assert (sara.state["host"], sara.listed("idle")) == (ava.id, [False] * 3)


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
    sitting.wait(GRACE_SECONDS)
    assert ben.state["host"] == ben.id
    while ben.state["status"] == "playing":
        asked = [person for person in (ben, sara) if person.prompt]
        asked[0].move("king" if "king" in asked[0].prompt["moves"] else "pass") if asked else sitting.wait(5)
    ava.connect().do("hand_over", player=sara.id)
    assert [person.state["owns_review"] for person in (ava, ben, sara)] == [True, False, False]
