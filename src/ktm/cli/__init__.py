"""The `ktm` command. Subcommands import what they need when they run, so that `--help` is quick."""

import errno
import io
import os
import sys
from typing import Annotated, NoReturn

import typer

from ktm.cli.errors import UserError, reason
from ktm.cli.house_rules import RULES_HELP
from ktm.cli.play import play
from ktm.cli.puzzle import puzzle
from ktm.cli.replay import replay
from ktm.cli.review import review
from ktm.cli.serve import serve
from ktm.cli.simulate import simulate
from ktm.cli.train import train

_WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF)

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve)
app.command(epilog=RULES_HELP)(play)
app.command()(puzzle)
app.command()(replay)
app.command()(review)
app.command(epilog=RULES_HELP)(simulate)
app.command()(train)


@app.callback(invoke_without_command=True)
def _ktm(version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False) -> None:
    """King Thief Minister, a Persian bluffing and memory game. With no command, runs `serve`."""
    if version:
        from importlib import metadata

        print("ktm", metadata.version("king-thief-minister"))
        raise typer.Exit


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments.insert(0, "serve")
    try:
        _prepare_streams()
        status = app(arguments, prog_name="ktm", standalone_mode=False)
        sys.stdout.flush()
        sys.exit(status)
    except UserError as error:
        _fail(str(error))
    except typer.TyperException as error:
        known = arguments[0] in typer.main.get_group(app).commands
        manual = f"ktm {arguments[0]} --help" if known else "ktm --help"
        fault = error.format_message()
        _fail(f"{fault}{'' if fault.endswith(('.', '?', '?)')) else '.'} See `{manual}`.", status=2)
    except OSError as error:
        if error.filename or error.errno not in (errno.EPIPE, *_WRITE_ERRORS):
            raise
        sys.stdout = io.StringIO()  # Or Python would try the rest of the output again as it exits.
        if error.errno == errno.EPIPE:  # The reader has had enough, as `head` does.
            sys.exit(1)
        _fail(f"cannot write the output: {reason(error)}")


def _prepare_streams() -> None:
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    if not sys.stdout:
        raise UserError("cannot write the output: standard output is closed")
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _fail(message: str, status: int = 1) -> NoReturn:
    print(f"ktm: {message}", file=sys.stderr)
    sys.exit(status)
