"""`sumpmaster scenarios`."""

import json
from typing import Annotated

import typer

from bot.cli.root import AsJson, command


@command()
def scenarios(
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="A Necromunda scenario, as TOML.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the scenarios, or check a scenario's file and give its rules in words."""
    from bot.registry import SCENARIOS, rules_for
    from bot.simulate.matchup import scenario_in

    listed = [scenario_in(file).rules] if file is not None else [rules_for(id) for id in SCENARIOS]
    if as_json:
        found = [{"id": rules.file_stem, "title": rules.title, "system": rules.system} for rules in listed]
        typer.echo(json.dumps(found))
    elif file is not None:
        lines = (f"{heading}: {text}" for heading, text in listed[0].explained())
        typer.echo("\n".join([f"{listed[0].title} can be played.", *lines]))
    else:
        typer.echo("\n".join(f"{rules.id:<15}{rules.title:<15}{rules.credit}" for rules in listed))
