"""The board, the crews and their deployment."""

from collections.abc import Iterator
from itertools import chain
from math import dist
from typing import get_args

from bot.engine import SIDES, Order, Play, Side, Story, Weight, other
from bot.engine.names import tidy
from bot.refusal import Refusal
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.maps import WIDTH
from bot.systems.necromunda.board.movement import stopping_place
from bot.systems.necromunda.board.paths import Walker
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import TOLERANCE, Point, coordinates, inches, rounded
from bot.systems.necromunda.model.scenario import Scenario
from bot.systems.necromunda.model.steps import Deploying, Picking, Stage
from bot.systems.necromunda.round.sequence import roll_off
from bot.systems.necromunda.scenario_files.explaining import stretch
from bot.systems.necromunda.skirmish import infiltration, picking
from bot.systems.necromunda.skirmish.crews import draw_crew
from bot.systems.necromunda.skirmish.orders import Arrange, Deploy, Formation, SetUp, SwapHalves

_SPACING = 1.9
_FLANK = 8.5  # inches from the middle
_POSTS = 12
_OFF_THE_BOARD = (-9, -9)


def muster(battle: Battle, play: Play, attacker: Side | None = None) -> None:
    """Set up the features, and go on to the crews as far as can be without asking the players."""
    map, scenario = battle.map, battle.scenario
    play.watch(battle)
    play.tell(scenario.rules.board, f'{map.name}: {WIDTH}" by {map.length}". {tidy(map.blurb)}'.strip())
    for feature in battle.features:
        feature.set_up(play)
    if scenario.attacker:
        _name_the_attacker(battle, attacker, play)
    battle.push(Stage(name="round"))
    go_on_picking(Ground(battle), picking.roll_sizes(battle, play), play)


def _name_the_attacker(battle: Battle, attacker: Side | None, play: Play) -> None:
    rolled = ""
    if attacker is None:
        attacker, dice = roll_off(play)
        rolled = f"{battle.name(0)} and {battle.name(1)} roll {dice}: "
    battle.southern = attacker if battle.scenario.attacks_from_the_south else other(attacker)
    text = f"{battle.name(attacker)} attack, and {battle.name(other(attacker))} defend."
    play.tell(battle.scenario.rules.deployment, rolled + text, side=attacker, story=Story(did=text))


def go_on_picking(ground: Ground, step: Picking, play: Play) -> None:
    """Ask whoever has yet to choose. Once nobody has, field the crews."""
    battle = ground.battle
    if (side := picking.next_to_pick(battle, step)) is not None:
        battle.push(step.model_copy(update={"side": side}))
        return
    for side in SIDES:
        draw_crew(battle, side, step.chosen[side] + step.drawn[side], play, step.picked[side])
    (_stand_at_a_table if battle.on_table else _take_zones)(ground, play)


def _stand_at_a_table(ground: Ground, play: Play) -> None:
    battle, scenario = ground.battle, ground.battle.scenario
    for fighter in battle.fighters:
        fighter.place = home(battle, fighter.side)
    north, south = battle.name(other(battle.southern)), battle.name(battle.southern)
    text = f"Call the {scenario.words.half} of {north} north and that of {south} south."
    if _keeps_from_the_middle(scenario):
        where = f"Deploy at least {_from_the_middle(scenario)}."
    else:
        where = " ".join(f"{battle.name(side)} deploy {stretch(battle.zone(side))}." for side in SIDES)
    play.tell(scenario.rules.deployment, f"{text} {where}")
    infiltration.remind(battle, play)


def home(battle: Battle, side: Side) -> str:
    """The named place at the back of its deployment zone."""
    west, north, east, south = battle.zone(side)
    return battle.place_at(((west + east) / 2, south if side == battle.southern else north))


def _take_zones(ground: Ground, play: Play) -> None:
    battle, scenario = ground.battle, ground.battle.scenario
    if battle.attacker is None:
        first, dice = roll_off(play)
        text = f"{battle.name(0)} and {battle.name(1)} roll {dice}"
        story = Story.act(battle.name(first), f"pick a {scenario.words.half} and deploy first")
        play.tell(scenario.rules.deployment, f"{text}: {story.who} {story.did}.", side=first, story=story)
    else:
        first = other(battle.attacker)
    battle.push(
        Deploying(side=first, first=battle.attacker is None),
        Deploying(side=other(first), first=False),
        *infiltration.steps(battle, first),
    )
    _arrange_both(ground)


def _keeps_from_the_middle(scenario: Scenario) -> bool:
    return not scenario.attacker and not scenario.deployment.north


def _from_the_middle(scenario: Scenario) -> str:
    return f'{scenario.deployment.gap}" from the middle of the {scenario.words.centre}'


def _rearwards(battle: Battle, side: Side) -> int:
    """The sign of a step from the enemy towards this side's own edge."""
    return 1 if side == battle.southern else -1


def _out_of_zone(battle: Battle, fighter: Fighter, point: Point) -> float:
    """By how much the base sticks out, where that is not off the board."""
    (west, north, east, south), (x, y), length = battle.zone(fighter.side), point, battle.map.length
    lines = (
        (west - x, west > 0),
        (x - east, east < WIDTH),
        (north - y, north > 0),
        (y - south, south < length),
    )
    return max(beyond for beyond, on_the_board in lines if on_the_board) + fighter.radius


def _ranks(battle: Battle, fighter: Fighter) -> Iterator[Point]:
    """A grid over the deployment zone."""
    (x, y), back = battle.front(fighter.side), _rearwards(battle, fighter.side)
    west, north, east, south = battle.zone(fighter.side)
    files = int((east - west) / 2 / _SPACING)
    for rank in range(int((south - north - 1) / _SPACING)):
        depth = y + back * (fighter.radius + rank * _SPACING)
        yield from (rounded(x + (file + 0.5) * _SPACING, depth) for file in range(-files, files))


def _sheltered(walker: Walker, battle: Battle) -> list[Point]:
    """Spots in the zone with cover towards the enemy."""
    between = sum(battle.front(side)[1] for side in SIDES) / 2
    return [
        cover.at
        for cover in walker.area.cover_spots
        if _out_of_zone(battle, walker.fighter, cover.at) <= TOLERANCE
        and cover.hides_from((cover.at[0], between))
    ]


def _arrange_both(ground: Ground) -> None:
    for fighter in ground.battle.fighters:
        fighter.at = _OFF_THE_BOARD
    for side in SIDES:
        _arrange(ground, side, "bridgehead")


def _arrange(ground: Ground, side: Side, formation: Formation) -> None:
    battle, crew = ground.battle, ground.battle.crew(side)
    (x, y), back = battle.front(side), _rearwards(battle, side)
    flank = min(_FLANK, (x - battle.zone(side)[0]) / 2) * (formation == "flanks")
    for fighter in crew:
        fighter.at, fighter.facing = _OFF_THE_BOARD, 90 - 90 * back
    for number, fighter in enumerate(crew):
        walker = Walker(ground, fighter)
        focus = x + flank * (-1) ** number, y
        if fighter.owner:
            focus = battle.fighter(fighter.owner).at
        bonus = (
            0 if fighter.owner else 12 if formation == "cover" else 3
        )  # inches that a spot in cover is worth
        spots = [(dist(spot, focus) - bonus, spot) for spot in _sheltered(walker, battle)]
        in_line = 0 if fighter.owner else 4
        spots += [
            (dist(spot, focus) + in_line * abs(spot[1] - focus[1]), spot) for spot in _ranks(battle, fighter)
        ]
        free = [spot for _, spot in sorted(spots) if walker.can_stop(spot)]
        # Shoulder to shoulder, they would catch each other's stray shots.
        apart = (spot for spot in free if all(dist(spot, f.at) >= _SPACING - TOLERANCE for f in crew))
        fighter.at = next(apart, None) or next(chain(free, walker.free_spots(focus)))


def posts(ground: Ground, fighter: Fighter) -> list[Point]:
    """Free spots to offer: in cover, and along the front of the zone."""
    battle, walker = ground.battle, Walker(ground, fighter)
    ranks = list(_ranks(battle, fighter))
    front = [spot for spot in ranks if spot[1] == ranks[0][1]]
    found: list[Point] = []
    for spot in (*_sheltered(walker, battle), *front):
        if walker.can_stop(spot) and all(dist(spot, taken) > 2.2 for taken in (*found, fighter.at)):
            found.append(spot)
    return sorted(found[:_POSTS])


def offers(ground: Ground, step: Deploying) -> Iterator[Order]:
    yield Deploy()
    if step.infiltrator:
        yield from infiltration.offers(ground, step)
        return
    yield from (Arrange(formation=formation) for formation in get_args(Formation))
    if step.first:
        yield SwapHalves()
    for fighter in ground.battle.on_board(step.side):
        yield from (SetUp(fighter=fighter.id, to=spot) for spot in posts(ground, fighter))


def answer(ground: Ground, step: Deploying, order: Order, play: Play) -> None:
    battle, side, rule = ground.battle, step.side, ground.battle.scenario.rules.deployment
    match order:
        case _ if step.infiltrator:
            infiltration.answer(ground, step, order, play)
        case Deploy():
            battle.steps.pop()
            half = home(battle, side)
            play.tell(rule, f"{battle.name(side)} deploy on the {half}.", side=side)
            play.end_report()
        case Arrange():
            _arrange(ground, side, order.formation)
        case SwapHalves() if step.first:
            _swap(ground)
        case SetUp():
            _set_up(ground, battle.present(order.fighter), side, order.to, play)
        case _:
            raise Refusal(f"{battle.name(side)} are deploying. Adjust the crew, then press Deploy.", rule)


def _swap(ground: Ground) -> None:
    """Where the board is the same from either end, the crews keep their order."""
    battle = ground.battle
    battle.southern = other(battle.southern)
    for fighter in battle.fighters:
        fighter.at = rounded(fighter.at[0], battle.map.length - fighter.at[1])
        fighter.facing = (180 - fighter.facing) % 360
    if not (battle.map.mirrored and _keeps_from_the_middle(battle.scenario)):
        _arrange_both(ground)


def _set_up(ground: Ground, fighter: Fighter, side: Side, to: Point, play: Play) -> None:
    battle, scenario = ground.battle, ground.battle.scenario
    rule = scenario.rules.deployment
    if fighter.side != side:
        raise Refusal(f"{fighter.name} is not one of the crew now deploying.", rule)
    if (excess := _out_of_zone(battle, fighter, to)) > TOLERANCE:
        if _keeps_from_the_middle(scenario):
            where, how = f"on its own {scenario.words.half}, {_from_the_middle(scenario)}", "too far forward"
        else:
            where, how = stretch(battle.zone(side)), "outside"
        raise Refusal(f"A base must start {where}: that is {inches(excess)} {how}.", rule)
    fighter.at = stopping_place(Walker(ground, fighter), to)
    play.tell(
        rule, f"{fighter.name} takes post at {coordinates(fighter.at)}.", side=side, weight=Weight.DETAIL
    )
