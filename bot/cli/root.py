"""The `sumpmaster` command itself. Subcommands import what they need when they run, to start quickly."""

import functools
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.usage import Command, Group

# Typer's own tracebacks print local variables, and one of those could be the token.
app = typer.Typer(cls=Group, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
command = functools.partial(app.command, cls=Command)

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
HouseRuleFiles = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="Abilities and weapons of your own, as TOML. Repeat it for more."),
]


@app.callback(invoke_without_command=True)
def sumpmaster(context: typer.Context) -> None:
    """A Discord game master for Toll Bridge and Sewer Fight."""
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())
