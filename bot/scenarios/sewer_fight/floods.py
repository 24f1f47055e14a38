"""Floods in a game: which pipe floods, who is in it, and where they are carried (SF-10 to SF-15, SF-19)."""

from collections.abc import Container, Sequence
from functools import partial

from bot.engine import Mode, Play, Side, Story
from bot.refusal import Refusal
from bot.scenarios.sewer_fight import flood_dice
from bot.scenarios.sewer_fight.attack.melee import close_up
from bot.scenarios.sewer_fight.attack.retreat import losses_of
from bot.scenarios.sewer_fight.board.places import (
    inside,
    near_synapse,
    pipes_of_place,
    station_of,
    station_pipe,
)
from bot.scenarios.sewer_fight.board.positions import Board, rank_of
from bot.scenarios.sewer_fight.board.sewer_map import compass_name, nearer_way
from bot.scenarios.sewer_fight.flood_dice import FULL, WEAK, FloodForce, death_chance, keeps_dry
from bot.scenarios.sewer_fight.model.orders import CountHeads
from bot.scenarios.sewer_fight.model.state import Battle, Headcount, Station, Way
from bot.scenarios.sewer_fight.round.clean_up import tidy_up
from bot.scenarios.sewer_fight.round.recent import note_surge
from bot.scenarios.sewer_fight.stations import feeds, is_spent
from bot.systems.wh40k.attack.morale import MoraleFactors
from bot.systems.wh40k.model.units import Member, Presence, Squad
from bot.wording import counted


def surge_in(battle: Battle, pipe: int) -> FloodForce:
    return WEAK if pipe in battle.flooded else FULL


def expected_dead(battle: Battle, pipe: int, spared: Container[str] = ()) -> tuple[float, float]:
    """For each side, if this pipe floods now."""
    dead, surge = [0.0, 0.0], surge_in(battle, pipe)
    for members in caught(battle, pipe):
        if (unit := members[0].unit).id not in spared:
            dead[unit.side] += sum(death_chance(member, surge) for member in members)
    return dead[0], dead[1]


def expected_toll(battle: Battle, station: Station, *, locking: bool = False) -> tuple[float, float]:
    """For each side, if this station's try succeeds."""
    spared = [unit.id for unit in inside(battle, station) if locking]
    tolls = [expected_dead(battle, pipe, spared) for pipe in feeds(battle, station)] or [(0.0, 0.0)]
    return sum(toll[0] for toll in tolls) / len(tolls), sum(toll[1] for toll in tolls) / len(tolls)


def _stations_on(battle: Battle, pipe: int) -> list[Station]:
    return [station for station in battle.stations if station_pipe(battle, station) == pipe]


def caught(battle: Battle, pipe: int) -> list[list[Member]]:
    """Unit by unit, the models in a pipe and in any room off it that is not locked (SF-19)."""
    units = [unit for squad in battle.squads() for unit in squad.units]
    if battle.mode is Mode.TABLE:
        there = (unit for unit in units if pipe in pipes_of_place(battle, battle.places[unit.id]))
        return [unit.members for unit in there if not keeps_dry(station_of(battle, unit))]
    rooms = (battle.tunnels.rooms[s.site] for s in _stations_on(battle, pipe) if not keeps_dry(s))
    wet = set(battle.tunnels.pipes[pipe]).union(*rooms)
    soaked = (unit for unit in units if not wet.isdisjoint([figure.at for figure in unit.figures]))
    return [[member for member in unit.members if member.figure.at in wet] for unit in soaked]


def _in_the_pipe(battle: Battle, members: Sequence[Member]) -> bool:
    """Whether any of these models of one unit is outside the stations, and so is carried along."""
    if battle.mode is Mode.TABLE:
        return station_of(battle, members[0].unit) is None
    return any(rank_of(member) not in battle.tunnels.site_of for member in members)


def way_name(battle: Battle, pipe: int, way: Way) -> str:
    if pipe in battle.arrows and way == battle.flooded.get(pipe):
        return f"to the end nearer {battle.arrows[pipe]}°"
    x, y = battle.sewer.pipes[pipe].heading
    return compass_name((x * way, y * way))


def next_try(battle: Battle, play: Play) -> None:
    declared = battle.tries.pop(0)
    station, unit = battle.station(declared.station), battle.units[declared.unit]
    if is_spent(station) or not any(unit.id in (u.id, u.joined) for u in inside(battle, station)):
        play.tell("SF-9", f"Nobody is left to work the controls of {station.name}.", side=unit.side)
    elif flood_dice.try_controls(play, station.floods, f"{unit.label} at {station.name}", unit.side):
        _release(battle, station, play)


def _set_way(battle: Battle, pipe: int, bearing: int) -> str:
    """The pipe stays flooded, in the direction nearer the scatter arrow. Returns the words for it."""
    way = battle.flooded[pipe] = nearer_way(battle.sewer.pipes[pipe].heading, bearing)
    if battle.sketched:
        battle.arrows[pipe] = bearing
        return f"{way_name(battle, pipe, way)} (clockwise from straight ahead of side A's player)"
    return f"{way_name(battle, pipe, way)} (the scatter arrow points {bearing}°)"


def _tell_of_rooms(battle: Battle, pipe: int, play: Play) -> None:
    for station in _stations_on(battle, pipe):
        if occupants := " and ".join(unit.label for unit in inside(battle, station)):
            fate = f"lets the flood in. Models of {occupants} in the room are struck but not moved"
            outside = (members for members in caught(battle, pipe) if _in_the_pipe(battle, members))
            if any(members[0].unit in inside(battle, station) for members in outside):
                fate += "; those in the pipe are swept away"
            fate = f"keeps the flood from {occupants}" if keeps_dry(station) else fate
            story = Story.effect(
                f"The door of {station.name}", "holds it back" if keeps_dry(station) else "lets it in"
            )
            play.tell("SF-19", f"The {station.door} door of {station.name} {fate}.", story=story)


def _release(battle: Battle, station: Station, play: Play) -> None:
    fed = feeds(battle, station)
    pipe = play.draw(fed)
    surge = surge_in(battle, pipe)
    verb = "floods" if surge is FULL else "surges again, weaker, through"
    drawn = f" (drawn from {len(fed)} pipes)" if len(fed) > 1 else ""
    where = f"{battle.theme.flood.capitalize()} {verb} {battle.pipe_name(pipe)}"
    inches = flood_dice.roll_water(play, surge, where + drawn, partial(_set_way, battle, pipe), where)
    station.floods, station.flooded = station.floods + 1, pipe
    if is_spent(station):
        story = Story.effect("The panel", "is spent")
        play.tell("SF-14", f"The panel of {station.name} is spent. The station still scores.", story=story)
    _tell_of_rooms(battle, pipe, play)
    victims = caught(battle, pipe)
    before = [(group[0].unit, figure, figure.at) for group in victims for figure in group[0].unit.figures]
    if battle.mode is Mode.BOARD:
        _sweep(Board(battle), pipe, inches)
        _engulf(battle, victims, surge, play)
        close_up(battle, [squad for squad in battle.squads() if squad.locked])
    elif any(len(members) > 1 or members[0].unit.joined for members in victims):
        battle.steps.append(Headcount(pipe=pipe, weak=surge is WEAK))
    else:
        _engulf(battle, victims, surge, play)
    note_surge(battle, pipe, surge is FULL, before)


def _sweep(board: Board, pipe: int, inches: int) -> None:
    """Rank by rank from downstream. Nobody overtakes, and enemies that were apart stay 1" apart."""
    ranks = board.tunnels.pipes[pipe][:: board.battle.flooded[pipe]]
    carried: dict[int, int] = {}
    ahead: tuple[int, int, Side] | None = None  # where the last rank was, where it stopped, and whose it is
    for position in reversed(range(len(ranks))):
        if squads := board.standing.get(ranks[position]):
            limit = len(ranks) - 1
            if ahead:
                limit = ahead[1] - (1 if ahead[2] == squads[0].side else min(2, ahead[0] - position))
            ahead = position, min(position + inches, limit), squads[0].side
            carried[ranks[position]] = ranks[ahead[1]]
    for member in (member for squad in board.squads for member in squad.members):
        member.figure.at = carried.get(rank_of(member), member.figure.at)


def _engulf(battle: Battle, victims: Sequence[Sequence[Member]], surge: FloodForce, play: Play) -> None:
    swept = [battle.squad(members[0].unit.id) for members in victims if _in_the_pipe(battle, members)]
    enemies = (unit.id for squad in swept if squad.side != battle.active for unit in squad.units)
    battle.swept = list(dict.fromkeys([*battle.swept, *enemies]))
    flood_dice.engulf(play, surge, victims, swept)
    tidy_up(battle, play)


def count_heads(battle: Battle, order: CountHeads, play: Play) -> None:
    """Table mode: the players say how many of each unit are in the water."""
    step = battle.steps.pop()
    assert isinstance(step, Headcount)
    counts = {members[0].unit.id: len(members) for members in caught(battle, step.pipe)} | dict(order.counts)
    victims = []
    for id, count in counts.items():
        unit = battle.unit(id)
        if not 0 <= count <= len(unit.figures):
            has = counted(len(unit.figures), "model")
            raise Refusal(f"{unit.label} has {has}. Give a number from 0 to that.")
        if count and unit.presence is not Presence.FIELD:
            raise Refusal(f"{unit.label} is off the table, out of the flood's reach.", "SF-11")
        if count:
            victims += flood_dice.first_caught(Squad(unit), count, station_of(battle, unit))
    if order.synapse is not None:
        battle.near_synapse = [battle.squad(id).id for id in order.synapse]
    _engulf(battle, victims, WEAK if step.weak else FULL, play)


def check_flood_losses(battle: Battle, play: Play) -> None:
    """SF-15, once all of this End phase's floods have struck."""
    for squad in battle.squads():
        lost, began = losses_of(battle, squad)
        if lost:
            flood_dice.check_losses(
                play, squad, began, battle.terms, MoraleFactors(near_synapse(battle, squad))
            )
