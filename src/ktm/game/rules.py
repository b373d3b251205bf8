"""House rules."""

from dataclasses import asdict, dataclass
from numbers import Integral

BLUFF_FINES = range(4)
ROUND_LIMITS = range(1, 201)


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The four house rules. The defaults are the published game, plus a limit that people never reach."""

    minister_knows: bool = False
    """The Minister secretly chooses whether the two cards are swapped."""
    bluff_fine: int = 0
    """Coins that a claimant pays to the treasury when a challenge catches them."""
    repeat_rotation: bool = True
    """Whether a player may rotate on two of their own turns in a row."""
    round_limit: int = 50
    """The game ends after this many rounds: players with perfect memory can stall for ever."""

    def __post_init__(self) -> None:
        for name in ("minister_knows", "repeat_rotation"):
            if type(value := getattr(self, name)) is not bool:
                raise ValueError(f"{name} must be true or false, not {value!r:.40}")
        for name, span in (("bluff_fine", BLUFF_FINES), ("round_limit", ROUND_LIMITS)):
            value = getattr(self, name)
            if isinstance(value, bool) or not isinstance(value, Integral) or int(value) not in span:
                raise ValueError(f"{name} must be a whole number from {span[0]} to {span[-1]}, not {value!r:.40}")
            object.__setattr__(self, name, int(value))  # It may be one of NumPy's.


def changed_rules(rules: Rules) -> dict[str, str]:
    """Those that are not the defaults, each with its value as one would type it."""
    usual = asdict(Rules())
    return {rule: str(value).lower() for rule, value in asdict(rules).items() if value != usual[rule]}
