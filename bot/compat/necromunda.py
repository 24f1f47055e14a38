"""Release 1.0's names for Necromunda's gear and attacks, as calls to what does their work now."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from bot.engine import Play
from bot.systems.necromunda.attack import fight, impacts, melee_dice, shooting_dice
from bot.systems.necromunda.attack import hits as described
from bot.systems.necromunda.attack.melee_dice import MeleeAttack
from bot.systems.necromunda.attack.on_board import OnBoard
from bot.systems.necromunda.attack.shooting_dice import Shot
from bot.systems.necromunda.attack.shot import resolve_shot
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.model import moments
from bot.systems.necromunda.model.fighter import Fighter, Loadout, Modifiers, Status
from bot.systems.necromunda.model.roster import STAT_NAMES, Card, Profile, Stats, Weapon
from bot.systems.necromunda.model.steps import Strike
from bot.systems.necromunda.referee.table import AtTable


class Trait(StrEnum):
    BACKSTAB = "Backstab"
    BLAZE = "Blaze"
    CONCUSSION = "Concussion"
    DISARM = "Disarm"
    ENTANGLE = "Entangle"
    GAS = "Gas"
    GRENADE = "Grenade"
    KNOCKBACK = "Knockback"
    LIMITED = "Limited"
    MELEE = "Melee"
    MELTA = "Melta"
    PARRY = "Parry"
    PLENTIFUL = "Plentiful"
    POWER = "Power"
    PULVERISE = "Pulverise"
    RENDING = "Rending"
    SCARCE = "Scarce"
    SCATTERSHOT = "Scattershot"
    SEVER = "Sever"
    SHOCK = "Shock"
    SIDEARM = "Sidearm"
    SMOKE = "Smoke"
    TEMPLATE = "Template"
    TOXIN = "Toxin"
    UNSTABLE = "Unstable"
    UNWIELDY = "Unwieldy"
    VERSATILE = "Versatile"


@dataclass(frozen=True)
class Ammunition:
    weapon: str
    profile: Profile
    replaces: bool


class Hit(described.Hit):
    def __new__(
        cls,
        strength: int,
        ap: int = 0,
        damage: int = 1,
        traits: Iterable[str] = (),
        six: bool = False,
        short: bool = False,
        area: bool = False,
        cover: int = 0,
    ) -> Self:
        abilities = moments.CATALOGUE.shipped.held(tuple(traits))
        return super().__new__(cls, strength, ap, damage, abilities, six, short, area, cover)

    @classmethod
    def of(cls, profile: Profile, wielder: Fighter) -> Self:
        return cls._make(described.Hit.of(profile, wielder))


def _traits(self: described.Hit) -> tuple[Trait, ...]:
    return tuple(Trait(ability.name) for ability in self.abilities if ability.name in set(Trait))


def _switch(moment: moments.Opposed, name: str) -> property:
    return property(lambda hit: bool(hit.effects(moment, described.NO_ABILITIES).grants(name)))


traits = property(_traits)
poisons = _switch(moments.TO_WOUND, "against Toughness")
shocks = _switch(moments.TO_WOUND, "no roll")
lethal = _switch(moments.INJURY_ROLL, "all Out of Action")


def damage_on(self: described.Hit, wound_roll: int) -> int:
    return described.harm_of(self, wound_roll).points


def wound_needed(hit: described.Hit, toughness: int) -> int:
    return described.wounding(hit, described.Defence(toughness, 1)).wound.needed


def save_needed(hit: described.Hit, body: described.Defence) -> int:
    return described.wounding(hit, body).save.needed


def _holding(profile: Profile) -> Fighter:
    stats = Stats.model_validate(dict.fromkeys(STAT_NAMES.values(), 4))
    return Fighter.of(Card(name="", stats=stats, weapons=(Weapon(name="", profiles=(profile,)),)))


def is_short(profile: Profile, length: float) -> bool:
    return shooting_dice.at_short_range(_holding(profile), Shot((0, 0), length))


def is_blast(profile: Profile) -> bool:
    return _holding(profile).handling(profile).scatters


def covers_area(profile: Profile) -> bool:
    return _holding(profile).handling(profile).covers_area


def firepower_dice(profile: Profile, shot: Shot) -> int:
    return shooting_dice.firepower_rolled(_holding(profile), shot._replace(arm=(0, 0)))


def penalties(profile: Profile, shot: Shot) -> Modifiers:
    modifiers = shooting_dice.hit_modifiers(_holding(profile), shot._replace(arm=(0, 0), extra=()))
    return tuple(each for each in modifiers if each[0].endswith("cover") or each[0].startswith("target"))


class _Counting(AtTable):
    outs = 0

    def follow_up(
        self, fighter: Fighter, was: Status, play: Play, by: Fighter | None = None, outs: int = 1
    ) -> None:
        self.outs += outs if by else 0


def shoot(shooter: Fighter, target: Fighter, shots: Sequence[Shot], play: Play) -> int:
    table = _Counting()
    resolve_shot(table, shooter, shots, target, play)
    return table.outs


def strike(attacker: Fighter, target: Fighter, assault: MeleeAttack, play: Play) -> int:
    table = _Counting(behind=attacker if assault.behind else None)
    blows = melee_dice.roll_blows(attacker, target, melee_dice.attack_dice(attacker, assault), assault, play)
    melee_dice.parry_all(attacker, target, blows, play)
    fight.resolve_blows(table, attacker, target, blows, play)
    return table.outs


def hamper(target: Fighter, hits: Sequence[described.Hit], play: Play) -> None:
    held = {trait for hit in hits if hit.six for trait in _traits(hit)} & {Trait.DISARM, Trait.ENTANGLE}
    blow = Hit(0, traits=sorted(held), six=True)._replace(close=True)
    for function in blow.abilities.at(moments.AFTER_A_HIT, **blow.circumstances()).functions():
        function(target, play)


def berserk_against(card: Card, gang_name: str | None) -> bool:
    return card.berserker or gang_name in card.enmities


def land(
    ground: Ground, attacker: Fighter, struck: Sequence[impacts.Struck], play: Play, *, pin: bool
) -> None:
    impacts.land_hits(OnBoard(ground), attacker, struck, play, pin=pin)


def choices(ground: Ground, fighter: Fighter, targets: Sequence[Fighter], *, reaction: bool) -> list[Loadout]:
    return fight.weapon_choices(OnBoard(ground), fighter, targets, reaction=reaction)


def assault(ground: Ground, strike: Strike, target: Fighter) -> MeleeAttack:
    others = [ground.battle.fighter(id) for id in strike.targets if id != target.id]
    return fight.describe(OnBoard(ground), strike, ground.battle.fighter(strike.fighter), [target, *others])[
        0
    ]
