import json
import re
from dataclasses import replace
from pathlib import Path
from typing import get_args

from ktm.cli.phrases import phrase
from ktm.review import findings
from tests.review.test_review import handed_a_win
from tests.stories import play, position, unopposed


def won():
    return play(handed_a_win(), "peasant", "name king minister").record()


def test_it_tells_each_turn_with_its_labels_and_ends_with_the_turning_points(command):
    status, out, _ = command("review", record=won())
    assert not status
    assert "  > True: Ava could be sure of holding the Peasant.\n  Cards: A Peasant, " in out
    assert "\nTurning points\n" in out
    assert "  Turn 6: Sara handed Ava a sure win.\n" in out


def test_as_one_player_it_shows_their_odds_and_no_card_that_they_did_not_see(command):
    _, out, _ = command("review", "--as", " sara", record=won())
    opening = out.split("Turn 1")[0]
    assert "F Sheriff 100%" in opening
    assert "Peasant" not in opening
    assert "> Ava" not in out
    assert command("review", "--as", "e", record=won())[1] == out


def test_as_one_player_it_does_not_tell_how_an_untested_gamble_stood(command):
    record = unopposed(position(), "king").record()
    assert "It was that card." in command("review", record=record)[1]
    out = command("review", "--as", "Ava", record=record)[1]
    assert ("> Gamble" in out, "It was" in out) == (True, False)


def test_a_missed_win_names_the_move(command):
    record = unopposed(handed_a_win(), "peek", "peek").record()
    assert 'missed it. The winning move: "peasant".' in command("review", record=record)[1]
    points = json.loads(command("review", "--json", record=record)[1])["turning_points"]
    assert {point["kind"]: point["move"] for point in points if point["move"]} == {"missed_win": "peasant"}


def test_a_stand_ins_look_challenge_and_naming_are_marked_for_every_reader(command):
    game = play(position(A="peasant"), "king", "pass", "challenge", "peek", "peek", "peasant", "name king thief")
    record = replace(game.record(), stand_ins=(1, 4, 5, 9))
    for options in ([], ["--as", "Ava"], ["--as", "Ben"]):
        assert re.findall("A bot .*", command("review", *options, record=record)[1]) == [
            "A bot chose Ben's look.",
            "A bot made Sara's challenge.",
            "A bot did the naming for Ava.",
        ]


def test_a_stand_ins_mistake_is_not_blamed_on_the_player(command):
    record, blame = unopposed(handed_a_win(), "rotate left").record(), 'Ava, you played "rotate left"'
    assert blame in command("review", record=record)[1]
    assert blame not in command("review", record=replace(record, stand_ins=(len(record.moves) - 1,)))[1]


def test_an_unknown_player_gets_the_list(command):
    assert command("review", "--as", "Zed", record=won()) == (
        1,
        "",
        'ktm: --as "Zed": choose "Ava", "Ben", "Sara", A, C or E\n',
    )


def test_names_stay_text(command):
    _, out, _ = command("review", record=replace(won(), players=("{name}\x1b[2J", "سارا", "Ben")), encoding="ascii")
    assert "Ben handed {name}\\x1b[2J a sure win." in out


def test_every_field_and_kind_in_the_json_is_documented_and_has_words(command):
    review = json.loads(command("review", "--json", record=won())[1])
    documented = set(re.findall(r"`(\w+)`", (Path(__file__).parents[2] / "docs/review.md").read_text("utf-8")))
    last = review["turns"][-1]
    assert {*review, *last, *last["claims"][0], *review["turning_points"][0]} <= documented
    blanks = dict.fromkeys(["name", "next", "winner", "character", "chance", "before", "after", "count", "move"])
    for kinds, keys in [
        (findings.Label, ["verdict.{}", "verdict.{}.about"]),
        (findings.PointKind, ["point.{}"]),
        (findings.AwardKind, ["award.{}", "award.{}.about"]),
    ]:
        assert set(get_args(kinds)) <= documented
        assert all(phrase(key.format(kind), **blanks) for kind in get_args(kinds) for key in keys)
