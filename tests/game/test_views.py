"""Views, the histories under them, and copies of a game."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from copy import copy, deepcopy
from random import SystemRandom

import pytest

from ktm import Game
from ktm.game.events import Passed
from ktm.game.history import History
from tests.stories import NAMES, play, position, unopposed


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


def passes(*seats):
    return [Passed(seat) for seat in seats]


def seats_in(history):
    return history.fold("seats", (), lambda seats, event: (*seats, event.seat))


def test_a_view_stays_as_it_was_while_the_game_goes_on():
    game = position()
    view = game.view(0)
    unopposed(game, "king").view(0)
    assert view == position().view(0) != game.view(0)
    assert view.events[-1] == view.asked
    assert view.events[-2:] == list(view.events)[-2:]


def test_only_the_seat_to_act_has_moves():
    game = play(position(), "king")
    assert [seat for seat in (0, 1, 2, None) if game.view(seat).legal_moves()] == [1]


def test_a_view_counts_turns_and_rounds():
    view = play(position(), "peek", "peek", "peek").view(None)
    assert (view.turn, view.round) == (4, 2)


@pytest.mark.parametrize("seat", [-1, 3, "0"])
def test_there_is_no_view_for_a_seat_that_is_not_there(seat):
    with pytest.raises(ValueError, match="choose 0 to 2, or None"):
        position().view(seat)


def test_two_branches_of_a_history_do_not_see_each_other():
    parent = History(passes(0))
    left = parent.extended(passes(1, 1))
    assert seats_in(left) == (0, 1, 1)
    right = parent.extended(passes(2, 2))
    assert [seats_in(history) for history in (right, left, parent, left)] == [(0, 2, 2), (0, 1, 1), (0,), (0, 1, 1)]
    with pytest.raises(IndexError):
        parent[1]


def test_a_fold_reads_each_event_once():
    history, read = History(), []
    for seat in range(5):
        history = history.extended(passes(seat))
        history.fold("read", None, lambda _, event: read.append(event))
    assert read == passes(0, 1, 2, 3, 4)


def test_a_history_lets_go_of_folds_that_nobody_asks_for():
    history, read = History(passes(0)), []
    for key in [*range(50), 49, 0]:
        history.fold(key, None, lambda _, __, key=key: read.append(key))
    assert read == [*range(50), 0]


@pytest.mark.parametrize("duplicate", [copy, deepcopy, pickled])
def test_a_copy_of_a_game_goes_its_own_way(duplicate):
    game = position()
    game.view(0)
    twin = duplicate(game)
    assert unopposed(twin, "king").view(0) == unopposed(position(), "king").view(0)
    assert play(game, "peek").view(0) == play(position(), "peek").view(0)
    assert twin.record() != game.record()


@pytest.mark.parametrize("duplicate", [copy, deepcopy, pickled])
def test_a_copy_of_a_seeded_game_shuffles_as_the_original_will(duplicate):
    game, shuffles = position(seed=3), ["minister A B"] * 20
    twin = duplicate(game)
    assert unopposed(twin, *shuffles).record() == unopposed(game, *shuffles).record()


@pytest.mark.parametrize("duplicate", [copy, deepcopy, pickled])
@pytest.mark.parametrize("seed", [None, SystemRandom()])
def test_a_game_that_draws_on_the_operating_system_can_be_copied(duplicate, seed):
    game = Game(NAMES, seed=seed)
    assert duplicate(game).record() == game.record()


@pytest.mark.parametrize("duplicate", [copy, deepcopy, pickled])
def test_a_copy_of_a_view_is_equal(duplicate):
    view = play(position(), "king").view(1)
    assert (duplicate(view), hash(duplicate(view))) == (view, hash(view))


def test_a_pickled_view_carries_nothing_from_later_in_the_game():
    game = position()
    view = game.view(0)
    play(game, "rotate left").view(0)
    assert b"Rotated" in pickle.dumps(game.view(0))
    assert b"Rotated" not in pickle.dumps(view)


def test_trying_a_line_on_a_copy_costs_only_the_new_events():
    steps = []

    def count(_, event):
        steps.append(event)

    game = Game(["Ava", "Ben", "Sara"], starter=0)
    for move in ("look F", "look F", "look F", *["rotate left"] * 120):
        game.play(move)
        game.view(2)
        trial = copy(game)
        trial.play(trial.legal_moves()[0])
        trial.view(2).events.fold(count, None, count)
    assert len(steps) < 2.1 * len(game.view(2).events)


def test_a_history_is_read_on_another_thread_while_it_grows():
    latest, interval = [History()], sys.getswitchinterval()

    def count(history, key):
        return history.fold(key, 0, lambda total, _: total + 1)

    def read():
        for key in range(1500):
            history = latest[0]
            assert count(history, key % 12) == count(history.branch(), key % 7) == len(history[:]) == len(history)

    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(1) as pool:
            reading = pool.submit(read)
            while not reading.done():
                latest[0] = history = latest[0].extended(passes(0)) if len(latest[0]) < 40 else History()
                assert count(history, 20 + len(history) % 12) == len(history)
            reading.result()
    finally:
        sys.setswitchinterval(interval)
