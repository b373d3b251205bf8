import pytest

from ktm import Rules
from ktm.cli.terminal.abbreviations import Unclear, spell_out
from ktm.game import legal
from ktm.game.cards import Spot
from ktm.game.events import Question
from ktm.game.notation import parse

RIVALS = {"Shirin": Spot.C, "Kaveh": Spot.E}


@pytest.mark.parametrize(
    ("question", "typed", "meant"),
    [
        ("look", "d", "look d"),
        ("look", "L D", "look d"),
        ("look", "log", "log"),
        ("turn", "\ufeff  R   l\r\n", "rotate left"),
        ("turn", "e c k", "executioner c king"),
        ("turn", "m d, a s", "minister d a swap"),
        ("turn", "e shirin king", "executioner c king"),
        ("turn", "claim the Sheriff ka", "sheriff e"),
        ("turn", "left", "rotate left"),
        ("turn", "rotate clockwise", "rotate left"),
        ("call", "no", "pass"),
        ("challenge", "yes", "challenge"),
        ("turn", "pee", "peek"),
        ("turn", "hi", "hint"),
        ("turn", "q", "quit"),
        ("turn", "?", "help"),
        ("challenge", "c", "challenge"),
        ("challenge", "p", "pass"),
        ("challenge", "king", "king"),
        ("call", "Yes Sir", "yes-sir"),
        ("call", "y", "yes-sir"),
        ("name", "k t", "name king thief"),
        ("name", "n s e", "name sheriff executioner"),
    ],
)
def test_any_unambiguous_abbreviation_will_do(question, typed, meant):
    assert spell_out(typed, Question(question), RIVALS) == meant


@pytest.mark.parametrize(
    ("question", "typed", "reply"),
    [
        ("turn", "pe", '"pe" could be peek or peasant'),
        ("turn", "h", '"h" could be help or hint'),
        ("turn", "kign", 'did you mean "king"?'),
        ("turn", "r lfet", 'did you mean "rotate left"?'),
        ("turn", "s g", "choose A, B, C, D, E or F"),
        ("challenge", "chalenge", 'did you mean "challenge"?'),
        ("challenge", "x", "choose challenge or pass"),
        ("call", "", 'type a move, or "help"'),
    ],
)
def test_anything_else_gets_a_suggestion(question, typed, reply):
    with pytest.raises(Unclear) as caught:
        spell_out(typed, Question(question), RIVALS)
    assert reply in str(caught.value)


@pytest.mark.parametrize("question", Question)
def test_every_move_in_full_means_itself(question):
    asked = legal.ask(question, 0, 6, Rules(minister_knows=True), 3)
    assert [parse(spell_out(str(move), question, RIVALS)) for move in asked.moves] == list(asked.moves)


@pytest.mark.parametrize("typed", ["king and thief", "Sara thief, Ben is the king", "name C king E thief"])
def test_a_naming_may_say_whose_each_card_is(typed):
    assert spell_out(typed, Question.NAME, {"Ben": Spot.C, "Sara": Spot.E}) == "name king thief"
