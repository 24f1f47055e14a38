"""The rarer upgrades, stimms and devices, with scripted dice and the sources' values."""

import pytest

import data
from bot.systems.necromunda.after_battle.wrap_up import wrap_up
from bot.systems.necromunda.attack.shooting_dice import Shot, picks_out
from bot.systems.necromunda.attack.wounds import lasting_injury
from bot.systems.necromunda.board.measuring import example_range
from bot.systems.necromunda.model.fighter import Status
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.model.orders import Activate, ActivateGroup, Move
from bot.systems.necromunda.model.recognition import find_skill
from bot.systems.necromunda.model.round_moments import CREW, MOVE
from tests.scenarios.toll_bridge.arena import Arena, at, blade, down, rolled
from tests.systems.necromunda.scripts import burnt, checking, fight, gun, has, shot
from tests.systems.necromunda.test_abilities_in_attacks import BLADE, GAS, GUN, one_action
from tests.systems.necromunda.test_abilities_in_the_round import having, spare, use

STIMMS = ("Dreamland", "Ice Cold", "Puke", "Camoelean Elixir")
PARRYING = {"weapons": (blade("Parry"),)}


def on_stimm(name):
    return {"gains": (f"On {name}",)}


SCRIPTS = {
    "Scar Tissue": [
        shot(gun(damage=3), 4, 4, foe=has("Scar Tissue")).then(lost=2),
        shot(GUN, 4, 4, foe=has("Undulating Skin")).then(lost=1),
    ],
    "Badzone Legend": [
        burnt(4, 3, **has("Badzone Legend")).then(lost=0),
        shot(GUN, 4, 4, foe=has("Badzone Legend")).then(lost=1),
    ],
    "Superior Weapons Array": [one_action(GUN, **has("Superior Weapons Array"))],
    "Cranial Cyberteknika (Omega)": [
        checking("cool", occasion="Nerve", **has("Cranial Omega")).then(says="Omega")
    ],
    "Sindextrous Cyberteknika (Gamma)": [
        fight(BLADE, 4, 4, own=has("Sindextrous Gamma"), modifiers=(("turned", -1),)).then(lost=1),
        fight(blade("Disarm"), 6, 1, foe=has("Sindextrous Gamma")).then(disarmed=False),
    ],
    "Sindextrous Cyberteknika (Omega)": [
        fight(BLADE, 4, 4, own=has("Sindextrous Omega"), foe=PARRYING).then(lost=1),
        fight(blade("Disarm"), 6, 1, foe=has("Sindextrous Omega")).then(disarmed=False),
    ],
    "Motive Cyberteknika (Omega)": [
        checking("initiative", 3, 4, occasion="ledge", **has("Motive Omega")).then(says="Omega")
    ],
    "Vascular Cyberteknika (Gamma)": [
        checking("toughness", 6, 1, **has("Vascular Gamma")).then(says="Gamma")
    ],
    "Lifter": [
        checking("initiative", occasion=why, **has("Lifter")).then(says="Lifter") for why in ("fall", "ledge")
    ],
    "Xenos Claws": [
        fight((), 4, 3, own=has("Xenos Claws"), using=()).then(lost=2),
        shot(GUN, 5, own=has("Xenos Claws")).then(says="needs 6+"),
    ],
    "Brain Booster": [checking("intelligence", 1, 1, **has("Brain Booster")).then(says="passe")],
    "On Ice Cold": [checking("cool", 2, 3, **on_stimm("Ice Cold")).then(says="passe")],
    "On Puke": [
        shot(GAS, 4, 5, foe=on_stimm("Puke")).then(flesh_wounds=0),
        shot(gun("Toxin"), 4, 5, foe=on_stimm("Puke")).then(flesh_wounds=0),
    ],
    "On Camoelean Elixir": [
        shot(GUN, 5, foe=on_stimm("Camoelean Elixir")).then(says="needs 6+"),
        fight(BLADE, 4, foe=on_stimm("Camoelean Elixir")).then(lost=0),
    ],
}
EXAMPLES = {"Gang Hierarchy (Leader)": 12, "Gang Hierarchy": 6, "Impressive Scars": 99}
FOLLOWERS = {"Genetic Outsider": 0, "Impressive Scars": 1}
RECOVERY_DICE = {"Survivor": 2, "Alien Chem-factory": 3}
TWO_INJURIES = {"Redundant Organs": 12, "Over-engineered": 44}
SANE = {"Cranial Cyberteknika (Gamma)": has("Cranial Gamma"), "On Dreamland": on_stimm("Dreamland")}
ALIKE = {"From the Shadows": ("Infiltrate", CREW), "Psychomancer's harness": ("Clamber", MOVE)}


@pytest.mark.parametrize("name", SCRIPTS)
def test_it_does_what_its_rule_says(name):
    assert SCRIPTS[name]
    for script in SCRIPTS[name]:
        assert script.outcome(CATALOGUE.shipped) == script.wanted


def test_each_has_a_test():
    tested = {*SCRIPTS, *STIMMS, *EXAMPLES, *FOLLOWERS, *RECOVERY_DICE, *TWO_INJURIES, *SANE, *ALIKE}
    assert {each["name"] for each in data.load("necromunda/abilities/rarer_upgrades")["ability"]} == tested


@pytest.mark.parametrize("name", STIMMS)
def test_a_stimm_is_taken_for_free_in_round_one(name):
    game = Arena([having(name)])
    game.act(use(name))
    assert (game.a1.gains, game.battle.acting.actions) == ((f"On {name}",), 2)


@pytest.mark.parametrize("name", EXAMPLES)
def test_how_far_its_example_carries(name):
    assert example_range(Arena([having(name)]).a1) == EXAMPLES[name]


@pytest.mark.parametrize("name", FOLLOWERS)
def test_a_leader_brings_fewer_than_two(name):
    game = Arena([having(name, rank="leader"), at(6, 4), at(10, 4)])
    assert max((len(order.others) for order in game.offered(ActivateGroup)), default=0) == FOLLOWERS[name]


@pytest.mark.parametrize("name", RECOVERY_DICE)
def test_it_recovers_on_the_mildest_of_more_dice(name):
    game = Arena([down(6.5, 4, Status.INJURED, skills=[name]), spare()])
    game.end_phase(1, *[6] * (RECOVERY_DICE[name] - 1), 1)
    assert (game.a1.status, game.a1.flesh_wounds) == (Status.PINNED, 1)


@pytest.mark.parametrize("name", TWO_INJURIES)
def test_one_of_two_lasting_injuries_stands(name):
    fighter, kept = Arena([having(name)]).a1, []
    rolled(lambda play: kept.extend(lasting_injury(fighter, play)), 4, 4, 1, 2)
    assert [injury.roll for injury in kept] == [TWO_INJURIES[name]]


def test_both_lasting_injuries_are_rolled_after_the_battle_and_after_a_correction():
    game = Arena([having("Redundant Organs", status=Status.INJURED), having("Redundant Organs")])
    game.correct("A2", "status", "Out of Action", 6, 6, 3, 1)
    rolled(lambda play: wrap_up(game.battle, 1, play), 1, 6, 6, 2, 2)
    assert [injury.roll for each in (game.a1, game.a2) for injury in each.injuries] == [22, 31]


def test_a_check_before_a_shot_uses_up_what_is_had_once_but_not_the_referees_modifier():
    game = Arena(
        [at(2, 8, "Lasgun", skills=["Cold & Calculating"], Int=4, modifier=1)],
        [at(12, 8, skills=["Faceless"])],
    )
    rolled(lambda play: picks_out(game.a1, Shot((0, 0)).at(game.b1), game.b1, play), 2, 2)
    assert (game.a1.used_this_round, game.a1.modifier) == (("Cold & Calculating",), 1)


def test_a_cruel_enemy_and_redundant_organs_cancel_out():
    fighter, kept = Arena([having("Redundant Organs")]).a1, []
    rolled(lambda play: kept.extend(lasting_injury(fighter, play, "Slaughterer")), 4, 4)
    assert [injury.roll for injury in kept] == [44]


@pytest.mark.parametrize("name", SANE)
def test_it_ignores_insanity(name):
    game = Arena([at(8, 4, insane=True, **SANE[name])])
    game.give(Activate(fighter="A1"))
    assert not game.a1.insane


@pytest.mark.parametrize("name", ALIKE)
def test_it_plays_as_the_skill_does(name):
    skill, moment = ALIKE[name]
    assert CATALOGUE.shipped.find(name).effects == CATALOGUE.shipped.find(skill).effects
    assert Arena([having(name)]).a1.has(moment)


def test_a_lifter_crosses_water():
    game = Arena([having("Archaeotech Device (Lifter)", spot=(5, 17), M=14), spare()])
    game.act(Move(to=(5, 31)))
    assert game.a1.at == (5, 31)


@pytest.mark.parametrize(
    ("listed", "meant"),
    [
        ("Fearsome (Ferocity)", "Fearsome"),
        ("Promotion (Orlock Specialist)", "Promotion"),
        ("Gang Fighter (Juve)", "Gang Fighter"),
        ("Gang Hierarchy (Champion)", "Gang Hierarchy"),
        ("Gang Hierarchy (Leader)", "Gang Hierarchy (Leader)"),
        ("Dodge (lost)", None),
        ("Respirator (Juve)", "Respirator"),
    ],
)
def test_a_skill_set_or_a_type_in_brackets_changes_nothing(listed, meant):
    found = find_skill(listed)
    assert (found and found.name) == meant
