"""A view in words. They are not the screen's phrases, which lean on pictures and change with each release."""

from typing import Any

from ktm.game.cards import Character, Spot
from ktm.game.events import Asked, Question
from ktm.game.notation import quote
from ktm.game.rules import HOUSE_RULES, changed_rules
from ktm.game.seating import Seat
from ktm.game.view import View, check_view

_ROTATIONS = {"left": "A to B", "right": "B to A", "across": "A to D"}
_QUESTIONS = {
    Question.LOOK: "which card to look at",
    Question.TURN: "for the move of this turn",
    Question.CHALLENGE: "whether to challenge the claim of {claim}",
    Question.CALL: 'whether to answer "Yes sir", which claims the Minister',
    Question.NAME: "to name the other players' characters",
}


def describe(view: View) -> str:
    """All that the seat has seen and heard, the coins, and the open question with its answers. It gives no odds."""
    asked = check_view(view).asked
    return f"{story(view)}\n\n{question_in_words(view, asked)}" if asked else story(view)


def story(view: View) -> str:
    """`describe`, up to the question."""
    seats, changed = range(len(view.players)), changed_rules(view.rules)
    places = ", ".join(f"{quote(view.players[seat])} is {_player(view, seat)}" for seat in seats)
    empty = [spot.name for spot in Spot if spot not in view.spots]
    lines = [
        "You are watching." if view.seat is None else f"You are {_player(view, view.seat)}.",
        f"Each player is called by the spot at which they sit: {places}.",
        *([f"Nobody sits at {', '.join(empty)}."] if empty else []),
        *(f"House rule: {HOUSE_RULES[name].meaning} Here: {value}." for name, value in changed.items()),
        "",
        *(_sentence(view, event) for event in view.history),
        "",
        f"Coins: {', '.join(f'{_player(view, seat)} has {view.coins[seat]}' for seat in seats)}.",
        f"The treasury has {view.treasury}.",
    ]
    return "\n".join(lines)


def _player(view: View, seat: Seat | None) -> str:
    return "the treasury" if seat is None else f"player {view.spots[seat].name}"


def _sentence(view: View, event: dict[str, Any]) -> str:
    who = _player(view, event.get("seat"))
    subject = who[0].upper() + who[1:]
    match event:
        case {"type": "dealt"}:
            return f"The cards are dealt, and {who} starts."
        case {"type": "turn", "round": number}:
            return f"\nRound {number}, the turn of {who}."
        case {"type": "looked", "spot": spot, "card": card}:
            return f"{subject} looks at the card on {spot}. You see that it is the {card.title()}."
        case {"type": "looked", "spot": spot}:
            return f"{subject} looks at the card on {spot}."
        case {"type": "rotated", "direction": direction}:
            return f"{subject} rotates all the cards {direction} ({_ROTATIONS[direction]}, and so on)."
        case {"type": "claimed", "character": character, "move": move}:
            return f"{subject} claims the {character.title()}{_aim(move)}."
        case {"type": "challenged"}:
            return f"{subject} challenges."
        case {"type": "judged", "character": character, "true": true}:
            return f"The claim is {str(true).lower()}: {who} {_has(true)} the {character.title()}."
        case {"type": "called"}:
            return f'{subject} calls "Who is the Minister?"'
        case {"type": "shuffled", "spots": [first, second]}:
            secret = {None: "", True: " You swapped them.", False: " You left them as they were."}[event.get("swapped")]
            return f"{subject} shuffles the cards on {first} and {second}.{secret}"
        case {"type": "guessed", "victim": victim, "guess": guess, "hit": hit}:
            return f"The guess {'hits' if hit else 'misses'}: {_player(view, victim)} {_has(hit)} the {guess.title()}."
        case {"type": "shown", "card": card}:
            return f"{subject} tries the Peasant, and shows all that their card is the {card.title()}."
        case {"type": "named", "seat": seat, "characters": characters, "right": right}:
            pairs = zip(view.seating.others(seat), characters, strict=True)
            names = ", ".join(f"{_player(view, other)} the {card.title()}" for other, card in pairs)
            return f"{subject} names {names}. {'All are right' if right else 'At least one is wrong'}."
        case {"type": "paid", "payments": payments}:
            moved = (f"{p['coins']} from {_player(view, p['payer'])} to {_player(view, p['payee'])}" for p in payments)
            return f"Coins move: {', '.join(moved)}."
        case {"type": "ended", "winners": winners}:
            return f"The game is over, and is won by {' and '.join(_player(view, seat) for seat in winners)}."
    raise NotImplementedError(f"the event {event['type']} has no words")


def _has(true: bool) -> str:
    return "has" if true else "does not have"


def _aim(move: str) -> str:
    match move.split():
        case ["minister", first, second]:
            return f", to shuffle {first} and {second}"
        case ["executioner", victim, guess]:
            return f", and guesses that player {victim} has the {guess.title()}"
        case ["sheriff", victim]:
            return f", and picks player {victim}"
    return ' by answering "Yes sir"' if move == "yes-sir" else ""


def question_in_words(view: View, asked: Asked) -> str:
    """To the seat that is asked, it also lists the answers."""
    claim = view.claim and f"{_player(view, view.claim.seat)} to be the {view.claim.claim.character.title()}"
    question = _QUESTIONS[asked.question].format(claim=claim)
    if asked.seat != view.seat:
        return f"Now {_player(view, asked.seat)} is asked {question}."
    answers = "\n".join(dict.fromkeys(_answer(view, asked.seat, str(move)) for move in asked.moves))
    return f"You are asked {question}. End your reply with one of these moves, in square brackets:\n{answers}"


def _answer(view: View, seat: Seat, move: str) -> str:
    """The many moves of one kind are given as one pattern."""
    others = ", ".join(spot.name for spot in view.seating.other_spots(seat))
    match move.split():
        case ["minister", _, _]:
            return "[minister X Y], where X and Y are two different spots"
        case ["minister", _, _, secret]:
            return f"[minister X Y {secret}], where X and Y are two different spots"
        case ["executioner", *_]:
            return f"[executioner X CHARACTER], where X is one of {others}, and CHARACTER one of {', '.join(Character)}"
        case ["name", *names]:
            return f"[name{' CHARACTER' * len(names)}], with different characters for {others} in order, and no peasant"
    return f"[{move}]"
