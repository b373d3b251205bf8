"""The numbering and the observation are promised. If these fail, trained agents break."""

import hashlib
import json

import numpy as np
import pytest

from ktm import Game, IllegalMove, Record, Rules
from ktm.envs import ACTIONS, OBSERVATION_SIZE, action_mask, action_of, move_of, observation
from ktm.game.open_game import OpenGame
from tests.stories import CASES, position, unopposed


def every_moment(case):
    record = case["record"]
    whole = Game.from_record(Record.from_json(json.dumps(record))).record()
    game, shuffles = OpenGame(whole.players, whole.rules, starter=whole.starter, deal=whole.deal), iter(whole.shuffles)
    for move in whole.moves:
        yield game
        game.play(move)
        if game.shuffling:
            game.shuffle(next(shuffles))
    yield game


def test_the_numbers_are_those_in_the_manual():
    view = Game(["Ava", "Ben", "Sara", "Dara"], Rules(minister_knows=True)).view(1)
    meanings = {
        0: "look C",
        4: "look A",
        5: "rotate left",
        7: "rotate across",
        8: "peek",
        9: "king",
        10: "thief",
        11: "minister B C swap",
        25: "minister A F swap",
        26: "minister B C keep",
        41: "executioner C king",
        70: "executioner A peasant",
        71: "sheriff C",
        76: "peasant",
        77: "challenge",
        78: "yes-sir",
        79: "pass",
        80: "name minister king thief",
        199: "name minister sheriff executioner",
    }
    assert {number: str(move_of(view, number)) for number in meanings} == meanings
    assert (ACTIONS, OBSERVATION_SIZE) == (200, 395)


def test_the_mask_is_the_legal_moves_and_the_observation_never_changes():
    digest = hashlib.sha256()
    for case in CASES[::8]:
        for game in every_moment(case):
            for view in map(game.view, range(len(game.players))):
                legal = np.flatnonzero(action_mask(view))
                assert {move_of(view, action) for action in legal} == set(view.legal_moves())
                assert sorted(action_of(view, move) for move in view.legal_moves()) == list(legal)
                # Rounded off the grid of simple fractions, so that no last digit can tip it.
                digest.update(np.floor(observation(view).astype(float) * 97 + 0.4137).astype("<i2").tobytes())
    assert digest.hexdigest()[:16] == "66bb08a5c872f2e0"


def test_a_peasant_is_given_the_chance_of_each_naming():
    game = position(A="peasant", C="king", E="thief", looks="CAA")
    unopposed(game, "peasant")
    view = game.view(0)
    chances = {str(move_of(view, 80 + at)): chance for at, chance in enumerate(observation(view)[275:]) if chance}
    assert chances == {f"name king {card}": 0.25 for card in ("thief", "minister", "executioner", "sheriff")}


def test_an_empty_treasury_reads_as_empty():
    game = position(A="king")
    unopposed(game, "king", "king")
    assert (game.treasury, observation(game.view(0))[239:246].tolist()) == (0, [0] * 7)


def test_everyone_knows_who_rotated_on_their_last_turn():
    game = position(A="king")
    unopposed(game, "rotate left", "peek", "rotate right")
    assert observation(game.view(1))[269:275].tolist() == [0, 0, 1, 0, 1, 0]
    unopposed(game, "peek")
    assert observation(game.view(1))[269:275].tolist() == [0, 0, 1, 0, 0, 0]


def test_what_has_no_number_says_why():
    game = Game(["Ava", "Ben", "Sara"], starter=0)
    with pytest.raises(IllegalMove, match="no action -1"):
        move_of(game.view(0), -1)
    with pytest.raises(IllegalMove, match="opening looks"):
        action_of(game.view(0), "king")
    with pytest.raises(IllegalMove, match="not this seat's move"):
        action_of(game.view(1), "look A")
    with pytest.raises(ValueError, match="not a spectator's"):
        observation(game.view(None))


def test_a_lead_beyond_the_observations_bounds_is_clipped():
    game = position(6, coins=[50, 0, 0, 0, 0, 0], treasury=4)
    assert (observation(game.view(0)).max(), observation(game.view(1)).min()) == (8, -8)
