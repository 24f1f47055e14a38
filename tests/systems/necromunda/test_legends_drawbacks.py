"""What the legendary names cost, and those that act after a shot or a battle. Values are the source's."""

import pytest

from bot.refusal import Refusal
from bot.systems.necromunda.attack.hits import Hit
from bot.systems.necromunda.attack.wounds import take_hits
from bot.systems.necromunda.board.measuring import example_range, near
from bot.systems.necromunda.model.fighter import Status
from bot.systems.necromunda.model.injuries import Injury, row_for
from bot.systems.necromunda.model.orders import Activate, ActivateGroup, Move, Pass, Shoot, TakeCover
from bot.systems.necromunda.round import end_phase, ending
from tests.scenarios.toll_bridge.arena import FAR_SOUTH, OUT_COLD, Arena, at, down, gun, piece, rolled
from tests.systems.necromunda.test_abilities_in_the_round import ARM, GUN, having, spare

TESTED = {"Dodging Bullets", "Bound to Shoot", "Keeping Apart", "Two-guns", "One Gun at a Time"}
TESTED |= {"Chancer", "Headshot", "Slippery Scummer"}
FIRE, BOTH = Shoot(arm=ARM, target="B1"), Shoot(arm=ARM, second=(1, 0), target="B1")
PISTOLS = [gun("Sidearm", ammo=None) for _ in range(2)]


@pytest.mark.parametrize(("status", "chance"), [(Status.OUT, 1), (Status.INJURED, 0)])
def test_a_gang_whose_iron_hard_fighter_is_out_must_bottle(status, chance):
    game = Arena([down(8, 4, status, skills=("Iron Hard",)), *(at(2 * n, 2) for n in range(1, 8))])
    assert end_phase.chance_to_bottle(game.battle, 0) == chance
    rolled(lambda play: end_phase.bottle(game.battle, 0, play), 1)
    assert game.battle.crews[0].bottled == bool(chance)


def test_a_bullet_dodger_can_only_move_in_its_next_activation():
    game = Arena([at(8, 4, GUN), spare()], [having("Bullet Dodger", GUN, spot=(8, 14)), at(*FAR_SOUTH)])
    game.act(FIRE, 6, 1)
    game.give(Pass())
    game.give(Activate(fighter="B1"))
    assert game.offered(Move) and not game.offered(Shoot | TakeCover)
    game.give(Pass())
    assert game.b1.gains == ()


def test_a_badzone_legend_that_has_saved_keeps_out_of_groups_for_an_activation():
    game = Arena([having("Badzone Legend", rank="leader"), at(10, 4, rank="champion"), spare()])
    assert len(game.offered(ActivateGroup)) == 2
    rolled(lambda play: take_hits(game.a1, [Hit(3)], play, pin=False), 4, 3)
    assert game.offered(ActivateGroup) == []
    game.give(Activate(fighter="A1"))
    assert game.a1.gains == ()


def test_a_promethium_proof_killer_neither_sets_an_example_nor_follows_one():
    killer = having("Promethium-proof Killer", spot=(10, 4), rank="champion")
    game = Arena([at(8, 4, rank="leader"), killer, at(6, 4)])
    assert (near(game.ground, "example", game.a1), example_range(killer)) == ([game.a3], 0)


def test_impressive_scars_carry_beyond_the_usual_range_only_if_seen():
    crew = [having("Impressive Scars", rank="champion"), at(8, 9), at(8, 14), at(30, 4)]
    game = Arena(crew, terrain=[piece("solid", 8, 6.5, width=6, height=4)])
    assert near(game.ground, "example", game.a1) == [game.a2, game.a4]


@pytest.mark.parametrize(("second", "status"), [((3, 4), Status.ACTIVE), ((3, 3), Status.FLED)])
def test_a_rock_steady_gang_checks_twice_not_to_flee(second, status):
    game = Arena([having("Rock Steady")])
    game.battle.crews[0].bottled = True
    rolled(lambda play: end_phase.flee(game.ground, 0, play), 6, 6, *second)
    assert game.a1.status is status


def test_one_shot_must_keep_an_action_for_a_shot_that_it_has():
    game = Arena([having("One Shot", GUN), spare()], [at(8, 14)])
    game.act(Move(to=(8, 5)))
    assert game.offered(Shoot) and not game.offered(Move | TakeCover)
    with pytest.raises(Refusal, match="Bound to Shoot"):
        game.give(Move(to=(8, 6)))
    game = Arena([having("One Shot", GUN), spare()], [at(8, 14)])
    game.act(FIRE, 1)
    assert game.offered(Move)


@pytest.mark.parametrize(("order", "dice", "checks"), [(BOTH, (1, 1, 6, 6), 1), (FIRE, (1,), 0)])
def test_two_guns_unnerve_enemies_within_six_inches(order, dice, checks):
    game = Arena([having("Two-guns", *PISTOLS), spare()], [at(8, 11), at(15.2, 4)])
    assert len(game.act(order, *dice).of("N-nerve")) == checks


def test_two_guns_cannot_both_be_fired_in_a_group():
    game = Arena([having("Two-guns", *PISTOLS, rank="leader"), at(6, 4)], [at(8, 11)])
    game.give(ActivateGroup(leader="A1", others=("A2",)))
    game.give(Activate(fighter="A1"))
    assert FIRE in game.legal and BOTH not in game.legal
    with pytest.raises(Refusal, match="One Gun at a Time"):
        game.give(BOTH)


@pytest.mark.parametrize(("accuracy", "dice", "xp"), [(-3, (6, 4, 1, 3), 3), (-2, (6, 1), 0)])
def test_a_chancer_earns_d3_xp_for_an_improbable_hit(accuracy, dice, xp):
    game = Arena([having("Chancer", gun(ammo=None, accuracy_long=accuracy)), spare()], [at(8, 14)])
    game.act(FIRE, *dice)
    assert game.a1.xp == xp


def test_a_headshot_earns_d3_xp_only_with_the_first_shot():
    def start():
        return Arena([at(8, 4, GUN, skills=("Headshot", "Fast Shot")), spare()], [at(8, 14), at(*FAR_SOUTH)])

    first, second = start(), start()
    first.act(FIRE, 4, 4, 6, *OUT_COLD, 3)
    second.act(FIRE, 1)
    second.act(FIRE, 4, 4, 6, *OUT_COLD)
    assert (first.a1.xp, second.a1.xp) == (2 + 3, 2)


def test_the_cheapest_is_held_in_place_of_a_slippery_scummer():
    scummer = down(8, 4, Status.OUT, skills=("Slippery Scummer",), cost=200)
    scummer.injuries = [Injury(roll=55, name=row_for(55).name)]
    game = Arena([scummer, at(2, 2, cost=80), at(4, 2, cost=30)])
    rolled(lambda play: ending.finish(game.battle, 1, "Won", play), 1)
    assert [each.captured for each in game.battle.crew(0)] == [False, False, True]
