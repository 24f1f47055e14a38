"""From a sheet to a Warhammer 40,000 army."""

import re
from collections import Counter

from rapidfuzz import fuzz

from bot.engine.names import fold
from bot.refusal import Refusal
from bot.rosters import cells, limits
from bot.rosters.editions import STATS
from bot.rosters.findings import Reading, number, require_stats
from bot.rosters.sheet import Entry, System
from bot.rosters.spelling import take_apart
from bot.systems.wh40k.cards.coverage import coverage_of
from bot.systems.wh40k.model.moments import CATALOGUE, UNIT
from bot.systems.wh40k.model.recognition import OF_A_UNIT, known_under, recognise, recognised
from bot.systems.wh40k.model.roster import (
    MOST_MODELS,
    MOST_POINTS,
    MOST_UNITS,
    MOST_WEAPONS,
    Army,
    ModelCard,
    Role,
    UnitCard,
    UnitType,
    Weapon,
)
from bot.systems.wh40k.rosters import army_gear, army_rules

_TYPES = {
    "vehicle|walker|tank|skimmer|flyer|transport": UnitType.VEHICLE,
    "monstrous|gargantuan|^mc$": UnitType.MONSTROUS_CREATURE,
    "jet ?bike": UnitType.JETBIKES,
    "bike": UnitType.BIKES,
    "jump": UnitType.JUMP_INFANTRY,
    "beast|cavalry": UnitType.BEASTS,
}
_ROLES = {
    "hq": Role.HQ,
    "troop": Role.TROOPS,
    "elite": Role.ELITES,
    "fast": Role.FAST_ATTACK,
    "heavy": Role.HEAVY_SUPPORT,
}
_SAVE = re.compile(r"(\d)(?:[.,]0+)?(\+\+|\+? ?\(?inv[a-z. ]*\)?)?\+?\*?")


def unit_type(text: str) -> UnitType:
    return next((kind for words, kind in _TYPES.items() if re.search(words, fold(text))), UnitType.INFANTRY)


def role_of(slot: str) -> Role:
    """Troops, unless something else is said."""
    named = (role for word, role in _ROLES.items() if re.search(rf"\b{word}", fold(slot)))
    return next(named, Role.OTHER if slot else Role.TROOPS)


def role_name(role: Role) -> str:
    return role.label


def build(reading: Reading) -> None:
    sheet = reading.sheet
    squads: dict[object, list[int]] = {}
    for index, entry in enumerate(sheet.entries):
        if _plays(entry, reading):
            squads.setdefault(fold(entry.unit) if entry.unit else index, []).append(index)
    limits.at_most(
        sum(sheet.entries[i].count for squad in squads.values() for i in squad), MOST_MODELS, "models"
    )
    limits.at_most(len(squads), MOST_UNITS, "units")
    own = _own_weapons(reading)
    units = [unit for squad in squads.values() if (unit := _unit(squad, own, reading))]
    if not squads:
        reading.problems.append(
            "The army has no unit that can play: vehicles are set aside (SF-4), and a model needs a "
            "profile. Add a unit."
        )
    if not reading.problems:
        reading.roster = Army(name=sheet.name, units=tuple(units))


def _plays(entry: Entry, reading: Reading) -> bool:
    several = f"{entry.count} × " if entry.count > 1 else ""
    if unit_type(entry.type) is UnitType.VEHICLE or not cells.is_none(entry.stats.get("Front", "")):
        reading.remark(
            f"{several}{entry.unit or entry.name} is set aside: no vehicle enters the sewers (SF-4)."
        )
    elif cells.squash(entry.status) == "dead" or not entry.count:
        reading.remark(f"{entry.title} is left out: {'dead' if entry.count else 'the count is 0'}.")
    elif not any(entry.stats.values()):
        reading.remark(f"{several}{entry.title} has no profile, and is left out until you supply one.")
    else:
        return True
    return False


def _own_weapons(reading: Reading) -> dict[str, tuple[Weapon, ...]]:
    """A profile that the rules cannot resolve is no reason to turn the army away: the weapon goes unused."""
    found: dict[str, tuple[Weapon, ...]] = {}
    for row in reading.sheet.weapons:
        found.setdefault(key := cells.squash(row.weapon), ())
        try:
            found[key] += (army_gear.read_row(row),)
        except Refusal as refusal:
            reading.remark(str(refusal))
    return found


def _unit(squad: list[int], own: dict[str, tuple[Weapon, ...]], reading: Reading) -> UnitCard | None:
    entries = [reading.sheet.entries[index] for index in squad]
    models = {}
    for index, entry in zip(squad, entries, strict=True):
        try:
            models[index] = _model(entry, own, reading)
        except Refusal as refusal:
            reading.problems.append(str(refusal))
    if len(models) < len(squad):
        return None
    first = entries[0]
    kinds: Counter[UnitType] = Counter()
    for entry in entries:
        kinds[unit_type(entry.type)] += entry.count if entry.type else 0
    kind = kinds.most_common(1)[0][0]
    slot = next((entry.rank for entry in entries if entry.rank), "")
    if role_of(slot) is Role.OTHER and fold(slot) != fold(Role.OTHER):
        reading.remark(f"“{slot}” is not a role that I know, so its units do not count as Troops.")
    shared, apart = army_rules.place(entries, reading)
    rules, notes = _rules(entries, shared, kind)
    for (index, model), its_own in zip(models.items(), apart, strict=True):
        left = tuple(note for note in dict.fromkeys((*model.notes, *its_own)) if not _comes_with(kind, note))
        models[index] = model.model_copy(update={"notes": left})
    everyone = [
        e for e in reading.sheet.entries if first.unit and fold(e.unit) == fold(first.unit)
    ] or entries
    unit = UnitCard(
        name=re.sub(r" #\d+$", "", first.unit) or first.name,
        role=role_of(slot),
        type=kind,
        points=min(max(0, sum(entry.cost for entry in everyone)), MOST_POINTS),
        rules=tuple(rules),
        models=tuple(models.values()),
        notes=tuple(notes),
    )
    unit = recognised(unit)
    played = recognised(unit, reading.house)
    army_rules.remark_on_wargear(played, reading)
    for index, model in zip(models, played.models, strict=True):
        # The unit's own rules are shown once, with its first models.
        shown = {"models": (model,)} | ({} if index == squad[0] else {"rules": (), "notes": ()})
        coverage = coverage_of(played.model_copy(update=shown), known_under(reading.house))
        reading.describe(index, _described(played, model, index == squad[0]), coverage)
    return unit


def _comes_with(kind: UnitType, name: str) -> bool:
    """Gear whose whole effect is the unit's type."""
    return kind is UnitType.JUMP_INFANTRY and cells.squash(name) in ("jumppack", "jumppacks")


def _rule_in_type(word: str) -> str | None:
    """Only one that makes the models another size stands in for a type."""
    rule = recognise(word, OF_A_UNIT)
    return rule if rule and CATALOGUE.shipped.held((rule,)).at(UNIT).grants("large base") else None


def _rules(entries: list[Entry], named: list[str], kind: UnitType) -> tuple[list[str], list[str]]:
    """The unit's rules that apply, and those that do not."""
    worn = [name for name in entries[0].gear if all(name in entry.gear for entry in entries)]
    rules = [rule for name in (*named, *worn) if (rule := recognise(name, OF_A_UNIT))]
    notes = [name for name in named if not recognise(name, OF_A_UNIT)]
    for entry in entries:
        called = fold(entry.type.partition("(")[0])
        # Some rules, such as Swarms, are written as the unit's type.
        if typed := [rule for word in fold(entry.type).split() if (rule := _rule_in_type(word))]:
            rules += typed
        elif called and (unit_type(called) is not kind or fuzz.ratio(called, kind.value) < 75):
            notes.append(f"unit type {entry.type} (played as {kind})")
    for rule in rules[:] if sum(entry.count for entry in entries) > 1 else ():
        if name := CATALOGUE.shipped.held((rule,)).at(UNIT).grants("independent"):
            rules.remove(rule)
            notes.append(f"{name} (in a unit of several models)")
    return list(dict.fromkeys(rules)), list(dict.fromkeys(notes))


def _model(entry: Entry, own: dict[str, tuple[Weapon, ...]], reading: Reading) -> ModelCard:
    require_stats(entry, STATS[System.WH40K])
    stats, notes = {}, []
    for stat in STATS[System.WH40K][:-1]:
        text = entry.stats[stat]
        if stat in ("WS", "BS") and re.search(r"\d ?\+", text):
            raise Refusal(
                f"{entry.title} has {stat} {text}, as in 8th edition and later. Use its 5th edition profile."
            )
        base = re.sub(r" ?(\(.*\)|\*)$", "", text)
        stats[stat.lower()] = number(entry, stat, 1 if stat in ("T", "W") else 0, 10, base or text)
        if base != text and not (stat == "T" and "bike" in fold(entry.type)):
            notes.append(f"{stat} {text} (played as {base})")
    save, wards = _saves(entry)
    weapons: list[Weapon] = []
    for name in take_apart(entry.gear, lambda name: cells.squash(name) in own or army_gear.matters(name)):
        if profiles := own.get(cells.squash(name), army_gear.stock_weapons(name)):
            weapons += profiles
        elif recognise(name, OF_A_UNIT):
            wards += filter(None, [army_gear.invulnerable_save(name)])
            notes.append(name)
        else:
            notes.append(name)
            reading.not_known(name, army_gear.weapon_names())
    if len(weapons) > MOST_WEAPONS:
        raise Refusal(f"{entry.title} has more than {MOST_WEAPONS} weapon profiles. Remove some.")
    return ModelCard(
        name=entry.name,
        count=entry.count,
        save=save,
        invulnerable=min(wards, default=None),
        weapons=tuple(weapons),
        notes=tuple(dict.fromkeys(notes)),
        **stats,
    )


def _saves(entry: Entry) -> tuple[int | None, list[int]]:
    """From "3+", "5+ Invulnerable", "3+ (4+ Invulnerable)" or "3+/4++", and a column of its own."""
    parts = [
        part.strip(" )")
        for part in re.split(r"/|\((?=\d)|(?<=\+) (?=\d)", entry.stats["Sv"].casefold().replace("n/a", "-"))
    ]
    armour, wards = None, [number(entry, "Inv", 0, 6)] if entry.stats.get("Inv") else []
    for position, part in enumerate(parts):
        match = _SAVE.fullmatch(part)
        if cells.is_none(part) or (match and match[1] in "07"):
            continue
        if not match or not 2 <= int(match[1]) <= 6:
            raise Refusal(
                f"{entry.title} has “{entry.stats['Sv']}” for Save (Sv). Write it as 3+, 3+/5++ or -."
            )
        if match[2] or position:
            wards.append(int(match[1]))
        else:
            armour = int(match[1])
    return armour, [max(2, ward) for ward in wards if ward]


def stats_of(model: ModelCard) -> dict[str, int | None]:
    numbers = {stat: getattr(model, stat.lower()) for stat in STATS[System.WH40K][:-1]}
    return numbers | {"Sv": model.save} | ({"Inv": model.invulnerable} if model.invulnerable else {})


def printed_stats(model: ModelCard) -> dict[str, str]:
    return {
        stat: "-" if value is None else f"{value}+" if stat in ("Sv", "Inv") else str(value)
        for stat, value in stats_of(model).items()
    }


def _described(unit: UnitCard, model: ModelCard, heads_unit: bool) -> list[str]:
    about = [role_name(unit.role), unit.type]
    about += [f"{unit.points} points"] if unit.points else []
    return [
        *([", ".join(about)] if heads_unit else []),
        " · ".join(f"{stat} {value}" for stat, value in printed_stats(model).items()),
        ", ".join(weapon.name for weapon in model.weapons) or "Unarmed",
    ]
