"""The coach's advice. Seat 0 is Ava, at A. Unless a test places them, the cards lie in the rule sheet's order."""

from collections import Counter
from random import Random

import pytest

from ktm import Game, Rules
from ktm.bots import create, reasons
from ktm.bots.coach import advise
from ktm.bots.court import COURT
from ktm.bots.rivals import Rivals, handicaps_of
from ktm.bots.search import Search
from ktm.cli.coach import reason
from ktm.game.events import Question
from ktm.game.notation import parse
from ktm.game.previews import Trial
from tests.bots.test_heuristic import knowing_peasant
from tests.stories import NAMES, play, position, unopposed


def advised(game, bots=None):
    return advise(game.view(game.to_act), bots)


def said(facts):
    return reason(facts, NAMES)


def kinds(facts):
    return [fact["kind"] for fact in facts]


def why(game, move, bots=None):
    return kinds(advised(game, bots).reasons(parse(move)))


def last_of(game, move, bots=None):
    return said(advised(game, bots).reasons(parse(move))[-1:])


def test_missing_a_sure_win_costs_much_and_taking_it_nothing():
    advice = advised(knowing_peasant(treasury=12))
    assert (str(advice.best), advice.reason, advice.loss(advice.best)) == ("peasant", [{"kind": "wins"}], 0)
    assert advice.loss(parse("rotate left")) > 0.3


def test_a_wrong_naming_costs_most_of_the_win():
    judged = advised(play(knowing_peasant(treasury=12), "peasant")).judge(parse("name thief king"))
    assert judged.loss > 0.6
    assert (kinds(judged.reason), kinds(judged.comment)) == (["end_win", "overall"], ["futile", "no_fine", "overall"])


def test_nobody_is_blamed_in_a_lost_position():
    game = play(position(coins=[6, 4, 3], treasury=2, looks="FAF"), "king")
    advice = advised(game)
    assert [advice.judge(move)[:2] for move in game.legal_moves()] == [(0, False)] * 2
    assert (advice.margin, advice.reason) == (0, [{"kind": "lost"}])


def test_a_true_king_is_challenged_if_the_fine_keeps_the_game_going():
    judged = advised(play(position(coins=[3, 3, 5], treasury=3, looks="FFA"), "king", "pass")).judge(parse("pass"))
    assert said(judged.comment) == "If nobody challenges, the game ends and you lose to Ava."
    assert kinds(judged.reason)[:2] == ["true", "keeps_going"]


def test_a_bluff_against_a_habit_is_advised_and_praised():
    game = position(B="king", looks="BAA", treasury=3)
    advice = advised(game, [None, "cook", "guard"])
    assert (str(advice.best), advice.chance(advice.best)) == ("king", 1)
    assert said(advice.judge(advice.best).comment) == "Ben never challenges. Sara never challenges the King."
    assert advised(game).chance(parse("king")) < 0.5


def test_a_bluff_into_a_habit_is_told_why_it_fails():
    judged = advised(position(looks="BFF"), [None, "cook", "guard"]).judge(parse("thief"))
    assert "Sara challenges every claim but the King." in said(judged.comment)


def test_two_like_moves_are_told_in_the_same_terms():
    judged = advised(position(looks="FFF", treasury=9), [None, "cook", "braggart"]).judge(parse("sheriff C"))
    assert said(judged.comment).endswith("If nobody challenges, the treasury gets 3 coins, and you have 3 to Sara's 2.")
    assert said(judged.reason).endswith("If nobody challenges or answers, you gain 3 coins, and have 6 to Ben's 3.")
    assert "Ben never challenges. A challenge could come from Sara" in said(judged.reason)


def test_a_tie_is_set_against_a_win():
    judged = advised(last_turn([5, 3, 4], E="thief"), ["cook", "cook", None]).judge(parse("sheriff C"))
    assert "the game ends and you share the win with Ava" in said(judged.comment)
    assert "the game ends and you win" in said(judged.reason)


def test_a_challenge_is_told_the_win_that_it_opens():
    game = play(unopposed(position(A="peasant", looks="CFF"), "peek", "peek"), "thief")
    assert last_of(game, "challenge") == (
        "With this move, the chance that you could win as the Peasant next turn, unless a rival stops you, "
        "is 100% instead of 25%."
    )


def test_a_courtier_who_never_bluffs_is_believed_whatever_the_odds():
    advice = advised(play(position(treasury=9), "thief"), ["poet", None, "cook"])
    _, comment = reasons.compare(advice._at, parse("pass"), parse("challenge"))
    assert (str(advice.best), kinds(comment)) == ("pass", ["never_bluffs", "fined"])


def test_a_king_who_never_bluffs_is_not_challenged_for_a_look_at_the_card():
    game = play(position(4, coins=[2, 2, 2, 5], treasury=9), "king", "pass", "pass")
    assert str(advised(game, ["poet", "guard", "cook", None]).best) == "pass"


def test_a_forgetful_rival_is_taken_to_be_weaker():
    chances = [advised(position(), [None, bot, bot]).chance(parse("rotate left")) for bot in ("cook", "astronomer")]
    assert chances[0] > chances[1] + 0.2


def test_the_search_follows_a_house_rule():
    def worth(takes):
        view = position(looks="BFF", treasury=12, rules=Rules(king_takes=takes)).view(0)
        search = Search(view, Rivals(view, [None, "cook", "cook"]))
        return search.forecast(parse("king")).chance - search.forecast(parse("rotate left")).chance

    assert worth(1) + 0.03 < worth(3) < worth(5) - 0.03


def test_a_long_shot_is_not_advised_and_is_told_its_chance():
    advice = advised(position(looks="BFF"), [None, "cook", "cook"])
    judged = advice.judge(parse("peasant"))
    assert (str(advice.best) != "peasant", judged.costly) == (True, True)
    assert "name everyone rightly (2%), the game ends and you win. Otherwise you pay 2 coins" in said(judged.comment)


def test_a_rivals_peasant_is_the_reason_to_rotate():
    game = play(position(A="peasant", C="king", E="thief", treasury=12), "peasant", "name thief king")
    play(game, "king", "challenge", "pass", "pass", "thief", "challenge", "sheriff C", "pass", "pass", "peek")
    judged = advised(game).judge(parse("thief"))
    assert judged.loss > 0.1
    assert "Ava could win as the Peasant on their next turn, at a guess, is 0% instead of 100%" in said(judged.reason)


def test_an_executioner_who_has_seen_your_card_is_the_reason_to_rotate():
    game = play(position(C="executioner", coins=[8, 3, 3], looks="CAF"), "rotate across", "rotate across")
    unopposed(game, "minister B D", "minister B D", "peek", "minister B D")
    told = last_of(game, "rotate across")
    assert "Ben holds the Executioner and has seen or been told your card goes from 100% to 0%" in told


def all_shown_but_avas():
    """Sara holds the Executioner, and Ava the one card that nobody has seen."""
    game = position(coins=[9, 9, 9], treasury=9, looks="BBB")
    return play(game, "peasant", "peasant", "peasant", "rotate left", "peasant", "peasant")


def test_an_executioner_is_a_threat_to_a_card_that_is_known_by_elimination():
    told = last_of(all_shown_but_avas(), "rotate right")
    assert "Sara holds the Executioner while the whole table can tell your card goes from 100% to 0%" in told


def test_a_threat_that_only_changes_hands_is_no_reason():
    game = play(position(4, B="executioner", coins=[9, 3, 3, 3], treasury=9), *["peasant"] * 4)
    assert ("hunted" in why(game, "rotate left"), "hunted" in why(game, "rotate across")) == (True, False)


def test_a_king_who_would_end_the_game_behind_is_told_to_play_on():
    game = unopposed(position(coins=[4, 7, 3], treasury=1), "peek", "minister B D", "minister B D")
    better, comment = reasons.compare(advised(game)._at, parse("rotate left"), parse("king"))
    assert "If nobody challenges, the game ends and you lose to Ben." in said(comment)
    assert "It leaves the last coin alone, so you can still catch up." in said(better)


def test_a_peasant_who_would_end_the_game_behind_is_told_why_to_name_wrongly():
    game = play(knowing_peasant(coins=[3, 20, 3], treasury=12), "peasant")
    assert kinds(advised(game).judge(parse("name king thief")).reason) == ["futile", "plays_on"]


def test_a_king_who_could_take_the_last_coins_is_stopped_by_a_fine_or_by_a_guess():
    game = position(A="executioner", C="king", coins=[2, 7, 4], treasury=2, looks="CFF")
    stopped = "The chance that Ben could win as the King on their next turn goes from 100% to 0%."
    assert last_of(game, "peasant") == last_of(game, "executioner C king", [None, "cook", "cook"]) == stopped


def test_a_rotation_says_what_it_brings():
    game = position(F="king", looks="FAD", treasury=9)
    assert last_of(game, "rotate left") == "The chance that you hold the King goes from 0% to 100%."


def test_a_peek_says_what_knowing_would_allow():
    game = unopposed(position(looks="BFF"), "rotate right", "minister A D", "minister D F")
    assert why(game, "peek") == ["peek"]


@pytest.mark.parametrize(
    ("looks", "card", "move", "expected"),
    [
        ("FAF", "thief", "challenge", ["false", "rival_gains"]),
        ("FAF", "thief", "pass", ["harmless"]),
        ("FAF", "king", "pass", ["true", "fined", "rival_holds"]),
        ("FFF", "king", "challenge", ["doubt", "rival_gains", "fined"]),
        ("FFF", "king", "pass", ["harmless", "fined"]),
    ],
)
def test_the_reason_for_an_answer_supports_that_answer(looks, card, move, expected):
    assert why(play(position(A=card, looks=looks, treasury=9), "king"), move) == expected


def test_a_bluff_is_called_plain_when_everyone_has_seen_that_character_elsewhere():
    game = play(position(C="king", treasury=9), "rotate across", "rotate across", "peek")
    play(game, "minister B D", "pass", "pass", "peasant", "peek")
    assert ("disproved" in why(game, "king"), "disproved" in why(game, "thief")) == (True, False)


def test_a_courtier_who_needs_proof_is_not_named_as_a_challenger_without_it():
    told = reasons.account(advised(position(looks="BFF"), [None, "astronomer", "braggart"])._at, parse("thief"))
    assert "Ben challenges only with proof. A challenge could come from Sara." in said(told)


def test_an_executioner_who_must_miss_is_no_threat():
    game = play(position(C="thief"), "peek", "peek", "peek", "executioner C king")
    assert "pays" not in why(game, "challenge")


def test_an_answer_does_not_empty_a_treasury_that_is_empty_already():
    game = play(position(coins=[9, 3, 3], treasury=3, rules=Rules(king_pays_answer=True)), "king", "pass", "pass")
    assert why(game, "pass")[0] == "not_minister"


def test_on_the_last_turn_allowed_a_wrong_naming_is_judged_by_the_coins_left():
    game = position(E="peasant", coins=[3, 3, 9], rules=Rules(round_limit=1))
    advice = advised(play(game, "peek", "peek", "peasant"))
    assert [advice.loss(move) for move in game.legal_moves()] == [0] * 20


def test_a_courtier_does_what_the_coach_says_of_their_habit():
    met = Counter()
    for seed in range(4):
        levels = Random(seed).sample(sorted(COURT), 4)
        game = Game(NAMES[:4], Rules(round_limit=6), seed=seed)
        while (seat := game.to_act) is not None:
            view = game.view(seat)
            move = create(levels[seat], seed).choose(view)
            if view.asked.question is Question.CHALLENGE and Rivals(view, levels).challenges(seat, Trial(view)) is None:
                assert str(move) == "pass"
                met[levels[seat]] += 1
            game.play(move)
    assert met.keys() == {"cook", "guard", "jester"}


def last_turn(coins, treasury=9, **cards):
    """It is the last turn of the game, and Sara's, at E."""
    game = position(coins=coins, treasury=treasury, rules=Rules(round_limit=1), **cards)
    return unopposed(game, "minister B D", "minister B D")


def test_on_the_last_turn_every_target_is_weighed():
    advice = advised(game := last_turn([5, 0, 1]))
    assert advice.chance(advice.best) == max(map(advice.chance, game.legal_moves())) > 0


def test_a_king_who_may_be_answered_is_not_promised_the_win():
    assert last_of(last_turn([6, 3, 3]), "king").startswith("If nobody challenges or answers,")


def test_a_rival_defends_against_a_claim_that_wins_on_the_last_turn():
    def caught(limit):
        game = unopposed(position(coins=[4, 3, 3], treasury=9, rules=Rules(round_limit=limit)), *["minister B D"] * 2)
        return Search(game.view(2), Rivals(game.view(2), None)).forecast(parse("thief")).caught

    assert caught(1) > caught(9) + 0.3


@pytest.mark.parametrize(("limit", "is_threat"), [(1, False), (2, True)])
def test_a_rival_with_no_turn_left_is_no_threat(limit, is_threat):
    game = position(coins=[7, 3, 3], treasury=2, looks="FAF", rules=Rules(round_limit=limit))
    assert ("rival_wins" in why(unopposed(game, "minister B D"), "rotate left")) == is_threat


@pytest.mark.parametrize("rival", [None, "guard"])
def test_a_last_turn_is_not_called_lost_while_a_bluff_could_win(rival):
    game = position(4, coins=[9, 3, 3, 3], looks="EFFA", rules=Rules(round_limit=2))
    game = unopposed(game, *["rotate across"] * 2, "minister B C", "peek", *["minister B C"] * 3)
    advice = advise(game.view(3), [rival, rival, rival, None])
    assert "lost" not in [fact["kind"] for fact in advice.reason]
    assert rival or advice.best.word == "executioner"


def test_the_weaker_a_level_the_greater_its_handicap():
    handicaps = handicaps_of(["random", "easy", "medium", "hard"])
    assert handicaps == sorted(set(handicaps), reverse=True)
