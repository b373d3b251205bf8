"""In a game that was lost to a sure win: the last moment at which somebody could have stopped it."""

from collections.abc import Iterator, Sequence
from copy import copy

from ktm.bots.moment import LIKELY
from ktm.game import moves
from ktm.game.cards import Spot, rotated
from ktm.game.events import Question
from ktm.game.moves import Move
from ktm.game.notation import parse
from ktm.game.open_game import OpenGame
from ktm.game.record import Record
from ktm.game.seating import Seat
from ktm.odds import chances
from ktm.odds.layouts import COLUMN
from ktm.review.findings import Advice, PointKind, TurningPoint
from ktm.review.turns import Decision, Turn, would_win


def last_chance(
    record: Record, turns: Sequence[Turn], advice: Sequence[Advice], winners: Sequence[Seat]
) -> Iterator[TurningPoint]:
    """At most one point, and none if the chance was a stand-in's."""
    winner = turns[-1].seat
    if winner is None or not (win := turns[-1].sure_win) or tuple(winners) != (winner,):
        return
    advised = {each["move"]: parse(each["best"]) for each in advice}
    numbers = range(len(turns) - 1)[1:][-len(record.players) :]
    games = _games_before(record, turns[numbers[0]].decisions[0].index) if numbers else {}
    for number in reversed(numbers):
        if not would_win(games[turns[number + 1].decisions[0].index].view(winner)):
            break
        for made in reversed(turns[number].decisions):
            if made.seat == winner or made.index not in advised:
                continue
            options = (move for move in (advised[made.index], *made.view.legal_moves()) if move != made.move)
            if stop := next((move for move in options if _stops(games[made.index], made, move, winner)), None):
                kind: PointKind = "last_chance" if _could_see(made, winner, win) else "hidden_chance"
                if not made.stand_in:
                    yield {"turn": number, "kind": kind, "seat": made.seat, "move": stop.notation}
                return
    yield {"turn": len(turns) - 1, "kind": "unstoppable", "seat": winner, "move": None}


def _games_before(record: Record, first: int) -> dict[int, OpenGame]:
    """The game just before each move from `first` on."""
    game, shuffles, games = OpenGame.dealt_as(record), iter(record.shuffles), {}
    for index, move in enumerate(record.moves):
        if index >= first:
            games[index] = copy(game)
        game.play_recorded(move, shuffles)
    return games


def _could_see(made: Decision, winner: Seat, win: Move) -> bool:
    """Whether the player's own odds put the winning card with the winner, as their move left the cards."""
    if not isinstance(win, moves.Claim | moves.Peasant):
        return True
    spot = made.view.spots[winner]
    if isinstance(made.move, moves.Rotate):
        spot = rotated(tuple(Spot), made.move.direction)[spot]
    return bool(chances(made.view)[spot, COLUMN[win.character]] >= LIKELY)


def _stops(before: OpenGame, made: Decision, move: Move, winner: Seat) -> bool:
    """If everyone else then passes. A false claim does not count, for it could be challenged."""
    if isinstance(move, moves.Peasant | moves.Name) or (isinstance(move, moves.Claim) and move.character != made.card):
        return False
    game = copy(before)
    game.play(move)
    while (asked := game.view(winner).asked) and asked.question is not Question.TURN:
        game.play(moves.Pass())
    if game.shuffling:
        game.shuffle(False)
    return made.seat in game.winners if game.winners else not would_win(game.view(winner))
