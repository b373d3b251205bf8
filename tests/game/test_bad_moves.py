import pytest

from ktm import Game, IllegalMove, Rules
from ktm.game.notation import MalformedMove, parse
from tests.stories import CASES, NAMES, play, position, replayed, unopposed


def refusal(game, move):
    """Why the move is refused, having checked that it changed nothing."""

    def everything():
        return game.record(), game.cards, game.coins, game.legal_moves(), [game.view(seat) for seat in range(3)]

    before = everything()
    with pytest.raises(IllegalMove) as caught:
        game.play(move)
    assert everything() == before
    return caught.value


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ([], "sheriff B", "nobody sits at B; choose C or E"),
        ([], "executioner A king", "you may not name yourself; choose C or E"),
        ([], "minister B B", "two different spots"),
        ([], "minister A B swap", "blind without minister_knows"),
        ([], "pass", "it is a turn"),
        ([], "look B", "it is a turn"),
        (["king"], "yes-sir", 'answer "challenge" or "pass"'),
        (["king", "pass", "pass"], "challenge", 'answer "yes-sir" or "pass"'),
        (["peasant"], "pass", "the Peasant must name"),
        (["peasant"], "name king", "name 2 different characters"),
        (["peasant"], "name king king", "name 2 different characters"),
        (["peasant"], "name king peasant", "never the Peasant"),
    ],
)
def test_an_illegal_move_gets_a_reason(before, move, reason):
    error = refusal(play(position(A="peasant"), *before), move)
    assert reason in str(error)
    assert not isinstance(error, MalformedMove)


def test_the_opening_takes_only_a_look_at_another_spot():
    game = Game(NAMES[:3], starter=0)
    assert str(refusal(game, "look A")) == "you may not look at your own card; choose B, C, D, E or F"
    assert "opening looks come first" in str(refusal(game, "king"))


def test_a_move_that_the_purse_or_a_house_rule_forbids_says_so():
    game = position(coins=[0, 3, 3], rules=Rules(repeat_rotation=False, minister_knows=True))
    play(game, "rotate left", "peek", "peek")
    assert "you have none" in str(refusal(game, "peek"))
    assert "twice in a row" in str(refusal(game, "rotate right"))
    assert '"swap" or "keep"' in str(refusal(game, "minister A B"))


def test_nothing_can_be_played_after_the_end():
    assert str(refusal(unopposed(position(treasury=1), "king"), "king")) == "the game is over"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "that is not a move"),
        ("queen", "that is not a move"),
        (None, "that is not a move"),
        ("rotate", 'write it like "rotate left"'),
        ("rotate up", '"up" is not a direction; choose left, right or across'),
        ("king me", 'write it like "king"'),
        ("sheriff G", '"g" is not a spot'),
        ("executioner C queen", '"queen" is not a character'),
        ("sheriff \x1b[2J", '"\\u001b[2j" is not a spot'),
    ],
)
def test_a_malformed_move_is_a_different_error(text, reason):
    error = refusal(position(), text)
    assert isinstance(error, MalformedMove)
    assert reason in str(error)


def test_input_ignores_case_spacing_and_the_order_of_a_ministers_spots():
    assert str(play(position(), "  MINISTER  d\ta ").record().moves[-1]) == "minister A D"


def test_the_notation_of_every_move_reads_back_as_that_move():
    games = [replayed(case) for case in CASES]
    moves = {move for game in games for move in (*game.legal_moves(), *game.record().moves)}
    assert len({move.word for move in moves}) == 13
    assert all(parse(str(move)) == move for move in moves)
