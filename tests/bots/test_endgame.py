"""Sure wins and losing moves under any house rules, held to a search that tries every layout and every answer."""

from collections import Counter, defaultdict
from itertools import islice

import numpy as np
import pytest

from ktm import Game, Rules
from ktm.bots import create
from ktm.bots.learnt import HARD, Decision, hard_policy
from ktm.game.events import EVERYONE, Question
from ktm.odds.knowledge import weights_for
from ktm.odds.layouts import CARDS
from tests.bots.test_heuristic import knowing_peasant
from tests.bots.test_learnt import moves
from tests.stories import NAMES, any_rules, play, position, unopposed, wander


def worlds(game):
    """The position, once for each layout that the seat to act cannot rule out."""
    positions = []
    for layout in np.flatnonzero(weights_for(game.view(game.to_act))):
        positions.append(game._position.copy())
        positions[-1].cards = CARDS[layout]
    return positions


def ensures(seat, positions, move, goal):
    """Whether every end of the turn meets the goal, if `seat` answers as well as what it sees allows."""
    alike = defaultdict(list)
    for before in positions:
        after = before.copy()
        after.log = []
        after.play(move)
        if after.shuffling:
            after.shuffle(False)
        alike[tuple(event for audience, event in after.log if audience in (EVERYONE, seat))].append(after)

    def reached(group):
        if group[0].turns > positions[0].turns:
            return all(map(goal, group))
        asked = group[0].asked
        return (any if asked.seat == seat else all)(ensures(seat, group, reply, goal) for reply in asked.moves)

    return all(map(reached, alike.values()))


def check(game):
    """Holds `hard` to the search at this moment, and says what kind of moment it was."""
    seat, positions, legal = game.to_act, worlds(game), game.legal_moves()
    played = set(Decision(game.view(seat), HARD).policy(hard_policy()))
    for goal in (lambda end: end.winners == (seat,), lambda end: seat in end.winners):
        if winning := {move for move in legal if ensures(seat, positions, move, goal)}:
            assert played <= winning, game.record().to_json()
            return "sure win"

    def empties(move):
        trial = positions[0].copy()
        trial.play(move)
        while trial.asked and trial.asked.question is Question.CHALLENGE and trial.treasury:
            trial.play(trial.legal("pass"))
        return not trial.treasury

    def survives(end):
        # Once a challenge has refilled the treasury, a rival who empties it again is the one who ends the game.
        paid = (event for _, event in end.log if hasattr(event, "transfers"))
        rival_ended = any(part.payer == -1 and part.payee != seat for event in paid for part in event.transfers)
        return end.treasury or seat in end.winners or rival_ended

    own = [move for move in legal if not game.treasury or move.word in ("king", "thief", "yes-sir", "peasant")]
    risky = (move for move in own if move.word == "peasant" or empties(move))
    losing = {move for move in risky if not ensures(seat, positions, move, survives)}
    if losing and len(losing) < len(legal):
        assert not played & losing, game.record().to_json()
        return "may lose"
    return "open"


@pytest.mark.slow
@pytest.mark.parametrize(
    "fixed",
    [
        {},
        {"must_afford": True, "challenge_cost": 3},
        *({"king_pays_answer": True, "challenge_cost": n} for n in (0, 3)),
    ],
    ids=str,
)
def test_hard_takes_every_sure_win_and_never_ends_a_game_that_it_may_lose(fixed):
    moments = Counter()
    for seed in range(40):
        rules = any_rules(seed, round_limit=4 + seed % 3, treasury_each=1 + seed % 2, **fixed)
        for game in islice(wander(Game(NAMES[: 3 + seed % 2], rules, seed=seed), seed), 4, None):
            view = game.view(game.to_act)
            is_close = game.treasury <= rules.king_takes or view.turn == rules.round_limit * len(game.players)
            if view.asked and is_close and np.count_nonzero(weights_for(view)) <= 24:
                moments[check(game)] += 1
    assert min(moments["sure win"], moments["may lose"]) >= 5, moments


def known_king(coins, treasury=1, **rules):
    """Ava's turn, after she has peeked at her King for nothing."""
    game = position(coins=coins, treasury=treasury, rules=Rules(peek_cost=0, **rules))
    return unopposed(game, "peek", "peek", "peek")


def test_a_king_who_pays_for_the_answer_takes_the_last_coin_only_with_a_lead_that_survives_it():
    rules = {"king_pays_answer": True, "challenge_cost": 0}
    assert "king" not in moves(known_king([3, 3, 3], **rules))
    assert moves(known_king([5, 3, 3], **rules)) == {"king"}


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_nor_do_the_weaker_bots_take_a_last_coin_that_the_answer_would_turn_into_a_loss(level):
    view = known_king([3, 3, 3], king_pays_answer=True, challenge_cost=0).view(0)
    assert "king" not in {create(level, seed).choose(view).word for seed in range(40)}


def test_a_king_challenges_the_answer_that_would_cost_him_the_game():
    game = play(known_king([3, 3, 3], king_pays_answer=True), "king", "pass", "pass", "yes-sir", "pass")
    assert (game.treasury, moves(game, 10)) == (0, {"challenge"})


def test_a_dear_challenge_cannot_save_rivals_who_may_not_make_it():
    assert moves(known_king([2, 2, 2], 3, challenge_cost=3, must_afford=True), 10) == {"king"}


def test_hard_standing_in_for_a_peasant_names_wrongly_rather_than_lose():
    game = play(knowing_peasant(coins=[3, 20, 3], treasury=6), "peasant")
    assert play(game, create("hard", 1).choose(game.view(0))).winners == ()
