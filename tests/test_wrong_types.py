"""A public function that is handed the wrong thing says what it expected."""

import json
from pathlib import Path

import pytest

from ktm import Game, Record, bots, envs, lab, odds

GAME = Game(["Ava", "Ben", "Sara"], seed=0)
TEXT = GAME.record().to_json()
NEEDS_A_VIEW = [odds.chances, envs.observation, envs.action_mask, *(bots.create(level).choose for level in bots.LEVELS)]


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (Record.from_json, [Path("game.json")], r"a record's text or bytes.*, not \w+Path"),
        (Record.from_json, [json.loads(TEXT)], "a record's text or bytes.*, not dict"),
        (Game.from_record, [TEXT], r"a ktm\.Record, as from Record\.from_json\(text\), not str"),
        *((function, [GAME], r"a ktm\.View, as from game\.view\(seat\), not Game") for function in NEEDS_A_VIEW),
        (envs.action_of, [GAME, "look F"], r"a ktm\.View"),
        (envs.move_of, [GAME, 0], r"a ktm\.View"),
        (Game, [GAME.players, {"king_takes": 2}], r"a ktm\.Rules, not dict"),
        (lambda rules: lab.simulate(["easy"] * 3, 1, rules=rules), [{"king_takes": 2}], r"a ktm\.Rules, not dict"),
    ],
)
def test_it_names_what_it_expected_and_what_it_got(function, arguments, message):
    with pytest.raises(TypeError, match=message):
        function(*arguments)
