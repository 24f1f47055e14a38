"""From a sheet to a Necromunda gang."""

import re

from bot.engine.names import find, fold
from bot.refusal import Refusal
from bot.rosters import cells, limits
from bot.rosters.editions import STATS
from bot.rosters.findings import Reading, number, require_stats
from bot.rosters.sheet import VEHICLE, Entry, System
from bot.systems.necromunda.campaign.lists.houses import standard_pet
from bot.systems.necromunda.cards import armoury
from bot.systems.necromunda.cards.coverage import coverage_of
from bot.systems.necromunda.cards.equipment import Kit, sort_gear
from bot.systems.necromunda.cards.house_rules import card_under
from bot.systems.necromunda.model.fighter_types import CREW, Kind, kind_in, meaning_of
from bot.systems.necromunda.model.pets import with_owners, with_pet
from bot.systems.necromunda.model.recognition import find_skill, recognised
from bot.systems.necromunda.model.roster import (
    MOST_FIGHTERS,
    STAT_NAMES,
    Absence,
    Armour,
    Card,
    Gang,
    Rank,
    Stats,
    Weapon,
    usual_kind,
)
from bot.systems.necromunda.rosters.gang_gear import own_weapons, stand_ins, weapon_names

_GONE = ("dead", "killed", "deceased", "retired", "sold", "soldtoguilders", "enslaved")
_PRESENT = dict.fromkeys(
    ["", "alive", "active", "ok", "fit", "ready", "healthy", "available", "convalescence"]
)
_STATUSES: dict[str, Absence | None] = {
    **_PRESENT,
    **dict.fromkeys(["convalescent", "criticallyinjured"]),  # as a campaign's fighters.csv has them
    **dict.fromkeys(["recovery", "inrecovery", "recovering"], Absence.RECOVERY),
    **dict.fromkeys(["captured", "captive"], Absence.CAPTURED),
}
_RANK_RULES = re.compile(r"gang (leader|fighter|hierarchy).*|group activation.*")
_RANGES = {"M": (0, 30), "WS": (0, 7), "BS": (0, 7), "S": (0, 12), "I": (1, 7), "A": (0, 12)}


def is_status(text: str) -> bool:
    return cells.squash(text) in (*_GONE, *_STATUSES)


def rank_in(text: str) -> Rank | None:
    """The rank that a fighter's type names, or that its house gives to that type."""
    if meaning := meaning_of(text):
        return next((rank for rank in Rank if rank == meaning), Rank.GANGER)
    return None


def rank_of(entry: Entry) -> Rank:
    return rank_in(entry.rank) or rank_in(entry.type) or Rank.GANGER


def kind_of(entry: Entry) -> Kind:
    """As stated, or else by its category, such as "Exotic Beast", or else by its type."""
    if stated := kind_in(entry.kind):
        return stated
    if (category := kind_in(entry.rank)) and category is not Kind.FIGHTER:
        return category
    if entry.owner and not kind_in(entry.type):
        return Kind.PET
    return usual_kind(rank_of(entry), entry.type)


def build(reading: Reading) -> None:
    sheet = reading.sheet
    own = own_weapons(sheet, reading.problems)
    playing = [(index, entry) for index, entry in enumerate(sheet.entries) if _plays(entry, reading)]
    limits.at_most(sum(entry.count for _, entry in playing), MOST_FIGHTERS, "fighters")
    cards: list[Card] = []
    sources: list[tuple[int, Kit]] = []
    for index, entry in playing:
        kit = sort_gear(entry.gear, own)
        try:
            card = _card(entry, kit, reading)
        except Refusal as refusal:
            reading.problems.append(str(refusal))
            continue
        names = [f"{card.name} {n + 1}" for n in range(entry.count)] if entry.count > 1 else [card.name]
        cards += [card.model_copy(update={"name": name}) for name in names]
        sources += [(index, kit)] * entry.count
    cards = _with_owners(cards, reading)
    pets = _standard_pets(cards, [kit for _, kit in sources], reading)
    for card, (index, kit) in zip(cards, sources, strict=True):
        for name in kit.unknown:
            if name in card.notes:
                reading.not_known(name, weapon_names())
        for remark in kit.remarks:
            reading.remark(f"{card.name}: {remark}")
        reading.describe(
            index, _described(card_under(card, reading.house)), coverage_of(card, house=reading.house)
        )
    guessed = {
        w.name
        for card in cards
        for w in card.weapons
        if w.name in stand_ins() and cells.squash(w.name) not in own
    }
    if guessed:
        reading.remark(
            f"These play as the ordinary weapon of their kind. Supply a profile where your card differs: "
            f"{', '.join(sorted(guessed))}."
        )
    if not playing:
        reading.problems.append("The gang has no fighter who can play. Add one with a full profile.")
    if not reading.problems:
        if all(card.rank is not Rank.LEADER for card in cards):
            reading.remark("Nobody has the rank of leader. Correct a rank if someone should.")
        reading.roster = Gang(
            name=sheet.name,
            house=sheet.house,
            credits=sheet.credits,
            reputation=sheet.reputation,
            territories=tuple(sheet.territories),
            fighters=(*cards, *pets),
        )


def _with_owners(cards: list[Card], reading: Reading) -> list[Card]:
    """An owner who is named must be a fighter who plays. Any other is worked out."""
    owners = {card.name: card.name for card in cards if card.kind is not Kind.PET}
    for position, card in enumerate(cards):
        try:
            if card.owner:
                cards[position] = card.model_copy(update={"owner": find(card.owner, owners, "fighter")})
        except Refusal:
            reading.remark(f"{card.name}'s owner, “{card.owner}”, is not one of the fighters who play.")
    cards, guessed = with_owners(cards)
    for pet in (cards[position] for position in guessed):
        reading.remark(
            f"The roster does not say who owns {pet.name}, so I assumed {pet.owner}. Correct it if not."
        )
    return cards


def _standard_pets(cards: list[Card], kits: list[Kit], reading: Reading) -> list[Card]:
    """A card for each pet that is only wargear, which then counts as applied on its owner's in `cards`.

    It costs nothing, since a fighter's cost includes its wargear.
    """
    gone = [standard_pet(e.type) for e in reading.sheet.entries if cells.squash(e.status) in _GONE]
    pets: list[Card] = []
    for position, (card, kit) in enumerate(zip(cards, kits, strict=True)):
        for note in card.notes if card.kind is not Kind.PET else ():
            if not (type := standard_pet(note)) or type in gone:
                continue
            count = min(max(1, kit.unknown.count(note)), MOST_FIGHTERS - len(cards) - len(pets))
            for n in range(count):
                name = f"{cells.clip(card.name, 20)}'s {type.name}" + f" {n + 1}" * (count > 1)
                pets.append(type.card(name, card.name).model_copy(update={"cost": 0}))
            if count:
                cards[position] = with_pet(cards[position], note)
                reading.remark(
                    f"{card.name}'s {note} has no card in the roster, so I assumed the standard one. "
                    "Add it as a fighter of its own if yours differs."
                )
    return pets


def _plays(entry: Entry, reading: Reading) -> bool:
    if cells.squash(entry.status) in _GONE:
        reading.remark(f"{entry.name} is left out: {entry.status.casefold()}.")
    elif entry.type == VEHICLE or "Front" in entry.stats or meaning_of(entry.rank or entry.type) == CREW:
        reading.remark(f"{entry.name} is set aside: the bot does not play vehicles or their crews.")
    elif not entry.count:
        reading.remark(f"{entry.name} is left out: the count is 0.")
    elif not any(entry.stats.values()):
        reading.remark(f"{entry.name} has no profile, and is left out until you supply one.")
    else:
        return True
    return False


def _card(entry: Entry, kit: Kit, reading: Reading) -> Card:
    require_stats(entry, STATS[System.NECROMUNDA])
    values: dict[str, int | None] = {
        stat: number(entry, stat, *_RANGES.get(stat, (1, 12))) for stat in STAT_NAMES
    }
    values |= {stat: values[stat] or None for stat in ("WS", "BS")}
    status = "" if cells.is_none(entry.status) else cells.squash(entry.status)
    if status not in _STATUSES:
        raise Refusal(f"{entry.name}'s status is “{entry.status}”. Write Alive, Recovery, Captured or Dead.")
    if absence := _STATUSES[status]:
        reading.remark(f"{entry.name} stays in the roster and sits out: {absence}.")
    if not cells.is_none(entry.kind) and not kind_in(entry.kind):
        raise Refusal(f"{entry.name}'s kind is “{entry.kind}”. Write Fighter, Brute, Pet or Hanger-on.")
    kind = kind_of(entry)
    if entry.owner and kind is not Kind.PET:
        reading.remark(f"Only a pet has an owner, so {entry.name}'s is not used.")
    if (
        kind is Kind.FIGHTER
        and (called := entry.rank or entry.type)
        and not any(map(rank_in, (entry.rank, entry.type)))
    ):
        reading.remark(f"“{called}” is not a rank that I know, so it plays as a ganger.")
    rules = [rule for rule in entry.rules if not _RANK_RULES.fullmatch(fold(rule))]
    scars = filter(find_skill, entry.injuries)
    card = Card(
        name=entry.name,
        stats=Stats.model_validate({STAT_NAMES[stat]: value for stat, value in values.items()}),
        rank=rank_of(entry),
        kind=kind,
        owner=entry.owner if kind is Kind.PET else "",
        type=entry.type,
        cost=max(0, entry.cost) // entry.count,
        weapons=tuple(kit.weapons),
        armour=armoury.worn_together(kit.armour) or _stated_save(entry),
        boat=kit.boat,
        xp=entry.xp,
        injuries=tuple(entry.injuries),
        absent=absence,
        notes=tuple(dict.fromkeys([*kit.unknown, *kit.partly, *rules, *scars])),
    )
    return recognised(card)


def _stated_save(entry: Entry) -> Armour | None:
    """A save column, such as "6+ / 5+", counts when no armour is named."""
    saves = [
        number(entry, "Sv", 0, 7, part.strip()) for part in entry.stats.get("Sv", "").split("/")[:2] if part
    ]
    if not saves or saves[0] in (0, 7):
        return None
    return Armour(name="Armour", save=saves[0], blast_save=saves[1] or None if len(saves) > 1 else None)


def _described(card: Card) -> list[str]:
    what = card.rank.value if card.kind is Kind.FIGHTER else card.kind.value
    about = [what.capitalize(), card.type if fold(card.type) != fold(what) else ""]
    about += [f"belongs to {card.owner}" if card.owner else ""]
    about += ["stays at home" if card.kind is Kind.HANGER_ON else ""]
    about += [f"{card.cost} credits" if card.cost else "", f"{card.xp} XP" if card.xp else ""]
    about += [f"sits out ({card.absent})" if card.absent else ""]
    gear = [_weapon(weapon) for weapon in card.weapons] or ["Unarmed"]
    gear += [f"{card.armour.name} ({card.armour.save}+)"] if card.armour else []
    return [
        ", ".join(filter(None, about)),
        " · ".join(f"{stat} {value}" for stat, value in card.stats.printed().items()),
        ", ".join(gear),
        *([f"Injuries, already counted in the profile: {', '.join(card.injuries)}"] if card.injuries else []),
    ]


def _weapon(weapon: Weapon) -> str:
    modes = [profile.name for profile in weapon.profiles if profile.name]
    name = f"{weapon.name} ({' / '.join(modes)})" if modes else weapon.name
    return f"{name} with {' and '.join(weapon.accessories)}" if weapon.accessories else name
