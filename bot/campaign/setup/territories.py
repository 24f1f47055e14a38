"""Territories: the list of them, and staking them on battles."""

import re
from collections.abc import Sequence
from functools import cache

import data
from bot.campaign.change import CampaignChange
from bot.campaign.records import Campaign, CampaignBattle, Entrant
from bot.campaign.setup.model import Territory
from bot.engine.names import fold, read_name
from bot.refusal import Refusal

MOST_TERRITORIES = 24
MOST_DICE = 10
MOST_CREDITS = 1_000

_INCOME = re.compile(r"(?:([1-9][0-9]?)?d6[x×*]10(?:\+(?=[0-9])|(?![0-9])))?([0-9]{1,4})?(?:credits?)?")


@cache
def shipped() -> tuple[Territory, ...]:
    return tuple(Territory(**entry) for entry in data.load("territories")["territory"])


def income(territory: Territory) -> str:
    dice = f"{territory.dice}D6x10".removeprefix("1" * (territory.dice == 1)) * bool(territory.dice)
    return " + ".join(filter(None, (dice, str(territory.credits or ""))))


def written(territories: Sequence[Territory], *, with_income: bool) -> str:
    return "\n".join(f"{t.name}: {income(t)}" if with_income and income(t) else t.name for t in territories)


def read(text: str, *, with_income: bool) -> tuple[Territory, ...]:
    """A territory to a line: its name, then perhaps a colon and its income."""
    found: dict[str, Territory] = {}
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip():
            continue
        typed, _, pays = line.partition(":")
        name, pays = read_name(typed, f"The territory on line {number}"), "".join(pays.lower().split())
        if pays and not with_income:
            raise Refusal(
                f"This campaign keeps no credits, so {name} can have no income. Give only its name."
            )
        if fold(name) in found:
            raise Refusal(f"{name} is listed twice. Give each territory a name of its own.")
        found[fold(name)] = _paying(name, pays)
    if len(found) > MOST_TERRITORIES:
        raise Refusal(f"A campaign has {MOST_TERRITORIES} territories at most. Take some out.")
    return tuple(found.values())


def _paying(name: str, pays: str) -> Territory:
    if match := _INCOME.fullmatch(pays):
        dice, credits = int(match[1] or "d6" in pays), int(match[2] or 0)
        if dice <= MOST_DICE and credits <= MOST_CREDITS:
            return Territory(name=name, dice=dice, credits=credits)
    raise Refusal(
        f"I cannot read the income of {name}. Write it as 30, D6x10 or 2D6x10 + 20, "
        f"with at most {MOST_DICE} dice and {MOST_CREDITS:,} credits."
    )


def keep_listed(change: CampaignChange) -> None:
    """After the list has changed. A territory that is only spelt differently stays where it is."""
    campaign = change.campaign
    names = {fold(territory.name): territory.name for territory in campaign.setup.territories}
    for name, holder in campaign.holders.items():
        if fold(name) not in names:
            change.tell(f"{campaign.entrant(holder).name} no longer holds {name}.", campaign.entrant(holder))
    campaign.holders = {names[fold(n)]: holder for n, holder in campaign.holders.items() if fold(n) in names}
    for battle in campaign.battles:
        if battle.stake:
            battle.stake = names.get(fold(battle.stake), None if battle.is_open else battle.stake)


def stake(change: CampaignChange, battle: CampaignBattle, challenger: Entrant) -> None:
    """A paired battle is for an unclaimed territory, or else the defender's, or else the challenger's."""
    campaign = change.campaign
    defender = next(side for side in campaign.sides(battle) if side is not challenger)
    staked = {each.stake for each in campaign.open_battles}
    # Two friends could otherwise claim the whole map by challenges.
    holders = [defender.number] if battle.challenge else [None, defender.number, challenger.number]
    for holder in holders:
        names = [t.name for t in campaign.setup.territories if campaign.holders.get(t.name) == holder]
        if free := [name for name in names if name not in staked]:
            battle.stake, battle.staked_by = change.play.draw(free), holder
            return


def at_stake(campaign: Campaign, battle: CampaignBattle) -> str:
    owner = f"held by {campaign.entrant(battle.staked_by).name}" if battle.staked_by else "unclaimed"
    return f"At stake: {battle.stake}, {owner}." if battle.stake else ""


def _due_to(battle: CampaignBattle, winner: int | None) -> int | None:
    return battle.staked_by if winner is None else battle.entrants[winner]


def award(change: CampaignChange, battle: CampaignBattle, before: int | None = None) -> None:
    """The winner takes the stake. `before` is the side that had won, if the result is being corrected."""
    campaign, name = change.campaign, battle.stake
    if name is None or name not in (territory.name for territory in campaign.setup.territories):
        return
    holder, due = campaign.holders.get(name), _due_to(battle, battle.winner)
    if holder not in (None, _due_to(battle, before)):
        text = f"{name} has passed to {campaign.entrant(holder or 0).name} since, and stays there."
    elif due is None or not campaign.entrant(due).active:
        campaign.holders.pop(name, None)
        text = f"{name} is left unclaimed."
    else:
        campaign.holders[name] = due
        text = f"{campaign.entrant(due).name} {'keeps' if holder == due else 'takes'} {name}."
    change.tell(text, *campaign.sides(battle))


def give_up(change: CampaignChange, entrant: Entrant) -> None:
    for territory in change.campaign.territories_of(entrant):
        del change.campaign.holders[territory.name]
        change.tell(f"{territory.name} is unclaimed again.", entrant)
