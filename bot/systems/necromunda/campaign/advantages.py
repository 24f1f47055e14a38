"""What a gang has for one battle only: the underdog's help, and the abilities of spent reward cards."""

from dataclasses import dataclass
from functools import cache

import data
from bot.campaign.change import CampaignView
from bot.campaign.records import Campaign, CampaignBattle
from bot.engine import SIDES, Side, other
from bot.engine.names import misspelling_of, nearest
from bot.refusal import Refusal
from bot.systems.necromunda.campaign.gangs import gang_of
from bot.systems.necromunda.cards.house_rules import READER, find_ability
from bot.systems.necromunda.cards.starters import listed_card
from bot.systems.necromunda.model.fighter_types import Kind
from bot.systems.necromunda.model.recognition import printed
from bot.systems.necromunda.model.roster import MOST_FIGHTERS, Card, Frozen, Gang
from bot.systems.necromunda.skirmish.crews import MOST_PETS

RULE = "N-underdog"


class _Terms(Frozen):
    least_gap: int
    step: int
    xp_price: int
    most_xp: int
    scum: tuple[Card, ...]


@cache
def terms() -> _Terms:
    file = data.load("necromunda/tables/patronage")
    scum = [listed_card(entry | {"type": "Hive Scum", "kind": Kind.HIRED}) for entry in file["scum"]]
    return _Terms.model_validate(file | {"scum": scum})


@dataclass(frozen=True)
class Patronage:
    credits: int = 0
    hired: tuple[Card, ...] = ()
    xp: int = 0  # for each fighter who takes part


def patronage(view: CampaignView, battle: CampaignBattle, side: Side) -> Patronage:
    """Spent on Hive Scum first, and what is left on XP."""
    own, enemy = (gang_of(view, view.campaign.sides(battle)[each]) for each in (side, other(side)))
    gap = enemy.rating - own.rating
    if not view.campaign.setup.underdog or gap < terms().least_gap:
        return Patronage()
    left = credits = gap - gap % terms().step
    pets = sum(fighter.card.kind is Kind.PET for fighter in own.members)
    room, hired = min(MOST_PETS - pets, MOST_FIGHTERS - len(own.members)), list[Card]()
    for card in terms().scum:
        if len(hired) < room and card.cost <= left:
            hired.append(card)
            left -= card.cost
    return Patronage(credits, tuple(hired), min(left // terms().xp_price, terms().most_xp))


def described(view: CampaignView, battle: CampaignBattle) -> list[str]:
    lines = []
    for side, entrant in zip(SIDES, view.campaign.sides(battle), strict=True):
        aid = patronage(view, battle, side)
        buys = [f"{len(aid.hired)} Hive Scum"] * bool(aid.hired) + [f"+{aid.xp} XP each"] * bool(aid.xp)
        if buys:
            lines.append(f"As the underdog, {entrant.name} gets {' and '.join(buys)} ({RULE}).")
        lines += [f"{entrant.name} has {card.ability}, from {card.name}." for card in entrant.played]
    return lines


def fielded(view: CampaignView, battle: CampaignBattle, side: Side) -> Gang:
    """Hired guns come last, so that everyone in the lineup keeps their position."""
    entrant = view.campaign.sides(battle)[side]
    gang, abilities = gang_of(view, entrant).roster(entrant.name), [card.ability for card in entrant.played]
    cards = [card.model_copy(update={"notes": (*card.notes, *abilities)}) for card in gang.fighters]
    return gang.model_copy(update={"fighters": (*cards, *patronage(view, battle, side).hired)})


def ability_named(campaign: Campaign, typed: str) -> str:
    house = READER.read(campaign.house_rules)
    found = find_ability(typed, house)
    if found is None:
        known = [a.name for a in READER.catalogue.shipped + house.abilities if find_ability(a.name, house)]
        near = dict.fromkeys(filter(None, [misspelling_of(typed, known, 85), *nearest(typed, known)]))
        raise Refusal(
            f"I know no skill, rule or wargear called “{typed}”. "
            f"Nearest: {', '.join(near)}. A moderator can add one with /house-rules upload."
        )
    if found.idle:
        raise Refusal(
            f"{found.name} would do nothing in a battle here: {found.idle}. Choose another ability."
        )
    return printed(found)
