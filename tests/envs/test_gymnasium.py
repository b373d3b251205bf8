import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import ktm.bots
from ktm import Rules
from ktm.envs import action_of

NAME = "ktm.envs.gymnasium:KingThiefMinister-v0"


@pytest.mark.filterwarnings("error")
def test_gymnasiums_own_check_passes():
    check_env(gymnasium.make(NAME, bots=["hard", None, "easy"]).unwrapped)


def test_an_episode_ends_with_the_learners_share_of_the_win():
    env, rewards = gymnasium.make(NAME, bots=["random", "random", None], rules=Rules(round_limit=4)), []
    for seed in range(6):
        (_, info), is_over = env.reset(seed=seed), False
        while not is_over:
            view = env.unwrapped.view()
            action = action_of(view, ktm.bots.create("medium", seed).choose(view))
            assert info["action_mask"][action]
            assert (info["action_mask"] == env.unwrapped.action_masks()).all()
            _, reward, is_over, truncated, info = env.step(action)
        winners = env.unwrapped.game.winners
        assert (reward, truncated) == ((2 in winners) / len(winners), False)
        rewards.append(reward)
    assert 1 in rewards


@pytest.mark.parametrize("action", [9, 200])
def test_an_illegal_action_ends_the_episode_with_minus_one(action):
    env = gymnasium.make(NAME)
    env.reset(seed=1)
    assert env.step(action)[1:4] == (-1, True, False)
    assert not env.unwrapped.action_masks().any()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


@pytest.mark.parametrize("bots", [["easy"] * 3, [None, None, "easy"], "hard"])
def test_it_needs_one_learner(bots):
    with pytest.raises(ValueError, match="one None"):
        gymnasium.make(NAME, bots=bots)


def test_a_seat_that_cannot_play_is_refused_at_once():
    with pytest.raises(ValueError, match="3 is not a level"):
        gymnasium.make(NAME, bots=[None, "easy", 3])
