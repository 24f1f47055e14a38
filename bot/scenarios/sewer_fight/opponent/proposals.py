"""A turn's plans, found by letting the opponent play the army on a copy. No attack is counted on."""

from collections.abc import Sequence
from enum import IntEnum

from bot.dice.sources import RandomDice
from bot.engine import Order, Plan, Play, Side
from bot.engine.copying import working_copy
from bot.engine.plans import PlanStep
from bot.opponent import Level
from bot.opponent.planner import BestDice, no_whims
from bot.scenarios.sewer_fight import RULES
from bot.scenarios.sewer_fight.attack.shooting import guns_of
from bot.scenarios.sewer_fight.board.place_names import rank_name
from bot.scenarios.sewer_fight.board.places import inside
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.model import orders as kinds
from bot.scenarios.sewer_fight.model.state import Battle, DoorState, Phase
from bot.scenarios.sewer_fight.opponent import choose
from bot.scenarios.sewer_fight.round import movement
from bot.scenarios.sewer_fight.round.plans import coming_round
from bot.scenarios.sewer_fight.round.sequence import ACTION_PHASES, ready_for_turn
from bot.scenarios.sewer_fight.round.setup import SIDE_LETTERS
from bot.systems.wh40k.model.units import Squad
from bot.systems.wh40k.round.movement import rides

_MOST_PLANS = 24  # with the army's own, one menu
ARMY = tuple(f"Army {letter}" for letter in SIDE_LETTERS)  # the piece of a plan for a whole side


class Stage(IntEnum):
    """The tens give the phase."""

    GATHER = 0
    MOVE = 1
    ALL_MOVE = 2
    FLOOD = 3
    CRY = 10
    SHOOT = 11
    LOCK = 12
    ALL_SHOOT = 13
    CHARGE = 20


def phase_of(step: PlanStep) -> int:
    return step.stage // 10


def advise(battle: Battle, orders: Sequence[Order]) -> Order | None:
    """None if it would rather give none of them."""
    order = choose(battle, [kinds.NextPhase(), *orders], Level.NORMAL, no_whims()) if orders else None
    return None if order == kinds.NextPhase() else order


def _step(order: Order, stage: Stage, words: str, **more: object) -> PlanStep:
    fields = order.model_dump(mode="json", exclude_defaults=True) | {"kind": order.kind}
    return PlanStep.model_validate({"order": fields, "stage": stage, "words": words, **more})


def any_shot(squad: Squad) -> list[PlanStep]:
    shot = kinds.Shoot(unit=squad.id, target="")
    return [_step(shot, Stage.SHOOT, "shoot if there is a target", brief="shoot", any_target=True)] * bool(
        guns_of(squad)
    )


def any_charge(squad: Squad) -> PlanStep:
    return _step(
        kinds.Charge(unit=squad.id, target=""), Stage.CHARGE, "charge if it is wise", any_target=True
    )


def step_for(board: Board, order: Order, *, named: bool = False) -> PlanStep:
    """An attack is on the best target, unless its target is to be `named`."""
    battle, points = board.battle, board.tunnels.points
    moving = battle.phase is Phase.MOVE
    match order:
        case kinds.Move() | kinds.Run():
            march, squad = movement.preview(board, order), battle.squad(order.unit)
            route = next(route for _, route in march.routes if len(route) > 1)
            verb = "run up to" if isinstance(order, kinds.Run) else "boost" if order.boost else "move"
            words = f'{verb} {march.inches}" {movement.destination_words(battle, march)}'
            if march.crossing(board.obstacles) and isinstance(order, kinds.Move):
                words += " [⚠ dangerous terrain]" if rides(squad) else ", if the terrain allows"
            stage = Stage.MOVE if isinstance(order, kinds.Move) else Stage.SHOOT
            brief = "" if "⚠" in words else f'{verb.split()[0]} {march.inches}"'
            return _step(order, stage, words, brief=brief, path=[points[rank] for rank in route])
        case kinds.Shoot() | kinds.Charge():
            verb, stage = (
                ("shoot", Stage.SHOOT) if isinstance(order, kinds.Shoot) else ("charge", Stage.CHARGE)
            )
            own, theirs = board.ranks[battle.squad(order.unit).id], board.ranks[order.target]
            ends = min(
                ((a, b) for a in own for b in theirs), key=lambda ab: board.tunnels.distances(ab[0])[ab[1]]
            )
            words = f"{verb} {order.target}" if named else f"{verb} the best target (now {order.target})"
            if named and isinstance(order, kinds.Shoot):
                words += " twice, and not next turn" * order.twice + " and stay free to charge" * order.light
                words += f", and {order.aside} with one model" * bool(order.aside)
            path = [points[rank] for rank in ends]
            brief = "" if named else f"{verb} {order.target}"
            return _step(order, stage, words, brief=brief, any_target=not named, path=path, attack=True)
        case kinds.AttackDoor():
            verb, stage = ("break down", Stage.CHARGE) if order.melee else ("shoot at", Stage.SHOOT)
            return _step(order, stage, f"{verb} the door of station {order.station}")
        case kinds.Flood() | kinds.SealAndFlood():
            lock = "lock the door and " * isinstance(order, kinds.SealAndFlood)
            words = f"{lock}work station {order.station}'s controls, if that still pays"
            return _step(order, Stage.FLOOD, words, brief=f"work station {order.station}", any_target=True)
        case kinds.SetDoor():
            verb, stage = ("lock", Stage.LOCK) if order.door is DoorState.LOCKED else ("unlock", Stage.GATHER)
            return _step(order, stage, f"{verb} station {order.station}")
        case kinds.Deploy():
            return _step(order, Stage.MOVE, f"arrive at {rank_name(battle, order.at)}")
        case kinds.Join():
            return _step(order, Stage.GATHER, f"join {order.host}")
        case kinds.WarCry():
            return _step(order, Stage.CRY, "raise the war cry")
    words = "every unit not named here advances" if moving else "they fire or run on"
    return _step(order, Stage.ALL_MOVE if moving else Stage.ALL_SHOOT, words)


def _piece_of(battle: Battle, order: Order) -> str:
    """Whose plan an order of the active side's belongs to."""
    if isinstance(order, kinds.UnitOrder):
        return order.unit
    occupants = inside(battle, battle.station(order.station)) if isinstance(order, kinds.SetDoor) else []
    own = (battle.squad(unit.id).id for unit in occupants if unit.side == battle.active)
    return next(own, ARMY[battle.active])


def at_its_turn(battle: Battle, side: Side) -> Battle:
    """A copy in the side's own turn: this one, or else its next."""
    trial = working_copy(battle)
    trial.steps = []
    if side != battle.active or battle.phase not in ACTION_PHASES:
        trial.round = coming_round(battle, side, Phase.MOVE)
        ready_for_turn(trial, side)
    return trial


def _rehearse(battle: Battle, order: Order) -> None:
    """A volley is only noted as fired."""
    if isinstance(order, kinds.Shoot | kinds.AttackDoor):
        after = working_copy(battle)
        RULES.apply(after, order, Play(RandomDice(no_whims())))
        for unit in battle.squad(order.unit).units:
            unit.doings = after.units[unit.id].doings
    else:
        RULES.apply(battle, order, Play(BestDice()))


def whole_turn(battle: Battle, side: Side) -> list[Plan]:
    trial = at_its_turn(battle, side)
    steps: dict[str, list[PlanStep]] = {}
    can_still_shoot = trial.phase is not Phase.ASSAULT
    for phase in ACTION_PHASES[ACTION_PHASES.index(trial.phase) :]:
        trial.phase = phase
        offered, given = RULES.legal(trial), list[Order]()
        while order := advise(trial, [o for o in offered[1:] if o not in given and _fits(trial, steps, o)]):
            piece = _piece_of(trial, order)
            steps.setdefault(piece, []).append(step_for(Board(trial), order))
            given.append(order)
            if trial.phase is Phase.ASSAULT:
                given += [other for other in offered if _piece_of(trial, other) == piece]
            elif trial.phase is Phase.SHOOT and isinstance(order, kinds.PressOn):
                break
            else:
                _rehearse(trial, order)
                if trial.result or trial.steps:
                    break
                offered = RULES.legal(trial)
        trial.steps, trial.result = [], None
    pressing_on = any(step.stage in (Stage.ALL_MOVE, Stage.ALL_SHOOT) for step in steps.get(ARMY[side], ()))
    for squad in trial.squads(side):
        if squad.id in steps or not (pressing_on or len(steps) >= _MOST_PLANS):
            own = steps.setdefault(squad.id, [])
            busy = any(Stage.FLOOD <= step.stage <= Stage.LOCK for step in own) or squad.locked
            own += any_shot(squad) if can_still_shoot and not busy and not squad.lead.doings.fired else []
    return [
        Plan(piece=piece, round=trial.round, steps=sorted(own, key=lambda step: step.stage))
        for piece, own in steps.items()
    ]


def _fits(battle: Battle, steps: dict[str, list[PlanStep]], order: Order) -> bool:
    return len(steps) < _MOST_PLANS or _piece_of(battle, order) in (*steps, *ARMY)
