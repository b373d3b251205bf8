"""Keeping the host's role with someone who is there."""

import math

from ktm.table.refusal import Refusal
from ktm.table.roster import Key, Player, Roster, Takeover

GRACE_SECONDS = 5.0
"""How long the host may be disconnected before the role moves on: long enough for a reload."""
TAKEOVER_SECONDS = 20.0
"""How long the host has to answer someone who asks for the role."""


def hand_over(roster: Roster, giver: Key, heir: Player) -> None:
    if not (heir.device and heir in roster.players and roster.is_attended(heir.device)):
        raise Refusal("no_player", "only a person who is there can be the host")
    if giver == roster.owner:  # Someone who hosts in the owner's absence cannot take the role for good.
        roster.owner = heir.device
    roster.host = heir.device


def ask_for(roster: Roster, key: Key, now: float) -> None:
    """No clock runs in a lobby or a pause, so only asking can show that a host with an open page has walked away."""
    if key != roster.host and roster.takeover is None:
        roster.takeover = Takeover(key, roster.host, now + TAKEOVER_SECONDS)


def due(roster: Roster) -> float:
    """When the role moves on, unless the host shows that they are there."""
    host = roster.devices.get(roster.host)
    if host and not host.socket and roster.successor():
        return host.left_at + GRACE_SECONDS
    return roster.takeover.at if roster.takeover else math.inf


def settle(roster: Roster, now: float) -> None:
    """Gives the role to whoever should have it now."""
    asked = roster.takeover
    if asked and asked.host == roster.host and asked.at <= now and roster.is_attended(asked.by):
        for player in roster.players_at(roster.host):
            player.idle = True
        roster.host = asked.by
    if roster.is_attended(roster.owner):
        roster.host = roster.owner
    elif (host := roster.devices.get(roster.host)) and not roster.is_attended(roster.host):
        is_gone = host.socket or host.left_at + GRACE_SECONDS <= now
        roster.host = (is_gone and roster.successor()) or roster.host
    if asked and not (asked.host == roster.host and roster.is_attended(asked.by)):
        roster.takeover = None
