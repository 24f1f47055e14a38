"""Each step against the 2023 rules' figures."""

import pytest

from bot.campaign import battles, results
from bot.campaign.records import NOBODY, BattleStage
from bot.campaign.setup.model import Economy, Territory
from bot.refusal import Refusal
from bot.systems.necromunda.campaign import progress
from bot.systems.necromunda.campaign.gangs import FighterRecord, FighterStatus
from bot.systems.necromunda.campaign.lists.goods import goods
from bot.systems.necromunda.campaign.lists.houses import houses
from bot.systems.necromunda.campaign.steps import ransoms
from bot.systems.necromunda.campaign.steps.advancing import Choose, Improve, Learn, Promote, RollGangers
from bot.systems.necromunda.campaign.steps.recruiting import Hire, Lead, Rename, Retire, excess, found
from bot.systems.necromunda.campaign.steps.sequence import Collect, Finish, Treat
from bot.systems.necromunda.campaign.steps.taking import TakeBack, settle
from bot.systems.necromunda.campaign.steps.trading import Buy, Equip, Seek, Sell, Stow
from bot.ui.campaigns import player
from tests.campaign.books import ORGANISER, by, log_of
from tests.campaign.test_results import fight, out
from tests.gang.books import ANN, BOB, BOSS, KID, SECOND, Table

BOB_OF_VIPERS = {"owner": 2, "fighter": BOB}


@pytest.fixture
def table():
    return Table()


def refused(table, step, words, **who):
    with pytest.raises(Refusal, match=words):
        table.take(step, **who)


def with_xp(table, number, xp):
    table.gang.fighter(number).amend(xp=xp)


@pytest.mark.parametrize(
    ("short", "xp", "value", "after"),
    [
        ("Wil", 3, 5, "5+"),
        ("Cl", 4, 10, "5+"),
        ("M", 5, 10, '6"'),
        ("WS", 6, 20, "3+"),
        ("T", 8, 30, "4"),
        ("A", 12, 45, "3"),
    ],
)
def test_a_characteristic_costs_xp_and_raises_the_cost(table, short, xp, value, after):
    with_xp(table, SECOND, xp - 1)
    refused(table, Improve(fighter=SECOND, characteristic=short), f"costs {xp} XP")
    with_xp(table, SECOND, xp)
    table.take(Improve(fighter=SECOND, characteristic=short))
    card = table.card(SECOND)
    assert (card.xp, card.cost, card.stats.printed()[short]) == (0, 80 + value, after)


@pytest.mark.parametrize(("fighter", "spent"), [(SECOND, 8 + 10), (KID, 8 + 8)])
def test_a_second_rise_costs_more_except_for_a_juve_and_a_third_is_past_the_limit(table, fighter, spent):
    with_xp(table, fighter, 40)
    for _ in range(2):
        table.take(Improve(fighter=fighter, characteristic="S"))
    assert table.card(fighter).xp == 40 - spent
    refused(table, Improve(fighter=fighter, characteristic="S"), "limit")


def test_rises_that_an_uploaded_fighter_came_with_count(table):
    boss = table.gang.fighter(BOSS)
    boss.amend(
        xp=30, stats=boss.card.stats.model_copy(update={"wounds": 4, "ballistic_skill": 2, "strength": 4})
    )
    assert "S 4 → 5 · 10 XP" in (labels := table.labels("advance:1"))
    assert not [label for label in labels if label.startswith(("W ", "BS "))]


@pytest.mark.parametrize(
    ("skill_set", "skill", "faces", "xp", "value", "gained"),
    [
        ("Ferocity", None, [5], 6, 20, "True Grit"),
        ("Bravado", "King Hit", [], 9, 20, "King Hit"),
        ("Savant", None, [4], 9, 35, "Medicae"),
        ("Brawn", "Hurl", [], 12, 35, "Hurl"),
        ("Combat", None, [4], 15, 50, "Parry (skill)"),
    ],
)
def test_a_skill_costs_by_access(table, skill_set, skill, faces, xp, value, gained):
    with_xp(table, SECOND, 20)
    table.take(Learn(fighter=SECOND, skill_set=skill_set, skill=skill), *faces)
    card = table.card(SECOND)
    assert (card.xp, card.cost, card.skills) == (20 - xp, 80 + value, (gained,))


def test_a_known_skill_is_rolled_again_and_some_are_out_of_reach(table):
    with_xp(table, SECOND, 60)
    table.take(Learn(fighter=SECOND, skill_set="Ferocity"), 2)
    table.take(Learn(fighter=SECOND, skill_set="Ferocity"), 2, 2, 4)
    assert table.card(SECOND).ability_names() == ("Nerves of Steel", "Fearsome")
    refused(table, Learn(fighter=SECOND, skill_set="Shooting", skill="Marksman"), "that way")
    refused(table, Learn(fighter=SECOND, skill_set="Tech"), "that way")
    with_xp(table, ANN, 60)
    refused(table, Improve(fighter=ANN, characteristic="BS"), "cannot choose")


@pytest.mark.parametrize(
    ("faces", "choices", "value"),
    [
        ([1, 2], ("WS", "BS"), 20),
        ([3, 3], ("S", "T"), 30),
        ([3, 4], ("M", "I"), 10),
        ([4, 5], ("Wil", "Int"), 5),
        ([5, 6], ("Ld", "Cl"), 10),
    ],
)
def test_the_gangers_table(table, faces, choices, value):
    with_xp(table, ANN, 7)
    with_xp(table, BOB, 5)
    table.take(RollGangers(), *faces)
    assert table.gang.fighter(ANN).choosing == choices
    table.take(Choose(fighter=ANN, choice=choices[1]))
    assert (table.card(ANN).xp, table.card(ANN).cost) == (1, 45 + value)
    refused(table, Choose(fighter=ANN, choice=choices[0]), "no such choice")


@pytest.mark.parametrize(("faces", "skills"), [([1, 1], 4), ([6, 6], 4), ([2, 2], 2)])
def test_a_double_or_a_result_at_its_limit_makes_a_specialist_who_can_become_a_champion(table, faces, skills):
    ann = table.gang.fighter(ANN)
    ann.amend(
        xp=18, stats=ann.card.stats.model_copy(update={"weapon_skill": skills, "ballistic_skill": skills})
    )
    refused(table, Buy(item="Plasma gun", price=100, fighter=ANN), "may not carry")
    table.take(RollGangers(), *faces)
    table.take(Choose(fighter=ANN, choice="Brawn"), 6)
    assert (ann.card.type, ann.card.skills, ann.card.cost) == ("Gunner (Specialist)", ("Iron Jaw",), 65)
    table.take(Buy(item="Plasma gun", price=100, fighter=ANN))
    promotion = Promote(fighter=ANN, to="Road Sergeant", skill_set="Ferocity")
    refused(table, promotion, "At least half")
    table.take(Hire(type="Greenhorn", price=35))
    table.take(promotion, 5)
    assert (ann.card.rank, ann.card.xp, ann.card.cost) == ("champion", 0, 65 + 100 + 40)


def test_a_juve_is_promoted_after_five_advancements(table):
    with_xp(table, KID, 15)
    for short in ("Wil", "Wil", "Wil", "Int", "Int"):
        refused(table, Promote(fighter=KID, to="Gunner"), "5 advancements")
        table.take(Improve(fighter=KID, characteristic=short))
    table.take(Promote(fighter=KID, to="Gunner"))
    assert (table.card(KID).rank, table.card(KID).type, table.card(KID).cost) == (
        "ganger",
        "Gunner (Specialist)",
        60,
    )


def test_the_rarity_roll_is_made_once_and_opens_rare_and_illegal_goods(table):
    refused(table, Seek(), "after each battle")
    table.fight()
    table.gang.reputation = 19
    carapace, armourweave = (
        Buy(item=item, price=n) for item, n in (("Heavy carapace", 100), ("Armourweave", 20))
    )
    refused(table, carapace, "not on sale")
    table.take(Seek(), 4, 4)  # + 2 for the Leader, 1 for a Champion and 1 for Reputation
    assert table.gang.post_battle.availability == 12
    table.take(carapace)  # Rare (11)
    refused(table, armourweave, "not on sale")  # Illegal (9) needs 13
    refused(table, Seek(), "once")
    table.fight()
    refused(table, carapace, "not on sale")


def test_a_savvy_trader_adds_one_and_saves_twenty_once(table):
    table.gang.fighter(BOSS).set_skills_and_gear(["Savvy Trader", "Connected"])
    table.fight()
    table.take(Seek(), 1, 1)
    assert table.gang.post_battle.availability == 2 + 2 * 2 + 1 + 1
    table.take(Buy(item="Boltgun", price=35, fighter=BOSS))
    table.take(Buy(item="Boltgun", price=55, fighter=SECOND))
    assert (table.gang.credits, table.card(BOSS).cost) == (410, 105 + 55)


def test_who_may_carry_what(table):
    refused(table, Buy(item="Lasgun", price=15, fighter=ANN), "may not carry")  # Common, but not on her list
    table.take(Buy(item="Heavy stubber", price=130, fighter=BOSS))
    table.take(Buy(item="Lasgun", price=15, fighter=BOSS))
    refused(table, Buy(item="Stub gun", price=5, fighter=BOSS), "no room")
    table.take(Buy(item="Frag grenades", price=30, fighter=BOSS))
    refused(table, Buy(item="Frag grenades", price=30, fighter=BOSS), "no use")
    refused(table, Buy(item="Telescopic Sight", price=25, fighter=BOSS, weapon=0), "cannot take")
    table.take(Buy(item="Telescopic Sight", price=25, fighter=BOSS, weapon=1))
    table.take(Buy(item="Autogun", price=15, fighter=ANN))
    refused(table, Stow(item="Autogun", fighter=ANN), "never give up")
    table.take(Stow(item="Lasgun", fighter=BOSS))
    assert (table.gang.stash, table.card(BOSS).cost) == (["Lasgun", "Telescopic Sight"], 105 + 130 + 30)
    table.take(Equip(item="Telescopic Sight", fighter=ANN, weapon=0))
    assert (table.card(ANN).weapons[0].accessories, table.card(ANN).cost) == (("Telescopic Sight",), 85)


@pytest.mark.parametrize(
    ("item", "faces", "got"),
    [("Boltgun", [2], 35), ("boltguns", [6], 5), ("Autogun", [], 5), ("A rock", [], 0)],
)
def test_a_sale_fetches_the_value_less_a_d6_of_tens(table, item, faces, got):
    table.gang.stash = [item]
    table.take(Sell(item=item), *faces)
    assert (table.gang.credits, table.gang.stash) == (500 + got, [])


def test_house_rules_change_what_is_paid_but_not_the_rating():
    table = Table(economy=Economy(price_percent=150, prices=(("Gunner", 30),), xp_percent=50))
    with_xp(table, BOSS, 3)
    table.take(Improve(fighter=BOSS, characteristic="BS"))
    table.take(Hire(type="Gunner", price=30))
    table.take(Buy(item="Shotgun", price=45, fighter=6))
    assert (table.gang.credits, table.card(6).cost, table.card(BOSS).xp) == (425, 45 + 30, 0)


def test_a_servers_own_weapon_is_on_sale_and_plays(table):
    profile = "profiles = [{ short = 8, long = 16, strength = 4 }]"
    table.campaign.house_rules = (f'[[weapons]]\nname = "Pipe gun"\ncost = 20\n{profile}',)
    table.take(Buy(item="Pipe gun", price=20, fighter=ANN))
    assert "Applied: Pipe gun" in table.page("fighter:3").summary.lines


def test_hiring_keeps_the_gang_in_balance(table):
    refused(table, Hire(type="Road Captain", price=105), "one Leader")
    table.take(Hire(type="Arms Master", price=95))
    refused(table, Hire(type="Road Sergeant", price=80), "At least half")
    refused(table, Retire(fighter=KID), "At least half")
    refused(table, Hire(type="Cyber-mastiff", price=100, owner=ANN), "keeps a pet")
    table.take(Hire(type="Cyber-mastiff", price=100, owner=BOSS))
    table.take(Learn(fighter=6, skill_set="Ferocity", skill="True Grit"))
    refused(table, Learn(fighter=6, skill_set="Ferocity", skill="Fearsome"), "costs 9 XP")
    refused(table, Rename(fighter=BOSS, name="ann"), "another name")
    table.take(Rename(fighter=BOSS, name="Chief"))
    assert (table.gang.credits, table.card(6).cost, table.card(7).owner) == (305, 95, "Chief")


def test_the_dead_leave_their_gear_but_not_their_armour_and_a_champion_takes_over(table):
    for item, price in (("Boltgun", 55), ("Mesh armour", 15), ("Respirator", 15)):
        table.take(Buy(item=item, price=price, fighter=BOSS))
    fight(table.change, [out("A1")], [6, 6])
    assert table.gang.stash == ["Boltgun", "Respirator"]
    refused(table, Finish(), "new Leader")
    refused(table, Lead(fighter=ANN), "next in line")
    table.take(Lead(fighter=SECOND))
    assert (table.card(SECOND).rank, table.card(SECOND).type) == ("leader", "Road Captain")
    assert (table.gang.credits, table.gang.reputation) == (415, None)  # TB-18


def test_a_settlement_pays_after_every_battle_won_or_lost():
    """D6 × 10, as in the Dominion campaign. Toll Bridge itself pays nothing."""
    table = Table(economy=Economy())
    fight(table.change, [out("A3")], [2, 2])
    table.take(Collect(), 4)
    table.take(Collect(), 1, entrant=2)
    assert (table.gang.credits, table.books(2).gang.credits) == (540, 510)


def test_no_settlement_pays_until_players_run_their_gangs():
    table = Table(economy=Economy(), post_battle=False)
    table.fight()
    assert table.gang.post_battle.income == () and table.gang.credits == 500


def test_income_is_collected_once_and_is_not_lost_by_waiting():
    table = Table(territories=(Territory(name="Still", dice=2), Territory(name="Toll", credits=15)))
    table.campaign.holders = {"Still": 1, "Toll": 1}
    table.fight()
    table.take(Collect(), 3, 4)
    refused(table, Collect(), "No income")
    table.fight()
    table.fight(0, 1, 1)
    assert (table.gang.credits, table.books(2).gang.credits) == (500 + 85 + 35, 500)


def test_nothing_is_bought_during_a_battle_or_while_the_organiser_keeps_the_books(table):
    battles.pair_round(by(table.change, ORGANISER))
    table.take(Buy(item="Autogun", price=15, fighter=ANN))
    results.begin(table.change, table.campaign.battle(1))
    refused(table, Buy(item="Autogun", price=15, fighter=BOB), "battle is over")
    refused(table, TakeBack(), "no step", user=ORGANISER)
    table.fight()
    table.campaign.setup = table.campaign.setup.model_copy(update={"post_battle": False})
    refused(table, Buy(item="Autogun", price=15, fighter=BOB), "the organiser records")
    assert "Trade" not in table.labels("trade")


@pytest.fixture
def holding(table):
    """The Rats hold Bob of the Vipers, who costs 45."""
    table.fight()
    captive = table.books(2).gang.fighter(BOB)
    captive.become(FighterStatus.CAPTURED, 1)
    return captive


def test_a_ransom_needs_both_gangs(table, holding):
    table.take(ransoms.Propose(credits=60, **BOB_OF_VIPERS))
    refused(table, ransoms.Answer(credits=60, accept=True, **BOB_OF_VIPERS), "No such ransom")
    table.take(ransoms.Propose(credits=40, **BOB_OF_VIPERS), entrant=2)
    refused(table, ransoms.Answer(credits=60, accept=True, **BOB_OF_VIPERS), "No such ransom")
    table.take(ransoms.Answer(credits=40, accept=True, **BOB_OF_VIPERS))
    assert (table.gang.credits, table.books(2).gang.credits, holding.status) == (540, 460, "fit")


@pytest.mark.parametrize(("winner", "status"), [(1, "fit"), (None, "captured"), (0, "captured")])
def test_a_rescue_frees_the_captive_or_lets_the_captor_sell(table, holding, winner, status):
    sale = ransoms.SellCaptive(**BOB_OF_VIPERS)
    refused(table, sale, "must wait")
    table.take(ransoms.Rescue(**BOB_OF_VIPERS), entrant=2)
    battle = table.campaign.battle(2)
    assert (battle.entrants, battle.scenario, battle.options) == ((2, 1), "last-gate", {"attacker": "A"})
    table.fight(winner)
    assert holding.status == status
    if status == "captured":
        refused(table, ransoms.Rescue(**BOB_OF_VIPERS), "has passed", entrant=2)
        table.take(sale)
        assert (table.gang.credits, holding.status, holding.in_gang) == (525, "sold", False)
        assert Seek().bonus(table.books()) == 2  # the Champion's action is spent


def test_taking_back_a_rescue_calls_its_battle_off(table, holding):
    table.take(ransoms.Rescue(**BOB_OF_VIPERS), entrant=2)
    table.take(TakeBack(), entrant=2, user=ORGANISER)
    assert table.campaign.battle(2).stage is BattleStage.CANCELLED


def test_only_the_organiser_takes_back_a_roll_and_the_next_roll_says_so(table):
    table.fight()
    table.take(Seek(), 1, 2)
    table.take(Buy(item="Autogun", price=15, fighter=ANN))
    table.take(TakeBack())
    refused(table, TakeBack(), "Only the organiser")
    refused(table, TakeBack(), "That is for", user=2)
    table.take(TakeBack(), user=ORGANISER)
    table.take(Seek(), 6, 6)
    assert "Its dice (1, 2) are void" in log_of(table.change)
    last = table.change.notices[-1]
    assert "which was taken back, showed 1, 2" in table.change.lines[last.last - 1].text


def test_a_step_is_not_taken_back_over_a_later_change(table):
    table.take(Buy(item="Autogun", price=15, fighter=ANN))
    progress.injure(
        by(table.change, ORGANISER), table.books().entrant, table.gang.fighter(ANN), "Hobbled", None
    )
    refused(table, TakeBack(), "changed again", user=ORGANISER)


def test_the_bot_finishes_what_is_compulsory_and_no_more():
    table = Table(credits=0, territories=(Territory(name="Still", dice=1),))
    table.campaign.holders = {"Still": 1}
    table.fight()
    with_xp(table, ANN, 6)
    with_xp(table, SECOND, 20)
    for number in (BOB, KID):
        table.gang.fighter(number).become(FighterStatus.CRITICAL)
    # Income of 60; Bob's fee of 50, paid, and a 6; the Kid's fee of 20, which is too much; Ann's roll.
    settle(by(table.change, NOBODY, 6, 2, 3, 6, 1, 1, 3, 4), table.books().entrant)
    statuses = [table.gang.fighter(number).status for number in (BOB, KID)]
    assert (table.gang.credits, statuses) == (10, ["in Recovery", "dead"])
    assert (table.card(ANN).stats.movement, table.card(SECOND).xp) == (6, 20)
    table.campaign.core_game.require_ready(table.change, table.books().entrant)
    logged = table.campaign.logged
    settle(table.change, table.books().entrant)
    assert table.campaign.logged == logged and "The bot collects income" in log_of(table.change)
    refused(table, Treat(fighter=KID, how="free"), "does not need the doc")


@pytest.mark.parametrize("house", houses())
def test_the_bot_finishes_a_founding_within_the_budget(table, house):
    found(by(table.change, 3), house, "Eels")
    books = table.books(3)
    with pytest.raises(Refusal, match="still being founded"):
        table.campaign.core_game.require_ready(table.change, books.entrant)
    settle(by(table.change, NOBODY), books.entrant)
    table.campaign.core_game.require_ready(table.change, books.entrant)
    gang = books.gang
    assert gang.rating + gang.credits == 1000 and gang.credits >= 0 and excess(books) <= 0
    assert len(gang.members) >= 7 and all(each.card.weapons and not each.free_skill for each in gang.members)


def test_the_organisers_purchases_are_checked_too(table):
    def purchase(number, item, price):
        fighter = number and table.gang.fighter(number)
        progress.purchase(by(table.change, ORGANISER), table.books().entrant, fighter, item, price)

    table.take(Hire(type="Cyber-mastiff", price=100, owner=BOSS))
    for item in ("Lascannon", "Lasgun with mono-sight", "Mesh armour"):
        with pytest.raises(Refusal, match="is a pet"):
            purchase(6, item, 0)
    for number, item in ((None, "Ganger"), (None, "Orlock Gunner"), (ANN, "juve"), (BOSS, "Cyber-mastiff")):
        with pytest.raises(Refusal, match="a fighter, not gear"):
            purchase(number, item, 45)
    purchase(BOSS, "Lascannon", 1)
    assert "Its listed price is 155" in log_of(table.change)
    for item in ("Stub gun", "Dumdum rounds", "Flak", "Reflec shroud"):
        purchase(ANN, item, 10)
    ann = table.card(ANN)
    assert ([p.name for p in ann.weapons[0].profiles][1:], ann.armour.name, ann.notes) == (
        ["dumdum"],
        "Reflec shroud",
        (),
    )
    assert table.gang.stash == ["Flak armour"]
    table.take(TakeBack(), user=ORGANISER)
    assert (table.card(ANN).armour.name, table.gang.stash, table.gang.credits) == ("Flak armour", [], 369)


@pytest.mark.parametrize(
    "name",
    ["buy:99", "captive:2:1", "advance:3", "stash:ab", "trade:x|y", "die:1", "back", "buy:" + "0" * 90],
)
def test_a_page_that_has_lost_its_subject_gives_way_to_another(table, name):
    assert table.page(name).name in ("", "trade")


def test_a_huge_gang_still_fits_a_message(table):
    table.gang.credits, table.gang.stash = 9_000, list(goods())[:59]
    for _ in range(55):
        table.gang.fighters.append(FighterRecord.of(len(table.gang.fighters) + 1, table.card(KID)))
    refused(table, Hire(type="Gunner", price=45), "holds 60")
    table.fight()
    for name in ("", "trade", "buy:1:2", "fighters"):
        shown = player.message(table.campaign, table.books().entrant, table.page(name))
        assert shown.sending() and sum(map(bool, shown.rows)) <= 5


def test_income_is_told_with_its_fixed_part_so_that_the_sum_can_be_checked():
    table = Table(territories=(Territory(name="Shaft", dice=1, credits=20),))
    table.campaign.holders = {"Shaft": 1}
    table.fight()
    table.take(Collect(), 1)
    assert any("Shaft: 30 credits (1D6 × 10 rolls 1, plus 20)." in line.text for line in table.change.lines)
