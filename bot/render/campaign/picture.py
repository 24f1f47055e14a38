"""A campaign at a glance: the standings, the territories, and who is waited for."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from bot.render import palette, style
from bot.render.lettering import fit, length
from bot.render.pen import write
from bot.render.picture import paint_title, png

MOST_ROWS = 12
_MOST_WAITS = 8

_ROW, _HEADING, _TILE, _WAIT, _MARGIN, _GAP = 38, 46, 66, 64, 16, 8
_COLUMNS = 3
_PANEL = style.mix(style.PAGE, style.RULE, 0.35)
# A roster keeps its colour, which goes by its number. Its name always stands by it.
_COLOURS = (
    "#ff7b72", "#58b4ff", "#7ee787", "#ffd24a", "#d2a8ff", "#4fe0cf",
    "#ff9a3c", "#ff9fd0", "#c3d94e", "#9fb0ff", "#d9b38c", "#e6edf3",
)  # fmt: skip


@dataclass(frozen=True)
class Holder:
    number: int
    name: str

    @property
    def colour(self) -> str:
        return _COLOURS[(self.number - 1) % len(_COLOURS)]


@dataclass(frozen=True)
class TableRow:
    place: int
    roster: Holder
    record: str  # such as "2-0-1"
    rating: int
    points: int
    active: bool = True


@dataclass(frozen=True)
class TerritoryTile:
    name: str
    holder: Holder | None = None
    at_stake: bool = False


@dataclass(frozen=True)
class Wait:
    who: str
    why: str


@dataclass(frozen=True)
class Overview:
    title: str
    stage: str
    rows: Sequence[TableRow]
    territories: Sequence[TerritoryTile] = ()
    waits: Sequence[Wait] = ()


class _Sheet:
    """Drawn from the top down, and cut to length at the end."""

    def __init__(self, height: int) -> None:
        self.picture = Image.new("RGB", (style.WIDTH, height), style.PAGE)
        self.y = style.TITLE_HEIGHT + 4

    def left(self, x: int, down: int, text: str, size: int, colour: str, room: int = style.WIDTH) -> None:
        write(
            self.picture,
            (x, self.y + down),
            fit(text, size, min(room, style.WIDTH - _MARGIN - x)),
            size,
            colour,
        )

    def right(self, x: int, down: int, text: str, size: int, colour: str) -> None:
        write(self.picture, (x - length(text, size), self.y + down), text, size, colour)

    def panel(self, x: int, width: int, height: int, stripe: str, edge: str | None = None) -> None:
        draw, foot = ImageDraw.Draw(self.picture), self.y + height - 1
        draw.rectangle((x, self.y, x + width - 1, foot), _PANEL, edge, width=2)
        draw.rectangle((x, self.y, x + 7, foot), stripe)

    def heading(self, text: str) -> None:
        self.left(_MARGIN, _HEADING - 18, text.upper(), style.SMALL, style.MUTED)
        self.y += _HEADING

    def line(self, text: str, colour: str = style.MUTED) -> None:
        self.left(_MARGIN, _ROW // 2, text, style.NORMAL, colour)
        self.y += _ROW


def draw(overview: Overview) -> bytes:
    tiles = len(overview.territories) * _TILE
    sheet = _Sheet(400 + MOST_ROWS * (_ROW + 4) + tiles + _MOST_WAITS * (_WAIT + 4))
    paint_title(sheet.picture, overview.title)
    sheet.line(overview.stage, style.GOLD)
    _standings(sheet, overview)
    if overview.waits:
        _waits(sheet, overview.waits)
    if overview.territories:
        _territories(sheet, overview.territories)
    picture = sheet.picture.crop((0, 0, style.WIDTH, sheet.y + _GAP))
    blends = [style.mix(_PANEL, colour, share) for share in (1, 0.66, 0.33) for colour in _COLOURS]
    return png(palette.indexed(picture, [*map(style.rgb, (_PANEL, *blends)), *palette.furniture()]))


def _standings(sheet: _Sheet, overview: Overview) -> None:
    record, rating, points = 560, 690, style.WIDTH - _MARGIN - 12
    for x, text in ((record, "W-D-L"), (rating, "Rating"), (points, "Pts")):
        sheet.right(x, _HEADING - 18, text, style.SMALL, style.MUTED)
    sheet.heading("Standings")
    for row in overview.rows[:MOST_ROWS]:
        ink = style.BRIGHT if row.active else style.MUTED
        sheet.panel(_MARGIN, style.WIDTH - 2 * _MARGIN, _ROW, row.roster.colour if row.active else style.RULE)
        sheet.right(66, _ROW // 2, str(row.place), style.NORMAL, style.MUTED)
        room = record - 92 - length(row.record, style.NORMAL)
        sheet.left(80, _ROW // 2, row.roster.name + " (left)" * (not row.active), style.NORMAL, ink, room)
        sheet.right(record, _ROW // 2, row.record, style.NORMAL, ink)
        sheet.right(rating, _ROW // 2, str(row.rating or "-"), style.NORMAL, style.MUTED)
        sheet.right(points, _ROW // 2, str(row.points), style.NORMAL, style.GOLD)
        sheet.y += _ROW + 4
    if more := len(overview.rows[MOST_ROWS:]):
        sheet.line(f"and {more} more, under Standings")
    if not overview.rows:
        sheet.line("Nobody has joined yet")


def _waits(sheet: _Sheet, waits: Sequence[Wait]) -> None:
    sheet.heading("Waiting for")
    for wait in waits[:_MOST_WAITS]:
        sheet.panel(_MARGIN, style.WIDTH - 2 * _MARGIN, _WAIT, style.RISKY)
        sheet.left(_MARGIN + 20, 19, wait.who, style.NORMAL, style.BRIGHT)
        sheet.left(_MARGIN + 20, 46, wait.why, style.SMALL, style.MUTED)
        sheet.y += _WAIT + 4
    if more := len(waits[_MOST_WAITS:]):
        sheet.line(f"and {more} more")


def _territories(sheet: _Sheet, tiles: Sequence[TerritoryTile]) -> None:
    if any(tile.at_stake for tile in tiles):
        sheet.right(style.WIDTH - _MARGIN, _HEADING - 18, "Framed: at stake now", style.SMALL, style.BRIGHT)
    sheet.heading("Territories")
    width = (style.WIDTH - 2 * _MARGIN - (_COLUMNS - 1) * _GAP) // _COLUMNS
    for first in range(0, len(tiles), _COLUMNS):
        for column, tile in enumerate(tiles[first : first + _COLUMNS]):
            x, holder = _MARGIN + column * (width + _GAP), tile.holder
            sheet.panel(
                x,
                width,
                _TILE,
                holder.colour if holder else style.RULE,
                style.BRIGHT if tile.at_stake else None,
            )
            sheet.left(x + 18, 20, tile.name, style.SMALL, style.BRIGHT, width - 24)
            name, ink = (holder.name, holder.colour) if holder else ("unclaimed", style.MUTED)
            sheet.left(x + 18, 46, name, style.SMALL, ink, width - 24)
        sheet.y += _TILE + _GAP


def alt_text(overview: Overview) -> str:
    table = "; ".join(f"{row.place}. {row.roster.name}, {row.points}" for row in overview.rows[:MOST_ROWS])
    waits = "; ".join(f"{wait.who} ({wait.why})" for wait in overview.waits[:_MOST_WAITS])
    held = "; ".join(f"{tile.name}: {tile.holder.name}" for tile in overview.territories if tile.holder)
    parts = {"Standings, with points": table, "Waiting for": waits, "Territories held": held}
    return " ".join([f"{overview.title}. {overview.stage}.", *(f"{k}: {v}." for k, v in parts.items() if v)])
