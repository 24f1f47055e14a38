"""Random presses on the pages. Credits, XP and items move only as the pressed label and the dice say."""

import random
import re
from collections import Counter

import pytest

from bot.campaign import results
from bot.campaign.pages import PageButton
from bot.campaign.setup.model import Territory
from bot.dice.sources import RandomDice
from bot.engine import Play
from bot.present.panels import Form, Page
from bot.systems.necromunda.campaign.gangs import FighterStatus, all_gangs
from bot.systems.necromunda.campaign.steps.recruiting import found
from bot.systems.necromunda.campaign.steps.taking import TakeBack
from bot.systems.necromunda.cards.armoury import weapon_named
from bot.systems.necromunda.model.recognition import find_skill
from bot.ui.campaigns import player
from tests.campaign.books import ORGANISER, by
from tests.gang.books import Table, offered

PRESSES = 170


def items_on(card):
    """Counted from the card alone. Twin guns share their ammunition."""
    extra = {
        (w.name, p.name) for w in card.weapons for p in w.profiles if p not in weapon_named(w.name).profiles
    }
    wargear = [name for name in card.skills if find_skill(name).kind == "wargear"]
    fitted = sum(len(weapon.accessories) for weapon in card.weapons)
    return (
        len(card.weapons)
        + len(extra)
        + fitted
        + len(wargear)
        + len(card.armour.layers if card.armour else ())
    )


def totals(change):
    gangs = [gang for _, gang in all_gangs(change)]
    cards = [fighter.card for gang in gangs for fighter in gang.fighters]
    return Counter(
        credits=sum(gang.credits for gang in gangs),
        xp=sum(card.xp for card in cards),
        items=sum(map(items_on, cards)) + sum(len(gang.stash) for gang in gangs),
    )


def books_of(change):
    gangs = [gang.model_dump(exclude={"journal", "void_rolls", "steps"}) for _, gang in all_gangs(change)]
    return gangs, [entrant.model_dump() for entrant in change.campaign.entrants]


def promised(label, step, dice, gang, told):
    """What the step should do to the totals, worked out from its label and its dice."""
    figures = [int(figure) for figure in re.findall(r"\d+", label)]
    match step.kind:
        case "buy" | "master-craft":
            return {"credits": -figures[-1], "items": 1}
        case "hire":
            return {"credits": -figures[-1], "items": items_on(gang.fighters[-1].filed)}
        case "sell":
            return {"credits": max(5, figures[0] - 10 * dice[0]) if dice else sum(figures), "items": -1}
        case "improve" | "learn" | "promote":
            return {"xp": -figures[-1] * label.endswith("XP") if figures else 0}
        case "roll gangers":
            return {"xp": -6 * told.count("gangers' table")}
        case "collect":
            return {"credits": 10 * sum(dice) + 15}
        case "sell captive":
            return {"credits": figures[-1]}
        case "doc":
            lessons = sum(map(int, re.findall(r"\+(\d) XP", told)))
            return {"credits": -figures[-1] if step.how == "pay" else 0, "xp": lessons}
    return {}


def battle(table, rng):
    """Its winnings, a patient and a captive."""
    change, campaign = table.change, table.campaign
    change.user = ORGANISER
    [sides] = [campaign.sides(each) for each in campaign.open_battles] or [
        (campaign.entrant(1), campaign.entrant(3))
    ]
    results.record(change, sides, rng.choice([0, 1, None]), another=True)
    for own, enemy in ((1, 3), (3, 1)):
        gang = table.books(own).gang
        gang.credits += rng.randrange(200)
        able = [fighter for fighter in gang.members if fighter.at_hand]
        for fighter in able:
            fighter.amend(xp=fighter.card.xp + rng.randrange(7))
        if len(able) > 3:
            rng.choice(able).become(*rng.choice([(FighterStatus.CAPTURED, enemy), (FighterStatus.CRITICAL,)]))


@pytest.mark.parametrize(("seed", "house"), [(1, "cawdor"), (2, "van-saar"), (3, "goliath")])
def test_credits_xp_and_items_are_neither_made_nor_lost(seed, house):
    rng = random.Random(seed)
    table = Table(territories=(Territory(name="Still", dice=2, credits=15),))
    change, campaign, game = table.change, table.campaign, table.campaign.core_game
    found(by(change, 3), house, "Eels")
    campaign.holders, change.play = {"Still": 3}, Play(RandomDice(rng))
    names, kinds = {1: "", 3: ""}, set()
    for press in range(PRESSES):
        if press == 40:
            game.settle(change, campaign.entrant(3))
        if press >= 40 and press % 25 == 15:
            battle(table, rng)
        number = change.user = 3 if press < 40 else rng.choice([1, 3])
        entrant, founding = campaign.entrant(number), table.books(number).founding
        page = table.page(names[number], number)
        shown = player.message(campaign, entrant, page)
        assert shown.sending() and sum(map(bool, shown.rows)) <= 5
        controls = [each for each in offered(page) if not isinstance(each, PageButton)]
        chosen = rng.choices(controls, [1 if isinstance(each.action, Page) else 3 for each in controls])[0]
        step = chosen.action
        if isinstance(step, Page):
            names[number] = step.name
            continue
        if isinstance(step, Form):
            step = step.build({"name": [f"Number {press}"], "credits": ["1"]})
        before, books, logged = totals(change), books_of(change), len(change.lines)
        names[number] = game.take_step(change, entrant, step, page.name)
        gang, lines = table.books(number).gang, change.lines[logged:]
        assert lines and all(each.credits >= 0 for _, each in all_gangs(change))
        assert all(fighter.card.xp >= 0 for fighter in gang.fighters)
        dice = [face for line in lines for face in line.dice]
        assert not dice or change.notices[-1].last == campaign.logged, "a roll was not announced"
        kinds.add(step.kind)
        if founding:
            assert gang.rating + gang.credits == 1000, chosen.label
        elif not isinstance(step, TakeBack):
            before.update(promised(chosen.label, step, dice, gang, " ".join(line.text for line in lines)))
            assert totals(change) == before, chosen.label
        if not isinstance(step, TakeBack) and rng.random() < 0.3:
            change.user = ORGANISER
            game.take_step(change, entrant, TakeBack(), "")
            assert books_of(change) == books, chosen.label
    assert len(kinds) >= 7, kinds
