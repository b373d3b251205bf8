"""Every fact that the coach gives is true by what the seat knows. Each is checked by playing real games.

A chance that turns on how rivals answer is the coach's own estimate. Of those, only the chance of being caught is
worked out again here. The rest are held to what is possible.
"""

from collections import defaultdict
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

import numpy as np
import pytest

from ktm import Character, Game, Move, Rules
from ktm.bots import reasons
from ktm.bots.coach import Advice, advise
from ktm.bots.facts import FactKind
from ktm.bots.rivals import Rivals
from ktm.game import events, moves
from ktm.game.cards import Spot, rotated
from ktm.game.events import Question, Reason
from ktm.game.previews import Trial
from ktm.odds import chances, layouts
from ktm.odds.knowledge import public_weights_for, weights_for
from tests.bots.test_coach import all_shown_but_avas
from tests.bots.test_coach_properties import moments, results
from tests.bots.test_heuristic import knowing_peasant
from tests.stories import legal, play, position, unopposed

FINES = (Reason.PEEK, Reason.FAILED_CHALLENGE, Reason.FAILED_PEASANT)
HABITS = {
    "never_challenges": "cook", "spares_king": "guard", "strict": "guard", "dizzy": "jester",
    "needs_proof": "astronomer", "never_bluffs": "poet", "brags": "braggart", "steals_back": "merchant",
}  # fmt: skip


def has_seen(view, seat, spot):
    """Whether the seat looked at that card, or was shown it with everyone, since it was last shuffled."""
    for event in reversed(view.events):
        match event:
            case events.Rotated(_, direction):
                spot = rotated(tuple(Spot), direction)[spot]
            case events.Shuffled(_, first, second) if spot in (first, second):
                return False
            case events.Looked(looker, at) if (looker, at) == (seat, spot):
                return True
            case events.Judged(holder, _, True) | events.Guessed(_, holder, _, True) | events.Shown(holder):
                if view.spots[holder] == spot:
                    return True
    return False


def played_out(game, move):
    """Everyone else passes, and a Peasant names rightly."""
    game = unopposed(copy(game), move)
    if (asked := game.view(None).asked) and asked.question is Question.NAME:
        game.play(game._position.true_naming(asked.seat))
    return game


def likeliest(view, card, seats):
    """The chance of holding that card, and of being right about the cards of those seats."""
    guesses, weights = defaultdict(float), weights_for(view)
    for number in (weights * layouts.holding(view.spots[view.seat], card)).nonzero()[0]:
        guesses[tuple(layouts.CARDS[number][view.spots[seat]] for seat in seats)] += weights[number]
    return max(guesses.values(), default=0)


def could_win(game, turn, seat, card):
    """On that turn, with this game's coins."""
    coins = game.coins[seat:] + game.coins[:seat]
    trial = position(len(coins), coins=coins, treasury=game.treasury, rules=game.rules, A=card.value)
    trial._position.turns = turn - 1
    return card.value in legal(trial) and 0 in played_out(trial, card.value).winners


@dataclass
class Said:
    """One fact about `move`, perhaps beside `other`."""

    fact: dict
    game: Game
    bots: list
    advice: Advice
    move: Move
    other: Move | None

    def __post_init__(self):
        self.me, self.view = self.game.to_act, self.game.view(self.game.to_act)
        self.seats = [self.fact["seat"], *self.fact.get("also", [])] if "seat" in self.fact else []
        self.card = self.fact.get("character")
        self.own, self.weights = self.view.spots[self.me], weights_for(self.view)
        self.is_open = self.view.asked.question is Question.CHALLENGE
        self.claimant, self.claim = (
            (self.view.claim.seat, self.view.claim.claim) if self.is_open else (self.me, self.move)
        )

    def states(self, chance, field="chance", within=2e-3):
        return self.fact.get(field, 1) == pytest.approx(chance, abs=within)

    def holds(self, seat, card):
        return chances(self.view)[self.view.spots[seat], layouts.COLUMN[card]]

    @property
    def truth(self):
        return self.holds(self.claimant, self.claim.character)

    @property
    def is_true(self):
        return layouts.holding(self.view.spots[self.claimant], self.claim.character)

    def supposing(self, mask=True):
        """Games that the seat might be in."""
        for number in (self.weights * mask).nonzero()[0]:
            (game := copy(self.game))._position.cards = layouts.CARDS[number]
            yield game

    def some(self):
        possible = self.weights.nonzero()[0]
        return list(self.supposing(np.isin(np.arange(720), possible[:: 1 + len(possible) // 6])))

    def naming(self):
        if not isinstance(self.move, moves.Name):
            return likeliest(self.view, Character.PEASANT, self.view.seating.others(self.me))
        return self.weights @ self.is_named

    @property
    def is_named(self):
        if isinstance(self.move, moves.Name):
            return layouts.holding_all(self.view.seating.other_spots(self.me), self.move.characters)
        return layouts.holding(self.own, Character.PEASANT)

    @cached_property
    def after(self):
        """The game once the turn has gone as `when` supposes."""
        mask, move = True, "pass" if self.is_open else self.move
        match self.fact.get("when", "stands"):
            case "hit":
                mask = layouts.holding(self.claim.victim, self.claim.guess)
                assert self.states(self.weights @ mask)
            case "named":
                mask = self.is_named
                assert self.states(self.naming())
            case "true" | "false" as when:
                mask, move = self.is_true == (when == "true"), "challenge"
            case "otherwise" | "then" if isinstance(move, moves.Peasant | moves.Name):
                if not (failing := next(self.supposing(~self.is_named), None)):
                    failing = play(copy(self.game), move)
                    right = failing._position.true_naming(self.me)
                    move = next(name for name in failing.legal_moves() if name != right)
                return played_out(failing, move)
        return played_out(next(self.supposing(mask)), move)

    def gain(self, seat):
        return self.after.coins[seat] - self.game.coins[seat]

    def stands_at(self, coins):
        purses = [self.after.coins[self.me], self.after.coins[self.seats[0]]]
        return not self.after.winners and (self.fact["coins"], self.fact["purses"]) == (coins, purses)

    def fine(self):
        news = self.after.view(None).events[len(self.game.view(None).events) :]
        fines = (event for event in news if isinstance(event, events.Paid) and event.reason in FINES)
        return sum(paid.coins for event in fines for paid in event.transfers if paid.payer == self.me)

    def caught(self):
        """That the claim is false, and that a rival who is still to be asked challenges it."""
        rivals, unchallenged = Rivals(self.view, self.bots), np.ones(720)
        trial = Trial(self.view).after(moves.Pass() if self.is_open else self.move, self.game.cards)
        for rival in filter(self.may_challenge, self.to_ask()):
            if (chance := rivals.challenges(rival, trial)) is not None:
                unchallenged *= 1 - chance
        return self.weights @ (~self.is_true * (1 - unchallenged))

    def may_challenge(self, rival):
        rules = self.view.rules
        return not rules.must_afford or self.game.coins[rival] >= rules.challenge_cost

    def to_ask(self):
        order = [*self.view.seating.following(self.me), self.me]
        return order[: order.index(self.claimant)]

    def may_end(self, is_so):
        return any(winners and is_so(winners) for game in self.supposing() for winners in results(game, self.move))

    def is_sure(self, is_enough):
        def ensures(game, move):
            (game := copy(game)).play(move)
            if game.winners or game.view(None).turn != self.view.turn:
                return is_enough(game.winners)
            return (any if game.to_act == self.me else all)(ensures(game, reply) for reply in game.legal_moves())

        is_known = not isinstance(self.move, moves.Peasant) or self.naming() == pytest.approx(1)
        return (is_known or self.view.round == self.view.rules.round_limit) and all(
            ensures(game, self.move) for game in self.some()
        )

    def is_lost(self):
        ends = (played_out(game, move) for game in self.some() for move in self.game.legal_moves())
        return all(end.winners and self.me not in end.winners for end in ends)

    def prospect(self, game):
        """Its chance once the turn has left this game."""
        view, kind, players = game.view(self.me), self.fact["kind"], len(game.players)
        seat = self.me if kind.startswith("you") else self.seats[0]
        turn = self.view.turn + 1 + (seat - self.view.whose_turn - 1) % players
        if game.winners or turn > game.rules.round_limit * players:
            return 0
        holds, knows = (
            chances(view)[view.spots[seat], layouts.COLUMN[self.card]],
            has_seen(view, seat, view.spots[seat]),
        )
        match kind:
            case "you_win" if self.card is Character.PEASANT:
                return likeliest(view, self.card, range(players)) * could_win(game, turn, seat, self.card)
            case "you_win" | "rival_wins" | "rival_names":
                return holds * could_win(game, turn, seat, self.card)
            case "you_hunt":
                return likeliest(view, self.card, self.seats)
            case "exposed":
                return holds * (layouts.by_spot(public_weights_for(view))[self.own].max() == pytest.approx(1))
        return holds * {"you_hold": 1, "rival_holds": knows, "hunted": knows and has_seen(view, seat, self.own)}[kind]

    def prospect_is(self, field, move):
        """Exactly, where no rival has a say in the turn. Otherwise it is at most the chance of holding the card."""
        is_quiet = self.is_open and not isinstance(self.claim, moves.King | moves.Executioner)
        is_quiet = is_quiet and self.bots[self.claimant] != "poet" and (move == moves.Challenge() or not self.to_ask())
        if move is None:
            chance = self.prospect(self.game)
        elif is_quiet or isinstance(move, moves.Rotate | moves.Peek):
            cards = [layouts.holding(self.view.spots[self.claimant], card) for card in Character]
            cases = [(self.weights @ mask, next(self.supposing(mask), None)) for mask in cards]
            chance = sum(weight * self.prospect(unopposed(game, move)) for weight, game in cases if game)
        else:
            claim = self.claim if self.is_open else move
            holder = self.view.spots[self.me if self.fact["kind"].startswith("you") else self.seats[0]]
            pair = (claim.first, claim.second) if isinstance(claim, moves.Minister) else ()
            most = chances(self.view)[list(pair) if holder in pair else [holder], layouts.COLUMN[self.card]].sum()
            return self.fact[field] <= most + 2e-3 or (self.is_open and self.bots[self.claimant] == "poet")
        if self.fact["kind"] == "rival_names":  # They must name everyone too.
            return self.fact[field] <= chance + 2e-3 and (self.fact[field] > 0) == (chance > 0)
        return self.states(chance, field)

    def may_be_refilled(self):
        game = next(self.supposing(self.is_true))
        return self.fact["chance"] <= self.truth + 2e-3 and None in results(game, self.move)

    def is_futile(self):
        if isinstance(self.claim, moves.Executioner):
            return not self.weights @ layouts.holding(self.claim.victim, self.claim.guess)
        return not self.naming()

    def witnesses(self, spot):
        return {rival for rival in self.view.seating.others(self.me) if has_seen(self.view, rival, spot)}


FAINT = 0.05
"""The search leaves out the unlikelier answer in a line that is itself this unlikely."""
CHECKS = {
    "wins": lambda s: s.is_sure(lambda winners: winners == (s.me,)),
    "shares": lambda s: s.is_sure(lambda winners: s.me in winners),
    "lost": Said.is_lost,
    "may_win": lambda s: s.may_end(lambda winners: s.me in winners),
    "may_lose": lambda s: s.may_end(lambda winners: s.me not in winners),
    "overall": lambda s: s.states(s.advice.chance(s.move)),
    "end_win": lambda s: s.after.winners == (s.me,),
    "end_tie": lambda s: s.seats and set(s.after.winners) == {s.me, *s.seats},
    "end_loss": lambda s: list(s.after.winners) == s.seats and s.me not in s.seats,
    "gains": lambda s: s.stands_at(s.gain(s.me)),
    "pays": lambda s: s.stands_at(-s.gain(s.me)),
    "rival_gains": lambda s: s.stands_at(s.gain(s.seats[0])),
    "taxes": lambda s: s.stands_at(s.after.treasury - s.game.treasury),
    "fined": lambda s: s.fine() == s.fact["coins"],
    "no_fine": lambda s: s.fine() == 0,
    "keeps_going": lambda s: (
        s.fine() == s.fact["coins"] and s.after.treasury > played_out(s.game, "pass").treasury == 0
    ),
    "still": lambda s: s.after.coins == s.game.coins,
    **dict.fromkeys(
        ("you_win", "you_hold", "you_hunt", "rival_wins", "rival_names", "rival_holds", "hunted", "exposed"),
        lambda s: s.prospect_is("chance", s.move) and s.prospect_is("other", s.other),
    ),
    "look_rival": lambda s: s.view.spots[s.seats[0]] == s.move.spot,
    "look_spare": lambda s: s.move.spot not in s.view.spots,
    "peek": lambda s: s.move == moves.Peek() and s.view.round < s.view.rules.round_limit,
    "knew": lambda s: chances(s.view)[s.own].max() == 1,
    "futile": Said.is_futile,
    "confuses": lambda s: s.seats[0] in s.witnesses(s.move.first) | s.witnesses(s.move.second),
    "not_minister": lambda s: s.states(1 - s.holds(s.me, Character.MINISTER)),
    "plays_on": lambda s: (
        not s.after.winners and any(end and s.me not in end for game in s.supposing() for end in results(game, s.other))
    ),
    "holds": lambda s: s.holds(s.me, s.card) == 1,
    "may_hold": lambda s: s.states(s.holds(s.me, s.card)),
    "gamble": lambda s: s.states(s.holds(s.me, s.card)) and s.states(s.caught(), "other", FAINT),
    "bluff": lambda s: s.truth == 0 and s.states(s.caught(), within=FAINT),
    "safe_bluff": lambda s: s.truth == 0 and s.caught() < FAINT,
    "refilled": Said.may_be_refilled,
    "disproved": lambda s: not public_weights_for(s.view) @ s.is_true,
    "witness": lambda s: set(s.seats) <= s.witnesses(s.own) and all(map(s.may_challenge, s.seats)),
    "challengers": lambda s: all(s.may_challenge(r) and s.bots[r] not in ("cook", "astronomer") for r in s.seats),
    **dict.fromkeys(("true", "likely"), lambda s: s.states(s.truth)),
    **dict.fromkeys(("false", "doubt"), lambda s: s.states(1 - s.truth)),
    "informed": lambda s: s.seats == [s.claimant] and s.claimant in s.witnesses(s.view.spots[s.claimant]),
    "spares": lambda s: s.fine() == 0,
    "harmless": lambda s: all(played_out(game, "pass").coins[s.me] >= s.game.coins[s.me] for game in s.some()),
    "others_catch": lambda s: s.states(s.caught() / (1 - s.truth), within=FAINT / (1 - s.truth)),
    "unopposed": lambda s: s.to_ask() and s.caught() < FAINT,
    "last_asked": lambda s: not s.to_ask(),
    **dict.fromkeys(HABITS, lambda s: s.bots[s.seats[0]] == HABITS[s.fact["kind"]]),
    "strict": lambda s: s.bots[s.seats[0]] == "guard" and s.may_challenge(s.seats[0]),
}


def rare_moments():
    """Games, with their bots, for the kinds of fact that random ones seldom bring up."""
    people, limit = [None] * 3, Rules(round_limit=1)
    hunter = play(position(C="executioner", coins=[8, 3, 3], looks="CAF"), "rotate across", "rotate across")
    yield position(coins=[6, 3, 3], treasury=3, looks="BFF"), people
    yield knowing_peasant(treasury=12), people
    yield all_shown_but_avas(), people
    yield position(coins=[3, 6, 3], treasury=2, looks="BAF", A="thief", rules=Rules(challenge_cost=0)), people
    yield play(position(coins=[6, 4, 3], treasury=2, looks="FAF"), "king"), people
    yield play(position(coins=[3, 3, 5], treasury=3, looks="FFA"), "king", "pass"), people
    yield play(position(coins=[3, 3, 9], treasury=4), "king", "pass", "pass"), people
    yield unopposed(hunter, "minister B D", "minister B D", "peek", "minister B D"), people
    yield position(B="king", looks="BAA", treasury=4, coins=[5, 3, 3]), [None, "cook", "guard"]
    yield position(F="executioner", coins=[3, 9, 3], looks="FAF"), [None, "astronomer", "astronomer"]
    yield unopposed(position(coins=[5, 3, 5], rules=limit), "minister B D", "minister B D"), people
    yield play(position(), "rotate left", "rotate left", "rotate left"), [None, "jester", "cook"]
    yield play(position(), "king"), ["braggart", None, "cook"]
    yield play(position(A="thief", looks="FAF", treasury=9), "king"), [None, None, "cook"]
    yield play(unopposed(position(looks="FAF"), "minister A C", "minister C D", "executioner C king"), "king"), people
    yield position(coins=[3, 0, 0], rules=Rules(must_afford=True)), [None, "guard", None]
    yield unopposed(position(coins=[3, 9, 3], looks="CAF", rules=limit), "rotate across", "minister B D"), people
    yield play(position(), "king"), ["poet", None, "cook"]
    yield play(position(), "thief", "pass", "pass", "thief"), [None, "merchant", None]


def all_said(game, bots, advice, options):
    def about(facts, move, other):
        for fact in facts:
            yield Said(fact, game, bots, advice, move, None if fact.get("when") == "change" else other)

    def other_answer(move):
        return next((answer for answer in game.legal_moves() if answer != move), None)

    yield from about(advice.reason, advice.best, other_answer(advice.best))
    for move in options:
        yield from about(advice.reasons(move), move, other_answer(move))
        if not isinstance(move, moves.Look):
            yield from about(reasons.account(advice._at, move), move, None)
        judged = advice.judge(move)
        yield from about(judged.comment, move, advice.best)
        if judged.costly:
            assert judged.reason
            assert judged.comment
            yield from about(judged.reason, advice.best, move)


@pytest.mark.slow
def test_every_kind_of_fact_is_met_and_is_true():
    found = [moment for seed in (*range(6), 10, 13) for moment in moments(seed)]
    for game, bots in rare_moments():
        options = {str(move): move for move in game.legal_moves()[::-1]}.values()
        few = {move if isinstance(move, moves.Rotate) else move.word: move for move in options}
        found.append((game, bots, advise(game.view(game.to_act), bots), few.values()))
    met = set()
    for moment in found:
        for said in all_said(*moment):
            assert said.fact.get("coins") != 0
            assert CHECKS[said.fact["kind"]](said), (said.fact, said.move, said.other, said.game.record().to_json())
            met.add(said.fact["kind"])
    assert met == CHECKS.keys() == set(get_args(FactKind))
