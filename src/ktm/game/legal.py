"""The moves that answer each question, and why any other does not."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, permutations

from ktm.game import moves
from ktm.game.cards import Character, Direction, Spot
from ktm.game.events import Asked, Question
from ktm.game.moves import IllegalMove, Move
from ktm.game.notation import either, parse
from ktm.game.seating import Seat, Seating


@cache
def ask(question: Question, seat: Seat, players: int) -> Asked:
    """Any question but a turn."""
    options: list[Move]
    match question:
        case Question.LOOK:
            options = [moves.Look(spot) for spot in Spot if spot != Seating.of(players).spots[seat]]
        case Question.CHALLENGE:
            options = [moves.Challenge(), moves.Pass()]
        case Question.CALL:
            options = [moves.YesSir(), moves.Pass()]
        case _:
            others = [character for character in Character if character is not Character.PEASANT]
            options = [moves.Name(names) for names in permutations(others, players - 1)]
    return Asked(seat, question, tuple(options))


@cache
def ask_turn(seat: Seat, players: int, may_rotate: bool, may_peek: bool, minister_knows: bool) -> Asked:
    seating = Seating.of(players)
    victims = [seating.spots[other] for other in seating.others(seat)]
    secrets = (True, False) if minister_knows else (None,)

    def options() -> Iterator[Move]:
        if may_rotate:
            yield from map(moves.Rotate, Direction)
        if may_peek:
            yield moves.Peek()
        yield moves.King()
        yield moves.Thief()
        yield from (moves.Minister(*pair, swap) for pair in combinations(Spot, 2) for swap in secrets)
        yield from (moves.Executioner(victim, guess) for victim in victims for guess in Character)
        yield from map(moves.Sheriff, victims)
        yield moves.Peasant()

    return Asked(seat, Question.TURN, tuple(options()))


_EXPECTED = {
    Question.LOOK: 'the opening looks come first, such as "look D"',
    Question.TURN: "it is a turn: rotate, peek or claim a character",
    Question.CHALLENGE: 'a claim is open: answer "challenge" or "pass"',
    Question.CALL: 'the King has called: answer "yes-sir" or "pass"',
    Question.NAME: 'the Peasant must name the other players, such as "name king thief"',
}


def find(text: str, asked: Asked, seating: Seating) -> Move:
    """The move among `asked.moves` that the text stands for. Raises IllegalMove if there is none."""
    if found := asked.by_notation.get(text):
        return found
    if (move := parse(text)) not in asked.moves:
        raise IllegalMove(_why_not(move, asked, seating))
    return move


def _why_not(move: Move, asked: Asked, seating: Seating) -> str:
    own = seating.spots[asked.seat]
    match asked.question, move:
        case Question.LOOK, moves.Look():
            return f"you may not look at your own card; choose {either(spot.name for spot in Spot if spot != own)}"
        case Question.TURN, moves.Rotate():
            return "you rotated on your last turn, and the house rules forbid twice in a row"
        case Question.TURN, moves.Peek():
            return "a peek costs 1 coin, and you have none"
        case Question.TURN, moves.Minister(first, second) if first == second:
            return "the Minister shuffles two different spots"
        case Question.TURN, moves.Minister(swap=None):
            return 'with minister_knows, end the move with "swap" or "keep"'
        case Question.TURN, moves.Minister():
            return 'the shuffle is blind without minister_knows: leave out "swap" or "keep"'
        case Question.TURN, moves.Executioner(victim) | moves.Sheriff(victim):
            fault = "you may not name yourself" if victim == own else f"nobody sits at {victim.name}"
            return f"{fault}; choose {either(spot.name for spot in seating.spots if spot != own)}"
        case Question.NAME, moves.Name():
            return f"name {len(seating) - 1} different characters, one for each other player, and never the Peasant"
    return _EXPECTED[asked.question]
