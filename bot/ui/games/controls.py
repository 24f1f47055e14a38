"""A scenario's panel as rows of buttons and menus, and the way back from a press to its order."""

from typing import Any

import discord

from bot.engine import Order
from bot.present.panels import Action, Button, Checklist, Form, Menu, Page, Panel, Tone, actions
from bot.service.games import Stale
from bot.store.records import Game
from bot.ui import forms
from bot.ui.ids import control
from bot.ui.message import MOST_OPTIONS, ROW_WIDTH, Row, button, option, select

PANEL_ROWS = 4  # the fifth is the same in every scenario

# What a press does: the first letter of its code.
ORDER, PAGE, FORM, CHECKLIST, SHEET = "o", "p", "f", "c", "s"


def code(action: Action) -> str:
    if isinstance(action, Page):
        return PAGE + action.name
    return FORM + action.key if isinstance(action, Form) else ORDER + action.key()


def play_id(game: Game, page: str, place: int, action: str) -> str:
    """A menu's action is empty: it comes with the choice. `place` keeps a message's ids apart."""
    return control("play", game.id, game.version, "" if action[:1] == PAGE else page, place, action)


def rows(game: Game, panel: Panel, page: str) -> list[Row]:
    made: list[Row] = []
    buttons: list[discord.ui.Item[Any]] = []
    place = 0
    for part in panel.controls:
        place += 1
        if isinstance(part, Button):
            # Buttons share a row wherever they stand in the panel, since rows are scarce.
            if len(buttons) in (0, ROW_WIDTH):
                buttons = []
                made.append(buttons)
            buttons.append(button(part.label, play_id(game, page, place, code(part.action)), part.tone))
        elif isinstance(part, Checklist):
            custom_id = play_id(game, page, place, CHECKLIST + part.key)
            made.append(select(part.prompt, custom_id, forms.options(part.items), many=True))
        else:
            offered = _options(part)
            for start in range(0, len(offered), MOST_OPTIONS):
                place += 1
                prompt = f"{part.prompt} (more)" if start else part.prompt
                made.append(select(prompt, play_id(game, page, place, ""), offered[start:][:MOST_OPTIONS]))
    return [row for row in made if row]


def _options(menu: Menu) -> list[discord.SelectOption]:
    offered: dict[str, discord.SelectOption] = {}
    for choice in menu.choices:
        value = code(choice.action)
        # Values must differ, though two choices may well lead to the same order.
        while value in offered:
            value += "|"
        offered[value] = option(value, choice.label, choice.detail)
    return list(offered.values())


def sheet_of(game: Game, panel: Panel, page: str, sheet: int) -> tuple[list[Row], list[discord.ui.Item[Any]]]:
    """The rows that fit one message, and the buttons that lead away from them."""
    every = rows(game, panel, page)
    sheets = max(-(-len(every) // PANEL_ROWS), 1)
    sheet %= sheets
    ways = []
    if page and Page("") not in actions(panel):
        ways.append(button("Back", play_id(game, page, 0, PAGE)))
    if sheets > 1:
        text = f"More ({sheet + 1} of {sheets})"
        ways.append(button(text, play_id(game, page, 0, f"{SHEET}{sheet + 1}"), Tone.MAIN))
    return every[sheet * PANEL_ROWS :][:PANEL_ROWS], ways


def find_order(panel: Panel, key: str) -> Order:
    for action in actions(panel):
        if isinstance(action, Order) and action.key() == key:
            return action
    raise Stale


def find_form(panel: Panel, key: str) -> Form:
    for action in actions(panel):
        if isinstance(action, Form) and action.key == key:
            return action
    raise Stale


def find_checklist(panel: Panel, key: str) -> Checklist:
    for part in panel.controls:
        if isinstance(part, Checklist) and part.key == key:
            return part
    raise Stale
