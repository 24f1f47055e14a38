"""Climbing, jumping and leaping, with the reference sheet's numbers. A plain fighter has M 5 and I 4+."""

import pytest

from bot.engine import Plan
from bot.refusal import Refusal
from bot.scenarios.toll_bridge import RULES
from bot.systems.necromunda.attack.forecast import charge_forecast
from bot.systems.necromunda.board.paths import Daring, Walker
from bot.systems.necromunda.model.fighter import Status
from bot.systems.necromunda.model.orders import Activate, Charge, Climb, Crawl, Going, Move, UseAbility
from bot.systems.necromunda.present.presenter import PRESENTER
from bot.systems.necromunda.skirmish.risks import move_forecast
from tests.scenarios.toll_bridge.arena import OUT_COLD, at
from tests.systems.necromunda.height.floors import NO_WOUND, battle, floor, ladder, stairs

FOOT, HEAD = (9, 11), (9, 9)  # 2" apart, across the platform's south edge


def cost(game, goal):
    return Walker(game.ground, game.a1).route(goal, 30, Daring.DRY).cost


@pytest.mark.parametrize(("start", "goal"), [(FOOT, HEAD), (HEAD, FOOT)], ids=["up", "down"])
@pytest.mark.parametrize(
    ("height", "laddered", "inches"),
    [(0.5, False, 2), (1, False, 4), (3, False, 8), (6, False, 14), (3, True, 5), (6, True, 8)],
)
def test_a_wall_costs_double_a_ladder_its_height_and_a_step_nothing(start, goal, height, laddered, inches):
    game = battle([at(*start)], [], floor(height), *[ladder()] * laddered)
    assert cost(game, goal) == pytest.approx(inches)


def test_stairs_cost_only_their_length_and_may_be_stood_on():
    game = battle([at(9, 13.5), at(20, 4)], [], floor(), stairs())
    assert cost(game, HEAD) == pytest.approx(4.5)
    told = game.act(Move(to=(9, 11.5)))
    assert game.a1.floor == 1.5 and told.one("N-climb").text == 'A1 Ganger takes the stairs up to 1.5".'


def test_a_climb_too_long_for_one_move_takes_both_actions_and_nobody_stops_on_the_way():
    game = battle([at(*FOOT)])
    game.give(Activate(fighter="A1"))
    with pytest.raises(Refusal, match='takes 8" and A1 Ganger may move 5"'):
        game.give(Move(to=HEAD))
    with pytest.raises(Refusal, match="across the edge of the platform"):
        game.give(Climb(to=(9, 10.2)))
    with pytest.raises(Refusal, match="same level"):
        game.give(Climb(to=(15, 12)))
    assert PRESENTER.place(game.battle, "A1", "9, 9") == Climb(to=HEAD)
    told = game.give(Climb(to=HEAD))
    assert (game.a1.floor, game.battle.acting) == (3, None) and "climbs up to 3" in told.one("N-climb").text


def test_the_prone_do_not_climb():
    game = battle([at(9, 10.6, status=Status.PINNED, M=12)], [], floor(1), ladder())
    with pytest.raises(Refusal, match="no way"):
        game.act(Crawl(to=(9, 9.4)))


@pytest.mark.parametrize(("height", "needed"), [(2, 4), (2.5, 5), (4, 5), (4.5, 6), (6, 6), (7, 7)])
def test_a_jump_is_at_minus_one_for_each_two_inches_or_part_after_the_first_two(height, needed):
    game = battle([at(*HEAD)], [], floor(height))
    game.give(Activate(fighter="A1"))
    (risk,) = move_forecast(game.ground, Move(to=FOOT)).risks
    assert (risk.kind, risk.height, risk.chance) == ("jump", height, pytest.approx((needed - 1) / 6))
    told = game.give(Move(to=FOOT), 6, *[NO_WOUND] * (needed > 6))
    assert told.one("N-climb").needed == needed
    assert (game.a1.floor, game.a1.status) == (0, Status.PINNED if needed > 6 else Status.ACTIVE)


def test_a_failed_jump_is_a_fall_at_the_edge_and_ends_the_activation():
    game = battle([at(*HEAD)])
    told = game.act(Move(to=(9, 13)), 4, NO_WOUND)
    assert (game.a1.at, game.a1.status, game.battle.acting) == ((9, 10.5), Status.PINNED, None)
    assert told.rules.index("N-climb") < told.rules.index("N-fall")


def test_it_climbs_down_rather_than_jump_when_the_move_allows():
    game = battle([at(*HEAD)], [], floor(), ladder())
    assert "takes the ladder down to the ground" in game.act(Move(to=FOOT)).text


def across(gap, height=3, **fields):
    return battle([at(11, 7, **fields)], [], floor(), floor(height, 13.5 + gap, width=3, kind="gantry"))


@pytest.mark.parametrize(("gap", "height", "needed"), [(1, 3, None), (1.5, 3, 4), (2, 3.5, 4), (2, 2, 4)])
def test_a_gap_up_to_a_base_is_walked_and_a_wider_one_leapt(gap, height, needed):
    game = across(gap, height)
    told = game.act(Move(to=(13 + gap, 7)), *[4] * bool(needed))
    assert game.a1.floor == height and [e.needed for e in told.of("N-climb")] == [needed] * bool(needed)


def test_a_leap_needs_the_movement_and_cannot_gain_height_and_a_failure_falls_into_the_gap():
    for game, goal in ((across(4), (17, 7)), (across(2, 4), (15, 7))):
        with pytest.raises(Refusal, match="too far"):
            game.act(Move(to=goal))
    game = across(2)
    game.act(Move(to=(15, 7)), 3, NO_WOUND)
    assert (game.a1.at, game.a1.floor, game.a1.status) == ((12.5, 7), 0, Status.PINNED)


def test_a_failed_jump_over_the_river_drowns():
    game = battle([at(16, 16.5, M=6)], [], floor(y=16, x=16, depth=4), turned=True)
    told = game.act(Move(to=(16, 21.6)), 1, *OUT_COLD)
    assert game.a1.status is Status.OUT and "TB-9" in told.rules and "N-fall" not in told.rules


def test_a_charge_pays_for_the_ladder_and_one_that_falls_short_stays_below():
    def charge(*dice):
        game = battle([at(9, 12, M=4)], [at(9, 7)], floor(), ladder())  # 4" across and 3" up
        game.act(Charge(target="B1"), *dice)
        return game.a1.floor, game.a1.status

    assert charge(1) == (0, Status.ACTIVE)
    assert charge(3, 1, 1, 1) == (3, Status.ENGAGED)


def test_a_charger_who_falls_strikes_no_blow():
    game = battle([at(9, 9, M=3)], [at(9, 12.5)])
    game.act(Charge(target="B1"), 3, 1, NO_WOUND)
    assert (game.a1.status, game.b1.status, game.battle.acting) == (Status.PINNED, Status.ACTIVE, None)


def test_the_odds_of_a_charge_count_its_jump():
    game = battle([at(9, 9, M=3)], [at(9, 12.5)])  # any roll will do, and 3" down is 4+ at -1
    forecast = charge_forecast(game.ground, game.a1, Charge(target="B1"))
    assert (forecast.chance, forecast.chance_if_unhurt) == pytest.approx((1 / 3, 1))


def test_a_queued_charge_does_not_jump():
    game = battle([at(9, 9, M=3)], [at(9, 12.5)])
    with pytest.raises(Refusal, match="cannot reach"):
        next(RULES.follow(game.battle, Plan(piece="A1", first="charge")))


def test_the_height_jumped_does_not_put_a_charge_out_of_reach():
    game = battle([at(9, 9, skills=("Grav-chute",))], [at(9, 14)], floor(12))
    game.act(Charge(target="B1"), 1, 1, 1, 1)
    assert (game.a1.floor, game.a1.status) == (0, Status.ENGAGED)


def test_fighters_on_different_floors_are_not_engaged_and_need_not_keep_clear():
    game = battle([at(9, 13)], [at(9, 9.5)])
    game.act(Move(to=(9, 10.5)))
    assert (game.a1.status, game.a1.gap(game.b1)) == (Status.ACTIVE, 3)


def offers(game):
    game.give(Activate(fighter="A1"))
    return {order.why: order for order in game.offered(Going)}


def test_the_ways_up_and_down_are_on_offer_with_their_risks():
    assert isinstance(offers(battle([at(*FOOT)], [], floor(), ladder()))["high:platform"], Move)
    assert isinstance(offers(battle([at(*FOOT)]))["high:platform"], Climb)
    assert "high:platform" not in offers(battle([at(*FOOT)], [], floor(6)))
    found = offers(game := battle([at(*HEAD)]))
    assert isinstance(found["down"], Climb) and not move_forecast(game.ground, found["down"]).risks
    assert PRESENTER.warning(game.battle, found["jump"]) == (
        'Jumping down takes an Initiative check: 67% that A1 Ganger falls 3", '
        "taking a S3, AP 0, D1 hit (N-climb)."
    )
    assert "high:gantry" in offers(across(2))


@pytest.mark.parametrize("name", ["Clamber", "Wall Scuttler", "Multiple Legs"])
def test_some_climb_a_wall_as_a_ladder(name):
    game = battle([at(*FOOT, skills=(name,))])
    game.act(Move(to=HEAD))
    assert game.a1.floor == 3


def test_a_jump_booster_goes_up_by_half_its_first_move():
    game = battle([at(*FOOT, skills=("Jump Booster",))], [], floor(4))  # M 5 + 3
    assert 'boosts up to 4"' in game.act(Move(to=(9, 7))).text
    with pytest.raises(Refusal, match="too far"):
        battle([at(*FOOT, skills=("Jump Booster",))], [], floor(4.5)).act(Move(to=HEAD))


def test_a_grapnel_goes_twelve_inches_in_a_straight_line_to_any_level():
    game = battle([at(9, 16, skills=("Grapnel launcher",))], [], floor(9))
    game.act(UseAbility(fighter="A1", ability="Grapnel launcher"))
    with pytest.raises(Refusal, match="too far"):
        game.give(Move(to=(9, 7.5)))  # 8.5" across and 9" up is 12.4"
    game.give(Move(to=(9, 8.5)))
    assert game.a1.floor == 9


def test_a_drop_rig_lowers_its_wearer_from_within_an_inch_of_the_edge():
    rig = UseAbility(fighter="A1", ability="Drop rig")
    with pytest.raises(Refusal, match="cannot be used"):
        battle([at(9, 7, skills=("Drop rig",))], [], floor(12)).act(rig)
    game = battle([at(*HEAD, skills=("Drop rig",))], [], floor(12))
    game.act(rig)
    assert any(order.why == "down" for order in game.offered(Move))
    with pytest.raises(Refusal, match="too far"):
        game.give(Move(to=(9, 12.5)))
    game.give(Move(to=(9, 12)))
    assert (game.a1.floor, game.battle.acting.actions) == (0, 1)
