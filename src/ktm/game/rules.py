"""The house rules, each described once. Validation, records, options, forms and adapters follow from `HOUSE_RULES`."""

from dataclasses import dataclass, field, fields
from numbers import Integral
from typing import Any

# What the published game's Thief takes from each side, and its Sheriff from everyone.
THEFT = 1
TAX = 1
AMOUNTS = {"theft": THEFT, "tax": TAX}
"""By their blanks in phrases. A house rule of the same name fills the blank in their place."""


def _switch(default: bool, meaning: str) -> Any:
    return field(default=default, metadata={"values": None, "meaning": meaning})


def _number(default: int, least: int, most: int, meaning: str) -> Any:
    return field(default=default, metadata={"values": range(least, most + 1), "meaning": meaning})


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The house rules of one game. The defaults are the published game, plus a limit that people never reach."""

    minister_knows: bool = _switch(False, "The Minister secretly chooses whether the two cards change places.")
    bluff_fine: int = _number(0, 0, 3, "The coins that a claimant pays when a challenge catches them.")
    repeat_rotation: bool = _switch(True, "A player may rotate on two of their own turns in a row.")
    round_limit: int = _number(50, 1, 200, "The game also ends after this many rounds, and the richest wins.")
    starting_coins: int = _number(3, 1, 5, "Each player's coins at the deal.")
    treasury_each: int = _number(2, 1, 4, "The treasury's coins at the deal, for each player.")
    king_takes: int = _number(3, 1, 5, "The coins that the King takes.")
    answer_takes: int = _number(1, 1, 2, 'The coins that "Yes sir" takes.')
    peek_cost: int = _number(1, 0, 2, "The price of a peek. A player with fewer coins cannot peek.")
    challenge_cost: int = _number(1, 0, 3, "The coins that a wrong challenger pays.")
    peasant_fine: int = _number(2, 0, 4, "The coins that a false or mistaken Peasant pays.")
    sheriff_extra: int = _number(1, 0, 3, f"The coins that the Sheriff's pick pays on top of the {TAX} that all pay.")
    must_afford: bool = _switch(False, "A player who could not pay for being wrong may not challenge or play Peasant.")
    king_pays_answer: bool = _switch(False, 'The King pays for "Yes sir", and calls even when the treasury is empty.')

    def __post_init__(self) -> None:
        for name, rule in HOUSE_RULES.items():
            object.__setattr__(self, name, rule.checked(getattr(self, name)))


@dataclass(frozen=True, slots=True)
class HouseRule:
    """The description of one field of `Rules`."""

    name: str
    default: Any
    values: range | None
    """None for a rule that is true or false."""
    meaning: str

    def checked(self, value: object) -> bool | int:
        """The value as Python's own type, for it may be NumPy's. Raises ValueError if this rule cannot take it."""
        if self.values is None:
            if isinstance(value, bool):
                return value
            raise ValueError(f"{self.name} must be true or false, not {value!r:.40}")
        if isinstance(value, Integral) and not isinstance(value, bool) and int(value) in self.values:
            return int(value)
        least, most = self.values[0], self.values[-1]
        raise ValueError(f"{self.name} must be a whole number from {least} to {most}, not {value!r:.40}")


HOUSE_RULES = {rule.name: HouseRule(rule.name, rule.default, **rule.metadata) for rule in fields(Rules)}

PRESETS = {
    "published": Rules(),
    "quick": Rules(treasury_each=1, repeat_rotation=False, round_limit=6),
    "cutthroat": Rules(starting_coins=5, bluff_fine=1, challenge_cost=2, repeat_rotation=False),
    "royal": Rules(king_takes=5, must_afford=True),
}


def check_rules(rules: Rules | None) -> Rules:
    """For public functions, at which None is the published game."""
    if rules is not None and not isinstance(rules, Rules):
        raise TypeError(f"rules must be a ktm.Rules, not {type(rules).__name__}")
    return rules or PRESETS["published"]


def changed_rules(rules: Rules) -> dict[str, str]:
    """Those that are not the defaults, each with its value as one would type it."""
    values = {name: getattr(rules, name) for name in HOUSE_RULES}
    return {name: str(value).lower() for name, value in values.items() if value != HOUSE_RULES[name].default}
