"""The `ktm` command. Subcommands import what they need when they run, so that `--help` is quick."""

import sys

import typer

from ktm.cli.errors import UserError
from ktm.cli.play import play
from ktm.cli.replay import replay
from ktm.cli.review import review
from ktm.cli.serve import serve
from ktm.cli.simulate import simulate
from ktm.cli.train import train

app = typer.Typer(
    help="King Thief Minister, a Persian bluffing and memory game. With no command, runs `serve`.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve)
app.command()(play)
app.command()(replay)
app.command()(review)
app.command()(simulate)
app.command()(train)


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "serve")
    try:
        sys.exit(app(arguments, prog_name="ktm", standalone_mode=False))
    except UserError as error:
        print(f"ktm: {error}", file=sys.stderr)
        sys.exit(1)
    except typer.TyperException as error:
        known = arguments[0] in typer.main.get_group(app).commands
        manual = f"ktm {arguments[0]} --help" if known else "ktm --help"
        fault = error.format_message()
        print(f"ktm: {fault}{'' if fault.endswith(('.', '?', '?)')) else '.'} See `{manual}`.", file=sys.stderr)
        sys.exit(2)
