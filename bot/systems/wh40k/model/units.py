"""Units in a battle: their living models, their state and what they have done this turn."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Any

from pydantic import Field

from bot.abilities import Abilities, Effects, Moment
from bot.abilities.effects import Modifiers
from bot.abilities.next_roll import left_after
from bot.engine import Model, Side
from bot.systems.wh40k.model.conditions import FOR_A_ROUND, Condition
from bot.systems.wh40k.model.moments import CATALOGUE, DEPLOYMENT, MOVE, UNIT, WEAPON
from bot.systems.wh40k.model.roster import (
    MOST_MODELS,
    RULES_OF_TYPE,
    ModelCard,
    Role,
    UnitCard,
    UnitType,
    Weapon,
)

BIKES = (UnitType.BIKES, UnitType.JETBIKES)


class Figure(Model):
    """One living model."""

    number: int  # unique in its unit
    profile: Annotated[int, Field(ge=0)]  # which of the unit's model cards
    wounds: int  # left
    at: int | None = None  # a position, in the scenario's own numbering


class Presence(StrEnum):
    UNDEPLOYED = "undeployed"
    RESERVE = "in reserve"
    ARRIVING = "arriving"
    FIELD = "on the field"
    GONE = "destroyed"


class Doings(Model):
    """What a unit did in its side's present or latest turn."""

    moved: bool = False  # it counts as having moved
    move_spent: bool = False
    regrouped: bool = False  # so it moves 3" at most
    boosted: bool = False  # far enough to be hard to hit
    landed: bool = False  # by deep strike
    tested_instinct: bool = False
    busy: bool = False  # it gave up the rest of its turn
    ran: bool = False
    fired: bool = False
    fired_heavy: bool = False  # or rapid fire, so it cannot charge
    targets: tuple[str, ...] = ()  # having fired, it may charge only these
    charge_spent: bool = False
    # At a table, where shots into a charge may be rolled ahead of the blows: the wounds that they scored.
    scored_early: int | None = None


class ChargeKind(StrEnum):
    """How a unit entered this Assault phase's combat."""

    CLEAN = "clean"
    SLOWED = "slowed"  # through terrain, so it strikes at Initiative 1


class Unit(Model):
    id: str
    side: Annotated[Side, Field(ge=0, le=1)]
    card: UnitCard
    # Casualties are taken from the end.
    figures: Annotated[list[Figure], Field(max_length=MOST_MODELS)]
    presence: Presence = Presence.UNDEPLOYED
    deep_striking: bool = False
    joined: str | None = None  # the unit that this character is with
    combat: int | None = None  # units locked together share a number
    charge: ChargeKind | None = None
    blunted: bool = False  # defensive grenades deny its charge the extra attack
    pinned: bool = False
    falling_back: bool = False
    doings: Doings = Field(default_factory=Doings)
    began_phase: int = 0  # with this many models
    terrified: bool = False  # for this phase's morale check
    modifier: int = 0  # the referee's, to its next roll to hit or Leadership test
    conditions: tuple[Condition, ...] = ()
    concussed: tuple[int, ...] = ()  # the models that strike last in their next round of combat
    spent: tuple[tuple[int, str], ...] = ()  # one-use weapons, each with its bearers' profile
    conferred: tuple[str, ...] = ()  # abilities that it has from the rest of its squad
    declared: tuple[str, ...] = ()  # abilities that its player has declared for its next roll
    # What its card's names mean. The battle saves this once, and hands it to its units.
    known: Abilities = Field(default_factory=lambda: CATALOGUE.shipped, exclude=True, repr=False)

    @classmethod
    def muster(cls, id: str, side: Side, card: UnitCard, known: Abilities | None = None) -> "Unit":
        unit = cls(id=id, side=side, card=card, figures=[], began_phase=card.size)
        if known is not None:
            unit.known = known
        for profile, model in enumerate(card.models):
            for _ in range(model.count):
                unit.figures.append(Figure(number=len(unit.figures), profile=profile, wounds=model.w))
        Squad(unit).share_abilities()
        return unit

    @property
    def label(self) -> str:
        return f"{self.id} {self.card.name}".strip()

    @property
    def in_play(self) -> bool:
        """A unit just wiped out is still on the field until the scenario clears it away."""
        return self.presence is Presence.FIELD and bool(self.figures)

    @property
    def rules(self) -> tuple[str, ...]:
        """The names of the abilities that all its models have, besides those of its type."""
        return self.card.rules + self.conferred + self.declared

    @property
    def abilities(self) -> Abilities:
        return _of_unit(self.known, self.rules, self.card.type)

    @property
    def moving(self) -> Effects[Any]:
        return self.abilities.at(MOVE, war_cry=Condition.WAR_CRY in self.conditions)

    def granted(self, moment: Moment[Any], switch: str) -> bool:
        card = self.card
        return _granted(self.known, card.rules + self.conferred, card.type, moment, switch)

    def gain(self, *conditions: Condition) -> None:
        self.conditions = tuple(dict.fromkeys((*self.conditions, *conditions)))

    def lose(self, *conditions: Condition) -> None:
        if self.conditions:
            self.conditions = tuple(each for each in self.conditions if each not in conditions)

    @property
    def is_character(self) -> bool:
        return self.granted(UNIT, "independent")

    @property
    def has_large_base(self) -> bool:
        return self.card.type in BIKES or self.granted(UNIT, "large base")

    @property
    def gives_synapse(self) -> bool:
        return self.granted(UNIT, "gives synapse")

    @property
    def needs_synapse(self) -> bool:
        return self.granted(UNIT, "needs synapse")

    @property
    def is_monster(self) -> bool:
        return self.card.type is UnitType.MONSTROUS_CREATURE

    @property
    def is_scoring(self) -> bool:
        troops = self.card.role is Role.TROOPS or self.granted(UNIT, "always scores")
        return troops and not self.granted(UNIT, "never scores")

    @property
    def members(self) -> list["Member"]:
        models = self.card.models
        return [Member(self, figure, models[figure.profile]) for figure in self.figures]

    @property
    def referee_modifiers(self) -> Modifiers:
        return (("referee", self.modifier),) if self.modifier else ()

    def spend_modifier(self) -> int:
        modifier, self.modifier = self.modifier, 0
        return modifier

    def use_declared(self, moment: Moment[Any]) -> None:
        """It has made its roll at this moment."""
        if self.declared:
            self.declared = left_after(self, self.declared, moment)

    def forget_losses(self) -> None:
        """Those so far count towards no later morale check."""
        self.began_phase, self.terrified = len(self.figures), False

    def end_round(self) -> None:
        """Of combat."""
        self.charge, self.blunted = None, False
        self.lose(*FOR_A_ROUND)

    def remove(self, figure: Figure) -> None:
        self.figures = [kept for kept in self.figures if kept is not figure]


@lru_cache(maxsize=4096)
def _of_unit(known: Abilities, rules: tuple[str, ...], type: UnitType) -> Abilities:
    return known.held(rules + RULES_OF_TYPE.get(type, ()))


@lru_cache(maxsize=4096)
def _granted(
    known: Abilities, rules: tuple[str, ...], type: UnitType, moment: Moment[Any], switch: str
) -> bool:
    """Cached, as every move asks how wide each unit is."""
    return bool(_of_unit(known, rules, type).at(moment).grants(switch))


@lru_cache(maxsize=4096)
def _with_gear(
    known: Abilities, rules: tuple[str, ...], type: UnitType, *traits: tuple[str, ...]
) -> Abilities:
    carried = [name for names in traits for name in names]
    working = [name for name in carried if known.held((name,)).at(WEAPON).grants("works when carried")]
    return known.held((*RULES_OF_TYPE.get(type, ()), *rules, *working))


@dataclass(slots=True, eq=False)
class Member:
    """A model with its unit and profile to hand."""

    unit: Unit
    figure: Figure
    card: ModelCard

    @property
    def toughness(self) -> int:
        return min(10, self.card.t + (self.unit.card.type in BIKES))

    @property
    def bs(self) -> int:
        return min(1, self.card.bs) if Condition.BLINDED in self.unit.conditions else self.card.bs

    @property
    def kind(self) -> tuple[str, int]:
        """The same for models that are alike."""
        return self.unit.id, self.figure.profile

    @property
    def abilities(self) -> Abilities:
        """Whichever weapon it uses."""
        unit, card = self.unit, self.card
        traits = [weapon.traits for weapon in card.weapons]
        return _with_gear(unit.known, unit.rules + card.wargear, unit.card.type, *traits)

    def traits_of(self, weapon: Weapon) -> Abilities:
        return self.unit.known.held(weapon.traits)

    def using(self, weapon: Weapon) -> Abilities:
        return self.abilities + self.traits_of(weapon) if weapon.traits else self.abilities


class Squad:
    """A unit and the characters who have joined it. They move, shoot and are shot at as one."""

    __slots__ = ("id", "lead", "side", "units")

    def __init__(self, *units: Unit) -> None:
        self.units = units
        self.lead = units[0]
        self.id = self.lead.id
        self.side = self.lead.side

    @property
    def label(self) -> str:
        return self.lead.label

    @property
    def members(self) -> list[Member]:
        return [member for unit in self.units for member in unit.members]

    @property
    def size(self) -> int:
        return sum(len(unit.figures) for unit in self.units)

    @property
    def locked(self) -> bool:
        return self.lead.combat is not None

    @property
    def has_monster(self) -> bool:
        return any(unit.is_monster for unit in self.units)

    @property
    def toughness(self) -> int:
        return majority(member.toughness for member in self.members)

    @property
    def initiative(self) -> int:
        return majority(member.card.i for member in self.members)

    @property
    def infiltrates(self) -> bool:
        return self.all_granted(DEPLOYMENT, "infiltrates")

    @property
    def scouts(self) -> bool:
        return self.all_granted(DEPLOYMENT, "scouts")

    @property
    def deep_strikes(self) -> bool:
        return self.all_granted(DEPLOYMENT, "deep strikes")

    @property
    def charges_after_running(self) -> bool:
        return all(unit.moving.grants("charges after running") for unit in self.units)

    @property
    def always_in_terrain(self) -> bool:
        return self.has_condition(Condition.STRUCK_DOWN) or self.any_granted(MOVE, "always in terrain")

    @property
    def rages(self) -> bool:
        raging = self.has_condition(Condition.FEEDING) or self.any_granted(MOVE, "rages")
        return raging and not self.lead.falling_back

    @property
    def survivors(self) -> "Squad":
        """Without its units that have been wiped out. It must have a model left."""
        return Squad(*(unit for unit in self.units if unit.figures))

    def all_granted(self, moment: Moment[Any], switch: str) -> bool:
        return all(unit.granted(moment, switch) for unit in self.units)

    def any_granted(self, moment: Moment[Any], switch: str) -> bool:
        return any(unit.granted(moment, switch) for unit in self.units)

    def has_condition(self, condition: Condition) -> bool:
        return any(condition in unit.conditions for unit in self.units)

    def gain(self, condition: Condition) -> None:
        for unit in self.units:
            unit.gain(condition)

    def share_abilities(self) -> None:
        """Give each of its units those of a living model that serve the whole squad."""
        names: list[str] = []
        for unit in self.units:
            living = sorted({figure.profile for figure in unit.figures})
            own = (*unit.card.rules, *(name for n in living for name in unit.card.models[n].wargear))
            names += [name for name in own if unit.known.held((name,)).at(UNIT).grants("serves its squad")]
        for unit in self.units:
            unit.conferred = tuple(name for name in dict.fromkeys(names) if name not in unit.card.rules)

    def note(self, **doings: object) -> None:
        for unit in self.units:
            for name, value in doings.items():
                setattr(unit.doings, name, value)

    def set_state(self, *, pinned: bool = False, falling_back: bool = False) -> None:
        for unit in self.units:
            unit.pinned, unit.falling_back = pinned, falling_back

    def set_combat(self, combat: int | None) -> None:
        for unit in self.units:
            unit.combat = combat


def squads_of(units: Iterable[Unit]) -> list[Squad]:
    living = {unit.id: unit for unit in units if unit.figures}
    together = {id: [unit] for id, unit in living.items() if unit.joined not in living}
    for unit in living.values():
        if unit.joined in together:
            together[unit.joined].append(unit)
    return [Squad(*units) for units in together.values()]


def alike(members: Iterable[Member]) -> Sequence[list[Member]]:
    groups: dict[tuple[str, int], list[Member]] = {}
    for member in members:
        groups.setdefault(member.kind, []).append(member)
    return list(groups.values())


def majority(values: Iterable[int]) -> int:
    """The commonest value, and the highest on a tie."""
    return max(Counter(values).items(), key=lambda pair: (pair[1], pair[0]))[0]
