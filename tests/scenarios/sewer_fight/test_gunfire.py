"""Sight, the clear shot and the Shooting phase on the board (SF-1, SF-3, SF-6, SF-15)."""

import pytest

from bot.engine import Decision
from bot.scenarios.sewer_fight import RULES
from bot.scenarios.sewer_fight.attack import shooting
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.board.sight import Screen, clear_shot_bs, view
from bot.scenarios.sewer_fight.model.orders import (
    Allocate,
    CallShot,
    Charge,
    GoToGround,
    Move,
    NextPhase,
    Shoot,
)
from bot.scenarios.sewer_fight.model.state import Phase
from tests.scenarios.sewer_fight.games import (
    EAST,
    WEST,
    at_table,
    end_turn,
    give,
    offered,
    on_board,
    rank,
    refused,
    where,
)
from tests.systems.wh40k.pieces import card, hero, model, monster

SHOOT = Shoot(unit="A1", target="B1")


def duel(firer, target, at="Main 10", target_at="Main 16", obstacles=(), **options):
    return on_board([(firer, at)], [(target, target_at)], Phase.SHOOT, obstacles, **options)


def volley(battle, **fields):
    aimed = shooting.aim(Board(battle), battle.squad("A1"), battle.squad("B1"))
    return [(shot.weapon.name, shot.shots, shot.covered) for shot in aimed.shots(**fields)]


@pytest.mark.parametrize(("bs", "clear"), [(2, 4), (3, 5), (4, 5), (6, 6)])
def test_worked_case_1(bs, clear):
    for obstacles, used, rule in (([], clear, "SF-6"), (["Main 15"], bs, "SF-3")):
        battle = duel(card(1, ["Bolt pistol"], bs=bs), card(), obstacles=obstacles)
        play = give(battle, SHOOT, *[1] * (2 if bs > 5 else 1))
        assert play.under(rule) and f"BS {used}, hits on" in play.text("40K-SHOOT")
        table = at_table([(card(bs=bs), "Main")], [(card(), "Main")])
        call = CallShot(unit="A1", target="B1", screen="obstacle" if obstacles else None)
        assert f"{used}, hitting on {max(2, 7 - used)}+" in give(table, call).text(rule)


def test_bs_0_stays_0():
    assert clear_shot_bs(0) == 0 and not offered(duel(card(1, ["Boltgun"], bs=0), card()), Shoot)


@pytest.mark.parametrize(
    ("obstacle", "screen"), [("Main 12", None), ("Main 14", Screen.OBSTACLE), ("Main 18", None)]
)
def test_an_obstacle_counts_only_between_and_not_as_the_firers_own_barricade(obstacle, screen):
    battle = duel(card(3), card(3), obstacles=[obstacle])
    seen = view(Board(battle), battle.squad("A1"), battle.squad("B1"))
    assert (seen.screen, seen.cover) == (screen, screen and 4)


def test_a_third_unit_spoils_the_clear_shot_and_squadmates_do_not():
    battle = on_board([(card(9), "Main 10"), (card(1), "Main 13")], [(card(3), "Main 16")])
    board = Board(battle)
    assert view(board, battle.squad("A1"), battle.squad("B1")).screen is Screen.UNIT
    assert view(board, battle.squad("A2"), battle.squad("B1")).screen is None


def test_nobody_sees_round_a_corner_and_a_unit_half_round_it_has_cover():
    assert not offered(duel(card(1, ["Boltgun"]), card(3), target_at="Cross 9"), Shoot)
    battle = duel(card(1, ["Boltgun"]), card(6), target_at="Cross 8")
    seen = view(Board(battle), battle.squad("A1"), battle.squad("B1"))
    assert (seen.screen, seen.cover, seen.gap) == (None, 4, 9)


def test_sight_runs_on_through_pipes_in_line():
    assert offered(duel(card(1, ["Boltgun"]), card(1), "Low W 10", "Low E 10"), Shoot, "A1")[0] == SHOOT


def test_each_rank_has_its_own_range():
    battle = duel(card(6, ["Boltgun"]), card(), target_at="Main 23")
    assert [shots for _, shots, _ in volley(battle)] == [2, 2, 2, 1, 1, 1]
    battle.squad("A1").note(moved=True)
    assert [shots for _, shots, _ in volley(battle)] == [2, 2, 2]


@pytest.mark.parametrize(("rules", "fires"), [([], False), (["relentless"], True)])
def test_heavy_weapons_after_moving(rules, fires):
    battle = duel(card(1, ["Heavy bolter"], rules=rules), card())
    battle.squad("A1").note(moved=True)
    assert bool(offered(battle, Shoot)) == fires


def test_each_model_picks_its_best_weapon_and_a_monster_two():
    assert volley(duel(card(1, ["Missile launcher"]), monster(save=3)))[0][0] == "Krak missile"
    assert volley(duel(card(1, ["Missile launcher"]), card(9)))[0] == ("Frag missile", 1, 9)
    assert len(volley(duel(monster(weapons=["Devourer", "Fleshborer", "Slugga"]), card()))) == 2


def test_firing_only_pistols_leaves_a_unit_free_to_charge_its_target():
    battle = on_board(
        [(card(1, ["Boltgun", "Bolt pistol"]), "Main 18")],
        [(card(), "Main 22"), (card(1), "Cross 10")],
        Phase.SHOOT,
    )
    light = Shoot(unit="A1", target="B1", light=True)
    assert offered(battle, Shoot) == [SHOOT, light]
    for order, faces, charges in ((SHOOT, [1, 1], []), (light, [1], [Charge(unit="A1", target="B1")])):
        trial = battle.model_copy(deep=True)
        give(trial, order, *faces)
        trial.phase = Phase.ASSAULT
        assert offered(trial, Charge) == charges


def test_a_template_covers_eight_inches_and_cannot_fire_over_friends():
    assert volley(duel(card(4, ["Flamer"]), card(12))) == [("Flamer", 1, 9)] * 3


@pytest.mark.parametrize(
    ("scatter", "wounds", "left"),
    [([5], 3, (3, 0)), ([1, EAST, 6, 6], 0, (3, 3)), ([1, WEST, 5, 5], 3, (0, 3))],
)
def test_a_blast_scatters_along_the_pipe_and_may_catch_friends(scatter, wounds, left):
    battle = duel(card(2, others=[model(1, ["Frag missile"])]), card(3))
    give(battle, SHOOT, *scatter, *[6] * wounds, standing=({}, {"ground": "never"}))
    assert (len(battle.units["A1"].figures), len(battle.units["B1"].figures)) == left


def test_locked_units_neither_shoot_nor_are_shot_and_a_joined_character_is_not_singled_out():
    battle = on_board(
        [(card(1, ["Boltgun"]), "Main 10"), (card(1, ["Boltgun"]), "Main 15")],
        [(card(2), "Main 16"), (hero(), "Main 16")],
        Phase.SHOOT,
    )
    battle.units["B2"].joined = "B1"
    assert {order.target for order in offered(battle, Shoot)} == {"B1"}
    for id in ("A2", "B1", "B2"):
        battle.units[id].combat = 1
    assert not offered(battle, Shoot) and "no shot" in refused(battle, SHOOT)


@pytest.mark.parametrize(
    ("standing", "left"),
    [({}, {"Main 16": 3, "Main 17": 2}), ({"casualties": "front"}, {"Main 16": 2, "Main 17": 3})],
)
def test_casualties_come_from_the_rear_unless_the_owner_says(standing, left):
    battle = duel(card(1, ["Bolt pistol"]), card(6))
    give(battle, SHOOT, 6, 6, standing=({}, standing))
    assert where(battle, "B1") == left and RULES.decision(battle).side == 0


def test_a_defender_who_asks_chooses_whether_to_go_to_ground_and_who_is_wounded():
    battle, asks = (
        duel(card(1, ["Boltgun"]), card(8, others=[model(name="Boss")])),
        ({}, {"ground": "ask", "wounds": "ask"}),
    )
    give(battle, SHOOT, 6, 6, 6, 6, standing=asks)
    assert RULES.decision(battle) == Decision(1, "ground")
    give(battle, GoToGround(down=True), standing=asks)
    assert RULES.decision(battle) == Decision(1, "allocation")
    assert "before any is given another" in refused(battle, Allocate(group=1, count=2))
    play = give(battle, Allocate(group=1), 6, 5, standing=asks)
    assert "2 shots, 2 hits, 2 wounds, 1 saved (gone to ground), 1 dead" in play.text()
    assert {member.card.name for member in battle.squad("B1").members} == {"Trooper"} and battle.units[
        "B1"
    ].pinned


@pytest.mark.parametrize(("size", "saves"), [(2, [6, 6]), (9, [])])
def test_by_default_a_unit_goes_to_ground_only_to_save_itself(size, saves):
    battle = duel(card(1, ["Boltgun"]), card(size))
    give(battle, SHOOT, 6, 6, 6, 6, *saves)
    assert battle.units["B1"].pinned == bool(saves)


def test_a_pinning_weapon_forces_a_test():
    battle = duel(card(1, ["Sniper rifle"]), card(9))
    give(battle, SHOOT, 6, 4, 5, 4)
    assert battle.units["B1"].pinned


def shot_up(size, **options):
    battle = duel(card(1, ["Boltgun"]), card(size), **options)
    give(battle, SHOOT, 6, 6, 6, 6, standing=({}, {"ground": "never"}))
    return battle


def test_a_quarter_lost_means_a_check_and_failure_a_fall_back_towards_home():
    assert not give(shot_up(9), NextPhase()).under("40K-MORALE")
    battle = shot_up(8)
    give(battle, NextPhase(), 4, 5, 1, 2, 6, 6, 2, 2)
    assert where(battle, "B1") == {"Main 23": 3, "Main 24": 3} and battle.units["B1"].falling_back
    assert not offered(battle, Move, "B1")


def test_the_option_makes_shooting_losses_pin():
    battle = shot_up(7, shooting_pins="yes")
    assert give(battle, NextPhase(), 4, 5).under("SF-15")
    assert (battle.units["B1"].pinned, battle.units["B1"].falling_back) == (True, False)


def escorted(size):
    battle = on_board(
        [(card(1, ["Storm bolter"]), "Main 12")],
        [(card(size), "Main 16"), (hero(w=1, save=2), "Main 17")],
        Phase.SHOOT,
    )
    battle.units["B2"].joined = "B1"
    return battle


def test_a_slain_character_counts_towards_its_units_losses():
    battle, asks = escorted(3), ({}, {"ground": "never", "wounds": "ask"})
    give(battle, SHOOT, 6, 1, 6, standing=asks)
    give(battle, Allocate(group=1), 1, standing=asks)
    assert "lost 1 of 4" in give(battle, NextPhase(), 1, 1).text("40K-MORALE")


def test_a_character_who_outlives_the_target_may_be_charged():
    battle = escorted(1)
    give(battle, SHOOT, 6, 1, 6, standing=({}, {"ground": "never"}))
    battle.phase = Phase.ASSAULT
    assert offered(battle, Charge) == [Charge(unit="A1", target="B2")]


def fleeing(unit, at, enemy_at="Main 2"):
    battle = on_board([(card(3), enemy_at)], [(unit, at)])
    battle.units["B1"].falling_back = True
    return battle


def test_regrouping_allows_three_inches():
    battle = fleeing(card(3), "Main 24")
    end_turn(battle, 4, 4)
    give(battle, Move(unit="B1", to=rank(battle, "Main 30")))
    assert where(battle, "B1") == {"Main 27": 3}


def test_no_regrouping_near_the_enemy_or_below_half_strength_unless_it_knows_no_fear():
    battle = fleeing(card(3), "Main 24", "Main 17")
    end_turn(battle, 1, 1)
    assert battle.units["B1"].falling_back
    for rules, faces in (([], [1, 1]), (["and they shall know no fear"], [])):
        battle = fleeing(card(3, rules=rules), "Main 24")
        del battle.units["B1"].figures[1:]
        battle.units["B1"].began_phase = 1
        end_turn(battle, *faces)
        assert battle.units["B1"].falling_back == bool(faces)


@pytest.mark.parametrize(
    ("at", "enemy_at", "words"),
    [("Main 36", "Main 33", "flees the sewer"), ("Main 35", "Main 39", "trapped")],
)
def test_a_unit_that_reaches_its_entry_or_is_cut_off_from_it_is_lost(at, enemy_at, words):
    battle = fleeing(card(3), at, enemy_at)
    assert words in end_turn(battle, 2, 2).text() and not battle.units["B1"].figures
