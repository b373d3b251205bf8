"""`ktm train`."""

from pathlib import Path
from typing import Annotated, cast

from typer import Argument, Option

from ktm.cli.errors import UserError, reason
from ktm.cli.plain_text import printable
from ktm.extras import how_to_install


def train(
    folder: Annotated[
        Path, Argument(metavar="FOLDER", help="For the checkpoint and the weights. A run there resumes.")
    ],
    minutes: Annotated[float, Option(min=0.01, max=100_000, metavar="M", help="The CPU time of the whole run.")] = 60,
    master: Annotated[
        bool, Option("--master", help="Train `master`: go on from `hard`, with a larger network.")
    ] = False,
    against_hard: Annotated[
        bool, Option("--against-hard", help="Learn only to beat `hard`, to see how far it can be exploited.")
    ] = False,
    against_master: Annotated[bool, Option("--against-master", help="The same, for `master`.")] = False,
    patient: Annotated[
        bool, Option("--patient", help="Learn by self-play alone, with no cost for a long game: a test opponent.")
    ] = False,
    rival: Annotated[
        Path | None,
        Option(metavar="FILE", help="Another run's weights.npz, to play in place of most earlier versions."),
    ] = None,
    seed: Annotated[int, Option(min=0, metavar="S")] = 0,
) -> None:
    """Train the networks of the hard bot and the coach, or of the master. Needs the `train` extra."""
    chosen = {"master": master, "against-hard": against_hard, "against-master": against_master, "patient": patient}
    goal, *others = [name for name, is_chosen in chosen.items() if is_chosen] or ["bots"]
    if others:
        raise UserError(f"choose one of --{goal} and --{others[0]}")
    if rival and goal not in ("bots", "master"):
        raise UserError(f"--{goal} has its own opponents, so it takes no --rival")

    try:
        from ktm.lab.training import checkpoint, run
    except ModuleNotFoundError as error:
        raise UserError(f"training needs {error.name}; {how_to_install('train')}") from None

    try:
        policy = checkpoint.load_policy(rival) if rival else None
    except (OSError, ValueError) as error:
        raise UserError(f"{printable(str(rival))}: {reason(error)}") from None
    print("Compiling, which takes about a minute.", flush=True)
    try:
        for line in run.train(folder, 60 * minutes, cast(run.Goal, goal), seed=seed, rival=policy):
            print(line, flush=True)
    except KeyboardInterrupt:
        print("Stopped. The same command resumes from the last checkpoint.")
    except (OSError, ValueError) as error:
        raise UserError(f"{printable(str(folder))}: {reason(error)}") from None
    else:
        print(f"The run has had its {minutes:g} minutes. The policy is in {printable(str(folder / 'weights.npz'))}.")
