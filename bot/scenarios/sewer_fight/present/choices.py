"""Units and orders as lines of a menu, each order with what it needs and what it should do."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine import Order, other
from bot.present.panels import Choice, Page
from bot.scenarios.sewer_fight import doors, stations
from bot.scenarios.sewer_fight.attack import charges, shooting
from bot.scenarios.sewer_fight.attack.charge_fire import stood_ready
from bot.scenarios.sewer_fight.board.formation import head_for
from bot.scenarios.sewer_fight.board.place_names import rank_name
from bot.scenarios.sewer_fight.board.places import AT_THE_ENTRY
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.board.sewer_map import compass_name, heading
from bot.scenarios.sewer_fight.board.sight import screen_words
from bot.scenarios.sewer_fight.model import orders
from bot.scenarios.sewer_fight.model.state import Battle, DoorState
from bot.scenarios.sewer_fight.present.prospects import Prospect, harm_words
from bot.scenarios.sewer_fight.present.words import flood_odds, named, situation, strength
from bot.scenarios.sewer_fight.round import movement, war_cry
from bot.systems.wh40k.attack.morale import ability_test_chance
from bot.systems.wh40k.attack.odds import NOT_IN_A_VOLLEY, NOT_IN_AN_ASSAULT, blood_chance
from bot.systems.wh40k.attack.shooting_dice import pooled
from bot.systems.wh40k.attack.wounds import best_save, own_cover
from bot.systems.wh40k.model.units import Squad, Unit
from bot.systems.wh40k.round.movement import rides, run_chance, terrain_chance
from bot.wording import bracketed, counted, percent

UNIT_PAGE = "unit:"
MENU_LENGTH = 25
_LIKELY = 0.75


def unit_page(battle: Battle, unit: Unit) -> Choice:
    return Choice(f"{named(unit)} {strength(unit)}", Page(UNIT_PAGE + unit.id), situation(battle, unit))


def goal_of(order: Order) -> int | None:
    """The rank that an order sends a squad to, if it is that kind of order."""
    if isinstance(order, orders.Deploy):
        return order.at
    return order.to if isinstance(order, orders.Move | orders.Run | orders.Consolidate) else None


def _intent(board: Board, squad: Squad, goal: int) -> str:
    battle, tunnels = board.battle, board.tunnels
    if goal in tunnels.site_of:
        return f"Into {rank_name(battle, goal)}"
    if goal in tunnels.junctions or goal in tunnels.entries:
        return f"To {rank_name(battle, goal)}"
    from_models = [tunnels.distances(rank) for rank in board.ranks[squad.id]]
    behind = min(tunnels.neighbours[goal], key=lambda rank: min(inches[rank] for inches in from_models))
    way, pipe = compass_name(heading(tunnels.points[behind], tunnels.points[goal])), rank_name(battle, goal)
    if any(near in board.obstacles and near != behind for near in tunnels.neighbours[goal]):
        return f"Behind the {battle.theme.obstacle}, {pipe}"
    return f"{way.capitalize()} along {pipe}"


def _distances(board: Board, squad: Squad, goal: int) -> list[str]:
    """How far the spot is from the nearest enemy, the nearest station and the enemy's entry."""
    battle, tunnels = board.battle, board.tunnels
    inches, notes = tunnels.distances(goal), []
    if foes := board.held[other(squad.side)]:
        rank = min(foes, key=lambda rank: (inches[rank], rank))
        notes.append(f'{inches[rank] - 1}" from {board.standing[rank][0].id}')
    if battle.stations and goal not in tunnels.site_of:
        station = min(battle.stations, key=lambda station: inches[tunnels.rooms[station.site][0]])
        notes.append(f'{inches[tunnels.rooms[station.site][0]]}" to {station.name}')
    if battle.terms.victory == "breakthrough":
        left = inches[tunnels.entries[other(squad.side)]]
        notes.append("at their entry" if left <= AT_THE_ENTRY else f'{left}" to their entry')
    return notes


def going(
    board: Board, squad: Squad, order: Order, number: int, there: Prospect | None = None
) -> tuple[Choice, bool]:
    """A numbered spot's line, and whether dice may keep the squad from getting there."""
    battle, goal = board.battle, goal_of(order)
    assert goal is not None
    tactics = list(filter(None, (there.outlook(), there.danger()))) if there else []
    if isinstance(order, orders.Deploy):
        where, tunnels = rank_name(battle, goal), board.tunnels
        if where == battle.pipe_name(tunnels.pipe_of(goal)):
            where += f', {tunnels.distances(goal)[tunnels.entries[squad.side]]}" from your entry'
        what = "Manhole, " if squad.lead.deep_striking and goal in board.tunnels.manholes else ""
        return Choice(
            f"{number}. {what}{where[0].upper()}{where[1:]}",
            order,
            " · ".join(tactics + _distances(board, squad, goal)),
        ), False
    label, notes, risky = _intent(board, squad, goal), [], False
    if isinstance(order, orders.Move | orders.Run):
        march = movement.preview(board, order)
        needed = min(6, march.inches)
        notes = [f'{march.inches}"']
        if isinstance(order, orders.Run):
            label = f"Run {label[0].lower()}{label[1:]}"
            notes = [f'needs {needed}" ({percent(run_chance(squad, needed))})']
        elif order.boost:
            label = f"Boost {label[0].lower()}{label[1:]}"
        elif march.crossing(board.obstacles) and rides(squad):
            notes, risky = [f'{march.inches}", dangerous terrain'], True
        elif march.crossing(board.obstacles) or squad.always_in_terrain:
            chance, reach = terrain_chance(squad, needed), f'needs {needed}"'
            risky = chance < _LIKELY
            if march.inches > needed:  # jump infantry, who cross it on foot
                march, reach = head_for(board, squad, goal, needed, board.walls(squad)), f'{needed}" at most'
            notes = [f"terrain, {reach} ({percent(chance)})"]
        goal = march.ends[0]
    return Choice(
        f"{number}. {label}", order, " · ".join(notes + tactics + _distances(board, squad, goal))
    ), risky


def _save_words(target: Squad, save: tuple[int, str]) -> str:
    needed, kind = save
    sources = own_cover(target) if kind == "cover" else ()
    return f"{'save' if kind == 'armour' else kind} {needed}+{bracketed(sources)}"


def _shot(board: Board, order: orders.Shoot) -> Choice:
    battle = board.battle
    squad, target = battle.squad(order.unit), battle.squad(order.target)
    (aimed, shots), *aside = shooting.volleys(board, order)
    victim = aimed.victim
    main = max(pooled(shots), key=lambda pool: sum(shot.shots for shot in pool))[0]
    hit = main.gun.hit.on(target)
    to_hit = f"hit {main.to_hit.needed}+" if main.to_hit else "cannot hit"
    if main.gun.covers_area:
        to_hit = f"covers {main.covered}"
    to_wound, save = hit.needs(victim.toughness), best_save(victim.model, hit.wound, victim.cover)
    numbers = [
        to_hit,
        f"wound {to_wound}+" if to_wound else "cannot wound",
        _save_words(target, save) if save else "no save",
    ]
    effect = f"{harm_words(aimed, shots)}, {percent(blood_chance(shots, victim))} for at least one"
    in_the_open = "Clear, but half hidden" if aimed.view.cover else "Clear"
    sight = screen_words(battle, aimed.view.screen).capitalize() if aimed.view.screen else in_the_open
    label = f"{squad.id} {'snaps at' if order.light else 'shoots'} {named(target.lead)}"
    detail = [sight, ", ".join(numbers), effect, counted(sum(shot.shots for shot in shots), "shot")]
    label += ", can still charge" * order.light + " twice, and not next turn" * order.twice
    for second, its_shots in aside:
        label += f", and {second.target.id} with one model"
        detail = [
            f"{harm_words(aimed, shots)} in {target.id}",
            f"its {its_shots[0].weapon.name}: {harm_words(second, its_shots)} in {second.target.id}",
        ]
    return Choice(label, order, " · ".join(detail))


def _reach(way_in: charges.Approach) -> str:
    if way_in.needs > 1:
        return f'{way_in.inches}" through terrain: needs {way_in.needs}+ ({percent(way_in.chance)})'
    return f'{way_in.inches}"{" through terrain" * way_in.rough}, sure to reach'


def _charge(board: Board, order: orders.Charge) -> Choice:
    squad, target = board.battle.squad(order.unit), board.battle.squad(order.target)
    way_in = charges.approach_to(board, squad, target)
    assert way_in
    dealt, taken = charges.forecast(board, way_in, target)
    notes = [_reach(way_in), f"deals ~{dealt:.1f} wounds, takes ~{taken:.1f}"]
    notes += ["they may shoot first (SF-7)"] * stood_ready(board.battle, target)
    return Choice(f"{squad.id} charges {named(target.lead)}", order, " · ".join(notes))


def _door_attack(board: Board, order: orders.AttackDoor) -> Choice:
    squad, station = board.battle.squad(order.unit), board.battle.station(order.station)
    battering, way_in = (
        doors.rush_at(board, squad, station)
        if order.melee
        else (doors.volley_at(board, squad, station)[0], None)
    )
    notes = [
        f"AV {doors.DOOR_ARMOUR}: breaks it {percent(battering.chance)}",
        *([_reach(way_in)] if way_in else []),
    ]
    return Choice(
        f"{squad.id} {'charges' if order.melee else 'shoots'} the door of {station.name}",
        order,
        " · ".join(notes),
    )


def _war_cry(board: Board, order: orders.WarCry) -> Choice:
    runs = (
        f"{squad.id} {percent(run_chance(squad, inches))}" for squad, inches in war_cry.runs_needed(board)
    )
    detail = f"Once a game. A 1 to run costs a wound. To run into charge range: {', '.join(runs)}"
    return replace(plain(board.battle, order), detail=detail)


def plain(battle: Battle, order: Order) -> Choice:
    """The orders that need no measuring, in either mode."""
    match order:
        case orders.Flood() | orders.SealAndFlood():
            station = battle.station(order.station)
            verb = "tries a flood:" if isinstance(order, orders.Flood) else "locks, tries a flood:"
            pipes = stations.feeds(battle, station)
            where = battle.pipe_name(pipes[0]) if len(pipes) == 1 else f"one of {len(pipes)} pipes"
            odds = flood_odds(battle, station, locking=isinstance(order, orders.SealAndFlood))
            detail = f"{odds} · in {where}"
            return Choice(f"{order.unit} {verb} {station.name}", order, detail)
        case orders.SetDoor(door=DoorState.BROKEN):
            return Choice(
                f"Station {order.station}: the door is destroyed", order, "If you rolled for it yourselves"
            )
        case orders.SetDoor(door=DoorState.LOCKED):
            return Choice(f"Lock station {order.station}", order, "Free. Keeps out floods, shots and charges")
        case orders.SetDoor():
            return Choice(
                f"Unlock station {order.station}", order, "Free. To move out, shoot out or let friends in"
            )
        case orders.WarCry():
            return Choice(
                f"Call the {war_cry.name_of(battle, battle.active)}",
                order,
                "Once a game. Run and still charge; a 1 to run costs a wound",
            )
        case orders.CheckInstinct():
            chance = percent(ability_test_chance(battle.squad(order.unit)))
            return Choice("Test its instincts", order, f"If it is out of Synapse. It obeys {chance}")
        case orders.Join():
            return Choice(
                f"{order.unit} joins {named(battle.units[order.host])}",
                order,
                "If either has moved, both have",
            )
        case orders.Leave():
            return Choice(
                f"{named(battle.units[order.unit])} leaves the unit", order, "Each then moves alone"
            )
        case orders.Reserve(deep_strike=True):
            return Choice("Deep strike later", order, "At a manhole or entry, from turn 2")
        case orders.Reserve():
            return Choice("Keep in reserve", order, "Walks in from your entry, from turn 2")
    raise AssertionError(f"no words for {order.kind}")


def left_out(offered: Sequence[Order]) -> list[str]:
    """A line to stand over a menu of these orders, saying what its odds do not count."""
    for kind, missing in ((orders.Shoot, NOT_IN_A_VOLLEY), (orders.Charge, NOT_IN_AN_ASSAULT)):
        if any(isinstance(order, kind) for order in offered):
            return [f"Odds omit leaders' saves, {missing}."]
    return []


def choice(board: Board, order: Order) -> Choice:
    match order:
        case orders.Shoot():
            return _shot(board, order)
        case orders.Charge():
            return _charge(board, order)
        case orders.AttackDoor():
            return _door_attack(board, order)
        case orders.WarCry():
            return _war_cry(board, order)
    return plain(board.battle, order)
