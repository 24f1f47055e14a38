"""A flood's dice and odds, step by step. A board, a table and the referee's roll all take these steps.

They differ only in who says which pipe floods, which models are in it, and where those end up.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.engine import UNTOLD, Play, Side, Story, Weight
from bot.refusal import Refusal
from bot.scenarios.sewer_fight.attack import retreat
from bot.scenarios.sewer_fight.model.options import GameOptions
from bot.scenarios.sewer_fight.model.state import DoorState, Station
from bot.scenarios.sewer_fight.stations import FLOOD_ROLLS
from bot.systems.wh40k.attack.hits import Hit, Wound
from bot.systems.wh40k.attack.morale import MoraleFactors
from bot.systems.wh40k.attack.odds import unsaved_chance
from bot.systems.wh40k.attack.wounds import Losses, groups_of, kills_outright, wound_each
from bot.systems.wh40k.model import stories
from bot.systems.wh40k.model.tables import chance_of, passes, shown
from bot.systems.wh40k.model.units import Member, Squad
from bot.wording import counted

NOT_IN_THE_ODDS = "wounds short of a death, pinning, and where the water carries them"


@dataclass(frozen=True)
class FloodForce:
    rule: str
    strength: int
    dice: int  # for the distance

    @property
    def hit(self) -> Hit:
        return Hit(Wound(strength=self.strength, armour=False))


FULL, WEAK = FloodForce("SF-11", 4, 2), FloodForce("SF-13", 3, 1)


def try_chance(floods: int) -> float:
    """For a station that has flooded this many times."""
    return chance_of(FLOOD_ROLLS[floods])


def try_controls(play: Play, floods: int, who: str, side: Side | None = None) -> bool:
    """SF-10, SF-12: the event holds this one die."""
    face, needed = play.d6(), FLOOD_ROLLS[floods]
    if side is not None:
        play.note_luck(side, try_chance(floods), face >= needed)
    result = "The sluices open!" if face >= needed else "Nothing comes."
    text = f"{who}, {('first', 'second')[floods]} flood: rolls {face}, needing {needed}+. {result}"
    story = Story(did=f"{who}: {result}", dice=True)
    play.tell(("SF-10", "SF-12")[floods], text, side=side, needed=needed, story=story)
    return face >= needed


def roll_water(
    play: Play, surge: FloodForce, where: str, read_arrow: Callable[[int], str], briefly: str = ""
) -> int:
    """SF-11, SF-13: the inches that all are swept. `read_arrow` turns a bearing into words for the way."""
    faces = play.roll(surge.dice)
    way = read_arrow(play.bearing()) if surge is FULL else "the same way as before"
    swept = f'All in it are swept {sum(faces)}" (rolled {shown(faces)}) {way}'
    story = Story(did=f'{briefly or where}, sweeping all in it {sum(faces)}".', follows=True)
    text = f"{where}. {swept} and take a Strength {surge.strength} hit."
    play.tell(surge.rule, text, story=story)
    return sum(faces)


def keeps_dry(room: Station | None) -> bool:
    """SF-19."""
    return room is not None and room.door is DoorState.LOCKED


def first_caught(squad: Squad, count: int, room: Station | None) -> list[list[Member]]:
    """Unit by unit, where only the number of its models in the water is known: the rank and file first."""
    if room and keeps_dry(room):
        text = f"{squad.label} is behind the locked door of {room.name}, out of a flood's reach."
        raise Refusal(text, "SF-19")
    members = [member for group in groups_of(squad) for member in group][:count]
    return [own for unit in squad.units if (own := [member for member in members if member.unit is unit])]


def engulf(
    play: Play,
    surge: FloodForce,
    caught: Sequence[Sequence[Member]],
    swept: Iterable[Squad],
    *,
    recap: bool = True,
) -> None:
    """SF-11: those `caught` take the hit, and the squads `swept` down the pipe count as having moved."""
    if not caught:
        play.tell(surge.rule, "Nobody is caught in it.", story=Story.effect("Nobody", "is caught"))
    for squad in swept:
        squad.note(moved=True)
    for members in caught:
        drown(play, sorted(members, key=lambda member: member.figure.number), surge, recap=recap)


def drown(play: Play, members: Sequence[Member], surge: FloodForce, *, recap: bool = True) -> Losses:
    """Each model of one unit takes the hit. `recap` repeats the dice for a report that hides its details."""
    unit, wounded, rolls = members[0].unit, [], []
    for toughness in sorted({member.toughness for member in members}):
        struck = [member for member in members if member.toughness == toughness]
        if (needed := surge.hit.needs(toughness)) is None:
            rolls.append(f"cannot wound T {toughness}")
            continue
        faces = play.roll(len(struck))
        play.note_luck(unit.side, 1 - chance_of(needed), len(faces) - passes(faces, needed), len(faces))
        wounded += [member for member, face in zip(struck, faces, strict=True) if face >= needed]
        rolls.append(f"wounds T {toughness} on {needed}+: {shown(faces)}")
    story = f"{unit.label}, {len(members)} in the flood: S {surge.strength} {'; '.join(rolls)}."
    weight, briefly = (
        (Weight.DETAIL, UNTOLD) if wounded else (Weight.NORMAL, stories.effect(unit, "is unhurt"))
    )
    play.tell(surge.rule, story, side=unit.side, weight=weight, story=briefly)
    losses = wound_each(play, wounded, surge.hit.wound)
    if wounded:
        lead = story if recap else f"{unit.label}:"
        text = f"{lead} {counted(len(wounded), 'wound')} with no armour save, {losses}."
        text += " It is wiped out." * (not unit.figures)
        play.tell(
            surge.rule,
            text,
            side=unit.side,
            weight=Weight.HEADLINE if losses.slain else Weight.NORMAL,
            toll=losses.slain,
            story=stories.effect(unit, losses.in_brief(len(unit.figures))),
        )
    return losses


def check_losses(play: Play, squad: Squad, began: int, options: GameOptions, nerve: MoraleFactors) -> None:
    """SF-15, for a squad that had `began` models before the floods."""
    lost = began - squad.size
    if retreat.winded(lost, began, quarter_checks=options.quarter_checks):
        retreat.breath_check(play, squad, f"lost {lost} of {began} to the flood", nerve)


def wound_chance(member: Member, surge: FloodForce) -> float:
    return unsaved_chance(surge.hit, member.toughness, member)


def death_chance(member: Member, surge: FloodForce) -> float:
    fatal = member.figure.wounds == 1 or kills_outright(member, surge.hit.wound)
    return wound_chance(member, surge) * fatal
