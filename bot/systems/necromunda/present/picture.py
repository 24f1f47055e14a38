"""The battle as a scene: to scale on the board, and as a diagram for a real table."""

from collections.abc import Iterator, Sequence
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
from bot.systems.necromunda.model.battle import Battle, Trace
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.fighter_types import Kind
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.roster import Card, Rank
from bot.systems.necromunda.model.steps import Choosing, Deploying
from bot.systems.necromunda.present import scenery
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
)
PALE, HAZARD, _FLOOR = "#a3adba", "#ffd24a", "#343c47"
_STROKES = {"move": Stroke.MOVE, "hit": Stroke.HIT, "miss": Stroke.MISS}
_MATTERS_WITHIN = 14  # inches from the acting fighter
_TABLE_HALF = 6  # inches of each half in the diagram


def scene(battle: Battle, orders: Sequence[Order], page: str) -> Scene:
    """A table's diagram leaves out most of each half, and the terrain, which the bot cannot know."""
    top = _span(battle)[0] - _TABLE_HALF if battle.on_table else 0
    spots = [] if battle.on_table else list(_spots(battle, orders, page))
    tokens = tuple(_table_tokens(battle, top) if battle.on_table else _board_tokens(battle))
    names = [or_else(battle.name(side), f"Side {'AB'[side]}") for side in SIDES]
    title = heading(battle).replace(battle.name(0), names[0]).replace(battle.name(1), names[1])
    return Scene(
        WIDTH,
        battle.map.length - 2 * top,
        _alt(battle, spots),
        title,
        _FLOOR,
        backdrop=tuple(_backdrop(battle, top)),
        shapes=tuple(_shapes(battle, top)),
        tokens=tokens,
        spots=tuple(spots),
        ruler=not battle.on_table,
        sides=(
            or_else(f"A: {battle.crews[0].gang.name}", "Side A"),
            or_else(f"B: {battle.crews[1].gang.name}", "Side B"),
        ),
        legend=_LEGEND,
        focus=tuple(_framed(battle, orders, tokens))
        if (orders or battle.result) and not battle.on_table
        else (),
        material=Material.PLATES,
        meanings=_MEANINGS + (() if orders and battle.round else scenery.MEANINGS),
    )


def _framed(battle: Battle, orders: Sequence[Order], tokens: Sequence[Token]) -> Iterator[Point]:
    """What has just happened, with the acting fighter and whoever matters to it, or all who could act."""
    step = battle.steps[-1] if orders else None
    yield from (point for trace in battle.traces for point in trace.points)
    if id := getattr(step, "fighter", None):
        fighter = battle.fighter(id)
        targets = {getattr(order, "target", None) for order in (*orders, step)}
        near = [enemy for enemy in battle.threats(fighter)[:2] if fighter.gap(enemy) <= _MATTERS_WITHIN]
        yield from (
            each.at
            for each in (fighter, *near, *battle.fighters)
            if each in (fighter, *near) or each.id in targets
        )
    elif isinstance(step, Choosing):
        yield from (fighter.at for fighter in battle.ready(step.side))
        yield from (fighter.at for fighter in battle.on_board(1 - step.side) if not battle.traces)
    else:
        yield battle.map.centre
        yield from (token.at for token in tokens)


def _span(battle: Battle) -> tuple[float, float]:
    """The stretch round the centre line that is always shown."""
    middle = battle.map.centre[1]
    edges = [middle - 1, middle + 1, *(edge for each in looks(battle) for edge in each.span() or ())]
    return min(edges), max(edges)


def _alt(battle: Battle, spots: Sequence[Spot]) -> str:
    parts = [f"{heading(battle)}.", *filter(None, (each.alt_text() for each in looks(battle)))]
    for side in SIDES:
        fighters = "; ".join(f"{fighter.id} {note(battle, fighter)}" for fighter in battle.on_board(side))
        parts.append(f"{'AB'[side]}: {fighters or 'nobody left'}.")
    return " ".join(parts + [f"{len(spots)} numbered spots match the menu."] * bool(spots))


def _backdrop(battle: Battle, top: float) -> Iterator[Shape]:
    for each in looks(battle):
        yield from each.backdrop(top)
    if battle.on_table:
        for half, y in zip(battle.scenario.halves, (0.9, battle.map.length - 2 * top - 0.9), strict=True):
            yield Text((WIDTH / 2, y), half.capitalize(), PALE, "small")
    else:
        yield from scenery.terrain(battle.map)


def _shapes(battle: Battle, top: float) -> Iterator[Shape]:
    for each in looks(battle):
        yield from each.shapes(top)
    if battle.on_table:
        return
    yield from (scenery.area(piece) for feature in battle.features for piece in feature.layout().terrain)
    yield from (Disc(cloud, SMOKE_RADIUS, None, material=Material.SMOKE) for cloud in battle.smoke)
    if battle.steps and isinstance(battle.steps[-1], Deploying):
        middle, clear = battle.map.centre[1], battle.scenario.no_mans_land
        for y in (middle - clear, middle + clear):
            yield Line(((0, y), (WIDTH, y)), HAZARD, "thin", dashed=True)
    for pet in battle.on_board():
        if pet.owner:
            yield Line((pet.at, battle.fighter(pet.owner).at), PALE, "thin", dashed=True)
    for trace in battle.traces:
        yield from _trace(trace)


def _trace(trace: Trace) -> Iterator[Shape]:
    match trace.kind:
        case "blast":
            yield Disc(trace.points[0], trace.radius, None, material=Material.BLAST)
        case "template":
            yield Area(trace.points, None, material=Material.BLAST)
        case "casualty":
            yield Prop(trace.points[0], Thing.CASUALTY)
        case _:
            yield Line(trace.points, stroke=_STROKES[trace.kind])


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


def _board_tokens(battle: Battle) -> Iterator[Token]:
    acting = battle.acting
    for fighter in battle.on_board():
        marks = _marks(fighter, bool(acting and acting.fighter == fighter.id))
        facing = fighter.facing if fighter.standing else None
        role = _role(fighter.card)
        yield Token(
            fighter.at, fighter.side, fighter.id, fighter.radius, facing, marks, role, height=fighter.floor
        )


def _table_tokens(battle: Battle, top: float) -> Iterator[Token]:
    taken: set[Point] = set()
    # Where places share spots, the one whose best spot is furthest out picks first.
    slots = {place: _slots(battle, place) for place in {fighter.place for fighter in battle.on_board()}}
    for fighter in sorted(battle.on_board(), key=lambda f: -dist(slots[f.place][0], battle.map.centre)):
        # A place that is full shows the rest on its last spot; the summary still lists everyone.
        own = slots[fighter.place]
        x, y = at = next((slot for slot in own if slot not in taken), own[-1])
        taken.add(at)
        yield Token(
            (x, y - top), fighter.side, fighter.id, 0.65, marks=_marks(fighter), role=_role(fighter.card)
        )


def _slots(battle: Battle, place: str) -> Sequence[Point]:
    """Where a named place's tokens go, best first."""
    if place not in battle.scenario.halves:
        return [spot for each in looks(battle) for spot in each.token_spots(place)]
    north, south = _span(battle)
    rows = (north - 3.6, north - 1.3) if place == battle.scenario.halves[0] else (south + 3.6, south + 1.3)
    return [(WIDTH / 2 + 2.6 * column, row) for column in sorted(range(-6, 7), key=abs) for row in rows]


def _spots(battle: Battle, orders: Sequence[Order], page: str) -> Iterator[Spot]:
    yield from (Spot(order.to, str(number)) for number, order in enumerate(posts(orders, page), 1))
