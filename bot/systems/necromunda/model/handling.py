"""How a fighter uses a weapon, by what their abilities say at the moment "weapon"."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from bot.abilities import Abilities, Effects
from bot.engine.names import fold
from bot.systems.necromunda.model.moments import FIGURES, WEAPON

# The rules tell these kinds of weapon only by their names.
_KINDS_BY_NAME = {
    "las": r"\b(multi)?las(?!h|so)",
    "plasma": "plasma",
    "melta": "melta",
    "shotgun": "shotgun",
    "blade": "chainsword|(fighting|power|stiletto) (knife|sword)",
}


class Handling(NamedTuple):
    abilities: Abilities  # the weapon's and its wielder's, for all that they do with it
    kinds: frozenset[str]  # among `moments.KINDS`
    effects: Effects[Any]
    changed_by: tuple[str, ...]  # the abilities that alter its Strength, AP, Damage or Ammo
    firepower: int  # the most Firepower dice that score hits; with none, a hit is one hit
    blast: int  # the marker's diameter
    template: bool
    smoke: bool  # leaves a cloud, and hits nobody
    thrown: bool  # its range is a multiple of Strength, and every throw takes an Ammo check
    ranges_by_strength: bool  # both are multiples of it
    double_action: bool  # to shoot
    used_up: bool  # by a failed Ammo check
    single_shot: bool  # in a battle
    reckless: bool  # shoots at anyone in sight
    close_combat: bool  # takes any number of attack dice
    pistol: bool  # fires as one of a pair, and takes one attack die
    both_hands: bool  # in close combat
    reach: bool  # fights out to its Long range
    reaches_by_strength: bool  # fights out to its wielder's Strength in inches
    extra_attack: bool  # one die of its own, when it is not among the weapons chosen
    parries: bool
    powered: bool  # is parried only by a weapon that is powered too
    cannot_be_parried: bool
    sees_through_smoke: bool
    burrows: bool  # may be fired at a target out of sight

    @property
    def scatters(self) -> bool:
        return bool(self.blast) or self.smoke

    @property
    def covers_area(self) -> bool:
        return self.scatters or self.template

    def figure(self, name: str, printed: int) -> int:
        """One of `moments.FIGURES`, as abilities leave it."""
        return self.effects.number(name, printed) if self.changed_by else printed


@lru_cache(maxsize=1024)
def handling_of(
    known: Abilities,
    names: tuple[str, ...],
    weapon: str | None = "",
    setting: str = "",
    used: tuple[str, ...] = (),
) -> Handling:
    """`weapon` is its name, or None for bare hands, and `setting` is the profile's."""
    abilities = known.held(names).less(used)
    kinds = {"Melee weapon" if abilities.at(WEAPON).grants("close combat") else "gun"}
    # The halves of a combi-weapon go by their own names.
    title = fold(setting if setting and re.search("(?i)combi|/", weapon or "") else weapon or "")
    kinds |= {kind for kind, pattern in _KINDS_BY_NAME.items() if re.search(pattern, title)}
    kinds |= {"unarmed"} if weapon is None else set()
    effects = abilities.at(WEAPON, **dict.fromkeys(sorted(kinds), True))
    switches = {name.lower().replace(" ", "_"): bool(effects.grants(name)) for name in WEAPON.switches}
    numbers = effects.number("Firepower dice"), effects.number("blast")
    return Handling(abilities, frozenset(kinds), effects, effects.changing(*FIGURES), *numbers, **switches)


@lru_cache(maxsize=256)
def shields_among(known: Abilities) -> frozenset[str]:
    """The weapon traits that protect whoever carries the weapon."""
    traits = (each for each in known if each.kind == "trait")
    return frozenset(each.name for each in traits if any(effect.on == "save" for effect in each.effects))
