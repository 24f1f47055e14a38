"""Queued orders. Each is for one phase of its owner's coming turn, and its key names that turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.engine import Intent, Mode, Order, Plan, Side, other
from bot.refusal import Refusal
from bot.scenarios.sewer_fight.board.places import station_of
from bot.scenarios.sewer_fight.board.positions import Board, ranks_of
from bot.scenarios.sewer_fight.board.ranks import FAR
from bot.scenarios.sewer_fight.floods import expected_toll
from bot.scenarios.sewer_fight.model.orders import Deploy, Flood, NextPhase, PressOn, SetDoor
from bot.scenarios.sewer_fight.model.state import Battle, DoorState, Phase
from bot.scenarios.sewer_fight.round import army_orders, best_orders
from bot.scenarios.sewer_fight.round.deployment import DeploymentArea
from bot.scenarios.sewer_fight.round.sequence import ACTION_PHASES
from bot.scenarios.sewer_fight.stations import why_no_flood, why_not_door
from bot.systems.wh40k.model.units import Presence, Squad

_NAMED_ENEMIES = 3
_ENEMY_ENTRY, _ANY = "entry", "any"
_PHASE_OF = {
    **dict.fromkeys(("move", "hold", "flood", "lock", "all-move", "end-move"), Phase.MOVE),
    **dict.fromkeys(("shoot", "run", "all-shoot", "end-shoot"), Phase.SHOOT),
    **dict.fromkeys(("charge", "all-charge", "end-assault"), Phase.ASSAULT),
}
_FAILURES = {
    "move": "could not move that way, or found it blocked",
    "run": "could not run that way, or found it blocked",
    "flood": "could not work any controls, or would have flooded only its own side",
    "lock": "could not lock any door",
    "shoot": "had no such shot",
    "charge": "had no such charge",
}
_LATER = (Phase.FIGHT, Phase.END, Phase.VERDICT)


@dataclass(frozen=True)
class QueuedChoice:
    """A queued order's first choice, or its second."""

    round: int
    verb: str
    object: str

    @classmethod
    def of(cls, key: str) -> "QueuedChoice":
        round, verb, what = key.split(":")
        return cls(int(round), verb, what)

    @property
    def when(self) -> tuple[int, int]:
        return self.round, ACTION_PHASES.index(_PHASE_OF[self.verb])


def coming_round(battle: Battle, side: Side, phase: Phase) -> int:
    """The game turn in which this side next plays this phase."""
    if side != battle.active or not battle.round:
        return max(1, battle.round + (side == battle.first))
    passed = battle.phase in _LATER or ACTION_PHASES.index(battle.phase) > ACTION_PHASES.index(phase)
    return battle.round + passed


def intents(battle: Battle, piece: str) -> list[Intent]:
    unit = battle.unit(piece)
    if battle.mode is Mode.TABLE or not unit.figures:
        return []
    inches = battle.tunnels.spread(ranks_of(unit))
    enemies = sorted(
        battle.squads(other(unit.side)), key=lambda foe: min(inches.get(r, FAR) for r in ranks_of(foe.lead))
    )
    targets = {foe.id: foe.label for foe in enemies[:_NAMED_ENEMIES]}
    goals = {
        _ENEMY_ENTRY: "the enemy's entry",
        **{str(station.number): station.name for station in battle.stations},
    }
    choices = [("move", goal, f"Move towards {name}") for goal, name in goals.items()]
    choices += [("hold", "", "Stand still")]
    if battle.stations and not unit.is_monster:
        choices += [("lock", "", "Lock its station's door")]
        choices += [("flood", "", "Work its station's controls")] * (unit.is_scoring or unit.is_character)
    choices += [
        ("all-move", "", "All the rest advance, and end the phase"),
        ("end-move", "", "End my Movement phase"),
    ]
    choices += [("shoot", id, f"Shoot {name}") for id, name in {_ANY: "the best target", **targets}.items()]
    choices += [("run", goal, f"Run towards {name}") for goal, name in goals.items()]
    choices += [
        ("all-shoot", "", "All the rest fire or run on, and end the phase"),
        ("end-shoot", "", "End my Shooting phase"),
    ]
    choices += [
        ("charge", id, f"Charge {name}") for id, name in {_ANY: "the nearest enemy", **targets}.items()
    ]
    choices += [
        ("all-charge", "", "All the rest charge, and end the phase"),
        ("end-assault", "", "End my Assault phase"),
    ]
    return [
        Intent(f"{coming_round(battle, unit.side, _PHASE_OF[verb])}:{verb}:{what}", label)
        for verb, what, label in choices
    ]


def _now(battle: Battle) -> tuple[int, int]:
    return battle.round, ACTION_PHASES.index(battle.phase)


def _choices(plan: Plan) -> list[QueuedChoice]:
    return [QueuedChoice.of(key) for key in (plan.first, plan.otherwise) if key]


def is_due(battle: Battle, plan: Plan) -> bool:
    """Due when one of its choices can be met, or when the phase of its last has come or gone."""
    if battle.steps or battle.phase not in ACTION_PHASES:
        return False
    choices = _choices(plan)
    return max(choice.when for choice in choices) <= _now(battle) or _first_met(battle, plan) is not None


def follow(battle: Battle, plan: Plan) -> Iterator[Order]:
    orders, began = _first_met(battle, plan), (battle.round, battle.active, battle.phase)
    verbs = [choice.verb for choice in _choices(plan)]
    if orders is None and all(verb in _FAILURES for verb in verbs):
        unit = battle.unit(plan.piece)
        why = (
            " and ".join(dict.fromkeys(_FAILURES[verb] for verb in verbs))
            if unit.figures
            else "had been destroyed"
        )
        raise Refusal(f"When the time came, {unit.label} {why}.")
    for order in orders or ():
        # The phase may have ended by itself, or a question may have come up.
        if (battle.round, battle.active, battle.phase) == began and not battle.steps:
            yield order


def _first_met(battle: Battle, plan: Plan) -> Sequence[Order] | None:
    for choice in _choices(plan):
        if choice.when > _now(battle):
            return None
        if choice.when == _now(battle) and (orders := _orders_for(battle, plan.piece, choice)) is not None:
            return orders
    return None


def _orders_for(battle: Battle, piece: str, choice: QueuedChoice) -> Sequence[Order] | None:
    if choice.verb.startswith(("all", "end")):
        everyone = choice.verb.startswith("all") and PressOn() in army_orders.offers(Board(battle))
        return [PressOn(), NextPhase()] if everyone else [NextPhase()]
    if not battle.unit(piece).figures:
        return None
    board, squad = Board(battle), battle.squad(piece)
    station = station_of(battle, squad.lead)
    if choice.verb == "hold" or (choice.verb == "lock" and station and station.door is DoorState.LOCKED):
        return []
    order: Order | None = None
    if squad.lead.presence is Presence.ARRIVING and choice.verb == "move":
        inches = board.tunnels.distances(_goal(battle, squad, choice))
        spots = sorted(DeploymentArea(board, squad).spots(), key=inches.__getitem__)
        order = Deploy(unit=squad.id, at=spots[0]) if spots else None
    elif squad.lead.presence is not Presence.FIELD:
        return None
    elif choice.verb in ("move", "run"):
        order = best_orders.towards(board, squad, goal := _goal(battle, squad, choice))
        there = goal in board.ranks[squad.id] or (station and str(station.number) == choice.object)
        if there and not order:
            return []
    elif choice.verb in ("shoot", "charge"):
        named = (
            None if choice.object == _ANY else lambda foe: any(unit.id == choice.object for unit in foe.units)
        )
        order = (best_orders.best_shot if choice.verb == "shoot" else best_orders.nearest_charge)(
            board, squad, named
        )
    elif station and choice.verb == "flood" and not why_no_flood(battle, squad, station):
        toll = expected_toll(battle, station)
        if toll[other(squad.side)] or not toll[squad.side]:
            order = Flood(unit=squad.id, station=station.number)
    elif station and choice.verb == "lock" and not why_not_door(battle, station, DoorState.LOCKED):
        order = SetDoor(station=station.number, door=DoorState.LOCKED)
    return [order] if order else None


def _goal(battle: Battle, squad: Squad, choice: QueuedChoice) -> int:
    if choice.object == _ENEMY_ENTRY:
        return battle.tunnels.entries[other(squad.side)]
    return battle.tunnels.rooms[battle.station(int(choice.object)).site][-1]
