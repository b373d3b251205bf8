"""The coach's words in a terminal."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ktm.cli.phrases import coins, listed, phrase

if TYPE_CHECKING:
    from ktm.bots.facts import Fact


def percent(chance: float) -> str:
    """Never rounds a doubt into a certainty."""
    return f"{chance if chance in (0, 1) else min(0.99, max(0.01, chance)):.0%}"


def points(chance: float) -> int:
    return round(100 * chance)


def reason(facts: Iterable["Fact"], names: Sequence[str]) -> str:
    return " ".join(_sentence(fact, names) for fact in facts)


def _sentence(fact: "Fact", names: Sequence[str]) -> str:
    chance, (mine, theirs) = fact.get("chance", 0), fact.get("purses", (0, 0))
    blanks = {
        "name": listed(names[seat] for seat in (fact.get("seat", 0), *fact.get("also", []))),
        "character": fact.get("character", "").title(),
        "chance": percent(chance),
        "other": percent(fact.get("other", 0)),
        "coins": coins(fact.get("coins", 0)),
        "mine": mine,
        "theirs": theirs,
    }
    said = phrase(f"reason.{fact['kind']}", **blanks)
    return phrase(f"when.{fact['when']}", result=said, **blanks) if "when" in fact else said
