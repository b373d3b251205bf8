from itertools import count

import numpy as np
import pytest

from ktm import Game
from ktm.bots import network
from ktm.bots.hard import HardBot, shipped
from ktm.lab.training.run import train

pytestmark = pytest.mark.slow


def run(folder, seconds, **options):
    """By this clock, each round of play and learning takes a second."""
    return train(folder, seconds, games=48, clock=count().__next__, **options)


def test_a_run_that_is_stopped_resumes_and_leaves_a_policy_that_plays(tmp_path):
    assert next(run(tmp_path, 3)).startswith("  0.0 of 0.05 min")
    early = network.load(tmp_path / "weights.npz")
    assert len(list(run(tmp_path, 3))) == 2
    assert list(run(tmp_path, 3)) == []
    layers = network.load(tmp_path / "weights.npz")
    assert not np.array_equal(layers[-1][0], early[-1][0])
    assert [weights.shape for weights, _ in layers] == [weights.shape for weights, _ in shipped()]
    game = Game(["Ava", "Ben", "Sara"], starter=0)
    assert HardBot(1, layers).choose(game.view(0)) in game.legal_moves()


def test_a_run_against_the_frozen_champion_reports_its_wins(tmp_path):
    assert "among the rival" in "".join(run(tmp_path, 6, against=shipped()))
    with pytest.raises(ValueError, match="it holds a run against `hard`"):
        next(run(tmp_path, 9))


def test_a_damaged_checkpoint_is_refused_and_left_alone(tmp_path):
    (tmp_path / "checkpoint.npz").write_bytes(b"half a file")
    with pytest.raises(ValueError, match=r"checkpoint\.npz is damaged"):
        next(run(tmp_path, 3))
    assert (tmp_path / "checkpoint.npz").read_bytes() == b"half a file"
