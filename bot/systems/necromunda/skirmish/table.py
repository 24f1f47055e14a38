"""Table mode: the players move the miniatures and say where they went."""

from collections.abc import Iterator

from bot.engine import SIDES, EndPhase, Order, Play
from bot.engine.names import find
from bot.refusal import Refusal
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.model.battle import Battle, Trace
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.orders import (
    BottleOut,
    Fall,
    FighterChange,
    Measure,
    Pass,
    PassBottleCheck,
    Record,
    UseAbility,
    Withdraw,
)
from bot.systems.necromunda.model.steps import Fleeing, Recording, Stage
from bot.systems.necromunda.round import end_phase, table
from bot.systems.necromunda.round.attempts import attempt_for, perform
from bot.systems.necromunda.skirmish.orders import Place


def place_names(battle: Battle) -> dict[str, str]:
    """All that players may type, and the place that each means."""
    known = {place: place for place in battle.named_places()}
    for feature in battle.features:
        known |= feature.other_names()
    return known


def read_place(battle: Battle, typed: str) -> str:
    return find(typed, place_names(battle), "place")


def _places_for(battle: Battle, fighter: Fighter) -> list[str]:
    found = list(dict.fromkeys(place_names(battle).values()))
    for feature in battle.features:
        found = [place for place in found if feature.has_room(fighter, place)]
    return found


def free_places(battle: Battle, fighter: Fighter) -> list[str]:
    """Where else it could be put."""
    return [place for place in _places_for(battle, fighter) if place != fighter.place]


def has_footing(battle: Battle, fighter: Fighter) -> bool:
    return fighter.place in _places_for(battle, fighter)


def leap_check(battle: Battle, fighter: Fighter, where: str) -> bool | None:
    """Whether the leap from its place to this one takes a check. None if it is a walk."""
    checks = (feature.leap_check(fighter, where) for feature in battle.features)
    return None if fighter.card.boat else next((check for check in checks if check is not None), None)


def out_of_reach(battle: Battle, fighter: Fighter, where: str) -> bool:
    return any(feature.refuse_way(fighter, where) for feature in battle.features)


def may_be_a_step(ground: Ground, fighter: Fighter, where: str) -> bool:
    """Whether the gap is to or from a foothold, and so only the players know its width."""
    return any(foothold.name in (fighter.place, where) for foothold in ground.footholds())


def refuges(battle: Battle, fighter: Fighter) -> list[str]:
    """Where a Broken fighter may run. It never leaps."""
    dry = (where for where in free_places(battle, fighter) if leap_check(battle, fighter, where) is None)
    return [where for where in dry if not out_of_reach(battle, fighter, where)]


def offers(ground: Ground) -> Iterator[Order]:
    battle = ground.battle
    if isinstance(step := battle.steps[-1], Fleeing):
        yield Pass()
        for where in refuges(battle, battle.fighter(step.fighter)):
            yield Place(fighters=(step.fighter,), where=where)
        return
    if not isinstance(battle.steps[-1], Recording):
        yield from table.measurements(ground)
        return
    yield EndPhase()
    for fighter in battle.on_board():
        id, active = fighter.id, fighter.status is Status.ACTIVE
        for where in free_places(battle, fighter):
            walks = leap_check(battle, fighter, where) is None
            if (active or walks) and not out_of_reach(battle, fighter, where):
                yield Place(fighters=(id,), where=where)
        yield from (Record(changes=(change,)) for change in table.usual_changes(fighter))
        yield from (attempt.order for attempt in table.usable_abilities(ground, fighter))
        for feature in ground.features:
            yield from feature.table_offers(fighter)
        for enemy in battle.enemies(fighter):
            felled = (status for status in (Status.INJURED, Status.OUT) if status is not fighter.status)
            yield from (Record(changes=(FighterChange(fighter=id, status=s, by=enemy.id),)) for s in felled)
    for side in SIDES:
        if end_phase.can_withdraw(ground, side):
            yield Withdraw(side=side)
        if end_phase.bottle_is_due(battle, side) and not battle.crews[side].giving_up:
            yield BottleOut(side=side)


def answer(ground: Ground, order: Order, play: Play) -> None:
    battle = ground.battle
    if isinstance(step := battle.steps[-1], Fleeing):
        _take_refuge(ground, battle.fighter(step.fighter), order, play)
        return
    waiting = not isinstance(battle.steps[-1], Recording)
    if waiting and not isinstance(order, Measure) and (battle.in_end_phase or isinstance(order, EndPhase)):
        raise Refusal("A question is waiting for its answer first. /board brings it up.")
    match order:
        case EndPhase():
            battle.steps[-1] = Stage(name="end phase")
        case Measure():
            table.measure(ground, order, play)
        case Record():
            table.record(ground, order, play)
        case Fall():
            table.roll_fall(ground, order, play)
        case UseAbility():
            perform(attempt_for(order, table.usable_abilities(ground, battle.present(order.fighter))), play)
        case Place():
            _place(ground, order, play)
        case Withdraw():
            end_phase.withdraw(ground, order.side, play)
        case PassBottleCheck():
            table.hold(ground, order.side, play)
        case BottleOut():
            table.give_up(ground, order.side, play, rolled=order.rolled)
        case _:
            if not any(feature.carry_out(ground, order, play) for feature in ground.features):
                raise Refusal("That order is for board mode. At a table, record what the miniatures did.")


def _take_refuge(ground: Ground, fighter: Fighter, order: Order, play: Play) -> None:
    battle = ground.battle
    if isinstance(order, Place) and order.fighters == (fighter.id,):
        where = read_place(battle, order.where)
    elif isinstance(order, Pass):
        where = fighter.place
    else:
        raise Refusal(f"First say where {fighter.name} ran to. /board brings the question up.")
    if where == fighter.place:
        play.tell("N-broken", f"{fighter.name} gets no further than {ground.the(where)}.", side=fighter.side)
    elif where in refuges(battle, fighter):
        _place(ground, Place(fighters=(fighter.id,), where=where), play)
    else:
        raise Refusal(f"{fighter.name} is Broken, and runs only where it can walk. Pick again.", "N-broken")
    battle.steps.pop()


def _place(ground: Ground, order: Place, play: Play) -> None:
    battle = ground.battle
    where = read_place(battle, order.where)
    fighters = [battle.present(id) for id in dict.fromkeys(order.fighters)]
    if len(fighters) > 1 and any(foothold.name == where for foothold in ground.footholds()):
        raise Refusal(f"{where.capitalize()} carries only one fighter.", ground.water.leap_rule)
    for fighter in fighters:
        _check_way(ground, fighter, where, step=order.step)
    for fighter in fighters:
        checked = leap_check(battle, fighter, where)
        if checked is None:
            rule = next((feature.rule for feature in ground.features if where in feature.places()), "N-move")
            play.tell(rule, f"{fighter.name} moves to {ground.the(where)}.", side=fighter.side)
        elif not ground.water.leap(ground, fighter, where, checked and not order.step, play):
            continue
        battle.begin_traces(fighter.side)
        battle.traces.append(Trace(kind="move", points=(fighter.at,), who=fighter.id, place=fighter.place))
        fighter.place, fighter.moved = where, True
        if not order.onward:
            for feature in ground.features:
                feature.activation_ends(ground, fighter, play)


def _check_way(ground: Ground, fighter: Fighter, where: str, *, step: bool) -> None:
    if where == fighter.place:
        raise Refusal(f"{fighter.name} is already there: {ground.the(where)}. Nothing was changed.")
    for feature in ground.features:
        if refusal := feature.refuse_way(fighter, where):
            raise refusal
    if leap_check(ground.battle, fighter, where) is None:
        return
    if fighter.status is not Status.ACTIVE:
        text = f"{fighter.name} is {fighter.status}, and cannot leap. Record it as Active first."
        raise Refusal(text, ground.water.leap_rule)
    if step and not may_be_a_step(ground, fighter, where):
        raise Refusal(
            "That gap is wider than any base, so it is a leap and not a step.", ground.water.leap_rule
        )
