"""Ledges and falls, with the reference sheet's numbers. A plain fighter has T 3, W 1 and I 4+."""

import pytest

from bot.engine import Mode
from bot.refusal import Refusal
from bot.scenarios.toll_bridge import RULES
from bot.simulate.playout import play_out
from bot.systems.necromunda.attack.falls import fall_hit
from bot.systems.necromunda.attack.on_board import OnBoard
from bot.systems.necromunda.model.fighter import Status
from bot.systems.necromunda.model.orders import Fall, Move, Shoot, TakeCover
from bot.systems.necromunda.referee import falls
from bot.systems.necromunda.referee.fighters import Fighters
from bot.systems.necromunda.round.burning import burn
from tests.scenarios.toll_bridge.arena import OUT_COLD, at, fighter, gun, rolled
from tests.systems.necromunda.height.floors import NO_WOUND, battle, floor

EDGE = (9, 9.4)  # the base is 0.1" from the platform's south edge
S3, S5, S7, S9 = (3, 0, 1), (5, -1, 1), (7, -2, 2), (9, -3, 3)


def duck(game, *dice):
    return game.act(TakeCover(to=game.a1.at), *dice)


@pytest.mark.parametrize(
    ("height", "hit"),
    [
        (1, None),
        (2, None),
        (2.1, S3),
        (3, S3),
        (5, S3),
        (5.1, S5),
        (7, S5),
        (8, S7),
        (9, S7),
        (9.5, S9),
        (30, S9),
    ],
)
def test_the_table_of_falls(height, hit):
    found = fall_hit(fighter(), height)
    assert (found and (found.strength, found.ap, found.damage)) == hit


@pytest.mark.parametrize(
    ("y", "railings", "needed"), [(9, (), 4), (9, ("south",), 3), (9, ("north",), 4), (8.9, (), None)]
)
def test_going_prone_within_half_an_inch_of_an_edge_takes_a_check(y, railings, needed):
    game = battle([at(9, y)], [], floor(railings=railings))
    told = duck(game, *[needed] * bool(needed))
    assert game.a1.floor == 3 and [event.needed for event in told.of("N-ledge")] == [needed] * bool(needed)


def test_a_one_always_fails_it_and_the_fall_can_kill():
    game = battle([at(*EDGE, I=2, W=2)], [], floor(8, railings=("south",)))
    told = duck(game, 1, 2, 6, *OUT_COLD)  # S7 wounds on 2+, and D2 takes both Wounds
    assert game.a1.status is Status.OUT and "S7, AP -2, D2" in told.one("N-fall").text


def test_no_ledge_is_at_the_foot_of_a_wall_or_where_floors_meet_or_at_the_side_of_the_board():
    terrain = floor(), floor(x=3, kind="gantry")
    for spot in ((9, 10.5), (6.1, 7), (0.5, 7)):
        assert not duck(battle([at(*spot)], [], *terrain)).of("N-ledge")


def test_whoever_is_landed_on_is_pinned_and_takes_the_same_hit():
    game = battle([at(*EDGE)], [at(9, 10.8)])
    told = duck(game, 3, NO_WOUND, 4, 1)
    assert (game.a1.status, game.b1.status, game.b1.flesh_wounds) == (Status.PINNED, Status.PINNED, 1)
    assert game.a1.floor == 0 and game.a1.gap(game.b1) >= 0.98 and "onto B1" in told.text


def test_a_fall_from_a_tower_stops_at_the_next_floor():
    game = battle([at(*EDGE)], [], floor(8), floor(3, y=13))
    told = duck(game, 1, NO_WOUND)
    assert game.a1.floor == 3 and 'falls 5"' in told.text


def test_a_shot_that_pins_by_the_edge_earns_the_fall():
    game = battle([at(9, 17, gun(ammo=None))], [at(*EDGE)])
    game.act(Shoot(arm=(0, 0), target="B1"), 6, NO_WOUND, 3, 4, 6, *OUT_COLD)
    assert (game.b1.status, game.a1.xp) == (Status.OUT, 2)


def test_a_fall_into_the_river_is_still_tb_9():
    game = battle([at(4, 17.4)], [], floor(x=4, y=15))
    told = duck(game, 3, *OUT_COLD)
    assert game.a1.status is Status.OUT and "TB-9" in told.rules and "N-fall" not in told.rules


@pytest.mark.parametrize(("dice", "height"), [((4,), 3), ((3, NO_WOUND), 0)])
def test_knockback_over_an_edge_takes_a_check(dice, height):
    game = battle([at(9, 5)], [at(9, 9)])
    rolled(lambda play: OnBoard(game.ground).knock_back(game.b1, game.a1.at, play, game.a1), *dice)
    assert game.b1.floor == height and RULES.broken_invariants(game.battle) == []


def test_knockback_into_a_platform_is_stopped_short():
    game, stopped = battle([at(9, 15)], [at(9, 11)]), []
    rolled(lambda play: stopped.append(OnBoard(game.ground).knock_back(game.b1, game.a1.at, play, game.a1)))
    assert stopped == [True] and game.b1.at == (9, 10.5)


@pytest.mark.parametrize(("start", "dice", "end"), [((9, 7), (NO_WOUND,), 10.5), ((9, 2), (), 3.5)])
def test_a_burning_fighter_runs_off_an_edge_and_climbs_nothing(start, dice, end, monkeypatch):
    game = battle([at(*start, burning=True)], [], floor(1 + 2 * bool(dice)))
    monkeypatch.setattr("bot.engine.Play.bearing", lambda play: 180)
    rolled(lambda play: burn(game.ground, game.a1, play), NO_WOUND, 3, 3, *dice, 1)
    assert (game.a1.at, game.a1.floor) == ((9, end), 0)


def test_catfall_halves_the_height_and_may_land_standing():
    game = battle([at(*EDGE, skills=("Catfall",))], [], floor(9))
    told = duck(game, 1, NO_WOUND, 4)
    assert "S3, AP 0, D1" in told.text
    assert game.a1.status is Status.ACTIVE
    game = battle([at(*EDGE, skills=("Catfall",))], [], floor(4))
    assert game.act(Move(to=(9, 12)), 4).one("N-climb").needed == 4


def test_a_cat_takes_two_less_strength():
    game = battle([at(*EDGE, skills=("Lands on the Feet",))], [], floor(6))
    assert "S3 against T3" in duck(game, 1, 3).text and not game.a1.flesh_wounds


def test_a_grav_chute_needs_no_roll_to_jump_and_takes_no_hit():
    game = battle([at(*EDGE, skills=("Grav-chute",))], [], floor(12))
    game.act(Move(to=(9, 13)))
    assert (game.a1.floor, game.a1.status) == (0, Status.ACTIVE)
    game = battle([at(*EDGE, skills=("Grav-chute",))], [], floor(12))
    assert "floats down" in duck(game, 1).one("N-fall").text and game.a1.floor == 0


@pytest.mark.parametrize(
    ("cause", "needed"),
    [("jumps down", 6), ("leaps a gap", 4), ("goes down by an open edge", 4), ("goes down by a railing", 3)],
)
def test_at_a_table_one_order_rolls_the_check_and_the_fall(cause, needed):
    game = battle([at(4, 4)], [at(20, 4)], mode=Mode.TABLE)
    game.give(Fall(fighter="A1", height=6, cause=cause), needed)
    assert game.a1.status is Status.ACTIVE
    game.give(Fall(fighter="A1", height=6, cause=cause, by="B1"), needed - 1, 3, 3)  # S5 wounds on 3+
    assert (game.a1.status, game.b1.xp) == (Status.INJURED, 1)


def test_a_table_refuses_what_cannot_be():
    game = battle([at(4, 4, status=Status.PINNED)], mode=Mode.TABLE)
    with pytest.raises(Refusal, match="cannot land on itself"):
        game.give(Fall(fighter="A1", height=3, onto="A1"))
    with pytest.raises(Refusal, match="Only an Active fighter"):
        game.give(Fall(fighter="A1", height=3, cause="jumps down"))


def test_the_referees_odds():
    """I 3+ at -2 fails on 1 to 4; S5 wounds on 3+; AP -1 leaves a 6+ save; 4 faces fell it, and 1 is out."""
    lines = falls.fall(Fighters(), "T3 I3+ 5+ save", 6, "jumps down").chances()
    wounded = 4 / 6 * 4 / 6 * 5 / 6
    for line, chance in zip(lines, (4 / 6, wounded * 4 / 6, wounded / 6), strict=True):
        assert f"{chance:.0%}"[:-1] in line or f"{chance:.1%}" in line


def test_standing_on_air_breaks_an_invariant():
    game = battle([at(*EDGE)])
    game.a1.at = (9, 9.9)
    assert RULES.broken_invariants(game.battle) == ["A1 Ganger stands on air, over an edge at (9, 9.9)"]


def test_random_games_on_the_default_map_climb_and_fall():
    rules = {event.rule for seed in range(4) for event in play_out(RULES.id, seed).events}
    assert {"N-climb", "N-fall"} <= rules


def test_knockback_over_a_crack_between_two_floors_is_no_fall_into_the_river():
    game = battle([at(9, 5)], [at(9, 9)], floor(), floor(y=11.3, depth=2))
    told = rolled(
        lambda play: OnBoard(game.ground).knock_back(game.b1, game.a1.at, play, game.a1), 1, NO_WOUND
    )
    assert (game.b1.status, game.b1.floor) == (Status.PINNED, 0) and not told.of("TB-9")
