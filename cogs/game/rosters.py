"""A player's own gangs and armies."""

from collections.abc import Callable, Iterable
from typing import Literal, TypeAlias

import discord

from bot.present.panels import Summary
from bot.refusal import Refusal
from bot.rosters import Reading, Sheet, System, cells, corrections
from bot.rosters.files import read_sheet
from bot.rosters.starters import starters
from bot.rosters.writing import Format, template
from bot.service.belongings import rosters
from bot.ui import ids
from bot.ui.ask import Ask
from bot.ui.cog import Cog, pressed, slash
from bot.ui.ids import UnknownControl, control
from bot.ui.message import Message
from bot.ui.rosters import questions, read_upload, screens

Game: TypeAlias = Literal["necromunda", "wh40k"]
FileType: TypeAlias = Literal["xlsx", "csv", "tsv"]

_GAME = "necromunda for Toll Bridge, wh40k for Sewer Fight"
_FORMAT = "The kind of spreadsheet: xlsx if left out"
_NAME = "What to call the roster"


async def _own(ask: Ask) -> Iterable[str]:
    return list(await rosters.names(ask.db, ask.caller))


async def _own_and_starters(ask: Ask) -> dict[str, str]:
    own = {name: name for name in await _own(ask)}
    return own | {name: f"{name} (a starter to copy)" for name in starters() if name not in own}


async def _named(ask: Ask, key: str) -> str:
    """The caller's roster whose name has this digest."""
    for name in await _own(ask):
        if ids.digest(name) == key:
            return name
    raise Refusal("You no longer have a roster of that name. See /roster list.")


async def _preview(ask: Ask, reading: Reading, name: str) -> None:
    if name := cells.clip(name):
        reading = await rosters.reading_of(ask.games, reading.sheet.model_copy(update={"name": name}))
    await ask.whisper(screens.preview(await rosters.start_draft(ask.games, ask.caller, reading)))


async def _correct(
    ask: Ask, draft: int, version: int, correction: Callable[[Sheet], None], entry: int | None = None
) -> None:
    corrected = await rosters.correct(ask.games, ask.caller, draft, version, correction)
    await ask.show(screens.preview(corrected, entry=entry))


class Rosters(Cog):
    groups = {"roster": "Your own gangs and armies"}

    @slash(
        "roster upload", file="YakTribe JSON, BattleScribe, New Recruit, a spreadsheet or text", name=_NAME
    )
    async def upload(self, ask: Ask, file: discord.Attachment, name: str = "") -> None:
        """Bring a gang or army from a file. You see a preview before it is saved."""
        await _preview(ask, await read_upload(ask, file), name)

    @slash("roster paste")
    async def paste(self, ask: Ask) -> None:
        """Paste a gang from Gyrinx or Munda Manager, or type a line for each fighter or model."""
        asked = [questions.naming(required=False), *questions.pasting()]
        await ask.form(control("roster-paste"), "Paste a roster", asked)

    @pressed("roster-paste")
    async def pasted(self, ask: Ask) -> None:
        reading = await rosters.read_file(ask.games, questions.pasted_text(ask.answers))
        await _preview(ask, reading, questions.typed(ask.answers).get("name", ""))

    @slash("roster new", game=_GAME, name=_NAME)
    async def new(self, ask: Ask, game: Game, name: str = "") -> None:
        """Start an empty roster, and type in your fighters or units one by one."""
        await _preview(ask, await rosters.reading_of(ask.games, Sheet(system=System(game))), name)

    @slash("roster template", game=_GAME, format=_FORMAT)
    async def blank(self, ask: Ask, game: Game, format: FileType = "xlsx") -> None:
        """Get a spreadsheet to fill in."""
        text = (
            "Type over the examples, then send the file with /roster upload. "
            "The table of weapons is only for those that I do not know."
        )
        await ask.whisper(
            await ask.games.slow_work(lambda: screens.download(template(System(game)), Format(format), text))
        )

    @slash("roster list")
    async def list_rosters(self, ask: Ask) -> None:
        """List your rosters on this server."""
        lines = [f"{name}: {about}" for name, about in (await rosters.names(ask.db, ask.caller)).items()]
        hint = "Pick one with /game join." if lines else "None yet. Try /roster upload, paste or new."
        await ask.whisper(Message.of(Summary("Your rosters", [*lines, hint])))

    @slash("roster view", name=("Which roster", _own))
    async def view(self, ask: Ask, name: str) -> None:
        """Read one of your rosters."""
        await self._view(ask, name, 0)

    @pressed("roster-view")
    async def turn_view(self, ask: Ask, key: str, page: int) -> None:
        await self._view(ask, await _named(ask, key), page)

    async def _view(self, ask: Ask, name: str, page: int) -> None:
        sheet = await rosters.saved_sheet(ask.db, ask.caller, name)
        reading = await rosters.reading_of(ask.games, sheet)
        await ask.show(screens.view(await rosters.under_house_rules(ask.games, ask.caller, reading), page))

    @slash("roster edit", name=("One of yours, or a starter to copy", _own_and_starters))
    async def edit(self, ask: Ask, name: str) -> None:
        """Change a roster, or rename a starter's fighters. Games under way keep what they began with."""
        await ask.show(screens.preview(await rosters.edit(ask.games, ask.caller, name)))

    @pressed("roster-edit")
    async def edit_viewed(self, ask: Ask, key: str) -> None:
        await ask.show(screens.preview(await rosters.edit(ask.games, ask.caller, await _named(ask, key))))

    @slash("roster resume")
    async def resume(self, ask: Ask) -> None:
        """Go back to the roster that you have not saved yet."""
        await ask.show(screens.preview(await rosters.preview(ask.games, ask.caller)))

    @slash("roster download", name=("Which roster", _own), format=_FORMAT)
    async def download(self, ask: Ask, name: str, format: FileType = "xlsx") -> None:
        """Get one of your rosters as a spreadsheet."""
        sheet = await rosters.saved_sheet(ask.db, ask.caller, name)
        text = f"Here is “{sheet.name}”. /roster upload reads it back."
        await ask.whisper(await ask.games.slow_work(lambda: screens.download(sheet, Format(format), text)))

    @slash("roster delete", name=("Which roster", _own))
    async def delete(self, ask: Ask, name: str) -> None:
        """Delete one of your rosters. Games and campaigns keep their own copy."""
        await ask.whisper(f"“{await rosters.delete(ask.games, ask.caller, name)}” is deleted.")


class Previews(Cog):
    """The controls of a draft. Each carries its number, and its version if it would change anything."""

    @pressed("roster-page")
    async def turn(self, ask: Ask, draft: int, page: int) -> None:
        await ask.show(screens.preview(await rosters.preview(ask.games, ask.caller, draft), page))

    @pressed("roster-pick", defer=False)
    async def pick(self, ask: Ask, draft: int, version: int) -> None:
        sheet = (await rosters.load_draft(ask.db, ask.caller, draft, version)).sheet
        if (index := ids.number(ask.choice)) >= len(sheet.entries):
            raise UnknownControl
        form = control("roster-entry", draft, version, index)
        await ask.form(form, sheet.entries[index].title, questions.entry(sheet, index))

    @pressed("roster-arm", defer=False)
    async def arm(self, ask: Ask, draft: int, version: int) -> None:
        sheet = (await rosters.load_draft(ask.db, ask.caller, draft, version)).sheet
        gear = {ids.digest(name): name for entry in sheet.entries for name in entry.gear}
        asked = questions.weapon(sheet, gear.get(ask.choice, ""))
        await ask.form(control("roster-weapon", draft, version), "A weapon's profile", asked)

    @pressed("roster-open", defer=False)
    async def open(self, ask: Ask, draft: int, version: int, form: str) -> None:
        sheet = (await rosters.load_draft(ask.db, ask.caller, draft, version)).sheet
        if form == "add":
            index = len(sheet.entries)
            await ask.form(
                control("roster-entry", draft, version, index),
                "Add to the roster",
                questions.entry(sheet, index),
            )
        elif form == "more":
            await ask.form(
                control("roster-more", draft, version), "Paste more", questions.pasting(sheet.system)
            )
        elif form == "name":
            await ask.form(control("roster-name", draft, version), "Rename", [questions.naming(sheet.name)])
        else:
            raise UnknownControl

    @pressed("roster-entry")
    async def entry(self, ask: Ask, draft: int, version: int, index: int) -> None:
        fields = questions.typed(ask.answers)
        await _correct(
            ask, draft, version, lambda sheet: corrections.correct_entry(sheet, index, fields), index
        )

    @pressed("roster-weapon")
    async def weapon(self, ask: Ask, draft: int, version: int) -> None:
        fields = questions.typed(ask.answers)
        name, profile = fields.get("weapon", ""), fields.get("profile", "")
        await _correct(ask, draft, version, lambda sheet: corrections.correct_weapon(sheet, name, profile))

    @pressed("roster-more")
    async def more(self, ask: Ask, draft: int, version: int) -> None:
        text = questions.pasted_text(ask.answers)
        await _correct(ask, draft, version, lambda sheet: corrections.add_sheet(sheet, read_sheet(text)))

    @pressed("roster-name")
    async def rename(self, ask: Ask, draft: int, version: int) -> None:
        name = questions.typed(ask.answers).get("name", "")
        await _correct(ask, draft, version, lambda sheet: corrections.rename(sheet, name))

    @pressed("roster-save")
    async def save(self, ask: Ask, draft: int, version: int, replace: int) -> None:
        saved = await rosters.save(ask.games, ask.caller, draft, version, replace=bool(replace))
        await ask.show(
            f"“{saved.sheet.name}” is saved. To play with it, open a game with /game new, "
            "take a side, and press Pick a roster."
        )

    @pressed("roster-drop")
    async def discard(self, ask: Ask, draft: int) -> None:
        await rosters.discard(ask.games, ask.caller, draft)
        await ask.show("The preview is discarded. Your saved rosters are as they were.")
