"""Areas of a material, with their depth: shadows under what is raised, and walls round what is sunken."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby, pairwise
from typing import NamedTuple

import shapely
from PIL import Image, ImageDraw
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from bot.render.art.brush import SHADE, tiled, tone
from bot.render.art.structures import STRUCTURES, structure
from bot.render.art.textures import COLOURS, SOOT, YELLOW, tile
from bot.render.pen import fill, fitted, paste_centred, scenic, sprite
from bot.render.scene import Area, Colour, Disc, Material, Point
from bot.render.style import BRIGHT, mix

_STANDS = {
    Material.DECK: 2.6,
    Material.MACHINE: 2,
    Material.CRATES: 1.1,
    Material.BARRICADE: 0.6,
}  # inches tall
_SUN = (0.17, 0.24)  # how far a shadow falls for each inch of height
_LONGEST_SHADOW = 1.6
_ROUGH = (Material.ROCK, Material.RIBS)
_FILMS = {Material.ZONE: 0.14, Material.SMOKE: 0.5, Material.BLAST: 0.3}


class Coat(NamedTuple):
    """One pass of paint: a colour, which may be thin, or a texture."""

    rings: list[tuple[bool, list[Point]]]  # outlines, and (False) holes in them
    bounds: tuple[float, float, float, float]
    colour: Colour
    cover: float = 1
    material: Material | None = None
    bearing: float = 90
    anchor: Point = (0, 0)  # of the texture


def _coat(
    shape: BaseGeometry,
    colour: Colour,
    cover: float = 1,
    material: Material | None = None,
    bearing: float = 90,
    anchor: Point = (0, 0),
) -> Iterator[Coat]:
    polygons = [part for part in shapely.get_parts(shape) if part.geom_type == "Polygon" and part.area]
    if polygons:
        polygons.sort(key=lambda part: -part.envelope.area)  # an island is drawn after the hole round it
        rings = [
            (not number, list(ring.coords))
            for part in polygons
            for number, ring in enumerate((part.exterior, *part.interiors))
        ]
        yield Coat(rings, shape.bounds, colour, cover, material, bearing, anchor)


def _shade(shape: BaseGeometry, steps: float = 1) -> Iterator[Coat]:
    return _coat(shape, "#000000", 1 - SHADE**steps)


def _grown(shape: BaseGeometry, inches: float) -> BaseGeometry:
    return shape.buffer(inches, join_style="mitre", mitre_limit=1.5)


def _shape(region: Area | Disc) -> BaseGeometry:
    if isinstance(region, Disc):
        return shapely.Point(region.centre).buffer(region.radius, quad_segs=10)
    return shapely.Polygon(region.outline if len(region.outline) > 2 else ()).buffer(0)


def colour_of(region: Area | Disc) -> Colour:
    return region.fill or COLOURS[region.material or Material.PLATES]


def _floor(region: Area | Disc, shape: BaseGeometry, lighter: float = 0) -> Iterator[Coat]:
    colour = tone(colour_of(region), lighter)
    if isinstance(region, Disc) or region.flow is None or shape.is_empty:
        return _coat(
            shape, colour, 1, Material.SLUDGE if region.material is Material.WATER else region.material
        )
    # The tile is three inches deep, and its middle runs down the middle of the area.
    turn, (x, y) = math.radians(region.flow), (_shape(region) or shape).centroid.coords[0]
    anchor = x - 1.5 * math.cos(turn), y - 1.5 * math.sin(turn)
    return _coat(shape, colour, 1, region.material, region.flow, anchor)


def _roughened(shape: BaseGeometry) -> BaseGeometry:
    """With lumps along its edge, which only ever widen it."""
    points = shapely.get_coordinates(shapely.segmentize(shape.boundary, 1.1)).tolist()
    sizes = [0.12 + 0.3 * math.sin(x * 2.3 + y * 1.7) ** 2 for x, y in points]
    lumps = shapely.buffer(shapely.points(points), sizes, quad_segs=2)
    return (
        shapely.union_all([shape, *lumps]).buffer(0.5, quad_segs=2).buffer(-0.45, quad_segs=2).simplify(0.04)
    )


def _joints(shape: BaseGeometry, apart: float, reach: float) -> BaseGeometry:
    """Thin lines across its edge."""
    joints = []
    for ring in shapely.get_parts(shapely.segmentize(shape.boundary, apart)):
        for (x, y), (far_x, far_y) in pairwise(ring.coords):
            if span := math.dist((x, y), (far_x, far_y)):
                east, south = (far_y - y) / span * reach, (x - far_x) / span * reach
                x, y = (x + far_x) / 2, (y + far_y) / 2
                joints.append(((x - east, y - south), (x + east, y + south)))
    return shapely.MultiLineString(joints).buffer(0.02, cap_style="flat")


def _sunken(areas: Sequence[Area]) -> Iterator[Coat]:
    """Areas that meet are one channel, with no wall between them. `ink` is a trickle down its middle."""
    first, shapes = areas[0], [_shape(area) for area in areas]
    plain = shapely.union_all(shapes)
    if plain.is_empty:
        return
    rough = first.material in _ROUGH
    grow = partial(shapely.buffer, quad_segs=2) if rough else _grown
    whole, wall, depth = _roughened(plain) if rough else plain, first.edge or "#6a7078", -first.height
    if first.material is Material.SLUDGE:
        for reach in (2.2, 1.1):
            yield from _coat(_grown(whole, reach), "#9be030", 0.05)
        yield from _coat(_grown(whole, 0.3), tone(YELLOW, -1), 1, Material.HAZARD)
    else:
        yield from _shade(grow(whole, 0.62), 1.5)
        yield from _coat(grow(whole, 0.36), wall)
        yield from _coat(grow(whole, 0.36) - translate(grow(whole, 0.36), 0.08, 0.1), tone(wall, 1))
        if not rough:
            yield from _coat(_joints(whole, 1.2, 0.36), tone(wall, -2))
    yield from _coat(whole, colour_of(first))
    for area, shape in zip(areas, shapes, strict=True):
        yield from _floor(area, grow(shape, 0.5) & whole if rough else shape)
    if first.ink:
        bed = shapely.union_all([shape for area, shape in zip(areas, shapes, strict=True) if area.ink])
        trickle = _grown(bed, -1.31)
        yield from _coat(_grown(trickle, 0.07), tone(first.ink, -2))
        yield from _coat(trickle, first.ink)
        yield from _coat(trickle - translate(trickle, -0.07, -0.07), tone(first.ink, 1.5))
    yield from _shade(whole - translate(whole, depth * 0.55, depth * 1.05))
    yield from _shade(whole - _grown(whole, -0.22))
    face = whole - translate(whole, 0, depth * 0.55)
    yield from _coat(face, tone(wall, -2.5), 1, Material.BRICK if first.material is Material.SLUDGE else None)


def _cast(shape: BaseGeometry, height: float) -> BaseGeometry:
    tall = min(height, _LONGEST_SHADOW / _SUN[1])
    return shapely.GeometryCollection([shape, translate(shape, _SUN[0] * tall, _SUN[1] * tall)]).convex_hull


def _standing(region: Area | Disc) -> Iterator[Coat]:
    shape, material, colour = _shape(region), region.material, colour_of(region)
    height = region.height if isinstance(region, Area) else 0
    if shape.is_empty or material is None:
        return
    if material is Material.LIGHT:
        for inset in (0, 0.45, 0.9):
            yield from _coat(shape.buffer(-inset), colour, 0.055)
    elif material in _FILMS:
        yield from _coat(shape, colour, _FILMS[material])
        rim = shape - _grown(shape, -0.2 if material is Material.ZONE else -0.08)
        yield from _coat(rim, colour, 1, Material.HAZARD if material is Material.ZONE else None)
    elif material is Material.DECK:  # it stands clear of what is below
        yield from _shade(translate(shape, 0.6, 0.7), 2)
    elif material in STRUCTURES:
        if material in _STANDS:
            yield from _shade(_cast(shape, max(height, _STANDS[material])), 2)
    elif height > 0:
        yield from _shade(_cast(shape, height * 1.3), 2.5)
        side = shapely.GeometryCollection([shape, translate(shape, 0, min(0.7, height / 9))]).convex_hull
        yield from _coat(_grown(side, 0.05), SOOT)
        yield from _coat(
            side, tone(colour, -2), 1, Material.GRATING if material is Material.GRATING else None
        )
        yield from _coat(_grown(shape, 0.05), SOOT)
        yield from _coat(shape, mix(colour, BRIGHT, 0.6))
        yield from _floor(region, _grown(shape, -0.12), min(1.5, height / 4 - 0.6))  # the higher, the lighter
    else:
        yield from _floor(region, shape)
        if material is Material.ACID:
            yield from _coat(shape - _grown(shape, -0.2), YELLOW, 1, Material.HAZARD)
        elif material is not Material.WATER:  # it runs on into the next pipe
            yield from _coat(shape - _grown(shape, -0.07), region.edge or tone(colour, -2))


@lru_cache(maxsize=256)
def _coats(regions: tuple[Area | Disc, ...]) -> list[Coat]:
    if _is_sunken(regions[0]):
        return list(_sunken([region for region in regions if isinstance(region, Area)]))
    return list(_standing(regions[0]))


def _is_sunken(region: Area | Disc) -> bool:
    return isinstance(region, Area) and region.height < 0


def paint(
    picture: Image.Image, regions: Iterable[Area | Disc], corner: tuple[int, int], scale: float
) -> None:
    """`corner` is where the picture's top left lies on the board, in pixels."""
    for sunken, run in groupby(regions, _is_sunken):
        for group in [tuple(run)] if sunken else [(region,) for region in run]:
            for coat in _coats(group):
                _lay(picture, coat, corner, scale)
            if not sunken and group[0].material in STRUCTURES:
                _build(picture, group[0], corner, scale)


def _lay(picture: Image.Image, coat: Coat, corner: tuple[int, int], scale: float) -> None:
    west, north, east, south = (round(edge * scale) for edge in coat.bounds)
    left, top = max(west, corner[0]), max(north, corner[1])
    right, bottom = min(east, corner[0] + picture.width), min(south, corner[1] + picture.height)
    if left >= right or top >= bottom or not coat.cover:
        return
    mask = Image.new("1", (right - left, bottom - top))
    draw = ImageDraw.Draw(mask)
    for filled, ring in coat.rings:
        points = [(round(x * scale) - left, round(y * scale) - top) for x, y in ring]
        draw.polygon(points, 255 * filled)
    if not (used := mask.getbbox()):
        return
    mask, left, top = mask.crop(used), left + used[0], top + used[1]
    at = left - corner[0], top - corner[1]
    if coat.material:
        pattern = fitted(tile(coat.material, coat.colour, scale), picture)
        picture.paste(_texture(coat, pattern, left, top, mask.size, scale), at, mask)
    else:
        fill(picture, coat.colour, at, mask, coat.cover)


def _texture(
    coat: Coat, pattern: Image.Image, left: int, top: int, size: tuple[int, int], scale: float
) -> Image.Image:
    x, y = left - round(coat.anchor[0] * scale), top - round(coat.anchor[1] * scale)
    if coat.bearing == 90:
        return tiled(pattern, (x, y, x + size[0], y + size[1]))
    turn = math.radians(coat.bearing)
    east, south = round(math.sin(turn), 6), round(-math.cos(turn), 6)
    corners = [(x + across, y + down) for across in (0, size[0]) for down in (0, size[1])]
    along, aside = [a * east + b * south for a, b in corners], [b * east - a * south for a, b in corners]
    box = math.floor(min(along)), math.floor(min(aside)), math.ceil(max(along)), math.ceil(max(aside))
    turning = east, south, along[0] - box[0], -south, east, aside[0] - box[1]
    return tiled(pattern, box).transform(size, Image.Transform.AFFINE, turning)


def _build(picture: Image.Image, region: Area | Disc, corner: tuple[int, int], scale: float) -> None:
    if (fit := _rectangle(region)) and region.material:
        (x, y), size, bearing = fit
        x, y, reach = x * scale - corner[0], y * scale - corner[1], math.hypot(*size) * scale / 2
        if -reach < x < picture.width + reach and -reach < y < picture.height + reach:
            built = structure(region.material, colour_of(region), size, bearing, scale)
            paste_centred(picture, built, x, y)


@lru_cache(maxsize=256)
def _rectangle(region: Area | Disc) -> tuple[Point, Point, int] | None:
    """The centre, the size and the long side's bearing of the smallest one round it."""
    if not (shape := _shape(region)).area:
        return None
    corners = shapely.get_coordinates(shapely.oriented_envelope(shape)).tolist()
    short, long = sorted(pairwise(corners[:3]), key=lambda side: math.dist(*side))
    bearing = round(math.degrees(math.atan2(long[1][0] - long[0][0], long[0][1] - long[1][1]))) % 180
    centre = (corners[0][0] + corners[2][0]) / 2, (corners[0][1] + corners[2][1]) / 2
    return centre, (round(math.dist(*long), 2), round(math.dist(*short), 2)), bearing


@sprite
def sample(material: Material, colour: Colour) -> Image.Image:
    """A piece of it, for the key."""
    if material in STRUCTURES:
        return structure(material, colour, (1.1, 0.8), 90, 22)
    return scenic(tiled(tile(material, colour, 22), (0, 0, 22, 22)))
