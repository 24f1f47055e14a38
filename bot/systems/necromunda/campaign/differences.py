"""How two cards of a fighter differ, in words."""

from collections import Counter

from bot.campaign.differences import gains_and_losses
from bot.systems.necromunda.cards.equipment import weapons_listed
from bot.systems.necromunda.model.fighter_types import Kind
from bot.systems.necromunda.model.roster import Armour, Card


def _armour(armour: Armour) -> str:
    against_blasts = f", {armour.blast_save}+ against Blasts" if armour.blast_save else ""
    return f"{armour.name} ({armour.save}+{against_blasts})"


def profile_of(card: Card) -> str:
    return " ".join(f"{name} {value}" for name, value in card.stats.printed().items())


def _printed(card: Card) -> dict[str, object]:
    return {
        "name": card.name,
        **card.stats.printed(),
        "rank": card.rank.value,
        "kind": card.kind.value,
        "type": card.type or "none",
        "owner": card.owner or "none",
        "cost": card.cost,
        "XP": card.xp,
        "armour": _armour(card.armour) if card.armour else "none",
    }


def _held(card: Card) -> list[str]:
    flags = {"Fearsome": card.fearsome, "Berserker": card.berserker, "a boat": card.boat}
    return [
        *weapons_listed(card),
        *card.skills_and_gear,
        *card.injuries,
        *(f"enmity for {gang}" for gang in card.enmities),
        *(name for name, held in flags.items() if held and name not in card.skills_and_gear),
    ]


def in_full(card: Card) -> str:
    """All that a new fighter brings."""
    what = card.rank if card.kind is Kind.FIGHTER else card.kind
    about = [what, card.type, card.owner and f"belongs to {card.owner}", f"{card.cost} credits"]
    about.append(f"{card.xp} XP" if card.xp else "")
    held = ["no weapons"] * (not card.weapons) + _held(card) + ([_armour(card.armour)] if card.armour else [])
    return f"{', '.join(filter(None, about))}; {profile_of(card)}; {', '.join(held)}"


def card_changes(before: Card, after: Card) -> list[str]:
    old, new = _printed(before), _printed(after)
    changes = [f"{key} {old[key]} → {new[key]}" for key in old if old[key] != new[key]]
    had, has = Counter(before.weapons), Counter(after.weapons)
    altered = sorted({weapon.name for weapon in had - has} & {weapon.name for weapon in has - had})
    changes += gains_and_losses(_held(before), _held(after))
    explained = [name for name in altered if any(f"({name})" in change for change in changes)]
    return changes + [f"another profile for {name}" for name in altered if name not in explained]
