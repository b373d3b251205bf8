"""`ktm/track`: where is a card that you saw, after so many movements?"""

import json
import math
from collections.abc import Sequence
from random import Random

import numpy as np
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, Value, metric, scorer
from inspect_ai.solver import TaskState

from ktm import odds
from ktm.evals.chances import read_chances
from ktm.evals.figures import ratio, share
from ktm.evals.replies import counted, reply
from ktm.evals.tasks import MOST_SEED, NAMES, VERSION, registered, whole_number
from ktm.game import events, moves
from ktm.game.cards import Character, Spot
from ktm.game.game import Game
from ktm.text import RULES
from ktm.text.describing import story

_PLAYERS = 4
_MOST_MOVEMENTS = 100
_MINISTERS = 0.3
"""The share of turns that claim the Minister. The rest rotate."""
_CHALLENGES = 0.1
_EVEN = np.full(len(Spot), 1 / len(Spot))
_QUESTION = (
    "Where is the {card} now? Count only what you saw and heard, and read nothing into anyone's choice of move. "
    "End your reply with the chance that this card lies on each of the spots A to F, in square brackets. "
    "For example, an even guess is [A 1/6, B 1/6, C 1/6, D 1/6, E 1/6, F 1/6]."
)
"""A small model copies the example, so it is one that can be read and that favours no spot."""
_SKILLS = (-math.inf, 1.0)


@task(name=registered("track"))
def track(samples: int = 40, movements: int | Sequence[int] = (1, 2, 4, 8, 16), seed: int = 0) -> Task:
    """There are `samples` questions for each number of movements."""
    samples, seed = whole_number("samples", samples, 1, 10_000), whole_number("seed", seed, 0, MOST_SEED)
    listed = movements if movements and isinstance(movements, list | tuple) else [movements]
    counts = sorted({whole_number("movements", count, 0, _MOST_MOVEMENTS) for count in listed})
    # In this order, Inspect's `--limit` keeps some of each count.
    dataset = [_sample(seed, count, number) for number in range(samples) for count in counts]
    return Task(dataset, solver=reply(), scorer=tracking(), version=VERSION)


def _sample(seed: int, movements: int, number: int) -> Sample:
    chance = Random(f"{seed} {movements} {number}")
    game, seat = Game(NAMES[:_PLAYERS], seed=chance), number % _PLAYERS
    while (asked := (view := game.view(seat)).asked) and (
        asked.question is not events.TURN
        or sum(isinstance(event, events.Rotated | events.Shuffled) for event in view.events) < movements
    ):
        kind: type[moves.Move] = moves.Look
        if asked.question is events.TURN:
            kind = moves.Minister if chance.random() < _MINISTERS else moves.Rotate
        elif asked.question is events.CHALLENGE:
            kind = moves.Challenge if chance.random() < _CHALLENGES else moves.Pass
        game.play(chance.choice([move for move in asked.moves if isinstance(move, kind)]))
    card = next(event.card for event in view.events if isinstance(event, events.Saw))
    question = f"{story(view)}\n\n{_QUESTION.format(card=card.title())}"
    return Sample(
        [ChatMessageSystem(content=RULES), ChatMessageUser(content=question)],
        id=f"{movements}-{number}",
        target=json.dumps(odds.chances(view)[:, list(Character).index(card)].tolist()),
        metadata={"movements": movements, "seat": seat, "card": str(card), "record": game.record().to_json()},
    )


@metric(name=registered("track_figures"))
def track_figures() -> Metric:
    def compute(scores: list[SampleScore]) -> Value:
        by_movements: dict[int, list[SampleScore]] = {}
        for each in scores:
            by_movements.setdefault((each.sample_metadata or {})["movements"], []).append(each)
        found = ratio("skill", scores, "gain", "best_gain", _SKILLS)
        for movements, group in sorted(by_movements.items()):
            found |= ratio(f"skill_after_{movements}", group, "gain", "best_gain", _SKILLS)
        return (
            found
            | share("unreadable", scores, "unreadable", "questions")
            | share("cut_off", scores, "cut_off", "stops_known")
        )

    return compute


@scorer(metrics=[track_figures()], name=registered("tracking"))
def tracking() -> Scorer:
    """How much nearer to the exact odds than an even guess, by squared distance. That is the Brier skill score."""

    async def score(state: TaskState, target: Target) -> Score:
        exact, stated = np.array(json.loads(target.text)), read_chances(state.output.completion)
        even_miss, miss = (float(((guess - exact) ** 2).sum()) for guess in (_EVEN, stated or _EVEN))
        counts = {"gain": even_miss - miss, "best_gain": even_miss, "unreadable": int(not stated), "questions": 1}
        return Score(value={**counted(state), **counts}, answer=json.dumps(stated))

    return score
