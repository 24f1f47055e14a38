"""Advance: who has XP to spend, and what it buys."""

from collections.abc import Iterator

from bot.present.panels import Choice, Menu, Section
from bot.refusal import Refusal
from bot.systems.necromunda.campaign.differences import profile_of
from bot.systems.necromunda.campaign.gangs import FighterRecord
from bot.systems.necromunda.campaign.lists.advancements import Cost, improved, table, unlearned
from bot.systems.necromunda.campaign.lists.houses import SPECIALIST, is_specialist
from bot.systems.necromunda.campaign.page.parts import Content, page, role, what_it_does
from bot.systems.necromunda.campaign.steps import advancing
from bot.systems.necromunda.campaign.steps.advancing import Improve, Learn, Promote
from bot.systems.necromunda.campaign.steps.step import Books
from bot.systems.necromunda.model.roster import STAT_NAMES, Rank


def _price(cost: Cost) -> str:
    return f"{cost.xp} XP" if cost.xp else "free"


def _characteristics(books: Books, fighter: FighterRecord) -> Iterator[Choice]:
    for short, name in STAT_NAMES.items():
        if (step := Improve(fighter=fighter.number, characteristic=short)).is_legal(books):
            was, cost = fighter.card.stats.printed()[short], step.cost(books)
            label = f"{short} {was} → {improved(fighter.card, short).stats.printed()[short]} · {_price(cost)}"
            yield Choice(
                label, step, f"{name.replace('_', ' ').title()}. Adds {cost.value} credits to the cost"
            )


def _promotions(books: Books, fighter: FighterRecord) -> Iterator[Choice]:
    for type in advancing.promotions(books, fighter):
        for skill_set in type.primary if is_specialist(fighter.card) else (None,):
            if (step := Promote(fighter=fighter.number, to=type.name, skill_set=skill_set)).is_legal(books):
                label = f"Promote to {SPECIALIST if type.rank is Rank.GANGER else type.name}"
                detail = f"With a random {skill_set} skill" if skill_set else "Its weapons and skills open up"
                yield Choice(f"{label} · {_price(step.cost(books))}", step, detail)


def _chosen_skills(books: Books, fighter: FighterRecord, sets: tuple[str, ...]) -> Iterator[Choice]:
    for skill_set in sets:
        for skill in unlearned(fighter.card, skill_set):
            if (step := Learn(fighter=fighter.number, skill_set=skill_set, skill=skill)).is_legal(books):
                yield Choice(f"{skill} · {_price(step.cost(books))}", step, what_it_does(skill))


def _random_skills(books: Books, fighter: FighterRecord) -> Iterator[Choice]:
    type = books.type_of(fighter)
    for skill_set in dict.fromkeys((*type.primary, *type.secondary, *table().universal_sets)):
        if (step := Learn(fighter=fighter.number, skill_set=skill_set)).is_legal(books):
            label = f"A random {skill_set} skill · {_price(step.cost(books))}"
            yield Choice(label, step, ", ".join(unlearned(fighter.card, skill_set)))


def _offers(books: Books, fighter: FighterRecord) -> dict[str, Iterator[Choice]]:
    type = books.type_of(fighter)
    return {
        "Improve or promote": (
            choice for source in (_characteristics, _promotions) for choice in source(books, fighter)
        ),
        "Choose a Primary skill": _chosen_skills(books, fighter, type.primary),
        "Choose a Secondary skill": _chosen_skills(books, fighter, type.secondary),
        "Roll for a skill": _random_skills(books, fighter),
    }


def can_advance(books: Books) -> list[FighterRecord]:
    """Those with the most XP first."""
    able = [f for f in books.gang.members if any(next(offers, None) for offers in _offers(books, f).values())]
    return sorted(able, key=lambda fighter: -fighter.card.xp)


def _standing(books: Books, fighter: FighterRecord) -> str:
    xp = fighter.card.xp
    if advancing.rolls_for_it(fighter.card):
        return f"{fighter.name}: {xp} of {advancing.ganger_xp(books)} XP"
    return f"{fighter.name} ({role(fighter)}): {xp} XP"


def advance_page(books: Books) -> Content:
    able, members = can_advance(books), books.gang.members
    choices = [Choice(f"{f.name} · {f.card.xp} XP", page("advance", f.number), role(f)) for f in able]
    gangers = [fighter for fighter in members if advancing.rolls_for_it(fighter.card)]
    return Content(
        "Advance",
        [] if able else ["Nobody can buy an advancement yet."],
        [
            Section("They choose", [_standing(books, f) for f in members if f not in gangers]),
            Section("They roll on the gangers' table", [_standing(books, f) for f in gangers]),
        ],
        [Menu("Who advances?", choices)],
    )


def fighter_page(books: Books, number: int) -> Content:
    fighter = books.at_hand(number)
    menus = [Menu(prompt, list(choices)) for prompt, choices in _offers(books, fighter).items()]
    if not any(menu.choices for menu in menus):
        raise Refusal(f"{fighter.name} has nothing to spend XP on.")
    type = books.type_of(fighter)
    lines = [
        f"{role(fighter)}, {fighter.card.xp} XP" + ", and a free Primary skill" * fighter.free_skill,
        profile_of(fighter.card),
        f"Primary: {', '.join(type.primary)}. Secondary: {', '.join(type.secondary)}.",
    ]
    return Content(f"Advance {fighter.name}", lines, rows=list(menus))
