"""The table, drawn in 80 columns with the player's own spot at the bottom."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rich.text import Text

from ktm.cli.terminal.colours import coloured
from ktm.game.cards import Spot
from ktm.game.seating import Seat
from ktm.game.view import View

HEIGHT = 11
WIDTH = 79
NAME_WIDTH = 12
IN_ASCII = dict(zip("╭╮╰╯─│░●↑↓", "++++-|:o^v", strict=True))

_CARD = 17
_MIDDLE = WIDTH // 2
_PLACES = ((8, 31), (6, 13), (2, 13), (0, 31), (2, 49), (6, 49))
"""The row and the column of each card, clockwise from the bottom."""


def draw(view: View, names: Sequence[str], faces: Mapping[Spot, str], notes: Sequence[str]) -> Text:
    """A card with no entry in `faces` is face down. `notes` go in the corners."""
    pieces: defaultdict[int, list[tuple[int, Text]]] = defaultdict(list)

    def put(row: int, column: int, text: Text, *, align: float = 0) -> None:
        pieces[row].append((column - int(align * text.cell_len), text))

    spots, in_focus = view.seating.spots, view.winners or ((view.claim.seat,) if view.claim else (view.to_act,))
    for step, (row, column) in enumerate(_PLACES):
        spot = Spot((spots[view.seat or 0] + step) % len(Spot))
        seat = spots.index(spot) if spot in spots else None
        style = "dim" if seat is None else "bold" if seat in in_focus else ""
        for down, line in enumerate(_card(spot, faces.get(spot), style)):
            put(row + down, column, line)
        if seat is not None:
            name = Text(_label(view, names, seat), "bold reverse" if seat in in_focus else "bold")
            for down, line in enumerate((name, _purse(view.coins[seat], 8)), step in (0, 1, 5)):
                is_left = step in (1, 2)
                put(row + down, column - 1 if is_left else column + _CARD + 1, line, align=is_left)
    put(4, _MIDDLE + 1, Text("Treasury", "bold"), align=0.5)
    put(5, _MIDDLE + 1, _purse(view.treasury, 12), align=0.5)
    put(6, _MIDDLE + 1, Text(f"round {view.round}" if view.round else "", "dim"), align=0.5)
    put(5, 18, Text("↑ left", "dim"))
    put(5, 54, Text("left ↓", "dim"))
    for row, note in zip((0, HEIGHT - 1), notes, strict=False):
        put(row, 0, Text(note, "dim"))
    return Text("\n").join(_row(pieces[row]) for row in range(HEIGHT))


def in_words(view: View, names: Sequence[str], faces: Mapping[Spot, str]) -> Text:
    players = enumerate(zip(view.spots, view.coins, strict=True))
    purses = ", ".join(f"{_label(view, names, seat)} ({spot.name}) {coins}" for seat, (spot, coins) in players)
    cards = ", ".join(f"{spot.name} {face}" for spot, face in sorted(faces.items()))
    return coloured(f"Coins: {purses}; treasury {view.treasury}." + (f"\nCards: {cards}." if cards else ""))


def _label(view: View, names: Sequence[str], seat: Seat) -> str:
    return "You" if seat == view.seat else names[seat]


def _card(spot: Spot, face: str | None, style: str) -> list[Text]:
    inside = coloured(face.center(_CARD - 2), "bold") if face else Text("░" * (_CARD - 2), "dim blue")
    return [
        Text("╭" + f" {spot.name} ".center(_CARD - 2, "─") + "╮", style),
        Text.assemble(("│", style), inside, ("│", style)),
        Text("╰" + "─" * (_CARD - 2) + "╯", style),
    ]


def _purse(coins: int, room: int) -> Text:
    return Text.assemble(("●" * min(coins, room), "bold yellow"), f" {coins}" if coins else "no coins")


def _row(pieces: list[tuple[int, Text]]) -> Text:
    row = Text()
    for column, text in sorted(pieces, key=lambda piece: piece[0]):
        row.append(" " * (column - row.cell_len))
        row.append(text)
    return row
