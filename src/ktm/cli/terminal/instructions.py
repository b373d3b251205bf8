"""The words that tell the player what they can do."""

from collections.abc import Sequence
from dataclasses import asdict

from rich.text import Text

from ktm.cli.house_rules import describe_changes
from ktm.cli.phrases import coins, listed
from ktm.cli.terminal.colours import coloured
from ktm.game import moves
from ktm.game.cards import Character, Spot
from ktm.game.events import Question
from ktm.game.notation import either
from ktm.game.previews import purses_after
from ktm.game.rules import AMOUNTS, Rules
from ktm.game.view import View

_GOAL = "Be the richest when the treasury is empty. You are whichever card lies on your spot, so watch them move."

_HELP = """\
Your character is the card on your spot right now, and you may not look at it
for free. The richest player wins when the treasury is empty. On your turn:

  rotate left         All cards move: left (clockwise), right or across.
  peek                Pay {peek_cost} to see your own card.
  king                Take {king_takes} from the treasury. A Minister may answer for {answer_takes}.
  thief               Take {theft} from each neighbour.
  minister A D        Shuffle two cards out of sight.
  executioner C king  If the player at C is the King, take all their coins.
  sheriff C           The others pay {tax} to the treasury, and C pays {higher_tax}.
  peasant             Show your card, and name everyone else's. If all are
                      right, take the treasury. If not, pay {peasant_fine}.

You may claim any character, truly or not. Whoever challenges sees the card.
A false claim comes to nothing, and a wrong challenge costs {challenge_cost}.

Shorten any word: "r l", "k", "e c k", "c" to challenge, "p" to pass."""


def help_page(rules: Rules, *more: str) -> list[Text]:
    """It ends with the house rules that differ, so `_HELP` need only tell the published game."""
    amounts = AMOUNTS | asdict(rules)
    page = _HELP.format(**amounts, higher_tax=amounts["tax"] + rules.sheriff_extra)
    return [*map(coloured, [*page.splitlines(), *more]), *map(Text, describe_changes(rules))]


def welcome(rules: Rules) -> list[Text]:
    return [Text(_GOAL), *map(Text, describe_changes(rules))]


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
        case Question.CALL if view.claim:
            after = purses_after(view, view.seat, moves.YesSir())
            reward = coins(after[view.seat] - view.coins[view.seat])
            return [_ask(f"Will you claim the Minister, for {reward}?", "yes-sir or pass")]
        case Question.NAME:
            example = " ".join(list(Character)[: len(others)])
            order = listed(f"{names[other]} ({spots[other].name})" for other in others)
            return [_ask(f"Name {order}, in that order, as in:", f"name {example}")]
    words, victim = {move.word for move in view.asked.moves}, spots[view.seating.after(view.seat)].name
    minister = "minister A D" + " swap|keep" * view.rules.minister_knows
    claims = ["king", "thief", minister, f"executioner {victim} king", f"sheriff {victim}", "peasant"]
    moving, claims = (
        [choice for choice in choices if choice.split()[0] in words]
        for choices in (["rotate left|right|across", "peek"], claims)
    )
    return [_ask("Your turn:", ", ".join([*moving, "or claim" if moving else "claim"])), coloured("  ".join(claims))]


def _ask(question: str, choices: str) -> Text:
    return Text.assemble(coloured(question, "bold"), " ", coloured(choices))
