"""Release 1.0's names for Warhammer 40,000 and Sewer Fight, most from before abilities were declared."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from bot.abilities import Reroll
from bot.engine import Play, Side
from bot.rosters.spelling import Spellings
from bot.scenarios.sewer_fight.model.orders import OldOutcome
from bot.scenarios.sewer_fight.model.state import Battle
from bot.scenarios.sewer_fight.round.casualties import status_of
from bot.scenarios.sewer_fight.round.deployment import landing_spots
from bot.systems.wh40k.attack import blows, hits, wounds
from bot.systems.wh40k.attack.armour import Penetration, shot_penetration
from bot.systems.wh40k.attack.guns import Gun, Shot, gun_of, gun_with
from bot.systems.wh40k.attack.shooting_dice import account, fire, tell_volley
from bot.systems.wh40k.model.moments import CATALOGUE
from bot.systems.wh40k.model.roster import Weapon
from bot.systems.wh40k.model.units import Member, Squad, Unit
from bot.systems.wh40k.rosters.army_gear import invulnerable_save

INVULNERABLE_SAVES = Spellings(
    (name, invulnerable_save(name))
    for name in (
        "Storm shield",
        "Iron halo",
        "Rosarius",
        "Cataphractii Terminator armour",
        "Terminator armour",
    )
)
FEEL_NO_PAIN = 4


class Trait(StrEnum):
    TEMPLATE = "template"
    BLAST = "blast"
    LARGE_BLAST = "large blast"
    TWIN_LINKED = "twin-linked"
    GETS_HOT = "gets hot"
    MELTA = "melta"
    RENDING = "rending"
    PINNING = "pinning"
    SNIPER = "sniper"
    IGNORES_COVER = "ignores cover"
    TERRIFYING = "terrifying"
    POWER = "power"
    DOUBLE_STRENGTH = "double strength"
    UNWIELDY = "unwieldy"
    PAIRED_ONLY = "paired only"
    TWO_HANDED = "two-handed"
    SHRED = "shred"
    ARMOURBANE = "armourbane"
    TALONS = "talons"
    ASSAULT_GRENADE = "assault grenade"
    DEFENSIVE_GRENADE = "defensive grenade"


class Special(StrEnum):
    INDEPENDENT_CHARACTER = "independent character"
    FEARLESS = "fearless"
    KNOW_NO_FEAR = "and they shall know no fear"
    COMBAT_TACTICS = "combat tactics"
    STUBBORN = "stubborn"
    RELENTLESS = "relentless"
    FLEET = "fleet"
    STEALTH = "stealth"
    FURIOUS_CHARGE = "furious charge"
    INFILTRATE = "infiltrate"
    DEEP_STRIKE = "deep strike"
    MOVE_THROUGH_COVER = "move through cover"
    MOB_RULE = "mob rule"
    SYNAPSE = "synapse"
    HIVE_CREATURE = "hive creature"
    FEEL_NO_PAIN = "feel no pain"
    ETERNAL_WARRIOR = "eternal warrior"
    TERMINATOR_ARMOUR = "terminator armour"
    BULKY = "bulky"
    SWARMS = "swarms"
    BATTERING_RAM = "battering ram"


def has(self: Unit, rule: str) -> bool:
    return bool(self.abilities.find(rule)) or (rule == Special.MOVE_THROUGH_COVER and self.is_character)


def all_have(self: Squad, rule: str) -> bool:
    return all(has(unit, rule) for unit in self.units)


def any_has(self: Squad, rule: str) -> bool:
    return any(has(unit, rule) for unit in self.units)


def carries(self: Member, trait: str) -> bool:
    return any(trait in weapon.traits for weapon in self.card.weapons)


class Hit(hits.Hit):
    def __init__(
        self, wound: hits.Wound, rending: bool = False, sniper: bool = False, reroll: bool = False
    ) -> None:
        super().__init__(wound, rending, 4 if sniper else 0, Reroll.FAILURES if reroll else None)


class Style(blows.Blows):
    def __init__(self, weapon: Weapon, initiative: int, attacks: int, hit: hits.Hit, talons: int) -> None:
        super().__init__(weapon, initiative, attacks, hit, (None, *Reroll)[min(2, talons)])


sniper = property(lambda hit: bool(hit.wounds_on))
talons = property(lambda style: (None, *Reroll).index(style.reroll))


def _gun(weapon: Weapon) -> Gun:
    return gun_with(CATALOGUE.shipped.held(weapon.traits), weapon)


def is_template(weapon: Weapon) -> bool:
    return _gun(weapon).template


def blast_radius(weapon: Weapon) -> int:
    return _gun(weapon).blast


def reach(weapon: Weapon) -> int:
    return _gun(weapon).reach


def guns_of(members: Iterable[Member]) -> list[Weapon]:
    return [weapon for member in members for weapon in member.card.weapons if weapon.is_gun]


def bars_charge(member: Member, weapon: Weapon) -> bool:
    return gun_of(member, weapon).bars_charge


def shots_at(weapon: Weapon, gap: int, *, still: bool) -> int:
    return _gun(weapon).shots_at(gap, still=still) if weapon.is_gun else 0


def hit_of(weapon: Weapon, *, cover: bool = True) -> hits.Hit:
    hit = _gun(weapon).hit
    return hit if cover else hit.without_cover


def gun_penetration(weapon: Weapon, gap: int) -> Penetration:
    return shot_penetration(_gun(weapon), weapon, gap)


def feels_no_pain(member: Member, wound: hits.Wound) -> bool:
    return wounds.defence(member, wound).ignores_on is not None


def volley(play: Play, shots: Sequence[Shot], target: Squad, cover: int | None = None) -> wounds.Losses:
    firer, rolled = shots[0].member.unit, fire(play, shots, target)[0][1]
    losses = wounds.take_wounds(play, target, rolled.wounds, wounds.cover_save(target, cover))
    tell_volley(play, firer.side, f"{firer.label} fires at {target.label}: {account(rolled)}", target, losses)
    return losses


def outcome_of(before: Unit, after: Unit) -> OldOutcome:
    """The order that does to a unit what a roll did to a copy of it."""

    def left(unit: Unit, profile: int) -> int:
        return sum(figure.wounds for figure in unit.figures if figure.profile == profile)

    wounds = tuple(left(before, profile) - left(after, profile) for profile in range(len(before.card.models)))
    changed = after.figures and status_of(after) != status_of(before)
    return OldOutcome(
        unit=before.id,
        wounds=wounds,
        status=status_of(after) if changed else None,
        modifier_spent=bool(before.modifier and not after.modifier),
    )


def deep_strike_spots(battle: Battle, side: Side) -> list[int]:
    """They are now the same for both sides."""
    return landing_spots(battle)
