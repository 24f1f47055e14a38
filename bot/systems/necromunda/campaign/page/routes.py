"""From a page's name to the page, and from a step to the page that follows it."""

import re
from collections.abc import Callable
from contextlib import suppress

from bot.campaign.pages import PlayerPage
from bot.present.panels import Button, Menu, Summary, Tone
from bot.refusal import Refusal
from bot.systems.necromunda.campaign.page import advance, captives, overview, recruit, trade
from bot.systems.necromunda.campaign.page.parts import MOST_CHOICES, Content, Row, legal_button, page
from bot.systems.necromunda.campaign.steps.journal import digest
from bot.systems.necromunda.campaign.steps.recruiting import Hire
from bot.systems.necromunda.campaign.steps.sequence import Finish
from bot.systems.necromunda.campaign.steps.step import Books, Step
from bot.systems.necromunda.model.fighter_types import Kind

_MOST_ROWS = 4
_NAME = re.compile(r"[a-z]+(:[0-9a-f]{1,10}){0,2}")
_TABS = {"Overview": "", "Advance": "advance", "Trade": "trade", "Recruit": "recruit", "Fighters": "fighters"}
# Where to go when a page has lost its subject, such as a fighter whose XP is spent. Otherwise, the overview.
_INSTEAD = {"buy": "trade", "stash": "trade", "fighter": "fighters"}


def _content(books: Books, name: str, user: int) -> Content:
    word, *fields = name.split(":") if _NAME.fullmatch(name) else [""]
    numbers = [int(field) for field in fields if field.isdecimal()]
    pages: dict[tuple[str, int], Callable[[], Content]] = {
        ("captives", 0): lambda: captives.captives_page(books),
        ("captive", 2): lambda: captives.captive_page(books, *numbers),
        ("die", 1): lambda: overview.death_page(books, *numbers),
        ("back", 0): lambda: overview.back_page(books, user),
    }
    if not books.closed:
        if word == "stash":
            return trade.stash_page(books, "".join(fields))
        pages |= {
            ("advance", 0): lambda: advance.advance_page(books),
            ("advance", 1): lambda: advance.fighter_page(books, *numbers),
            ("trade", 0): lambda: trade.trade_page(books),
            ("buy", 1): lambda: trade.buy_page(books, *numbers),
            ("buy", 2): lambda: trade.buy_page(books, *numbers),
            ("recruit", 0): lambda: recruit.recruit_page(books),
            ("fighters", 0): lambda: recruit.fighters_page(books),
            ("fighter", 1): lambda: recruit.fighter_page(books, *numbers),
        }
    if (word, len(numbers)) not in pages:
        raise Refusal("There is no such page.")
    return pages[word, len(numbers)]()


def _height(row: Row) -> int:
    return -(-len(row.choices) // MOST_CHOICES) if isinstance(row, Menu) else int(bool(row))


def _fitting(rows: list[Row]) -> list[Row]:
    """A huge gang's menus can outgrow a message. The later ones give way, since other pages repeat them."""
    kept, room = list[Row](), _MOST_ROWS
    for row in rows:
        if room and _height(row):
            kept.append(
                Menu(row.prompt, row.choices[: room * MOST_CHOICES]) if isinstance(row, Menu) else row
            )
            room -= _height(kept[-1])
    return kept


def player_page(books: Books, name: str, user: int) -> PlayerPage:
    gang, content = books.gang, None
    for tried in (name, _INSTEAD.get(name.partition(":")[0], "")):
        with suppress(Refusal):
            if not content:
                content, name = _content(books, tried, user), tried
    if not content:
        content, name = overview.overview(books, user), ""
    wealth = [f"{gang.credits} credits", f"rating {gang.rating}"]
    wealth += [f"Reputation {gang.reputation}"] * (gang.reputation is not None)
    tabs = [
        Button(label, page(to)) for label, to in _TABS.items() if to != name and not (to and books.closed)
    ]
    rows = _fitting(content.rows)
    if name not in ("", "back") and sum(map(_height, rows)) < _MOST_ROWS:
        undo = [button for button in overview.taking_back(books, user) if isinstance(button.action, Step)]
        rows.append(undo if books.founding else undo + legal_button(books, "Done", Finish(), Tone.GOOD))
    return PlayerPage(
        name,
        digest(gang.model_dump_json(exclude={"journal"})),
        Summary(content.title or books.entrant.name, [" · ".join(wealth), *content.lines], content.sections),
        [*rows, tabs] if name else [*rows[:-1], tabs, *rows[-1:]],
    )


def page_after(books: Books, step: Step, name: str) -> str:
    """A recruit is armed at once."""
    newest = books.gang.fighters[-1]
    if isinstance(step, Hire) and newest.card.kind is Kind.FIGHTER:
        return page("buy", newest.number).name
    return "" if isinstance(step, Finish) else name
