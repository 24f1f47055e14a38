"""What the organiser records between battles: advancements, purchases, and injuries from other tables."""

import re
from collections.abc import Iterable

from bot.campaign.change import CampaignChange
from bot.campaign.facts import MOST_ITEMS
from bot.campaign.records import Entrant
from bot.engine.names import find, fold, misspelling_of, read_name
from bot.refusal import Refusal
from bot.systems.necromunda.after_battle.aftermath import Fate
from bot.systems.necromunda.campaign.aftermath import suffer
from bot.systems.necromunda.campaign.differences import card_changes
from bot.systems.necromunda.campaign.gangs import FighterRecord, gang_of
from bot.systems.necromunda.cards.armoury import armour_named, layers, weapons, worn_together
from bot.systems.necromunda.cards.equipment import equipped, sort_gear
from bot.systems.necromunda.cards.house_rules import READER, find_ability
from bot.systems.necromunda.model.injuries import Injury, InjuryResult, roll_lasting_injury, row_for, table
from bot.systems.necromunda.model.recognition import recognised
from bot.systems.necromunda.model.roster import STAT_NAMES, Armour

MOST_CREDITS = 1_000_000
ROLL_IT = "roll"  # typed in place of an injury

_CHARACTERISTICS = {fold(name): short for short, long in STAT_NAMES.items() for name in (short, long)} | {
    "move": "M",
    "str": "S",
    "wound": "W",
    "init": "I",
    "attack": "A",
    "will": "Wil",
    "wp": "Wil",
}
_MISSPELT = 82  # how like a name, out of 100, a slip of the fingers leaves it


def characteristic(typed: str) -> str | None:
    """Its short name, if that is what was typed: "BS", "+1 bs" or "Ballistic Skill"."""
    return _CHARACTERISTICS.get(fold(re.sub(r'^\s*\+?1(?![0-9])|\+\s*1[\s"”]*$', "", typed)))


def _require_member(change: CampaignChange, fighter: FighterRecord | None) -> None:
    change.require_organiser()
    if fighter and not fighter.in_gang:
        raise Refusal(f"{fighter.name} is {fighter.status}. If that is wrong, use /campaign correct.")


def _require_room(held: int) -> None:
    if held >= MOST_ITEMS:
        raise Refusal(f"A card or a stash holds {MOST_ITEMS} things. Make room with /campaign correct.")


def _require_within(amount: int, most: int, refusal: str) -> None:
    if amount < 0:
        raise Refusal("Give 0 or more. To take something back, use /campaign correct.")
    if amount > most:
        raise Refusal(refusal)


def advance(
    change: CampaignChange, entrant: Entrant, fighter: FighterRecord, gain: str, xp: int, value: int = 0
) -> None:
    """`gain` is a characteristic, which improves by one, or else a skill."""
    _require_member(change, fighter)
    before = fighter.card
    _require_within(
        xp, before.xp, f"{fighter.name} has only {before.xp} XP. Add more with /campaign correct."
    )
    _require_within(value, MOST_CREDITS, f"A fighter's value can rise by {MOST_CREDITS} at most.")
    if short := characteristic(gain):
        fighter.amend(stats=before.stats.model_copy(update={STAT_NAMES[short]: _improved(fighter, short)}))
    else:
        _gain_skill(change, fighter, read_name(gain, "A skill"))
    fighter.amend(xp=before.xp - xp, cost=before.cost + value)
    changes = "; ".join(card_changes(before, fighter.card))
    change.did(f"records an advancement for {fighter.name} of {entrant.name}: {changes}.", entrant)
    change.announce("An advancement", entrant)


def _improved(fighter: FighterRecord, short: str) -> int:
    value: int | None = getattr(fighter.card.stats, STAT_NAMES[short])
    best, worst = table().limits[short]
    step = 1 if best > worst else -1
    if value is None or (best - value) * step <= 0:
        raise Refusal(f"{fighter.name}'s {short} cannot improve. For a house rule, use /campaign correct.")
    return value + step


def _gain_skill(change: CampaignChange, fighter: FighterRecord, skill: str) -> None:
    if meant := misspelling_of(re.sub("[0-9]", "", skill), _CHARACTERISTICS, _MISSPELT):
        short = _CHARACTERISTICS[meant]
        raise Refusal(
            f"“{skill}” looks like a characteristic. Give {short} to improve it by 1, "
            "or set it with /campaign correct."
        )
    card, found = recognised(fighter.card), find_ability(skill, READER.read(change.campaign.house_rules))
    if fold(found.name if found else skill) in map(fold, (*card.ability_names(), *card.notes)):
        raise Refusal(f"{fighter.name} has {skill} already.")
    _require_room(len(card.skills_and_gear))
    fighter.set_skills_and_gear((*card.skills_and_gear, skill))
    if not found:
        change.whispers.append(
            f"{skill} is no characteristic, so it is on the card as a skill. I do not apply it."
        )


def purchase(
    change: CampaignChange, entrant: Entrant, fighter: FighterRecord | None, typed: str, price: int
) -> None:
    """With no fighter, it goes into the stash."""
    _require_member(change, fighter)
    gang, item = gang_of(change, entrant), read_name(typed, "A purchase")
    short = f"{entrant.name} has only {gang.credits} credits. Add more with /campaign correct."
    _require_within(price, gang.credits, short)
    gang.credits -= price
    if fighter:
        before = fighter.card
        _equip(change, fighter, item)
        fighter.amend(cost=before.cost + price)
        bought = f"{fighter.name}: {'; '.join(card_changes(before, fighter.card))}"
    else:
        _require_room(len(gang.stash))
        gang.stash.append(item)
        bought = f"{item} goes into the stash"
    text = f"records a purchase for {price} credits, leaving {entrant.name} {gang.credits}. {bought}."
    change.did(text, entrant)
    change.announce("A purchase", entrant)


def _equip(change: CampaignChange, fighter: FighterRecord, item: str) -> None:
    fighter.card = card = equipped(fighter.card)
    _require_room(len(card.weapons) + len(card.skills_and_gear))
    kit, house = sort_gear([item], {}, card.weapons), READER.read(change.campaign.house_rules)
    if house.weapon(item):  # a battle takes it up from the notes
        fighter.amend(notes=(*card.notes, item))
    elif armour := armour_named(item):
        fighter.amend(armour=read_armour([*layers(card.armour), armour.name]))
        if fighter.card.armour == card.armour:
            raise Refusal(f"{item} is no better than what {fighter.name} wears. Buy it for the stash.")
    elif kit.partly or (kit.unknown and kit.remarks):
        raise Refusal(f"{fighter.name} has no weapon that takes {item}. Buy it for the stash.")
    elif not kit.unknown:
        fighter.card = equipped(card.model_copy(update={"notes": (*card.notes, item)}))
        if fighter.card == card:
            raise Refusal(f"{fighter.name} has {item} already. Buy it for the stash.")
        change.whispers += kit.remarks
    elif find_ability(item, house):
        fighter.set_skills_and_gear((*card.skills_and_gear, item))
    else:
        fighter.amend(notes=(*card.notes, item))
        change.whispers.append(
            f"I have no profile for {item}, so it is on the card but I do not apply it. "
            "A weapon with a profile of your own can be brought in with /campaign upload."
        )
        if meant := misspelling_of(item, weapons(), _MISSPELT):
            change.whispers.append(
                f"If you meant {meant}, put the weapons and the skills and gear right with /campaign correct."
            )


def read_armour(names: Iterable[str]) -> Armour | None:
    pieces = {name: armour_named(name) for name in names}
    if unknown := [name for name, piece in pieces.items() if piece is None]:
        raise Refusal(f"I have no profile for {unknown[0]}. Send the change with /campaign upload.")
    return worn_together(filter(None, pieces.values()))


def _injury(typed: str) -> InjuryResult:
    """By its name, or by the D66 that was rolled."""
    if not typed.strip().isdecimal():
        return find(typed, {row.name: row for row in table().injuries}, "lasting injury")
    if not re.fullmatch("[1-6]{2}", typed.strip()):
        raise Refusal("A D66 shows two digits, each from 1 to 6. Give that, or the injury's name.")
    return row_for(int(typed))


def injure(
    change: CampaignChange, entrant: Entrant, fighter: FighterRecord, typed: str, enemy: Entrant | None
) -> None:
    """An injury from a game played elsewhere. Captured means that the fighter did not escape."""
    _require_member(change, fighter)
    if enemy is entrant:
        raise Refusal("The enemy must be another gang.")
    change.did(f"records an injury to {fighter.name} of {entrant.name}.", entrant)
    if len(fighter.card.injuries) >= MOST_ITEMS:
        raise Refusal(f"A card holds {MOST_ITEMS} injuries. Make room with /campaign correct.")
    if fold(typed) == ROLL_IT:
        injuries = _roll_injuries(change, entrant, fighter, enemy)
    else:
        injuries = [_given_injury(change, typed, enemy)]
    fates = {Fate.FINE if injury.row.outcome == "none" else Fate(injury.row.outcome) for injury in injuries}
    xp = sum(injury.xp for injury in injuries)
    told = suffer(fighter, injuries, max(fates, key=list(Fate).index), enemy, xp)
    change.tell(f"{fighter.name}: {told}", entrant)
    change.announce("An injury", entrant)


def _roll_injuries(
    change: CampaignChange, entrant: Entrant, fighter: FighterRecord, enemy: Entrant | None
) -> list[Injury]:
    # Asked for before the roll, since refusing a result would give a second roll.
    if enemy is None:
        raise Refusal("The roll may be a capture or an enmity, so name the other gang with the enemy option.")
    injuries = roll_lasting_injury(fighter.name, change.play)
    change.log_events(entrant)
    if any(injury.row.outcome == "captured" for injury in injuries):
        change.whispers.append("If the fighter escapes, set their status with /campaign correct.")
    return injuries


def _given_injury(change: CampaignChange, typed: str, enemy: Entrant | None) -> Injury:
    row = _injury(typed)
    if row.more:
        raise Refusal("Record each of the injuries that it led to, one at a time.")
    if enemy is None and row.grants == "enmity":
        raise Refusal("Say which gang the enmity is for, with the enemy option.")
    if row.lesson:
        change.whispers.append("Add the D3 XP that was rolled with /campaign correct.")
    return Injury(roll=row.rolls[0], name=row.name)
