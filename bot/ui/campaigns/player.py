"""A player's own page as a message, and finding again what was pressed on it.

An id is `gang|campaign|entrant|version|page|place|key`. A menu's key is empty, and its lines hold theirs.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from bot.campaign.pages import PageButton, PlayerPage
from bot.campaign.records import Campaign, Entrant
from bot.present.panels import Action, Form, Menu, Page, Section
from bot.ui.campaigns import controls
from bot.ui.ids import control
from bot.ui.message import MOST_OPTIONS, Message, Row, button, option, select

PAGE, FORM = ">", "?"  # the keys of these begin so
_MOST_NEWS = 10
_SAMPLE = 2  # of more than that


def key_of(action: Action) -> str:
    if isinstance(action, Page):
        return PAGE + action.name
    return FORM + action.key if isinstance(action, Form) else action.key()


def _actions(page: PlayerPage) -> Iterator[Action]:
    for row in page.rows:
        offered = row.choices if isinstance(row, Menu) else row
        yield from (each.action for each in offered if not isinstance(each, PageButton))


def find(page: PlayerPage, key: str) -> Action | None:
    return next((action for action in _actions(page) if key_of(action) == key), None)


def message(campaign: Campaign, entrant: Entrant, page: PlayerPage, news: Sequence[str] = ()) -> Message:
    places = count()  # two controls may do the same, and Discord wants their ids to differ

    def id_for(key: str) -> str:
        return control("gang", campaign.id, entrant.number, page.version, page.name, next(places), key)

    rows: list[Row] = []
    for row in page.rows:
        if not isinstance(row, Menu):
            rows.append(
                [
                    controls.buttons([each])[0]
                    if isinstance(each, PageButton)
                    else button(each.label, id_for(key_of(each.action)), each.tone)
                    for each in row
                ]
            )
            continue
        lines = [option(key_of(choice.action), choice.label, choice.detail) for choice in row.choices]
        for start in range(0, len(lines), MOST_OPTIONS):
            prompt = row.prompt + " (more)" * bool(start)
            rows.append(select(prompt, id_for(""), lines[start : start + MOST_OPTIONS]))
    if len(news) > _MOST_NEWS:
        news = [*news[:_SAMPLE], f"…and {len(news) - _SAMPLE} more, in /campaign history."]
    # Last, where a phone shows it next to the controls.
    summary = replace(page.summary, sections=[*page.summary.sections, Section("Just now", news)])
    return Message.of(summary, rows)
