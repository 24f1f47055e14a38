"""The first page: what is waiting, and the next thing to press."""

from bot.campaign.pages import PageButton
from bot.campaign.results import summed_up
from bot.present.panels import Button, Choice, Menu, Section, Tone
from bot.refusal import Refusal
from bot.systems.necromunda.campaign.gangs import FighterStatus
from bot.systems.necromunda.campaign.page import captives
from bot.systems.necromunda.campaign.page.advance import can_advance
from bot.systems.necromunda.campaign.page.parts import (
    Content,
    Row,
    carrying,
    legal_button,
    page,
    role,
    what_it_does,
)
from bot.systems.necromunda.campaign.steps import journal
from bot.systems.necromunda.campaign.steps.advancing import Learn
from bot.systems.necromunda.campaign.steps.sequence import Due, Finish, Treat, due
from bot.systems.necromunda.campaign.steps.step import Books
from bot.systems.necromunda.campaign.steps.taking import FillUp, TakeBack
from bot.systems.necromunda.campaign.steps.trading import Seek
from bot.systems.necromunda.model.fighter_types import Kind

_ROW = 5


def _ransoms(books: Books) -> list[str]:
    return [f"A ransom for {captive.name} to answer." for _, captive in captives.awaiting_answer(books)]


def waiting(books: Books) -> list[str]:
    """What the gang's player has to see to."""
    founding = ["The gang is still being founded."] * books.founding
    return [*founding, *(each.text for each in due(books)), *_ransoms(books)]


def has_business(books: Books) -> bool:
    """Whether the player has yet to press Done, and has anything to do or to spend."""
    gang = books.gang
    if gang.post_battle.done or books.closed:
        return False
    return bool(gang.credits or gang.stash or due(books) or can_advance(books))


def _ways(first: Due) -> Row:
    if len(first.ways) > _ROW:
        details = (
            what_it_does(step.skill or "") if isinstance(step, Learn) else "" for step in first.ways.values()
        )
        return Menu(first.text, list(map(Choice, first.ways, first.ways.values(), details)))
    return [
        Button(label, page("die", step.fighter), Tone.DANGER)
        if isinstance(step, Treat) and step.how == "die"
        else Button(label, step, Tone.MAIN)
        for label, step in first.ways.items()
    ]


def _suggestions(books: Books) -> list[tuple[str, Button]]:
    """What is worth doing, each with the way to it."""
    if books.closed:
        return []
    gang, found = books.gang, []
    for owner, captive in captives.awaiting_answer(books):
        found.append(("", Button("Answer the ransom", page("captive", owner.number, captive.number))))
    if able := [fighter for fighter in can_advance(books) if not (fighter.free_skill or books.founding)]:
        text = f"Spend XP: {', '.join(f'{f.name} has {f.card.xp}' for f in able)}."
        found.append((text, Button(f"Spend {able[0].name}'s XP", page("advance", able[0].number))))
    if unarmed := [
        f for f in gang.members if f.at_hand and f.card.kind is Kind.FIGHTER and not f.card.weapons
    ]:
        text = f"Arm {', '.join(fighter.name for fighter in unarmed)}."
        found.append((text, Button(f"Arm {unarmed[0].name}", page("buy", unarmed[0].number))))
    if gang.credits and Seek().is_legal(books):
        found.append(("Seek rare goods.", Button("Go trading", page("trade"))))
    return found


def _last_battle(books: Books) -> list[str]:
    sequence = books.gang.post_battle
    if sequence.battle is None or books.fighting:
        return []
    lines = [summed_up(books.campaign, books.campaign.battle(sequence.battle))]
    gains = [f"{sequence.earned} credits"] * bool(sequence.earned)
    gains += [f"{sequence.reputation:+} Reputation"] * bool(sequence.reputation)
    lines += [f"It earned {' and '.join(gains)}."] * bool(gains)
    resting = ", ".join(fighter.name for fighter in books.gang.who_are(FighterStatus.RECOVERY))
    return lines + [f"In Recovery: {resting}."] * bool(resting)


def _next_steps(books: Books, suggested: list[Button]) -> list[Button]:
    """The first is the main button."""
    buttons = suggested[:1]
    if books.founding and not buttons and any(t.cost <= books.gang.credits for t in books.house.types):
        buttons = [Button("Hire a fighter", page("recruit"))]
    buttons += legal_button(books, "Fill the rest for me", FillUp())
    buttons += legal_button(books, "Finish founding" if books.founding else "Done", Finish(), Tone.GOOD)
    return [
        Button(b.label, b.action, Tone.MAIN) if not n and b.tone is Tone.PLAIN else b
        for n, b in enumerate(buttons)
    ]


def taking_back(books: Books, user: int) -> list[Button]:
    try:
        taken = journal.require_reversible(books, user)
    except Refusal:
        return []
    if taken.final:
        return [Button("Take a step back…", page("back"))]
    return [Button(f"Undo: {taken.title}", TakeBack())]


def overview(books: Books, user: int) -> Content:
    owed, suggestions, gang = due(books), _suggestions(books), books.gang
    to_do = [line for n, each in enumerate(owed) for line in (each.text, *(() if n else each.details))]
    to_do += _ransoms(books)
    if books.founding and not owed:
        to_do += filter(None, [Finish().refusal(books)])
    options = [text for text, _ in suggestions if text]
    held = ", ".join(territory.name for territory in books.campaign.territories_of(books.entrant))
    lines = [f"Territories: {held}"] * bool(held) + [books.closed] * bool(books.closed)
    if books.founding:
        lines.append("Hire with Recruit and arm with Trade, or have the rest filled in. Then finish.")
    elif not (to_do or books.closed):
        lines.append("Nothing is waiting." + " Press Done when you are ready." * (not gang.post_battle.done))
    if not (books.founding or books.closed) and (battle := books.campaign.open_battle_of(books.entrant)):
        lines.append(f"Advance, Trade and Recruit close when battle {battle.number} starts.")
    fighters = [f"{f.name} ({role(f)}): {carrying(f)}" for f in gang.members] if books.founding else []
    sections = [
        Section("Waiting", to_do),
        Section("You may also", options),
        Section("Captives", [captives.situation(books, *each) for each in captives.concerning(books)]),
        Section("Last battle", _last_battle(books)),
        Section("So far", fighters),
    ]
    ids = books.campaign.id, books.entrant.number
    more: list[Button | PageButton] = [Button("Captives", page("captives"))] * bool(
        captives.concerning(books)
    )
    more += [
        PageButton("Roster and cards", ("camp-roster", *ids, 0)),
        PageButton("Download", ("gang-file", *ids)),
    ]
    rows: list[Row] = [_ways(owed[0])] if owed else []
    if books.founding or not owed:
        rows.append(_next_steps(books, [button for _, button in suggestions]))
    return Content("", lines, sections, [*rows, [*more, *taking_back(books, user)]])


def death_page(books: Books, number: int) -> Content:
    step = Treat(fighter=number, how="die")
    step.require_legal(books)
    name = books.gang.fighter(number).name
    return Content(
        f"Let {name} die?",
        ["Only the organiser can undo it."],
        rows=[[Button("Let them die", step, Tone.DANGER)]],
    )


def back_page(books: Books, user: int) -> Content:
    taken = journal.require_reversible(books, user)
    lines = ["Steps are taken back from the last, in public."]
    lines += ["This one rolled dice. If it is rolled again, the post shows both rolls."] * bool(taken.dice)
    steps = Section("Since the last battle began", [each.title for each in reversed(books.gang.journal)])
    return Content(
        "Take a step back", lines, [steps], [[Button(f"Take back: {taken.title}", TakeBack(), Tone.DANGER)]]
    )
