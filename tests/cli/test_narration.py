from ktm import Rules
from ktm.cli.narration import Narrator
from tests.stories import NAMES, play, position, unopposed


def told(game, seats, reader=None):
    return [str(line) for line in Narrator(NAMES[: len(game.players)], seats, reader).follow(game)]


def test_the_reader_is_called_you_and_cards_have_their_spots():
    lines = told(unopposed(position(), "minister A C", "minister B C"), [1], reader=1)
    assert lines[0].startswith("At the table: Ava at A, you at C and Sara at E.")
    assert "Ava shuffles their own card (A) with your card (C), under the table." in lines
    assert "You shuffle card B with your own card (C), under the table." in lines


def test_a_seat_is_told_its_own_secrets_alone():
    game = position(A="king", C="minister", E="peasant", looks="CEA", rules=Rules(minister_knows=True))
    play(game, "minister B D swap", "challenge", "minister B D keep", "pass", "pass")
    secrets = [[line.secret for line in Narrator(NAMES[:3], [seat]).follow(game) if line.secret] for seat in range(3)]
    assert secrets == [
        ["It is the Minister.", "The secret plan is to swap them."],
        ["It is the Peasant.", "It is the King.", "The secret plan is to leave them.", "They stay where they were."],
        ["It is the King."],
    ]
    assert not any(line.secret for line in Narrator(NAMES[:3], []).follow(game))


def test_silence_is_told_once_the_last_player_has_passed():
    game = play(position(), "king", "pass")
    assert told(game, [])[-1].startswith("Ava claims the King")
    assert "Nobody challenges." in told(play(game, "pass", "pass"), [])
    assert [told(game, [])[-1][:9], told(play(game, "pass"), [])[-1]] == ["Ava calls", "Nobody answers."]
