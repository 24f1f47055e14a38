"""Warhammer 40,000 weapons: matched by name, or read from a line of their table."""

import re
from functools import cache
from typing import Any

from pydantic import ValidationError
from rapidfuzz import fuzz, process

from bot.abilities import Abilities
from bot.engine.names import fold
from bot.refusal import Refusal
from bot.rosters import cells
from bot.rosters.findings import in_words
from bot.rosters.sheet import WeaponRow
from bot.rosters.spelling import Spellings
from bot.systems.wh40k.cards import armoury
from bot.systems.wh40k.model.moments import ARMOUR, CATALOGUE, SAVE, TARGET, WOUND
from bot.systems.wh40k.model.recognition import OF_A_WEAPON, recognise
from bot.systems.wh40k.model.roster import LONGEST_RANGE, Weapon, WeaponKind

_KINDS = {
    "rapidfire": WeaponKind.RAPID_FIRE,
    "assault": WeaponKind.ASSAULT,
    "heavy": WeaponKind.HEAVY,
    "pistol": WeaponKind.PISTOL,
    "melee": WeaponKind.MELEE,
    "grenade": WeaponKind.GRENADE,
    "ordnance": WeaponKind.HEAVY,
    "ordinance": WeaponKind.HEAVY,
    "salvo": WeaponKind.HEAVY,
}
_KIND = re.compile(
    r"(rapid ?fire|assault|heavy|pistol|melee|grenade|ordi?nance|salvo)(?: ?(\d\d?)(?: (\d\d?))?\b|$| )(.*)"
)
# What a weapon's name, Strength and Range can say of it.
_TWIN_LINKED, _DOUBLED, _TEMPLATE = "twin-linked", "double strength", "template"


@cache
def _stock() -> Spellings[tuple[Weapon, ...]]:
    return Spellings(armoury.weapons().items())


@cache
def weapon_names() -> dict[str, str]:
    names = (profiles[0].profile_of or profiles[0].name for profiles in armoury.weapons().values())
    return {name: fold(name) for name in names}


def stock_weapons(name: str) -> tuple[Weapon, ...]:
    """The bot's own profiles for this name, which may be "Twin-linked ..." or "Pair of ..."."""
    if found := armoury.weapon_named(name) or _stock().get(name):
        return found
    words = fold(name)
    if words.startswith("pair of "):
        return (_stock().get(words.removeprefix("pair of ")) or ()) * 2
    guns = _stock().get(words.removeprefix("twin linked ")) or ()
    return tuple(
        gun.model_copy(
            update={"name": f"Twin-linked {gun.name.lower()}", "traits": (*gun.traits, _TWIN_LINKED)}
        )
        for gun in guns
    )


def _wargear(name: str) -> Abilities:
    return CATALOGUE.shipped.held(tuple(filter(None, [recognise(name, ("wargear",))])))


def invulnerable_save(name: str) -> int | None:
    """The save that this wargear gives against anything."""
    return _wargear(name).at(SAVE).number("invulnerable") or None


def matters(name: str) -> bool:
    """Whether it changes the game which models carry this."""
    return bool(stock_weapons(name)) or any(ability.effects for ability in _wargear(name))


def read_row(row: WeaponRow) -> Weapon:
    reach, strength, ap = ("" if cells.is_none(v) else v.casefold().replace(" ", "") for v in row.values)
    name = row.weapon.partition(" #")[0]
    fields: dict[str, Any] = {
        "name": f"{name} ({row.mode})" if row.mode else name,
        "profile_of": name if row.mode else "",
    }
    traits: list[str] = []
    unapplied: list[str] = []
    _read_type(row, fields, traits, unapplied)
    if reach in ("", "melee"):
        fields.setdefault("kind", WeaponKind.MELEE)
    if "kind" not in fields:
        raise Refusal(f"{name} has no type that I know. Write Rapid Fire, Assault, Heavy, Pistol or Melee.")
    close = fields["kind"] in (WeaponKind.MELEE, WeaponKind.GRENADE)
    if not close:
        fields["range"] = _range(name, reach, traits, unapplied)
    if close and re.fullmatch(r"(?:user|s)?x2|2x", strength):
        traits.append(_DOUBLED)
    elif close and (bonus := re.fullmatch(r"(?:user|s|asuser)?([+-]\d)?", strength)):
        fields["strength_bonus"] = int(bonus[1] or 0)
    elif not strength.isdecimal() and (fixed := _fixed_strength(traits)):
        fields["strength"] = fixed
    elif strength.isdecimal():
        fields["strength"] = int(strength)
    else:
        raise Refusal(f"{name} has “{row.values[1]}” for Strength. To use it, give it a number.")
    if ap and not ap.isdecimal():
        unapplied.append(f"AP {row.values[2]}")
    try:
        return Weapon(
            **fields,
            ap=int(ap) or None if ap.isdecimal() else None,
            traits=tuple(dict.fromkeys(traits)),
            unapplied=tuple(unapplied),
        )
    except ValidationError as error:
        raise Refusal(f"{name}'s profile cannot be used: {in_words(error)}.") from error


def _fixed_strength(traits: list[str]) -> int:
    """A gun that wounds whatever the Toughness prints no Strength. It has 1, or its own against armour."""
    held = CATALOGUE.shipped.held(tuple(traits))
    fixed = held.at(WOUND, shooting=True).number("wounds on") or held.at(TARGET).grants(
        "wounds on its armour save"
    )
    return held.at(ARMOUR, shooting=True).number("strength", 1) if fixed else 0


def _read_type(row: WeaponRow, fields: dict[str, Any], traits: list[str], unapplied: list[str]) -> None:
    """Such as "Heavy 1, Blast, Gets Hot"."""
    for part in cells.split(row.traits):
        if "kind" not in fields and (match := _KIND.fullmatch(_respelt(part))):
            word, rest = match[1].replace(" ", ""), match[4].strip()
            fields["kind"] = _KINDS[word]
            if re.match(r"\d?d\d", rest):
                raise Refusal(f"{row.weapon} has a random number of shots. To use it, give it a number.")
            fields["shots"] = int(match[3] or match[2] or 1)
            if word.startswith(("ord", "salvo")):
                on_the_move = f" ({match[2]})" if match[3] else ""
                traits += filter(None, [recognise(word + on_the_move, OF_A_WEAPON)])
            part = _as_written(rest, part)
        if trait := recognise(part, OF_A_WEAPON):
            traits.append(trait)
        elif part:
            unapplied.append(part.rstrip("."))


def _as_written(folded: str, part: str) -> str:
    """The end of the part that folds to this, as in "Heavy 1 Soul Blaze"."""
    ends = (part[n:] for n in range(len(part)) if folded and fold(part[n:]) == folded)
    return next(ends, folded).lstrip(" -–:;./")


def _respelt(part: str) -> str:
    """Game data is typed by hand, and has such kinds as "Assaut 1"."""
    word, _, rest = fold(part).partition(" ")
    near = process.extractOne(word, list(_KINDS), scorer=fuzz.ratio, score_cutoff=85)
    return f"{near[0]} {rest}" if near and rest[:1].isdecimal() else fold(part)


def _range(name: str, reach: str, traits: list[str], unapplied: list[str]) -> int:
    if reach in ("template", "t", "flame", "flamer"):
        traits.append(_TEMPLATE)
        return 0
    if reach in ("infinite", "unlimited"):
        return LONGEST_RANGE
    match = re.fullmatch(r'(?:<|upto)?(g)?(?:(\d{1,3})"?-)?(\d{1,3})"?(g)?', reach)
    if not match or not int(match[3]):
        raise Refusal(f"{name} has “{reach or '-'}” for Range. To use it, give it a number of inches.")
    unapplied += ["Barrage"] if match[1] or match[4] else []
    unapplied += [f'minimum range {match[2]}"'] if match[2] and int(match[2]) else []
    return min(int(match[3]), LONGEST_RANGE)
