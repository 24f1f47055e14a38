"""Recruit: the house's fighters for hire, and renaming, stripping or retiring one of the gang's own."""

from collections.abc import Iterator

from bot.present.panels import Button, Choice, Form, Menu, Question, Section, Tone
from bot.systems.necromunda.campaign.differences import profile_of
from bot.systems.necromunda.campaign.lists import gear
from bot.systems.necromunda.campaign.lists.houses import GENERAL, FighterType
from bot.systems.necromunda.campaign.page.advance import can_advance
from bot.systems.necromunda.campaign.page.parts import Content, carrying, legal_button, legal_menu, page, role
from bot.systems.necromunda.campaign.steps.recruiting import Hire, Rename, Retire
from bot.systems.necromunda.campaign.steps.step import Books
from bot.systems.necromunda.campaign.steps.trading import Stow
from bot.systems.necromunda.cards.coverage import coverage_of
from bot.systems.necromunda.model.fighter_types import Kind


def _hires(books: Books, type: FighterType, owner: int | None = None) -> Choice:
    price = books.price(type.name, type.cost)
    figures = " ".join(f"{short} {value}" for short, value in list(type.stats.printed().items())[:8])
    step = Hire(type=type.name, price=price, owner=owner)
    return Choice(f"{type.name} · {price}", step, f"{type.role.capitalize()}. {figures}")


def _not_offered(books: Books) -> Iterator[str]:
    for type in books.house.types:
        step = _hires(books, type).action
        if type.kind is Kind.PET:
            yield f"{type.name}: a pet, bought from its owner's page under Fighters."
        elif isinstance(step, Hire) and (why := step.refusal(books)) and type.role != "leader":
            yield f"{type.name}: {why}"


def recruit_page(books: Books) -> Content:
    house = books.house
    hires = legal_menu(books, "Hire", (_hires(books, type) for type in house.types))
    source = "the general list" if house.key == GENERAL else f"the {house.name} list"
    lines = [f"From {source}. A recruit comes unarmed, with a name that you can change."]
    return Content("Recruit", lines, [Section("Not on offer", list(_not_offered(books)))], [hires])


def fighters_page(books: Books) -> Content:
    members = books.gang.members
    lines = [
        f"{f.name} ({role(f)}, {f.card.cost}): {carrying(f)}" + f"; {f.status}" * (f.status != "fit")
        for f in members
    ]
    choices = [
        Choice(f"{f.name} · {role(f)}", page("fighter", f.number), carrying(f)) for f in members if f.at_hand
    ]
    return Content("Fighters", lines, rows=[Menu("Rename, unequip or retire", choices)])


def fighter_page(books: Books, number: int) -> Content:
    fighter = books.at_hand(number)
    card = fighter.card
    rename = Form(
        "rename",
        f"Rename {card.name}",
        [Question("name", "New name", default=card.name)],
        lambda answers: Rename(fighter=number, name=answers["name"][0]),
    )
    buttons = [Button("Rename", rename)]
    buttons += [Button("Buy gear", page("buy", number))] * (card.kind is Kind.FIGHTER)
    buttons += [Button("Spend XP", page("advance", number))] * (fighter in can_advance(books))
    buttons += legal_button(
        books, "Dismiss, for a refund" if books.founding else "Retire", Retire(fighter=number), Tone.DANGER
    )
    stowed = (Choice(good.name, Stow(item=good.name, fighter=number)) for good in gear.removable(card))
    pets = (_hires(books, type, number) for type in books.house.types if type.kind is Kind.PET)
    lines = [f"{card.type or role(fighter)}, {card.xp} XP, {card.cost} credits", profile_of(card)]
    rows = [
        legal_menu(books, "Put back, for a refund" if books.founding else "Put in the stash", stowed),
        legal_menu(books, "Buy a pet", pets),
    ]
    return Content(
        card.name, [*lines, *coverage_of(card, house=books.house_rules).lines()], rows=[buttons, *rows]
    )
