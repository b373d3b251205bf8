"""A seat's odds, as `learning` memory shows them."""

from collections.abc import Iterator

from rich.text import Text

from ktm.cli.terminal.colours import coloured
from ktm.game.cards import Character, Spot
from ktm.game.view import View
from ktm.odds import chances


def likeliest_cards(view: View) -> dict[Spot, str]:
    """A label for each card that has one or two likeliest characters."""
    faces = {}
    for spot, row in zip(Spot, chances(view), strict=True):
        likeliest = [card for card, chance in zip(Character, row, strict=True) if chance > row.max() - 1e-9]
        if len(likeliest) == 1:
            faces[spot] = likeliest[0].title() + ("" if row.max() == 1 else f" {min(row.max(), 0.99):.0%}")
        elif len(likeliest) == 2:
            faces[spot] = f"{'/'.join(card.title()[:4] for card in likeliest)} {row.max():.0%}"
    return faces


def odds_page(view: View) -> Iterator[Text]:
    yield coloured("  " + "".join(f"{character.title():>12}" for character in Character), "bold")
    for spot, row in zip(Spot, chances(view), strict=True):
        yield Text(f"{spot.name} " + "".join(f"{chance:>12.0%}" if chance else f"{'-':>12}" for chance in row))
