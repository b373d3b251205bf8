import pickle
from dataclasses import asdict
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import evaluate_bots, ismcts, mcts

import ktm.bots
import ktm.odds
from benchmarks.ismcts import play
from ktm import Character, Game
from ktm.envs import observation
from ktm.envs.openspiel import Opponent
from tests.stories import any_rules

HOUSE = {"minister_knows": True, "bluff_fine": 2, "repeat_rotation": False}
AMOUNTS = {"treasury_each": 1, "challenge_cost": 3, "peek_cost": 0, "must_afford": True, "king_pays_answer": True}


def load(**parameters):
    return pyspiel.load_game("python_king_thief_minister", parameters)


def after(game, *steps):
    state = game.new_initial_state()
    for step in steps:
        state.apply_action(state.string_to_action(step))
    return state


def random_states(game, chance):
    state = game.new_initial_state()
    while not state.is_terminal():
        yield state
        state.apply_action(chance.choice(state.legal_actions()))
    yield state


@pytest.mark.slow
@pytest.mark.parametrize(
    "parameters", [{"players": 3}, {"players": 4, **HOUSE}, {"players": 5, **AMOUNTS}, {"players": 6}]
)
def test_openspiels_own_checks_pass_with_serialisation(parameters):
    pyspiel.random_sim_test(load(round_limit=3, **parameters), num_sims=3, serialize=True, verbose=False)


def test_the_longest_game_is_exactly_as_long_as_declared():
    game = load(players=4, round_limit=1)
    turn = ["king", *["pass"] * 3, *["pass"] * 2, "yes-sir", *["pass"] * 3]
    state = after(game, "starter 0", f"deal {' '.join(Character)}", *["look F"] * 4, *turn)
    assert game.max_game_length() == 4 + 4 * len(turn)
    assert (state.current_player(), state.view(0).coins) == (1, (6, 3, 3, 4))


def test_a_shuffle_is_a_chance_node_whose_outcome_nobody_is_told():
    opening = ["starter 0", f"deal {' '.join(Character)}", *["look F"] * 3, "minister A B", "pass", "pass"]
    shuffling = after(load(players=3), *opening)
    assert (shuffling.chance_outcomes(), shuffling.view(2).legal_moves()) == ([(0, 0.5), (1, 0.5)], ())
    one, other = (after(load(players=3), *opening, outcome) for outcome in ("swapped", "not swapped"))
    assert [Game.from_record(state.record()).cards[0] for state in (one, other)] == ["thief", "king"]
    for seat in range(3):
        assert one.information_state_string(seat) == other.information_state_string(seat)
        assert one.observation_tensor(seat) == other.observation_tensor(seat) == observation(one.view(seat)).tolist()


@pytest.mark.parametrize("rules", [{}, HOUSE])
def test_recall_is_perfect_and_a_resampled_state_cannot_be_told_from_the_real_one(rules):
    chance, game, known = Random(1), load(players=4, round_limit=3, **rules), "seat 1"
    for state in random_states(game, chance):
        other = state.resample_from_infostate(1, chance.random)
        assert other.information_state_string(1) == state.information_state_string(1)
        assert (other.current_player(), len(other.history())) == (state.current_player(), len(state.history()))
        if len(state.history()) >= 2:
            assert other.view(1) == state.view(1)
            assert state.information_state_string(1).startswith(known)
            known = state.information_state_string(1)


@pytest.mark.parametrize("secret", ["", " keep"])
def test_resampling_follows_the_exact_odds_and_owes_nothing_to_the_real_cards(secret):
    def story(deal):
        shuffle = [f"minister B D{secret}", "pass", "pass", *["not swapped"] * (not secret)]
        looks = ["look B", "look A", "look A"]
        return after(game, "starter 0", f"deal {deal}", *looks, "rotate left", "peek", *shuffle, "rotate right")

    def samples(state):
        chance = Random(0)
        return [state.resample_from_infostate(0, chance.random).record() for _ in range(300)]

    game = load(players=3, minister_knows=bool(secret))
    state = story("king thief minister executioner sheriff peasant")
    worlds = samples(state)
    assert worlds == samples(story("peasant thief king minister executioner sheriff"))
    held = [[[card == each for each in Character] for card in Game.from_record(world).cards] for world in worlds]
    assert np.mean(held, axis=0) == pytest.approx(ktm.odds.chances(state.view(0)), abs=0.08)
    assert len({(world.shuffles, world.moves) for world in worlds}) == 2


def test_a_naming_that_is_masked_out_is_refused_though_another_number_means_the_same():
    state = after(load(players=3), "starter 0", f"deal {' '.join(reversed(Character))}", *["look F"] * 3, "peasant")
    with pytest.raises(ValueError, match='"name king thief" is 80, not 81'):
        state.apply_action(81)


def test_our_bots_and_ismcts_play_a_game_together():
    game, chance = load(players=3, round_limit=2), np.random.RandomState(0)
    searcher = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, chance), 1.0, 10, random_state=chance)
    bots = pickle.loads(pickle.dumps([Opponent(ktm.bots.create(level, 1)) for level in ("hard", "medium", "easy")]))
    assert sum(play(game, [searcher, *bots[:2]], chance)) == pytest.approx(1)
    assert sum(evaluate_bots.evaluate_bots(game.new_initial_state(), bots, chance)) == pytest.approx(1)


@pytest.mark.slow
def test_a_playthrough_can_be_written_with_public_and_private_observations():
    from open_spiel.python.algorithms import generate_playthrough  # It loads SciPy.

    text = generate_playthrough.playthrough("python_king_thief_minister(players=3,round_limit=1)", None, seed=1)
    assert all(part in text for part in ("PublicObservationString()", "PrivateObservationString(0)", "Returns()"))


def test_it_works_as_a_reinforcement_learning_environment():
    environment = rl_environment.Environment(load(players=3, round_limit=1))
    step = environment.reset()
    while not step.last():
        step = environment.step([step.observations["legal_actions"][step.current_player()][0]])
    assert step.rewards == [1 / 3] * 3


@pytest.mark.parametrize(("parameters", "reason"), [({"players": 7}, "3 to 6"), ({"bluff_fine": 9}, "0 to 3")])
def test_a_bad_parameter_says_what_would_work(parameters, reason):
    with pytest.raises(ValueError, match=reason):
        load(**parameters)


def test_every_house_rule_is_a_parameter():
    rules = any_rules(1)
    state = after(load(**asdict(rules)), "starter 0", "deal king thief minister executioner sheriff peasant")
    assert state.record().rules == rules
