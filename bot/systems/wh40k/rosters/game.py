"""Warhammer 40,000 as the roster readers see it."""

import re
from collections.abc import Sequence
from typing import Any

from bot.abilities.house_rules import HouseRules
from bot.rosters.findings import Reading
from bot.rosters.game import GameRosters
from bot.rosters.sheet import Entry, Sheet, System, WeaponRow
from bot.systems.wh40k.cards.armoury import armies
from bot.systems.wh40k.cards.coverage import coverage_of
from bot.systems.wh40k.model.recognition import recognised
from bot.systems.wh40k.model.roster import MOST_MODELS, Army, Role, UnitCard, WeaponKind
from bot.systems.wh40k.rosters import army, army_gear
from bot.wording import counted


class Armies(GameRosters[Army]):
    roster_type = Army
    roster_word, piece_word, rank_word = "army", "model", "Role"
    ranks = {role.value: army.role_name(role) for role in Role}
    details = ("Unit", "Count", "Type", "Points", "Rules")
    details_hint = "Models with the same Unit fight together. Type is Infantry, Bikes, Beasts and so on."
    most_pieces = MOST_MODELS

    def build(self, reading: Reading) -> None:
        army.build(reading)

    def starters(self) -> Sequence[Army]:
        return list(armies().values())

    def sheet_of(self, roster: Army) -> Sheet:
        sheet = Sheet(system=System.WH40K, name=roster.name)
        for unit in roster.units:
            sheet.entries += _entries(unit, sheet.new_unit(unit.name))
        return sheet

    def summary(self, roster: Army) -> str:
        size = f"{counted(len(roster.units), 'unit')}, {counted(roster.size, 'model')}"
        return f"Warhammer 40,000 army, {size}, {roster.points} points"

    def units_json(self, roster: Army, house: HouseRules[Any]) -> list[dict[str, Any]]:
        return [_json(unit, house) for unit in roster.units]

    def rank_of(self, sheet: Sheet, entry: Entry) -> str:
        if not entry.name:
            return ""
        slots = [mate.rank for mate in sheet.entries if mate.rank and entry.unit and mate.unit == entry.unit]
        return army.role_of(next(iter(slots), entry.rank))

    def detail_in(self, text: str) -> str | None:
        if re.fullmatch(r"hq|troops?|elites?|fast attack|heavy support", text, re.IGNORECASE):
            return "rank"
        return "type" if army.unit_type(text) != "infantry" or text.casefold() == "infantry" else None

    def check_weapon(self, row: WeaponRow) -> None:
        army_gear.read_row(row)

    def is_weapon(self, name: str) -> bool:
        return bool(army_gear.stock_weapons(name))

    def is_counted(self, name: str) -> bool:
        return army_gear.matters(name)

    def grenade_named(self, name: str) -> str | None:
        stock = army_gear.stock_weapons(name.partition("(")[0])
        return stock[0].name if stock and stock[0].kind is WeaponKind.GRENADE else None


def _entries(unit: UnitCard, label: str) -> list[Entry]:
    return [
        Entry(
            name=model.name,
            unit=label,
            count=model.count,
            rank=unit.role.value,
            type=unit.type.value,
            stats=army.printed_stats(model),
            cost=0 if position else unit.points,
            gear=[*(weapon.name for weapon in model.weapons), *model.wargear, *model.notes],
            rules=[*map(str, unit.rules), *unit.notes],
        )
        for position, model in enumerate(unit.models)
    ]


def _json(unit: UnitCard, house: HouseRules[Any]) -> dict[str, Any]:
    """Its `stats` are those of its commonest model."""
    coverage, unit = coverage_of(unit, house=house), recognised(unit, house)
    return {
        "name": unit.name,
        "stats": army.stats_of(max(unit.models, key=lambda model: model.count)),
        "weapons": list(dict.fromkeys(weapon.name for model in unit.models for weapon in model.weapons)),
        "role": unit.role.value,
        "type": unit.type.value,
        "cost": unit.points,
        "models": [
            {
                "name": model.name,
                "count": model.count,
                "stats": army.stats_of(model),
                "weapons": [weapon.name for weapon in model.weapons],
            }
            for model in unit.models
        ],
        **coverage.as_json(),
    }


ROSTERS = Armies()
