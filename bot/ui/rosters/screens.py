"""The preview of a draft and the view of a saved roster, with their controls."""

import re

import discord

from bot.abilities.coverage import Use
from bot.engine.names import fold
from bot.present.panels import Tone
from bot.rosters import Reading, Sheet
from bot.rosters.game import game_for
from bot.rosters.writing import Format, write
from bot.service.belongings.rosters import Preview
from bot.ui.ids import control, digest
from bot.ui.message import MOST_OPTIONS, Message, Upload, button, option, select
from bot.ui.paging import turning
from bot.ui.rosters.pages import Page, paginate, summary
from bot.ui.text import clip

OTHER_WEAPON = "other"

_NAMES_LISTED = 150  # characters


def preview(shown: Preview, page: int = 0, entry: int | None = None) -> Message:
    """At this page, or at the one that shows this entry if nothing is left to put right."""
    reading, stamp = shown.reading, (shown.number, shown.version)
    pages = paginate(reading)
    if entry is not None and not reading.problems:
        page = next((number for number, each in enumerate(pages) if entry in each.entries), 0)
    page = min(page, len(pages) - 1)
    noun = game_for(reading.sheet.system).piece_word
    save = f"Replace your “{shown.replaces}”" if shown.replaces else "Save"
    rows = [
        select(f"Correct or remove a {noun}", control("roster-pick", *stamp), _entries(reading, pages[page])),
        select("Give a weapon its profile", control("roster-arm", *stamp), _gear(reading, pages[page])),
        turning(pages, 1, page, "roster-page", shown.number),
        [
            button(f"Add a {noun}", control("roster-open", *stamp, "add")),
            button("Paste more", control("roster-open", *stamp, "more")),
            button("Rename", control("roster-open", *stamp, "name")),
        ],
        [
            button(
                save,
                control("roster-save", *stamp, int(bool(shown.replaces))),
                Tone.GOOD,
                disabled=reading.roster is None,
            ),
            button("Discard", control("roster-drop", shown.number), Tone.DANGER),
        ],
    ]
    return Message.of(summary(reading, pages, page, [f"Not saved yet. {_key(reading)}".strip()]), rows)


def view(reading: Reading, page: int = 0) -> Message:
    pages, key = paginate(reading), digest(reading.sheet.name)
    page = min(page, len(pages) - 1)
    rows = [turning(pages, 1, page, "roster-view", key), [button("Edit", control("roster-edit", key))]]
    return Message.of(summary(reading, pages, page, [_key(reading)]), rows)


def _key(reading: Reading) -> str:
    """Answers "does it all play?" for the whole roster, so that nobody must search its pages."""
    idle, ignored = (
        list(dict.fromkeys(name for each in reading.coverage.values() for name in each.names(use)))
        for use in (Use.IDLE, Use.IGNORED)
    )
    said = []
    if ignored:
        names = clip(", ".join(ignored), _NAMES_LISTED)
        said.append(f"Left to the players: {names}. In a game, /declare applies such a rule to a roll.")
    elif reading.roster:
        said.append("The bot knows every weapon, skill and rule on these cards.")
    if idle:
        said.append("“Idle” marks what has nothing to act on in these scenarios.")
    return " ".join(said)


def download(sheet: Sheet, format: Format, text: str) -> Message:
    stem = re.sub(r"[^A-Za-z0-9]+", "-", sheet.name).strip("-").lower() or "roster"
    message = Message.plain(text)
    message.uploads.append(Upload(f"{stem}.{format}", write(sheet, format)))
    return message


def _entries(reading: Reading, page: Page) -> list[discord.SelectOption]:
    """This page's, then those that do not play as they stand, then as many others as fit."""
    entries = reading.sheet.entries
    wanted = sorted(
        range(len(entries)), key=lambda index: (index not in page.entries, index in reading.cards)
    )
    return [
        option(str(index), entries[index].title, ", ".join(entries[index].gear))
        for index in sorted(wanted[:MOST_OPTIONS])
    ]


def _gear(reading: Reading, page: Page) -> list[discord.SelectOption]:
    """What has no profile comes first, and this page's before the rest."""
    entries = reading.sheet.entries
    here = [name for index in page.entries for name in entries[index].gear]
    unknown = [name for name in (*here, *reading.unknown_gear) if name in reading.unknown_gear]
    spellings: dict[str, str] = {}
    for name in (*unknown, *here):
        if not game_for(reading.sheet.system).is_armour(name):
            spellings.setdefault(fold(name), name)
    names = list(spellings.values())[: MOST_OPTIONS - 1]
    options = [option(digest(name), name, "Not applied" if name in unknown else "") for name in names]
    return [*options, option(OTHER_WEAPON, "Another weapon…")] if entries else []
