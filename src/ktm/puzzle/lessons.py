"""The lessons' positions, in the order in which they are taught. Most have two cases, which a learner meets in turn.

Each states its own answer, and tests/puzzle/ proves it in every layout that the learner cannot rule out.

To add a lesson, write its script here and its proof there, name it in puzzle.py and web/src/table/lessons.ts, and add
its `puzzle.kind.*` and `puzzle.why.*` phrases.
"""

from collections.abc import Callable, Mapping
from itertools import combinations
from typing import TypeAlias

from ktm.game import moves
from ktm.game.cards import Character, Direction, Spot, rotated
from ktm.game.events import Question
from ktm.game.open_game import OpenGame
from ktm.game.seating import Seat
from ktm.puzzle.believe import believe_or_not
from ktm.puzzle.chance import Chance
from ktm.puzzle.generator import draw_rivals, generate, seated, sure_win_in
from ktm.puzzle.plan import Ending, Level, deal_with, origins
from ktm.puzzle.puzzle import Kind, Puzzle

KING, THIEF, MINISTER, EXECUTIONER, SHERIFF, PEASANT = Character
A, B, C, D, E, F = Spot
YOU, NEXT, LAST = range(3)
_SPOT = (A, C, E)
_UNOWNED = (B, D, F)
_ROTATIONS = [moves.Rotate(direction) for direction in Direction]
_BRINGS_YOU = {rotated(tuple(Spot), move.direction)[A]: move for move in _ROTATIONS}

_Step: TypeAlias = moves.Move | str | tuple[Seat, str]
"""A turn, or a seat with its answer to a claim or a call. Everyone else passes."""


def _staged(
    chance: Chance,
    starter: Seat,
    cards: Mapping[Spot, Character],
    looks: Mapping[Seat, Spot],
    *turns: _Step,
    until: Question = Question.TURN,
) -> OpenGame:
    """A game of three, up to that question to the learner. The other cards and looks are drawn."""
    game = OpenGame(seated(draw_rivals(len(_SPOT), chance), YOU), starter=starter, deal=deal_with(cards, chance))
    for seat in (*range(starter, len(_SPOT)), *range(starter)):
        game.play(moves.Look(looks.get(seat, chance.pick(_UNOWNED))))
    for step in turns:
        if isinstance(step, tuple):
            _pass_until(game, Question.CALL if step[1] == "yes-sir" else Question.CHALLENGE, step[0])
            game.play(step[1])
        else:
            _pass_until(game, Question.TURN)
            game.play(step)
    _pass_until(game, until, YOU)
    return game


def _pass_until(game: OpenGame, question: Question, seat: Seat | None = None) -> None:
    while (asked := game.view(None).asked) and not (asked.question is question and seat in (None, asked.seat)):
        game.play(moves.Pass())


def _two_rotations(chance: Chance, source: Spot, target: Spot) -> tuple[moves.Rotate, ...]:
    pairs = [(first, second) for first in _ROTATIONS for second in _ROTATIONS]
    return chance.pick([pair for pair in pairs if origins(pair)[target] == source])


def _moved_on(chance: Chance, seen: Character, proved: Character, source: Spot) -> OpenGame:
    """You see C's card, and E's is proved. Then two rotations bring you the one from `source`."""
    turns: tuple[_Step, ...] = proved, (NEXT, "challenge"), *_two_rotations(chance, source, A), "peek"
    return _staged(chance, LAST, {C: seen, E: proved}, {YOU: C}, *turns)


def _after_a_peek(chance: Chance, own: Character, rival: Seat, card: Character, *answers: _Step) -> OpenGame:
    """You see a rival's card and your own. That rival claims it, and the other peeks."""
    turns = (card, *answers, "peek") if rival == NEXT else ("peek", card, *answers)
    return _staged(chance, YOU, {A: own, _SPOT[rival]: card}, {YOU: _SPOT[rival]}, "peek", *turns)


def _other(rival: Seat) -> Seat:
    return NEXT + LAST - rival


def _follow(chance: Chance, _: bool) -> Puzzle:
    seen, now, _third = chance.shuffled(_UNOWNED)
    game = _staged(chance, NEXT, {seen: KING}, {YOU: seen}, *_two_rotations(chance, seen, now))
    return Puzzle.at(game, [str(_BRINGS_YOU[now])], "brings_king", KING)


def _claim(chance: Chance, is_second: bool) -> Puzzle:
    own, other = (KING, THIEF) if is_second else (THIEF, KING)
    game = _moved_on(chance, own, other, C) if chance.one_in(2) else _moved_on(chance, other, own, E)
    return Puzzle.at(game, [str(own)], "own_card", own)


def _catch(chance: Chance, is_second: bool) -> Puzzle:
    return believe_or_not(Level(players=3, turns=2, rotations=2), chance, is_true=is_second)


def _executioner(chance: Chance, is_second: bool) -> Puzzle:
    victim, card = (NEXT, KING) if is_second else (chance.pick((NEXT, LAST)), chance.pick((KING, THIEF)))
    game = _moved_on(chance, EXECUTIONER, card, C) if is_second else _after_a_peek(chance, EXECUTIONER, victim, card)
    return Puzzle.at(game, [str(moves.Executioner(_SPOT[victim], card))], "known_victim", card, victim)


def _bet(chance: Chance, is_second: bool) -> Puzzle:
    own, seen, wrong, *_ = chance.shuffled(card for card in Character if card is not EXECUTIONER)
    look, elsewhere, _third = chance.shuffled(_UNOWNED)
    cards = {A: own, look: seen, C if is_second else elsewhere: EXECUTIONER}
    claim = moves.Executioner(A, wrong if is_second else own)
    game = _staged(
        chance, YOU, cards, {YOU: look, NEXT: look if is_second else A}, "peek", claim, until=Question.CHALLENGE
    )
    if is_second:
        return Puzzle.at(game, ["pass"], "guess_misses", own, NEXT)
    return Puzzle.at(game, ["challenge"], "guess_hits", own, NEXT)


def _bluff(chance: Chance, is_second: bool) -> Puzzle:
    hidden, proved = (KING, THIEF) if is_second else (THIEF, KING)
    yours, first, second = chance.shuffled(_UNOWNED)
    cards, looks = {yours: hidden, E: proved, first: EXECUTIONER}, {YOU: yours, NEXT: first, LAST: second}
    game = _staged(chance, LAST, cards, looks, proved, (NEXT, "challenge"))
    return Puzzle.at(game, [str(hidden)], "unseen_card", hidden, LAST)


def _call(chance: Chance, is_second: bool) -> Puzzle:
    """The first bluff stands, and the second is caught."""
    king, (minister, seen, _third) = chance.pick((NEXT, LAST)), chance.shuffled(_UNOWNED)
    looks = {YOU: _SPOT[king], king: seen, _other(king): A if is_second else seen}
    game = _staged(chance, king, {_SPOT[king]: KING, minister: MINISTER}, looks, KING, until=Question.CALL)
    return Puzzle.at(game, ["yes-sir"], "free_coin", MINISTER, king)


def _shuffle(chance: Chance, is_second: bool) -> Puzzle:
    king = NEXT if is_second else chance.pick((NEXT, LAST))
    if is_second:
        game = _moved_on(chance, MINISTER, KING, C)
    else:
        game = _after_a_peek(chance, MINISTER, king, KING, (_other(king), "challenge"))
    shuffles = [str(moves.Minister(*pair)) for pair in combinations(Spot, 2) if _SPOT[king] in pair]
    return Puzzle.at(game, shuffles, "hides_king", KING, king)


def _peasant(chance: Chance, is_second: bool) -> Puzzle:
    if is_second:
        return generate(Level(players=3, turns=5, rotations=2), Ending(PEASANT, is_drained=False), chance)
    proved = chance.pick((KING, THIEF))
    turns = "peek", "peek", proved, (NEXT, "challenge")
    return sure_win_in(_staged(chance, YOU, {A: PEASANT, E: proved}, {YOU: C}, *turns))


def _spoil(chance: Chance, is_second: bool) -> Puzzle:
    """The Peasant comes to know all three cards. The second time, the cards move after you have seen him."""
    proof = THIEF, (NEXT, "challenge")
    if is_second:
        look = chance.pick(_UNOWNED)
        rotation = next(move for move in _ROTATIONS if origins([move])[C] == look)
        dealt_to = origins([rotation])
        cards, looks = {look: PEASANT, dealt_to[E]: THIEF}, {YOU: look, NEXT: dealt_to[A]}
        game = _staged(chance, YOU, cards, looks, rotation, "peek", *proof)
    else:
        game = _staged(chance, NEXT, {C: PEASANT, E: THIEF}, {YOU: C, NEXT: A}, "peek", *proof)
    return Puzzle.at(game, list(map(str, _ROTATIONS)), "peasant_knows_all", PEASANT, NEXT)


def _ending(chance: Chance, is_second: bool) -> Puzzle:
    """You are the Minister, and the King leaves one coin."""
    if is_second:
        look = chance.pick(_UNOWNED)
        rotation = _BRINGS_YOU[look]
        cards = {look: MINISTER, origins([rotation])[E]: KING}
        game = _staged(chance, LAST, cards, {YOU: look}, rotation, KING, "peek", KING, until=Question.CALL)
        return Puzzle.at(game, ["yes-sir"], "ends_ahead", MINISTER, LAST)
    king = chance.pick((NEXT, LAST))
    turns = KING, ((king + 1) % len(_SPOT), "yes-sir"), "peek", "peek", KING
    game = _staged(chance, king, {A: MINISTER, _SPOT[king]: KING}, {YOU: _SPOT[king]}, *turns, until=Question.CALL)
    return Puzzle.at(game, ["pass"], "ends_behind", MINISTER, king)


def _refill(chance: Chance, is_second: bool) -> Puzzle:
    """The King is true. The first time, he would take the last coins."""
    king = chance.pick((NEXT, LAST))
    turns = KING, *(("peek", "peek") if is_second else (THIEF, THIEF)), KING
    game = _staged(chance, king, {_SPOT[king]: KING}, {YOU: _SPOT[king]}, *turns, until=Question.CHALLENGE)
    if is_second:
        return Puzzle.at(game, ["pass"], "coins_remain", KING, king)
    return Puzzle.at(game, ["challenge"], "refills", KING, king)


LESSONS: dict[Kind, Callable[[Chance, bool], Puzzle]] = {
    "follow": _follow,
    "claim": _claim,
    "catch": _catch,
    "executioner": _executioner,
    "bet": _bet,
    "bluff": _bluff,
    "call": _call,
    "shuffle": _shuffle,
    "peasant": _peasant,
    "spoil": _spoil,
    "ending": _ending,
    "refill": _refill,
}
_TWO_ANSWERS = {"catch", "bet", "ending", "refill"}


def is_second_case(lesson: Kind, number: int) -> bool:
    """Each pair of positions has both cases, and a miss leads to the next pair.

    Where there are just two answers, those later pairs come in either order, or a miss would give the next answer away.
    """
    pair, place = divmod(number, 2)
    is_swapped = lesson in _TWO_ANSWERS and pair > 0 and Chance(f"order of {lesson} {pair}").one_in(2)
    return bool(place) != is_swapped
