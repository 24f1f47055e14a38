"""The names of places, as they are shown and as they are typed."""

import math
import re

from bot.engine import Mode
from bot.engine.names import find, fold
from bot.refusal import Refusal
from bot.scenarios.sewer_fight.board.positions import ranks_of
from bot.scenarios.sewer_fight.board.sewer_map import PIPE_WIDTH
from bot.scenarios.sewer_fight.model.state import Battle, Place
from bot.systems.wh40k.model.units import Presence, Unit

RESERVE_NAMES = ("reserve", "reserves")


def named_places(battle: Battle) -> dict[str, Place]:
    return {
        **{pipe.name: Place(kind="pipe", number=n) for n, pipe in enumerate(battle.sewer.pipes)},
        **{station.name: station.place for station in battle.stations},
        **{entry.name: Place(kind="entry", number=n) for n, entry in enumerate(battle.sewer.entries)},
    }


def place_name(battle: Battle, place: Place) -> str:
    if place.kind == "station":
        return f"station {place.number}"
    return battle.pipe_name(place.number) if place.kind == "pipe" else battle.sewer.entries[place.number].name


def rank_name(battle: Battle, rank: int) -> str:
    tunnels = battle.tunnels
    if station := battle.station_at(tunnels.site_of.get(rank)):
        return station.name
    if rank in tunnels.entries:
        return battle.sewer.entries[tunnels.entries.index(rank)].name
    if rank in tunnels.junctions:
        pipes = tunnels.pipes_at[rank]
        return f"the {battle.pipe_name(pipes[0])}/{battle.pipe_name(pipes[-1])} junction"
    return battle.pipe_name(tunnels.pipe_of(rank))


def exact_name(battle: Battle, rank: int) -> str:
    """As `find_rank` reads it."""
    tunnels = battle.tunnels
    if rank in tunnels.site_of:
        return rank_name(battle, rank)
    pipe = tunnels.pipe_of(rank)
    return f"{battle.pipe_name(pipe)} {tunnels.pipes[pipe].index(rank)}"


def whereabouts(battle: Battle, unit: Unit) -> str:
    if unit.presence is Presence.RESERVE and unit.deep_striking:
        return "in reserve, to deep strike"
    if unit.presence is not Presence.FIELD:
        return unit.presence
    if battle.mode is Mode.TABLE:
        return place_name(battle, battle.places[unit.id])
    tunnels, ranks = battle.tunnels, ranks_of(unit)
    names = (
        rank_name(battle, rank) if rank in tunnels.site_of else battle.pipe_name(tunnels.pipe_of(rank))
        for rank in sorted(ranks, reverse=True)
        if rank not in tunnels.junctions or ranks.keys() <= tunnels.junctions
    )
    return " and ".join(list(dict.fromkeys(names))[:3])


def find_place(battle: Battle, typed: str) -> Place | None:
    """None is the reserve."""
    known: dict[str, Place | None] = {**dict.fromkeys(RESERVE_NAMES), **named_places(battle)}
    for name, place in known.items():
        if place and place.kind == "pipe" and fold(typed) == fold(f"pipe {name}"):
            return place
    return find(typed, known, "place")


def find_rank(battle: Battle, typed: str) -> int:
    """A station, an entry, a manhole, `x, y`, a pipe's middle, or so many inches along it as `Main W 7`."""
    tunnels = battle.tunnels
    if point := re.fullmatch(
        r"\s*[(\[]?([0-9]{1,3}(?:\.[0-9]+)?)[,;\s]+([0-9]{1,3}(?:\.[0-9]+)?)[)\]]?\s*", typed
    ):
        return rank_at(battle, (float(point[1]), float(point[2])))
    pipes = {pipe.name: ranks for pipe, ranks in zip(battle.sewer.pipes, tunnels.pipes, strict=True)}
    known = {name: ranks[len(ranks) // 2] for name, ranks in pipes.items()}
    known |= {station.name: tunnels.rooms[station.site][-1] for station in battle.stations}
    known |= {entry.name: rank for entry, rank in zip(battle.sewer.entries, tunnels.entries, strict=True)}
    known |= {f"manhole {number}": rank for number, rank in enumerate(tunnels.manholes, 1)}
    along = re.fullmatch(r"(.*\S)\s+([0-9]{1,3})\s*(?:\"|”|in)?\s*", typed)
    if not along or fold(typed) in map(fold, known) or fold(along[1]) in ("station", "manhole"):
        return find(typed, known, "place")
    ranks = find(along[1], pipes, "pipe")
    if int(along[2]) >= len(ranks):
        raise Refusal(f"That pipe runs from 0 to {len(ranks) - 1} inches. Give a number between them.")
    return ranks[int(along[2])]


def rank_at(battle: Battle, point: tuple[float, float]) -> int:
    tunnels = battle.tunnels
    real = (
        r
        for r in range(len(tunnels.points))
        if r not in tunnels.site_of or battle.station_at(tunnels.site_of[r])
    )
    rank = min(real, key=lambda rank: math.dist(tunnels.points[rank], point))
    if math.dist(tunnels.points[rank], point) > PIPE_WIDTH / 2 + 0.1:
        raise Refusal(
            f"That point is in solid rock. The nearest place is {exact_name(battle, rank)}.", "SF-1"
        )
    return rank
