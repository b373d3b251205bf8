import pytest

from ktm.table.refusal import Refusal
from tests.table.sitting import first_turn, lobby

ROUND = ["rotate left"] * 3


def test_friends_play_from_memory_and_someone_alone_gets_the_log():
    assert lobby()[1].state["terms"]["memory"] == "table"
    assert lobby("Ava", bots=["easy", "easy"])[1].state["terms"]["memory"] == "relaxed"


def test_only_the_looker_is_sent_the_card():
    sitting, ava, ben, sara = first_turn(memory="relaxed")
    sitting.play("peek", "executioner E king", "pass", "pass")
    assert ava.cards_seen() == ["peasant", "king"]
    assert ben.cards_seen() == ["peasant"]
    assert sara.cards_seen() == ["peasant", "sheriff"]
    assert sitting.watch().cards_seen() == []


def test_only_the_minister_is_sent_a_known_swap():
    sitting, ava, ben, _ = first_turn(rules={"minister_knows": True})
    sitting.play("minister A B swap", "pass", "pass", "minister C D keep", "pass", "pass")
    assert [event.get("swapped") for event in ava.events("shuffled")] == [True, None]
    assert [event.get("swapped") for event in ben.events("shuffled")] == [None, False]
    assert [event["move"] for event in ben.events("claimed")] == ["minister A B", "minister C D"]


def test_in_table_memory_a_dismissed_card_is_gone():
    _, ava, *_ = first_turn()
    ava.move("peek")
    ava.do("seen", event=ava.events()[-1]["id"])
    assert ava.connect().events() == []


def test_in_table_memory_playing_on_dismisses_the_cards_before():
    sitting, ava, *_ = first_turn()
    sitting.play("peek", *ROUND)
    assert ava.connect().cards_seen() == []


def test_reconnecting_replays_what_had_not_been_seen():
    sitting, ava, *_ = first_turn()
    ava.move("peek")
    ava.disconnect()
    sitting.play("rotate left")
    assert [event["type"] for event in ava.connect().events()] == ["paid", "looked", "turn", "rotated", "turn"]
    assert ava.cards_seen() == ["king"]


def test_seen_never_goes_back_and_cannot_skip_what_has_not_happened():
    _, ava, *_ = first_turn()
    last = ava.events()[-1]["id"]
    ava.do("seen", event=10**9)
    ava.do("seen", event=0)
    assert ava.connect().state["seen"] == last


def test_a_seat_that_changes_hands_does_not_bring_back_dismissed_cards():
    sitting, ava, ben, _ = first_turn()
    sitting.play("rotate left", "rotate left")
    ben.do("leave")
    dara = sitting.join("Dara")
    ava.do("give_seat", player=ben.id, to=dara.id)
    assert (dara.state["seat"], dara.cards_seen()) == (1, [])


def test_in_table_memory_a_spectator_gets_no_log_beyond_the_last_turn():
    sitting, *_ = first_turn()
    sitting.play(*ROUND, "peek")
    assert [event["type"] for event in sitting.watch().events()] == ["turn", "paid", "looked", "turn"]


def test_a_spectator_has_the_past_marked_as_seen_but_not_what_happens_next():
    sitting, ava, *_ = first_turn(memory="relaxed")
    screen = sitting.watch()
    assert screen.state["seen"] == screen.events()[-1]["id"]
    ava.move("rotate left")
    assert [event["id"] > screen.state["seen"] for event in screen.state["events"]] == [True, True]


@pytest.mark.parametrize("memory", ["relaxed", "learning"])
def test_the_other_modes_send_the_whole_log_and_your_own_looks(memory):
    sitting, ava, *_ = first_turn(memory=memory)
    sitting.play("peek", *ROUND)
    log = ava.events()
    assert ava.connect().events() == log
    assert [event["round"] for event in ava.events("turn")] == [1, 1, 1, 2, 2]


@pytest.mark.parametrize("memory", ["table", "relaxed"])
def test_odds_and_hints_are_only_for_learning(memory):
    _sitting, ava, *_ = first_turn(memory=memory)
    assert ava.state["odds"] is None
    with pytest.raises(Refusal, match="learning"):
        ava.hint()


def test_a_learner_gets_their_own_odds_and_a_spectator_the_public_ones():
    sitting, ava, *_ = first_turn(memory="learning")
    ava.move("rotate left")
    assert ava.state["odds"][0] == [0, 0, 0, 0, 0, 1]
    assert sitting.watch().state["odds"][0] == [0.167] * 6


def test_a_hint_follows_what_the_learner_knows_even_when_others_are_asked_first():
    sitting, ava, _, sara = lobby(memory="learning")
    sitting.start(deal="thief king minister executioner sheriff peasant")
    sitting.play("look F", "look F", "look A", "king")
    assert sara.hint() == (sara.prompt["id"], "challenge")
    with pytest.raises(Refusal, match="not your move"):
        ava.hint()
