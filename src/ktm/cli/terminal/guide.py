"""The words that tell the player what they can do."""

from collections.abc import Sequence

from rich.text import Text

from ktm.cli.narration import listed
from ktm.cli.terminal.ring import coloured
from ktm.game.cards import Character, Spot
from ktm.game.events import Question
from ktm.game.notation import either
from ktm.game.rules import Rules
from ktm.game.view import View

COMMANDS = {"table": "help  log  quit", "relaxed": "help  hint  log  quit", "learning": "help  hint  log  odds  quit"}
_GOAL = "Be the richest when the treasury runs dry. You are whichever card lies on your spot, so watch them move."

_HELP = """\
Your character is the card on your spot right now, and you may not look at it
for free. The richest player wins when the treasury is empty. On your turn:

  rotate left         All cards move: left (clockwise), right or across.
  peek                Pay 1 to see your own card.
  king                Take 3 from the treasury. A Minister may answer for 1.
  thief               Take 1 from each neighbour.
  minister A D        Shuffle two cards out of sight.
  executioner C king  If the player at C is the King, take all their coins.
  sheriff C           The others pay 1 to the treasury, and C pays 2.
  peasant             Show your card, and name everyone else's. If all are
                      right, take the treasury. If not, pay 2.

You may claim any character, truly or not. Whoever challenges sees the card.
A false claim comes to nothing, and a wrong challenge costs 1.

Shorten any word: "r l", "k", "e c k", "c" to challenge, "p" to pass.
Also: hint, log, odds, and quit, which keeps the game for later."""


def help_page(rules: Rules) -> list[Text]:
    return [*map(coloured, _HELP.splitlines()), *_house_rules(rules)]


def welcome(rules: Rules) -> list[Text]:
    return [Text(_GOAL), *_house_rules(rules)]


def _house_rules(rules: Rules) -> list[Text]:
    changes = {
        'the Minister secretly adds "swap" or "keep"': rules.minister_knows,
        f"a false claim that is caught costs {rules.bluff_fine}": rules.bluff_fine,
        "nobody rotates on two turns in a row": not rules.repeat_rotation,
        f"the game ends after round {rules.round_limit}": rules.round_limit != Rules().round_limit,
    }
    chosen = [change for change, applies in changes.items() if applies]
    return [Text(f"House rules: {'; '.join(chosen)}.")] if chosen else []


def question(view: View, names: Sequence[str]) -> list[Text]:
    if view.asked is None or view.seat is None:
        return []
    spots, others = view.seating.spots, view.seating.others(view.seat)
    match view.asked.question:
        case Question.LOOK:
            choices = either(spot.name for spot in Spot if spot != spots[view.seat])
            return [_ask("Look at any one card but your own:", f"look {choices}")]
        case Question.CHALLENGE if view.claim:
            claimant, card = names[view.claim.seat], view.claim.claim.character.title()
            return [_ask(f"Will you challenge {claimant}'s claim to be the {card}?", "challenge or pass")]
        case Question.CALL:
            return [_ask("Will you claim the Minister, for 1 coin?", "yes-sir or pass")]
        case Question.NAME:
            example = " ".join(list(Character)[: len(others)])
            order = listed(f"{names[other]} ({spots[other].name})" for other in others)
            return [_ask(f"Name {order}, in that order, as in:", f"name {example}")]
    words, victim = {move.word for move in view.asked.moves}, spots[view.seating.after(view.seat)].name
    moving = ["rotate left|right|across"] * ("rotate" in words) + ["peek"] * ("peek" in words)
    minister = "minister A D" + " swap|keep" * view.rules.minister_knows
    claims = ["king", "thief", minister, f"executioner {victim} king", f"sheriff {victim}", "peasant"]
    return [_ask("Your turn:", ", ".join([*moving, "or claim" if moving else "claim"])), coloured("  ".join(claims))]


def _ask(question: str, choices: str) -> Text:
    return Text.assemble(coloured(question, "bold"), " ", coloured(choices))
