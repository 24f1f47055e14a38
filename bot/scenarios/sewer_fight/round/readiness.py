"""Whether a squad may be given an order at all."""

from bot.engine import Mode
from bot.refusal import Refusal
from bot.scenarios.sewer_fight.board.places import station_of
from bot.scenarios.sewer_fight.model.state import Battle, DoorState, Station
from bot.systems.wh40k.model.units import Presence, Squad
from bot.systems.wh40k.round.movement import may_charge_at, why_no_charge
from bot.systems.wh40k.round.readiness import why_idle


def fielded(battle: Battle, id: str) -> Squad:
    """A squad that is in the sewer. On the board it must also belong to the side whose turn it is."""
    squad = battle.squad(id)
    if squad.lead.presence is not Presence.FIELD:
        raise Refusal(f"{squad.label} is {squad.lead.presence}. Choose a unit that is in the sewer.")
    if battle.mode is Mode.BOARD and squad.side != battle.active:
        raise Refusal(f"{squad.label} belongs to the other side. Choose one of your own units.")
    return squad


def forbid(squad: Squad, reason: str | None, action: str, rule: str | None = None) -> None:
    if reason:
        raise Refusal(f"{squad.label} {reason}, so it cannot {action}.", rule)


def check_doors(battle: Battle, *parties: Squad) -> None:
    """SF-17: no shot or charge passes a locked door. Typed numbers stand in no station."""
    for party in parties:
        station = station_of(battle, battle.units[party.id]) if party.id in battle.units else None
        if station and station.door is DoorState.LOCKED:
            raise Refusal(
                f"The locked door of {station.name} is in the way. Open it or break it first.", "SF-17"
            )


def check_free(squad: Squad, action: str) -> None:
    forbid(squad, why_idle(squad), action, "SF-9" if squad.lead.doings.busy else None)


def check_target(target: Squad) -> None:
    forbid(target, "is locked in combat" if target.locked else None, "be shot at")


def why_not_enter(squad: Squad, station: Station) -> Refusal | None:
    if squad.has_monster:
        return Refusal(f"{squad.label} is a monstrous creature, and may not enter a station.", "SF-20")
    if station.door is DoorState.LOCKED:
        return Refusal(f"The door of {station.name} is locked. Open it or break it first.", "SF-17")
    return None


def check_charge(squad: Squad, target: Squad) -> None:
    """All that forbids a charge but the distance."""
    check_free(squad, "charge")
    forbid(squad, why_no_charge(squad), "charge", "40K-CHARGE")
    if not may_charge_at(squad, (unit.id for unit in target.units)):
        forbid(squad, "shot at something else this turn", f"charge {target.label}", "40K-CHARGE")
