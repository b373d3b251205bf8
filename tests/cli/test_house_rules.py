import pytest

from ktm.cli.errors import UserError
from ktm.cli.house_rules import read_sweep


def test_a_rule_that_is_given_again_overrides():
    assert [rules.king_takes for rules in read_sweep(["king_takes=2", "king_takes=3,4"], 10)] == [3, 4]


@pytest.mark.parametrize("setting", ["king_takes=2-4", "king_takes=2,bluff_fine=1"])
def test_a_range_or_a_second_rule_gets_an_example(setting):
    with pytest.raises(UserError, match="king_takes=2,3,4"):
        read_sweep([setting], 10)
