import json
import re
from dataclasses import replace
from pathlib import Path
from typing import get_args

from ktm.cli import commentary
from ktm.review import findings
from tests.review.test_review import handed_a_win
from tests.stories import play


def won():
    return play(handed_a_win(), "peasant", "name king minister").record()


def test_it_tells_each_turn_with_its_labels_and_ends_with_the_turning_points(command):
    status, out, _ = command("review", record=won())
    assert not status
    assert "  > Ava as the Peasant: true.\n  Cards: A Peasant, " in out
    assert "\nTurning points\n" in out
    assert "  Turn 6: Sara handed Ava a sure win.\n" in out


def test_as_one_player_it_shows_their_odds_and_no_card_that_they_did_not_see(command):
    _, out, _ = command("review", "--as", " sara", record=won())
    opening = out.split("Turn 1")[0]
    assert "F Sheriff 100%" in opening
    assert "Peasant" not in opening
    assert "> Ava" not in out
    assert command("review", "--as", "e", record=won())[1] == out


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
    assert {*review, *review["turns"][-1], *review["turns"][-1]["claims"][0]} <= documented
    for kinds, words in [
        (findings.Label, commentary._LABELS),
        (findings.PointKind, commentary._POINTS),
        (findings.AwardKind, commentary._AWARDS),
    ]:
        assert set(get_args(kinds)) == set(words) <= documented
