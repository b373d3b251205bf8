"""What the host chooses for a table."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, StrictBool

from ktm.game.rules import BLUFF_FINES, ROUND_LIMITS, Rules

Memory: TypeAlias = Literal["table", "relaxed", "learning"]
Auto: TypeAlias = Literal["auto"]
Clock: TypeAlias = Annotated[float, Field(ge=1, le=600, strict=True)] | None

TURN_SECONDS = 45
ANSWER_SECONDS = 8

_PUBLISHED = Rules()


class Closed(BaseModel):
    """A model that refuses unknown fields, so that a typo is never silently ignored."""

    model_config = ConfigDict(extra="forbid", frozen=True, json_schema_serialization_defaults_required=True)


class HouseRules(Closed):
    minister_knows: StrictBool = _PUBLISHED.minister_knows
    bluff_fine: int = Field(default=_PUBLISHED.bluff_fine, ge=BLUFF_FINES[0], le=BLUFF_FINES[-1], strict=True)
    repeat_rotation: StrictBool = _PUBLISHED.repeat_rotation
    round_limit: int = Field(default=_PUBLISHED.round_limit, ge=ROUND_LIMITS[0], le=ROUND_LIMITS[-1], strict=True)

    def to_rules(self) -> Rules:
        return Rules(**self.model_dump())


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
    bot_seconds: float = Field(default=0.8, ge=0, le=60, strict=True)

    def changed_by(self, chosen: "Settings") -> "Settings":
        """These settings, with the values that `chosen` states."""
        rules = self.rules.model_copy(update=chosen.rules.model_dump(exclude_unset=True))
        return self.model_copy(update=chosen.model_dump(exclude_unset=True) | {"rules": rules})

    def terms(self, *, people: int, devices: int) -> Terms:
        memory: Memory = "table" if people > 1 else "relaxed"
        turn, answer = (TURN_SECONDS, ANSWER_SECONDS) if devices > 1 else (None, None)
        return Terms(
            memory if self.memory == "auto" else self.memory,
            turn if self.turn_seconds == "auto" else self.turn_seconds,
            answer if self.answer_seconds == "auto" else self.answer_seconds,
            self.bot_seconds,
        )
