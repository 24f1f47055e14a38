"""From a list of gear to weapons, with their ammunition and accessories, and armour."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from bot.engine.names import fold
from bot.rosters.cells import squash
from bot.rosters.spelling import Spellings, take_apart
from bot.systems.necromunda.cards import armoury
from bot.systems.necromunda.cards.armoury import Accessory, Ammunition, Category, has_trait
from bot.systems.necromunda.model.recognition import fitted, recognised, recognised_gang, unqualified
from bot.systems.necromunda.model.roster import Armour, Card, Gang, Profile, Weapon

_AMMUNITION_WORD = re.compile(r"\b(ammo|rounds?|shells?)\b", re.IGNORECASE)
_MOST_WORDS = 12


@dataclass
class Kit:
    weapons: list[Weapon] = field(default_factory=list)
    armour: list[Armour] = field(default_factory=list)
    boat: bool = False
    unknown: list[str] = field(default_factory=list)
    partly: list[str] = field(default_factory=list)  # what is left over of things that do apply
    remarks: list[str] = field(default_factory=list)  # what was assumed, or could not be fitted


class _Extra(NamedTuple):
    """An accessory, or the ammunition of one name for each weapon that has such."""

    accessory: Accessory | None = None
    loads: tuple[Ammunition, ...] = ()

    def load_for(self, weapon: Weapon) -> Ammunition | None:
        name = _stock_name(weapon)
        return next((load for load in self.loads if name in (load.weapon, *load.also)), None)


class _Item(NamedTuple):
    """One entry in a list of gear: a weapon, things to add to a weapon, or both."""

    weapon: Weapon | None
    extras: tuple[_Extra, ...] = ()
    brings_weapon: bool = True  # "Lasgun with mono-sight" does; "Mono-sight (lasgun)" only says which


def _called(profile: Profile) -> str:
    """Without the half of a combi-weapon that fires it."""
    return profile.name.rpartition(": ")[2]


@cache
def _extras() -> Spellings[_Extra]:
    loads: dict[str, list[Ammunition]] = {}
    for load in armoury.ammunition():
        for name in (_called(load.profile), *load.aliases):
            loads.setdefault(name, []).append(load)
    accessories = [(name, _Extra(it)) for it in armoury.accessories() for name in (it.name, *it.aliases)]
    return Spellings(accessories + [(name, _Extra(loads=tuple(each))) for name, each in loads.items()])


def _stock_name(weapon: Weapon) -> str:
    return (armoury.weapon_named(weapon.name) or weapon).name


def _read_extras(words: list[str], weapon: Weapon) -> tuple[_Extra, ...] | None:
    """If every word is accounted for. A profile that the weapon comes with counts as its ammunition."""
    if not words:
        return ()
    # Lists write "with grape and purgation shot".
    called = [(_called(profile), profile) for profile in weapon.profiles if profile.name]
    its_own = Spellings([*called, *((name.removesuffix(" shot"), profile) for name, profile in called)])
    for end in range(len(words), 0, -1):
        name = " ".join(words[:end])
        extra = _extras().get(name)
        if profile := its_own.get(name):
            for_others = extra.loads if extra else ()
            extra = _Extra(loads=(Ammunition(weapon=weapon.name, profile=profile), *for_others))
        if extra and (rest := _read_extras(words[end:], weapon)) is not None:
            return (extra, *rest)
    return None


def _armour(name: str) -> Armour | None:
    return armoury.armour_named(name) or armoury.armour_named(unqualified(name))


@lru_cache(maxsize=1024)
def _read(name: str) -> _Item | None:
    """None for what is not a weapon, ammunition or an accessory."""
    return _read_whole(name) or (_read_whole(bare) if (bare := unqualified(name)) != name else None)


def _read_whole(name: str) -> _Item | None:
    extra, weapon = _extras().get(name), armoury.weapon_named(name)
    # "Rad rounds" are not the rad grenades that "Rad" would be.
    if extra and (not weapon or _AMMUNITION_WORD.search(name)):
        return _Item(None, (extra,))
    if weapon:
        return _Item(weapon)
    words = fold(name).split()
    if len(words) > _MOST_WORDS:
        return None
    set_apart = [(name[mark.end() :], name[: mark.start()]) for mark in re.finditer("[-(:]", name)]
    if (item := _first_reading(set_apart)) and item.extras:
        return item._replace(brings_weapon=False)
    splits = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words))]
    # The longest name for the weapon wins, whichever end it is at.
    readings = [*splits, *((after, before) for before, after in splits)]
    return _first_reading(sorted(readings, key=lambda reading: -len(reading[0])))


def _first_reading(readings: Iterable[tuple[str, str]]) -> _Item | None:
    """Each is a guess at the name of a weapon, and at what goes with it."""
    for name, rest in readings:
        weapon = armoury.weapon_named(name)
        if weapon and (extras := _read_extras(fold(rest).split(), weapon)) is not None:
            # "Flechette pistol (solid and fleshbane)" is just the pistol.
            named = {extra.loads[0].profile for extra in extras if extra.loads}
            whole = named == set(weapon.profiles)
            return _Item(weapon, tuple(extra for extra in extras if not (whole and extra.loads)))
    return None


def sort_gear(gear: list[str], own: Mapping[str, Weapon], carried: Iterable[Weapon] = ()) -> Kit:
    """`own` holds the roster's own profiles, by squashed name. The kit starts with what is `carried`."""
    kit, waiting = Kit(list(carried)), []
    for name in take_apart(gear, lambda name: squash(name) in own or _armour(name) or _read(name)):
        if weapon := own.get(squash(name)):
            kit.weapons.append(weapon)
        elif armour := _armour(name):
            kit.armour.append(armour)
        elif item := _read(name):
            if item.weapon and item.brings_weapon and not _only_ammunition(item):
                kit.weapons.append(own.get(squash(item.weapon.name), item.weapon))
                _add_all(kit, item.extras, len(kit.weapons) - 1)
            else:
                waiting.append((name, item))
        elif fold(name) == "boat":
            kit.boat = True
        else:
            kit.unknown.append(name)
    # Those that name their weapon have first choice of it.
    for name, item in sorted(waiting, key=lambda pair: pair[1].weapon is None):
        _place(kit, name, item)
    return kit


def _only_ammunition(item: _Item) -> bool:
    return bool(item.extras) and all(extra.loads for extra in item.extras)


def _place(kit: Kit, name: str, item: _Item) -> None:
    """On the weapon that it names, or else on the best one that it fits: the dearest, with pistols last."""
    hosts = [n for n, weapon in enumerate(kit.weapons) if _takes(weapon, item)]
    hosts = [n for n in hosts if item.weapon and _stock_name(kit.weapons[n]) == item.weapon.name] or hosts
    if not hosts and item.weapon and item.brings_weapon and _takes(item.weapon, item):
        # "Stub gun with dumdums" is the gun too, unless that is listed already.
        hosts = [len(kit.weapons)]
        kit.weapons.append(item.weapon)
    if not hosts:
        kit.unknown.append(name)
        kit.remarks.append(f"no weapon on the card takes “{name}”. Name one after it in brackets to fit it.")
        return
    best = max(hosts, key=lambda n: (category_of(kit.weapons[n]) != "pistol", kit.weapons[n].cost))
    chosen = kit.weapons[best]
    if any(kit.weapons[n].name != chosen.name for n in hosts):
        kit.remarks.append(
            f"I assumed that “{name}” is for the {chosen.name}. If not, name the weapon after it in brackets."
        )
    # Twin guns share their special ammunition.
    shared = all(extra.loads and not extra.loads[0].replaces for extra in item.extras)
    for position in [n for n in hosts if kit.weapons[n].name == chosen.name] if shared else [best]:
        _add_all(kit, item.extras, position)


def _takes(weapon: Weapon, item: _Item) -> bool:
    # What is listed for a boltgun may be for an Enforcer boltgun.
    if item.weapon and not f" {fold(_stock_name(weapon))}".endswith(f" {fold(item.weapon.name)}"):
        return False
    for extra in item.extras:
        if extra.accessory:
            # A roster that names the weapon is taken at its word.
            free = extra.accessory.name not in weapon.accessories
            if not (free and (item.weapon or fits(extra.accessory, weapon))):
                return False
        elif not (load := extra.load_for(weapon)) or (load.replaces and weapon.profiles[0].name):
            return False
    return True


def fits(accessory: Accessory, weapon: Weapon) -> bool:
    sights = (other.name for other in armoury.accessories() if other.sight)
    if accessory.sight and any(sight in weapon.accessories for sight in sights):
        return False
    return category_of(weapon) in accessory.fits and any(
        (not accessory.needs or has_trait(profile, accessory.needs))
        and not any(has_trait(profile, trait) for trait in accessory.not_with)
        for profile in weapon.profiles
    )


def category_of(weapon: Weapon) -> Category:
    """A weapon that only its roster knows is judged by its traits."""
    if listed := armoury.stock_named(weapon.name):
        return listed.category
    telling: dict[str, Category] = {
        "Melee": "close combat",
        "Grenade": "grenade",
        "Sidearm": "pistol",
        "Unwieldy": "heavy",
    }
    return next((it for trait, it in telling.items() if has_trait(weapon.profiles[0], trait)), "basic")


def _add_all(kit: Kit, extras: Iterable[_Extra], position: int) -> None:
    weapon = kit.weapons[position]
    for extra in extras:
        if extra.accessory:
            weapon = fitted(weapon, extra.accessory.name)
        elif not (load := extra.load_for(weapon)):
            kit.partly.append(f"{weapon.name} cannot take {extra.loads[0].profile.name}")
        elif load.profile not in weapon.profiles:
            # A copy, since a fighter tells twin weapons apart by their profiles.
            kept = () if load.replaces else weapon.profiles
            weapon = weapon.model_copy(update={"profiles": (*kept, load.profile.model_copy())})
    kit.weapons[position] = weapon


def equipped(card: Card) -> Card:
    """The card, with all in its notes that the bot now knows: abilities, weapons, and what joins them."""
    card = recognised(card)
    if not card.notes:
        return card
    worn = [piece for name in armoury.layers(card.armour) if (piece := armoury.armour_named(name))]
    # Release 1.0 noted what it left out of a suit as "Hazard suit: immunity to Blaze".
    notes = [note for note in card.notes if not (":" in note and armoury.armour_named(note.split(":")[0]))]
    kit = sort_gear(notes, {}, card.weapons)
    return card.model_copy(
        update={
            "weapons": tuple(kit.weapons),
            "armour": armoury.worn_together(worn + kit.armour) if kit.armour else card.armour,
            "boat": card.boat or kit.boat,
            "notes": (*kit.unknown, *kit.partly),
        }
    )


def _listed(extra: str, weapon: str) -> str:
    return f"{extra[0].upper()}{extra[1:]} ({weapon})"


def load_listed(profile: Profile, weapon: str) -> str:
    """Special ammunition as a list of gear names it: "Dumdum (Stub gun)"."""
    return _listed(_called(profile), weapon)


def weapons_listed(card: Card) -> list[str]:
    """Each weapon, followed by its special ammunition and accessories, as `sort_gear` reads them."""
    gear = []
    for weapon in card.weapons:
        standard = {profile.name for profile in (armoury.weapon_named(weapon.name) or weapon).profiles}
        loads = [_called(profile) for profile in weapon.profiles if profile.name not in standard]
        extras = (name for name in (*loads, *weapon.accessories) if _extras().get(name))
        gear += [weapon.name, *(_listed(name, weapon.name) for name in extras)]
    return gear


def halves(weapon: Weapon) -> list[Weapon]:
    """Each half of a combi-weapon runs out of ammunition by itself, so a battle holds it as a weapon."""
    if not has_trait(weapon.profiles[0], "Combi"):
        return [weapon]
    by_half = groupby(weapon.profiles, lambda profile: profile.half)
    return [weapon.model_copy(update={"profiles": tuple(profiles)}) for _, profiles in by_half]


def for_battle(gang: Gang) -> Gang:
    gang = recognised_gang(gang)
    cards = [
        card.model_copy(update={"weapons": tuple(half for each in card.weapons for half in halves(each))})
        for card in map(equipped, gang.fighters)
    ]
    return gang.model_copy(update={"fighters": tuple(cards)})
