"""What the organiser records between battles: advancements, purchases, and injuries from other tables."""

import re
from collections.abc import Iterable

from bot.campaign.change import CampaignChange
from bot.campaign.facts import MOST_ITEMS
from bot.campaign.records import Entrant
from bot.engine.names import find, fold, misspelling_of, read_name
from bot.refusal import Refusal
from bot.systems.necromunda.after_battle.aftermath import Fate
from bot.systems.necromunda.campaign.aftermath import roll_injuries, suffer
from bot.systems.necromunda.campaign.differences import card_changes
from bot.systems.necromunda.campaign.gangs import FighterRecord
from bot.systems.necromunda.campaign.lists import gear
from bot.systems.necromunda.campaign.lists.advancements import Cost
from bot.systems.necromunda.campaign.lists.goods import good_named
from bot.systems.necromunda.campaign.steps import advancing, journal, trading
from bot.systems.necromunda.campaign.steps.step import Books
from bot.systems.necromunda.cards.armoury import armour_named, weapons, worn_together
from bot.systems.necromunda.cards.equipment import sort_gear
from bot.systems.necromunda.cards.house_rules import READER, card_under, find_ability
from bot.systems.necromunda.model.fighter_types import is_type
from bot.systems.necromunda.model.injuries import Injury, InjuryResult, row_for, table
from bot.systems.necromunda.model.roster import STAT_NAMES, Armour, Card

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
    gained = characteristic(gain) or _skill(change, read_name(gain, "A skill"))

    def act() -> str:
        advancing.grant(fighter, gained, Cost(xp=xp, value=value))
        changes = "; ".join(card_changes(before, fighter.card))
        change.did(f"records an advancement for {fighter.name} of {entrant.name}: {changes}.", entrant)
        return f"{fighter.name} gains {gained}"

    journal.record(change, entrant, "recorded", act).final = True
    change.announce("An advancement", entrant)


def _skill(change: CampaignChange, skill: str) -> str:
    if meant := misspelling_of(re.sub("[0-9]", "", skill), _CHARACTERISTICS, _MISSPELT):
        short = _CHARACTERISTICS[meant]
        raise Refusal(
            f"“{skill}” looks like a characteristic. Give {short} to improve it by 1, "
            "or set it with /campaign correct."
        )
    if not find_ability(skill, READER.read(change.campaign.house_rules)):
        change.whispers.append(
            f"{skill} is no characteristic, so it is on the card as a skill. I do not apply it."
        )
    return skill


def purchase(
    change: CampaignChange, entrant: Entrant, fighter: FighterRecord | None, typed: str, price: int
) -> None:
    """With no fighter, it goes into the stash. The organiser is bound by no list, rarity or price."""
    _require_member(change, fighter)
    books, item = Books(change, entrant), read_name(typed, "A purchase")
    gang, good = books.gang, good_named(item)
    short = f"{entrant.name} has only {gang.credits} credits. Add more with /campaign correct."
    _require_within(price, gang.credits, short)
    _require_gear(books, item)

    def act() -> str:
        gang.credits -= price
        if fighter:
            before = fighter.card
            card = _equipped(books, change, fighter, item)
            if not change.campaign.setup.post_battle:
                fighter.card = card  # armour that it replaces is gone, as it was in release 1.0
            stashed = trading.re_equip(books, fighter, card, price)
            bought = f"{fighter.name}: {'; '.join(card_changes(before, fighter.card))}.{stashed}"
        else:
            gear.require_room(len(gang.stash))
            gang.stash.append(item)
            bought = f"{item} goes into the stash."
        usual = good and (trading.worth_on(books, fighter, good.name) if fighter else good.listed.cost)
        bought += f" Its listed price is {usual}." if usual and usual != price else ""
        text = f"records a purchase for {price} credits, leaving {entrant.name} {gang.credits}. {bought}"
        change.did(text, entrant)
        return f"{item} for {fighter.name if fighter else 'the stash'}"

    journal.record(change, entrant, "recorded", act).final = True
    change.announce("A purchase", entrant)


def _require_gear(books: Books, item: str) -> None:
    """A fighter is hired, not bought. A few types share their name with gear, as a servo-skull does."""
    is_fighter = is_type(item) or is_type(re.sub(f"(?i)^{books.house.name} ", "", item))
    if is_fighter and sort_gear([item], {}).unknown and not find_ability(item, books.house_rules):
        raise Refusal(f"{item} is a fighter, not gear. Hire one under Recruit in /gang, or send an upload.")


def _equipped(books: Books, change: CampaignChange, fighter: FighterRecord, item: str) -> Card:
    gear.require_hands(fighter.card, item)
    card, remarks = gear.given(fighter.card, item, house=books.house_rules)
    change.whispers += remarks
    if item in card_under(card, books.house_rules).notes:
        change.whispers.append(
            f"I have no profile for {item}, so it is on the card but I do not apply it. "
            "A weapon with a profile of your own can be brought in with /campaign upload."
        )
        if meant := misspelling_of(item, weapons(), _MISSPELT):
            change.whispers.append(
                f"If you meant {meant}, put the weapons and the skills and gear right with /campaign correct."
            )
    return card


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
    injuries = roll_injuries(change, entrant, fighter)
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
