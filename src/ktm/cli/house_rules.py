"""The house rules on the command line: the `--rule` option, and the words that describe them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from math import prod
from textwrap import fill
from typing import Annotated, Any, TypeAlias

from typer import Option

from ktm.cli.errors import UserError
from ktm.game.notation import either, quote
from ktm.game.rules import HOUSE_RULES, HouseRule, Rules, changed_rules

RuleOption: TypeAlias = Annotated[
    list[str] | None, Option(metavar="NAME=VALUE", help="One of the house rules below. Repeat it for more.")
]


def read_rules(settings: Sequence[str]) -> Rules:
    return Rules(**{rule.name: _value(rule, text) for rule, text in map(_split, settings)})


def read_sweep(settings: Sequence[str], most: int) -> list[Rules]:
    """Every combination of the values, which commas separate. The last rule changes fastest."""
    values = {}
    for rule, text in map(_split, settings):
        if "=" in text or re.fullmatch(r"\d+(-|\.\.)\d+", text):
            raise UserError(f"{quote(text)}: give one rule to each --rule, and list its values, as in king_takes=2,3,4")
        values[rule.name] = dict.fromkeys(_value(rule, part) for part in re.findall(r"[^,،\s]+", text) or [text])
    if (count := prod(map(len, values.values()))) > most:
        raise UserError(f"those values make {count:,} combinations, and a sweep has at most {most}; give fewer")
    return [Rules(**dict(zip(values, each, strict=True))) for each in product(*values.values())]


def describe_changes(rules: Rules) -> list[str]:
    """A line for each rule that is not the default."""
    return [
        f"House rule: {name}={value}, usually {_default(HOUSE_RULES[name])}. {HOUSE_RULES[name].meaning}"
        for name, value in changed_rules(rules).items()
    ]


def _split(setting: str) -> tuple[HouseRule, str]:
    name, _, text = (part.strip() for part in setting.partition("="))
    if (rule := HOUSE_RULES.get(name.lower().replace("-", "_"))) is None:
        raise UserError(f"there is no house rule {quote(name)}; choose {either(HOUSE_RULES)}")
    if not text:
        raise UserError(f"--rule takes NAME=VALUE, as in {rule.name}={_default(rule)} ({_range(rule)})")
    return rule, text


def _value(rule: HouseRule, text: str) -> Any:
    """Text that is neither a number nor a switch is left for the rule to refuse, with its range."""
    value: object = {"true": True, "false": False}.get(text.lower(), text)
    with suppress(ValueError):
        value = int(text)
    try:
        return rule.checked(value)
    except ValueError as error:
        raise UserError(str(error)) from None


def _default(rule: HouseRule) -> str:
    return str(rule.default).lower()


def _range(rule: HouseRule) -> str:
    return f"{rule.values[0]} to {rule.values[-1]}" if rule.values else "true or false"


def _help(rule: HouseRule) -> str:
    setting = f"{rule.name}={_default(rule)}"
    return fill(f"{setting:23} {rule.meaning} ({_range(rule)})", 76, subsequent_indent=" " * 24)


# Click does not wrap a paragraph that starts with \b.
RULES_HELP = "\n".join(["\b", "House rules, with their defaults:", *map(_help, HOUSE_RULES.values())])
