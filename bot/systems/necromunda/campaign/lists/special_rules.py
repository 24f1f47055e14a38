"""What a fighter's skills, rules and wargear do between battles."""

from functools import cache

import data
from bot.systems.necromunda.campaign.lists.advancements import has_skill
from bot.systems.necromunda.model.recognition import find_skill
from bot.systems.necromunda.model.roster import Card, Frozen


class SpecialRule(Frozen):
    trade_actions: int = 0  # besides any post-battle action
    rarity: int = 0  # added to the rarity roll, if it goes trading
    discount: int = 0  # credits off one purchase, if it goes trading
    secondary_is_primary: bool = False
    repeats_cheaply: bool = False  # a second rise in a characteristic costs no more than the first
    never_promoted: bool = False
    further: str = ""  # a characteristic that may rise once more than usual
    no_champions: bool = False  # in a gang that it leads
    fee_dice: int = 0  # more D6 in the doc's fee


@cache
def table() -> dict[str, SpecialRule]:
    return {
        name: SpecialRule(**rule) for name, rule in data.load("necromunda/tables/between_battles").items()
    }


def named(card: Card, effect: str) -> list[str]:
    """Those of its rules that have this field of `SpecialRule`."""
    return [name for name, rule in table().items() if getattr(rule, effect) and has_skill(card, name)]


def total(card: Card, effect: str) -> int:
    return sum(getattr(table()[name], effect) for name in named(card, effect))


def further_rises(card: Card, characteristic: str) -> int:
    return sum(table()[name].further == characteristic for name in named(card, "further"))


def is_idle(name: str) -> bool:
    """Whether a skill or an item of wargear does nothing, in a battle or between battles."""
    found = find_skill(name)
    return bool(found and found.idle and found.name not in table())
