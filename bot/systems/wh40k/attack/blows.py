"""How one model fights in close combat: its weapon, its Initiative, its attacks and their hits."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.abilities import Abilities, Reroll
from bot.abilities.effects import Modifiers
from bot.systems.wh40k.attack.hits import Hit, Wound, best_reroll, lowest, merged
from bot.systems.wh40k.model.conditions import Condition
from bot.systems.wh40k.model.moments import ARMOUR, BLOW, CHARGED, FIGHT, WEAPON, WOUND
from bot.systems.wh40k.model.roster import Weapon, WeaponKind
from bot.systems.wh40k.model.tables import TargetRoll, to_hit_melee
from bot.systems.wh40k.model.units import ChargeKind, Member, Squad

_BARE_HANDS = Weapon(name="close combat", kind=WeaponKind.MELEE)
_SWORDS = ("sword", "blade")  # in a weapon's name
_BLUNTS = "blunts the charge"


@dataclass(frozen=True)
class Blows:
    """One model's attacks in one round. The dice and the odds both come from it."""

    weapon: Weapon
    initiative: int
    attacks: int
    hit: Hit
    reroll: Reroll | None = None  # to hit
    modifiers: Modifiers = ()  # to hit
    names: tuple[str, ...] = ()  # of the abilities that count before the roll to wound
    one_reroll: bool = False  # to hit
    level_modifiers: Modifiers = ()  # in place of `modifiers`, against an equal Weapon Skill
    impact: Hit | None = None  # scored without a roll, before any blow
    conditions: Collection[Condition] = ()
    precise_on: int = 0  # to hit

    def to_hit(self, member: Member, enemy_ws: int) -> TargetRoll | None:
        """None at WS 0."""
        if not (ws := skill_under(self.conditions, member.card.ws)):
            return None
        modifiers = member.unit.referee_modifiers + (
            self.level_modifiers if ws == enemy_ws else self.modifiers
        )
        needed = to_hit_melee(ws, enemy_ws)
        return TargetRoll.of(needed, modifiers, self.reroll, self.one_reroll, precise_on=self.precise_on)


def skill_under(conditions: Collection[Condition], ws: int) -> int:
    return min(1, ws) if Condition.AFRAID in conditions or Condition.BLINDED in conditions else ws


def blunts_a_charge(squad: Squad) -> bool:
    """As defensive grenades do, if it sees the charge coming."""
    members = squad.members if _BLUNTS in squad.lead.known.switches else ()
    return any(member.abilities.at(CHARGED).grants(_BLUNTS) for member in members)


def blades_of(member: Member) -> list[Weapon]:
    return [weapon for weapon in member.card.weapons if weapon.kind is WeaponKind.MELEE] or [_BARE_HANDS]


def _is_special(member: Member, weapon: Weapon) -> bool:
    """Whether it wounds or pierces any better than a plain blade."""
    if weapon.kind is not WeaponKind.MELEE:
        return False
    traits = member.traits_of(weapon)
    better = traits.at(WOUND, close_combat=True, test_passed=True) or traits.at(ARMOUR, close_combat=True)
    return bool(better or weapon.strength or weapon.strength_bonus or weapon.ap)


def _strength(member: Member, weapon: Weapon, abilities: Abilities, *, charged: bool = False) -> int:
    effects = abilities.at(WOUND, close_combat=True, charged=charged)
    return effects.number("strength", weapon.strength or member.card.s) + weapon.strength_bonus


def _hardest_hitting(member: Member) -> Weapon:
    """One that no armour stops; then the strongest; then the one with the best AP."""

    def worth(weapon: Weapon) -> tuple[bool, int, int, bool]:
        traits, ap = member.traits_of(weapon), weapon.ap or 7
        pierces = ap <= 2 or bool(traits.at(WOUND, close_combat=True).grants("ignores armour"))
        return pierces, _strength(member, weapon, traits), -ap, _is_special(member, weapon)

    blades = blades_of(member)
    return max(blades, key=worth) if len(blades) > 1 else blades[0]


def _has_two_weapons(member: Member, chosen: Weapon) -> bool:
    def one_handed(weapon: Weapon) -> bool:
        return not member.traits_of(weapon).at(WEAPON).grants("two-handed")

    held = [weapon for weapon in member.card.weapons if weapon.kind in (WeaponKind.MELEE, WeaponKind.PISTOL)]
    if len(held) < 2 or not one_handed(chosen) or len({w.name for w in held if _is_special(member, w)}) > 1:
        return False
    if member.traits_of(chosen).at(WEAPON).grants("second only as a pair"):
        return held.count(chosen) > 1
    return len({weapon.profile_of or n for n, weapon in enumerate(filter(one_handed, held))}) > 1


def blows_of(
    member: Member,
    charge: ChargeKind | None = None,
    *,
    blunted: bool = False,
    conditions: Collection[Condition] = (),
    weapon: Weapon | None = None,
) -> Blows:
    """With its hardest-hitting weapon, unless one is given."""
    weapon, charged = weapon or _hardest_hitting(member), charge is not None
    abilities = member.using(weapon)
    rough = charge is ChargeKind.SLOWED
    met, passed = Condition.MET_A_CHARGE in conditions, Condition.TEST_PASSED in conditions
    fighting = abilities.at(
        FIGHT,
        charged=charged,
        through_terrain=rough,
        met_a_charge=met,
        test_passed=passed,
        outnumbered=Condition.OUTNUMBERED in conditions,
    )
    sword = any(word in weapon.name.lower() for word in _SWORDS)
    hitting, level = (
        abilities.at(BLOW, charged=charged, first_round=charged or met, sword=sword, equal_skill=equal)
        for equal in (False, True)
    )
    slowed = rough and not fighting.grants("not slowed by terrain")
    last = slowed or fighting.grants("strikes last")
    paired = not fighting.grants("no second weapon") and _has_two_weapons(member, weapon)
    hit = Hit.of(
        abilities,
        abilities.at(WOUND, close_combat=True, charged=charged, test_passed=passed),
        _strength(member, weapon, abilities, charged=charged),
        weapon.ap,
        armour=not member.unit.is_monster,
        close=True,
    )
    return Blows(
        weapon,
        initiative=1 if last else max(1, min(10, fighting.number("initiative", member.card.i))),
        attacks=max(0, fighting.number("attacks", member.card.a + (charged and not blunted) + paired)),
        hit=hit,
        reroll=best_reroll(hitting.reroll, *(function(member) for function in hitting.functions())),
        modifiers=hitting.modifiers(),
        names=merged(fighting.names, hitting.names, ["charge blunted"] * (charged and blunted)),
        one_reroll=bool(hitting.grants("one re-roll")),
        level_modifiers=level.modifiers(),
        impact=Hit(Wound(strength=member.card.s, close=True)) if fighting.grants("impact hit") else None,
        conditions=conditions,
        precise_on=lowest(hitting, "precise on") if hitting else 0,
    )


def blows_now(member: Member) -> Blows:
    unit = member.unit
    return blows_of(member, unit.charge, blunted=unit.blunted, conditions=unit.conditions)
