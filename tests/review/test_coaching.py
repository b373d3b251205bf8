from dataclasses import replace

from ktm import Rules
from ktm.review.review import review
from tests.bots.test_heuristic import knowing_peasant
from tests.stories import play, position, unopposed


def test_every_move_that_had_an_alternative_gets_advice():
    game = play(
        position(rules=Rules(must_afford=True, challenge_cost=3, starting_coins=2)), "thief", "pass", "pass", "peek"
    )
    advice = review(game.record())["advice"]
    assert [(each["move"], each["seat"], each["played"], each["turn"]) for each in advice] == [
        *((seat, seat, "look F", 0) for seat in range(3)),
        (3, 0, "thief", 1),
        (6, 1, "peek", 2),
    ]


def test_a_missed_win_is_the_costliest_moment_unless_a_stand_in_missed_it():
    record = play(knowing_peasant(), "rotate left").record()
    found, last = review(record), len(record.moves) - 1
    assert (found["summaries"][0]["moments"][0], found["advice"][-1]["best"]) == (last, "peasant")
    assert last not in review(replace(record, stand_ins=(last,)))["summaries"][0]["moments"]


def test_luck_is_counted_apart_from_judgement():
    found = review(play(position(), "king", "challenge").record())
    assert [list(gamble.values()) for gamble in found["gambles"]] == [[3, 0, 0.2, True], [4, 1, 0.8, False]]
    assert [found["summaries"][1][key] for key in ("gambles", "came_off", "expected")] == [1, 0, 0.8]


def test_a_review_knows_the_habits_of_the_bots_that_played():
    record = unopposed(position(looks="BFF", B="king", rules=Rules(treasury_each=1)), "king").record()
    bluff = review(replace(record, bots=(None, "cook", "cook")))["advice"][3]
    assert (bluff["loss"], bluff["comment"][0]) == (0, {"kind": "never_challenges", "seat": 1})
    assert review(record)["advice"][3]["comment"] != bluff["comment"]


def test_only_a_players_own_challenges_count():
    game = play(position(A="thief"), "king", "challenge")
    record = game.record()
    by_stand_in = replace(record, stand_ins=(len(record.moves) - 1,))
    summaries = [review(each)["summaries"][1] for each in (record, by_stand_in)]
    assert [(summary["challenges"], summary["caught"]) for summary in summaries] == [(1, 1), (0, 0)]
