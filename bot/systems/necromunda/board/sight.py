"""Who can see whom, through what cover, and who is in whose reach."""

from collections.abc import Sequence
from math import dist

from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.levels import HEAD, WAIST
from bot.systems.necromunda.board.terrain import Cover, TerrainPiece
from bot.systems.necromunda.model.fighter import ABLE, STANDING, Fighter, Status
from bot.systems.necromunda.model.geometry import TOLERANCE, Point, gap_between, off_line, share_along

SMOKE_RADIUS = 2.5
TOUCH = 0.1  # bases this near are in contact
LEANING = 1.0  # low terrain this near a shooter is fired over


def views(
    ground: Ground, viewer: Fighter, marks: Sequence[tuple[Point, float]], eye: Point | None = None
) -> list[Cover]:
    """The cover of each base or spot, by lines to its centre and both edges. `eye` supposes a move."""
    eye = eye or viewer.at
    smoke = [] if ground.battle.smoke and _sees_through_smoke(viewer) else ground.battle.smoke
    screens = [(cloud, SMOKE_RADIUS, True) for cloud in smoke] + [
        (other.at, other.radius, False)
        for other in ground.battle.fighters
        if other.status in STANDING
        and other is not viewer
        and not (other.side == viewer.side and dist(eye, other.at) <= viewer.radius + other.radius + TOUCH)
    ]
    lines = [(eye, spot) for centre, radius in marks for spot in _centre_and_edges(eye, centre, radius)]
    by_terrain, found = ground.field.screening(lines, viewer.radius + LEANING), []
    for number, (centre, radius) in enumerate(marks):
        three = by_terrain[3 * number : 3 * number + 3]
        for at, width, cloud in screens:
            if off_line(at, eye, centre) < width + radius and (cloud or at != centre):
                if ground.field.raised and not _in_the_line(ground, at, cloud, eye, centre):
                    continue
                for n in range(3):
                    if off_line(at, *lines[3 * number + n]) < width:
                        three[n] = Cover.BLOCKED
        found.append(_cover(three))
    return found


def _in_the_line(ground: Ground, at: Point, cloud: bool, eye: Point, mark: Point) -> bool:
    """Whether the line from the viewer's head to the mark's waist is neither over nor under what is there."""
    floor_at, share = ground.field.floor_at, min(1, max(0, share_along(at, eye, mark)))
    height = (floor_at(eye) + HEAD) * (1 - share) + (floor_at(mark) + WAIST) * share - floor_at(at)
    return abs(height) <= SMOKE_RADIUS if cloud else 0 <= height <= HEAD + TOLERANCE


def _sees_through_smoke(viewer: Fighter) -> bool:
    return any(viewer.handling(profile).sees_through_smoke for _, profile in viewer.arms())


def _centre_and_edges(eye: Point, centre: Point, radius: float) -> tuple[Point, Point, Point]:
    (x, y), share = centre, 0.9 * radius / (dist(eye, centre) or 1)
    dx, dy = (eye[1] - y) * share, (x - eye[0]) * share
    return centre, (x + dx, y + dy), (x - dx, y - dy)


def _cover(three: Sequence[Cover]) -> Cover:
    blocked = three.count(Cover.BLOCKED)
    if blocked == 3:
        return Cover.BLOCKED
    if blocked == 2 or three[0] is Cover.BLOCKED:
        return Cover.FULL
    return max(three[0], Cover.PARTIAL) if blocked else three[0]


def covers(
    ground: Ground, viewer: Fighter, targets: Sequence[Fighter], eye: Point | None = None
) -> list[Cover]:
    return views(ground, viewer, [(target.at, target.radius) for target in targets], eye)


def can_be_shot(target: Fighter, cover: Cover) -> bool:
    """A Prone fighter in any cover is hiding."""
    return cover is Cover.NONE or (cover is not Cover.BLOCKED and target.status in STANDING)


def barricades(ground: Ground, fighter: Fighter) -> list[TerrainPiece]:
    """Obstacles that it touches and that are thin enough to fight across."""
    return [
        piece
        for piece in ground.field.screens
        if piece.low and min(piece.size) < 1 and piece.gap(fighter.at) <= fighter.radius + TOUCH
    ]


def in_contact(ground: Ground, first: Fighter, second: Fighter) -> bool:
    """Fighters on stairs, or on floors no more than their own height apart, fight as if on one."""
    gap = gap_between(first.at, second.at, first.radius + second.radius)
    if gap > 1 + 2 * TOUCH or abs(first.floor - second.floor) > HEAD:
        return False
    if gap <= TOUCH:
        return True
    shared = any(piece in barricades(ground, second) for piece in barricades(ground, first))
    return shared and bool(ground.field.cover_from(first.at, second.at))


def opponents(ground: Ground, fighter: Fighter) -> list[Fighter]:
    """The enemies that it is engaged with."""
    if fighter.status not in ABLE:
        return []
    enemies = ground.battle.enemies(fighter)
    return [enemy for enemy in enemies if enemy.status in ABLE and in_contact(ground, fighter, enemy)]


def work_out_engagements(ground: Ground) -> None:
    """After anything has moved or fallen. A Pinned fighter who is engaged rises for free."""
    battle = ground.battle
    if battle.on_table:
        return
    able = [fighter for fighter in battle.fighters if fighter.status in ABLE]
    first, second = ([fighter for fighter in able if fighter.side == side] for side in (0, 1))
    locked: dict[str, Fighter] = {}
    for one in first:
        for two in second:
            if dist(one.at, two.at) < 3.5 and in_contact(ground, one, two):
                locked |= {one.id: two, two.id: one}
    for fighter in able:
        if enemy := locked.get(fighter.id):
            if fighter.status is Status.PINNED:
                fighter.startled = True
                fighter.face(enemy)
            fighter.status = Status.ENGAGED
        elif fighter.status is Status.ENGAGED:
            fighter.status = Status.ACTIVE
