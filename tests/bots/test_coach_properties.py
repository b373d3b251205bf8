"""What holds for all of the coach's advice, under random house rules and among random rivals."""

from collections import defaultdict
from copy import copy
from functools import cache
from itertools import islice
from random import Random

import pytest

from ktm import Game
from ktm.bots import BOT_NAMES, create, endgame
from ktm.bots.coach import advise
from ktm.game import moves
from ktm.odds import layouts
from ktm.odds.knowledge import weights_for
from ktm.table.retry import redealt
from tests.stories import NAMES, any_rules, wander

seeds = pytest.mark.parametrize("seed", range(6))


@cache
def moments(seed):
    """Some decisions of one game, and all of its last few: each a game, its bots, the advice, and moves to judge."""
    chance, players = Random(seed), 3 + seed % 4
    game = Game(NAMES[:players], any_rules(seed, round_limit=3 + seed % 3), seed=seed)
    bots = chance.choices([None, *BOT_NAMES], k=players)
    games = [copy(game) for _ in islice(wander(game, seed), 10) if game.to_act is not None]
    while game.to_act is not None:
        games.append(copy(game))
        game.play(create("medium", seed).choose(game.view(game.to_act)))
    found = []
    for game in [*chance.sample(games[:-4], min(6, len(games[:-4]))), *games[-4:]]:
        legal = game.legal_moves()
        found.append((game, bots, advise(game.view(game.to_act), bots), (*legal[:6], *legal[6:][::-5])))
    return found


def twin_of(game, seed):
    return Game.from_record(redealt(game, Random(seed)), seed=seed)


@seeds
def test_two_games_that_look_the_same_from_a_seat_get_the_same_advice(seed):
    for game, bots, advice, options in moments(seed):
        twin = advise(twin_of(game, seed).view(game.to_act), bots)
        assert advice.best in game.legal_moves()
        assert (twin.best, twin.reason, twin.margin) == (advice.best, advice.reason, advice.margin)
        assert [twin.judge(move) for move in options[::-3]] == [advice.judge(move) for move in options[::-3]]


def results(game, move):
    """Every way for the turn to end, whatever anyone answers: the winners, or None if the game goes on."""
    turn = game.view(None).turn
    (game := copy(game)).play(move)
    if game.winners or game.view(None).turn != turn or not turn:
        yield game.winners or None
    else:
        for reply in game.legal_moves()[::-1]:
            yield from results(game, reply)


def certain_share(game, move):
    """The seat's share of the win, if the move settles it in every game that the seat might be in."""
    shares, seat = set(), game.to_act
    possible = weights_for(game.view(seat)).nonzero()[0]
    for number in possible:
        (supposed := copy(game))._position.cards = layouts.CARDS[number]
        for winners in results(supposed, move):
            shares.add(winners and (seat in winners) / len(winners))
            if None in shares or len(shares) > 1:
                return None
    return shares.pop()


def test_moves_with_the_same_certain_result_cost_the_same_and_a_sure_win_costs_nothing():
    met = set()
    for game, _, advice, options in (moment for seed in range(6) for moment in moments(seed)):
        view, costs = game.view(game.to_act), defaultdict(set)
        for move in options if (weights_for(view) > 0).sum() <= 48 else ():
            if (share := certain_share(game, move)) is not None:
                assert advice.chance(move) == pytest.approx(share, abs=1e-5)
                costs[share].add(advice.loss(move))
        assert all(len(alike) == 1 for alike in costs.values())
        assert all(
            advice.loss(move) == 0 for move, alone in endgame.sure_wins(view, weights_for(view)).items() if alone
        )
        met |= costs.keys()
    assert met >= {0, 1}


@seeds
def test_claims_that_differ_in_nothing_but_their_words_cost_the_same(seed):
    game = Game(NAMES[:4], any_rules(seed, sheriff_extra=0), seed=seed)
    list(islice(wander(game, seed), 4))
    advice = advise(game.view(game.to_act))
    assert len({advice.judge(move)[:2] for move in game.legal_moves() if isinstance(move, moves.Sheriff)}) == 1


def test_every_hint_has_a_reason_however_short_the_game():
    for seed in range(4):
        game = Game(NAMES[: 3 + seed % 2], any_rules(seed, round_limit=1 + seed // 2), seed=seed)
        for _ in wander(game, seed):
            if game.to_act is not None:
                advice = advise(game.view(game.to_act))
                assert 1 <= len(advice.reason) <= 3
