"""A hit, what it must get through, and the rolls between them: described once for the dice and the odds."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple, Self

from bot.abilities import Abilities, Ability, Effects
from bot.systems.necromunda.attack.checks import TargetRoll, reported, total
from bot.systems.necromunda.model import moments
from bot.systems.necromunda.model.fighter import Fighter, Modifiers, Status
from bot.systems.necromunda.model.roster import Profile
from bot.systems.necromunda.model.round_moments import FLESH_WOUNDS
from bot.wording import bracketed, modifier_words

NO_ABILITIES = Abilities.of()
_NEVER = TargetRoll(7)


class Hit(NamedTuple):
    strength: int
    ap: int = 0
    damage: int = 1  # 0 is "-"
    abilities: Abilities = NO_ABILITIES  # the weapon's and its wielder's
    six: bool = False  # the hit roll was a natural 6
    short: bool = False  # at Short range
    area: bool = False  # from a Blast or Template
    cover: int = 0  # added to the save
    close: bool = False  # in close combat
    behind: bool = False  # from outside the target's arc
    more: frozenset[str] = frozenset()  # the kinds of its weapon, and any other circumstances that hold

    @classmethod
    def of(cls, profile: Profile, wielder: Fighter) -> Self:
        handling = wielder.handling(profile)
        return cls(
            handling.figure("Strength", profile.strength_for(wielder.card.stats.strength)),
            handling.figure("AP", profile.ap),
            handling.figure("Damage", profile.damage),
            handling.abilities,
        )._replace(area=handling.covers_area, more=handling.kinds)

    def harder(self) -> Self:
        """With +1 Damage, if it does damage at all."""
        return self._replace(damage=self.damage + bool(self.damage))

    def given(self, target: Abilities, circumstances: Mapping[str, object]) -> Self:
        """With those that hold and that some ability asks about, so that plain hits stay alike."""
        own, theirs = self.abilities.circumstances, target.circumstances
        asked = [name for name, holds in circumstances.items() if holds and (name in own or name in theirs)]
        return self._replace(more=self.more.union(asked)) if asked else self

    def circumstances(self) -> dict[str, bool]:
        return {
            "6 to hit": self.six,
            "Short range": self.short,
            "area": self.area,
            "close combat": self.close,
            "from behind": self.behind,
            "hazard": not (self.close or self.more),
            "no Strength": self.strength <= 0,
            "no AP": not self.ap,
            "AP past -1": self.ap < -1,
            **dict.fromkeys(sorted(self.more), True),
        }

    def effects(self, moment: moments.Opposed, target: Abilities, wound_roll: int = 0) -> Effects[Any]:
        return _effects(self, moment, target, wound_roll == 6)


@lru_cache(maxsize=2048)
def _effects(hit: Hit, moment: moments.Opposed, target: Abilities, six_to_wound: bool) -> Effects[Any]:
    now = hit.circumstances() | ({"6 to wound": True} if six_to_wound else {})
    now.pop("5 to hit", None)
    return moment.effects(hit.abilities, target, **now)


class Defence(NamedTuple):
    """What a hit has to get through."""

    toughness: int
    wounds: int
    save: int = 7
    blast_save: int = 7
    injured: bool = False
    abilities: Abilities = NO_ABILITIES
    strength: int = 3
    flesh_wounds: int = 0  # already taken from the Toughness
    initiative: int = 4
    spare: int = 0  # Flesh Wounds that it can take beyond its Toughness

    @classmethod
    def of(cls, fighter: Fighter) -> Self:
        armour, injured = fighter.card.armour, fighter.status is Status.INJURED
        saves = (armour.save, armour.blast_save or armour.save) if armour else (7, 7)
        stats, toughness = fighter.card.stats, fighter.toughness
        body = stats.strength, stats.toughness - toughness
        defence = cls(toughness, fighter.wounds, *saves, injured, fighter.abilities, *body)
        if FLESH_WOUNDS.name in defence.abilities.moments:
            defence = defence._replace(spare=fighter.flesh_wounds_left - toughness)
        # Only where something asks, so that more fighters are alike and share their odds.
        asked = "against Initiative" in fighter.known.switches
        return defence._replace(initiative=fighter.initiative) if asked else defence

    def less(self, used: tuple[str, ...]) -> Self:
        return self._replace(abilities=self.abilities.less(used)) if used else self


class Harm(NamedTuple):
    """What an unsaved wound does."""

    points: int  # of Damage
    injury_die: bool  # in place of Damage
    webs: bool
    dooms: bool  # the Injury dice are Out of Action, if no Wounds are left
    pulverises: bool
    names: tuple[str, ...]  # of the abilities that decided the first three
    frightens: bool  # in place of the Injury dice
    dice_fewer: int
    takes_every_wound: bool = False
    spared_by: str | None = None  # the ability that makes the worst Injury die a Flesh Wound


@lru_cache(maxsize=1024)
def harm_of(hit: Hit, wound_roll: int, target: Abilities = NO_ABILITIES) -> Harm:
    damage, injury = hit.effects(moments.DAMAGE, target, wound_roll), hit.effects(moments.INJURY_ROLL, target)
    webs = bool(damage.grants("Webbed instead"))
    die = not webs and bool(damage.grants("Injury die instead"))
    least = 1 if damage.grants("at least 1") else 0
    return Harm(
        points=0 if webs or die or not hit.damage else max(least, damage.number("Damage", hit.damage)),
        injury_die=die,
        webs=webs,
        dooms=bool(injury.grants("all Out of Action")),
        pulverises=bool(injury.grants("worsens a Flesh Wound")),
        names=damage.names,
        frightens=bool(injury.grants("Nerve check instead")),
        dice_fewer=max(0, injury.number("dice fewer")),
        takes_every_wound=bool(damage.grants("takes every Wound")),
        spared_by=injury.grants("only a Flesh Wound"),
    )


class Damage(NamedTuple):
    """An attack's running total."""

    wounds: int  # left
    dice: int = 0  # Injury dice to roll
    doomed: int = 0  # Injury dice that are Out of Action without a roll
    pulverised: bool = False
    webbed: bool = False
    frightened: bool = False
    dice_fewer: int = 0
    used: tuple[str, ...] = ()  # by the target's saves
    spared_by: str | None = None

    def after(self, hit: Hit, wound_roll: int, target: Abilities = NO_ABILITIES) -> "Damage":
        """With one more unsaved wound."""
        harm = harm_of(hit, wound_roll, target)
        wounds = 0 if harm.takes_every_wound else max(0, self.wounds - harm.points)
        dice = harm.injury_die + max(0, harm.points - max(0, self.wounds - 1))
        if dice and harm.frightens:
            return self._replace(wounds=wounds, frightened=True)
        doomed = dice if harm.dooms and not wounds else 0
        return Damage(
            wounds,
            self.dice + dice - doomed,
            self.doomed + doomed,
            self.pulverised or (dice > doomed and harm.pulverises),
            self.webbed or harm.webs,
            self.frightened,
            max(self.dice_fewer, harm.dice_fewer if dice else 0),
            self.used,
            self.spared_by or (harm.spared_by if dice else None),
        )

    @property
    def injury_dice(self) -> tuple[int, int]:
        """How many are rolled, and how many count. One always counts: the rest are rolled to choose from."""
        left = self.dice - self.dice_fewer
        return (left, left) if left > 0 else (2 - left, 1) if self.dice else (0, 0)


class Save(NamedTuple):
    """The better of the armour's and a field's, since a wound allows only one."""

    roll: TargetRoll  # 7 or more is none
    modifiers: Modifiers = ()
    denied_by: str | None = None  # the ability that allows no armour save
    field: Ability | None = None
    uses_up: tuple[str, ...] = ()


@lru_cache(maxsize=1024)
def save_against(hit: Hit, defence: Defence, wound_roll: int = 0) -> Save:
    effects = hit.effects(moments.SAVE, defence.abilities, wound_roll)
    modifiers = reported(effects, (("AP", hit.ap), ("cover", hit.cover)))
    needed = max(2, (defence.blast_save if hit.area else defence.save) - total(modifiers))
    if (worst := effects.lowest("worst save")) and worst[0] < needed:
        needed, modifiers = worst[0], (*modifiers, (worst[1].name, 0))
    if denied_by := effects.grants("no save"):
        armour = Save(_NEVER, modifiers, denied_by)
    else:
        roll = TargetRoll.under(effects, needed)
        used = (*effects.using_up, *[roll.reroll_from] * roll.once) if needed <= 6 else ()
        armour = Save(roll, modifiers, uses_up=used)
    if (field := effects.lowest("field save")) and not effects.grants("no field save"):
        roll = TargetRoll(field[0], worse_of_two=effects.grants("worse of two field saves"))
        if roll.chance > armour.roll.chance:
            return Save(roll, field=field[1])
    return armour


class Wounding(NamedTuple):
    """The rolls of one hit on one target, up to the save."""

    many: str | None  # the ability by which it makes D6 wound rolls
    better_of_two: str | None  # the ability by which that D6 is the better of two
    automatic: str | None  # the ability by which it wounds with no roll
    harmless: bool  # there is no wound roll at all
    wound: TargetRoll
    wound_words: str
    dodge: TargetRoll
    dodge_from: tuple[str, ...]
    save: TargetRoll  # unless a 6 to wound changes it


@lru_cache(maxsize=1024)
def wounding(hit: Hit, defence: Defence) -> Wounding:
    effects = hit.effects(moments.TO_WOUND, defence.abilities)
    unweakened = effects.grants("no loss of Toughness") if defence.flesh_wounds else None
    strength = effects.number("Strength", hit.strength)
    toughness = effects.number("Toughness", defence.toughness + defence.flesh_wounds * bool(unweakened))
    if crush := effects.grants("against Strength"):
        needed, words = min(6, defence.strength + 1), f"{crush} against S{defence.strength}"
    elif sudden := effects.grants("against Initiative"):
        # As likely as the target is to fail an Initiative check.
        needed, words = min(6, max(2, 8 - defence.initiative)), f"{sudden} against I{defence.initiative}+"
    elif poison := effects.grants("against Toughness"):
        needed, words = min(6, toughness), f"{poison} against T{toughness}"
    else:
        needed, words = _wound_table(strength, toughness), f"S{strength} against T{toughness}"
    if modifiers := effects.modifiers():
        needed = max(2, needed - total(modifiers))
    harmless = bool(effects.grants("harmless"))
    return Wounding(
        many=effects.grants("D6 rolls"),
        better_of_two=effects.grants("better of two D6"),
        automatic=None if harmless else effects.grants("no roll"),
        harmless=harmless,
        wound=_NEVER if harmless else TargetRoll.under(effects, needed, effects.grants("worse of two")),
        wound_words=f"{words}{bracketed([*effects.changing('Strength', 'Toughness'), unweakened])}"
        f"{modifier_words(modifiers)}",
        dodge=TargetRoll(7 - effects.number("faces that dodge")),
        dodge_from=effects.changing("faces that dodge"),
        save=save_against(hit, defence).roll,
    )


def _wound_table(strength: int, toughness: int) -> int:
    if strength <= 0:
        return 7
    if strength >= 2 * toughness:
        return 2
    if strength >= toughness:
        return 3 if strength > toughness else 4
    return 6 if 2 * strength <= toughness else 5
