"""`ktm/play`: whole games against the bots."""

from dataclasses import replace
from random import Random

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, Value, metric, scorer
from inspect_ai.solver import Generate, Solver, TaskState, solver

from ktm import bots
from ktm.bots import coach
from ktm.evals.figures import ratio, share
from ktm.evals.replies import count, counted, reply
from ktm.evals.tasks import MOST_SEED, NAMES, VERSION, registered, whole_number
from ktm.game import moves
from ktm.game.game import Game
from ktm.game.moves import IllegalMove, Move
from ktm.game.record import Record
from ktm.game.seating import MAX_PLAYERS, MIN_PLAYERS
from ktm.game.view import View
from ktm.odds.knowledge import is_bluff
from ktm.review.coaching import challenges
from ktm.review.turns import replay
from ktm.text import RULES, describe, read_move

_TRIES = 2


@task(name=registered("play"))
def play(games: int = 48, players: int = 4, against: str = "medium", seed: int = 0, bot: str | None = None) -> Task:
    """With `bot`, that level plays in the model's place, as a baseline."""
    games, seed = whole_number("games", games, 1, 10_000), whole_number("seed", seed, 0, MOST_SEED)
    players = whole_number("players", players, MIN_PLAYERS, MAX_PLAYERS)
    for level in (against, against if bot is None else bot):
        bots.create(level)
    dataset = [_sample(seed, players, number) for number in range(games)]
    return Task(dataset, solver=whole_game(against, bot), scorer=playing(), version=VERSION)


def _sample(seed: int, players: int, number: int) -> Sample:
    """Each seat and each place in the turn order come equally often, since they are not equally good."""
    seat, starter = number % players, (number + number // players) % players
    table = {"players": players, "seat": seat, "starter": starter, "seed": f"{seed} {number}"}
    return Sample(f"Game {number + 1}", id=number + 1, metadata=table)


@solver(name=registered("whole_game"))
def whole_game(against: str, bot: str | None) -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        chance, own, seats = Random(state.metadata["seed"]), state.metadata["seat"], range(state.metadata["players"])
        levels = tuple(bot if seat == own else against for seat in seats)
        names = ["Model" if seat == own else NAMES[seat] for seat in seats]
        game = Game(names, seed=chance.getrandbits(64), starter=state.metadata["starter"])
        seeds = [chance.getrandbits(64) for _ in levels]
        seated = [level and bots.create(level, seed) for level, seed in zip(levels, seeds, strict=True)]
        defaults: list[int] = []
        try:
            while (seat := game.to_act) is not None:
                view, chooser = game.view(seat), seated[seat]
                if not (move := chooser.choose(view) if chooser else await _ask(view, state, generate)):
                    defaults.append(len(game.record().moves))
                    move = moves.Pass() if moves.Pass() in view.legal_moves() else view.legal_moves()[0]
                game.play(move)
        finally:  # A sample that reaches one of Inspect's limits is still scored.
            state.store.set("record", replace(game.record(), bots=levels, stand_ins=tuple(defaults)).to_json())
        return state

    return solve


async def _ask(view: View, state: TaskState, generate: Generate) -> Move | None:
    """Each question begins a new conversation, since `describe` holds the whole game."""
    state.messages = [ChatMessageSystem(content=RULES)]
    prompt = describe(view)
    for _ in range(_TRIES):
        state.messages.append(ChatMessageUser(content=prompt))
        await reply()(state, generate)
        try:
            return read_move(view, state.output.completion)
        except IllegalMove as fault:
            count(state, illegal=1)
            prompt = str(fault)
    return None


def _graded(record: Record, own: int) -> dict[str, float]:
    """Default moves count as the model's own. An unfinished game is not won."""
    turns = [turn for turn, _ in replay(record)]
    # The coach allows for a bot's strength, so a baseline is graded as an unknown player too.
    bots = [None if seat == own else bot for seat, bot in enumerate(record.bots or [None] * len(record.players))]
    counts = dict.fromkeys(("decisions", "cost", "claims", "bluffs", "challenges", "caught"), 0.0)
    for decision in (each for turn in turns for each in turn.decisions if each.seat == own):
        counts["decisions"] += 1
        counts["cost"] += coach.advise(decision.view, bots).loss(decision.move)
        counts["claims"] += isinstance(decision.move, moves.Claim)
        counts["bluffs"] += isinstance(decision.move, moves.Claim) and is_bluff(decision.view, decision.move)
    for caught in challenges(own, turns):
        counts["challenges"] += 1
        counts["caught"] += caught
    winners = Game.from_record(record).winners
    return counts | {"won": 1 / len(winners) if own in winners else 0}


@metric(name=registered("play_figures"))
def play_figures() -> Metric:
    def compute(scores: list[SampleScore]) -> Value:
        wins = share("fair_shares", scores, "won", "games")
        return (
            {name: won * (scores[0].sample_metadata or {})["players"] for name, won in wins.items()}
            | ratio("cost_per_decision", scores, "cost", "decisions")
            | share("bluffs", scores, "bluffs", "claims")
            | share("right_challenges", scores, "caught", "challenges")
            | share("illegal_replies", scores, "illegal", "replies")
            | share("cut_off", scores, "cut_off", "stops_known")
        )

    return compute


@scorer(metrics=[play_figures()], name=registered("playing"))
def playing() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        record = state.store.get("record")
        graded = _graded(Record.from_json(record), state.metadata["seat"])
        return Score(value={**counted(state, "illegal"), **graded, "games": 1}, metadata={"record": record})

    return score
