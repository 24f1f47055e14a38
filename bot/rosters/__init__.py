"""Reading gangs and armies. A file becomes a `Sheet`, which its owner can correct, and that a roster."""

from bot.registry import house_rule_reader
from bot.render.lettering import SCRIPTS, can_draw
from bot.rosters.files import read_sheet
from bot.rosters.findings import Reading
from bot.rosters.game import game_for
from bot.rosters.sheet import Sheet, System

__all__ = ["Reading", "Sheet", "System", "interpret", "read"]


def read(raw: bytes, name: str = "") -> Reading:
    """Read a file of any format. `name` is for a roster that does not name itself."""
    sheet = read_sheet(raw)
    return interpret(Sheet.model_validate(dict(sheet) | {"name": sheet.name or name}))


def interpret(sheet: Sheet, house_rules: tuple[str, ...] = ()) -> Reading:
    """What the bot makes of a sheet. Only a roster past the limits is refused: see `Reading.problems`."""
    game = game_for(sheet.system)
    sheet.name = sheet.name or f"My {game.roster_word}"
    reading = Reading(
        sheet, remarks=list(sheet.remarks), house=house_rule_reader(sheet.system).read(house_rules)
    )
    game.build(reading)
    if not can_draw(sheet.name):
        reading.remark(f"Pictures have only {SCRIPTS} letters, so they will show this name as Side A or B.")
    return reading
