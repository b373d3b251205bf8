"""Prints the rows of docs/court.md: each courtier's habit, what punishing it gains, and the ladder.

To measure a gain, `easy` plays the same deals at a table of three twice: as usual, and with the punishment as an added
rule. It has two seats where it must challenge or believe, and one where it must bluff. A stronger player has less to
gain. Each punishment is also tried on a twin without the habit, and `habits` counts how often each of the two acts as
the habit says.
"""

import argparse
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

# Before NumPy loads.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

from ktm import Character, Game
from ktm.bots.court import COURT, has_lost_coins
from ktm.bots.heuristic import EASY, Habit, HeuristicBot
from ktm.bots.ladder import LADDER
from ktm.bots.memory import recall, witnesses_of
from ktm.bots.situation import Scores, Situation
from ktm.game import events, moves
from ktm.game.cards import Direction, Spot, rotated
from ktm.game.events import Event, Question
from ktm.game.moves import Move
from ktm.game.seating import Seat
from ktm.game.view import View
from ktm.lab import simulate
from ktm.lab.results import Z_95, Share
from ktm.odds import layouts
from ktm.odds.knowledge import chance_of_holding

KING, THIEF, CHALLENGE, PASS = moves.King(), moves.Thief(), moves.Challenge(), moves.Pass()
COURTIER = 0
"""The seat of a courtier, at every table of `habits` and `punish`."""


def since_turn_of(view: View, seat: Seat) -> list[Event]:
    """The events from that seat's latest move on a turn of its own."""
    past = view.events[:-1]
    turns = [at for at, event in enumerate(past) if isinstance(event, events.Asked) and event.question is Question.TURN]
    return next((past[at + 1 :] for at in reversed(turns) if past[at].seat == seat), [])


def has_rotated(view: View, seat: Seat) -> bool:
    return any(isinstance(event, events.Rotated) for event in since_turn_of(view, seat)[:1])


def is_ahead(view: View, seat: Seat) -> bool:
    return all(view.coins[seat] > view.coins[rival] for rival in view.seating.others(seat))


def asks(view: View, question: Question) -> bool:
    return view.asked.question is question


def was_caught(view: View) -> bool:
    return recall(view, forgetting=0, seed=0).traces[view.spots[view.seat]].caught


def cards_claimed(view: View) -> tuple[Character | None, ...]:
    """For each spot, what the courtier said of the card that lies there now."""
    cards = (None,) * len(Spot)
    for event in view.events:
        match event:
            case events.Claimed(seat, claim) if seat == COURTIER:
                cards = tuple(claim.character if spot == view.spots[seat] else cards[spot] for spot in Spot)
            case events.Rotated(_, direction):
                cards = rotated(cards, direction)
            case events.Shuffled(_, first, second):
                cards = tuple(None if spot in (first, second) else cards[spot] for spot in Spot)
    return cards


# The rules that punish each habit. Each makes a player's move from its bot and its situation.

Rule = Callable[[HeuristicBot, Situation], Move]


def challenges(claim: Move, when: Callable[[View, Seat], bool]) -> Rule:
    def rule(bot: HeuristicBot, situation: Situation) -> Move:
        view = situation.view
        is_suspect = asks(view, Question.CHALLENGE) and (view.claim.seat, view.claim.claim) == (COURTIER, claim)
        return CHALLENGE if is_suspect and when(view, COURTIER) else bot.decide(situation)

    return rule


def rescores(habit: Habit) -> Rule:
    return lambda bot, situation: replace(bot, habit=habit).decide(situation)


def bluff_whatever_pays(situation: Situation, scores: Scores) -> Scores:
    claims = (move for move in scores if isinstance(move, moves.King | moves.Thief | moves.Sheriff | moves.YesSir))
    return scores | {claim: situation.gain(situation.after(situation.seat, claim)) for claim in claims}


def bluff_only_the_king(situation: Situation, scores: Scores) -> Scores:
    def is_safe(move: Move) -> bool:
        return not isinstance(move, moves.Claim) or situation.chance(situation.spot, move.character) == 1

    return {KING: 0} if KING in scores else {move: score for move, score in scores.items() if is_safe(move)} or scores


def believe(bot: HeuristicBot, situation: Situation) -> Move:
    for spot, card in zip(Spot, cards_claimed(situation.view), strict=True):
        if card and situation.weights @ layouts.holding(spot, card):
            situation.weights = layouts.given(situation.weights, layouts.holding(spot, card))
    situation.odds = layouts.by_spot(situation.weights).round(9).tolist()
    return bot.decide(situation)


def claim_the_king_after_a_rotation(situation: Situation, scores: Scores) -> Scores:
    are_dizzy = all(has_rotated(situation.view, rival) for rival in situation.rivals)
    return {KING: 0} if are_dizzy and KING in scores else scores


def bluff_on_an_unseen_card(situation: Situation, scores: Scores) -> Scores:
    is_unseen = witnesses_of(situation.view)[situation.spot] <= {situation.seat}
    return bluff_whatever_pays(situation, scores) if is_unseen else scores


class Trial(NamedTuple):
    occasion: Callable[[View, Move], bool]
    shown: Callable[[View, Move], bool]
    """Whether the move made on an occasion is the habit's."""
    rule: Rule
    courtiers: int = 1
    """How many of the three seats they have. A bluff needs both rivals to have the habit."""


TRIALS = {
    "braggart": Trial(
        lambda view, _: asks(view, Question.TURN) and not is_ahead(view, view.seat) and not was_caught(view),
        lambda _, move: move == KING,
        challenges(KING, lambda view, seat: not is_ahead(view, seat)),
    ),
    "cook": Trial(
        lambda view, _: asks(view, Question.CHALLENGE),
        lambda _, move: move == PASS,
        rescores(bluff_whatever_pays),
        courtiers=2,
    ),
    "guard": Trial(
        lambda view, _: asks(view, Question.CHALLENGE),
        lambda view, move: move == (PASS if view.claim.claim == KING else CHALLENGE),
        rescores(bluff_only_the_king),
        courtiers=2,
    ),
    "poet": Trial(
        lambda _, move: isinstance(move, moves.Claim),
        lambda view, move: chance_of_holding(view, view.seat, move.character) > 0.999,
        believe,
    ),
    "jester": Trial(
        lambda view, _: asks(view, Question.CHALLENGE if has_rotated(view, view.seat) else Question.TURN),
        lambda _, move: move in (moves.Rotate(Direction.LEFT), PASS),
        rescores(claim_the_king_after_a_rotation),
        courtiers=2,
    ),
    "merchant": Trial(
        lambda view, _: asks(view, Question.TURN) and has_lost_coins(view, view.seat),
        lambda _, move: move == THIEF,
        challenges(THIEF, has_lost_coins),
    ),
    "astronomer": Trial(
        lambda _, move: move == CHALLENGE,
        lambda view, _: not chance_of_holding(view, view.claim.seat, view.claim.claim.character),
        rescores(bluff_on_an_unseen_card),
        courtiers=2,
    ),
}


def habit_row(name: str, games: int, seed: int) -> list[str]:
    """The courtier sits with a twin that lacks the habit, and two of `easy`."""
    trial, (personality, habit), seen = TRIALS[name], COURT[name], ([], [])
    for number in range(games):
        chance = Random(f"{seed} game {number}")
        game = Game(list("ABDE"), seed=chance.getrandbits(64))
        kinds = ((personality, habit), (personality, None), (EASY, None), (EASY, None))
        bots = [HeuristicBot(kind, chance.getrandbits(64), quirk) for kind, quirk in kinds]
        while (seat := game.to_act) is not None:
            move = bots[seat].choose(view := game.view(seat))
            if seat < len(seen) and trial.occasion(view, move):
                seen[seat].append(trial.shown(view, move))
            game.play(move)
    return [f"{len(seen[0]) / games:.1f}", *(percent(Share.of(name, sum(shown), len(shown))) for shown in seen)]


def wins(name: str, habit: Habit | None, rule: Rule, games: int, seed: int) -> list[float]:
    """For each game, the percentage of the win that goes to the courtiers' rivals."""
    courtiers, shares = TRIALS[name].courtiers, []
    for number in range(games):
        chance = Random(f"{seed} game {number}")
        game = Game(list("ACE"), seed=chance.getrandbits(64), starter=number % 3)
        kinds = [(COURT[name][0], habit)] * courtiers + [(EASY, None)] * (3 - courtiers)
        bots = [HeuristicBot(kind, chance.getrandbits(64), quirk) for kind, quirk in kinds]
        while (seat := game.to_act) is not None:
            bot, view = bots[seat], game.view(seat)
            game.play(bot.choose(view) if seat < courtiers else rule(bot, Situation(view, EASY, bot.seed)))
        shares.append(100 * fmean(winner >= courtiers for winner in game.winners))
    return shares


def gain(before: Sequence[float], after: Sequence[float]) -> str:
    gains = [late - early for early, late in zip(before, after, strict=True)]
    return f"{fmean(gains):+.0f} ± {Z_95 * stdev(gains) / sqrt(len(gains)):.0f}"


def punishment_row(name: str, games: int, seed: int) -> list[str]:
    """Without and with the rule, on the same deals and with the same seeds; then the same against twins."""
    trial = TRIALS[name]
    before, after, *control = (
        wins(name, habit, rule, games, seed)
        for habit in (COURT[name][1], None)
        for rule in (HeuristicBot.decide, trial.rule)
    )
    players = str(3 - trial.courtiers)
    return [players, f"{fmean(before):.0f}%", f"{fmean(after):.0f}%", gain(before, after), gain(*control)]


def percent(share: Share) -> str:
    return f"{share.share:.0%} ({100 * share.low:.0f} to {100 * share.high:.0f})"


def ladder_row(name: str, games: int, seed: int) -> list[str]:
    tables = [simulate([player, *LADDER[name]], games, seed=seed) for player in ("novice", "medium")]
    cells = [percent(table.by_bot[0]) for table in tables]
    return [", ".join(LADDER[name][1:]), *cells, " / ".join(f"{table.rounds.median:g}" for table in tables)]


if __name__ == "__main__":
    tables = {"habits": (habit_row, TRIALS), "punish": (punishment_row, TRIALS), "ladder": (ladder_row, LADDER)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=tables)
    parser.add_argument("courtiers", nargs="*", help="default: all")
    parser.add_argument("--games", type=int, default=400, help="for each figure")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    row, known = tables[options.table]
    if unknown := [name for name in options.courtiers if name not in known]:
        parser.error(f"{options.table} has no row for {unknown[0]}; choose from {', '.join(known)}")
    for courtier in options.courtiers or known:
        print(f"| `{courtier}` | {' | '.join(row(courtier, options.games, options.seed))} |", flush=True)
