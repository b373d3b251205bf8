from ktm.table.chat import BURST, BURST_SECONDS, MAX_LENGTH
from tests.table.sitting import first_turn, lobby


def test_a_line_reaches_everyone_as_one_line_of_plain_text():
    sitting, ava, ben, _ = lobby()
    screen = sitting.watch()
    ben.do("say", text=" <b>می\u200cدانم</b>\n\u202eok\x00 ")
    line = {"id": 1, "player": ben.id, "name": "Ben", "text": "<b>می\u200cدانم</b> ok"}
    assert ava.state["chat"] == screen.state["chat"] == [line]


def test_a_line_is_neither_empty_nor_long():
    _, ava, *_ = lobby()
    assert ava.refused("say", text=" \u200b") == ava.refused("say", text="a" * (MAX_LENGTH + 1)) == "bad_line"
    ava.do("say", text="😀" * MAX_LENGTH)
    assert len(ava.state["chat"][0]["text"]) == MAX_LENGTH


def test_lines_are_limited_in_rate_for_each_device():
    sitting, ava, ben, _ = lobby()
    for _ in range(BURST):
        ava.do("say", text="ha")
    assert ava.refused("say", text="ha") == "too_fast"
    ben.do("say", text="hush")
    sitting.wait(BURST_SECONDS)
    ava.do("say", text="sorry")
    assert [line["text"] for line in ben.state["chat"][-2:]] == ["hush", "sorry"]


def test_only_those_with_a_seat_write():
    sitting, *_ = first_turn()
    assert sitting.watch().refused("say", text="B is the King") == "not_seated"
    assert sitting.join("Dara").refused("say", text="B is the King") == "not_seated"


def test_turning_the_chat_off_deletes_it():
    sitting, ava, ben, _ = first_turn()
    ben.do("say", text="something rude")
    ava.do("allow_chat", on=False)
    assert (ben.state["chat"], ben.refused("say", text="why?")) == (None, "no_chat")
    assert "rude" not in sitting.stored


def test_a_record_has_no_chat():
    sitting, ava, *_ = first_turn()
    ava.do("say", text="between ourselves")
    sitting.finish()
    assert "ourselves" not in sitting.table.match.record(sitting.table.roster).to_json()
