import pytest

from ktm.evals.chances import read_chances

pytestmark = pytest.mark.slow  # Inspect takes seconds to import.


@pytest.mark.parametrize(
    "reply",
    [
        "[B 0.75, E .25]",
        "not [A 1] but [b: 75%, e = 25 %]",
        "**B** 3/4; **E** 1/4",
        '["B": 3, "E": 1]',
        "[75% B, 25% on E]",
        "[B 0,75, E 0,25]",
        "[B,3,E,1]",
        "[B 0.75], [E 0.25]",
        "- **[B 75%]**\n- **[E 25%]**",
        "[A 0.5, C 0.5]\n[B ¾, E ¼]",
        r"\[ B: \frac{3}{4}, E: \frac{1}{4} \]",
        "[0, 0.75, 0, 0, 0.25, 0]",
        "[B 0.75, E 0.25, all others 0]",
    ],
)
def test_chances_are_read_as_models_write_them(reply):
    assert read_chances(reply) == [0, 0.75, 0, 0, 0.25, 0]


@pytest.mark.parametrize(
    "reply",
    [
        "It is a 50% chance on C or D",
        "[A 0.5, or else B]",
        "[A 0.5, others 0.1]",
        "[X 0.75, Y 0.25]",
        "[0.75, 0.25]",
        "[A] [B]",
        "[]",
        "[A 0]",
    ],
)
def test_a_reply_that_is_only_partly_read_gives_no_chances(reply):
    assert read_chances(reply) is None
