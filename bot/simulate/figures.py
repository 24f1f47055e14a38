"""What a series of games shows: as JSON, and in words."""

import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from typing import Any

from bot.engine import SIDES, Side
from bot.simulate.matchup import PLAYER_NAMES
from bot.simulate.playout import LAST_ROUND
from bot.simulate.series import Outcome, Series
from bot.store.records import SIDE_LETTERS

_Z = statistics.NormalDist().inv_cdf(0.975)


def wilson(hits: int, tries: int) -> tuple[float, float]:
    """The 95% Wilson score interval, which stays honest near 0 and 1."""
    middle = (hits + _Z**2 / 2) / (tries + _Z**2)
    half = _Z * sqrt(hits * (tries - hits) / tries + _Z**2 / 4) / (tries + _Z**2)
    return max(0.0, middle - half), min(1.0, middle + half)


def _share(hits: int, tries: int) -> dict[str, float] | None:
    if not tries:
        return None
    low, high = wilson(hits, tries)
    return {"share": round(hits / tries, 4), "low": round(low, 4), "high": round(high, 4)}


def _standings(
    names: Sequence[str], outcomes: Sequence[Outcome], side_of_first: Callable[[Outcome], Side]
) -> list[dict[str, Any]]:
    wins = Counter(int(game.winner != side_of_first(game)) for game in outcomes if game.winner is not None)
    return [
        {
            "name": names[place],
            "wins": wins[place],
            "of_all": _share(wins[place], len(outcomes)),
            "of_decided": _share(wins[place], wins.total()),
        }
        for place in SIDES
    ]


def _roles(outcomes: Sequence[Outcome]) -> list[dict[str, Any]]:
    if not (role := outcomes[0].role):
        return []
    return _standings([role[0], "its enemy"], outcomes, lambda game: (game.role or role)[1])


def _spread(values: Sequence[int]) -> dict[str, float]:
    mean, median = round(statistics.fmean(values), 2), statistics.median(values)
    return {"mean": mean, "median": median, "min": min(values), "max": max(values)}


def _in_book_order(rule: str) -> tuple[str, int, str]:
    book, _, number = rule.rpartition("-")
    return (book, int(number), "") if number.isdecimal() else ("~", 0, rule)


def figures(series: Series, outcomes: Sequence[Outcome]) -> dict[str, Any]:
    games = len(outcomes)
    players = _standings([PLAYER_NAMES[level] for level in series.players], outcomes, lambda g: g.player)
    rules = sorted({rule for game in outcomes for rule in game.events}, key=_in_book_order)
    return {
        "games": games,
        "wins": [player["wins"] for player in players],
        "draws": sum(game.finished and game.winner is None for game in outcomes),
        "unfinished": sum(not game.finished for game in outcomes),
        "scenario": series.rules.file_stem,
        "seed": series.seed,
        "options": dict(series.options),
        "own_map": series.own_map_name,
        "players": players,
        "sides": _standings(SIDE_LETTERS, outcomes, lambda game: 0),
        "rosters": _standings([roster.name for roster in series.rosters], outcomes, lambda g: g.roster),
        "roles": _roles(outcomes),
        "rounds": _spread([game.rounds for game in outcomes]),
        "orders": _spread([game.orders for game in outcomes]),
        "endings": dict(Counter(game.ending for game in outcomes if game.ending).most_common()),
        "events": {
            rule: {
                "share": round(sum(rule in game.events for game in outcomes) / games, 4),
                "headline_share": round(sum(rule in game.headlines for game in outcomes) / games, 4),
                "per_game": round(sum(game.events[rule] for game in outcomes) / games, 2),
            }
            for rule in rules
        },
    }


def _interval(share: dict[str, float] | None) -> str:
    return f"{share['share']:.1%} ({share['low']:.1%} to {share['high']:.1%})" if share else "-"


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield ""
    for name, *cells in rows:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])


def describe(found: dict[str, Any]) -> Iterator[str]:
    yield (
        f"{found['scenario']}, seed {found['seed']}. Games: {found['games']}. Decided: {sum(found['wins'])}. "
        f"Drawn: {found['draws']}. Unfinished after {LAST_ROUND} rounds: {found['unfinished']}."
    )
    options = found["options"] | ({"map": found["own_map"]} if found["own_map"] else {})
    yield "Options: " + ", ".join(f"{key}={value}" for key, value in options.items())
    wins = [["", "Wins", "Of all games (95% interval)", "Of decided games (95% interval)"]]
    for title, key in (("Player", "players"), ("Side", "sides"), ("Roster", "rosters"), ("As", "roles")):
        wins += [
            [f"{title} {row['name']}", str(row["wins"]), *map(_interval, (row["of_all"], row["of_decided"]))]
            for row in found[key]
        ]
    yield from _table(wins)
    lengths = [
        [key.title(), *(f"{value:g}" for value in found[key].values())] for key in ("rounds", "orders")
    ]
    yield from _table([["Length", "Mean", "Median", "Least", "Most"], *lengths])
    events = [
        [
            rule,
            f"{row['share']:.1%}",
            f"{row['headline_share']:.1%}",
            f"{row['per_game']:.2f}",
            str(found["endings"].get(rule, "")),
        ]
        for rule, row in found["events"].items()
    ]
    yield from _table([["Rule", "In games", "As a headline", "Times a game", "Games ended"], *events])
