"""`sumpmaster simulate`."""

import json
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.root import AsJson, HouseRuleFiles, command

_MOST_GAMES = 100_000
_MOST_JOBS = 256


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@command()
def simulate(
    scenario: Annotated[
        str, typer.Argument(metavar="SCENARIO", help="An id that `scenarios` lists, or a TOML file.")
    ],
    games: Annotated[str, typer.Option(metavar="N", help="How many games to play.")] = "100",
    seed: Annotated[
        str, typer.Option("--seed", metavar="SEED", help="Any text. The same seed gives the same games.")
    ] = "1",
    players: Annotated[
        str, typer.Option(metavar="A,B", help="Two of random, easy and bot.")
    ] = "random,random",
    rosters: Annotated[
        str | None,
        typer.Option(metavar="A,B", help="Two starters or roster files. Default: the first two starters."),
    ] = None,
    board: Annotated[
        str | None, typer.Option("--map", metavar="MAP", help="A map's id, or a TOML file.")
    ] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A game option. Repeat it for more.")
    ] = None,
    export: Annotated[Path | None, typer.Option(metavar="DIR", help="Write each game's export here.")] = None,
    jobs: Annotated[
        str | None, typer.Option(metavar="N", help="How many processes play. Default: one a core.")
    ] = None,
    as_json: AsJson = False,
    house_rules: HouseRuleFiles = None,
) -> None:
    """Play whole board-mode games, and report who won, how soon, and what happened."""
    from rich.console import Console
    from rich.progress import track

    from bot.engine.options import whole_number
    from bot.simulate import figures, matchup
    from bot.simulate.series import Series, playing

    choice = matchup.read_scenario(scenario)
    rules = choice.rules
    count = whole_number(games, "--games", 1, _MOST_GAMES)
    workers = _cores() if jobs is None else whole_number(jobs, "--jobs", 1, _MOST_JOBS)
    levels = matchup.read_players(players)
    options = matchup.read_options(rules, option or (), board)
    warnings: list[str] = []
    house = matchup.read_house_rules(rules.system, house_rules or ())
    forces = matchup.read_rosters(rules, rosters, options, warnings, house)
    own_map, own_map_name = matchup.read_own_map(rules, board)
    for warning in dict.fromkeys(warnings):
        typer.echo(warning, err=True)
    series = Series(
        rules.id, count, seed, levels, forces, options, own_map, own_map_name, export, house, choice.file
    )
    with playing(series, workers) as coming:
        if sys.stderr.isatty():
            coming = iter(track(coming, "Playing", count, console=Console(stderr=True), transient=True))
        found = figures.figures(series, list(coming))
    typer.echo(json.dumps(found) if as_json else "\n".join(figures.describe(found)))
