"""How far each type of unit goes, and what terrain does to it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.abilities import Abilities
from bot.engine import UNTOLD, Play
from bot.systems.wh40k.attack.hits import Wound, rerolled_by
from bot.systems.wh40k.attack.wounds import take_wounds, wound_each
from bot.systems.wh40k.model import stories
from bot.systems.wh40k.model.conditions import Condition
from bot.systems.wh40k.model.moments import MOVE
from bot.systems.wh40k.model.roster import UnitType
from bot.systems.wh40k.model.tables import TargetRoll, shown
from bot.systems.wh40k.model.units import BIKES, Member, Squad
from bot.wording import bracketed, counted

COHERENCY = 2
PILE_IN = 6
LONGEST_RUN = 6
TURBO_BOOST = 24
BOOST_FOR_COVER = 18
_REGROUP_MOVE = 3
_FAST = (UnitType.JUMP_INFANTRY, *BIKES)


def _all_are(squad: Squad, *types: UnitType) -> bool:
    return all(unit.card.type in types for unit in squad.units)


def rides(squad: Squad) -> bool:
    """Bikes are not slowed by terrain, but risk crashing in it."""
    return _all_are(squad, *BIKES)


def can_run(squad: Squad) -> bool:
    return not any(unit.card.type in BIKES or unit.granted(MOVE, "cannot run") for unit in squad.units)


def can_boost(squad: Squad) -> bool:
    return (rides(squad) or squad.all_granted(MOVE, "turbo-boosts")) and not squad.always_in_terrain


def rolls_for_terrain(squad: Squad, *, crossing: bool) -> bool:
    """Whether dice limit a move that does, or does not, cross difficult terrain."""
    return (crossing and not rides(squad)) or squad.always_in_terrain


def _slowest(squad: Squad, number: str, usual: int, fast: int = 0, *types: UnitType) -> int:
    """A number of the Move moment. It starts at `fast` for these types of unit."""
    return min(
        _number(unit.abilities, number, fast if unit.card.type in types else usual) for unit in squad.units
    )


@lru_cache(maxsize=2048)
def _number(abilities: Abilities, number: str, base: int) -> int:
    return abilities.at(MOVE).number(number, base)


def move_distance(squad: Squad) -> int:
    return _REGROUP_MOVE if squad.lead.doings.regrouped else max(1, _slowest(squad, "move", 6, 12, *_FAST))


def charge_distance(squad: Squad) -> int:
    return max(1, _slowest(squad, "charge", 6, 12, UnitType.BEASTS))


def fall_back_dice(squad: Squad) -> int:
    return max(1, _slowest(squad, "fall back dice", 2, 3, UnitType.BEASTS, *_FAST))


def terrain_dice(squad: Squad) -> int:
    """A squad in difficult terrain goes as far as the highest of this many dice."""
    return max(1, _slowest(squad, "terrain dice", 2))


def run_chance(squad: Squad, inches: int) -> float:
    """That a run goes this far or further."""
    die = inches - _slowest(squad, "run", 0)
    return 1 - (min(6, max(0, die - 1)) / 6) ** max(1, _slowest(squad, "run dice", 1))


def roll_run(play: Play, squad: Squad) -> tuple[int, str]:
    """The inches, and the words for the roll. A squad that trips is hurt here."""
    faces, bonus = play.roll(max(1, _slowest(squad, "run dice", 1))), _slowest(squad, "run", 0)
    names = squad.lead.moving.changing("run", "run dice") if bonus or len(faces) > 1 else ()
    if max(faces) == 1 and (name := squad.lead.moving.grants("trips on a 1")):
        play.tell(
            "40K-ABILITIES",
            f"{squad.label} rolls a 1 to run, and takes a wound ({name}).",
            side=squad.side,
            story=stories.act(squad, f"trips ({name})"),
        )
        take_wounds(play, squad, [Wound(strength=0)]).tell(play, "40K-ABILITIES", squad, f"{squad.label}:")
    return max(0, max(faces) + bonus), f"rolls {shown(faces)}{f' {bonus:+}' * bool(bonus)}{bracketed(names)}"


def terrain_chance(squad: Squad, die: int) -> float:
    """That the highest terrain die shows this or more."""
    return 1 - (min(6, max(0, die - 1)) / 6) ** terrain_dice(squad)


def dangerous_terrain(play: Play, members: Sequence[Member]) -> None:
    if not members:
        return
    unit = members[0].unit
    _, safe, rolled = TargetRoll(2, (), unit.moving.reroll).roll(play, unit.side, len(members))
    hurt = [member for member, passed in zip(members, safe, strict=True) if not passed]
    names = bracketed(rerolled_by(unit.moving))
    text = f"{unit.label}{names} risks dangerous terrain, safe on {rolled}. {counted(len(hurt), 'wound')}."
    took = f"takes {counted(len(hurt), 'wound')} in dangerous terrain"
    play.tell(
        "40K-TERRAIN",
        text,
        side=unit.side,
        needed=2,
        story=stories.effect(unit, took) if hurt else UNTOLD,
    )
    if hurt:
        losses = wound_each(play, hurt, Wound(strength=0, armour=False))
        losses.tell(play, "40K-TERRAIN", Squad(unit), f"{unit.label}:")


def why_no_charge(squad: Squad) -> str | None:
    lead, doings = squad.lead, squad.lead.doings
    reasons = (
        (squad.locked, "is already locked in combat"),
        (lead.falling_back, "is falling back"),
        (lead.pinned, "is pinned"),
        (Condition.LURKING in lead.conditions, "is lurking"),
        (doings.busy, "has given up the rest of this turn"),
        (doings.charge_spent, "has already tried a charge this turn"),
        (doings.landed, "arrived by deep strike this turn"),
        (doings.ran and not squad.charges_after_running, "ran this turn"),
        (doings.fired_heavy, "fired rapid fire or heavy weapons this turn"),
    )
    return next((reason for applies, reason in reasons if applies), None)


def may_charge_at(squad: Squad, targets: Iterable[str]) -> bool:
    """Having fired, it may charge only what it fired at."""
    doings = squad.lead.doings
    return not doings.fired or any(target in doings.targets for target in targets)
