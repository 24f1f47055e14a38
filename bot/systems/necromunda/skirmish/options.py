"""A scenario's options: the map and, where they make sense, its length, a round limit and who attacks."""

from collections.abc import Mapping
from functools import partial

from bot.engine import Option
from bot.engine.names import fold
from bot.engine.options import whole_number
from bot.refusal import Refusal
from bot.systems.necromunda.board.maps import Map
from bot.systems.necromunda.model.scenario import Scenario

ANY, NONE, _ROLL = "any", "none", "roll"


def _round_limit(lowest: int, typed: str) -> str:
    if fold(typed) in (NONE, "no", "off", "no limit"):
        return NONE
    return str(whole_number(typed, "The round limit (or none)", lowest, 99))


def options(scenario: Scenario, maps: Mapping[str, Map], lowest_limit: int) -> list[Option]:
    names = {ANY: "the first that fits" if len(maps) > 1 else "the scenario's own"}
    names |= {id: map.name for id, map in maps.items()}
    found = [Option("map", "Map", ANY, names, help="At a table, the map's terrain is left out.")]
    if len({map.length for map in maps.values()}) > 1:
        lengths = {ANY: "as the map has it", "48": "48 inches", "60": "60 inches"}
        found.append(Option("length", "Board length", ANY, lengths))
    if not scenario.ending.rounds:
        limits, read = {NONE: "none", "6": "6", "8": "8", "10": "10"}, partial(_round_limit, lowest_limit)
        hint = "A battle still undecided after this round is a draw."
        found.append(Option("round_limit", "Round limit", NONE, limits, read, hint))
    if scenario.attacker:
        sides = {_ROLL: "by a roll-off", "A": "side A", "B": "side B"}
        found.append(Option("attacker", "Attacker", _ROLL, sides))
    return found


def chosen_map(maps: Mapping[str, Map], chosen: Mapping[str, str], own: Map | None = None) -> Map:
    named = [own] if own else [map for id, map in maps.items() if chosen["map"] in (ANY, id)]
    for map in named:
        if chosen.get("length", ANY) in (ANY, str(map.length)):
            return map
    raise Refusal(
        f'{named[0].name} is {named[0].length}" long. Choose another map, or set the length to any.'
    )


def chosen_attacker(chosen: Mapping[str, str]) -> int | None:
    return {"A": 0, "B": 1}.get(chosen.get("attacker", _ROLL))


def kept(chosen: Mapping[str, str]) -> dict[str, str | None]:
    """The fields of the battle's `GameOptions`: all but what its map and its sides already show."""
    shown = ("map", "length", "attacker")
    return {key: None if value == NONE else value for key, value in chosen.items() if key not in shown}
