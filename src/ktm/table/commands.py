"""What a client can ask of a table."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, StrictBool

from ktm.table.settings import Closed, Settings

Level: TypeAlias = Literal["random", "easy", "medium", "hard"]
Reaction: TypeAlias = Literal["laugh", "liar", "hmm", "bravo", "ouch"]
Number: TypeAlias = Annotated[int, Field(ge=0, le=2**53, strict=True)]
Text: TypeAlias = Annotated[str, Field(max_length=500)]


class _Command(Closed):
    """A command that has the `id` of one of its device's last few is a repeat, and does nothing."""

    id: Annotated[str, Field(min_length=1, max_length=40)] | None = None


class Answer(_Command):
    """A move. A device with several seats says which one answers; its other seats then pass."""

    type: Literal["move"]
    prompt: Number
    move: Text
    seat: Number | None = None


class Seen(_Command):
    type: Literal["seen"]
    event: Number


class KeepPassing(_Command):
    """Lets every claim stand until this player's next turn. The King's call is still asked."""

    type: Literal["keep_passing"]
    on: StrictBool


class Back(_Command):
    """Takes the seat back from the bot that kept it warm."""

    type: Literal["back"]


class React(_Command):
    type: Literal["react"]
    reaction: Reaction


class Leave(_Command):
    type: Literal["leave"]


class HostCommand(_Command):
    pass


class Start(HostCommand):
    type: Literal["start"]


class ToLobby(HostCommand):
    type: Literal["lobby"]


class Configure(HostCommand):
    """Changes the settings that are given, and keeps the rest."""

    type: Literal["settings"]
    settings: Settings


class AddBot(HostCommand):
    type: Literal["add_bot"]
    level: Level
    name: Text | None = None


class AddPlayer(HostCommand):
    """Seats another person at the host's own device."""

    type: Literal["add_player"]
    name: Text


class SetLevel(HostCommand):
    type: Literal["set_level"]
    player: Number
    level: Level


class Arrange(HostCommand):
    """Moves a player to another seat."""

    type: Literal["arrange"]
    player: Number
    seat: Number


class Remove(HostCommand):
    type: Literal["remove"]
    player: Number


class HandOver(HostCommand):
    type: Literal["hand_over"]
    player: Number


class GiveSeat(HostCommand):
    """Gives `player`'s seat to the device of `to`, who is waiting."""

    type: Literal["give_seat"]
    player: Number
    to: Number


class Lock(HostCommand):
    type: Literal["lock"]
    on: StrictBool


class Pause(HostCommand):
    type: Literal["pause"]
    on: StrictBool


Play: TypeAlias = Answer | Seen | KeepPassing | Back
"""Commands that the rest of the table may never learn of."""
Manage: TypeAlias = (
    React
    | Leave
    | Start
    | ToLobby
    | Configure
    | AddBot
    | AddPlayer
    | SetLevel
    | Arrange
    | Remove
    | HandOver
    | GiveSeat
    | Lock
    | Pause
)
Command: TypeAlias = Play | Manage
