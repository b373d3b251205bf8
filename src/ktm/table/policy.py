"""Who may do what. docs/playing.md has the same table in a player's words."""

from enum import IntEnum, auto

from ktm.table import commands as c
from ktm.table.refusal import Refusal
from ktm.table.roster import Key, Roster


class Role(IntEnum):
    """Each may do all that the ones before it may."""

    WATCHING = auto()
    ASKING = auto()
    """To be let in."""
    WAITING = auto()
    """For the next game."""
    SEATED = auto()
    DEPUTY = auto()
    """Seated, while the host is away, and at the table since before the host went."""
    HOST = auto()


MAY: dict[Role, tuple[type[c.Command], ...]] = {
    Role.ASKING: (c.Leave,),
    Role.WAITING: (c.Back, c.React, c.Rename, c.SetFace),
    Role.SEATED: (c.Answer, c.KeepPassing, c.Say, c.StandIn, c.TakeOver),
    Role.DEPUTY: (
        *(c.Start, c.End, c.ToLobby, c.Pause, c.Configure, c.Lock, c.AllowChat),
        *(c.AddBot, c.SetLevel, c.AddPlayer, c.Arrange, c.Admit, c.GiveSeat, c.Remove),
    ),
    Role.HOST: (c.HandOver,),
}
_NEEDS = {command: role for role, commands in MAY.items() for command in commands}


def role_of(roster: Roster, key: Key) -> Role:
    if key not in roster.devices:
        return Role.WATCHING
    if key == roster.host:
        return Role.HOST
    if roster.seats_of(key):
        return Role.DEPUTY if roster.is_host_away and is_deputy(roster, key) else Role.SEATED
    return Role.ASKING if roster.first_of(key) in roster.requests else Role.WAITING


def is_deputy(roster: Roster, key: Key) -> bool:
    """Whether the device has the host's commands whenever the host is away."""
    return _is_guest(roster, key) and roster.came_before(key, roster.host)


def may_start(roster: Roster, key: Key) -> bool:
    """Whether a device that came too late to be a deputy may still deal whenever the host is away.

    A deal takes nobody's seat, wins or role. It needs company, so a stranger cannot play alone at someone's table.
    """
    others = {player.device for player in roster.seats if player.device} - {key, roster.host}
    company = [other for other in others if roster.is_attended(other)]
    return _is_guest(roster, key) and bool(company) and not any(is_deputy(roster, device) for device in (key, *company))


def _is_guest(roster: Roster, key: Key) -> bool:
    return key != roster.host and bool(roster.seats_of(key))


def check(roster: Roster, key: Key, command: c.Command) -> None:
    """Raises Refusal unless the device may send that."""
    role, needed = role_of(roster, key), _NEEDS[type(command)]
    resumes = isinstance(command, c.Pause) and not command.on
    if roster.is_host_away and (resumes or (isinstance(command, c.Start) and may_start(roster, key))):
        needed = Role.SEATED  # No absent player holds a table up.
    if role < needed and role >= Role.WAITING and needed > Role.SEATED:
        raise Refusal("not_host", "only the host can do that")
    if role < needed:
        raise Refusal("not_seated", "that needs a seat at the table")
    if isinstance(command, c.Remove | c.GiveSeat | c.Admit):
        loser = roster.player(command.player).returns_as if isinstance(command, c.Admit) else command.player
        owner = next((player.device for player in roster.players if player.id == loser), None)
        if owner and not (roster.is_attended(owner) or roster.came_before(key, owner)):
            raise Refusal("came_later", f"player {loser} went away before you came, so their place is theirs")
