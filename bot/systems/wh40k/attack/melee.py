"""An assault, from the charge to the result. A board or a table says who strikes, and moves who flees."""

from collections.abc import Callable, Collection, Sequence

from bot.engine import Play, Story
from bot.systems.wh40k.attack import morale
from bot.systems.wh40k.attack.blows import blunts_a_charge
from bot.systems.wh40k.attack.melee_dice import Round
from bot.systems.wh40k.attack.morale import MoraleFactors
from bot.systems.wh40k.attack.wounds import initiative_test
from bot.systems.wh40k.model.conditions import Condition
from bot.systems.wh40k.model.tables import shown
from bot.systems.wh40k.model.units import ChargeKind, Squad, Unit, squads_of


def stands(play: Play, squad: Squad, nerve: MoraleFactors) -> bool:
    """A squad that is charged while falling back must regroup on the spot."""
    if not squad.lead.falling_back or morale.regroups(play, squad, nerve):
        return True
    morale.destroy(play, squad, "40K-REGROUP", f"{squad.label} is caught running, and destroyed.")
    return False


def alert(foes: Sequence[Squad], just_charged: Collection[str]) -> list[Squad]:
    """Those who see a charge coming: not pinned, and not locked before this turn."""
    return [foe for foe in foes if not foe.lead.pinned and (not foe.locked or foe.id in just_charged)]


def charge_home(squad: Squad, alert: Sequence[Squad], *, rough: bool) -> None:
    """Only foes who see it coming make terrain or defensive grenades count."""
    blunted = any(map(blunts_a_charge, alert))
    slowed = alert and (rough or squad.always_in_terrain)
    squad.note(charge_spent=True)
    for unit in squad.units:
        unit.charge, unit.blunted = ChargeKind.SLOWED if slowed else ChargeKind.CLEAN, blunted
    for foe in alert:
        foe.gain(Condition.MET_A_CHARGE)


def breaks_off(play: Play, squad: Squad) -> int | None:
    """The inches that it may go, if it passes the test to leave its combat."""
    name = squad.lead.moving.grants("breaks off")
    if not initiative_test(play, squad, "40K-ABILITIES", f"break off ({name})"):
        return None
    faces = play.roll(3)
    text = f'{squad.label} rolls {shown(faces)}, and may leave the combat by up to {sum(faces)}".'
    story = Story.act(squad.label, f'may leave the combat by up to {sum(faces)}"')
    play.tell("40K-ABILITIES", text, side=squad.side, story=story)
    return sum(faces)


def conclude(
    play: Play,
    round: Round,
    units: Sequence[Unit],
    nerve_of: Callable[[Squad], MoraleFactors],
    fall_back: Callable[[Squad], None],
    *,
    may_flee: bool = True,
) -> list[Squad]:
    """The result of a round whose blows have all been struck. Returns the squads that stay."""
    locked = squads_of(unit for unit in units if unit.combat is not None)
    for squad in morale.combat_result(play, round, locked, nerve_of, may_flee=may_flee):
        fall_back(squad)
    for unit in units:
        unit.end_round()
        unit.doings.scored_early = None
        unit.forget_losses()
    stayed = squads_of(unit for unit in units if not unit.falling_back)
    for squad in stayed:
        squad.note(moved=True)
    return stayed
