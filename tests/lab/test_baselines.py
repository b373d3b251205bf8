import pytest

from ktm import Rules
from ktm.lab import simulate
from ktm.lab.baselines.counter import Counter
from ktm.lab.baselines.tyrant import Tyrant
from tests.stories import play, position, unopposed


def choice(bot, game):
    return str(bot.choose(game.view(game.to_act)))


def after_a_peek(**setting):
    """Seat 0 has seen its own card and seat 1's, and the other two have moved no card."""
    return unopposed(position(looks="CFF", **setting), "peek", "peek", "peek")


def test_a_tyrant_claims_the_king_challenges_and_says_yes_sir():
    assert choice(Tyrant(), position()) == "king"
    assert choice(Tyrant(), play(position(), "thief")) == "challenge"
    assert choice(Tyrant(), play(position(), "king", "pass", "pass")) == "yes-sir"


@pytest.mark.parametrize(("card", "move"), [("king", "king"), ("thief", "thief")])
def test_a_counter_claims_what_it_knows_that_it_holds(card, move):
    assert choice(Counter(0), after_a_peek(A=card, C="sheriff")) == move


def test_a_counter_executes_the_card_that_it_has_seen():
    assert choice(Counter(0), after_a_peek(A="executioner", C="sheriff")) == "executioner C sheriff"


def test_a_counter_does_not_end_a_game_that_it_would_lose():
    game = play(position(A="king", coins=[1, 9, 1], treasury=2), "peek", "minister B D", "pass", "pass")
    assert choice(Counter(0), unopposed(game, "minister B D")) != "king"


def test_a_counter_rotates_a_king_that_it_has_seen_to_itself():
    assert choice(Counter(0), position(F="king")) == "rotate left"


@pytest.mark.parametrize(("card", "answer"), [("king", "pass"), ("thief", "challenge")])
def test_a_counter_challenges_a_lie_and_lets_the_truth_pass(card, answer):
    assert choice(Counter(0), play(position(A=card, looks="FAF"), "king")) == answer


def test_a_counter_takes_a_sure_win_as_the_peasant():
    game = play(position(A="peasant", C="king", E="thief", looks="CFF"), "peek", "peek", "thief", "challenge")
    assert choice(Counter(0), game) == "peasant"
    assert choice(Counter(0), play(game, "peasant")) == "name king thief"


@pytest.mark.slow
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_a_counter_beats_the_other_baselines_under_house_rules_too(players):
    others = (["tyrant", "novice"] * 3)[: players - 1]
    for rules in (Rules(), Rules(minister_knows=True, bluff_fine=2, repeat_rotation=False)):
        assert simulate(["counter", *others], 24, rules=rules, seed=1).win_share[0] > 1.5 / players
