"""What the gang's pages share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from bot.campaign.pages import PageButton
from bot.present.panels import Button, Choice, Menu, Page, Section, Tone
from bot.systems.necromunda.campaign.gangs import FighterRecord
from bot.systems.necromunda.campaign.lists.houses import is_specialist
from bot.systems.necromunda.campaign.lists.special_rules import is_idle
from bot.systems.necromunda.campaign.steps.step import Books, Step
from bot.systems.necromunda.model.fighter_types import Kind
from bot.systems.necromunda.model.recognition import find_skill

Row: TypeAlias = Menu | Sequence[Button | PageButton]

MOST_CHOICES = 25  # in one row


@dataclass
class Content:
    """A page without the row of buttons that every page ends with. It may take four rows."""

    title: str
    lines: list[str] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)


def page(*parts: str | int) -> Page:
    return Page(":".join(map(str, parts)))


def legal_menu(books: Books, prompt: str, choices: Iterable[Choice]) -> Menu:
    return Menu(prompt, [c for c in choices if not isinstance(c.action, Step) or c.action.is_legal(books)])


def legal_button(books: Books, label: str, step: Step, tone: Tone = Tone.PLAIN) -> list[Button]:
    return [Button(label, step, tone)] * step.is_legal(books)


def role(fighter: FighterRecord) -> str:
    card = fighter.card
    if card.kind is not Kind.FIGHTER:
        return card.kind.capitalize()
    return "Specialist" if is_specialist(card) else card.rank.capitalize()


def carrying(fighter: FighterRecord) -> str:
    card = fighter.card
    return ", ".join([weapon.name for weapon in card.weapons] or ["Unarmed"]) + (
        f", {card.armour.name}" if card.armour else ""
    )


def what_it_does(name: str) -> str:
    """Of a skill or an item of wargear. One that does nothing here says so first."""
    if (ability := find_skill(name)) is None:
        return ""
    return f"Idle: {ability.idle}. {ability.summary}" if is_idle(name) else ability.summary
