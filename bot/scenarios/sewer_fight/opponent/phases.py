"""Its own turn, one squad at a time. None ends the phase."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from bot.engine import Order
from bot.scenarios.sewer_fight import doors
from bot.scenarios.sewer_fight.attack import charges as charging
from bot.scenarios.sewer_fight.attack import shooting as gunfire
from bot.scenarios.sewer_fight.board.formation import head_for
from bot.scenarios.sewer_fight.model.orders import (
    AttackDoor,
    Charge,
    Deploy,
    Flood,
    Join,
    Move,
    PressOn,
    Run,
    SealAndFlood,
    SetDoor,
    Shoot,
    UnitOrder,
    WarCry,
)
from bot.scenarios.sewer_fight.model.state import DoorState, Phase
from bot.scenarios.sewer_fight.opponent import deploying, flooding, jobs
from bot.scenarios.sewer_fight.opponent.assessment import LARGE_ARMY, Assessment
from bot.scenarios.sewer_fight.opponent.outlook import Outlook
from bot.scenarios.sewer_fight.round import movement, war_cry
from bot.scenarios.sewer_fight.round.friendly_fire import friendly_wounds
from bot.systems.wh40k.attack.guns import Shot
from bot.systems.wh40k.attack.odds import volley_harm
from bot.systems.wh40k.attack.shooting import spoils_charge
from bot.systems.wh40k.round.movement import why_no_charge

_RUN = 4  # inches: a run's middling roll
_LEAST_GAIN = 1.0  # an order must beat doing nothing by this many points
_WORTH_THE_DOOR = 5.0  # a shot must promise more than this for a door to be unlocked
_OFTEN_STUCK = 1 / 20  # it shuns a move that the dice would bring to nothing more often than this
_WORTH_A_TRY = 1 / 3  # the same, for a squad that has no surer way on
_WORTH_THE_WATER = 0.5  # a flood must promise more than this, as a station has only two
_WORTH_THE_CRY = 20.0  # the same for a war cry, as an army has only one
_NEXT_TURN = 0.9  # what next turn's volley is worth, beside the same volley now

Kind = TypeVar("Kind", bound=UnitOrder)


def _by_squad(
    survey: Assessment, orders: Sequence[Order], *kinds: type[Kind], most: int | None = None
) -> Iterator[tuple[Outlook, list[Kind]]]:
    """Those nearest their goals go first, and make room for the rest."""
    offered: dict[str, list[Kind]] = {}
    for order in orders:
        if isinstance(order, kinds):
            offered.setdefault(order.unit, []).append(order)
    if not offered or most == 0:
        return
    assigned = jobs.assign(survey)
    squads = [squad for squad in survey.own if squad.id in offered]
    for squad in sorted(squads, key=lambda squad: survey.inches(squad, assigned[squad.id].goal))[:most]:
        yield Outlook(survey, squad, assigned[squad.id]), offered[squad.id]


def _orders_left(survey: Assessment) -> int | None:
    """How many more squads of a large army get an order of their own in this phase."""
    if not survey.is_large:
        return None
    doings = [squad.lead.doings for squad in survey.own]
    moving = survey.battle.phase is Phase.MOVE
    return max(0, LARGE_ARMY - sum(did.move_spent if moving else did.fired or did.ran for did in doings))


def _all_the_rest(survey: Assessment, orders: Sequence[Order]) -> Order | None:
    return PressOn() if survey.is_large and PressOn() in orders else None


def _best(survey: Assessment, scores: Sequence[tuple[Order, float]], idle: float) -> Order | None:
    order, score = max(scores, key=lambda pair: survey.judged(pair[1]), default=(None, idle))
    return order if score > idle + _LEAST_GAIN else None


def movement_phase(survey: Assessment, orders: Sequence[Order]) -> Order | None:
    """Floods come last, when it is known who will be standing in the water."""
    if survey.is_large:
        # Its reserves are set down for it when the phase ends.
        return (
            _unlock(survey, orders)
            or _move(survey, orders)
            or _all_the_rest(survey, orders)
            or _flood(survey, orders)
        )
    return (
        deploying.lead(survey, [order for order in orders if isinstance(order, Join)])
        or _unlock(survey, orders)
        or _move(survey, orders)
        or deploying.place(survey, [order for order in orders if isinstance(order, Deploy)])
        or _flood(survey, orders)
    )


def _doors(orders: Sequence[Order], door: DoorState) -> list[SetDoor]:
    return [order for order in orders if isinstance(order, SetDoor) and order.door is door]


def _occupants(survey: Assessment, door: SetDoor) -> Iterator[Outlook]:
    station, assigned = survey.battle.station(door.station), jobs.assign(survey)
    inside = (squad for squad in survey.own if survey.station_of(squad) is station)
    return (Outlook(survey, squad, assigned[squad.id]) for squad in inside)


def _unlock(survey: Assessment, orders: Sequence[Order]) -> Order | None:
    """Unlock a door for a squad that is needed elsewhere, or has a shot that is worth the risk."""
    for order in _doors(orders, DoorState.OPEN):
        floods = (o for o in orders if isinstance(o, Flood) and o.station == order.station)
        stay = max([_WORTH_THE_DOOR, *(flooding.gain(survey, flood) for flood in floods)])
        for outlook in _occupants(survey.with_open_door(order.station), order):
            if not movement.why_no_move(outlook.squad) and (
                not outlook.at_its_post or _best_volley(outlook) - _safety(outlook) > stay
            ):
                return order
    return None


def _best_volley(outlook: Outlook) -> float:
    shots = gunfire.offers(outlook.board, outlook.squad)
    return max((_volley(outlook, order)[0] for order in shots), default=0)


def _move(survey: Assessment, orders: Sequence[Order]) -> Order | None:
    """Sure moves come first, as they may clear the way for a squad that is hemmed in by its friends."""
    hemmed_in = []
    for outlook, moves in _by_squad(survey, orders, Move, most=_orders_left(survey)):
        stuck = [(move, movement.chance_of_standstill(outlook.board, move)) for move in moves]
        if order := _best_move(outlook, [move for move, chance in stuck if chance <= _OFTEN_STUCK]):
            return order
        if chancy := [move for move, chance in stuck if _OFTEN_STUCK < chance <= _WORTH_A_TRY]:
            hemmed_in.append((outlook, chancy))
    tries = (_best_move(outlook, moves) for outlook, moves in hemmed_in if survey.weights.cooperates)
    return next(filter(None, tries), None)


def _best_move(outlook: Outlook, moves: Sequence[Move]) -> Order | None:
    scores = [(move, _move_worth(outlook, move)) for move in moves]
    return _best(
        outlook.survey, scores, outlook.prospect(outlook.here, still=not outlook.squad.lead.doings.moved)
    )


def _move_worth(outlook: Outlook, move: Move) -> float:
    ranks = Counter(movement.preview(outlook.board, move).ends)
    if move.boost:
        return outlook.stopping(ranks)
    return outlook.prospect(ranks, still=False)


def _flood(survey: Assessment, orders: Sequence[Order]) -> Order | None:
    for outlook, tries in _by_squad(survey, orders, Flood, SealAndFlood):
        order = tries[-1]  # with the door locked, if it can be
        assert isinstance(order, Flood | SealAndFlood)
        here, idle = outlook.here, 0.0 if survey.last_turns else _WORTH_THE_WATER
        if not outlook.board.locked_in(outlook.squad):
            exposed = outlook.danger.unbarred(here) if isinstance(order, SealAndFlood) else 1
            working = outlook.standing - outlook.danger.at(here, still=True) * exposed
            idle = max(idle, outlook.prospect(here, still=True) - working)
        if (gain := flooding.gain(survey, order)) > 0 and survey.judged(gain) > idle:
            return order
    return None


def _safety(outlook: Outlook) -> float:
    """What locking its door would spare it. At the end, a charge that only reaches it costs the station."""
    survey, danger, here = outlook.survey, outlook.danger, outlook.here
    barred = 1 - danger.unbarred(here)
    contest = survey.keeping_bonus * danger.charge_chance(here) if barred and survey.keeping_bonus else 0
    return barred and barred * (outlook.exposure + contest * survey.holds(outlook.squad))


def shooting(survey: Assessment, orders: Sequence[Order]) -> Order | None:
    """Doors are locked last, by those who held their fire and do not mean to charge."""
    if WarCry() in orders and _war_cry_gain(survey, orders) > (0 if survey.last_turns else _WORTH_THE_CRY):
        return WarCry()
    for outlook, offered in _by_squad(survey, orders, Shoot, Run, AttackDoor, most=_orders_left(survey)):
        charges = _charges(outlook)
        scores = [(o, _shooting_worth(outlook, o, charges)) for o in offered if _worth_a_look(outlook, o)]
        if order := _best(survey, scores, max([_safety(outlook), *charges.values()])):
            return order
    for lock in _doors(orders, DoorState.LOCKED) if survey.weights.bars_doors else ():
        if all(
            _safety(o) + o.at_its_post > max(_charges(o).values(), default=0)
            for o in _occupants(survey, lock)
        ):
            return lock
    return _all_the_rest(survey, orders)


def _war_cry_gain(survey: Assessment, orders: Sequence[Order]) -> float:
    """From the charges that only a run would bring within reach."""
    gain = 0.0
    for outlook, _ in _by_squad(survey, orders, Run, most=_orders_left(survey)):
        if war_cry.may_answer(survey.battle, outlook.squad) and not _charges(outlook):
            chances = ((outlook.charge_chance(outlook.here, foe), foe) for foe in survey.at_large)
            worths = [chance * outlook.charge_gain(foe, rough=False) for chance, foe in chances if chance]
            gain += max(0, max(worths) - _best_volley(outlook)) if worths else 0
    return gain


def _charges(outlook: Outlook) -> dict[str, float]:
    """What each charge that it could make from where it stands is worth, doors included, by target."""
    board, squad = outlook.board, outlook.squad
    if why_no_charge(squad):
        return {}
    worths = {order.target: _assault_worth(outlook, order) for order in charging.offers(board, squad)}
    for order in doors.offers(board, squad, melee=True):
        worths[board.battle.station(order.station).name] = _assault_worth(outlook, order)
    return {target: worth for target, worth in worths.items() if worth > 0}


def _volley(outlook: Outlook, order: Shoot) -> tuple[float, Sequence[Shot]]:
    survey = outlook.survey
    gain, fired = _LEAST_GAIN, []
    for aimed, shots in gunfire.volleys(outlook.board, order):
        gain += survey.loss_to_fire(aimed.target, volley_harm(shots, aimed.victim))
        if order.twice and not survey.last_turns:
            gain -= _NEXT_TURN * survey.loss(aimed.target, volley_harm(aimed.shots(), aimed.victim))
        gain -= sum(survey.loss(friend, wounds) for friend, wounds in friendly_wounds(aimed, shots).items())
        fired += shots
    return gain, fired


def _worth_a_look(outlook: Outlook, order: UnitOrder) -> bool:
    """Only danger or a charge is a reason to run anywhere but towards its goal."""
    if not isinstance(order, Run):
        return True
    if outlook.squad.lead.falling_back or not outlook.runs:
        return False
    onward = outlook.to_go({order.to: 1}) < outlook.to_go(outlook.here)
    has_reason = onward or outlook.squad.charges_after_running or outlook.exposure > _LEAST_GAIN
    return has_reason and movement.chance_of_standstill(outlook.board, order) <= _OFTEN_STUCK


def _shooting_worth(outlook: Outlook, order: UnitOrder, charges: Mapping[str, float]) -> float:
    survey, board, squad = outlook.survey, outlook.board, outlook.squad
    if isinstance(order, Run):
        return _run_worth(outlook, order)
    if isinstance(order, AttackDoor):
        station = survey.battle.station(order.station)
        battering = doors.volley_at(board, squad, station)[0]
        worth, shots, target = battering.chance * survey.door_worth, battering.shots, station.name
    else:
        assert isinstance(order, Shoot)
        (worth, shots), target = _volley(outlook, order), order.target
    return worth + (0 if spoils_charge(shots) else charges.get(target, 0))


def _run_worth(outlook: Outlook, run: Run) -> float:
    board, squad, here = outlook.board, outlook.squad, outlook.here
    ranks = Counter(head_for(board, squad, run.to, _RUN, board.walls(squad)).ends)
    worth = (
        outlook.ground(ranks) - outlook.standing + outlook.exposure - outlook.danger.at(ranks, still=False)
    )
    if squad.charges_after_running and not why_no_charge(squad):
        given_up = max(0.0, outlook.standing - outlook.ground(ranks)) * outlook.at_its_post
        for foe in outlook.survey.at_large:
            if (chance := outlook.charge_chance(here, foe)) and outlook.charge_chance(ranks, foe) >= chance:
                closer = board.gap(squad, board.ranks[foe.id]) - min(
                    outlook.survey.inches(foe, r) for r in ranks
                )
                worth = max(worth, chance * outlook.charge_gain(foe, rough=False) + closer - given_up)
    return worth


def assault(survey: Assessment, orders: Sequence[Order]) -> Order | None:
    """The best charge first, since it may fill the pipe."""
    scores = [
        (order, _assault_worth(outlook, order))
        for outlook, offered in _by_squad(survey, orders, Charge, AttackDoor)
        for order in offered
    ]
    return _best(survey, scores, 0)


def _assault_worth(outlook: Outlook, order: UnitOrder) -> float:
    """Compared with standing where it is, to be shot at or charged."""
    survey, board, squad = outlook.survey, outlook.board, outlook.squad
    if isinstance(order, AttackDoor):
        battering, way_in = doors.rush_at(board, squad, survey.battle.station(order.station))
        gain = battering.chance * survey.door_worth
    else:
        assert isinstance(order, Charge)
        foe = survey.battle.squad(order.target)
        way_in = charging.approach_to(board, squad, foe)
        gain = outlook.charge_gain(foe, rough=bool(way_in and way_in.rough))
        gain += outlook.exposure
    assert way_in
    given_up = max(0.0, outlook.standing - outlook.ground(Counter(way_in.march.ends)))
    return way_in.chance * (gain - given_up)
