"""`ktm train`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ktm.cli.errors import UserError
from ktm.cli.plain_text import printable


def train(
    folder: Annotated[
        Path, Argument(metavar="FOLDER", help="For the checkpoint and weights.npz. A run there resumes.")
    ],
    minutes: Annotated[float, Option(min=0.01, max=100_000, metavar="M", help="The length of the whole run.")] = 60,
    against_hard: Annotated[
        bool,
        Option("--against-hard", help="Learn only to beat the shipped `hard`, to see how far it can be exploited."),
    ] = False,
    seed: Annotated[int, Option(min=0, metavar="S")] = 0,
) -> None:
    """Train the hard bot's policy by self-play. Needs the `train` extra."""
    try:
        from ktm.lab.training import run
    except ModuleNotFoundError as error:
        raise UserError(f'training needs {error.name}; install the extra, as in: pip install ".[train]"') from None

    against = None
    if against_hard:
        from ktm.bots.hard import shipped

        against = shipped()
    print("Compiling, which takes about half a minute.", flush=True)
    try:
        for line in run.train(folder, 60 * minutes, against=against, seed=seed):
            print(line, flush=True)
    except KeyboardInterrupt:
        print("Stopped. The same command resumes from the last checkpoint.")
    except OSError as error:
        raise UserError(f"{printable(str(folder))}: {error.strerror}") from None
    except ValueError as error:
        raise UserError(f"{printable(str(folder))}: {error}") from None
    else:
        print(f"The run has had its {minutes:g} minutes. The policy is in {printable(str(folder / 'weights.npz'))}.")
