"""Who may send each command, and what it does to a table."""

from random import Random
from typing import assert_never

from ktm.game.seating import Seat
from ktm.table import commands, host_role
from ktm.table.commands import Command, HostCommand
from ktm.table.refusal import Refusal
from ktm.table.roster import Key, Player
from ktm.table.table import Table

REACTION_SECONDS = 1.0
_COMMAND_IDS_KEPT = 8


def apply(table: Table, key: Key | None, command: Command, now: float, chance: Random) -> None:
    """Carries out the command, and whatever follows from it at once."""
    if key is None or key not in table.roster.devices:
        raise Refusal("not_seated", "you are watching; join the table first")
    device = table.roster.devices[key]
    if command.id in device.done:
        return
    if table.roster.first_of(key) in table.roster.requests and not isinstance(command, commands.Leave):
        raise Refusal("not_seated", "the host has yet to let you in")
    if isinstance(command, HostCommand) and key not in (table.roster.host, table.roster.owner):
        raise Refusal("not_host", "only the host can do that")
    with table.step(now):
        if isinstance(command, commands.Play):
            _play(table, table.roster.seats_of(key), command)
        else:
            if isinstance(command, commands.Talk):
                _talk(table, key, command, now)
            elif isinstance(command, commands.Seating):
                _seat(table, key, command, now)
            else:
                _manage(table, key, command, now, chance)
            table.roster.note_attended(table.roster.players_at(key))
        table.stop_or_start_clocks(now)
        table.do_what_is_due(now)
    if command.id:
        device.done = (*device.done, command.id)[-_COMMAND_IDS_KEPT:]


def _play(table: Table, held: list[Seat], command: commands.Play) -> None:
    match, players = table.match, [table.roster.seats[seat] for seat in held]
    match command:
        case _ if match is None or match.prompt is None:
            raise Refusal("stale", "no game is being played")
        case _ if table.paused:
            raise Refusal("paused", "the host has paused the game")
        case commands.KeepPassing():
            for player in players:
                player.passing = command.on and not (match.scripted or match.is_turn_of(held))
            table.roster.note_attended(players)
        case commands.Answer():
            match.answer(table.roster, held, command.prompt, command.seat, command.move)
            table.mark_seen(players, match.timeline.last)  # Whoever answers a prompt has watched what led to it.


def _talk(table: Table, key: Key, command: commands.Talk, now: float) -> None:
    device, speaker = table.roster.devices[key], table.roster.first_of(key)
    match command:
        case commands.React():
            if 0 <= now - device.reacted_at < REACTION_SECONDS:
                raise Refusal("too_fast", "one reaction a second is the limit")
            device.reacted_at = now
            table.announce(command.reaction, speaker)
        case commands.Say():
            if speaker is None or speaker not in table.roster.seats:
                raise Refusal("not_seated", "only those with a seat can write")
            table.chat.say(speaker, device, command.text, now)
        case commands.AllowChat():
            table.chat.allow(command.on)
        case _:
            assert_never(command)


def _seat(table: Table, key: Key, command: commands.Seating, now: float) -> None:
    roster = table.roster
    match command:
        case commands.AddBot():
            _require(table, "lobby")
            roster.add_bot(command.level, command.name)
        case commands.AddPlayer():
            _require(table, "lobby")
            roster.add_person(command.name, key, now)
        case commands.SetLevel():
            _require(table, "lobby")
            roster.set_level(roster.player(command.player), command.level, command.name)
        case commands.Arrange():
            _require(table, "lobby")
            roster.arrange(roster.player(command.player), command.seat)
        case commands.Rename():
            _require(table, "lobby")
            if (player := roster.player(command.player)).device != key:
                raise Refusal("no_player", "only a player at this device can be renamed")
            roster.rename(player, command.name)
        case commands.Remove():
            device = (player := roster.player(command.player)).device
            _remove(table, player)
            roster.keep_out(device)
        case commands.Leave():
            for player in roster.players_at(key):
                _remove(table, player)
        case commands.GiveSeat():
            roster.give_seat(player := roster.player(command.player), roster.player(command.to))
            table.announce("seat_given", player)
        case commands.Admit():
            player = roster.admit(request := roster.player(command.player), waiting=table.match is not None)
            table.announce("seat_given" if player.id == request.returns_as else "arrived", player)
        case _:
            assert_never(command)


def _manage(table: Table, key: Key, command: commands.Manage, now: float, chance: Random) -> None:
    roster = table.roster
    match command:
        case commands.Start():
            table.start(now, chance)
        case commands.End():
            _require(table, "playing")
            table.clear_game()
            table.announce("ended", roster.first_of(key))
        case commands.ToLobby():
            _require(table, "over")
            table.clear_game()
        case commands.Configure(settings=chosen):
            if not (chosen.model_fields_set == {"pace"} and roster.is_one_device):
                _require(table, "lobby")
            table.configure(chosen)
        case commands.Lock():
            table.locked = command.on
        case commands.Pause():
            _require(table, "playing")
            table.paused = command.on
            table.paused_by = host.id if command.on and (host := roster.first_of(key)) else None
        case commands.HandOver():
            host_role.hand_over(roster, key, roster.player(command.player))
        case commands.TakeOver():
            host_role.ask_for(roster, key, now)
        case commands.Back():
            pass  # Every command that everyone may learn of shows that its sender is there.
        case _:
            assert_never(command)


def _remove(table: Table, player: Player) -> None:
    if player.bot:
        _require(table, "lobby")
    table.roster.remove(player, keep_seat=table.match is not None)
    if table.match is None:
        table.roster.reseat()
    elif player in table.roster.seats:
        table.announce("left", player)


def _require(table: Table, status: str) -> None:
    if table.status != status:
        raise Refusal("not_now", f'that needs the status "{status}", and the table\'s is "{table.status}"')
