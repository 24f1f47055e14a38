"""Warhammer 40,000 weapons, named or typed, and who fires them."""

from collections.abc import Iterable, Sequence

from bot.abilities.house_rules import NO_HOUSE_RULES, HouseRules
from bot.engine.names import fold, has_words
from bot.referee.typed import Blank, is_numbers, own_or_stock
from bot.refusal import Refusal
from bot.systems.wh40k.attack.guns import Shot
from bot.systems.wh40k.cards import armoury
from bot.systems.wh40k.model.moments import (
    ARMOUR,
    BLOW,
    CATALOGUE,
    FIGHT,
    FIRING,
    SHOT,
    TARGET,
    WEAPON,
    WOUND,
)
from bot.systems.wh40k.model.recognition import OF_A_WEAPON, acting_at, recognised_weapon
from bot.systems.wh40k.model.roster import LONGEST_RANGE, ModelCard, Weapon, WeaponKind
from bot.systems.wh40k.model.units import Squad
from bot.systems.wh40k.referee.units import FIRERS, Armies

MOST_DICE = 400

_MELEE_TRAITS = acting_at(OF_A_WEAPON, FIGHT, BLOW, WOUND, TARGET, ARMOUR, never=("shooting", "template"))
_GUN_TRAITS = acting_at(OF_A_WEAPON, FIRING, SHOT, WOUND, TARGET, ARMOUR, never=("close combat", "charged"))
_KINDS = (WeaponKind.RAPID_FIRE, WeaponKind.PISTOL, WeaponKind.ASSAULT, WeaponKind.HEAVY)
_GUN = Blank(
    "gun",
    "S4 AP5 Assault 2 Rending",
    {"S": (1, 10), "AP": (0, 6), "Range": (1, LONGEST_RANGE)}
    | dict.fromkeys(("Shots", "Assault", "Heavy"), (1, 20)),
    [*_KINDS, *_GUN_TRAITS],
    inches=("Range",),
)
_BLADE = Blank("weapon", "S+2 Power", {"S": (-3, 10), "AP": (0, 6)}, _MELEE_TRAITS)
_USUAL_RANGE = 24


def _titles(weapons: Iterable[Weapon], *, melee: bool) -> dict[str, tuple[Weapon, ...]]:
    titles: dict[str, tuple[Weapon, ...]] = {}
    for weapon in dict.fromkeys(weapons):
        for name in (weapon.name, weapon.profile_of) if weapon.is_gun != melee else ():
            titles[name] = (*titles.get(name, ()), weapon)
    titles.pop("", None)
    return titles


def _stock(house: HouseRules[Weapon], *, melee: bool) -> dict[str, tuple[Weapon, ...]]:
    own = [recognised_weapon(weapon, house) for profiles in house.weapons.values() for weapon in profiles]
    shipped = [weapon for profiles in armoury.weapons().values() for weapon in profiles]
    return _titles(own + shipped, melee=melee)


def _named(typed: str, house: HouseRules[Weapon]) -> tuple[Weapon, ...]:
    return armoury.weapon_named(typed) or tuple(
        recognised_weapon(each, house) for each in house.weapon(typed)
    )


def _carried(squad: Squad, *, melee: bool) -> dict[str, tuple[Weapon, ...]]:
    return _titles((weapon for member in squad.members for weapon in member.card.weapons), melee=melee)


def weapon_names(participants: Armies, unit: str, *, melee: bool) -> list[str]:
    """For autocomplete: the unit's own, then the armoury's."""
    try:
        own = _carried(participants.squad(unit, FIRERS), melee=melee)
    except Refusal:
        own = {}
    return list(own | _stock(participants.house, melee=melee))


def is_for_melee(typed: str, house: HouseRules[Weapon] = NO_HOUSE_RULES) -> bool:
    """Typed numbers are taken for a gun's."""
    named = _named(typed, house)
    if named or is_numbers(typed):
        return bool(named) and not named[0].is_gun
    gun, blade = (
        any(has_words(name, typed) for name in _stock(house, melee=melee)) for melee in (False, True)
    )
    return blade and not gun


def issue(
    squad: Squad,
    typed: str,
    *,
    melee: bool,
    grenades: bool = False,
    house: HouseRules[Weapon] = NO_HOUSE_RULES,
) -> str | None:
    """Leave a unit with this weapon alone: the models that carry it or, if none does, all.

    Returns words for a weapon that was not on a named unit's card.
    """
    own, stock = _carried(squad, melee=melee), _stock(house, melee=melee)
    aliased = tuple(weapon for weapon in _named(typed, house) if weapon.is_gun != melee)
    if is_numbers(typed, own | stock):
        chosen: tuple[Weapon, ...] = (_blade(typed) if melee else _gun(typed),)
    else:
        stock |= {typed: aliased} if aliased and fold(typed) not in map(fold, own) else {}
        chosen = own_or_stock(typed, own, stock, "close combat weapon" if melee else "gun")
    if chosen[0].kind is WeaponKind.GRENADE and not grenades:
        raise Refusal(
            f"{chosen[0].name} cannot be fought with. Name a weapon, or use them on a door: /doorhit."
        )
    lent = not any(weapon in chosen for weapons in own.values() for weapon in weapons)
    armed = any(member.card.weapons for member in squad.members)
    for unit in squad.units:
        models = tuple(_armed(model, chosen, lent=lent) for model in unit.card.models)
        unit.card = unit.card.model_copy(update={"models": models})
    return f"{chosen[0].name} is not on its card, so every model is given one" if lent and armed else None


def _helps_in_a_charge(weapon: Weapon) -> bool:
    works = CATALOGUE.shipped.held(weapon.traits).at(WEAPON).grants("works when carried")
    return weapon.kind is WeaponKind.GRENADE and bool(works)


def _armed(model: ModelCard, chosen: tuple[Weapon, ...], *, lent: bool) -> ModelCard:
    """A gun takes the place of its other guns, and a blade of its other blades."""
    gun = chosen[0].is_gun
    if not (gun or lent or set(chosen) & set(model.weapons)):
        return model
    kept = [
        weapon
        for weapon in model.weapons
        if weapon in chosen or weapon.is_gun != gun or _helps_in_a_charge(weapon)
    ]
    return model.model_copy(update={"weapons": (*kept, *(chosen if lent else ()))})


def _gun(typed: str) -> Weapon:
    numbers = _GUN.read(typed)
    counts = [key for key in ("Shots", "Assault", "Heavy") if key in numbers.given]
    kinds = {kind for kind in _KINDS if kind in numbers.words or kind.capitalize() in counts}
    if len(kinds) > 1 or len(counts) > 1 or (counts and WeaponKind.RAPID_FIRE in kinds):
        raise Refusal("A gun has one type and one number of shots: Rapid Fire, Pistol, Assault 2 or Heavy 3.")
    traits = tuple(word for word in numbers.words if word in _GUN_TRAITS)
    abilities = CATALOGUE.shipped.held(traits)
    template, blasts = abilities.at(FIRING).grants("template"), abilities.at(FIRING).changing("blast")
    if bool(template) + len(blasts) > 1 or (template and "Range" in numbers.given):
        raise Refusal(
            "A gun has a blast, a large blast or a template, and a template has no Range. Give one."
        )
    close_work = any("half range" in effect.when for ability in abilities for effect in ability.effects)
    kind = kinds.pop() if kinds else WeaponKind.ASSAULT
    return Weapon(
        name="gun",
        kind=kind,
        range=numbers.get("Range", 12 if kind is WeaponKind.PISTOL or close_work else _USUAL_RANGE),
        strength=numbers.get("S", 3),
        ap=numbers.get("AP", 0) or None,
        shots=numbers.get(counts[0], 1) if counts else 1,
        traits=traits,
    )


def _blade(typed: str) -> Weapon:
    numbers = _BLADE.read(typed)
    strength = numbers.get("S", 0)
    adds = bool(strength) and numbers.given["S"].signed
    return Weapon(
        name="weapon",
        kind=WeaponKind.MELEE,
        strength=0 if adds else strength,
        strength_bonus=min(9, strength) if adds else 0,
        ap=numbers.get("AP", 0) or None,
        traits=tuple(numbers.words),
    )


def traits_words(weapon: Weapon) -> list[str]:
    return [*weapon.traits, *(f"{trait} is left to you" for trait in weapon.unapplied)]


def shots_words(shots: Sequence[Shot]) -> str:
    totals: dict[tuple[Weapon, int], int] = {}
    for shot in shots:
        totals[shot.weapon, shot.bs] = totals.get((shot.weapon, shot.bs), 0) + shot.shots
    parts = []
    for (weapon, bs), count in totals.items():
        profile = [f"S{weapon.strength} AP{weapon.ap or '-'}", f"{weapon.kind}", *traits_words(weapon)]
        parts.append(f"{count} × {weapon.name} ({', '.join(profile)}) at BS {bs}")
    return " and ".join(parts)


def check_dice(count: int) -> None:
    if count > MOST_DICE:
        raise Refusal(
            f"That is {count} attacks or hits, and I roll up to {MOST_DICE}. Take fewer models at once."
        )
