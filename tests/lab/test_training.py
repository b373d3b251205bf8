from itertools import count
from typing import get_args

import numpy as np
import pytest

from ktm import Game
from ktm.bots import coach, features, network
from ktm.bots.learnt import HARD, LearntBot, hard_policy, master_policy
from ktm.cli import app
from ktm.cli.errors import UserError
from ktm.lab.training.run import Goal, train

pytestmark = pytest.mark.slow


def run(folder, seconds, goal="bots", **options):
    """By this clock, each round of play and learning takes a second."""
    return train(folder, seconds, goal, games=16, clock=count().__next__, **options)


def shapes(layers):
    return [weights.shape for weights, _ in layers]


def test_a_run_that_is_stopped_resumes_and_leaves_a_policy_that_plays_and_a_coach(tmp_path):
    assert next(run(tmp_path, 9)).startswith("  0.0 of 0.15 min")
    early = network.load(tmp_path / "weights.npz")
    assert len(list(run(tmp_path, 9))) == 8
    assert list(run(tmp_path, 9)) == []
    layers = network.load(tmp_path / "weights.npz")
    assert not np.array_equal(layers[-1][0], early[-1][0])
    assert (shapes(layers), shapes(network.load(tmp_path / "coach.npz"))) == (
        shapes(hard_policy()),
        shapes(coach.shipped()),
    )
    game = Game(["Ava", "Ben", "Sara"], starter=0)
    assert LearntBot(layers, HARD, 1).choose(game.view(0)) in game.legal_moves()

    next(run(tmp_path, 30))  # Given more time, a finished run goes back from the coach to its policy.
    assert shapes(network.load(tmp_path / "weights.npz")) == shapes(hard_policy())


def test_the_master_starts_by_playing_as_hard_does_and_then_learns(tmp_path):
    inputs = np.random.default_rng(0).random((20, features.INPUTS), np.float32)
    reports = run(tmp_path, 4, "master")

    def distance_from_hard():
        next(reports)
        layers = network.load(tmp_path / "weights.npz")
        assert shapes(layers) == shapes(master_policy())
        return np.abs(network.forward(layers, inputs) - network.forward(hard_policy(), inputs)).max()

    assert distance_from_hard() < 1e-4
    assert distance_from_hard() > 1e-2


def test_a_run_against_a_frozen_bot_reports_its_wins(tmp_path):
    assert "among the rival" in "".join(run(tmp_path, 6, "against-master"))
    with pytest.raises(ValueError, match="another kind of run"):
        next(run(tmp_path, 9))


def test_a_damaged_checkpoint_is_refused_and_left_alone(tmp_path):
    (tmp_path / "checkpoint-bots.npz").write_bytes(b"half a file")
    with pytest.raises(ValueError, match=r"checkpoint-bots\.npz is damaged"):
        next(run(tmp_path, 3))
    assert (tmp_path / "checkpoint-bots.npz").read_bytes() == b"half a file"


@pytest.mark.parametrize("goal", get_args(Goal))
def test_each_goal_has_its_flag_and_can_be_trained(goal, tmp_path, monkeypatch):
    monkeypatch.setattr("ktm.lab.training.run.train", lambda folder, _, chosen, **__: run(folder, 1, chosen))
    app(["train", str(tmp_path), *([] if goal == "bots" else [f"--{goal}"])], standalone_mode=False)
    assert {path.name for path in tmp_path.iterdir()} == {f"checkpoint-{goal}.npz", "weights.npz"}


def test_a_given_rival_plays_in_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr("ktm.lab.training.run.train", lambda folder, _, goal, seed, rival: run(folder, 2, rival=rival))
    network.save(master_policy(), rival := tmp_path / "rival.npz")
    app(["train", str(tmp_path / "with"), "--rival", str(rival)], standalone_mode=False)
    network.save(hard_policy(), rival)
    app(["train", str(tmp_path / "other"), "--rival", str(rival)], standalone_mode=False)
    one, other = (network.load(tmp_path / name / "weights.npz")[-1][0] for name in ("with", "other"))
    assert not np.array_equal(one, other)


def test_a_rival_that_is_no_policy_is_refused(tmp_path):
    network.save(coach.shipped(), tmp_path / "coach.npz")
    (tmp_path / "notes.txt").write_text("not weights")
    for name, fault in (("coach.npz", "not the weights"), ("notes.txt", "not the weights"), ("none", "such file")):
        with pytest.raises(UserError, match=f"{name}: .*{fault}"):
            app(["train", str(tmp_path / "run"), "--master", "--rival", str(tmp_path / name)], standalone_mode=False)


def test_two_goals_at_once_are_refused(tmp_path):
    with pytest.raises(UserError, match="choose one of --master and --patient"):
        app(["train", str(tmp_path), "--master", "--patient"], standalone_mode=False)
