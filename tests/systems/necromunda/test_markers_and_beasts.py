"""Booby traps, ammo caches, rare wargear and the pets' rules, with scripted dice and the source's values."""

import pytest

import data
from bot.engine import Mode
from bot.refusal import Refusal
from bot.render.scene import Prop, Thing
from bot.scenarios.toll_bridge import RULES
from bot.systems.necromunda.after_battle.aftermath import Fate, aftermath
from bot.systems.necromunda.attack.casualties import take_out
from bot.systems.necromunda.attack.checks import check_chance
from bot.systems.necromunda.attack.forecast import charge_forecast
from bot.systems.necromunda.attack.hits import Hit
from bot.systems.necromunda.attack.odds import hazard_odds
from bot.systems.necromunda.board import markers
from bot.systems.necromunda.model.battle import Marker
from bot.systems.necromunda.model.fighter import Status
from bot.systems.necromunda.model.injuries import Injury, row_for
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.model.orders import Activate, Charge, Measure, Move, Pass, Reload, Shoot
from bot.systems.necromunda.model.pets import with_rules_of_its_type
from bot.systems.necromunda.present.presenter import PRESENTER
from bot.systems.necromunda.round import ending
from bot.systems.necromunda.round.sequence import play_on
from bot.systems.necromunda.round.willpower import chance_to_dare
from bot.systems.necromunda.skirmish.risks import move_forecast
from tests.scenarios.toll_bridge.arena import (
    FAR_SOUTH,
    OUT_COLD,
    Arena,
    at,
    card,
    down,
    fighter,
    gun,
    piece,
    rolled,
)
from tests.systems.necromunda.scripts import ARM, board, checking, has, on, reloading, shot
from tests.systems.necromunda.test_abilities_in_the_round import GUN, having, spare, use

CACHE = {"gains": ("At an Ammo Cache",)}
SENSORS = {"gains": ("Guided by Sensors",)}
PAST = Move(to=(8, 9))  # from (8, 4), past a trap at (8, 8)
SCRIPTS = {
    "At an Ammo Cache": [
        shot(gun(ammo=6), 1, 1, 4, own=CACHE).then(own_empty=[]),
        shot(gun(ammo=6), 1, 1, 3, own=CACHE).then(own_empty=[0]),
        reloading(gun("Scarce", ammo=6), 4, **CACHE).then(empty=[]),
    ],
    "Guided by Sensors": [checking("intelligence", 1, 3, 4, **SENSORS).then(says="3+4 = 7")],
    "Vascular Cyberteknika (Alpha)": [
        shot(GUN, 4, 4, 1, foe=has("Vascular Alpha", W=1, flesh_wounds=2)).then(status="Pinned", toughness=1),
        shot(GUN, 4, 4, 1, foe=has("Vascular Alpha", W=1, flesh_wounds=3)).then(status=Status.OUT),
    ],
    "Untamed": [
        board([on(8, 4, GUN, **has("Untamed"))], [on(8, 14)], Shoot(arm=ARM, target="B1"), 4, 4).then(
            says="Reckless"
        )
    ],
}
TESTED_BELOW = {"Frag trap", "Gas trap", "Melta trap", "Ammo cache", "Halo device", "Harrier-skulls"}
TESTED_BELOW |= {"Sensor Array", "Threat Response (pet)", "Bodyguard", "Bate", "Rake Away", "Burrowing (pet)"}


@pytest.mark.parametrize("name", SCRIPTS)
def test_it_does_what_its_rule_says(name):
    for script in SCRIPTS[name]:
        assert script.outcome(CATALOGUE.shipped) == script.wanted


def test_each_has_a_test():
    filed = {each["name"] for each in data.load("necromunda/abilities/markers_and_beasts")["ability"]}
    assert filed == {*SCRIPTS, *TESTED_BELOW}


def by_a(name, *friends, spot=(8, 8), enemies=None, mode=Mode.BOARD):
    game = Arena([*(friends or [at(8, 4, W=4)]), spare()], enemies, mode=mode)
    game.battle.markers.append(Marker(name=name, side=1, at=spot, trap="trap" in name))
    return game


def settle(game, *dice):
    return rolled(lambda play: play_on(game.ground, play), *dice)


def test_markers_are_laid_in_the_enemys_way_and_behind_the_carrier():
    game = Arena([at(8, 4, skills=("Frag trap", "Gas trap", "Ammo cache"))])
    assert "markers" not in game.battle.model_dump()
    rolled(lambda play: markers.lay_out(game.ground, play))
    frag, gas, cache = game.battle.markers
    assert game.battle.place_at(frag.at) == game.battle.place_at(gas.at) == game.battle.place(game.b1)
    assert (cache.at, game.a1.consumed) == ((8, 2.6), ("Ammo cache",))
    assert type(game.battle).model_validate_json(game.battle.model_dump_json()).markers == [frag, gas, cache]
    scene = PRESENTER.scene(game.battle, RULES.legal(game.battle), "")
    drawn = [shape.thing for shape in scene.shapes if isinstance(shape, Prop)]
    assert (drawn.count(Thing.TRAP), drawn.count(Thing.AMMO)) == (2, 1)


@pytest.mark.parametrize(("die", "left"), [(1, 0), (2, 1), (3, 1)])
def test_a_trap_that_does_not_go_off_lets_the_move_go_on(die, left):
    game = by_a("Melta trap")
    game.act(PAST, die)
    assert (game.a1.at, len(game.battle.markers)) == ((8, 9), left)


@pytest.mark.parametrize(
    ("name", "dice", "wounds", "y"),
    [("Melta trap", (2,), 1, 5.5), ("Frag trap", (2, 4), 3, 5.5), ("Frag trap", (3, 3), 4, 4.5)],
)
def test_a_trap_stops_whoever_it_pins_two_inches_short_of_it(name, dice, wounds, y):
    game = by_a(name)
    game.act(PAST, 4, *dice)
    assert (game.a1.status, game.a1.wounds, game.battle.markers) == (Status.PINNED, wounds, [])
    assert game.a1.at == pytest.approx((8, y), abs=0.11)


def test_gas_catches_all_under_the_blast_and_stops_only_the_injured():
    game = by_a("Gas trap", at(8, 4), at(10.9, 8), at(4.9, 8))
    game.act(PAST, 6, 2, 3, 1)
    assert (game.a1.at, game.a2.flesh_wounds, game.a3.flesh_wounds) == ((8, 9), 1, 0)


def test_a_trap_is_in_the_odds_of_a_move_and_of_a_charge():
    game = by_a("Frag trap", at(8, 4), enemies=[at(8, 10)])
    game.give(Activate(fighter="A1"))
    (risk,) = move_forecast(game.ground, Move(to=(8, 7))).risks
    # S3 wounds T3 on a 4+, and four faces of the Injury die put it down.
    assert (risk.kind, risk.chance, risk.harm) == ("trap", 0.5, pytest.approx(1 / 2 * 4 / 6))
    assert move_forecast(game.ground, Move(to=(12, 4))).risks == ()
    assert charge_forecast(game.ground, game.a1, Charge(target="B1")).chance == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("y", "dice", "left", "says"),
    [
        (8, (4,), 1, "needs 5+"),
        (14, (6, 2), 1, "needs 6+"),
        (8, (5, 3), 0, "goes off"),
        (8, (5, 5), 0, "disarmed"),
    ],
)
def test_a_trap_can_be_shot(y, dice, left, says):
    game = by_a("Melta trap", at(8, 4, GUN), spot=(8, y), enemies=[at(20, 4)])
    assert says in game.act(use("Melta trap"), *dice).text
    assert len(game.battle.markers) == left and not game.offered(Shoot)


def test_at_a_table_the_players_say_who_is_under_a_trap():
    game = by_a("Melta trap", at(8, 4, W=4), at(9, 4, W=4), mode=Mode.TABLE)
    game.give(use("Melta trap"), 4, measure=False)
    assert "of the trap" in " ".join(PRESENTER.panel(game.battle, game.legal, "").prompt)
    game.give(Measure(answers=(("trap:A1", ("A2",)),)), 2, 1)
    assert (game.a1.wounds, game.a2.wounds, game.a2.status, game.battle.markers) == (1, 4, "Pinned", [])


@pytest.mark.parametrize(("die", "left"), [(4, 1), (6, 0)])
def test_a_cache_serves_anyone_within_an_inch_until_a_six(die, left):
    game = by_a("Ammo cache", at(8, 6.6, gun("Scarce", ammo=6), empty=[0]), at(8, 9.6))
    settle(game)
    assert (game.a1.gains, game.a2.gains) == (CACHE["gains"], ())
    game.act(Reload(weapon=0), die)
    assert (game.a1.empty, len(game.battle.markers), len(game.a1.gains), game.a1.used) == ([], left, left, ())


def test_at_a_table_the_players_say_who_is_at_a_cache():
    game = by_a("Ammo cache", mode=Mode.TABLE)
    for gains in (CACHE["gains"], ()):
        assert "Ammo cache" in repr(PRESENTER.panel(game.battle, game.legal, "fighter:A1").controls)
        game.give(use("Ammo cache"))
        assert game.a1.gains == gains


def test_a_further_flesh_wound_is_in_the_odds():
    # At Toughness 1, S9 wounds on a 2+. Only the 6 is then Out of Action, and not the two Flesh Wounds.
    odds = hazard_odds(fighter(skills=("Vascular Alpha",), flesh_wounds=2), Hit(9))
    assert (odds.out, odds.down) == pytest.approx((5 / 6 * 1 / 6, 5 / 6 * 4 / 6))


def test_a_halo_device_passes_death_to_the_cheapest():
    bearer = down(8, 4, Status.OUT, skills=("Halo device",), cost=300)
    bearer.injuries = [Injury(roll=66, name=row_for(66).name)]
    game = Arena([bearer, at(2, 2, cost=80), at(4, 2, cost=30)])
    rolled(lambda play: ending.finish(game.battle, 1, "Won", play))
    fates = [each.fate for each in aftermath(game.battle).gangs[0].fighters]
    assert fates == [Fate.FINE, Fate.FINE, Fate.DEAD] and RULES.broken_invariants(game.battle) == []


def with_a_pet(name, spot=(8, 6), enemies=None, owner=None, **fields):
    """The pet is A1, and is to act."""
    pet = having(name, spot=spot, kind="pet", owner="A2", **fields)
    game = Arena([pet, at(8, 4, **owner or {}), spare()], enemies)
    game.a2.ready = False
    return game


@pytest.mark.parametrize(("y", "chance"), [(7.9, 33 / 36), (9, 21 / 36)])
def test_harrier_skulls_take_a_pets_intelligence_or_its_near_owners(y, chance):
    enemy = having("Harrier-skulls", spot=(8.5, y))
    game = with_a_pet("Independent", (6, 6), [enemy], owner={"Int": 4})
    assert chance_to_dare(game.battle, game.a1, Charge(target="B1")) == pytest.approx(chance)
    assert chance_to_dare(game.battle, game.a2, Charge(target="B1")) == 1
    assert "wasted" in game.act(Charge(target="B1"), 1, 2).text and game.a1.at == (6, 6)


@pytest.mark.parametrize(("y", "ways"), [(8, 174), (8.2, 126)])
def test_a_sensor_array_guides_an_owner_within_three_inches(y, ways):
    settle(game := with_a_pet("Sensor Array", (8, y)))
    assert check_chance(game.a2, "intelligence") == pytest.approx(ways / 216)


@pytest.mark.parametrize(("status", "gains"), [(Status.ACTIVE, ("Fearsome",)), (Status.PINNED, ())])
def test_an_active_cyberachnid_makes_its_owner_fearsome(status, gains):
    settle(game := with_a_pet("Fear Inducing", status=status))
    assert game.a2.gains == gains


def test_a_spekter_shocks_those_near_when_its_owner_goes_out():
    game = with_a_pet("Threat Response (pet)", enemies=[at(8, 10, W=2, armour="Mesh armour"), at(14, 6)])
    rolled(lambda play: take_out(game.ground, game.a2, play), *OUT_COLD)
    game.battle.steps.pop()  # the Nerve checks
    settle(game, 3, 6)
    assert (game.b1.status, game.b1.wounds, game.b2.status) == (Status.PINNED, 1, Status.ACTIVE)


def test_a_spekters_threat_response_is_not_the_enforcers_skill():
    spekter = card(kind="pet", type="Cephalopod Spekter", skills=("Threat Response",))
    assert [name for name in with_rules_of_its_type(spekter).skills_and_gear if "Threat" in name] == [
        "Threat Response (pet)"
    ]


@pytest.mark.parametrize(("x", "wounds"), [(11, (2, 1)), (11.2, (1, 2))])
def test_a_bodyguard_within_two_inches_takes_the_shot(x, wounds):
    pet = having("Bodyguard", spot=(x, 14), kind="pet", owner="B1", W=2)
    game = Arena([at(8, 4, GUN), spare()], [at(8, 14, W=2), pet])
    game.act(Shoot(arm=ARM, target="B1"), 4, 4)
    assert (game.b1.wounds, game.b2.wounds) == wounds


@pytest.mark.parametrize(("dice", "status"), [((3, 4), Status.ACTIVE), ((3, 3, 1, 1, 1), Status.ENGAGED)])
def test_a_bird_that_bates_charges_the_closest_enemy(dice, status):
    game = with_a_pet("Bate", enemies=[at(8, 8.5, WS=None), at(*FAR_SOUTH)])
    game.give(Activate(fighter="A1"), *dice)
    assert game.a1.status is status


def test_rake_away_brings_back_a_bird_that_has_strayed():
    game = with_a_pet("Rake Away", (8, 12))
    game.act(Pass(), 3, 4)
    assert game.a1.at == pytest.approx((8, 7), abs=0.11)


def test_a_burrowing_pet_goes_under_a_wall():
    wall = [piece("solid", 8, 6.5, width=12, height=4)]
    game = Arena([having("Burrowing (pet)"), spare()], terrain=wall)
    game.act(PAST)
    assert game.a1.at == (8, 9)
    with pytest.raises(Refusal, match="too far"):
        Arena([at(8, 4), spare()], terrain=wall).act(PAST)
