import pytest

from ktm.bots import memory
from ktm.bots.heuristic import EASY, MEDIUM
from ktm.bots.memory import recall
from ktm.game.cards import Spot
from ktm.odds import chances
from ktm.odds.layouts import COLUMN, by_spot
from tests.stories import play, position, unopposed, wander


def beliefs(game, personality, spot, character):
    """How sure each of a hundred bots in seat 0 is."""
    recalled = (recall(game.view(0), personality.forgetting, seed) for seed in range(100))
    return [by_spot(memory.knowledge.weights)[Spot[spot], COLUMN[character]] for memory in recalled]


def test_each_rotation_may_lose_a_card_and_easy_loses_more_than_medium():
    game = play(position(B="king", looks="BFF"), "rotate left")
    easy, medium = (beliefs(game, personality, "C", "king").count(1) for personality in (EASY, MEDIUM))
    assert 30 < easy < medium < 100
    play(game, "rotate left", "rotate left")
    assert beliefs(game, EASY, "E", "king").count(1) < easy / 2


def test_an_old_look_fades_though_nothing_moves():
    game = position(B="king", looks="BFF", coins=[9, 9, 9])
    assert beliefs(play(game, *["peek"] * 3), EASY, "B", "king").count(1) == 100
    assert beliefs(play(game, *["peek"] * 6), EASY, "B", "king").count(1) < 30


def test_a_card_just_seen_is_known_however_muddled_the_bot_was_and_a_shuffle_elsewhere_does_not_shake_it():
    game = play(position(A="thief"), *["rotate left"] * 6, "peek")
    assert beliefs(unopposed(game, "minister C D"), EASY, "A", "thief") == [1] * 100


def test_forgetting_never_rules_out_the_truth_and_without_it_memory_is_exact():
    for game in wander(position(4), 5):
        blurred = by_spot(recall(game.view(0), EASY.forgetting, 1).knowledge.weights)
        assert all(blurred[spot, COLUMN[card]] > 0 for spot, card in enumerate(game.cards))
        assert by_spot(recall(game.view(0), 0, 1).knowledge.weights) == pytest.approx(chances(game.view(0)))


def test_each_event_is_remembered_once_however_long_the_game(monkeypatch):
    read, remember = [], memory._remember
    monkeypatch.setattr(memory, "_remember", lambda *arguments: read.append(arguments[-1]) or remember(*arguments))
    for game in wander(position(), 1):
        recall(game.view(0), EASY.forgetting, 7)
    assert read == list(game.view(0).events)
