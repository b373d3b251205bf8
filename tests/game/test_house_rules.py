"""The amounts, and the other readings of the rule sheet."""

import json
import re
from pathlib import Path

import pytest

from ktm import Game, IllegalMove, Record, Rules
from ktm.game.legal import answers
from ktm.game.rules import HOUSE_RULES, PRESETS, changed_rules
from tests.stories import NAMES, legal, play, position

PAGE = (Path(__file__).parents[2] / "docs" / "rules.md").read_text("utf-8")


def test_the_rules_page_lists_each_house_rule_as_it_is_described():
    def row(rule):
        values = f"{rule.values[0]} to {rule.values[-1]}" if rule.values else "`true`, `false`"
        return f"| `{rule.name}` | `{json.dumps(rule.default)}` | {values} | {rule.meaning} |"

    table = re.search(r"\| Name \| Default \| Values \| Meaning \|\n.*\n((?:\|.*\n)+)", PAGE)[1]
    rows = [row(rule) for rule in HOUSE_RULES.values()]
    missing = [one for one in rows if one not in table]
    assert not missing, "add to the table of house rules in docs/rules.md:\n" + "\n".join(missing)
    assert table.splitlines() == rows


@pytest.mark.parametrize("preset", [name for name, rules in PRESETS.items() if rules != Rules()])
def test_the_rules_page_lists_each_preset(preset):
    changes = ", ".join(f"`{name}={value}`" for name, value in changed_rules(PRESETS[preset]).items())
    assert f"| {preset.title()} | {changes} |" in PAGE


@pytest.mark.parametrize("rule", [rule for rule in HOUSE_RULES.values() if rule.values], ids=lambda rule: rule.name)
def test_a_value_out_of_range_gets_the_rules_name_and_range(rule):
    least, most = rule.values[0], rule.values[-1]
    for value in (least - 1, most + 1):
        with pytest.raises(ValueError, match=f"{rule.name} must be a whole number from {least} to {most}, not {value}"):
            Rules(**{rule.name: value})


def test_a_record_writes_every_rule():
    record = Game(NAMES[:3], Rules(king_takes=2, peek_cost=1)).record()
    written = json.loads(record.to_json())["rules"]
    assert list(written) == list(HOUSE_RULES)
    assert Record.from_json(record.to_json()) == record


def test_a_player_who_cannot_afford_a_challenge_can_only_pass_and_everyone_knows_it():
    game = play(position(coins=[3, 2, 1], rules=Rules(must_afford=True, challenge_cost=2)), "king")
    foreseen = answers(game.view(None), 2)
    assert legal(game) == ["challenge", "pass"]
    assert legal(play(game, "pass")) == ["pass"]
    assert foreseen == game.view(None).asked
    with pytest.raises(IllegalMove, match="a wrong challenge costs 2 coins, and you have 1"):
        game.play("challenge")


def test_a_player_who_cannot_afford_the_fine_may_not_play_the_peasant():
    with pytest.raises(IllegalMove, match="failing as the Peasant costs 2 coins, and you have 1"):
        position(coins=[1, 3, 3], rules=Rules(must_afford=True)).play("peasant")


@pytest.mark.parametrize(("answer", "treasury", "winners"), [(["pass", "pass"], 0, (0,)), (["challenge"], 1, ())])
def test_a_king_who_pays_calls_on_an_empty_treasury_and_a_wrong_challenge_refills_it(answer, treasury, winners):
    game = position(C="minister", treasury=3, rules=Rules(king_pays_answer=True))
    play(game, "king", "pass", "pass", "yes-sir", *answer)
    assert (game.coins[:2], game.treasury, game.winners) == ((5, 4), treasury, winners)
