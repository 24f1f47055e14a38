"""A hit, how it rolls to wound, and the wound that it causes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from bot.abilities import Abilities, Effects, Reroll
from bot.abilities.effects import Modifiers
from bot.engine import Play, Side, Weight
from bot.systems.wh40k.model.conditions import Condition
from bot.systems.wh40k.model.moments import STRUCK, TARGET
from bot.systems.wh40k.model.roster import Frozen
from bot.systems.wh40k.model.tables import TargetRoll, to_wound
from bot.systems.wh40k.model.units import Squad, majority
from bot.wording import bracketed, counted, modifier_words

_INFLICTED = {
    "blinds": Condition.BLINDED,
    "strikes down": Condition.STRUCK_DOWN,
    "sets ablaze": Condition.ABLAZE,
}


class Wound(Frozen):
    strength: int
    ap: int | None = None
    armour: bool = True  # whether it ever allows an armour save
    cover: bool = False  # whether it allows a cover save
    pinning: bool = False
    terrifying: bool = False
    instant_death: bool = False  # whatever its Strength
    close: bool = False  # from a blow
    area: bool = False  # from a blast or a template
    spreads: bool = False  # unsaved, it scores another hit
    concusses: bool = False
    inflicts: tuple[Condition, ...] = ()
    precise: bool = False  # the attacker says which model takes it


def lowest(effects: Effects[Any], number: str) -> int:
    """The best of the rolls that abilities ask for, where each would do alone; 0 if there is none."""
    each = (Effects(effects.moment, (pair,)).number(number) for pair in effects.applied)
    return min((needed for needed in each if needed > 0), default=0)


def best_reroll(*rerolls: Reroll | None) -> Reroll | None:
    return max(filter(None, rerolls), key=list(Reroll).index, default=None)


def rerolled_by(effects: Effects[Any]) -> list[str]:
    return [ability.name for ability, effect in effects.applied if effect.reroll]


def merged(*lists: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for names in lists for name in names))


@dataclass(frozen=True)
class Hit:
    """How one hit rolls to wound, and the wound that it causes."""

    wound: Wound
    rending: bool = False
    wounds_on: int = 0  # whatever the Toughness
    reroll: Reroll | None = None
    modifiers: Modifiers = ()
    names: tuple[str, ...] = ()  # of the abilities that shape it
    six_wounds: bool = False  # whatever the Toughness
    six_kills: bool = False
    by_target: Abilities | None = None  # its abilities, if any depends on what is hit

    @classmethod
    def of(
        cls,
        abilities: Abilities,
        effects: Effects[Any],
        strength: int,
        ap: int | None,
        *,
        armour: bool = True,
        close: bool = False,
        area: bool = False,
    ) -> "Hit":
        """`effects` are those of `abilities` on the roll to wound."""
        return _hit(abilities, effects, strength, ap, armour, close, area)

    def on(self, target: Squad) -> "Hit":
        """As it strikes this squad."""
        hit, resisted = self, target.lead.abilities.at(STRUCK, shooting=not self.wound.close)
        if resisted:
            strength = max(1, resisted.number("strength", self.wound.strength))
            wound = self.wound.model_copy(update={"strength": strength})
            hit = replace(hit, wound=wound, names=merged(hit.names, resisted.names))
        if self.by_target is None:
            return hit
        effects = self.by_target.at(
            TARGET,
            close_combat=self.wound.close,
            monster=target.lead.is_monster,
            as_strong_as_it_is_tough=hit.wound.strength >= target.toughness,
        )
        if effects.grants("wounds on its armour save"):
            hit = replace(hit, wounds_on=majority(member.card.save or 6 for member in target.members))
        return replace(
            hit, reroll=best_reroll(hit.reroll, effects.reroll), names=merged(hit.names, effects.names)
        )

    def against(self, toughness: int) -> TargetRoll | None:
        """None if it cannot wound."""
        if needed := self.wounds_on or to_wound(self.wound.strength, toughness):
            return TargetRoll.of(needed, self.modifiers, self.reroll)
        return TargetRoll(6, (), self.reroll) if self.rending or self.six_wounds else None

    def needs(self, toughness: int) -> int | None:
        roll = self.against(toughness)
        return roll.needed if roll else None

    @property
    def without_cover(self) -> "Hit":
        return replace(self, wound=self.wound.model_copy(update={"cover": False}))

    @property
    def precise(self) -> "Hit":
        return replace(self, wound=self.wound.model_copy(update={"precise": True}))

    @property
    def six_is_special(self) -> bool:
        return self.rending or self.six_kills

    @property
    def rent(self) -> Wound:
        """What a 6 to wound does."""
        wound = self.wound
        ap = min(2, wound.ap or 2) if self.rending else wound.ap
        return wound.model_copy(update={"ap": ap, "instant_death": wound.instant_death or self.six_kills})


@lru_cache(maxsize=2048)
def _hit(
    abilities: Abilities,
    effects: Effects[Any],
    strength: int,
    ap: int | None,
    armour: bool,
    close: bool,
    area: bool,
) -> Hit:
    def granted(switch: str) -> bool:
        return bool(effects.grants(switch))

    wound = Wound(
        strength=max(0, min(10, strength)),
        ap=min(filter(None, (ap, lowest(effects, "ap"))), default=None),
        armour=armour and not granted("ignores armour"),
        cover=not close and not granted("ignores cover"),
        pinning=granted("pinning"),
        terrifying=granted("terrifying"),
        instant_death=granted("instant death"),
        close=close,
        area=area,
        spreads=granted("spreads"),
        concusses=granted("concusses"),
        inflicts=tuple(condition for switch, condition in _INFLICTED.items() if granted(switch)),
    )
    depends = any(effect.on == TARGET.name for ability in abilities for effect in ability.effects)
    return Hit(
        wound,
        granted("rending"),
        lowest(effects, "wounds on"),
        effects.reroll,
        effects.modifiers(),
        effects.names,
        six_wounds=granted("wounds on a 6"),
        six_kills=granted("instant death on a 6"),
        by_target=abilities if depends else None,
    )


def spread_from(wound: Wound) -> Hit:
    """The further hit that a spreading wound scores. It spreads no further."""
    return Hit(wound.model_copy(update={"spreads": False, "precise": False}))


def roll_to_wound(
    play: Play, side: Side, what: str, hit: Hit, hits: int, toughness: int, precise: int = 0
) -> list[Wound]:
    """The hits that are `precise` are rolled after the rest."""
    if precise:
        wounds = roll_to_wound(play, side, what, hit, hits - precise, toughness)
        what += f", {counted(precise, 'precise hit')}"
        return wounds + roll_to_wound(play, side, what, hit.precise, precise, toughness)
    if not hits:
        return []
    names = [name for name in hit.names if name not in dict(hit.modifiers)]
    against = f"{what}{bracketed(names)}, S {hit.wound.strength} against T {toughness}"
    if (roll := hit.against(toughness)) is None:
        play.tell("40K-WOUND", f"{against}, cannot wound.", side=side, weight=Weight.DETAIL)
        return []
    faces, passed, rolled = roll.roll(play, side, hits)
    sixes = faces.count(6) if hit.six_is_special else 0
    wounds = [hit.wound] * (sum(passed) - sixes) + ([hit.rent] * sixes if sixes else [])
    result = counted(len(wounds), "wound")
    result += f", {sixes} {'rending' if hit.rending else 'with instant death'}" if sixes else ""
    text = f"{against}{modifier_words(roll.modifiers)}, wounds on {rolled}. {result}."
    play.tell(
        "40K-WOUND", text, side=side, needed=roll.needed, modifiers=roll.modifiers, weight=Weight.DETAIL
    )
    return wounds
