"""What the network reads in training is what it reads at a table."""

import numpy as np
import pytest

from ktm import Game
from ktm.bots import features
from ktm.envs import action_of
from ktm.envs.compiled import game as fast
from ktm.game.rules import HOUSE_RULES
from ktm.lab.training import compiled_beliefs
from ktm.odds.layouts import NUMBERS
from tests.stories import any_rules, wander

pytestmark = pytest.mark.slow

STYLE = features.Style(0.25, 0.75)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_the_situation_is_the_same_move_for_move(players):
    seen = np.zeros(features.SIZE, np.float32)
    for seed in range(8):
        game = Game(["player"] * players, any_rules(seed + 8 * players, round_limit=10), seed=seed)
        twin, beliefs = np.zeros(1, fast.GAME)[0], np.zeros(1, compiled_beliefs.BELIEFS)[0]
        twin["players"], beliefs["infers"], beliefs["style"] = players, 1, STYLE
        beliefs["rules"] = features.rule_numbers(game.rules)
        for rule in HOUSE_RULES:
            twin[rule] = getattr(game.rules, rule)
        fast.deal(twin, game.to_act, NUMBERS[game.cards])
        compiled_beliefs.begin(twin, beliefs)
        view = game.view(game.to_act)
        for _ in wander(game, seed):
            compiled_beliefs.situation(twin, beliefs, seen)
            assert np.flatnonzero(np.abs(seen - features.situation(view, STYLE)) > 1e-3).tolist() == []
            record = game.record()
            twin["next_shuffle"] = (False, *record.shuffles)[-1]
            compiled_beliefs.play(twin, beliefs, action_of(view, record.moves[-1]))
            view = game.view(game.to_act)
