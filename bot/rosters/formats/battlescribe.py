"""BattleScribe and New Recruit rosters, from XML or JSON."""

import re
from collections import Counter

from bot.engine.names import fold
from bot.rosters import cells, limits
from bot.rosters.editions import refuse_other_games, system_of
from bot.rosters.formats.listed_gear import BOOKKEEPING, arms
from bot.rosters.formats.loadouts import loadouts
from bot.rosters.formats.selections import Profile, Selection, top_level
from bot.rosters.formats.squads import Group, Squad, squads
from bot.rosters.formats.unpacking import Tree, list_of, text_of
from bot.rosters.game import game_for
from bot.rosters.sheet import VEHICLE, Entry, Sheet, System

_BIKES_COUNTED = re.compile(r"6th|7th|heresy", re.IGNORECASE)
_HERESY = re.compile(r"heresy|30[,. ]?000|30k", re.IGNORECASE)
_UNIT_TYPES = re.compile(
    r"(jump|jet pack) infantry|(jet ?)?bike(r?s)?|beasts?|cavalry|.*monstrous creatures?|swarms?"
)
_MOUNTS = {
    r"jump packs?": "Jump Infantry",
    r"(\w+ ){0,3}jet ?bike": "Jetbike",
    r"(\w+ ){0,2}(war)?bike": "Bike",
}


def read_roster(roster: Tree) -> Sheet:
    title = text_of(roster, "gameSystemName")
    refuse_other_games(title)
    selections = top_level(roster)
    chosen = [selection for selection in selections if selection.holds_a_model]
    bodies = [profile.stats for top in chosen for part in top.tree() for profile in part.bodies]
    only_vehicles = chosen and not bodies and any(part.is_vehicle for top in chosen for part in top.tree())
    forces = list_of(roster, "forces")
    sheet = Sheet(
        system=System.WH40K if only_vehicles else system_of(bodies, title),
        name=text_of(roster, "name"),
        house=text_of(forces[0], "catalogueName"),
    )
    for squad in (squad for selection in chosen for squad in squads(selection)):
        name = sheet.new_unit(squad.selection.own_name or squad.selection.name)
        _add_squad(sheet, squad, name, heresy=bool(_HERESY.search(title)))
    for entry in sheet.entries:
        if (
            _BIKES_COUNTED.search(title)
            and "bike" in fold(entry.type)
            and re.fullmatch("[2-9]", entry.stats.get("T", ""))
        ):
            entry.stats["T"] = f"{int(entry.stats['T']) - 1}({entry.stats['T']})"
        if sheet.system is System.WH40K:
            _mount(entry)
    set_up = [top for top in selections if not top.holds_a_model]
    if choices := [part.name for top in set_up for part in top.tree() if not part.children]:
        sheet.remark(f"Choices for the whole list are not applied: {cells.clip('; '.join(choices), 600)}.")
    return sheet


def _add_squad(sheet: Sheet, squad: Squad, name: str, *, heresy: bool) -> None:
    unit = squad.selection
    if unit.is_vehicle or (
        not squad.groups and squad.passengers and all(p.is_vehicle for p in squad.passengers)
    ):
        cost = squad.cost if unit.is_vehicle else sum(part.cost for part in unit.tree())
        count = unit.number if unit.is_vehicle else sum(vehicle.number for vehicle in squad.passengers)
        sheet.add(
            Entry(
                name=name.partition(" #")[0], unit=name, count=count, type=VEHICLE, cost=max(0, round(cost))
            )
        )
        if not unit.is_vehicle:
            squad.passengers = []
        return
    for profile in squad.uncounted:
        sheet.remark(f"{name}: the file has a profile for {profile} but no number, so one was added.")
    size = sum(group.selection.number for group in squad.groups)
    size += sum(entry.count for entry in sheet.entries if entry.type != VEHICLE)
    limits.at_most(size, game_for(System.WH40K).most_pieces, "models")
    cost = max(0, round(squad.cost))
    dealt = loadouts(sheet, squad, name, heresy=heresy)
    carried = {item for models in dealt for gear in models for item in gear}
    for group, models in zip(squad.groups, dealt, strict=True):
        for gear, count in Counter(map(tuple, sorted(models, key=len))).items():
            rules = _rules(squad, group, lacking=carried.difference(gear))
            entry = _entry(sheet.system, squad, group, name, list(gear), rules, count, cost)
            twin = sheet.entries[-1] if sheet.entries and sheet.system is System.WH40K else None
            if twin and twin == entry.model_copy(update={"count": twin.count, "cost": twin.cost}):
                twin.count += entry.count
            else:
                sheet.add(entry)
            cost = 0


def _entry(
    system: System,
    squad: Squad,
    group: Group,
    unit: str,
    gear: list[str],
    rules: list[str],
    count: int,
    cost: int,
) -> Entry:
    model, profile = group.selection, group.profile
    entry = Entry(
        name=model.own_name or model.name,
        unit=unit if system is System.WH40K else "",
        count=count,
        rank=squad.selection.slot if system is System.WH40K or model is squad.selection else "",
        type=_unit_type(profile, model, squad.selection) if system is System.WH40K else model.name,
        stats=profile.stats if profile else {},
        cost=cost,
        gear=gear,
        rules=rules,
    )
    # A pet is chosen among its owner's wargear.
    if group is not squad.groups[0] and game_for(system).kind_of(entry) == "pet":
        entry.owner = squad.groups[0].selection.own_name or squad.groups[0].selection.name
    return entry


def _rules(squad: Squad, group: Group, lacking: set[str]) -> list[str]:
    """Those of the unit, the model and its gear. `lacking` is gear that only others of the unit have."""
    gear = (part for item in [*squad.gear, *group.gear] for part in item.tree())
    holders = [squad.selection, group.selection, *(p for p in gear if not arms(p) and p.name not in lacking)]
    rules = (rule for holder in holders for rule in holder.rules if not BOOKKEEPING.fullmatch(fold(rule)))
    return list(dict.fromkeys(rules))


def _unit_type(profile: Profile | None, *holders: Selection) -> str:
    """5th edition data has no such column, and files the unit under categories instead."""
    if stated := profile and profile.value("unittype", "type"):
        return stated
    filed = (name for holder in holders for name in holder.categories)
    return next((name for name in filed if _UNIT_TYPES.fullmatch(fold(name))), "")


def _mount(entry: Entry) -> None:
    """A character's profile often stays that of infantry when it takes a jump pack or a bike."""
    called, bracket, rest = entry.type.partition("(")
    for words, kind in _MOUNTS.items():
        if fold(called) in ("", "infantry") and any(re.fullmatch(words, fold(name)) for name in entry.gear):
            entry.type = f"{kind} {bracket}{rest}".strip()
