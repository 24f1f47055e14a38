"""The state of the game in a few lines, and each unit's card."""

from bot.engine import SIDES, Mode, Side
from bot.present.panels import Section, Summary
from bot.scenarios.sewer_fight import stations
from bot.scenarios.sewer_fight.floods import way_name
from bot.scenarios.sewer_fight.model.options import VICTORIES
from bot.scenarios.sewer_fight.model.state import Battle, Phase
from bot.scenarios.sewer_fight.present.words import (
    army,
    named,
    situation,
    station_line,
    strength,
    who_is_where,
)
from bot.scenarios.sewer_fight.round import victory
from bot.systems.wh40k.model.units import Unit
from bot.systems.wh40k.present.card import profile_sections, role_line
from bot.systems.wh40k.round.mission import LONGEST_GAME, SHORTEST_GAME
from bot.wording import counted

_UNITS_IN_FULL = 9
_DECIDERS = {
    "breakthrough": "short of a breakthrough, most station points wins",
    "stations": "most station points wins",
    "annihilation": "most enemy units destroyed wins",
    "referee": "the referee then calls it",
}
_PHASES = {
    Phase.FIRST_TURN: "Who goes first",
    Phase.DEPLOY: "Deployment",
    Phase.INFILTRATE: "Infiltrators",
    Phase.MOVE: "Movement",
    Phase.SHOOT: "Shooting",
    Phase.ASSAULT: "Assault",
    Phase.FIGHT: "Assault",
    Phase.END: "End phase",
    Phase.VERDICT: "The referee's verdict",
}


def heading(battle: Battle) -> str:
    if battle.result:
        return f"Game over · turn {battle.round}"
    return " · ".join(filter(None, [_turn(battle), _PHASES.get(battle.phase), army(battle, battle.active)]))


def _turn(battle: Battle) -> str:
    return "Extra turn" if battle.extra_turn else f"Turn {battle.round}" * bool(battle.round)


def summary(battle: Battle) -> Summary:
    everyone = who_is_where(battle) if battle.stations else {}
    water = [station_line(battle, station, everyone) for station in battle.stations]
    if battle.flooded:
        pipes = (
            f"{battle.pipe_name(pipe)} ({way_name(battle, pipe, way)})"
            for pipe, way in battle.flooded.items()
        )
        water.append(f"Flooded: {', '.join(pipes)}.")
    worth = f"{stations.worth(battle)} points"
    title = {0: "Water", 1: f"The station, {worth}"}.get(len(battle.stations), f"Stations, {worth} each")
    sections = [Section(title, water)] * bool(water) + [_side(battle, side) for side in SIDES]
    lines = [battle.result.text] if battle.result else [_what_ends_it(battle), *_breakthroughs(battle)]
    return Summary(f"Sewer Fight · {heading(battle)}", [*lines, _options_line(battle)], sections)


def glance(battle: Battle) -> Summary:
    """The picture says the rest. The aim is given at the start, and in the turns that may be the last."""
    if battle.result:
        return summary(battle)
    holders = [(station.number, stations.holder(battle, station)) for station in battle.stations]
    lines = []
    for side in SIDES:
        held = [str(number) for number, holder in holders if holder == side]
        lines.append(
            _standing(battle, side) + f" (station{'s' * (len(held) > 1)} {', '.join(held)})" * bool(held)
        )
    stakes = _breakthroughs(battle)
    if not battle.round:
        stakes.append(_what_ends_it(battle))
    elif battle.round >= SHORTEST_GAME and not stakes:
        last = battle.extra_turn or battle.round >= LONGEST_GAME
        stakes.append(f"This {'is' if last else 'may be'} the last turn: {_DECIDERS[battle.terms.victory]}.")
    title = " · ".join(filter(None, [_turn(battle), _PHASES.get(battle.phase)]))
    return Summary(title, lines, [Section("", stakes)])


def _breakthroughs(battle: Battle) -> list[str]:
    claims = (battle.units[id] for id in battle.breaking_through)
    return [
        f"{named(unit)} is breaking through! It wins unless it is stopped this turn."
        for unit in claims
        if victory.is_through(battle, unit)
    ]


def _what_ends_it(battle: Battle) -> str:
    last = "after this extra turn" if battle.extra_turn else f"after turn {SHORTEST_GAME} to {LONGEST_GAME}"
    aim = {
        "breakthrough": (
            "keep troops within 3\" of the enemy's entry through their turn. "
            f"Failing that, most station points {last}"
        ),
        "stations": f"most station points {last}",
        "annihilation": f"most enemy units destroyed {last}",
        "referee": f"{battle.terms.objective or 'as agreed'}; the referee calls it, {last} at the latest",
    }
    return f"To win: {aim[battle.terms.victory]}. A wipe-out always wins."


def _options_line(battle: Battle) -> str:
    terms = battle.terms
    switches = (
        (not battle.obstacles, "no obstacles"),
        (not battle.stations, "no stations"),
        (bool(battle.stations) and not terms.feeds_all, "stations flood only the pipes that they feed"),
        (terms.quarter_checks, "flood checks from exactly 25%"),
        (terms.shooting_pins, "shooting losses pin"),
        (terms.no_escape, "no falling back after a shot into a charge"),
    )
    basics = [battle.sewer.name, battle.theme.name, f"{terms.points} points", VICTORIES[terms.victory]]
    return " · ".join(basics + [words for on, words in switches if on])


def _side(battle: Battle, side: Side) -> Section:
    units = [unit for unit in battle.units.values() if unit.side == side]
    living, dead = [u for u in units if u.figures], [u.id for u in units if not u.figures]
    if len(living) <= _UNITS_IN_FULL:
        lines = [f"{named(unit)} {strength(unit)} · {situation(battle, unit)}" for unit in living]
    else:
        together: dict[str, list[str]] = {}
        for unit in living:
            together.setdefault(situation(battle, unit), []).append(f"{unit.id}×{len(unit.figures)}")
        lines = [f"{where}: {' '.join(ids)}" for where, ids in together.items()]
    return Section(_standing(battle, side), lines + [f"Destroyed: {', '.join(dead)}"] * bool(dead))


def _standing(battle: Battle, side: Side) -> str:
    units = [unit for unit in battle.units.values() if unit.side == side]
    score = f"score {stations.score(battle, side)}"  # as "points" it would read as the army's size
    if battle.terms.victory == "annihilation":
        score = f"{counted(victory.kill_points(battle, side), 'unit')} destroyed"
    models = f"{sum(len(unit.figures) for unit in units)}/{sum(unit.card.size for unit in units)} models"
    return f"{army(battle, side)} · {models} · {score}"


def card(battle: Battle, unit: Unit) -> Summary:
    lines = [
        role_line(unit),
        f"{strength(unit)} · {situation(battle, unit)}",
    ]
    if battle.mode is Mode.BOARD and unit.figures and battle.round:
        lines.append("It moved in its latest turn." if unit.doings.moved else "It has stood still (SF-7).")
    if unit.rules:
        lines.append("Rules: " + ", ".join(unit.rules))
    if unit.spent:
        lines.append("Used up: " + ", ".join(name for _, name in unit.spent))
    if unit.modifier:
        lines.append(f"Referee's modifier to its next roll to hit or Leadership test: {unit.modifier:+}")
    sections = list(profile_sections(unit))
    for hero in (each for each in battle.units.values() if each.joined == unit.id and each.figures):
        sections += [Section(f"{hero.label}: {part.title}", part.lines) for part in profile_sections(hero)]
    return Summary(unit.label, lines, sections)
