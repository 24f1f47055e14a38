"""The battle as a scene: to scale on the board, and as a diagram for a real table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import dist

from bot.engine import SIDES, Order
from bot.render.lettering import or_else
from bot.render.scene import (
    Area,
    Disc,
    Line,
    Mark,
    Material,
    Prop,
    Role,
    Scene,
    Shape,
    Spot,
    Stroke,
    Text,
    Thing,
    Token,
)
from bot.systems.necromunda.board.maps import WIDTH
from bot.systems.necromunda.board.sight import SMOKE_RADIUS
from bot.systems.necromunda.model.battle import TRAP_REACH, Battle
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.fighter_types import Kind
from bot.systems.necromunda.model.geometry import Point, ahead, coordinates
from bot.systems.necromunda.model.roster import Card, Rank
from bot.systems.necromunda.model.steps import Choosing, Deploying
from bot.systems.necromunda.present import scenery, traces
from bot.systems.necromunda.present.board_panels import posts
from bot.systems.necromunda.present.features import looks
from bot.systems.necromunda.present.scenery import outline as outline
from bot.systems.necromunda.present.summary import heading
from bot.systems.necromunda.present.words import note

_LEGEND = (
    (Mark.READY, "Ready"),
    (Mark.ACTIVE, "Acting"),
    (Mark.DOWN, "Pinned"),
    (Mark.HURT, "Seriously Injured"),
    (Mark.LOCKED, "Engaged"),
    (Mark.BROKEN, "Broken"),
    (Mark.BURNING, "On fire"),
    (Mark.CARRYING, "Loot"),
)
_STATUS_MARKS = {Status.PINNED: Mark.DOWN, Status.INJURED: Mark.HURT, Status.ENGAGED: Mark.LOCKED}
_MEANINGS = (
    (Role.LEADER, "Leader"),
    (Role.CHAMPION, "Champion"),
    (Role.HEAVY, "Heavy"),
    (Role.MONSTER, "Brute"),
    (Role.PET, "Pet"),
    (Thing.CASUALTY, "Out"),
    (Thing.TRAP, "Trap"),
    (Thing.AMMO, "Ammo"),
)
_PALE, HAZARD, _FLOOR = "#a3adba", "#ffd24a", "#343c47"
_SETTLED = (Material.DECK, Material.CRATES, Material.BARRICADE)
_MATTERS_WITHIN = 14  # inches from the acting fighter
_TABLE_HALF = 6  # inches of each half in the diagram


def scene(battle: Battle, orders: Sequence[Order], page: str) -> Scene:
    """A table's diagram leaves out most of each half, and the terrain, which the bot cannot know."""
    still, spots = _still(battle), [] if battle.on_table else list(_spots(battle, orders, page))
    if battle.on_table:
        happened = list(_table_traces(battle, still.tokens))
    else:
        happened = [shape for each in traces.recent(battle) for shape in traces.shapes(battle, *each)]
    # A deck seldom moves, so it is painted and kept with the ground.
    settled = [shape for shape in still.shapes if isinstance(shape, Area) and shape.material in _SETTLED]
    close = not battle.on_table and bool(orders or battle.result)
    return replace(
        still,
        alt=_alt(battle, spots),
        backdrop=(*still.backdrop, *settled),
        shapes=(*(shape for shape in still.shapes if shape not in settled), *happened),
        spots=tuple(spots),
        focus=tuple(_framed(battle, orders, still.tokens)) if close else (),
        meanings=_MEANINGS + (() if close and battle.round else scenery.MEANINGS),
    )


def animation(battle: Battle) -> list[Scene]:
    return list(traces.pivot_frames(battle, _still(battle), _extent(battle)[0]))


def _still(battle: Battle) -> Scene:
    top, bottom = _extent(battle)
    title, sides = heading(battle), []
    for side, letter in zip(SIDES, "AB", strict=True):
        name = battle.crews[side].gang.name
        title = title.replace(name, or_else(name, f"Side {letter}")) if name else title
        sides.append(or_else(f"{letter}: {name}", f"Side {letter}"))
    return Scene(
        WIDTH,
        bottom - top,
        "",
        title,
        _FLOOR,
        backdrop=tuple(_backdrop(battle, top, bottom)),
        shapes=tuple(_shapes(battle, top)),
        tokens=tuple(_tokens(battle, top)),
        ruler=not battle.on_table,
        sides=(sides[0], sides[1]),
        legend=_LEGEND,
        material=Material.PLATES,
        meanings=_MEANINGS,
    )


def _framed(battle: Battle, orders: Sequence[Order], tokens: Sequence[Token]) -> Iterator[Point]:
    """What has just happened, with the acting fighter and whoever matters to it, or all who could act."""
    step, happened = battle.steps[-1] if orders else None, [trace for trace, _ in traces.recent(battle)]
    if id := getattr(step, "fighter", None):
        fighter, acting = battle.fighter(id), battle.acting
        near = [enemy.id for enemy in battle.threats(fighter)[:2] if fighter.gap(enemy) <= _MATTERS_WITHIN]
        matter = {id, *near, *(getattr(order, "target", None) for order in (*orders, step))}
        yield from (each.at for each in battle.fighters if each.id in matter)
        watched = not traces.was_absent(battle)
        if watched and acting and acting.used:
            happened = happened[-2:]
        elif watched and battle.ready(fighter.side):  # its player saw them when choosing it
            happened = []
    elif isinstance(step, Choosing):
        yield from (fighter.at for fighter in battle.ready(step.side))
        yield from (fighter.at for fighter in battle.on_board(1 - step.side) if not happened)
    else:
        yield from ((WIDTH / 2, y) for y in _span(battle))
        yield from (token.at for token in tokens)
        if isinstance(step, Deploying):
            west, north, east, south = battle.zone(step.side)
            yield from ((x, min(max(battle.map.centre[1], north), south)) for x in (west, east))
    yield from (point for trace in happened for point in trace.points)


def _span(battle: Battle) -> tuple[float, float]:
    """The stretch round the centre line that a table's diagram always shows."""
    middle = battle.map.centre[1]
    edges = [middle - 1, middle + 1, *(edge for each in looks(battle) for edge in each.span() or ())]
    return min(edges), max(edges)


def _extent(battle: Battle) -> tuple[float, float]:
    """How far north and south the picture goes."""
    if not battle.on_table:
        return 0, battle.map.length
    north, south = _span(battle)
    return north - _TABLE_HALF, south + _TABLE_HALF


def _alt(battle: Battle, spots: Sequence[Spot]) -> str:
    parts = [f"{heading(battle)}.", *filter(None, (each.alt_text() for each in looks(battle)))]
    for side in SIDES:
        fighters = "; ".join(f"{fighter.id} {note(battle, fighter)}" for fighter in battle.on_board(side))
        parts.append(f"{'AB'[side]}: {fighters or 'nobody left'}.")
    if not battle.on_table:
        parts += [f"{marker.name} at {coordinates(marker.at)}." for marker in battle.markers]
    return " ".join(parts + [f"{len(spots)} numbered spots match the menu."] * bool(spots))


def _backdrop(battle: Battle, top: float, bottom: float) -> Iterator[Shape]:
    for each in looks(battle):
        yield from each.backdrop(top)
    if battle.on_table:
        for half, y in zip(battle.scenario.halves, (0.9, bottom - top - 0.9), strict=True):
            yield Text((WIDTH / 2, y), half.capitalize(), _PALE, "small")
    else:
        yield from scenery.terrain(battle.map)


def _shapes(battle: Battle, top: float) -> Iterator[Shape]:
    for each in looks(battle):
        yield from each.shapes(top)
    if battle.on_table:
        return
    yield from (scenery.area(piece) for feature in battle.features for piece in feature.layout().terrain)
    yield from (Disc(cloud, SMOKE_RADIUS, None, material=Material.SMOKE) for cloud in battle.smoke)
    for marker in battle.markers:
        yield Prop(marker.at, Thing.TRAP if marker.trap else Thing.AMMO, 0.6, side=marker.side)
        if marker.trap:
            yield Line(
                tuple(ahead(marker.at, turn, TRAP_REACH) for turn in range(0, 361, 15)), HAZARD, "thin"
            )
    if battle.steps and isinstance(battle.steps[-1], Deploying):
        for corners in (outline(battle.zone(side)) for side in SIDES):
            yield Line((*corners, corners[0]), HAZARD, dashed=True)
    for pet in battle.on_board():
        if pet.owner:
            yield Line((pet.at, battle.fighter(pet.owner).at), _PALE, "thin", dashed=True)


def _marks(fighter: Fighter, acting: bool = False) -> frozenset[Mark]:
    flags = {
        Mark.READY: fighter.ready,
        Mark.ACTIVE: acting,
        Mark.BROKEN: fighter.broken,
        Mark.BURNING: fighter.burning,
    }
    status = [_STATUS_MARKS[fighter.status]] if fighter.status in _STATUS_MARKS else []
    return frozenset([mark for mark, shown in flags.items() if shown] + status)


def _role(card: Card) -> Role:
    if card.kind in (Kind.BRUTE, Kind.PET):
        return Role.MONSTER if card.kind is Kind.BRUTE else Role.PET
    guns = (profile for weapon in card.weapons for profile in weapon.profiles if profile.ranged)
    if card.rank is not Rank.LEADER and any("Unwieldy" in gun.traits for gun in guns):
        return Role.HEAVY
    return {Rank.LEADER: Role.LEADER, Rank.CHAMPION: Role.CHAMPION}.get(card.rank, Role.PLAIN)


def _tokens(battle: Battle, top: float) -> Iterator[Token]:
    succumbed = [battle.fighter(trace.who) for trace in battle.traces if trace.kind == "succumbed"]
    fighters, acting, features = battle.on_board() + succumbed, battle.acting, looks(battle)
    spots = _table_spots(battle, fighters) if battle.on_table else {}
    for fighter in fighters:
        marks = _marks(fighter, bool(acting and acting.fighter == fighter.id))
        marks = marks.union(
            [] if fighter.on_board else [Mark.HURT], *(each.marks(fighter) for each in features)
        )
        token = Token(fighter.at, fighter.side, fighter.id, fighter.radius, None, marks, _role(fighter.card))
        if battle.on_table:
            x, y = spots[fighter.id]
            yield replace(token, at=(x, y - top), radius=0.9)
        else:
            yield replace(token, facing=fighter.facing if fighter.standing else None, height=fighter.floor)


def _table_spots(battle: Battle, fighters: Sequence[Fighter]) -> dict[str, Point]:
    spots: dict[str, Point] = {}
    # Where places share spots, the one whose best spot is furthest out picks first.
    slots = {place: _slots(battle, place) for place in {fighter.place for fighter in fighters}}
    for fighter in sorted(fighters, key=lambda f: -dist(slots[f.place][0], battle.map.centre)):
        # A place that is full shows the rest on its last spot, where the renderer eases them apart.
        own = slots[fighter.place]
        spots[fighter.id] = next((slot for slot in own if slot not in spots.values()), own[-1])
    return spots


def _table_traces(battle: Battle, tokens: Sequence[Token]) -> Iterator[Shape]:
    """A move or a casualty is shown from a free spot in the place where the fighter was."""
    top, drawn = _extent(battle)[0], {token.label: token.at for token in tokens}
    taken = list(drawn.values())
    for trace in {each.who: each for each, _ in traces.recent(battle) if each.who and each.place}.values():
        fighter, spots = battle.fighter(trace.who), [(x, y - top) for x, y in _slots(battle, trace.place)]
        was = next((spot for spot in spots if all(dist(spot, at) > 1.7 for at in taken)), None)
        if was and trace.kind == "casualty" and not fighter.on_board:
            taken.append(was)
            yield Prop(was, Thing.CASUALTY, label=fighter.id, side=fighter.side)
        elif was and fighter.id in drawn and fighter.place != trace.place:
            yield Line((was, drawn[fighter.id]), stroke=Stroke.MOVE, side=fighter.side)


def _slots(battle: Battle, place: str) -> Sequence[Point]:
    """Where a named place's tokens go, best first."""
    if place not in battle.scenario.halves:
        return [spot for each in looks(battle) for spot in each.token_spots(place)]
    north, south = _span(battle)
    rows = (north - 3.6, north - 1.3) if place == battle.scenario.halves[0] else (south + 3.6, south + 1.3)
    return [(WIDTH / 2 + 2.6 * column, row) for column in sorted(range(-6, 7), key=abs) for row in rows]


def _spots(battle: Battle, orders: Sequence[Order], page: str) -> Iterator[Spot]:
    yield from (Spot(order.to, str(number)) for number, order in enumerate(posts(orders, page), 1))
