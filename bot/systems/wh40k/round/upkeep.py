"""What abilities do as a turn begins and ends: instinct, reloading, healing and fire."""

from collections.abc import Iterable

from bot.engine import UNTOLD, Play, Story, other
from bot.systems.wh40k.attack.hits import Hit, Wound, lowest, roll_to_wound
from bot.systems.wh40k.attack.morale import FOR_AN_ABILITY, take_test
from bot.systems.wh40k.attack.wounds import take_wounds
from bot.systems.wh40k.model import stories
from bot.systems.wh40k.model.conditions import UNTIL_ITS_TURN_ENDS, Condition
from bot.systems.wh40k.model.moments import RECOVERY, TURN
from bot.systems.wh40k.model.tables import TargetRoll
from bot.systems.wh40k.model.units import Member, Squad, Unit
from bot.wording import counted

_FLAMES = Hit(Wound(strength=4, ap=5))
_BURNS_ON = 4


def instinct_of(squad: Squad) -> tuple[Condition, str] | None:
    """What it does if it fails a test out of Synapse, and the ability's name. None if it takes none now."""
    lead = squad.lead
    if (
        not lead.needs_synapse
        or lead.doings.tested_instinct
        or squad.locked
        or lead.pinned
        or lead.falling_back
    ):
        return None
    armed = any(weapon.is_gun for model in lead.card.models for weapon in model.weapons)
    effects = lead.abilities.at(TURN, has_a_gun=armed)
    instincts = (
        (Condition.LURKING, effects.grants("may lurk")),
        (Condition.FEEDING, effects.grants("may feed")),
    )
    return next(((condition, name) for condition, name in instincts if name), None)


def follow_instinct(play: Play, squad: Squad) -> None:
    """For a squad that begins its turn out of Synapse."""
    if not (instinct := instinct_of(squad)):
        return
    condition, name = instinct
    squad.note(tested_instinct=True)
    failure = "feeds on instinct, making for the nearest enemy in sight without shooting"
    if condition is Condition.LURKING:
        failure = "lurks in place, shooting only at the nearest enemy in sight"
    if not take_test(play, squad, FOR_AN_ABILITY, f"is out of Synapse ({name})", ("obeys", failure)):
        squad.gain(condition)


def begin_turn(unit: Unit) -> None:
    """Its own."""
    if Condition.FIRED_TWICE in unit.conditions:
        unit.lose(Condition.FIRED_TWICE)
        unit.gain(Condition.RELOADING)


def end_turn(play: Play, squads: Iterable[Squad], active: int) -> None:
    for squad in squads:
        if squad.has_condition(Condition.ABLAZE):
            _burn(play, squad)
        for unit in squad.units if squad.side == active else ():
            unit.lose(*UNTIL_ITS_TURN_ENDS)
            for member in unit.members if unit.known.at(RECOVERY) else ():
                _heal(play, member)


def _burn(play: Play, squad: Squad) -> None:
    face = play.d6()
    hits = play.d3() if face >= _BURNS_ON else 0
    result = counted(hits, "hit") + " on a D3" if hits else "The fire goes out"
    text = f"{squad.label} is ablaze, and burns on a {_BURNS_ON}+: {face}. {result}."
    story = stories.act(squad, "burns" if hits else "is no longer ablaze")
    play.tell(FOR_AN_ABILITY, text, side=squad.side, needed=_BURNS_ON, story=story)
    if wounds := roll_to_wound(play, other(squad.side), "The fire", _FLAMES, hits, squad.toughness):
        text = f"{squad.label}: {counted(len(wounds), 'wound')} from the fire,"
        take_wounds(play, squad, wounds).tell(play, FOR_AN_ABILITY, squad, text)
    for unit in () if hits else squad.units:
        unit.lose(Condition.ABLAZE)


def _heal(play: Play, member: Member) -> None:
    effects, lost, unit = member.abilities.at(RECOVERY), member.card.w - member.figure.wounds, member.unit
    if not (lost and (needed := lowest(effects, "heals on"))):
        return
    dice = lost if effects.grants("a die for each wound") else 1
    _, healed, rolled = TargetRoll(needed).roll(play, unit.side, dice)
    member.figure.wounds += sum(healed)
    who = f"{unit.id} {member.card.name} ({', '.join(effects.names)})"
    text = f"{who} heals on {rolled}. It regains {counted(sum(healed), 'wound')}."
    story = Story.act(who, f"regains {counted(sum(healed), 'wound')}") if any(healed) else UNTOLD
    play.tell(FOR_AN_ABILITY, text, side=unit.side, needed=needed, story=story)
