"""Water control stations: working the controls, the door's lock, and who holds them (SF-9, SF-16, SF-17)."""

from collections.abc import Iterator, Sequence

from bot.engine import Mode, Order, Play, Side, Weight
from bot.refusal import Refusal
from bot.scenarios.sewer_fight.board.places import all_inside, inside
from bot.scenarios.sewer_fight.model.orders import Flood, SealAndFlood, SetDoor
from bot.scenarios.sewer_fight.model.state import Battle, DoorState, FloodTry, Phase, Station
from bot.scenarios.sewer_fight.round.readiness import fielded
from bot.systems.wh40k.model import stories
from bot.systems.wh40k.model.conditions import Condition
from bot.systems.wh40k.model.moments import UNIT
from bot.systems.wh40k.model.units import Squad, Unit
from bot.systems.wh40k.round.readiness import why_idle

FLOOD_ROLLS = (4, 5)  # for a station's first flood and its second


def is_spent(station: Station) -> bool:
    """SF-14: its panel cannot be used again."""
    return station.floods >= len(FLOOD_ROLLS)


def feeds(battle: Battle, station: Station) -> list[int]:
    """The pipes that its next flood could go down (SF-10, SF-12)."""
    if station.floods and station.flooded is not None:
        return [] if is_spent(station) else [station.flooded]
    named = () if battle.terms.feeds_all else battle.sewer.stations[station.site].feeds
    return [number for number, pipe in enumerate(battle.sewer.pipes) if not named or pipe.name in named]


def why_no_flood(battle: Battle, squad: Squad, station: Station) -> Refusal | None:
    doings = squad.lead.doings
    at_controls = [unit for unit in inside(battle, station) if squad.id in (unit.id, unit.joined)]
    if is_spent(station):
        return Refusal(
            f"The panel of {station.name} has flooded twice, and is spent. Try another station.", "SF-14"
        )
    reasons = (
        (not at_controls, f"is not inside {station.name}"),
        (
            squad.side != battle.active,
            f"must wait for its own turn, and this one belongs to {battle.armies[battle.active]}",
        ),
        (
            not any(u.is_scoring or u.is_character for u in at_controls),
            "has no scoring unit or character at the controls",
        ),
        (
            any(declared.station == station.number for declared in battle.tries),
            "must wait, as a flood is already declared there this turn",
        ),
        (squad.lead.falling_back, "is falling back"),
        (bool(why_idle(squad)), why_idle(squad)),
        (
            squad.has_condition(Condition.LURKING) or squad.has_condition(Condition.FEEDING),
            "is ruled by instinct",
        ),
        (
            doings.move_spent or doings.regrouped or doings.fired or doings.charge_spent,
            "has already acted this turn",
        ),
    )
    reason = next((words for applies, words in reasons if applies), None)
    return Refusal(f"{squad.label} cannot work the controls: it {reason}.", "SF-9") if reason else None


def declare_flood(battle: Battle, order: Flood | SealAndFlood, play: Play) -> None:
    squad, station = fielded(battle, order.unit), battle.station(order.station)
    if refusal := why_no_flood(battle, squad, station):
        raise refusal
    if isinstance(order, SealAndFlood):
        set_door(battle, SetDoor(station=station.number, door=DoorState.LOCKED), play)
    squad.note(busy=True)
    battle.tries.append(FloodTry(station=station.number, unit=squad.id))
    needed = FLOOD_ROLLS[station.floods]
    text = (
        f"{squad.label} works the controls of {station.name} and does nothing else this turn. "
        f"The flood comes on a {needed}+ in the End phase."
    )
    trying = f"works the controls of {station.name}, for a flood on {needed}+ at the end of this turn"
    play.tell("SF-9", text, side=squad.side, story=stories.act(squad, trying))


def why_not_door(battle: Battle, station: Station, door: DoorState) -> Refusal | None:
    name, occupants, on_board = station.name, inside(battle, station), battle.mode is Mode.BOARD
    if station.door is DoorState.BROKEN:
        return Refusal(f"The door of {name} is broken for good.", "SF-18")
    if station.door is door:
        return Refusal(f"The door of {name} is already {door}.", "SF-17")
    if door is DoorState.BROKEN:
        return Refusal("Shoot or charge the door to break it.", "SF-18") if on_board else None
    locking = door is DoorState.LOCKED
    reasons = (
        (not occupants, "there is nobody inside"),
        (on_board and any(unit.side != battle.active for unit in occupants), "the other side is inside"),
        (len({unit.side for unit in occupants}) > 1, "both sides are inside"),
        (any(unit.combat is not None for unit in occupants), "those inside are in combat"),
        (
            locking and not all_inside(battle, station),
            "the whole unit must be inside, and the room holds 12 small models",
        ),
        (
            on_board and locking and any(unit.doings.fired for unit in occupants),
            "those inside have just fired through it",
        ),
        (
            on_board and not locking and (station.just_locked or battle.phase is not Phase.MOVE),
            "that must wait for the next Movement phase",
        ),
    )
    if reason := next((words for applies, words in reasons if applies), None):
        return Refusal(
            f"The door of {name} cannot be {'locked' if locking else 'opened'}: {reason}.", "SF-17"
        )
    return None


def set_door(battle: Battle, order: SetDoor, play: Play) -> None:
    station = battle.station(order.station)
    if refusal := why_not_door(battle, station, order.door):
        raise refusal
    if order.door is DoorState.BROKEN:
        break_door(station, f"The door of {station.name} is destroyed, for good.", None, play)
        return
    station.door, station.just_locked = order.door, order.door is DoorState.LOCKED
    squad = battle.squad(inside(battle, station)[0].id)
    verb = "locks" if station.just_locked else "unlocks"
    story = stories.act(squad, f"{verb} {station.name}")
    play.tell("SF-17", f"{squad.label} {verb} the door of {station.name}.", side=squad.side, story=story)


def unlock_to_leave(squad: Squad, station: Station, play: Play) -> None:
    station.door = DoorState.OPEN
    text = f"{squad.label} unlocks the door of {station.name} to get out."
    play.tell("SF-17", text, side=squad.side, story=stories.effect(squad, f"leaves {station.name} unlocked"))


def break_door(station: Station, text: str, side: Side | None, play: Play) -> None:
    station.door = DoorState.BROKEN
    play.tell("SF-18", text, side=side, weight=Weight.HEADLINE)


def flood_offers(battle: Battle) -> Iterator[Flood | SealAndFlood]:
    for station in battle.stations:
        squads = {unit.joined or unit.id for unit in inside(battle, station) if unit.side == battle.active}
        for id in sorted(squads):
            if not why_no_flood(battle, battle.squad(id), station):
                yield Flood(unit=id, station=station.number)
                if not why_not_door(battle, station, DoorState.LOCKED):
                    yield SealAndFlood(unit=id, station=station.number)


def door_offers(battle: Battle) -> Iterator[Order]:
    for station in battle.stations:
        door = DoorState.OPEN if station.door is DoorState.LOCKED else DoorState.LOCKED
        if inside(battle, station) and not why_not_door(battle, station, door):
            yield SetDoor(station=station.number, door=door)


def worth(battle: Battle) -> int:
    """SF-16: each station's share of the points limit."""
    return battle.terms.points // len(battle.stations) if battle.stations else 0


def is_contested(occupants: Sequence[Unit]) -> bool:
    """Both sides are inside, or one is fighting through the doorway (SF-8, SF-16)."""
    present = [unit for unit in occupants if not unit.falling_back]
    return len({unit.side for unit in present}) > 1 or any(unit.combat is not None for unit in present)


def holder(battle: Battle, station: Station) -> Side | None:
    """SF-16: a scoring unit inside, uncontested."""
    occupants = inside(battle, station)
    if is_contested(occupants):
        return _secured_by(battle, occupants)
    return next((unit.side for unit in occupants if unit.is_scoring and not unit.falling_back), None)


def _secured_by(battle: Battle, occupants: Sequence[Unit]) -> Side | None:
    """Who holds a contested station, by an ability that none of those who contest it has."""
    if "secures objectives" not in battle.abilities.switches:
        return None
    combats = {unit.combat for unit in occupants} - {None}
    at_the_door = [unit for unit in battle.units.values() if unit.figures and unit.combat in combats]
    sides = {unit.side for unit in occupants if _secures(unit)}
    rivals = {unit.side for unit in at_the_door if _secures(unit)}
    return sides.pop() if len(sides) == 1 and rivals <= sides else None


def _secures(unit: Unit) -> bool:
    return unit.is_scoring and not unit.falling_back and unit.granted(UNIT, "secures objectives")


def score(battle: Battle, side: Side) -> int:
    return worth(battle) * sum(holder(battle, station) == side for station in battle.stations)
