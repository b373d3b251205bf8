"""The moves that answer each question, and why any other does not."""

from functools import cache
from itertools import combinations, permutations

from ktm.game import moves
from ktm.game.cards import Character, Direction, Spot
from ktm.game.events import CHALLENGE, TURN, Asked, Barred, Question
from ktm.game.moves import IllegalMove, Move
from ktm.game.notation import either, parse
from ktm.game.rules import Rules
from ktm.game.seating import Seat, Seating
from ktm.game.view import View


def ask(question: Question, seat: Seat, players: int, rules: Rules, coins: int, just_rotated: bool = False) -> Asked:
    """The question, with the moves that are open to a seat that holds `coins`."""
    barred: Barred = ()
    if question is CHALLENGE:
        if rules.must_afford and coins < rules.challenge_cost:
            barred += (("challenge", _too_poor("a wrong challenge", rules.challenge_cost, coins)),)
    elif question is TURN:
        if just_rotated and not rules.repeat_rotation:
            barred += (("rotate", "you rotated on your last turn, and the house rules forbid twice in a row"),)
        if coins < rules.peek_cost:
            barred += (("peek", _too_poor("a peek", rules.peek_cost, coins)),)
        if rules.must_afford and coins < rules.peasant_fine:
            barred += (("peasant", _too_poor("failing as the Peasant", rules.peasant_fine, coins)),)
    return _asked(question, seat, players, rules.minister_knows, barred)


def answers(view: View, seat: Seat) -> Asked:
    """The open question as it would be put to `seat`, if all before it passed. Any view of the game will do."""
    assert view.asked
    if seat == view.asked.seat:
        return view.asked
    return ask(view.asked.question, seat, len(view.players), view.rules, view.coins[seat])


@cache
def _too_poor(what: str, price: int, coins: int) -> str:
    return f"{what} costs {price} coin{'s' * (price > 1)}, and you have {coins or 'none'}"


@cache
def _asked(question: Question, seat: Seat, players: int, minister_knows: bool, barred: Barred) -> Asked:
    options = _options(question, seat, Seating.of(players), minister_knows)
    return Asked(seat, question, tuple(move for move in options if move.word not in dict(barred)), barred)


def _options(question: Question, seat: Seat, seating: Seating, minister_knows: bool) -> list[Move]:
    match question:
        case Question.LOOK:
            return [moves.Look(spot) for spot in Spot if spot != seating.spots[seat]]
        case Question.TURN:
            victims = seating.other_spots(seat)
            secrets = (True, False) if minister_knows else (None,)
            return [
                *map(moves.Rotate, Direction),
                moves.Peek(),
                moves.King(),
                moves.Thief(),
                *(moves.Minister(*pair, swap) for pair in combinations(Spot, 2) for swap in secrets),
                *(moves.Executioner(victim, guess) for victim in victims for guess in Character),
                *map(moves.Sheriff, victims),
                moves.Peasant(),
            ]
        case Question.CHALLENGE:
            return [moves.Challenge(), moves.Pass()]
        case Question.CALL:
            return [moves.YesSir(), moves.Pass()]
        case Question.NAME:
            others = [character for character in Character if character is not Character.PEASANT]
            return [moves.Name(names) for names in permutations(others, len(seating) - 1)]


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
    if reason := dict(asked.barred).get(move.word):
        return reason
    own = seating.spots[asked.seat]
    match asked.question, move:
        case Question.LOOK, moves.Look():
            return f"you may not look at your own card; choose {either(spot.name for spot in Spot if spot != own)}"
        case Question.TURN, moves.Minister(first, second) if first == second:
            return "the Minister shuffles two different spots"
        case Question.TURN, moves.Minister(swap=None):
            return 'with minister_knows, end the move with "swap" or "keep"'
        case Question.TURN, moves.Minister():
            return 'the shuffle is blind without minister_knows: leave out "swap" or "keep"'
        case Question.TURN, moves.Executioner(victim) | moves.Sheriff(victim):
            fault = "you may not name yourself" if victim == own else f"nobody sits at {victim.name}"
            return f"{fault}; choose {either(spot.name for spot in seating.other_spots(asked.seat))}"
        case Question.NAME, moves.Name():
            return f"name {len(seating) - 1} different characters, one for each other player, and never the Peasant"
    return _EXPECTED[asked.question]
