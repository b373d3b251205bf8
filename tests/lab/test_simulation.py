"""What a simulation counts, and that it counts the same wherever it runs."""

import json
import subprocess
import sys
from collections import Counter
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import pairwise

import pytest

from examples.own_bot import Honest
from ktm import Rules
from ktm.lab import Results, simulate, simulation
from ktm.lab.entrants import entrant
from ktm.lab.experiment import Experiment
from ktm.lab.results import Share
from ktm.lab.tally import Tally


def always(*favourites):
    class Stubborn:
        def choose(self, view):
            legal = view.legal_moves()
            return next((move for move in legal if move.word in (*favourites, "pass")), legal[0])

    return Stubborn


def act(results, name):
    return next(act for act in results.acts if act.name == name)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_every_bot_has_every_seat_and_the_start_equally_and_follows_every_other(players):
    experiment = Experiment((entrant("random"),) * players, Rules(), 1)
    tables = [experiment.arrangement(number) for number in range(10 * players**2)]
    seats = Counter((bot, seat, starter) for seated, starter in tables for seat, bot in enumerate(seated))
    assert (len(seats), set(seats.values())) == (players**3, {10})
    assert {seated[starter] for seated, starter in tables[:players]} == set(range(players))
    assert len({pair for seated, _ in tables for pair in pairwise(seated)}) == players * (players - 1)


def test_a_lone_king_among_idlers_wins_every_game_in_two_rounds():
    results = simulate([always("rotate"), always("king"), always("rotate")], 9, seed=1)
    assert (results.games, results.win_share) == (9, [0, 1, 0])
    assert [row.share for row in results.by_spot + results.by_turn_order] == pytest.approx([1 / 3] * 6)
    assert results.rounds == (2, 2, 2, 2, 0)
    assert {row.name: row.share for row in results.endings if row.share} == {"king": 1}
    king = act(results, "king")
    assert (king.per_game, king.challenged, king.earned, king.rivals_lost) == (2, 0, 3, 0)


def test_among_three_kings_the_first_two_share_the_win():
    results = simulate([always("king")] * 3, 9, seed=1)
    assert [row.share for row in results.by_turn_order] == [0.5, 0.5, 0]
    assert results.shared_wins == 1


def test_idlers_reach_the_limit():
    results = simulate([always("rotate")] * 4, 4, rules=Rules(round_limit=3), seed=1)
    assert results.win_share == [0.25] * 4
    assert (results.rounds.median, results.rounds.at_limit) == (3, 1)


def test_a_challenged_thief_earns_when_true_and_is_fined_when_false():
    bots = [always("thief"), *[always("challenge", "rotate")] * 2]
    thief = act(simulate(bots, 30, rules=Rules(bluff_fine=1, round_limit=1), seed=1), "thief")
    assert 0 < thief.true < 0.5
    assert thief.challenged == 1
    assert thief.earned == pytest.approx(2 * thief.true - (1 - thief.true))
    assert thief.rivals_lost == pytest.approx(3 * thief.true)


def test_the_median_of_an_even_number_of_games_lies_between_the_middle_two():
    results = Results(("a", "b", "c"), Rules(), 0, Tally(lengths=Counter({2: 9, 3: 1, 6: 9, 40: 1})))
    assert results.rounds[:4] == (4.5, 5.75, 6, 40)


def test_intervals_are_wilsons():
    assert Share.of("", 50, 100)[1:] == pytest.approx((0.5, 0.4038, 0.5962), abs=1e-4)
    assert Share.of("", 0, 10)[1:] == pytest.approx((0, 0, 0.2775), abs=1e-4)


def test_the_seed_decides_the_results_and_the_executor_does_not():
    bots = ["random", "tyrant", "tyrant"]
    drawn = simulate(bots, 7)
    seed = json.loads(drawn.to_json())["seed"]
    with ThreadPoolExecutor(3) as executor:
        assert simulate(bots, 7, seed=seed, executor=executor) == drawn
    assert simulate(bots, 7, seed=seed + 1).tally != drawn.tally


def test_a_huge_run_keeps_few_batches_waiting_and_cancels_them_when_it_is_interrupted():
    futures = []

    class Interrupted(Executor):
        def submit(self, *_):
            assert len(futures) < simulation._MOST_PENDING
            futures.append(Future())
            if len(futures) == 1:
                futures[0].set_exception(KeyboardInterrupt())
            return futures[-1]

    with pytest.raises(KeyboardInterrupt):
        simulate(["random"] * 3, 10**12, executor=Interrupted())
    assert {future.cancelled() for future in futures[1:]} == {True}


def test_a_class_that_takes_a_seed_gets_a_new_one_for_each_seat_and_game():
    seeds = []

    class Seeded(always("king")):
        def __init__(self, seed):
            seeds.append(seed)

    for _ in range(2):
        simulate([Seeded] * 3, 2, seed=1)
    assert seeds[:6] == seeds[6:]
    assert len(set(seeds)) == 6


def test_the_bot_in_the_manual_plays_and_challenges_kings():
    for players in (3, 4, 5, 6):
        results = simulate([Honest] + [always("king")] * (players - 1), 3, seed=1)
        assert act(results, "king").challenged > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "heavy"), [("ktm.lab", {"ktm.lab.training", "matplotlib"}), ("ktm.cli", {"numpy", "tqdm"})]
)
def test_an_import_stays_light(module, heavy):
    subprocess.run([sys.executable, "-c", f"import sys, {module}; assert not {heavy} & set(sys.modules)"], check=True)


def test_a_game_is_ended_by_the_king_who_empties_the_treasury_and_not_by_the_answer_that_he_pays():
    results = simulate(["tyrant"] * 3, 12, rules=Rules(king_pays_answer=True, challenge_cost=0), seed=1)
    endings = {ending.name: ending.share for ending in results.endings}
    assert endings["yes-sir"] == 0 < endings["king"]
