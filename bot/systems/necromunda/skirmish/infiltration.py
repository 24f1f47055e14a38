"""Fighters who are set up after both crews, anywhere that the enemy cannot see."""

from collections.abc import Iterator
from itertools import zip_longest
from math import dist

from bot.engine import Order, Play, Side, Story, other
from bot.refusal import Refusal
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.maps import WIDTH
from bot.systems.necromunda.board.movement import face_nearest, stopping_place
from bot.systems.necromunda.board.paths import Walker
from bot.systems.necromunda.board.sight import views
from bot.systems.necromunda.board.terrain import Cover
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import Point, coordinates, in_arc
from bot.systems.necromunda.model.round_moments import RULE
from bot.systems.necromunda.model.steps import Deploying
from bot.systems.necromunda.skirmish.crews import granted
from bot.systems.necromunda.skirmish.orders import Deploy, SetUp

_CLEAR = 6  # inches from every enemy
_GRID = 3
_OFFERED = 12


def _infiltrators(battle: Battle, side: Side) -> list[Fighter]:
    return [f for f in battle.crew(side) if not f.owner and granted(battle, f.card, "infiltrates")]


def steps(battle: Battle, first: Side) -> list[Deploying]:
    """The gangs take turns."""
    pairs = zip_longest(_infiltrators(battle, first), _infiltrators(battle, other(first)))
    return [Deploying(side=f.side, first=False, infiltrator=f.id) for pair in pairs for f in pair if f]


def remind(battle: Battle, play: Play) -> None:
    for fighter in _infiltrators(battle, 0) + _infiltrators(battle, 1):
        text = f'{fighter.name} may infiltrate: set it up last, unseen and over {_CLEAR}" from every enemy.'
        play.tell(RULE, f"{text} Then record its place.", side=fighter.side)


def _discoverer(ground: Ground, fighter: Fighter, spot: Point) -> Fighter | None:
    for enemy in ground.battle.enemies(fighter):
        if enemy.gap_to(spot, fighter.radius) <= _CLEAR or (
            in_arc(enemy.at, enemy.facing, spot, fighter.radius)
            and views(ground, enemy, [(spot, fighter.radius)])[0] is not Cover.BLOCKED
        ):
            return enemy
    return None


def offers(ground: Ground, step: Deploying) -> Iterator[SetUp]:
    """Spread out, and nearest the middle of the board first."""
    battle, fighter = ground.battle, ground.battle.fighter(step.infiltrator)
    walker, empty = Walker(ground, fighter), ground.without(fighter)
    grid = [(x + 1.5, y + 1.5) for x in range(0, WIDTH, _GRID) for y in range(0, battle.map.length, _GRID)]
    found: list[Point] = []
    for spot in sorted(
        [*(each.at for each in walker.area.cover_spots), *grid], key=lambda s: dist(s, battle.map.centre)
    ):
        apart = len(found) < _OFFERED and all(dist(spot, taken) > _GRID for taken in found)
        if apart and walker.can_stop(spot) and not _discoverer(empty, fighter, spot):
            found.append(spot)
    return (SetUp(fighter=fighter.id, to=spot) for spot in found)


def answer(ground: Ground, step: Deploying, order: Order, play: Play) -> None:
    battle, fighter = ground.battle, ground.battle.fighter(step.infiltrator)
    if isinstance(order, Deploy):
        play.tell(RULE, f"{fighter.name} stays with the crew.", side=step.side)
    elif isinstance(order, SetUp) and order.fighter == fighter.id and fighter.on_board:
        spot = stopping_place(Walker(ground, fighter), order.to)
        if enemy := _discoverer(ground.without(fighter), fighter, spot):
            raise Refusal(
                f'{enemy.name} can see that spot, or is within {_CLEAR}" of it. Pick another.', RULE
            )
        fighter.at = spot
        face_nearest(ground, fighter)
        for pet in battle.pets(fighter):
            pet.at = next(Walker(ground, pet).free_spots(spot))
        story = Story.act(fighter.name, "infiltrates", together="infiltrate")
        play.tell(RULE, f"{fighter.name} infiltrates to {coordinates(spot)}.", side=step.side, story=story)
    else:
        raise Refusal(f"{fighter.name} is infiltrating. Pick a spot, or leave it with the crew.", RULE)
    battle.steps.pop()
