"""The board, the crews and their deployment."""

from collections.abc import Iterator
from math import dist
from typing import get_args

from bot.engine import SIDES, Mode, Order, Play, Side, Story, Weight, other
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
from bot.systems.necromunda.model.steps import Deploying, Stage
from bot.systems.necromunda.round.sequence import roll_off
from bot.systems.necromunda.skirmish import infiltration
from bot.systems.necromunda.skirmish.crews import draw_crew
from bot.systems.necromunda.skirmish.orders import Arrange, Deploy, Formation, SetUp, SwapHalves

_SPACING = 1.9
_FLANK = 8.5  # inches from the middle
_POSTS = 12


def muster(battle: Battle, play: Play) -> None:
    """Set up the features, draw the crews and stand them on the board."""
    map, scenario = battle.map, battle.scenario
    play.watch(battle)
    play.tell(scenario.rules.board, f'{map.name}: {WIDTH}" by {map.length}". {tidy(map.blurb)}'.strip())
    for feature in battle.features:
        feature.set_up(play)
    d3 = play.d3()
    size = scenario.crew + d3
    text = f"Crews are {scenario.crew} + D3, rolls {d3}: {size} fighters each."
    play.tell(scenario.rules.crews, text, story=Story(did=f"Crews of {size} are drawn."))
    for side in SIDES:
        draw_crew(battle, side, size, play)
    _take_halves(Ground(battle), play)


def _take_halves(ground: Ground, play: Play) -> None:
    battle, scenario = ground.battle, ground.battle.scenario
    rule = scenario.rules.deployment
    battle.push(Stage(name="round"))
    if battle.mode is Mode.TABLE:
        for fighter in battle.fighters:
            fighter.place = scenario.halves[fighter.side]
        text = f"Call the {scenario.half} of {battle.name(0)} north and that of {battle.name(1)} south."
        play.tell(rule, f"{text} Deploy at least {_from_the_middle(scenario)}.")
        infiltration.remind(battle, play)
        return
    first, dice = roll_off(play)
    text = f"{battle.name(0)} and {battle.name(1)} roll {dice}"
    story = Story.act(battle.name(first), f"pick a {scenario.half} and deploy first")
    play.tell(rule, f"{text}: {story.who} {story.did}.", side=first, story=story)
    battle.push(
        Deploying(side=first, first=True),
        Deploying(side=other(first), first=False),
        *infiltration.steps(battle, first),
    )
    for side in SIDES:
        _arrange(ground, side, "bridgehead")


def _from_the_middle(scenario: Scenario) -> str:
    return f'{scenario.no_mans_land}" from the middle of the {scenario.centre}'


def _rearwards(battle: Battle, side: Side) -> int:
    """The sign of a step from the centre line towards this side's own edge."""
    return 1 if side == battle.southern else -1


def _ahead_of_line(battle: Battle, fighter: Fighter, point: Point) -> float:
    back = (point[1] - battle.map.centre[1]) * _rearwards(battle, fighter.side)
    return battle.scenario.no_mans_land + fighter.radius - back


def _ranks(battle: Battle, fighter: Fighter) -> Iterator[Point]:
    """A grid over the deployment zone."""
    (x, y), back = battle.map.centre, _rearwards(battle, fighter.side)
    for rank in range(int((y - battle.scenario.no_mans_land - 1) / _SPACING)):
        depth = y + back * (battle.scenario.no_mans_land + fighter.radius + rank * _SPACING)
        yield from (rounded(x + (file + 0.5) * _SPACING, depth) for file in range(-9, 9))


def _sheltered(walker: Walker, battle: Battle) -> list[Point]:
    """Spots in the zone with cover towards the enemy."""
    return [
        cover.at
        for cover in walker.area.cover_spots
        if _ahead_of_line(battle, walker.fighter, cover.at) <= TOLERANCE
        and cover.hides_from((cover.at[0], battle.map.centre[1]))
    ]


def _arrange(ground: Ground, side: Side, formation: Formation) -> None:
    battle, crew = ground.battle, ground.battle.crew(side)
    (x, y), back = battle.map.centre, _rearwards(battle, side)
    for fighter in crew:
        fighter.at, fighter.facing = (-9, -9), 90 - 90 * back
    for number, fighter in enumerate(crew):
        walker = Walker(ground, fighter)
        focus = (
            x + (formation == "flanks") * _FLANK * (-1) ** number,
            y + back * battle.scenario.no_mans_land,
        )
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
        fighter.at = next(apart, free[0])


def posts(ground: Ground, fighter: Fighter) -> list[Point]:
    """Free spots to offer: in cover, and along the front of the zone."""
    battle, walker = ground.battle, Walker(ground, fighter)
    front = list(_ranks(battle, fighter))[:18]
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
            half = battle.scenario.halves[side == battle.southern]
            play.tell(rule, f"{battle.name(side)} deploy on the {half}.", side=side)
            play.end_report()
        case Arrange():
            _arrange(ground, side, order.formation)
        case SwapHalves() if step.first:
            battle.southern = other(battle.southern)
            for fighter in battle.fighters:
                fighter.at = rounded(fighter.at[0], battle.map.length - fighter.at[1])
                fighter.facing = (180 - fighter.facing) % 360
        case SetUp():
            _set_up(ground, battle.present(order.fighter), side, order.to, play)
        case _:
            raise Refusal(f"{battle.name(side)} are deploying. Adjust the crew, then press Deploy.", rule)


def _set_up(ground: Ground, fighter: Fighter, side: Side, to: Point, play: Play) -> None:
    battle, scenario = ground.battle, ground.battle.scenario
    rule = scenario.rules.deployment
    if fighter.side != side:
        raise Refusal(f"{fighter.name} is not one of the crew now deploying.", rule)
    if (excess := _ahead_of_line(battle, fighter, to)) > TOLERANCE:
        raise Refusal(
            f"A base must start on its own {scenario.half}, {_from_the_middle(scenario)}: that is "
            f"{inches(excess)} too far forward.",
            rule,
        )
    fighter.at = stopping_place(Walker(ground, fighter), to)
    play.tell(
        rule, f"{fighter.name} takes post at {coordinates(fighter.at)}.", side=side, weight=Weight.DETAIL
    )
