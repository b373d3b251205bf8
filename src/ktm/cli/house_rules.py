"""The `--rule` option."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Any, TypeAlias

from typer import Option

from ktm.cli.errors import UserError
from ktm.game.notation import either, quote
from ktm.game.rules import Rules

RuleOption: TypeAlias = Annotated[
    list[str] | None, Option(metavar="NAME=VALUE", help=f"A house rule: {either(asdict(Rules()))}. Repeatable.")
]


def read_rules(settings: Sequence[str]) -> Rules:
    chosen: dict[str, Any] = asdict(Rules())
    for setting in settings:
        name, _, value = (part.strip() for part in setting.partition("="))
        if name not in chosen:
            raise UserError(f"there is no house rule {quote(name)}; choose {either(chosen)}")
        if not value:
            raise UserError(f"--rule takes NAME=VALUE, as in {name}={str(chosen[name]).lower()}")
        try:
            chosen[name] = int(value)
        except ValueError:
            chosen[name] = {"true": True, "false": False}.get(value.lower(), value)
    try:
        return Rules(**chosen)
    except ValueError as error:
        raise UserError(str(error)) from None
