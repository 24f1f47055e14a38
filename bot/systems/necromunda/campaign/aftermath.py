"""What a battle leaves on a gang. The dice were rolled in the game: here they are only entered."""

from collections.abc import Collection, Sequence

from bot.campaign.change import CampaignChange
from bot.campaign.records import CampaignBattle, Entrant
from bot.engine import State, other
from bot.systems.necromunda.after_battle.aftermath import Fate, FighterOutcome, aftermath
from bot.systems.necromunda.after_battle.spoils import avert_injuries
from bot.systems.necromunda.attack.wounds import lasting_injury
from bot.systems.necromunda.campaign.differences import card_changes
from bot.systems.necromunda.campaign.gangs import STARTING_REPUTATION, FighterRecord, FighterStatus, gang_of
from bot.systems.necromunda.campaign.lists.bionics import without_its_bonus
from bot.systems.necromunda.campaign.steps.step import Books
from bot.systems.necromunda.campaign.steps.trading import salvage
from bot.systems.necromunda.cards.equipment import equipped
from bot.systems.necromunda.cards.house_rules import card_under, carried_for
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.injuries import Injury, scarred
from bot.systems.necromunda.model.recognition import find_skill, recognised
from bot.systems.necromunda.model.roster import Card

_STATUSES = {
    Fate.FINE: FighterStatus.FIT,
    Fate.CONVALESCENCE: FighterStatus.CONVALESCENT,
    Fate.RECOVERY: FighterStatus.RECOVERY,
    Fate.CAPTURED: FighterStatus.CAPTURED,
    Fate.CRITICAL: FighterStatus.CRITICAL,
    Fate.DEAD: FighterStatus.DEAD,
}
_WORST_FIRST = (
    FighterStatus.DEAD,
    FighterStatus.RETIRED,
    FighterStatus.SOLD,
    FighterStatus.CRITICAL,
    FighterStatus.CAPTURED,
    FighterStatus.RECOVERY,
    FighterStatus.CONVALESCENT,
    FighterStatus.FIT,
)
_FATES = {
    FighterStatus.DEAD: "Dead.",
    FighterStatus.CRITICAL: "Dies unless taken to the doc.",
    FighterStatus.CAPTURED: "Held by the enemy.",
    FighterStatus.RECOVERY: "In Recovery: misses the next battle.",
    FighterStatus.CONVALESCENT: "In Convalescence: no post-battle action.",
}


def suffer(
    fighter: FighterRecord, injuries: Sequence[Injury], fate: Fate, enemy: Entrant | None = None, xp: int = 0
) -> str:
    """Put injuries and XP on a fighter, and say what came of it. A worse state that it is in stands."""
    before = fighter.card
    fighter.card = scarred(before, injuries, enemy.name if enemy else "")
    said = [", ".join(injury.name for injury in injuries)]
    said += card_changes(before, fighter.card.model_copy(update={"injuries": before.injuries}))
    if xp:
        fighter.amend(xp=before.xp + xp)
        said.append(f"+{xp} XP (now {fighter.card.xp})")
    told = f"{'; '.join(filter(None, said)) or 'no new injury'}."
    status = min(fighter.status, _STATUSES[fate], key=_WORST_FIRST.index)
    if status is fighter.status:
        return told
    fighter.become(status, enemy.number if enemy and status is FighterStatus.CAPTURED else None)
    return f"{told} {_FATES[status]}"


def roll_injuries(
    change: CampaignChange, entrant: Entrant, fighter: FighterRecord, again: Collection[tuple[int, int]] = ()
) -> list[Injury]:
    """Between battles, with its abilities acting as they do in one. Results in `again` are rolled again."""
    house = Books(change, entrant).house_rules
    patient = Fighter.of(card_under(recognised(fighter.card), house))
    patient.known = carried_for([patient.card], house)
    patient.injuries = lasting_injury(patient, change.play, again=again)
    avert_injuries(patient, change.play)
    change.log_events(entrant)
    if gone := _consume(fighter, patient.consumed):
        change.tell(f"{fighter.name} has used up: {', '.join(gone)}.", entrant)
    return patient.injuries


def recover(change: CampaignChange, battle: CampaignBattle) -> None:
    """A battle has passed: those who sat it out in Recovery are fit, and post-battle actions are fresh."""
    for entrant, lineup in zip(change.campaign.sides(battle), battle.lineups or (), strict=False):
        gang, back = gang_of(change, entrant), []
        for fighter in gang.fighters:
            fighter.escorted = False
            if fighter.status is FighterStatus.RECOVERY and fighter.number in lineup.recovering:
                back.append(fighter.name)
                fighter.become(FighterStatus.FIT)
            elif fighter.status is FighterStatus.CONVALESCENT:
                fighter.become(FighterStatus.FIT)
        if back:
            change.tell(f"{entrant.name}, back from Recovery: {', '.join(back)}.", entrant)


def enter(change: CampaignChange, battle: CampaignBattle, state: State) -> None:
    """As changes to the cards as they now stand, so that nothing recorded during the battle is lost."""
    if not isinstance(state, Battle) or battle.lineups is None:
        raise AssertionError(f"battle {battle.number} was not begun as one between gangs")
    recover(change, battle)
    sides = change.campaign.sides(battle)
    for side, gang in enumerate(aftermath(state).gangs):
        books = Books(change, sides[side])
        books.gang.post_battle.left_standing = any(each.on_board for each in state.crew(side))
        own = gang.fighters[: len(battle.lineups[side].fighters)]  # hired guns leave
        for fought in (fought for fought in own if fought.took_part):
            fighter = gang_of(change, sides[side]).fighter(battle.lineups[side].fighters[fought.number])
            told = suffer(
                fighter, fought.injuries, fought.fate, sides[other(side)], fought.xp + battle.extra_xp[side]
            )
            fielded = state.crews[side].gang.fighters[fought.number]
            told += _use_up(fighter, fielded, fought)
            if fighter.status is FighterStatus.DEAD and books.gang.post_battle.left_standing:
                told += salvage(books, fighter)
            change.tell(f"{fighter.name}: {told}", sides[side])
        _pay(change, sides[side], gang.credits, state.crews[side].reputation)


def _pay(change: CampaignChange, entrant: Entrant, credits: int, reputation: int) -> None:
    gang = gang_of(change, entrant)
    gang.post_battle.earned, gang.post_battle.reputation = credits, reputation
    if credits:
        gang.credits += credits
        change.tell(f"{entrant.name} earns {credits} credits, and has {gang.credits}.", entrant)
    if reputation:
        before = STARTING_REPUTATION if gang.reputation is None else gang.reputation
        gang.reputation = max(0, before + reputation)
        change.tell(f"Reputation of {entrant.name}: {reputation:+}, now {gang.reputation}.", entrant)


def _use_up(fighter: FighterRecord, fielded: Card, fought: FighterOutcome) -> str:
    """Limited ammunition that has run out leaves the card, and so do chems and the like."""
    card, gone = equipped(fighter.card), list[str]()
    weapons = list(card.weapons)
    for position, line in fought.spent:
        carried = recognised(fielded).weapons[position]
        used = carried.profiles[line]
        # The battle held a combi-weapon as two, so positions on the card may differ.
        at = next(
            (n for n, it in enumerate(weapons) if it.name == carried.name and used in it.profiles), None
        )
        if at is not None:
            left = tuple(profile for profile in weapons[at].profiles if profile != used)
            weapons[at : at + 1] = [weapons[at].model_copy(update={"profiles": left})] if left else []
            gone.append(carried.title(used))
    if gone:
        fighter.card = card.model_copy(update={"weapons": tuple(weapons)})
    gone += _consume(fighter, fought.consumed)
    return f" Used up: {', '.join(gone)}." if gone else ""


def _consume(fighter: FighterRecord, consumed: Collection[str]) -> list[str]:
    """Take these abilities off its card. Returns what has gone, in words."""
    if not consumed:
        return []
    held = recognised(fighter.card).skills_and_gear
    gone = [name for name in held if (found := find_skill(name)) and found.name in consumed]
    fighter.set_skills_and_gear(name for name in held if name not in gone)
    for wrecked in [name for name in fighter.bionics if name in consumed]:
        fighter.card = without_its_bonus(fighter.card, wrecked)
        fighter.bionics.remove(wrecked)
        gone.append(f"the bonus of its {wrecked}")
    return gone
