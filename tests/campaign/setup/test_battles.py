"""Scenarios, stakes, ratings and the underdog."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.campaign import battles, corrections, entrants, results, rewards
from bot.campaign.records import BattleStage
from bot.campaign.setup import editing, running, scenarios
from bot.campaign.setup.model import HOUR
from bot.campaign.standings import standings
from bot.dice.sources import RandomDice
from bot.engine import Mode, Play, Tally
from bot.engine import game as engine
from bot.refusal import Refusal
from bot.systems.necromunda.campaign.gangs import gang_of
from tests.campaign.books import ORGANISER, by, change_of, gang, log_of
from tests.campaign.setup.books import decide, offered, submit


def test_scenarios_go_by_round_in_the_organisers_order():
    change, played = change_of(), []
    submit(change, "scenarios", order="bad blood\nBad Blood\nToll Bridge")
    corrections.correct(change, "battles: Round limit", "8")
    for number in range(1, 5):
        battles.pair_round(change)
        played.append(change.campaign.rules_of(change.campaign.battle(number)).id)
        options = scenarios.options_of(change.campaign, change.campaign.battle(number))
        assert options.get("round_limit") == ("8" if number == 3 else None)  # Bad Blood has its own
        decide(change, number, 0)
    assert played == ["bad-blood", "bad-blood", "toll-bridge", "bad-blood"]
    assert sum(entrant.free_visits for entrant in change.campaign.entrants) == 1  # TB-17, once


def test_a_random_scenario_is_a_logged_roll():
    change = change_of(4)
    submit(change, "scenarios", scenarios=["toll-bridge", "bad-blood"], choosing="at random")
    battles.pair_round(by(change, ORGANISER, 2, 1))
    assert [battle.scenario for battle in change.campaign.battles] == ["bad-blood", None]
    assert [line.dice for line in change.lines if line.dice] == [(2,), (1,)]


def test_the_lower_placed_side_chooses_and_after_a_day_the_dice_do():
    change = change_of(4)
    submit(change, "scenarios", scenarios=["toll-bridge", "bad-blood"], choosing="by the challenger's choice")
    battles.pair_round(change)
    first, second = change.campaign.battles
    with pytest.raises(Refusal, match="That is for Player 2"):
        scenarios.choose(by(change, 1), first, "bad-blood", {})
    scenarios.choose(by(change, 2), first, "bad-blood", {})
    assert (first.scenario, second.chooser, change.campaign.due) == ("bad-blood", 4, 24 * HOUR)
    change.now = 24 * HOUR
    running.keep_time(by(change, 0, 2), None, ())
    assert (second.scenario, second.chooser, change.campaign.due) == ("bad-blood", None, None)


def test_the_winner_takes_the_stake_and_a_correction_moves_it():
    change = change_of()
    campaign = change.campaign
    submit(change, "territories", list="Pit: 30", territory=2)
    battles.pair_round(change)
    decide(change, 1, 0)
    assert campaign.holders == {"Pit": 1} and standings(campaign)[0].points == 3 + 2
    corrections.correct(change, "result", "Vipers won", battle=campaign.battle(1))
    assert campaign.holders == {"Pit": 2}
    battles.pair_round(change)
    assert "At stake: Pit, held by Vipers." in log_of(change)
    decide(change, 2, None)
    assert campaign.holders == {"Pit": 2}
    entrants.drop_out(by(change, 2), campaign.entrant(2))
    assert campaign.holders == {}


def test_a_challenge_claims_no_unclaimed_territory():
    change = change_of()
    submit(change, "territories", list="Pit\nWell")
    corrections.correct(change, "territories held", "+well", change.campaign.entrant(1))
    rats, vipers = change.campaign.entrants
    battles.challenge(change, rats, vipers)
    decide(change, 1, 0)
    battles.challenge(change, vipers, rats)
    assert [battle.stake for battle in change.campaign.battles] == [None, "Well"]


@settings(max_examples=20)
@given(st.integers(0, 10**6))
def test_a_campaign_left_alone_ends_with_no_territory_staked_twice(seed):
    rng, change = random.Random(seed), change_of(5)
    campaign = change.campaign
    submit(change, "territories", list="Pit\nWell\nMill")
    submit(change, "rounds", pairs="bot", rounds=3, break_hours=rng.choice([0, 5]), joining_days=1)
    submit(change, "deadlines", round_days=2, reminder_hours=rng.choice([0, 7]))
    for _ in range(40):
        if campaign.due is None:
            break
        change.now, change.user, change.play = max(change.now, campaign.due), 0, Play(RandomDice(rng))
        for battle in campaign.open_battles:
            running.settle_unstarted(change, battle.number, has_game=False)
        running.keep_time(change, None, ())
        stakes = [battle.stake for battle in campaign.open_battles if battle.stake]
        assert len(set(stakes)) == len(stakes)
        for battle in campaign.open_battles:
            if rng.random() < 0.4:
                decide(change, battle.number, rng.choice([0, 1, None]))
    assert (campaign.is_open, campaign.round, len(campaign.battles), len(campaign.byes)) == (False, 3, 6, 3)


def rated(*ratings):
    change = change_of(len(ratings))
    for entrant, rating in zip(change.campaign.entrants, ratings, strict=True):
        gang_of(change, entrant).fighters[0].amend(cost=rating - 150)
    return change


def test_close_ratings_are_paired_and_shown():
    change = rated(1715, 5780, 1800, 5000)
    editing.flip(change, "close_ratings", True)
    battles.pair_round(change)
    assert [battle.entrants for battle in change.campaign.battles] == [(2, 4), (3, 1)]
    assert "Rated 5780 v 5000." in log_of(change) and "Uneven" not in log_of(change)


def test_a_much_greater_rating_is_pointed_out():
    change = rated(1000, 1645)
    battles.pair_round(change)
    assert f"Uneven: {change.campaign.entrants[1].name} is rated 645 higher." in log_of(change)


def started(change):
    battles.pair_round(by(change, ORGANISER))
    battle, play = change.campaign.battles[-1], Play(RandomDice(random.Random(1)))
    state = engine.start(
        change.campaign.rules_of(battle), Mode.BOARD, play, results.starting_rosters(change, battle)
    )
    results.begin(change, battle)
    return battle, state, play


# The five Hive Scum cost between 300 and 400 credits, and each 1 XP costs 400.
@pytest.mark.parametrize(
    ("gap", "hired", "xp"), [(399, 0, 0), (400, 5, 0), (699, 5, 0), (800, 5, 1), (4065, 5, 3)]
)
def test_the_underdog_gets_house_patronage_for_that_battle_only(gap, hired, xp):
    change = rated(1000, 1000 + gap)
    editing.flip(change, "underdog", True)
    submit(change, "starting", battle_xp=2)
    battle, state, play = started(change)
    assert [len(state.crew(side)) for side in (0, 1)] == [4 + hired, 4]
    assert state.starting_crew(0) == 4 and not change.campaign.rules.broken_invariants(state)
    change.campaign.rules.concede(state, 0, play)
    results.finish(change, battle, state)
    earned = [[f.card.xp for f in gang_of(change, e).fighters] for e in change.campaign.entrants]
    assert earned == [[1 + 2 + xp] * 4, [1 + 2] * 4]


def test_a_spent_cards_ability_plays_for_one_battle():
    change = change_of()
    with pytest.raises(Refusal, match="Nearest: Dodge"):
        rewards.set_deck(change, "Smoke: Ability: Dodg")
    rewards.set_deck(change, "Smoke: Hard to pin down. ability: dodge.")
    rats, [card] = change.campaign.entrant(1), change.campaign.deck
    assert str(card) == "Smoke: Hard to pin down. Ability: Dodge"
    rats.cards, change.campaign.deck = [card, card], []
    rewards.spend(by(change, 1), rats, card)
    battle, state, play = started(change)
    assert [{"Dodge" in f.card.ability_names() for f in state.crew(side)} for side in (0, 1)] == [
        {True},
        {False},
    ]
    assert state.abilities.find("Dodge")
    with pytest.raises(Refusal, match="before a battle starts"):
        rewards.spend(by(change, 1), rats, card)
    change.campaign.rules.concede(state, 0, play)
    results.finish(change, battle, state)
    assert not any("Dodge" in f.card.ability_names() for f in started(change)[1].fighters)


@pytest.mark.parametrize(
    ("one", "two", "winner"),
    [
        ((8, 5, 2), (8, 0, 1), 0),
        ((10, 3, 0), (5, 2, 0), 0),
        ((5, 2, 0), (10, 3, 0), 1),
        ((4, 1, 0), (8, 2, 0), None),
    ],
)
def test_the_score_and_then_the_share_of_losses_adjudicate(one, two, winner):
    assert running.adjudicate(Tally("Rats", *one), Tally("Vipers", *two))[0] == winner


def test_the_one_side_that_was_not_ready_forfeits_and_is_made_ready():
    change = change_of()
    campaign = change.campaign
    submit(change, "deadlines", round_days=1)
    battles.pair_round(change)
    patient = gang_of(change, campaign.entrant(1)).find("Ann")
    patient.become(patient.status.CRITICAL)
    change.now, change.user, change.play = 24 * HOUR, 0, Play(RandomDice(random.Random(1)))
    running.settle_unstarted(change, 1, has_game=True)
    assert (campaign.battle(1).stage, campaign.battle(1).winner) == (BattleStage.DECIDED, 1)
    assert running.is_ready(change, campaign.entrant(1))


@pytest.mark.parametrize("scenario", offered(change_of().campaign))
def test_any_scenario_fields_hired_guns_and_can_be_ruled_on_before_a_move(scenario):
    change = rated(1000, 2000)
    editing.flip(change, "underdog", True)
    submit(change, "scenarios", scenarios=[scenario])
    battle, state, play = started(change)
    rules = change.campaign.rules_of(battle)
    deployed = state.model_copy(deep=True)
    while not deployed.round:
        engine.give(rules, deployed, rules.idle_order(deployed), play)
    assert sum(f.card.kind == "hired gun" for f in deployed.on_board(0)) == 5
    assert not rules.broken_invariants(deployed)
    rules.award(state, 1, "Adjudicated", play)
    results.finish(change, battle, state)
    assert (battle.winner, state.result.text) == (1, "Vipers win. Adjudicated.")


def test_a_full_campaigns_reminder_pings_everyone_once_in_messages_that_fit():
    change = change_of(0)
    for user in range(100, 228):
        entrants.join(by(change, user), gang(f"Gang {user}"))
    submit(change, "deadlines", round_days=2, reminder_hours=24)
    battles.pair_round(change)
    change.now, change.notices = 24 * HOUR, []
    running.keep_time(by(change, 0), None, ())
    assert sorted(number for notice in change.notices for number in notice.pings) == list(range(1, 129))
    # A mention takes 23 characters, and a link for every two of them as many again.
    assert max(len(notice.pings) for notice in change.notices) * 23 * 1.5 < 2000
