import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.campaign import battles, corrections, entrants
from bot.campaign.setup import editing, territories
from bot.campaign.setup.forms import FORMS
from bot.campaign.setup.model import Territory
from bot.refusal import Refusal
from bot.systems.necromunda.campaign.gangs import gang_of
from tests.campaign.books import ORGANISER, by, change_of, gang
from tests.campaign.setup.books import offered, submit


@pytest.mark.parametrize("form", FORMS)
def test_a_form_sent_back_as_it_opened_changes_nothing(form):
    change = change_of()
    editing.run_by_itself(change, offered(change.campaign))
    with pytest.raises(Refusal, match="set already"):
        submit(change, form)


@pytest.mark.parametrize(
    ("form", "answers", "why"),
    [
        ("rounds", {"pairs": "bot"}, "needs a last round"),
        ("rounds", {"rounds": "six"}, "whole number from 0 to 100"),
        ("deadlines", {"round_days": 2, "reminder_hours": 48}, "after the round has begun"),
        ("scenarios", {"scenarios": []}, "at least one"),
        ("scenarios", {"order": "Sewer Fight"}, "no scenario called"),
        ("territories", {"list": "Pit\npit"}, "listed twice"),
        ("territories", {"list": "Pit: D6"}, "cannot read the income"),
        ("territories", {"list": "Pit: D6x100"}, "cannot read the income"),
        ("territories", {"list": "Pit: -20"}, "cannot read the income"),
        ("territories", {"list": "\n".join(f"Pit {n}" for n in range(25))}, "24 territories"),
        ("prices", {"prices": "Lasgun 20"}, "a colon"),
        ("prices", {"prices": "Lazgunn: 20"}, "Nearest: Lasgun"),
        ("starting", {"budget": 10}, "from 250"),
    ],
)
def test_a_bad_answer_is_refused_by_name(form, answers, why):
    with pytest.raises(Refusal, match=why):
        submit(change_of(), form, **answers)


def test_incomes_are_read_as_people_write_them():
    read = territories.read("A: d6 × 10\r\n\r\n B : 2D6*10+20 credits\nC:30\nD", with_income=True)
    assert [(t.name, t.dice, t.credits) for t in read] == [
        ("A", 1, 0),
        ("B", 2, 20),
        ("C", 0, 30),
        ("D", 0, 0),
    ]


@given(st.integers(0, 10), st.integers(0, 1000))
def test_any_territory_is_read_back_as_it_was_written(dice, credits):
    listed = (Territory(name="Pit", dice=dice, credits=credits),)
    assert territories.read(territories.written(listed, with_income=True), with_income=True) == listed


def test_house_rules_set_prices_and_what_a_gang_starts_with():
    change = change_of(players=0)
    submit(change, "prices", price_percent="110%", xp_percent=50, prices="lasgun: 1,000")
    submit(change, "starting", starting_credits=250, starting_xp=3)
    economy = change.campaign.setup.economy
    assert (economy.price("Lasgun", 15), economy.price("Autogun", 15), economy.xp_cost(9)) == (1000, 17, 5)
    entrants.join(by(change, 1), gang(credits=100))
    joined = gang_of(change, change.campaign.entrant(1))
    assert (joined.credits, {fighter.card.xp for fighter in joined.members}) == (350, {3})


def test_a_sewer_fight_campaign_varies_its_battles_and_keeps_a_points_limit():
    change = change_of(scenario="sewer-fight")
    campaign, played = change.campaign, []
    editing.run_by_itself(change, offered(campaign))
    largest = max(army.points for army in campaign.rules.starters().values())
    assert largest <= int(campaign.options["points"]) < largest + 50
    for number in (1, 2, 3):
        battles.pair_round(by(change, ORGANISER, 1))
        played.append(campaign.battle(number).options)
        campaign.battle(number).stage = campaign.battle(number).stage.CANCELLED
    assert [options["victory"] for options in played] == ["breakthrough", "stations", "annihilation"]
    assert len({options["map"] for options in played}) == len({options["theme"] for options in played}) == 3
    corrections.correct(change, "battles: Map", "Crossflow")
    assert set(campaign.setup.varied) == {"theme", "victory"}
    with pytest.raises(Refusal, match="the limit is 50"):
        corrections.correct(change, "battles: Points limit", "50")
