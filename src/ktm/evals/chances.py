"""Finding the chances in a reply."""

import re

from ktm.game.cards import Spot
from ktm.text.reading import answer_in

_ONE_SPOT = r"\[[^\[\],;]{1,20}\]"
_EACH_IN_BRACKETS = re.compile(rf"{_ONE_SPOT}(?:(?:[\s,;*`-]|and){{0,12}}{_ONE_SPOT})+")
_LATEX_FRACTION = re.compile(r"\\d?frac\{(\d+)\}\{(\d+)\}")
_FILLER = re.compile(r"\b(?:SPOT|ON|AT|AND|ANSWER|FINAL|(?:ALL )?(?:OTHERS|ELSEWHERE)\W{0,4}0(?:\.0+)?(?![.,]?\d))\b")
_SPOT = r"\b(?P<spot>[A-F])\b"
_AMOUNT = r"(?P<amount>(?:0,|\d{0,9}\.)?\d{1,20})(?: ?[/⁄] ?(?P<divisor>[1-9]\d{0,9})| ?\\?(?P<percent>%))?"
_ORDERS = [re.compile(rf"{first}[\W_]{{0,8}}?{second}") for first, second in ((_SPOT, _AMOUNT), (_AMOUNT, _SPOT))]


def read_chances(reply: str) -> list[float] | None:
    """For spots A to F, scaled to add up to 1. A letter alone is certain. None unless every word and number is read."""
    reply = _LATEX_FRACTION.sub(r"\1/\2", reply)
    reply = _EACH_IN_BRACKETS.sub(lambda run: "[" + re.sub(r"[\[\]]", " ", run[0]) + "]", reply)
    answer, chances = _FILLER.sub(" ", answer_in(reply).upper()), dict.fromkeys(Spot, 0.0)
    if (letter := re.sub(r"[\W_]", "", answer)) in Spot.__members__:
        chances[Spot[letter]] = 1
    elif len(amounts := answer.split(",")) == len(Spot) and not re.search("[A-Z]", answer):
        answer = "; ".join(f"{spot.name} {amount}" for spot, amount in zip(Spot, amounts, strict=True))
    order = next((order for order in _ORDERS if not re.search(r"[^\W_]", order.sub("", answer))), None)
    for found in order.finditer(answer) if order else ():
        whole = 100 if found["percent"] else int(found["divisor"] or 1)
        chances[Spot[found["spot"]]] = float(found["amount"].replace(",", ".")) / whole
    return [chance / total for chance in chances.values()] if (total := sum(chances.values())) else None
