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
from bot.scenarios.sewer_fight.round.setup import SIDE_LETTERS
from bot.systems.wh40k.model.units import Unit
from bot.systems.wh40k.present.card import profile_sections, role_line
from bot.systems.wh40k.round.mission import LONGEST_GAME, SHORTEST_GAME
from bot.wording import counted

_UNITS_IN_FULL = 9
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
    turn = "Extra turn" if battle.extra_turn else f"Turn {battle.round}"
    parts = [turn] * bool(battle.round) + [_PHASES.get(battle.phase, "")]
    return " · ".join(filter(None, [*parts, army(battle, battle.active)]))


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
    """The picture shows the units, so this keeps to the score, except straight after an End phase."""
    own = (unit for unit in battle.units.values() if unit.side == battle.active and not unit.falling_back)
    if battle.phase is Phase.MOVE and not any(unit.doings.move_spent for unit in own):
        return summary(battle)
    lines = [_standing(battle, side) for side in SIDES]
    held = ((station, stations.holder(battle, station)) for station in battle.stations)
    lines += filter(
        None,
        [" · ".join(f"Station {s.number}: {SIDE_LETTERS[side]}" for s, side in held if side is not None)],
    )
    lines += _breakthroughs(battle)
    return Summary(f"Sewer Fight · {heading(battle)}", lines)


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
    score = f"{stations.score(battle, side)} points"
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
