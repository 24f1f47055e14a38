"""Fitting a bionic, and losing one."""

from bot.engine.names import fold
from bot.refusal import Refusal
from bot.systems.necromunda.campaign.lists.advancements import can_improve, with_skill
from bot.systems.necromunda.campaign.lists.goods import trading
from bot.systems.necromunda.model.injuries import shifted
from bot.systems.necromunda.model.roster import Card


def with_bionic(card: Card, name: str) -> Card:
    bionic = trading().bionics[name]
    injured = any(fold(bionic.mends) in fold(injury) for injury in card.injuries)
    if not injured or not all(can_improve(card, short) for short in bionic.restores):
        raise Refusal(f"A {name} mends {bionic.mends}, and {card.name} has no need of that.")
    for short in bionic.restores:
        card = shifted(card, short, worse=False)
    return with_skill(card, name)


def without_its_bonus(card: Card, name: str) -> Card:
    for short in trading().bionics[name].restores:
        card = shifted(card, short, worse=True)
    return card
