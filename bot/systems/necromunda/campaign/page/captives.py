"""Captives: those whom the gang holds, and its own fighters whom others hold."""

from bot.campaign.records import Entrant
from bot.engine.options import whole_number
from bot.present.panels import Button, Choice, Form, Menu, Question, Tone
from bot.systems.necromunda.campaign.captives import held_by
from bot.systems.necromunda.campaign.gangs import FighterRecord
from bot.systems.necromunda.campaign.page.parts import Content, carrying, legal_button, page, role
from bot.systems.necromunda.campaign.steps import ransoms
from bot.systems.necromunda.campaign.steps.step import Books


def concerning(books: Books) -> list[tuple[Entrant, FighterRecord]]:
    """Each captive with its own gang."""
    lost = [(books.entrant, fighter) for fighter in books.gang.fighters if fighter.captor]
    return lost + held_by(books.view, books.entrant)


def situation(books: Books, owner: Entrant, captive: FighterRecord) -> str:
    if owner is books.entrant:
        text = f"{captive.name} is held by {books.campaign.entrant(captive.captor or 0).name}."
    else:
        text = f"You hold {captive.name} of {owner.name}."
    if ransom := captive.captivity.ransom:
        text += f" {books.campaign.entrant(ransom.by).name} proposes a ransom of {ransom.credits} credits."
    return text


def awaiting_answer(books: Books) -> list[tuple[Entrant, FighterRecord]]:
    return [
        (owner, captive)
        for owner, captive in concerning(books)
        if captive.captivity.ransom and captive.captivity.ransom.by != books.entrant.number
    ]


def captives_page(books: Books) -> Content:
    found = concerning(books)
    if len(found) == 1:
        return captive_page(books, found[0][0].number, found[0][1].number)
    choices = [
        Choice(f"{f.name} of {owner.name}", page("captive", owner.number, f.number)) for owner, f in found
    ]
    lines = [situation(books, *each) for each in found] or ["You hold nobody, and nobody of yours is held."]
    return Content("Captives", lines, rows=[Menu("Which captive?", choices)])


def captive_page(books: Books, owner: int, number: int) -> Content:
    rescue, sale = (
        ransoms.Rescue(owner=owner, fighter=number),
        ransoms.SellCaptive(owner=owner, fighter=number),
    )
    ransoms.CaptiveStep.check(rescue, books)
    captive, holds = rescue.captive(books), rescue.is_captor(books)
    lines = [
        situation(books, books.campaign.entrant(owner), captive),
        f"{role(captive)}, {captive.card.cost} credits: {carrying(captive)}.",
    ]
    answers: list[Button] = []
    if ransom := captive.captivity.ransom:
        for label, accept, tone in (
            (f"Agree to {ransom.credits}", True, Tone.GOOD),
            ("Turn it down", False, Tone.PLAIN),
        ):
            answer = ransoms.Answer(owner=owner, fighter=number, credits=ransom.credits, accept=accept)
            answers += legal_button(books, label, answer, tone)
        answers += legal_button(books, "Withdraw it", ransoms.Withdraw(owner=owner, fighter=number))
        if books.of(owner).gang.credits < ransom.credits:
            lines.append(f"{books.campaign.entrant(owner).name} cannot pay that much now.")
    proposal = Form(
        "ransom",
        f"A ransom for {captive.name}",
        [Question("credits", "Credits", f"The Guilders would pay {sale.price(books)}.")],
        lambda given: ransoms.Propose(
            owner=owner,
            fighter=number,
            credits=whole_number(given["credits"][0], "A ransom", 1, ransoms.MOST_RANSOM),
        ),
    )
    buttons = [Button("Ask a ransom" if holds else "Offer a ransom", proposal)] * (
        ransoms.Propose(owner=owner, fighter=number, credits=1).is_legal(books)
    )
    if holds:
        lines.append(sale.refusal(books) or "A sale is for good: the fighter and the gear are gone.")
        buttons += legal_button(books, "Release", ransoms.Release(owner=owner, fighter=number))
        buttons += legal_button(books, f"Sell to the Guilders for {sale.price(books)}", sale, Tone.DANGER)
    else:
        lines.append(
            rescue.refusal(books) or "Win a rescue battle, and they go free. Fail, and they may be sold."
        )
        buttons += legal_button(books, "Fight a rescue battle", rescue, Tone.MAIN)
        buttons += legal_button(
            books, "Give up on a rescue", ransoms.Forsake(owner=owner, fighter=number), Tone.DANGER
        )
    return Content(f"{captive.name}, a captive", lines, rows=[answers, buttons])
