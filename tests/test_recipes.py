"""A step that is left out of a recipe in docs/architecture.md fails here, if nothing else would name it."""

import json
import re
from dataclasses import replace
from importlib.resources import files
from itertools import islice
from random import Random
from typing import get_args, get_type_hints

import pytest

from ktm import Game, Rules
from ktm.bots import BOT_NAMES
from ktm.game import events
from ktm.game.rules import HOUSE_RULES
from ktm.lab.tally import ENDINGS
from ktm.table.messages import Scene
from ktm.table.pace import SECONDS
from ktm.table.table import Table
from tests.stories import NAMES, any_rules, wander
from tests.table.sitting import lobby


def story(rules, seed):
    """All that a spectator hears of a random game, which is cut short if it is long."""
    *_, game = islice(wander(Game(NAMES[: 3 + seed % 4], rules, seed=seed), seed), 300)
    return list(game.view(None).events)


def source(path):
    return (files("ktm") / path).read_text("utf-8")


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_house_rule_changes_some_game(name):
    rule = HOUSE_RULES[name]
    low, high = (rule.values[0], rule.values[-1]) if rule.values else (False, True)

    def differs(seed):
        rules = any_rules(seed)
        return story(replace(rules, **{name: low}), seed) != story(replace(rules, **{name: high}), seed)

    assert any(map(differs, range(200))), f"use rules.{name} in game/position.py or game/legal.py"


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_the_compiled_copy_reads_a_house_rule(name):
    """Whether it reads it rightly is for tests/envs/test_batch.py, which has to compile it."""
    is_read = re.search(rf"\bgame\.{name}\b", source("envs/compiled/game.py"))
    assert is_read, f"copy the rule into envs/compiled/game.py, where its value is game.{name}"


def test_the_acts_that_take_from_the_treasury_are_those_that_may_end_a_game():
    payments = [event for seed in range(60) for event in story(any_rules(seed), seed) if type(event) is events.Paid]
    takers = {str(paid.reason) for paid in payments for part in paid.transfers if part.payer == events.TREASURY}
    assert takers <= set(ENDINGS), (
        f"add {takers - set(ENDINGS)} to ENDINGS in lab/tally.py, MAY_END in bots/endgame.py "
        "and _MAY_END in lab/training/vector_env.py"
    )


@pytest.fixture
def stored():
    sitting, *_ = lobby("Ava Ben", ["easy"])
    sitting.start()
    return json.loads(sitting.stored)


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_table_from_before_a_house_rule_needs_no_migration(stored, name):
    del stored["settings"]["rules"][name], stored["match"]["game"]["rules"][name]
    table = Table.from_json(json.dumps(stored), Random())
    assert table.settings.rules.to_rules() == table.match.game.rules == Rules()


@pytest.mark.parametrize(
    "add",
    [
        lambda table: table["settings"]["rules"].update(later=1),
        lambda table: table["match"]["game"]["rules"].update(later=1),
        lambda table: table["roster"]["seats"][2].update(bot="later"),
    ],
    ids=["setting", "game", "bot"],
)
def test_a_table_with_a_later_releases_rule_or_bot_is_refused_and_not_misread(stored, add):
    add(stored)
    with pytest.raises(ValueError, match="later"):
        Table.from_json(json.dumps(stored), Random())


def test_a_new_format_of_table_comes_with_a_new_format_of_database(stored):
    revisions = [path for path in (files("ktm.store") / "migrations/versions").iterdir() if path.name.endswith(".py")]
    # The database's third format came with the table's second.
    assert len(revisions) > stored["format"], "add an Alembic migration, so that older releases refuse the database"


@pytest.mark.parametrize("bot", BOT_NAMES)
def test_a_bot_has_its_phrases(bot):
    missing = {f"level.{bot}", f"tag.bot.{bot}"} - json.loads(source("languages/en.json")).keys()
    assert not missing, f"add these phrases to each file in languages/: {missing}"


NOT_SCENES = {events.Asked, events.Passed, events.Saw, events.Chose}


@pytest.mark.parametrize(
    "event", [event for event in get_args(events.Event) if event not in NOT_SCENES], ids=lambda event: event.__name__
)
def test_an_event_reaches_every_kind_of_player(event):
    name = event.__name__.lower()
    scenes = {get_args(get_type_hints(scene)["type"])[0] for scene in get_args(Scene)}
    steps = {
        "give it a length in table/pace.py": event in SECONDS,
        "add its shape to Scene in table/messages.py": name in scenes,
        "read it back in lab/follower.py": f'case "{name}"' in source("lab/follower.py"),
        "word it in text/describing.py": name == "ended" or f'"type": "{name}"' in source("text/describing.py"),
    }
    left = [step for step, is_done in steps.items() if not is_done]
    assert not left, "; ".join(left)
