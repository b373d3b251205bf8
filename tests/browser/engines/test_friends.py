import pytest

pytestmark = pytest.mark.slow

DEAL = "peasant king minister executioner sheriff thief"

BOARD_FILLS_ITS_STAGE = """() => {
    const [board, stage] = [".board", ".stage"].map((each) => document.querySelector(each).getBoundingClientRect());
    return board.width > 250 && Math.abs(Math.min(stage.width - board.width, stage.height - board.height)) < 2;
}"""


def answer(friends, *moves):
    for friend, move in zip(friends, moves, strict=False):
        friend.sync()
        friend.until(lambda state: state["prompt"])
        friend.move(move)


def test_a_game_with_friends_is_hosted_played_and_reviewed(server, tab):
    tab.open(server.url)
    tab.button("home.host")
    tab.type_name("Ava")
    tab.texts(".lobby")
    code = tab.run("() => new URLSearchParams(location.search).get('table')")
    friends = [server.connect(code, server.join(code, name)) for name in ("Ben", "سارا")]
    server.deal(starter=0, deal=DEAL)
    tab.texts(".players li:nth-child(3)")
    tab.button("lobby.start")

    tab.press("F")
    assert tab.texts(".secret .face") == [tab.say("character.thief")]
    assert tab.run(BOARD_FILLS_ITS_STAGE)
    tab.press("dismiss")
    answer(friends, "look F", "look F")
    tab.press("thief", "confirm")
    answer(friends, "pass", "pass")
    answer(friends, "thief")
    answer(friends[1:], "pass")
    tab.press("challenge")
    assert tab.texts(".secret .face") == [tab.say("character.minister")]
    tab.press("dismiss")
    answer(friends[1:], "peek")
    tab.press("peasant", "confirm", "minister", "sheriff", "confirm")
    assert tab.texts(".plaque.won .name") == ["Ava"]
    assert friends[0].look()["winners"] == [0]

    tab.button("review.title")
    tab.button("review.next")
    assert tab.texts(".verdict.bluff")
    assert tab.texts(".slot .face") == [tab.say(f"character.{card}") for card in DEAL.split()]
    assert tab.run(BOARD_FILLS_ITS_STAGE)
