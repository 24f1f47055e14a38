"""Phrases that the summary, the cards and the controls share."""

from collections.abc import Mapping, Sequence

from bot.engine import SIDES, Side
from bot.scenarios.sewer_fight import floods, stations
from bot.scenarios.sewer_fight.board.place_names import whereabouts
from bot.scenarios.sewer_fight.board.places import inside, occupied_pipes, station_pipe
from bot.scenarios.sewer_fight.flood_dice import try_chance
from bot.scenarios.sewer_fight.model.state import Battle, Station
from bot.scenarios.sewer_fight.round.casualties import status_of
from bot.scenarios.sewer_fight.round.setup import SIDE_LETTERS
from bot.systems.wh40k.model.conditions import FOR_A_ROUND
from bot.systems.wh40k.model.units import Presence, Unit
from bot.wording import percent, shortened

_LONGEST_NAME = 24


def army(battle: Battle, side: Side) -> str:
    return f"{SIDE_LETTERS[side]}: {shortened(battle.armies[side], _LONGEST_NAME)}"


def named(unit: Unit) -> str:
    return f"{unit.id} {shortened(unit.card.name, _LONGEST_NAME)}"


def strength(unit: Unit) -> str:
    if unit.card.size == 1 and unit.figures and (most := unit.card.models[0].w) > 1:
        return f"{unit.figures[0].wounds}/{most} W"
    return f"{len(unit.figures)}/{unit.card.size}"


def situation(battle: Battle, unit: Unit) -> str:
    """Where and how it is."""
    if not unit.figures:
        return Presence.GONE
    notes = [f"with {unit.joined}" if unit.joined else whereabouts(battle, unit)]
    notes += [
        f"joined by {named(each)}"
        for each in battle.units.values()
        if each.joined == unit.id and each.figures
    ]
    notes += [status for status in [status_of(unit)] if status != "ready"]
    notes += [condition for condition in unit.conditions if condition not in FOR_A_ROUND]
    notes += ["at the controls"] * any(declared.unit == unit.id for declared in battle.tries)
    notes += ["breaking through"] * (unit.id in battle.breaking_through)
    return ", ".join(notes)


def unit_line(battle: Battle, unit: Unit) -> str:
    return f"{named(unit)} {strength(unit)}, {situation(battle, unit)}."


def who_is_in(battle: Battle, pipe: int) -> str:
    return " ".join(f"{members[0].unit.id}×{len(members)}" for members in floods.caught(battle, pipe))


def who_is_where(battle: Battle) -> dict[int, str]:
    """By pipe, for those in which a flood would catch anybody."""
    return {pipe: who for pipe in sorted(occupied_pipes(battle)) if (who := who_is_in(battle, pipe))}


def fed_pipes(battle: Battle, station: Station, everyone: Mapping[int, str] | None = None) -> str:
    """`everyone` is `who_is_where`, if the caller has it for several stations."""
    pipes = stations.feeds(battle, station)
    everyone = who_is_where(battle) if everyone is None else everyone
    occupied = {pipe: who for pipe, who in everyone.items() if pipe in pipes}
    if len(pipes) > 4:
        listed = ", ".join(f"{battle.pipe_name(pipe)} ({who})" for pipe, who in occupied.items())
        return f"any of {len(pipes)} pipes{listed and f': {listed}'}"
    return ", ".join(
        battle.pipe_name(pipe) + (f" ({occupied[pipe]})" if pipe in occupied else "") for pipe in pipes
    )


def expected_dead(toll: Sequence[float]) -> str:
    losses = [f"{toll[side]:.1f} of {SIDE_LETTERS[side]}" for side in SIDES if round(toll[side], 1)]
    if losses:
        return f"about {', '.join(losses)}"
    return "hardly anyone" if any(toll) else "nobody as things stand"


def flood_odds(battle: Battle, station: Station, *, locking: bool = False) -> str:
    needed, chance = stations.FLOOD_ROLLS[station.floods], percent(try_chance(station.floods))
    toll = floods.expected_toll(battle, station, locking=locking)
    caveat = " (not counting wounds or pinning)" * any(toll)
    return f"{needed}+ ({chance}), then kills {expected_dead(toll)}{caveat}"


def _holder_words(battle: Battle, station: Station) -> str:
    """Who holds it, or why nobody does."""
    holder, occupants = stations.holder(battle, station), inside(battle, station)
    if holder is not None:
        return f"held by {SIDE_LETTERS[holder]}"
    if stations.is_contested(occupants):
        return "contested"
    return "nobody inside can score" if occupants else "empty"


def station_line(battle: Battle, station: Station, everyone: Mapping[int, str] | None = None) -> str:
    where = battle.pipe_name(station_pipe(battle, station))
    state = f"Station {station.number} on {where}: {_holder_words(battle, station)}, door {station.door}."
    if battle.result:
        return state
    if stations.is_spent(station):
        return f"{state} Panel spent."
    again = " again" * station.floods
    pipes = fed_pipes(battle, station, everyone)
    return f"{state} On a {stations.FLOOD_ROLLS[station.floods]}+ floods{again} {pipes}."
