"""A player's rosters: read, previewed as a draft, corrected and saved."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from bot.engine import Model
from bot.engine.names import find, fold, require_whole_name
from bot.refusal import Refusal
from bot.rosters import Reading, Sheet, interpret, read, report
from bot.rosters.starters import sheet_of, starters
from bot.service.change import Caller
from bot.service.games import Games
from bot.store.belongings import house_rules, rosters
from bot.store.database import Reader

MOST_ROSTERS = 25
MOST_DRAFTS = 5


class Draft(Model):
    sheet: Sheet
    version: int = 0
    edits: str | None = None  # the saved roster that this will take the place of


@dataclass(frozen=True)
class Preview:
    number: int
    version: int
    reading: Reading
    replaces: str | None  # another saved roster of the same name


async def read_file(games: Games, raw: bytes, name: str = "") -> Reading:
    return await games.slow_work(lambda: read(raw, name))


async def reading_of(games: Games, sheet: Sheet) -> Reading:
    return await games.slow_work(lambda: interpret(sheet))


async def under_house_rules(games: Games, caller: Caller, reading: Reading) -> Reading:
    texts = await house_rules.texts_for(games.db, caller.guild, reading.sheet.system)
    return await games.slow_work(lambda: interpret(reading.sheet, texts)) if texts else reading


async def names(db: Reader, caller: Caller) -> dict[str, str]:
    """Each saved roster's summary, by name."""
    return await rosters.summaries(db, caller.guild, caller.id)


async def saved_sheet(db: Reader, caller: Caller, typed: str) -> Sheet:
    own = await names(db, caller)
    if not own:
        raise Refusal("You have no rosters on this server. Bring one with /roster upload, paste or new.")
    body = await rosters.sheet(
        db, caller.guild, caller.id, find(typed, {name: name for name in own}, "roster")
    )
    if body is None:
        raise Refusal("That roster has just been deleted. See /roster list.")
    return Sheet.model_validate_json(body)


async def start_draft(games: Games, caller: Caller, reading: Reading, edits: str | None = None) -> Preview:
    draft = Draft(sheet=reading.sheet, edits=edits)
    async with games.db.transaction() as tx:
        number = await rosters.add_draft(tx, caller.guild, caller.id, draft.model_dump_json(), MOST_DRAFTS)
    return await _preview(games, caller, number, draft, reading)


async def edit(games: Games, caller: Caller, typed: str) -> Preview:
    """A draft of a saved roster, or of a copy of a starter."""
    own = await names(games.db, caller)
    name = find(typed, {name: name for name in (*own, *starters())}, "roster")
    sheet = await saved_sheet(games.db, caller, name) if name in own else sheet_of(starters()[name])
    return await start_draft(games, caller, await reading_of(games, sheet), name if name in own else None)


async def load_draft(db: Reader, caller: Caller, number: int, version: int | None = None) -> Draft:
    body = await rosters.draft(db, caller.guild, caller.id, number)
    if body is None:
        raise Refusal("That preview is closed or is not yours, so nothing was changed. See /roster list.")
    draft = Draft.model_validate_json(body)
    if version not in (None, draft.version):
        raise Refusal("That preview has changed since, so nothing was changed. Open it with /roster resume.")
    return draft


async def preview(games: Games, caller: Caller, number: int | None = None) -> Preview:
    """This draft, or the caller's newest."""
    number = number or await rosters.newest_draft(games.db, caller.guild, caller.id)
    if number is None:
        raise Refusal("You have no unsaved roster here. Bring one with /roster upload, paste or new.")
    draft = await load_draft(games.db, caller, number)
    return await _preview(games, caller, number, draft, await reading_of(games, draft.sheet))


async def correct(
    games: Games, caller: Caller, number: int, version: int, correction: Callable[[Sheet], None]
) -> Preview:
    draft = await load_draft(games.db, caller, number, version)

    def corrected() -> Reading:
        correction(draft.sheet)
        return interpret(draft.sheet)

    reading = await games.slow_work(corrected)
    draft.version += 1
    async with games.db.transaction() as tx:
        await load_draft(tx, caller, number, version)
        await rosters.update_draft(tx, number, draft.model_dump_json())
    return await _preview(games, caller, number, draft, reading)


async def save(games: Games, caller: Caller, number: int, version: int, *, replace: bool) -> Reading:
    """`replace` is the owner's consent to lose another roster of the same name."""
    draft = await load_draft(games.db, caller, number, version)
    reading = await reading_of(games, draft.sheet)
    roster = reading.finished()
    body = {
        "roster": roster.model_dump(mode="json"),
        "sheet": draft.sheet.model_dump(mode="json"),
        "summary": report.summary(roster),
    }
    async with games.db.transaction() as tx:
        await load_draft(tx, caller, number, version)
        own = await names(tx, caller)
        namesake = _namesake(draft, own)
        if namesake and not replace:
            raise Refusal(
                f"You have just saved another “{namesake}”. Use /roster resume to replace or rename."
            )
        gone = {namesake, draft.edits} & set(own)
        if len(own) - len(gone) >= MOST_ROSTERS:
            raise Refusal(f"You can keep {MOST_ROSTERS} rosters on a server. Make room with /roster delete.")
        for name in filter(None, gone):
            await rosters.delete(tx, caller.guild, caller.id, name)
        await rosters.save(tx, caller.guild, caller.id, roster.name, draft.sheet.system, json.dumps(body))
        await rosters.delete_draft(tx, number)
    return await under_house_rules(games, caller, reading)


async def discard(games: Games, caller: Caller, number: int) -> None:
    async with games.db.transaction() as tx:
        await load_draft(tx, caller, number)
        await rosters.delete_draft(tx, number)


async def delete(games: Games, caller: Caller, typed: str) -> str:
    async with games.db.transaction() as tx:
        name = (await saved_sheet(tx, caller, typed)).name
        require_whole_name(name, typed)
        await rosters.delete(tx, caller.guild, caller.id, name)
    return name


def _namesake(draft: Draft, own: dict[str, str]) -> str | None:
    return next((name for name in own if fold(name) == fold(draft.sheet.name) and name != draft.edits), None)


async def _preview(games: Games, caller: Caller, number: int, draft: Draft, reading: Reading) -> Preview:
    shown = await under_house_rules(games, caller, reading)
    return Preview(number, draft.version, shown, _namesake(draft, await names(games.db, caller)))
