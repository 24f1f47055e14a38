"""`sumpmaster roster`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.root import AsJson, HouseRuleFiles, command


@command()
def roster(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A gang or army, in any format that the bot reads.")
    ],
    as_json: AsJson = False,
    house_rules: HouseRuleFiles = None,
) -> None:
    """Read a roster, and show what was understood and what will not be applied."""
    from bot.rosters import interpret, limits, read, report

    with file.open("rb") as opened:
        reading = read(opened.read(limits.MOST_BYTES + 1))
    if house_rules:
        from bot.simulate.matchup import read_house_rules

        reading = interpret(reading.sheet, read_house_rules(reading.sheet.system, house_rules))
    typer.echo(json.dumps(report.as_json(reading)) if as_json else report.as_text(reading))
