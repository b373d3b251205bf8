"""A numbered series of games. Each follows from the seed and its number alone, so any worker can play any of them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from ktm.bots import Bot
from ktm.game import legal, moves
from ktm.game.game import Game
from ktm.game.moves import IllegalMove, Move
from ktm.game.notation import quote
from ktm.game.record import to_data
from ktm.game.rules import Rules
from ktm.game.seating import Seat, Seating
from ktm.game.view import View
from ktm.lab.entrants import FAULTS, BotError, Entrant, describe
from ktm.lab.sweep import Played
from ktm.lab.tally import ACTS, ROUND_LIMIT, WHOLE_WIN, Tally


@dataclass(frozen=True, slots=True)
class Experiment:
    entrants: tuple[Entrant, ...]
    combinations: tuple[Rules, ...]
    """Each game is played under all of these, from the same deal."""
    seed: int
    keeps_records: bool = False

    @property
    def seating(self) -> Seating:
        return Seating.of(len(self.entrants))

    def play(self, numbers: range) -> Played:
        played = Played([Tally() for _ in self.combinations])
        for number in numbers:
            played.add([self._play(number, rules, played.records) for rules in self.combinations], len(self.entrants))
        return played

    def arrangement(self, number: int) -> tuple[list[int], Seat]:
        """The entrant in each seat, and the seat that starts.

        In each lap of one game a player, every entrant has every seat once and starts once. The next lap moves the
        start on by a seat and draws new neighbours, because it pays to follow a weak player.
        """
        players = len(self.entrants)
        lap, step = divmod(number, players)
        order = Random(f"{self.seed} lap {lap}").sample(range(players), players)
        return order[step:] + order[:step], lap % players

    def _play(self, number: int, rules: Rules, records: list[str]) -> Tally:
        tally = Tally()
        chance, spots = Random(f"{self.seed} game {number}"), self.seating.spots
        seated, starter = self.arrangement(number)
        game = Game([spot.name for spot in spots], rules, seed=chance.getrandbits(64), starter=starter)
        dealt = [str(game.cards[spot]) for spot in spots]
        players = [
            _Player(self.entrants[index], chance.getrandbits(64), f"game {number + 1} of seed {self.seed}")
            for index in seated
        ]
        ending = _play_out(game, players, tally)

        tally.lengths[game.view(starter).round] += 1
        tally.endings[ROUND_LIMIT if game.treasury else ending] += 1
        tally.winners[len(game.winners)] += 1
        tally.dealt.update(dealt)
        share = WHOLE_WIN // len(game.winners)
        for seat in game.winners:
            tally.wins_by_bot[seated[seat]] += share
            tally.wins_by_order[(seat - starter) % len(spots)] += share
            tally.wins_by_seat[seat] += share
            tally.wins_by_card[dealt[seat]] += share
        if self.keeps_records:
            record = replace(game.record(), bots=tuple(self.entrants[index].name.lower() for index in seated))
            records.append(json.dumps(to_data(record)))
        return tally


class _Player:
    """A bot for one game. Whatever it does wrong becomes a BotError."""

    def __init__(self, entrant: Entrant, seed: int, game: str) -> None:
        self._entrant, self._game = entrant, game
        try:
            self._bot: Bot = entrant.create(seed)
        except FAULTS as error:
            raise self._crash(error) from error

    def move(self, view: View) -> Move:
        assert view.asked
        try:
            answer = str(self._bot.choose(view))
        except FAULTS as error:
            raise self._crash(error) from error
        try:
            return legal.find(answer, view.asked, view.seating)
        except IllegalMove as error:
            raise BotError(f"{self._entrant.name} played {quote(answer)} in {self._game}: {error}") from None

    def _crash(self, error: BaseException) -> BotError:
        fault = describe(error, self._entrant.kind.__module__)
        return BotError(f"{self._entrant.name} crashed in {self._game}: {fault}")


def _play_out(game: Game, players: Sequence[_Player], tally: Tally) -> str:
    """Puts every coin that moves down to the act in progress, and returns the last act to take from the treasury."""
    act, last_taking, actor, spots = "", "", 0, Seating.of(len(players)).spots
    while (seat := game.to_act) is not None:
        move, before = players[seat].move(game.view(seat)), game.coins
        if move.word in ACTS:
            act, actor = str(move.word), seat
            tally.uses[act] += 1
            tally.true[act] += game.cards[spots[seat]] == (move.character if isinstance(move, moves.Claim) else act)
        elif isinstance(move, moves.Challenge):
            tally.challenged[act] += 1
        game.play(move)
        if (after := game.coins) != before:
            earned = after[actor] - before[actor]
            tally.earned[act] += earned
            tally.rivals_lost[act] += sum(before) - sum(after) + earned
            last_taking = act if sum(after) > sum(before) else last_taking
    return last_taking
