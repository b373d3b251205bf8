"""What the host chooses for a table."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, TypeAlias

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, WithJsonSchema, create_model

from ktm.game.rules import HOUSE_RULES, HouseRule, Rules
from ktm.table.pace import BOT_SECONDS, Pace

Memory: TypeAlias = Literal["table", "relaxed", "learning"]
Auto: TypeAlias = Literal["auto"]
Clock: TypeAlias = Annotated[float, Field(ge=1, le=600, strict=True)] | None

TURN_SECONDS = 45
ANSWER_SECONDS = 8


class Closed(BaseModel):
    """A model that refuses unknown fields, so that a typo is never silently ignored."""

    model_config = ConfigDict(extra="forbid", frozen=True, json_schema_serialization_defaults_required=True)


class _HouseRules(Closed):
    @classmethod
    def of(cls, rules: Rules) -> Self:
        return cls(**asdict(rules))

    def to_rules(self) -> Rules:
        return Rules(**self.model_dump())


def _field(rule: HouseRule) -> Any:
    span = {"type": "integer", "minimum": rule.values[0], "maximum": rule.values[-1]} if rule.values else {}
    schema = WithJsonSchema({"type": "boolean", "description": rule.meaning} | span)
    return Annotated[Any, AfterValidator(rule.checked), schema], rule.default


if TYPE_CHECKING:
    HouseRules = _HouseRules
else:
    HouseRules = create_model("HouseRules", __base__=_HouseRules, **{n: _field(r) for n, r in HOUSE_RULES.items()})


@dataclass(frozen=True, slots=True)
class Terms:
    """The settings of one game, with nothing left on "auto"."""

    memory: Memory
    turn_seconds: float | None
    answer_seconds: float | None
    bot_seconds: float


class Settings(Closed):
    """On "auto", a table of several devices is timed and has `table` memory, and a single device is untimed."""

    rules: HouseRules = HouseRules()
    memory: Memory | Auto = "auto"
    turn_seconds: Clock | Auto = "auto"
    answer_seconds: Clock | Auto = "auto"
    pace: Pace = "normal"
    bot_seconds: float = Field(default_factory=lambda given: BOT_SECONDS[given["pace"]], ge=0, le=60, strict=True)

    def changed_by(self, chosen: "Settings") -> "Settings":
        """These settings, with the values that `chosen` states. A pause that was the pace's own follows the pace."""
        changes = chosen.model_dump(exclude_unset=True)
        if "pace" in changes and self.bot_seconds == BOT_SECONDS[self.pace]:
            changes["bot_seconds"] = chosen.bot_seconds
        rules = self.rules.model_copy(update=chosen.rules.model_dump(exclude_unset=True))
        return self.model_copy(update=changes | {"rules": rules})

    def terms(self, *, people: int, devices: int) -> Terms:
        memory: Memory = "table" if people > 1 else "relaxed"
        turn, answer = (TURN_SECONDS, ANSWER_SECONDS) if devices > 1 else (None, None)
        return Terms(
            memory if self.memory == "auto" else self.memory,
            turn if self.turn_seconds == "auto" else self.turn_seconds,
            answer if self.answer_seconds == "auto" else self.answer_seconds,
            self.bot_seconds,
        )
