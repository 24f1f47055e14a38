"""What a referee can correct, and so apply by hand whatever the bot leaves out."""

from collections.abc import Iterator
from functools import partial

from bot.engine import SIDES, Fact, Mode, Play
from bot.engine.names import find, fold
from bot.engine.options import whole_number, yes_or_no
from bot.refusal import Refusal
from bot.scenarios.sewer_fight.attack.charges import engage
from bot.scenarios.sewer_fight.board import place_names, places
from bot.scenarios.sewer_fight.board.formation import pack
from bot.scenarios.sewer_fight.board.maps import sketch
from bot.scenarios.sewer_fight.board.positions import RANK_WIDTH, Board, base_width, ranks_of
from bot.scenarios.sewer_fight.floods import way_name
from bot.scenarios.sewer_fight.model.state import (
    Battle,
    Consolidation,
    DoorState,
    FloodTry,
    Phase,
    Station,
    Way,
    Wounding,
)
from bot.scenarios.sewer_fight.round import casualties, table
from bot.scenarios.sewer_fight.round.clean_up import tidy_up
from bot.scenarios.sewer_fight.round.readiness import why_not_enter
from bot.scenarios.sewer_fight.round.setup import SIDE_LETTERS, obstacle_ranks
from bot.systems.wh40k.model.units import Presence, Squad, Unit
from bot.systems.wh40k.round.mission import LONGEST_GAME

_NONE = "none"


def facts(battle: Battle) -> Iterator[Fact]:
    if battle.round:
        yield Fact("Game", "turn", str(battle.round), partial(_set_round, battle))
    if battle.mode is Mode.TABLE:
        sides = tuple(_sides(battle))
        yield Fact("Game", "whose turn", sides[battle.active], partial(_set_side, battle, "active"), sides)
        yield Fact("Game", "first player", sides[battle.first], partial(_set_side, battle, "first"), sides)
    for unit in battle.units.values():
        yield from _unit_facts(battle, unit)
    for station in battle.stations:
        yield from _station_facts(battle, station)
    for number, pipe in enumerate(battle.sewer.pipes):
        ways = _ways(battle, number)
        water = next(name for name, way in ways.items() if way == battle.flooded.get(number))
        obstacles = len(set(battle.obstacles).intersection(battle.tunnels.pipes[number]))
        yield Fact(f"Pipe {pipe.name}", "flooded", water, partial(_set_water, battle, number), tuple(ways))
        yield Fact(
            f"Pipe {pipe.name}",
            "obstacles",
            str(obstacles),
            partial(_set_obstacles, battle, number),
            tuple("0123"),
        )


def _sides(battle: Battle) -> dict[str, int]:
    return {f"{SIDE_LETTERS[side]}: {battle.armies[side]}": side for side in SIDES}


def _set_round(battle: Battle, typed: str) -> None:
    battle.round = whole_number(typed, "The turn", 1, LONGEST_GAME)
    battle.extra_turn = False


def _set_side(battle: Battle, field: str, typed: str) -> None:
    setattr(battle, field, find(typed, _sides(battle), "side"))


def _unit_facts(battle: Battle, unit: Unit) -> Iterator[Fact]:
    label = unit.label
    yield Fact(label, "models", str(len(unit.figures)), partial(_set_models, battle, unit, None))
    for name, profile in unit.card.profiles_by_name.items():
        card, figures = unit.card.models[profile], [f for f in unit.figures if f.profile == profile]
        if len(unit.card.models) > 1:
            yield Fact(
                label, f"number of {name}", str(len(figures)), partial(_set_models, battle, unit, profile)
            )
        if card.w > 1 and figures:
            weakest = str(min(figure.wounds for figure in figures))
            yield Fact(label, f"wounds left on {name}", weakest, partial(_set_wounds, unit, profile))
    if not unit.figures:
        return
    spots = (*place_names.named_places(battle), "reserve")
    yield Fact(label, "place", _place_of(battle, unit), partial(_set_place, battle, unit), spots)
    yield Fact(label, "next roll", f"{unit.modifier:+}", partial(_set_modifier, unit), ("+1", "-1", "0"))
    if unit.presence is Presence.FIELD:
        yield Fact(
            label,
            "status",
            casualties.status_of(unit),
            partial(_set_status, battle, unit),
            casualties.STATUSES,
        )
        if unit.conditions:
            yield Fact(
                label, "conditions", ", ".join(unit.conditions), partial(_end_conditions, unit), (_NONE,)
            )
        moved, through = unit.doings.moved, unit.id in battle.breaking_through
        yield Fact(label, "moved", "yes" if moved else "no", partial(_set_moved, battle, unit), ("yes", "no"))
        if unit.is_scoring and battle.terms.victory == "breakthrough":
            yield Fact(
                label,
                "breaking through",
                "yes" if through else "no",
                partial(_set_through, battle, unit),
                ("yes", "no"),
            )


def _place_of(battle: Battle, unit: Unit) -> str:
    ranks = ranks_of(unit)
    return place_names.exact_name(battle, min(ranks)) if ranks else place_names.whereabouts(battle, unit)


def _set_models(battle: Battle, unit: Unit, profile: int | None, typed: str) -> None:
    """The rank and file go first and come back first."""
    full = [f for f in Unit.muster(unit.id, unit.side, unit.card).figures if profile in (None, f.profile)]
    full.sort(key=lambda figure: -unit.card.models[figure.profile].count)
    wanted = whole_number(typed, "The number of models", 0, len(full))
    numbers = {figure.number for figure in unit.figures}
    alive, dead = ([f for f in full if (f.number in numbers) == living] for living in (True, False))
    gone = {figure.number for figure in alive[: max(0, len(alive) - wanted)]}
    unit.figures = [figure for figure in unit.figures if figure.number not in gone]
    for figure in dead[: max(0, wanted - len(alive))]:
        if battle.mode is Mode.BOARD and unit.presence is Presence.FIELD:
            figure.at = _room_near(battle, unit)
        unit.figures.append(figure)
    unit.began_phase = len(unit.figures)
    if unit.figures and unit.presence is Presence.GONE:
        unit.presence, unit.joined = Presence.RESERVE, None
        Squad(unit).set_state()


def _room_near(battle: Battle, unit: Unit) -> int:
    board, squad = Board(battle), battle.squad(unit.id)
    near = board.tunnels.spread(ranks_of(unit), board.walls(squad, charging=True))
    for rank in near:
        if board.load[rank] + base_width(unit) <= RANK_WIDTH:
            return rank
    raise Refusal(f"There is no room beside {unit.label} for another model. Move it first.")


def _set_wounds(unit: Unit, profile: int, typed: str) -> None:
    weakest = min(
        (figure for figure in unit.figures if figure.profile == profile), key=lambda figure: figure.wounds
    )
    weakest.wounds = whole_number(typed, "The wounds left", 1, unit.card.models[profile].w)


def _set_modifier(unit: Unit, typed: str) -> None:
    unit.modifier = whole_number(typed, "The modifier", -5, 5)


def _end_conditions(unit: Unit, typed: str) -> None:
    find(typed, {_NONE: None}, "value")
    unit.conditions = ()


def _set_moved(battle: Battle, unit: Unit, typed: str) -> None:
    moved = yes_or_no(typed, "Moved")
    battle.squad(unit.id).note(moved=moved, move_spent=moved and battle.mode is Mode.BOARD)


def _set_through(battle: Battle, unit: Unit, typed: str) -> None:
    others = [id for id in battle.breaking_through if id != unit.id]
    battle.breaking_through = others + [unit.id] * yes_or_no(typed, "Breaking through")


def _between_attacks(battle: Battle) -> None:
    if battle.mode is Mode.BOARD and battle.steps:
        raise Refusal("An attack is being resolved. Let it finish, and then correct this.")


def _set_status(battle: Battle, unit: Unit, typed: str) -> None:
    _between_attacks(battle)
    squad = battle.squad(unit.id)
    status = find(typed, {status: status for status in casualties.STATUSES}, "status")
    if battle.mode is Mode.TABLE or status != "locked in combat":
        casualties.give_status(squad, status)
    elif foes := Board(battle).touching(squad):
        engage(battle, squad, foes)
    else:
        raise Refusal(f"{squad.label} touches no enemy. Correct its place first.")


def _set_place(battle: Battle, unit: Unit, typed: str) -> None:
    _between_attacks(battle)
    unit.joined = None
    squad = battle.squad(unit.id)
    if battle.mode is Mode.TABLE:
        place = place_names.find_place(battle, typed)
        if place and place.kind == "station":
            _admit(battle, squad, battle.station(place.number))
        table.set_place(battle, squad, place)
        return
    head = None if fold(typed) in place_names.RESERVE_NAMES else place_names.find_rank(battle, typed)
    squad.set_combat(None)
    for member in squad.members:
        member.figure.at, member.unit.presence = None, Presence.RESERVE
    if head is None:
        return
    if station := battle.station_at(battle.tunnels.site_of.get(head)):
        _admit(battle, squad, station)
    board = Board(battle)
    allowed = set(range(len(board.load))) - board.walls(squad, charging=True)
    march = pack(board, squad, head, allowed, last=lambda rank: rank in board.tunnels.site_of and not station)
    if march is None:
        raise Refusal(f"{squad.label} does not fit there. Choose another place.")
    march.make()
    for placed in squad.units:
        placed.presence = Presence.FIELD


def _admit(battle: Battle, squad: Squad, station: Station) -> None:
    if refusal := why_not_enter(squad, station):
        raise refusal


def _pipes(battle: Battle) -> dict[str, int]:
    return {pipe.name: number for number, pipe in enumerate(battle.sewer.pipes)}


def _station_facts(battle: Battle, station: Station) -> Iterator[Fact]:
    name, pipes = station.name.capitalize(), tuple(_pipes(battle))
    flooded = _NONE if station.flooded is None else battle.pipe_name(station.flooded)
    worker = next((battle.units[t.unit].label for t in battle.tries if t.station == station.number), _NONE)
    yield Fact(name, "door", station.door, partial(_set_door, battle, station), tuple(DoorState))
    yield Fact(name, "floods", str(station.floods), partial(_set_floods, battle, station), tuple("012"))
    yield Fact(name, "flooded pipe", flooded, partial(_set_flooded, battle, station), (_NONE, *pipes))
    yield Fact(
        name, "worked by", worker, partial(_set_worker, battle, station), tuple(_workers(battle, station))
    )
    if battle.sketched:
        yield Fact(
            name,
            "pipe",
            pipes[places.station_pipe(battle, station)],
            partial(_move_station, battle, station),
            pipes,
        )


def _set_door(battle: Battle, station: Station, typed: str) -> None:
    door = find(typed, {state.value: state for state in DoorState}, "state of a door")
    occupants = places.inside(battle, station)
    one_side = len({unit.side for unit in occupants}) == 1 and all(unit.combat is None for unit in occupants)
    if door is DoorState.LOCKED and not (one_side and places.all_inside(battle, station)):
        raise Refusal(
            "A door is locked by one side's units, wholly inside and not in combat. Correct those first.",
            "SF-17",
        )
    station.door = door


def _set_floods(battle: Battle, station: Station, typed: str) -> None:
    floods = whole_number(typed, "The number of floods", 0, 2)
    if floods and station.flooded is None:
        raise Refusal(f"Correct the “flooded pipe” of {station.name} first: that counts as its first flood.")
    station.floods, station.flooded = floods, station.flooded if floods else None


def _set_flooded(battle: Battle, station: Station, typed: str) -> None:
    known: dict[str, int | None] = {_NONE: None, **_pipes(battle)}
    station.flooded = find(typed, known, "pipe")
    station.floods = 0 if station.flooded is None else max(1, station.floods)
    if station.flooded is not None:
        battle.flooded.setdefault(station.flooded, 1)


def _workers(battle: Battle, station: Station) -> dict[str, str]:
    return {_NONE: "", **{unit.label: unit.joined or unit.id for unit in places.inside(battle, station)}}


def _set_worker(battle: Battle, station: Station, typed: str) -> None:
    worker = find(typed, _workers(battle, station), "unit in that station")
    for declared in [declared for declared in battle.tries if declared.station == station.number]:
        battle.tries.remove(declared)
        if battle.units[declared.unit].figures:
            battle.squad(declared.unit).note(busy=False)
    if worker:
        battle.tries.append(FloodTry(station=station.number, unit=worker))
        battle.squad(worker).note(busy=True)


def _move_station(battle: Battle, station: Station, typed: str) -> None:
    pipes = [battle.tunnels.pipe_of(door) for door in battle.tunnels.doors]
    pipes[station.site] = find(typed, _pipes(battle), "pipe")
    battle.sewer = sketch(list(_pipes(battle)), pipes)


def _ways(battle: Battle, pipe: int) -> dict[str, Way | None]:
    return {"no": None, way_name(battle, pipe, 1): 1, way_name(battle, pipe, -1): -1}


def _set_water(battle: Battle, pipe: int, typed: str) -> None:
    way = find(typed, _ways(battle, pipe), "direction")
    if battle.flooded.pop(pipe, None) != way:
        battle.arrows.pop(pipe, None)
    if way:
        battle.flooded[pipe] = way


def _set_obstacles(battle: Battle, pipe: int, typed: str) -> None:
    count, ranks = whole_number(typed, "The number of obstacles", 0, 3), battle.tunnels.pipes[pipe]
    far_half = any(rank in battle.obstacles for rank in ranks[len(ranks) // 2 :])
    elsewhere = [rank for rank in battle.obstacles if rank not in ranks]
    battle.obstacles = elsewhere + obstacle_ranks(battle.tunnels, pipe, count, far_half)


def mend(battle: Battle, play: Play) -> None:
    """Drop the questions that a correction has emptied."""
    battle.steps = [
        s for s in battle.steps if not isinstance(s, Consolidation) or battle.units[s.unit].figures
    ]
    for step in battle.steps:
        if isinstance(step, Wounding):
            step.dealt = []
    if battle.phase is not Phase.FIRST_TURN:
        tidy_up(battle, play)
