"""Legendary names, mutations and the houses' own equipment, with scripted dice and the sources' values."""

import pytest

import data
from bot.systems.necromunda.after_battle.aftermath import Fate, aftermath
from bot.systems.necromunda.attack.checks import bottle_chance
from bot.systems.necromunda.attack.hits import Hit
from bot.systems.necromunda.attack.odds import hazard_odds
from bot.systems.necromunda.model.fighter import Status
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.model.orders import Activate, ActivateGroup, Move, Pass, Shoot, UseAbility
from bot.systems.necromunda.model.round_moments import BACKING, FALLING, HELPLESS, MOVE
from bot.systems.necromunda.round import ending, nerve
from bot.systems.necromunda.round.end_phase import chance_to_bottle
from tests.scenarios.toll_bridge.arena import FAR_SOUTH, Arena, at, blade, down, fighter, piece, rolled
from tests.systems.necromunda import test_legends_drawbacks
from tests.systems.necromunda.scripts import ARM, board, checking, fight, gun, has, on, shot
from tests.systems.necromunda.test_abilities_in_attacks import BLADE, CHARGE, FIRE, FRAIL, GAS, GUN, MESH
from tests.systems.necromunda.test_abilities_in_the_round import after_the_battle, having, spare, use

RAPID = gun("Rapid Fire (1)", ammo=4)
TURNED = (("turned", -1),)
FRAG = gun("Grenade", "Blast (3)", short=0, long=3, ammo=4)
ELIXIRS = {"Hyper": "On Hyper", "Night Night": "On Night Night"}
ELIXIRS |= {name: f"Using {name}" for name in ("Bane", "Pyrophoric", "Hallucinogen", "Blood Boil")}
ONCE = {"Bullet Lord": "Emptying the Gun", "One Shot": "Sure to Hit", "Fanatical Fervour": "Fervent"}


def being(state):
    return {"gains": (state,)}


def daunts(name):
    return [board([on(8, 4, BLADE)], [on(8, 8, **has(name))], CHARGE, 3, 3).then(own_at=(8, 4))]


def long_charge(**fields):
    """Movement 5 and a D3 of 3, doubled, cover the 10" between the bases."""
    return board([on(8, 3, **fields)], [on(8, 14)], CHARGE, 3).then(own_status=Status.ENGAGED)


SCRIPTS = {
    "Iron Hard": [
        shot(GUN, 4, 4, 6, foe=has("Iron Hard", **FRAIL)).then(status=Status.PINNED, flesh_wounds=1),
        shot(GUN, 4, 4, 1, foe=has("Iron Hard", **FRAIL)).then(flesh_wounds=1, used=()),
        shot(GUN, 4, 4, 3, 5, 4, 3, times=2, foe=has("Iron Hard", **FRAIL)).then(status=Status.INJURED),
    ],
    "Bullet Dodger": [shot(GUN, 6, 3, 4, 4, times=2, foe=has("Bullet Dodger")).then(lost=1)],
    "Blade Breaker": [
        fight(BLADE, 4, 4, 6, foe=has("Blade Breaker")).then(lost=0),
        shot(GUN, 4, 4, foe=has("Blade Breaker")).then(lost=1),
    ],
    "Bigman": [shot(GUN, 5, 4, cover=2, foe=has("Bigman")).then(lost=1)],
    "Lucky": [
        shot(GUN, 1, 4, 1, times=2, own=has("Lucky")).then(lost=1),
        fight(BLADE, 1, 4, own=has("Lucky")).then(lost=1, says="1, made a 6 (Lucky)"),
    ],
    "Iron Stare": [
        board([on(8, 4, GUN)], [on(8, 14, **has("Iron Stare"))], FIRE, 3, 3).then(says="holds fire"),
        board([on(8, 4, GUN)], [on(8, 14, **has("Iron Stare"))], FIRE, 3, 4, 4, 4).then(lost=1),
        board([on(8, 4, GUN)], [on(8, 14, facing=180, **has("Iron Stare"))], FIRE, 4, 4).then(lost=1),
        # No Cool check to shoot past it.
        board([on(8, 4, GUN)], [on(8, 14), on(11, 10, **has("Iron Stare"))], FIRE, 4, 4).then(lost=1),
    ],
    "One Punch": [fight((), 4, 2, own=has("One Punch"), foe=MESH | {"W": 3}, using=()).then(lost=2)],
    "Emptying the Gun": [
        shot(RAPID, 4, 1, 4, 4, 4, own=being("Emptying the Gun")).then(lost=3, own_empty=[0]),
        shot(gun(ammo=4), 4, 2, 4, own=being("Emptying the Gun")).then(lost=1, own_empty=[]),
    ],
    "Sure to Hit": [
        shot(GUN, 1, 4, 1, times=2, own=being("Sure to Hit")).then(lost=1),
        shot(RAPID, 1, 2, own=being("Sure to Hit")).then(lost=0),
    ],
    "First to the Fray": [long_charge(**has("First to the Fray"))],
    "Dervish": [fight(blade("Versatile"), 4, 4, own=has("Dervish"), modifiers=TURNED).then(lost=1)],
    "Fervent": [fight(BLADE, 4, 4, 5, 4, own=being("Fervent"), charging=True).then(lost=1)],
    "Fear Inducing": daunts("Fear Inducing"),
    "Horrific Appearance": daunts("Horrific Appearance"),
    "Enveloping Attack": [fight(BLADE, 4, foe=has("Enveloping Attack"), reaction=True).then(lost=0)],
    "Eye Stalks": [shot(GUN, 5, cover=1, foe=has("Eye Stalks")).then(says="needs 6+")],
    "Massive Claws": [
        fight((), 4, 3, 5, own=has("Massive Claws"), foe=MESH, using=()).then(lost=1),
        fight((), 4, 6, own=has("Massive Claws"), using=()).then(lost=2),
    ],
    "Needle Spines": [fight(BLADE, 4, foe=has("Needle Spines")).then(lost=0)],
    "Tentacles": [
        checking("initiative", 3, 4, occasion=why, **has("Tentacles")).then(says="passes")
        for why in ("ledge", "fall")
    ],
    "Two Heads": [shot((gun("Sidearm"),) * 2, 4, 1, 4, twin=True, own=has("Two Heads")).then(lost=1)],
    "Crooked Body": [shot(GUN, 4, foe=has("Crooked Body")).then(says="needs 5+")],
    "Hidden": [board([on(8, 4, GUN)], [on(8, 14, **being("Hidden"))], FIRE).then(refused="Hidden")],
    "Gold-plated gun": [
        shot(gun(ammo=4), 1, 1, 3, 4, own=has("Gold-plated gun")).then(own_empty=[]),
        shot(gun(ammo=4), 1, 1, 3, 4, 1, 1, 3, times=2, own=has("Gold-plated gun")).then(own_empty=[0]),
    ],
    "Sindextrous Cyberteknika (Alpha)": [
        fight(blade("Disarm"), 6, 1, foe=has("Sindextrous Alpha")).then(disarmed=False)
    ],
    "Vascular Cyberteknika (Omega)": [
        checking("toughness", 6, 1, **has("Vascular Omega")).then(says="passes")
    ],
    "On Hyper": [
        long_charge(**has("On Hyper")),
        shot(GUN, 4, own=being("On Hyper")).then(says="needs 5+"),
        fight(BLADE, 4, own=being("On Hyper")).then(lost=0),
    ],
    "Using Bane": [shot(GAS, 4, 3, 1, own=being("Using Bane"), foe={"T": 5}).then(flesh_wounds=1)],
    "Using Pyrophoric": [shot(GAS, 4, 1, 4, own=being("Using Pyrophoric")).then(burning=True)],
    "Using Hallucinogen": [shot(GAS, 4, 1, 3, 3, own=being("Using Hallucinogen")).then(insane=True)],
    "Using Blood Boil": [shot(gun("Toxin"), 4, 2, 1, own=being("Using Blood Boil")).then(flesh_wounds=1)],
}
# Those that play as another does, at this moment.
ALIKE = {"Faithful Protector": ("Loyal Protector", HELPLESS), "Wing Membranes": ("Grav-chute", FALLING)}
TESTED_BELOW = {"Too Pretty for Primus", "Rock Steady", "Omen of Fortune", "Devotion", "Expendable Conscript"}
TESTED_BELOW |= {"Twisted Flesh", "Sky mantle", "Bomb delivery rats", "Gun skull", "On Night Night"}
TESTED_BELOW |= {"Motive Cyberteknika (Alpha)", "Motive Cyberteknika (Gamma)", "Hot-headed"}
SLIMED = ("Movement", "Strength", "Toughness", "Initiative", "Attacks", "Cool")
TESTED_BELOW |= {
    "Threadneedle worms",
    "Icrotic slime",
    "On Icrotic Slime",
    *(f"Slimed {each}" for each in SLIMED),
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_it_does_what_its_rule_says(name):
    for script in SCRIPTS[name]:
        assert script.outcome(CATALOGUE.shipped) == script.wanted


def test_each_has_a_test():
    files = ("legendary_names", "types_and_mutations", "house_equipment")
    filed = {each["name"] for file in files for each in data.load(f"necromunda/abilities/{file}")["ability"]}
    assert filed - test_legends_drawbacks.TESTED == {*SCRIPTS, *ELIXIRS, *ONCE, *ALIKE, *TESTED_BELOW}


@pytest.mark.parametrize("name", ALIKE)
def test_it_plays_as_the_other_does(name):
    other, moment = ALIKE[name]
    effects = [[effect for _, effect in having(each).abilities.at(moment).applied] for each in (name, other)]
    assert effects[0] == effects[1] != []


@pytest.mark.parametrize("name", ELIXIRS)
def test_an_elixir_is_used_up(name):
    game = Arena([having(name)])
    game.act(use(name))
    assert (game.a1.gains, game.a1.consumed) == ((ELIXIRS[name],), (name,))
    assert game.a1.card.stats.movement == (7 if name == "Hyper" else 5)


@pytest.mark.parametrize("name", ONCE)
def test_it_is_free_lasts_one_activation_and_is_had_once(name):
    game = Arena([having(name, GUN), spare()])
    game.act(use(name))
    assert (game.a1.gains[0], game.battle.acting.actions) == (ONCE[name], 2)
    game.give(Pass())
    assert (game.a1.gains, game.a1.used) == ((), (name,))


def test_iron_hard_in_the_odds_of_two_injury_dice():
    # Out of Action takes two 6s. It goes down on any two faces of 3 or more. S9 wounds on a 2+.
    odds = hazard_odds(fighter(skills=("Iron Hard",), W=1), Hit(9, damage=2))
    assert (odds.out, odds.down) == pytest.approx((5 / 6 * 1 / 36, 5 / 6 * 16 / 36))


@pytest.mark.parametrize(("dice", "earned"), [((3, 5), [40, 0]), ((4, 4), [0, 40])])
def test_too_pretty_for_primus_pays_the_enemy_on_a_double(dice, earned):
    game = Arena([having("Too Pretty for Primus")])
    rolled(lambda play: ending.finish(game.battle, 1, "Won", play), *dice)
    assert [crew.earned for crew in game.battle.crews] == earned
    assert after_the_battle("Too Pretty for Primus", 22).credits == 0


def test_a_rock_steady_gang_keeps_the_lower_die():
    game = Arena([having("Rock Steady"), at(2, 2), down(4, 2, Status.OUT)])
    assert (bottle_chance(3, 1), chance_to_bottle(game.battle, 0)) == pytest.approx((4 / 6, 16 / 36))
    assert "holds" in game.end_phase(6, 2).one("N-bottle").text


def test_a_bigman_brings_those_within_six_inches_but_no_conscript():
    others = [at(14.9, 4), at(0.9, 4), having("Expendable Conscript", spot=(8, 6))]
    game = Arena([having("Bigman", rank="leader"), *others])
    assert {id for order in game.offered(ActivateGroup) for id in order.others} == {"A2"}


@pytest.mark.parametrize("name", ["Hot-headed", "Expendable Conscript"])
def test_its_fall_worries_only_its_like(name):
    game = Arena([down(8, 4, Status.INJURED, skills=[name]), at(9.5, 4)])
    assert rolled(lambda play: nerve.check_nerve(game.ground, game.a1, play)).text == ""


def test_a_friend_uses_the_cool_of_one_with_devotion():
    game = Arena([at(8, 4), having("Devotion", spot=(17, 4), Cl=4)])
    assert game.a2.has(BACKING)
    assert nerve.backing_for(game.ground, game.a1, nerve=True).modifiers[-1] == ("Devotion", 3)


@pytest.mark.parametrize(("x", "dice", "wounds"), [(11, (3, 4), 3), (11, (3, 3, 4), 2), (13, (4,), 2)])
def test_an_omen_within_three_inches_spares_its_owner_a_hit(x, dice, wounds):
    pet = having("Omen of Fortune", spot=(x, 15), owner="B1")
    game = Arena([at(8, 4, GUN), spare()], [at(8, 14, W=3), pet])
    game.act(Shoot(arm=ARM, target="B1"), 4, *dice)
    assert (game.b1.wounds, bool(game.b2.used_this_round)) == (wounds, x == 11)


def test_flesh_wounds_are_shed():
    game = Arena(
        [having("Twisted Flesh", flesh_wounds=2), having("Vascular Omega", spot=(2, 2), flesh_wounds=1)]
    )
    game.give(Activate(fighter="A1"))
    assert (game.a1.flesh_wounds, game.a2.flesh_wounds) == (1, 1)
    game = Arena([having("Vascular Omega", flesh_wounds=1)], mode="table")
    game.end_phase()
    assert game.a1.flesh_wounds == 0


@pytest.mark.parametrize("name", ["Motive Alpha", "Motive Gamma", "Motive Omega"])
def test_difficult_terrain_does_not_slow_it(name):
    game = Arena([having(name), spare()], terrain=[piece("difficult", 8, 7, 6, 3)])
    game.act(Move(to=(8, 9)))
    assert game.a1.has(MOVE) and (game.a1.at, game.battle.acting.actions) == ((8, 9), 1)


@pytest.mark.parametrize(("y", "hides"), [(16, True), (14.5, False)])
def test_a_sky_mantle_hides_it_twelve_inches_from_any_enemy(y, hides):
    game = Arena([having("Sky mantle", spot=(8, 2)), spare()], [at(8, y)])
    game.give(Activate(fighter="A1"))
    assert bool(game.offered(UseAbility)) == hides
    if hides:
        game.give(use("Sky mantle"))
        assert game.a1.gains == ("Hidden",)


@pytest.mark.parametrize(
    ("dice", "wounds", "ruined"), [((3, 4, 2, 4, 4), 2, []), ((3, 4, 1, 3), 3, [0]), ((3, 3, 4), 3, [])]
)
def test_a_rat_takes_a_grenade_round_a_wall(dice, wounds, ruined):
    wall = piece("solid", 8, 8, height=3)
    game = Arena([having("Bomb rats", FRAG), spare()], [at(8, 12, W=3), at(*FAR_SOUTH)], terrain=[wall])
    game.act(use("Bomb delivery rats", "B1"), *dice)
    assert (game.b1.wounds, game.a1.ruined) == (wounds, ruined)


def test_a_gun_skull_fires_after_its_owner():
    game = Arena([having("Gun skull", GUN, BS=2), spare()], [at(8, 14, W=3), at(*FAR_SOUTH)])
    game.act(Shoot(arm=ARM, target="B1"), 1)
    assert "needs 5+" in game.give(Pass(), 5, 2, 5).text  # one hit of S2, which wounds on a 5
    assert game.b1.wounds == 2
    game = Arena([having("Gun skull", GUN), spare()], [at(8, 14, W=3), at(*FAR_SOUTH)])
    assert "gun skull" not in game.act(Pass()).text


def test_a_gun_skull_that_runs_dry_is_done_for_the_battle():
    game = Arena([having("Gun skull"), spare()], [at(8, 14, W=3), at(*FAR_SOUTH)])
    game.act(Pass(), 1, 1, 3)
    assert (game.a1.lost, game.a1.empty) == (("Gun skull",), [])


def test_night_night_turns_even_death_into_out_cold():
    assert after_the_battle("On Night Night", 66).fighters[0].fate is Fate.FINE


@pytest.mark.parametrize(
    ("dice", "profile"),
    [
        ((5, 1, 3, 2, 3, 3, 4, 1, 1, 2, 3, 4, 3), (6, 5, 6, 3, 3, 4)),  # each check passes, and then a D3
        ((6, 4, 4, 3, 2, 3, 3), (5, 3, 3, 4, 1, 7)),
    ],
)
def test_icrotic_slime_improves_what_passes_its_check(dice, profile):
    game = Arena([having("Icrotic slime"), spare()])
    game.act(use("Icrotic slime"), *dice)
    now = game.a1.card.stats
    assert (now.movement, now.strength, now.toughness, now.initiative, now.attacks, now.cool) == profile
    assert (now.leadership, now.willpower, now.intelligence) == (10, 10, 10)
    rolled(lambda play: ending.finish(game.battle, 1, "Won", play))
    assert aftermath(game.battle).gangs[0].fighters[0].fate is Fate.RECOVERY


@pytest.mark.parametrize(
    ("dice", "flesh_wounds"),
    [((1, 1), [1, 0, 0]), ((2, 4, 1), [0, 1, 0]), ((3, 1, 1), [1, 0, 0]), ((4, 4, 1, 2), [0, 1, 1])],
)
def test_worms_fall_on_those_under_the_blasts(dice, flesh_wounds):
    game = Arena([having("Threadneedle worms"), spare()], [at(8, 10), at(8, 15)])
    game.act(use("Threadneedle worms"), *dice)
    assert [each.flesh_wounds for each in (game.a1, game.b1, game.b2)] == flesh_wounds
    assert game.a1.consumed == ("Threadneedle worms",) and not game.offered(UseAbility)


def test_a_can_full_of_worms_takes_nobody_out():
    game = Arena([having("Threadneedle worms"), spare()], [at(8, 10), at(*FAR_SOUTH)])
    game.act(use("Threadneedle worms"), 6, 6, 1)
    assert (game.b1.status, game.b2.flesh_wounds) == (Status.INJURED, 1)
