"""Putting gear on a card and taking it off, and who may carry what."""

from collections import Counter

from bot.abilities.house_rules import NO_HOUSE_RULES, HouseRules
from bot.campaign.facts import MOST_ITEMS
from bot.refusal import Refusal
from bot.systems.necromunda.campaign.lists.goods import Good, Shelf, good_named, goods, trading, wargear_named
from bot.systems.necromunda.campaign.lists.houses import FighterType, is_specialist
from bot.systems.necromunda.cards.armoury import accessories, armour_named, layers, worn_together
from bot.systems.necromunda.cards.equipment import category_of, equipped, fits, load_listed, sort_gear
from bot.systems.necromunda.model.fighter_types import Kind
from bot.systems.necromunda.model.recognition import fitted, with_skills_and_gear
from bot.systems.necromunda.model.roster import Card, Rank, Weapon

MASTER_CRAFTED = "Master-crafted"


def require_room(held: int) -> None:
    if held >= MOST_ITEMS:
        raise Refusal(f"A card or a stash holds {MOST_ITEMS} things. Make room with /campaign correct.")


def _priced(weapon: Weapon) -> Good | None:
    """A master-crafted weapon has no price, and so never leaves its fighter."""
    good = good_named(weapon.name)
    return good if good and good.weapon and all(name in goods() for name in weapon.accessories) else None


def craftable(card: Card, position: int) -> Good | None:
    """The weapon in that position, if it can be master-crafted."""
    if position not in range(len(card.weapons)):
        return None
    accessory = next(each for each in accessories() if each.name == MASTER_CRAFTED)
    return _priced(card.weapons[position]) if fits(accessory, card.weapons[position]) else None


def held(card: Card) -> Counter[str]:
    """The goods on a card. Twin guns share their ammunition, so that counts once."""
    card, found = equipped(card), Counter[str]()
    for weapon in card.weapons:
        if good := _priced(weapon):
            found[good.name] += 1
        found.update(name for name in weapon.accessories if name in goods())
        for profile in (profile for profile in weapon.profiles if profile.name):
            load = goods().get(load_listed(profile, good.name if good else weapon.name))
            if load and load.ammunition:
                found[load.name] = found[load.name] + 1 if load.ammunition.replaces else 1
    found.update(good.name for good in map(wargear_named, (*layers(card.armour), *card.skills)) if good)
    return found


def given(
    card: Card, item: str, weapon: int | None = None, house: HouseRules[Weapon] = NO_HOUSE_RULES
) -> tuple[Card, list[str]]:
    """The card with an item, and what was assumed. `weapon` is the position of the one for an accessory."""
    card = equipped(card)
    require_room(len(card.weapons) + len(card.skills_and_gear))
    if weapon is not None:
        return _fitted(card, item, weapon), []
    if house.weapon(item):  # a battle takes it up from the notes
        return card.model_copy(update={"notes": (*card.notes, item)}), []
    if armour := armour_named(item):
        worn = worn_together([*filter(None, map(armour_named, layers(card.armour))), armour])
        if worn is None or worn == card.armour or (card.armour and worn.save > card.armour.save):
            raise Refusal(f"{item} is no better than what {card.name} wears. Buy it for the stash.")
        return card.model_copy(update={"armour": worn}), []
    kit = sort_gear([item], {}, card.weapons)
    if kit.partly or (kit.unknown and kit.remarks):
        raise Refusal(f"{card.name} has no weapon that takes {item}. Buy it for the stash.")
    after = equipped(card.model_copy(update={"notes": (*card.notes, item)}))
    if after == card:
        raise Refusal(f"{card.name} has {item} already. Buy it for the stash.")
    return after, kit.remarks


def _fitted(card: Card, item: str, position: int) -> Card:
    accessory, weapons = goods()[item].accessory, list(card.weapons)
    weapon = weapons[position]
    if accessory is None or item in weapon.accessories or not fits(accessory, weapon):
        raise Refusal(f"{card.name}'s {weapon.name} cannot take {item}.")
    weapons[position] = fitted(weapon, item)
    return card.model_copy(update={"weapons": tuple(weapons)})


def removable(card: Card) -> list[Good]:
    """Ammunition and accessories come off only with their weapon."""
    return [good for name in held(card) if (good := goods()[name]).shelf is not Shelf.FITTINGS]


def without(card: Card, good: Good) -> Card:
    card = equipped(card)
    if good.weapon:
        last = max(n for n, weapon in enumerate(card.weapons) if _priced(weapon) is good)
        return card.model_copy(update={"weapons": card.weapons[:last] + card.weapons[last + 1 :]})
    if good.name in layers(card.armour):
        left = (armour_named(name) for name in layers(card.armour) if name != good.name)
        return card.model_copy(update={"armour": worn_together(filter(None, left))})
    return with_skills_and_gear(
        card, (name for name in card.skills_and_gear if wargear_named(name) is not good)
    )


def stripped(card: Card, *, armour_too: bool) -> Card:
    """Without all that can go into the stash. A pet's or a brute's gear is part of it."""
    while card.kind is Kind.FIGHTER and (
        left := [good for good in removable(card) if armour_too or good.shelf is not Shelf.ARMOUR]
    ):
        card = without(card, left[0])
    return card


def places(weapon: Weapon) -> int:
    category, good = category_of(weapon), good_named(weapon.name)
    if category in ("grenade", "natural"):
        return 0
    return 2 if category == "heavy" or (good and good.name in trading().bulky) else 1


def has_tools_of_the_trade(card: Card) -> bool:
    return card.rank in (Rank.LEADER, Rank.CHAMPION, Rank.PROSPECT) or is_specialist(card)


def require_hands(card: Card, item: str) -> None:
    """The part of who may carry what that binds the organiser too."""
    weapons = (category_of(weapon) for weapon in sort_gear([item], {}).weapons)
    if card.kind is Kind.PET and (armour_named(item) or any(each != "natural" for each in weapons)):
        raise Refusal(
            f"{card.name} is a pet, and cannot carry {item}. For a house rule, use /campaign correct."
        )


def require_allowed(card: Card, type: FighterType, good: Good) -> None:
    if card.kind is not Kind.FIGHTER:
        raise Refusal(f"{card.name} is a {card.kind}, and keeps the gear that it came with.")
    if good.category is None:
        return
    specialist = is_specialist(card)
    from_list = (good.servers or good.name in type.prices) and (specialist or good.category in type.weapons)
    if not (from_list or good.category in type.traded or (specialist and good.category == "special")):
        raise Refusal(f"{card.name}, as a {type.name}, may not carry a {good.name}.")
