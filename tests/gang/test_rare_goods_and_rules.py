"""Bionics, master-crafting, and the special rules that count between battles."""

from types import SimpleNamespace

import pytest

from bot.refusal import Refusal
from bot.rosters import read
from bot.systems.necromunda.campaign import aftermath, files, progress
from bot.systems.necromunda.campaign.gangs import FighterStatus
from bot.systems.necromunda.campaign.lists import special_rules
from bot.systems.necromunda.campaign.lists.advancements import has_skill
from bot.systems.necromunda.campaign.lists.goods import goods, trading
from bot.systems.necromunda.campaign.merging import merge
from bot.systems.necromunda.campaign.page.trade import described
from bot.systems.necromunda.campaign.steps.advancing import Improve, Learn, RollGangers, promotions
from bot.systems.necromunda.campaign.steps.recruiting import Adopt, Hire, Lead
from bot.systems.necromunda.campaign.steps.sequence import Treat
from bot.systems.necromunda.campaign.steps.trading import Buy, MasterCraft, Seek
from bot.systems.necromunda.model.pets import pets_of
from bot.systems.necromunda.model.recognition import find_skill
from tests.campaign.books import ORGANISER, by
from tests.gang.books import ANN, BOB, BOSS, KID, SECOND, Table


def at_the_post(*faces):
    """The Leader and a Champion add 3 to the roll."""
    rats = Table()
    rats.fight()
    rats.take(Seek(), *faces)
    return rats


def with_rule(number, rule, xp=0):
    rats = Table()
    rats.gang.fighter(number).set_skills_and_gear([rule])
    rats.gang.fighter(number).amend(xp=xp)
    return rats


def test_the_tables_name_only_abilities_that_exist():
    assert all(find_skill(name).name == name for name in (*special_rules.table(), *trading().bionics))


def test_a_pet_whose_owner_has_died_passes_to_a_champion_and_plays_on():
    rats = Table()
    rats.take(Hire(type="Cyber-mastiff", price=100, owner=BOSS))
    assert not Adopt(fighter=6, owner=SECOND).is_legal(rats.books())
    rats.gang.fighter(BOSS).become(FighterStatus.DEAD)
    rats.take(Lead(fighter=SECOND))
    assert [label for label in rats.labels() if label.startswith("Give")] == ["Give it to Second"]
    rats.take(Adopt(fighter=6, owner=SECOND))
    assert pets_of(rats.gang.roster("Rats"), 0) == [4]


def test_a_range_that_goes_by_strength_is_shown_so():
    assert described(goods()["Frag grenades"]).startswith('S×3" S3')
    assert described(goods()["Lasgun"]).startswith('24" S3')


def test_a_bionic_mends_its_injury_once_and_takes_its_bonus_when_wrecked():
    rats = at_the_post(5, 5)
    ann, eye = rats.gang.fighter(ANN), Buy(item="Bionic Eye", price=45, fighter=ANN)
    cost = ann.card.cost
    assert not eye.is_legal(rats.books()) and "Bionics" not in rats.labels(f"buy:{ANN}")
    progress.injure(by(rats.change, ORGANISER), rats.campaign.entrant(1), ann, "Eye Injury", None)
    assert ann.card.stats.printed()["BS"] == "5+" and "Bionics" in rats.labels(f"buy:{ANN}")
    rats.take(eye)
    assert (ann.card.stats.printed()["BS"], ann.card.cost, rats.gang.credits) == ("4+", cost + 45, 455)
    assert not eye.is_legal(rats.books()) and not Buy(item="Bionic Eye", price=45).is_legal(rats.books())
    aftermath._use_up(ann, ann.card, SimpleNamespace(spent=(), consumed=("Bionic Eye",)))
    assert ann.card.stats.printed()["BS"] == "5+" and not has_skill(ann.card, "Bionic Eye")


@pytest.mark.parametrize(("weapon", "listed", "price"), [("Boltgun", 55, 15), ("Stub gun", 5, 5)])
def test_master_crafting_costs_a_quarter_rounded_up_to_five(weapon, listed, price):
    rats = at_the_post(3, 4)
    rats.take(Buy(item=weapon, price=listed, fighter=BOSS))
    cost, step = rats.card(BOSS).cost, MasterCraft(fighter=BOSS, weapon=0, price=price)
    assert f"Master-crafting on {weapon} · {price}" in rats.labels(f"buy:{BOSS}:6")
    rats.take(step)
    assert rats.card(BOSS).weapons[0].accessories == ("Master-crafted",) and not rats.gang.stash
    assert (rats.card(BOSS).cost, rats.gang.credits) == (cost + price, 500 - listed - price)
    assert not step.is_legal(rats.books())
    assert not merge(rats.gang, read(files.gang_file(rats.campaign.entrant(1), rats.gang)).finished()).changes


def test_master_crafting_is_rare_10():
    rats = at_the_post(3, 3)
    rats.take(Buy(item="Stub gun", price=5, fighter=BOSS))
    with pytest.raises(Refusal, match="Rare"):
        rats.take(MasterCraft(fighter=BOSS, weapon=0, price=5))


def test_limited_learning_takes_any_other_result_in_place_of_a_promotion():
    rats = with_rule(ANN, "Limited Learning Capacity", xp=6)
    rats.take(RollGangers(), 6, 6)
    assert {*rats.gang.fighter(ANN).choosing} == {"WS", "BS", "S", "T", "M", "I", "Wil", "Int", "Ld", "Cl"}
    rats = with_rule(KID, "Limited Learning Capacity")
    assert not promotions(rats.books(), rats.gang.fighter(KID))


def test_an_adaptive_mind_pays_for_a_secondary_skill_as_a_primary_one():
    rats = with_rule(BOSS, "Adaptive Mind")
    skill_set = rats.books().type_of(rats.gang.fighter(BOSS)).secondary[0]
    cost = Learn(fighter=BOSS, skill_set=skill_set).cost(rats.books())
    assert (cost.xp, cost.value) == (6, 20)


@pytest.mark.parametrize(
    ("rule", "rises", "spent"),
    [("Dodge", 2, 8 + 10), ("Fast Learner", 2, 16), ("Rapid Muscle Growth", 3, 30)],
)
def test_how_far_strength_rises_and_for_how_much(rule, rises, spent):
    rats, step = with_rule(BOSS, rule, xp=50), Improve(fighter=BOSS, characteristic="S")
    while step.is_legal(rats.books()):
        rats.take(step)
    assert (rats.card(BOSS).stats.strength, rats.card(BOSS).xp) == (3 + rises, 50 - spent)


def test_a_proud_tyrant_hires_no_champion():
    step = Hire(type="Road Sergeant", price=80)
    assert step.is_legal(Table().books())
    assert "no Champions" in step.refusal(with_rule(BOSS, "Tyrant's Pride").books())


def test_a_transplant_adds_a_die_to_the_docs_fee():
    rats = with_rule(BOB, "Unique Organ Transplant")
    rats.gang.fighter(BOB).become(FighterStatus.CRITICAL)
    rats.take(Treat(fighter=BOB, how="ask"), 2, 3, 4)
    assert rats.gang.fighter(BOB).fee == 90
