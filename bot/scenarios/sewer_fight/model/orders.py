"""Sewer Fight's orders. Units are named by id, stations by number and board positions by rank."""

from typing import ClassVar, Literal

from bot.engine import Clearance, Order
from bot.scenarios.sewer_fight.model.state import DoorState, OneSide, Place
from bot.systems.wh40k.model.changes import Cause, UnitChange

Status = Literal["ready", "pinned", "falling back", "locked in combat"]


class UnitOrder(Order):
    unit: str


class FirstTurn(Order):
    kind: Literal["first_turn"] = "first_turn"
    side: OneSide


class Deploy(UnitOrder):
    """Set up, or arrive from reserve, with the leading models in this rank."""

    kind: Literal["deploy"] = "deploy"
    at: int


class DeployAll(Order):
    kind: Literal["deploy_all"] = "deploy_all"


class Reserve(UnitOrder):
    kind: Literal["reserve"] = "reserve"
    deep_strike: bool = False


class Join(UnitOrder):
    kind: Literal["join"] = "join"
    host: str


class Leave(UnitOrder):
    kind: Literal["leave"] = "leave"


class Move(UnitOrder):
    """Head for this rank, and get as near as the move allows."""

    kind: Literal["move"] = "move"
    to: int
    boost: bool = False
    shoot: str | None = None  # the unit that it then fires at, as the Shooting phase begins


class Run(UnitOrder):
    kind: Literal["run"] = "run"
    to: int


class Shoot(UnitOrder):
    kind: Literal["shoot"] = "shoot"
    target: str
    light: bool = False  # only with weapons that leave it free to charge
    twice: bool = False  # with its bolters, giving up its next turn's shooting
    aside: str = ""  # a second target, for one model of a squad that may split its fire


class WarCry(Order):
    """Once a game, for the whole army."""

    kind: Literal["war_cry"] = "war_cry"


class Charge(UnitOrder):
    kind: Literal["charge"] = "charge"
    target: str


class PressOn(Order):
    """Every unit yet to act heads for the enemy's entry, shooting and charging whatever it can.

    Those with a good target for their guns stand still.
    """

    kind: Literal["press_on"] = "press_on"


class ManStations(Order):
    """The same, but troops make for the stations, and those inside one lock up and work the controls."""

    kind: Literal["man_stations"] = "man_stations"


class NextPhase(Order):
    kind: Literal["next_phase"] = "next_phase"


class Flood(UnitOrder):
    kind: Literal["flood"] = "flood"
    station: int


class SealAndFlood(UnitOrder):
    """Lock the door and work the controls, in one press."""

    kind: Literal["seal_and_flood"] = "seal_and_flood"
    station: int


class SetDoor(Order):
    """Lock or open a door. In table mode, also record it as broken."""

    kind: Literal["door"] = "door"
    station: int
    door: DoorState


class AttackDoor(UnitOrder):
    kind: Literal["attack_door"] = "attack_door"
    station: int
    melee: bool = False
    inches: int = 0  # table mode: the range
    clear: bool = True  # table mode: nothing is in the way


class GoToGround(Order):
    kind: Literal["go_to_ground"] = "go_to_ground"
    down: bool


class Allocate(Order):
    """Give the next wounds to this group of models, or with None deal the rest in the usual way."""

    kind: Literal["allocate"] = "allocate"
    group: int | None = None
    count: int = 1


class MeetCharge(UnitOrder):
    kind: Literal["meet_charge"] = "meet_charge"
    shoot: bool


class Consolidate(Order):
    kind: Literal["consolidate"] = "consolidate"
    to: int | None = None


class CallResult(Order):
    """The referee's verdict, where the players set their own victory conditions."""

    clearance: ClassVar[Clearance] = Clearance.REFEREE
    kind: Literal["call_result"] = "call_result"
    winner: OneSide | None


# The rest record what happened on a real table.


class Put(Order):
    """With no place, hold the units in reserve."""

    kind: Literal["put"] = "put"
    units: tuple[str, ...]
    place: Place | None


class Casualties(UnitOrder):
    """Whole models, the rank and file first unless a profile is named; and wounds on one that lives."""

    kind: Literal["casualties"] = "casualties"
    models: int = 0
    wounds: int = 0
    profile: int | None = None


class SetStatus(UnitOrder):
    kind: Literal["status"] = "status"
    status: Status


class ApplyRoll(Order):
    """All that one of the referee's rolls did."""

    kind: Literal["apply_roll"] = "apply_roll"
    changes: tuple[UnitChange, ...]  # for each of the game's units in it; in a combat, the attackers first
    cause: Cause = "other"
    broken_door: int | None = None  # a station


class OldOutcome(UnitOrder):
    """What one of the referee's rolls did to a unit, as release 1.0 kept it behind Apply."""

    kind: Literal["outcome"] = "outcome"
    wounds: tuple[int, ...] = ()  # lost, for each of its model cards in turn
    status: Status | None = None
    modifier_spent: bool = False


class OldOutcomes(Order):
    """The same for several units at once, as after an assault."""

    kind: Literal["outcomes"] = "outcomes"
    each: tuple[OldOutcome, ...]


class CallShot(UnitOrder):
    kind: Literal["call_shot"] = "call_shot"
    target: str
    screen: Literal["obstacle", "unit"] | None = None


class Engage(UnitOrder):
    kind: Literal["engage"] = "engage"
    target: str
    stood_still: bool = False  # the target, in its last turn


class CheckMorale(UnitOrder):
    """For losing a quarter or more to shooting."""

    kind: Literal["check_morale"] = "check_morale"
    synapse: bool = False


class CheckInstinct(UnitOrder):
    """For beginning its turn out of Synapse."""

    kind: Literal["check_instinct"] = "check_instinct"


class CountHeads(Order):
    """How many of each unit's models are in the water, where that is not what their places say."""

    kind: Literal["count_heads"] = "count_heads"
    counts: tuple[tuple[str, int], ...] = ()
    synapse: tuple[str, ...] | None = None  # those within its reach; None leaves it to their places


ORDER_TYPES: tuple[type[Order], ...] = (
    *(FirstTurn, Deploy, DeployAll, Reserve, Join, Leave, Move, Run, Shoot, Charge, NextPhase),
    *(PressOn, ManStations, SealAndFlood, WarCry, CheckInstinct),
    *(Flood, SetDoor, AttackDoor, GoToGround, Allocate, MeetCharge, Consolidate, CallResult),
    *(
        Put,
        Casualties,
        SetStatus,
        ApplyRoll,
        OldOutcome,
        OldOutcomes,
        CallShot,
        Engage,
        CheckMorale,
        CountHeads,
    ),
)
