"""The starter gangs under `data/necromunda/gangs/`."""

from functools import cache
from typing import Any

import data
from bot.systems.necromunda.cards.equipment import equipped
from bot.systems.necromunda.model.roster import STAT_NAMES, Card, Gang


@cache
def starter_gangs() -> dict[str, Gang]:
    """In alphabetical order, of which the first two are the default match-up."""
    files = {name: data.load(f"necromunda/gangs/{name}") for name in data.names("necromunda/gangs")}
    return {
        name: Gang.model_validate(file | {"fighters": list(map(listed_card, file["fighters"]))})
        for name, file in files.items()
    }


def listed_card(entry: dict[str, Any]) -> Card:
    """The file gives stats in the card's order, and a cost that leaves out the weapons."""
    stats = dict(zip(STAT_NAMES.values(), entry["stats"], strict=True))
    notes = entry.pop("gear") + entry.pop("skills", [])
    card = equipped(Card.model_validate(entry | {"stats": stats, "notes": notes}))
    return card.model_copy(update={"cost": card.cost + sum(weapon.cost for weapon in card.weapons)})
