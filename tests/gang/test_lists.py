"""The tables. Expected figures are the 2023 rules'."""

import pytest

from bot.abilities import Use
from bot.systems.necromunda.campaign.lists import advancements, gear
from bot.systems.necromunda.campaign.lists.goods import goods
from bot.systems.necromunda.campaign.lists.houses import house_of, houses
from bot.systems.necromunda.cards.coverage import coverage_of
from bot.systems.necromunda.model.recognition import find_skill
from tests.campaign.books import card, change_of

TYPES = [type for house in houses().values() for type in house.types]


@pytest.fixture(autouse=True)
def rules_loaded():
    change_of(0)


def test_every_skill_is_known_and_every_set_has_six():
    sets = advancements.table().sets
    assert all(len(set(skills)) == 6 and all(map(find_skill, skills)) for skills in sets.values())
    assert {name for type in TYPES for name in (*type.primary, *type.secondary)} == set(sets)


def test_a_recruit_comes_with_nothing_that_the_bot_ignores():
    for type in TYPES:
        made = type.card("New")
        assert not made.notes and (made.kind, made.cost) == (type.kind, type.cost), type.name
        assert set(type.prices) <= set(goods()), type.name
    assert all(house.named(name) for house in houses().values() for t in house.types for name in t.becomes)


def test_all_that_is_sold_goes_on_a_card_is_played_or_idle_and_is_found_there_again():
    listed = {name for type in TYPES for name in type.prices}
    for good in goods().values():
        comes_off = not (good.accessory or good.bionic)
        if good.played and (good.found_on is not None or good.name in listed) and comes_off:
            host = [good.name.rpartition("(")[2][:-1]] if good.ammunition else []
            before = card("Ann", weapons=host)
            after, _ = gear.given(before, good.name)
            assert list((gear.held(after) - gear.held(before)).elements()) == [good.name]
            assert not coverage_of(after).names(Use.IGNORED), good.name


@pytest.mark.parametrize(
    ("house", "type", "cost", "item", "price"),
    [
        ("House Escher", "Sister", 50, "Lasgun", 5),
        ("Goliath (HoC)", "Forge Tyrant", 135, "Renderizer", 40),
        ("orlock", "Gunner", 45, "Combat shotgun", 55),
        ("Van Saar", "Tek", 65, "Lasgun", 10),
        ("Cawdor", "Bonepicker", 20, "Reclaimed autopistol", 5),
        ("Delaque", "Ghost", 40, "Autogun", 15),
        ("Palanite Enforcers", "Ganger", 30, "Autogun", 15),
    ],
)
def test_a_gang_gets_its_house_list(house, type, cost, item, price):
    entry = house_of(house).named(type)
    assert (entry.cost, entry.prices[item]) == (cost, price)


def test_a_card_counts_as_the_type_that_it_names_or_else_as_the_plainest_of_its_rank():
    cawdor = house_of("", [card("Ann", type="Cawdor Brethren")])
    assert cawdor.type_of(card("Ann", type="Redemptionist Brethren")).name == "Redemptionist Brethren"
    assert cawdor.type_of(card("Ann", "champion", type="Heavy")).name == "Firebrand"
    assert cawdor.type_of(card("Ann", "prospect")).name == "Bonepicker"
