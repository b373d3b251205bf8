"""The files of phrases, against each other and against what the game can ask them for."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest

import ktm
from ktm.bots.facts import FactKind
from ktm.game.rules import HOUSE_RULES, PRESETS
from ktm.table.refusal import Code

LANGUAGES = Path(ktm.__file__).with_name("languages")
PHRASES = {path.stem: json.loads(path.read_bytes()) for path in LANGUAGES.glob("*.json")}
ENGLISH = PHRASES["en"]


@pytest.mark.parametrize("language", sorted(set(PHRASES) - {"en"}))
def test_a_language_has_every_phrase_with_the_same_blanks(language):
    def blanks(phrases):
        return {key: set(re.findall(r"\{\w+\}", phrase)) for key, phrase in phrases.items()}

    assert blanks(PHRASES[language]) == blanks(ENGLISH)
    # A language in Latin letters may share a word or two with English, such as "Minister".
    english = re.compile("[a-z]" if language == "fa" else "[a-z]+ [a-z]+ [a-z]+")
    copied = [key for key, phrase in PHRASES[language].items() if phrase == ENGLISH[key]]
    untranslated = [key for key in copied if english.search(re.sub(r"\{\w+\}", "", ENGLISH[key]))]
    assert not untranslated, f"translate these phrases in {language}.json"


def test_every_refusal_and_every_fact_of_the_coach_has_a_phrase():
    assert {f"reason.{kind}" for kind in get_args(FactKind)} == {key for key in ENGLISH if key.startswith("reason.")}
    assert {f"error.{code}" for code in get_args(Code)} <= set(ENGLISH)


@pytest.mark.parametrize("language", PHRASES)
def test_every_house_rule_and_preset_has_a_name_and_a_description(language):
    names = [f"rule.{name}" for name in HOUSE_RULES] + [f"preset.{name}" for name in PRESETS]
    missing = [key for name in names for key in (name, f"{name}.about") if key not in PHRASES[language]]
    assert not missing, f"add these phrases to {language}.json: {', '.join(missing)}"


def test_a_phrase_for_one_value_of_a_rule_replaces_a_real_phrase_at_a_real_value():
    conditions = {
        f"{name}={str(value).lower()}" for name, rule in HOUSE_RULES.items() for value in rule.values or (True, False)
    }
    variants = [key.split(" if ") for key in ENGLISH if " if " in key]
    assert variants
    assert [(key, condition) for key, condition in variants if key not in ENGLISH or condition not in conditions] == []


def test_no_phrase_has_an_amount_of_coins_written_in_it():
    amount = re.compile(r"\d+ (coin|سکه)|\b(pays?|takes?|costs?) \d|double|دو برابر", re.IGNORECASE)
    assert [key for phrases in PHRASES.values() for key, phrase in phrases.items() if amount.search(phrase)] == []


def test_persian_phrases_use_persian_digits_and_letters():
    foreign = re.compile("(?<!UTF-)[0-9]|[يك]")  # An editor's menu spells UTF-8 so in every language.
    assert [key for key, phrase in PHRASES["fa"].items() if foreign.search(phrase)] == []
