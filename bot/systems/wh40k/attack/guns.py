"""How a gun fires in one model's hands, and one model's shots with it."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from bot.abilities import Abilities, Reroll
from bot.systems.wh40k.attack.hits import Hit, lowest, merged
from bot.systems.wh40k.model.moments import FIRING, SHOT, WOUND
from bot.systems.wh40k.model.roster import NO_GUNS, Weapon, WeaponKind
from bot.systems.wh40k.model.tables import TargetRoll, second_chance, to_hit_shooting
from bot.systems.wh40k.model.units import Member

TEMPLATE_LENGTH = 8
RAPID_FIRE_RANGE = 12
FIRES_TWICE = "may fire bolters twice"


@dataclass(frozen=True, eq=False)
class Gun:
    """A weapon's profile as the abilities leave it. The dice and the odds both come from it."""

    abilities: Abilities
    kind: WeaponKind
    reach: int
    shots: int
    template: bool
    blast: int  # whole inches beyond the model that it is centred on; 0 if it is no blast
    gets_hot: bool
    as_if_still: bool
    bars_charge: bool
    hit: Hit
    names: tuple[str, ...]  # of the abilities that count in its rolls
    shots_after_moving: int = 0  # of a heavy weapon, at half range
    one_use: bool = False

    @property
    def covers_area(self) -> bool:
        return self.template or bool(self.blast)

    @property
    def rerolls_scatter(self) -> bool:
        effects = self.abilities.at(SHOT)
        return effects.reroll is Reroll.FAILURES or bool(effects.grants("one re-roll"))

    def shots_at(self, gap: int, *, still: bool) -> int:
        still = still or self.as_if_still
        if gap > self.reach or self.kind in NO_GUNS:
            return 0
        if self.kind is WeaponKind.RAPID_FIRE:
            return self.shots + 1 if gap <= RAPID_FIRE_RANGE else self.shots * still
        if still or self.kind is not WeaponKind.HEAVY:
            return self.shots
        return self.shots_after_moving if 2 * gap <= self.reach else 0


def gun_with(abilities: Abilities, weapon: Weapon) -> Gun:
    return _gun(abilities, weapon.kind, weapon.range, weapon.shots, weapon.strength, weapon.ap)


def profile_words(weapon: Weapon, known: Abilities) -> str:
    """As printed, with the traits that are applied."""
    parts = []
    if weapon.is_gun:
        numbered = weapon.shots > 1 or weapon.kind in (WeaponKind.ASSAULT, WeaponKind.HEAVY)
        parts += [f'{weapon.range}"'] * (not gun_with(known.held(weapon.traits), weapon).template)
        parts += [
            f"S {weapon.strength}",
            f"AP {weapon.ap or '–'}",
            weapon.kind + f" {weapon.shots}" * numbered,
        ]
    else:
        parts += [f"S {weapon.strength or f'{weapon.strength_bonus:+}'}"] * bool(
            weapon.strength or weapon.strength_bonus
        )
        parts += [f"AP {weapon.ap}"] * bool(weapon.ap)
    return ", ".join([*parts, *weapon.traits])


def gun_of(member: Member, weapon: Weapon) -> Gun:
    return gun_with(member.using(weapon), weapon)


def guns_carried(member: Member) -> list[Gun]:
    return [gun_of(member, weapon) for weapon in member.card.weapons if weapon.is_gun]


@lru_cache(maxsize=2048)
def _gun(
    abilities: Abilities, kind: WeaponKind, range: int, shots: int, strength: int, ap: int | None
) -> Gun:
    firing = abilities.at(FIRING)
    template = bool(firing.grants("template"))
    wounding = abilities.at(WOUND, shooting=True, template=template)
    blast = 0 if template else firing.number("blast")
    strength = wounding.number("strength", strength)
    # These switches make no difference to the roll itself, so the report leaves them out.
    bars_charge = kind in (WeaponKind.RAPID_FIRE, WeaponKind.HEAVY)
    unused = {FIRES_TWICE} if bars_charge else {FIRES_TWICE, "as if still", "may charge"}
    named = [ability.name for ability, effect in firing.applied if unused.isdisjoint(effect.grant)]
    return Gun(
        abilities,
        kind,
        reach=firing.number("range", TEMPLATE_LENGTH - 1 if template else range),
        shots=max(0, firing.number("shots", 1 if kind is WeaponKind.RAPID_FIRE else shots)),
        template=template,
        blast=blast,
        gets_hot=bool(firing.grants("gets hot")),
        as_if_still=bool(firing.grants("as if still")),
        bars_charge=bars_charge and not firing.grants("may charge"),
        hit=Hit.of(abilities, wounding, strength, ap, area=template or bool(blast)),
        names=merged(named, abilities.at(SHOT).names, wounding.names),
        shots_after_moving=min(shots, firing.number("shots after moving")),
        one_use=bool(firing.grants("one use")),
    )


@dataclass(slots=True)
class Shot:
    """One model firing one weapon."""

    member: Member
    weapon: Weapon
    shots: int
    bs: int
    gap: int = 0  # inches to the target
    covered: int = 1  # target models under its template, or under its blast if that stays on target
    gun: Gun = field(init=False)

    def __post_init__(self) -> None:
        self.gun = gun_of(self.member, self.weapon)

    def by(self, member: Member) -> "Shot":
        """The same shot from a model that is alike."""
        return Shot(member, self.weapon, self.shots, self.bs, self.gap, self.covered)

    @property
    def to_hit(self) -> TargetRoll | None:
        """None at BS 0."""
        if (needed := to_hit_shooting(self.bs)) is None:
            return None
        effects = self.gun.abilities.at(SHOT)
        modifiers = effects.modifiers(self.member.unit.referee_modifiers)
        extras = False, 0, 0
        if effects:
            bonus, precise = effects.number("more hits on a 6"), lowest(effects, "precise on")
            extras = bool(effects.grants("one re-roll")), bonus, precise
        roll = TargetRoll.of(needed, modifiers, effects.reroll, *extras)
        if not roll.reroll and (second := second_chance(self.bs)):
            return replace(roll, reroll=Reroll.FAILURES, second=second)
        return roll
