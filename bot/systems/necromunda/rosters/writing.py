"""From a Necromunda gang to a sheet that reads back as the same gang."""

from bot.rosters.sheet import Entry, Sheet, System, WeaponRow
from bot.systems.necromunda.cards import armoury
from bot.systems.necromunda.cards.equipment import sort_gear, weapons_listed
from bot.systems.necromunda.model.fighter_types import Kind
from bot.systems.necromunda.model.roster import FLAGGED, Card, Gang, Profile, Weapon


def sheet_of(gang: Gang) -> Sheet:
    sheet = Sheet(
        system=System.NECROMUNDA,
        name=gang.name,
        house=gang.house,
        credits=gang.credits,
        reputation=gang.reputation,
        territories=list(gang.territories),
    )
    own = {weapon.name for card in gang.fighters for weapon in _own_weapons(card)}
    for card in gang.fighters:
        entry, gear = entry_of(card), []
        for weapon in card.weapons:
            name, *extras = _listed(card, weapon)
            if name in own:
                # Its rows hold its ammunition, and a different weapon of the same name gets a number.
                name, extras = (
                    sheet.define(_rows(weapon)),
                    [f"{each} ({name})" for each in weapon.accessories],
                )
            gear += [name, *extras]
        entry.gear = gear + entry.gear
        sheet.entries.append(entry)
    return sheet


def armour_listed(card: Card) -> list[str]:
    """Nothing for a save that has no name."""
    return [name for name in armoury.layers(card.armour) if armoury.armour_named(name)]


def entry_of(card: Card) -> Entry:
    """Without its weapons."""
    stats = card.stats.printed()
    if card.armour and not armour_listed(card):
        stats["Sv"] = " / ".join(f"{save}+" for save in (card.armour.save, card.armour.blast_save) if save)
    return Entry(
        name=card.name,
        rank=card.rank.value,
        type=card.type,
        kind="" if card.kind is Kind.FIGHTER else card.kind.value,
        owner=card.owner,
        status=card.absent.capitalize() if card.absent else "",
        stats=stats,
        cost=card.cost,
        xp=card.xp,
        gear=armour_listed(card) + ["Boat"] * card.boat,
        rules=[*card.skills_and_gear, *(name for name, flag in FLAGGED.items() if getattr(card, flag))],
        injuries=list(card.injuries),
    )


def _listed(card: Card, weapon: Weapon) -> list[str]:
    return weapons_listed(card.model_copy(update={"weapons": (weapon,)}))


def _own_weapons(card: Card) -> list[Weapon]:
    """Those whose names do not give their profiles."""
    read_back = ((weapon, sort_gear(_listed(card, weapon), {}).weapons) for weapon in card.weapons)
    return [weapon for weapon, read in read_back if [each.profiles for each in read] != [weapon.profiles]]


def own_rows(card: Card) -> list[WeaponRow]:
    return [row for weapon in dict.fromkeys(_own_weapons(card)) for row in _rows(weapon)]


def _rows(weapon: Weapon) -> list[WeaponRow]:
    return [_row(weapon, profile) for profile in weapon.profiles]


def _row(weapon: Weapon, profile: Profile) -> WeaponRow:
    """The reverse of `gang_gear.read_row`."""
    strength = f"S{profile.strength:+}".removesuffix("+0") if profile.adds_strength else profile.strength
    figures = {
        "Rng S": f"{profile.short:g}",
        "Rng L": f"{profile.long:g}",
        "Acc S": f"{profile.accuracy_short:+}",
        "Acc L": f"{profile.accuracy_long:+}",
        "Str": str(strength),
        "AP": str(profile.ap),
        "D": str(profile.damage),
        "Ammo": f"{profile.ammo or 0}+",
    }
    # A figure that the bot cannot apply, such as a Damage of D3, is kept among the traits as "D D3".
    unread = {
        column: note for note in profile.unapplied for column in figures if note.rpartition(" ")[0] == column
    }
    figures |= {column: note.rpartition(" ")[2] for column, note in unread.items()}
    traits = [*profile.ability_names(), *(note for note in profile.unapplied if note not in unread.values())]
    values = ["-" if value.strip("+") == "0" else value for value in figures.values()]
    return WeaponRow(weapon=weapon.name, mode=profile.name, values=values, traits=", ".join(traits))
