"""Gangs as files that can be uploaded again, and reading one back against the campaign's copy."""

from collections import Counter
from collections.abc import Iterator

from bot.campaign.change import CampaignView
from bot.campaign.game import Row
from bot.campaign.records import Entrant
from bot.rosters.sheet import Sheet, System
from bot.rosters.writing import Format, write
from bot.systems.necromunda.campaign.gangs import GangRecord, all_gangs
from bot.systems.necromunda.cards.equipment import Kit, sort_gear, weapons_listed
from bot.systems.necromunda.model.fighter_types import Kind
from bot.systems.necromunda.model.roster import STAT_NAMES, Card
from bot.systems.necromunda.rosters import gang_gear
from bot.systems.necromunda.rosters.writing import armour_listed, entry_of, own_rows, sheet_of


def gang_file(entrant: Entrant, gang: GangRecord) -> bytes:
    return write(sheet_of(gang.roster(entrant.name, patients_too=True)), Format.CSV)


def fighter_rows(view: CampaignView) -> Iterator[Row]:
    for entrant, gang in all_gangs(view):
        for fighter in gang.fighters:
            card, entry = fighter.card, entry_of(fighter.card)
            yield {
                "Gang": entrant.name,
                "Name": card.name,
                "Rank": card.rank.value,
                "Status": fighter.status.value,
                **{short: getattr(card.stats, name) or 0 for short, name in STAT_NAMES.items()},
                "XP": card.xp,
                "Cost": card.cost,
                "Weapons": "; ".join(weapons_listed(card) + ["Boat"] * card.boat),
                "Armour": "; ".join(armour_listed(card)),
                "Skills and gear": "; ".join(entry.rules),
                "Injuries": "; ".join(card.injuries),
                "Kind": card.kind.value,
                "Owner": card.owner,
                "Type": card.type,
                "Sv": entry.stats.get("Sv", ""),
                "House": gang.house,
                "Gang credits": gang.credits,
            }


def _as_read_back(card: Card) -> Iterator[Kit]:
    """Its weapons from a file that has their profiles, and from one that only names them."""
    listed, sheet = weapons_listed(card), Sheet(system=System.NECROMUNDA, weapons=own_rows(card))
    yield sort_gear(listed, gang_gear.own_weapons(sheet, []))
    yield sort_gear(listed, {})


def completed(theirs: Card, ours: Card) -> Card:
    """An uploaded card, with what a file does not say filled in from the campaign's."""
    fields: dict[str, object] = {"type": theirs.type or ours.type, "cost": theirs.cost or ours.cost}
    if not theirs.type and theirs.kind is Kind.FIGHTER:  # as it is when a file has no column for either
        fields |= {"kind": ours.kind, "owner": ours.owner}
    for kit in _as_read_back(ours):
        left_over, extra = (*kit.unknown, *kit.partly), Counter(theirs.weapons) - Counter(kit.weapons)
        if not Counter(kit.weapons) - Counter(theirs.weapons) and set(left_over) <= set(theirs.notes):
            fields["weapons"] = (*ours.weapons, *extra.elements())
            fields["notes"] = tuple(
                note for note in theirs.notes if note in ours.notes or note not in left_over
            )
            break
    return theirs.model_copy(update=fields)
