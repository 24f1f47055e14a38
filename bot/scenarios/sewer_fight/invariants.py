"""What must hold of any Sewer Fight. An imported game is checked against it too."""

from collections.abc import Iterator

from bot.engine import Mode
from bot.scenarios.sewer_fight.attack.wounding import struck
from bot.scenarios.sewer_fight.board.place_names import named_places
from bot.scenarios.sewer_fight.board.places import inside
from bot.scenarios.sewer_fight.board.positions import RANK_WIDTH, Board
from bot.scenarios.sewer_fight.model.state import (
    ArmyOrder,
    Battle,
    Consolidation,
    DoorState,
    Fight,
    Headcount,
    Phase,
    Wounding,
)
from bot.systems.wh40k.attack.wounds import groups_of
from bot.systems.wh40k.model.units import Presence, Unit
from bot.systems.wh40k.round.mission import LONGEST_GAME

_TABLE_PHASES = (Phase.TABLE, Phase.END, Phase.VERDICT)


def broken_invariants(battle: Battle) -> list[str]:
    # Each check may rely on those before it.
    for check in (_references, _models, _positions, _stations, _dealing):
        if faults := list(check(battle)):
            return faults
    return []


def _references(battle: Battle) -> Iterator[str]:
    named = [
        *battle.charged,
        *battle.may_fire,
        *battle.swept,
        *battle.near_synapse,
        *battle.breaking_through,
        *battle.places,
    ]
    named += [declared.unit for declared in battle.tries] + [
        u.joined for u in battle.units.values() if u.joined
    ]
    named += [footing.id for start in battle.turn_starts for footing in start.units]
    named += [model.unit for surge in battle.surges for model in surge.models]
    pipes = [
        *battle.flooded,
        *(surge.pipe for surge in battle.surges),
        *(station.flooded for station in battle.stations if station.flooded is not None),
    ]
    for step in battle.steps:
        if isinstance(step, Headcount):
            pipes.append(step.pipe)
        elif isinstance(step, Wounding | Consolidation):
            named.append(step.unit)
        elif isinstance(step, ArmyOrder):
            named += step.units
        else:
            named += step.units + [
                id
                for strike in (step.round.strikes if step.round else ())
                for id in (strike.unit, strike.target)
            ]
        if isinstance(step, Headcount) != (battle.mode is Mode.TABLE):
            yield f"a {step.step} is pending in {battle.mode} mode"
        if (
            isinstance(step, Wounding)
            and not step.story
            and not any(isinstance(s, Fight) for s in battle.steps)
        ):
            yield "wounds are pending from no fight"
    yield from (f"{id} is no unit" for id in named if id not in battle.units)
    yield from (f"{id} is filed under another id" for id, unit in battle.units.items() if unit.id != id)
    yield from (f"there is no pipe {pipe}" for pipe in pipes if not 0 <= pipe < len(battle.sewer.pipes))
    numbers = [station.number for station in battle.stations]
    if numbers != list(range(1, len({station.site for station in battle.stations}) + 1)):
        yield "the stations are misnumbered"
    yield from (
        "a flood is declared at no station" for declared in battle.tries if declared.station not in numbers
    )
    if len(battle.sewer.pipes) < 2 or any(pipe.start == pipe.end for pipe in battle.sewer.pipes):
        yield "the map has too few pipes, or one of no length"
    elif any(not 0 <= rank < len(battle.tunnels.points) for rank in battle.obstacles):
        yield "an obstacle is outside the sewer"
    if not 0 <= battle.round <= LONGEST_GAME + battle.extra_turn:
        yield f"it is turn {battle.round}"
    if battle.phase not in _TABLE_PHASES if battle.mode is Mode.TABLE else battle.phase is Phase.TABLE:
        yield f"{battle.mode} mode has no {battle.phase} phase"


def _models(battle: Battle) -> Iterator[str]:
    for unit in battle.units.values():
        profiles = [number for number, model in enumerate(unit.card.models) for _ in range(model.count)]
        if len({figure.number for figure in unit.figures}) != len(unit.figures):
            yield f"{unit.id} has a model twice"
        for figure in unit.figures:
            if not 0 <= figure.number < len(profiles) or profiles[figure.number] != figure.profile:
                yield f"{unit.id} has a model that is not on its card"
            elif not 1 <= figure.wounds <= unit.card.models[figure.profile].w:
                yield f"{unit.id} has a model with {figure.wounds} wounds"
        if unit.figures and unit.presence is Presence.GONE:
            yield f"{unit.id} is destroyed but has models"
        host = battle.units[unit.joined or unit.id]
        together = (host.side, host.presence, host.combat) == (unit.side, unit.presence, unit.combat)
        if unit.figures and host.figures and (host.joined or not together):
            yield f"{unit.id} has come apart from {host.id}"


def _dealing(battle: Battle) -> Iterator[str]:
    for step in battle.steps:
        if isinstance(step, Wounding) and step.dealt and battle.units[step.unit].figures:
            groups = range(len(groups_of(struck(battle, step))))
            if len(step.dealt) > len(step.wounds) or any(group not in groups for group in step.dealt):
                yield f"wounds have been dealt to models that {step.unit} does not have"


def _misplaced(battle: Battle, unit: Unit) -> bool:
    fielded = unit.presence is Presence.FIELD
    if battle.mode is Mode.TABLE:
        return fielded != (battle.places.get(unit.id) in named_places(battle).values())
    ranks = range(len(battle.tunnels.points))
    return any(figure.at not in ranks if fielded else figure.at is not None for figure in unit.figures)


def _positions(battle: Battle) -> Iterator[str]:
    if lost := [unit.id for unit in battle.units.values() if unit.figures and _misplaced(battle, unit)]:
        yield f"{', '.join(lost)}: a model is in no pipe or station"
    elif battle.mode is Mode.BOARD:
        board = Board(battle)
        yield from (f"rank {rank} is overfull" for rank, load in enumerate(board.load) if load > RANK_WIDTH)
        yield from (f"enemies share rank {rank}" for rank in board.held[0] & board.held[1])
        for rank, site in board.tunnels.site_of.items():
            if board.load[rank] and not battle.station_at(site):
                yield "a model is in a station that does not exist"


def _stations(battle: Battle) -> Iterator[str]:
    for station in battle.stations:
        occupants = inside(battle, station)
        yield from (f"{unit.id} is a monster in {station.name}" for unit in occupants if unit.is_monster)
        if station.door is DoorState.LOCKED and len({unit.side for unit in occupants}) > 1:
            yield f"both sides are locked in {station.name}"
        if bool(station.floods) != (station.flooded is not None):
            yield f"{station.name} has lost count of its floods"
