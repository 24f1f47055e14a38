"""Attacks on something with an Armour Value that stands still."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any

from bot.abilities import Effects
from bot.engine import Play, Side, Weight
from bot.systems.wh40k.attack.blows import blades_of, blows_of
from bot.systems.wh40k.attack.guns import Gun
from bot.systems.wh40k.attack.hits import lowest
from bot.systems.wh40k.model.moments import ARMOUR
from bot.systems.wh40k.model.roster import Weapon, WeaponKind
from bot.systems.wh40k.model.units import ChargeKind, Member
from bot.wording import bracketed


@dataclass(frozen=True)
class Penetration:
    """How one hit rolls against armour."""

    name: str
    strength: int
    dice: int = 1
    rending: bool = False
    reroll: bool = False
    names: tuple[str, ...] = ()  # of the abilities that shape it
    glances_on: int = 0  # a die that shows this or more at least glances

    @classmethod
    def of(cls, effects: Effects[Any], weapon: Weapon, strength: int, dice: int = 1) -> "Penetration":
        numbers = effects.number("strength", strength), effects.number("dice", dice)
        switches = bool(effects.grants("rending")), bool(effects.grants("second try"))
        return cls(weapon.name, *numbers, *switches, effects.names, lowest(effects, "glances on"))

    def total(self, faces: Sequence[int], extra: Sequence[int], armour: int) -> int:
        """`extra` are the dice that rending adds."""
        total = self.strength + sum(faces) + sum(extra)
        return max(total, armour) if 0 < self.glances_on <= max(faces, default=0) else total


def shot_penetration(gun: Gun, weapon: Weapon, gap: int) -> Penetration:
    effects = gun.abilities.at(ARMOUR, shooting=True, template=gun.template, half_range=2 * gap <= gun.reach)
    return Penetration.of(effects, weapon, gun.hit.wound.strength)


def best_blows(member: Member, armour: int) -> tuple[Penetration, int]:
    """A charging model's attacks with one blade, or one grenade: the likeliest to get through."""
    choices = []
    for weapon in blades_of(member):
        blows = blows_of(member, ChargeKind.CLEAN, weapon=weapon)
        effects, dice = member.using(weapon).at(ARMOUR, close_combat=True), 1 + member.unit.is_monster
        choices.append((Penetration.of(effects, weapon, blows.hit.wound.strength, dice), blows.attacks))
    for weapon in member.card.weapons:
        if weapon.kind is WeaponKind.GRENADE:
            effects = member.using(weapon).at(ARMOUR, close_combat=True, grenade=True)
            choices.append((Penetration.of(effects, weapon, weapon.strength), 1))
    return min(choices, key=lambda choice: (1 - breach_chance(choice[0], armour)) ** choice[1])


@cache
def breach_chance(hit: Penetration, armour: int) -> float:
    """Of one hit at least glancing."""
    chance = 0.0
    for faces in product(range(1, 7), repeat=hit.dice):
        extras = list(product(range(1, 4), repeat=faces.count(6) if hit.rending else 0))
        through = sum(hit.total(faces, extra, armour) >= armour for extra in extras)
        chance += through / len(extras) / 6**hit.dice
    return 1 - (1 - chance) ** 2 if hit.reroll else chance


def breaches(play: Play, side: Side, hit: Penetration, hits: int, armour: int) -> bool:
    """Roll hits one at a time, until one glances or penetrates."""
    rolls, total = [], 0
    for _ in range(hits * (1 + hit.reroll)):
        faces = play.roll(hit.dice)
        extra = play.roll(faces.count(6), 3) if hit.rending and 6 in faces else []
        total = hit.total(faces, extra, armour)
        rolls.append(f"{'+'.join(map(str, faces + extra))} for {total}")
        if total >= armour:
            break
    if rolls:
        if not hit.reroll:
            play.note_luck(side, breach_chance(hit, armour), total >= armour, len(rolls))
        result = "No effect" if total < armour else "Glancing hit" if total == armour else "Penetrating hit"
        what = f"{hit.name}{bracketed(hit.names)}, S {hit.strength}"
        text = f"{what} against AV {armour}: rolls {', '.join(rolls)}. {result}."
        play.tell("40K-ARMOUR", text, side=side, needed=armour, weight=Weight.DETAIL)
    return total >= armour
