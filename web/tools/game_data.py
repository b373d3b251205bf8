"""Writes src/game.json: what the client needs of the rules before it has a table. It needs no other package."""

import json
from dataclasses import asdict
from pathlib import Path

from ktm.bots import LEVELS
from ktm.bots.ladder import LADDER
from ktm.game.cards import Direction, Spot, rotated
from ktm.game.rules import AMOUNTS, HOUSE_RULES, PRESETS
from ktm.game.seating import MAX_PLAYERS, MIN_PLAYERS
from ktm.table.faces import ANIMALS, PEOPLE
from ktm.table.pace import PACES, SECONDS

WEB = Path(__file__).parents[1]

data = {
    "ladder": LADDER,
    "levels": [level for level in LEVELS if level not in LADDER],
    "faces": {"people": PEOPLE, "animals": ANIMALS},
    "players": {"least": MIN_PLAYERS, "most": MAX_PLAYERS},
    "amounts": AMOUNTS,
    "house_rules": [{"name": rule.name, "values": rule.values and list(rule.values)} for rule in HOUSE_RULES.values()],
    "presets": {name: asdict(rules) for name, rules in PRESETS.items()},
    # For each pace, the seconds that one scene of every kind takes.
    "paces": {pace: sum(each[place] for each in SECONDS.values()) for place, pace in enumerate(PACES)},
    # For each spot, the spot that its new card comes from.
    "rotations": {direction: rotated(tuple(Spot), direction) for direction in Direction},
}
(WEB / "src/game.json").write_text(json.dumps(data), encoding="utf-8")
