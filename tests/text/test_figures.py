import numpy as np
import pytest
from inspect_ai.scorer import SampleScore, Score

from ktm.evals.figures import ratio, share

pytestmark = pytest.mark.slow  # Inspect takes seconds to import.


def scores(parts, wholes):
    counts = zip(parts, wholes, strict=True)
    return [SampleScore(score=Score(value={"part": float(part), "whole": float(whole)})) for part, whole in counts]


def test_a_mean_has_students_interval():
    found = ratio("x", scores([1, 2, 3, 4, 5], [1] * 5), "part", "whole", (0, 9))
    assert found == pytest.approx({"x": 3, "x_low": 1.037, "x_high": 4.963}, abs=0.002)


def test_an_interval_holds_the_truth_when_a_games_decisions_depend_on_each_other():
    chance, held = np.random.default_rng(0), 0
    for _ in range(300):
        claims = chance.integers(1, 30, 12)
        found = share("x", scores(chance.binomial(claims, chance.beta(2, 3, 12)), claims), "part", "whole")
        held += found["x_low"] < 0.4 < found["x_high"]
    assert 0.91 < held / 300 < 0.99


def test_samples_that_agree_leave_doubt_and_a_single_one_gives_no_interval():
    assert share("x", scores([0] * 4, [1] * 4), "part", "whole")["x_high"] == pytest.approx(0.49, abs=0.01)
    assert share("x", scores([3, 0], [4, 0]), "part", "whole") == {"x": 0.75}
    assert share("x", scores([0, 0], [0, 0]), "part", "whole") == {}
