"""Who comes to a battle, where infiltrators start, and how pets behave."""

import importlib
import random

import pytest

import data
from bot.engine import Mode, Plan, Setup
from bot.engine.game import full_options
from bot.opponent import Level, choose
from bot.refusal import Refusal
from bot.scenarios.toll_bridge import RULES
from bot.systems.necromunda.cards.coverage import coverage_of
from bot.systems.necromunda.model.fighter import Status
from bot.systems.necromunda.model.orders import (
    Activate,
    ActivateGroup,
    FighterChange,
    Move,
    Pass,
    Record,
    UseAbility,
)
from bot.systems.necromunda.model.roster import Gang
from bot.systems.necromunda.present.card import card as shown_card
from bot.systems.necromunda.round.end_phase import bottle_is_due, chance_to_bottle
from bot.systems.necromunda.skirmish.orders import Deploy, SetUp
from tests.scenarios.toll_bridge.arena import FAR_NORTH, OUT_COLD, Arena, at, card, down, gun, scripted
from tests.systems.necromunda.covering import COVERED, covers


def test_every_ability_in_the_round_has_a_test():
    importlib.import_module("tests.systems.necromunda.test_abilities_in_the_round")
    files = [name for name in data.names("necromunda/abilities") if "in_the_round" in name or "chems" in name]
    entries = [entry for name in files for entry in data.load(f"necromunda/abilities/{name}")["ability"]]
    assert len(files) == 5 and {entry["name"] for entry in entries if "effects" in entry} == COVERED


def start(cards, *dice, mode=Mode.TABLE, house=""):
    """The crews are of 6."""
    gangs = (
        Gang(name="Reds", fighters=cards, house=house),
        Gang(name="Blues", fighters=[card(rank="leader")]),
    )
    return RULES.start(Setup(mode, gangs, full_options(RULES, mode, {})), scripted(1, *dice))


def gangers(count):
    return [card(name=f"Ganger {n}") for n in range(count)]


def pet_of(owner, **fields):
    return card(name=f"{owner}'s pet", kind="pet", owner=owner, **fields)


def test_pets_take_no_place_and_hangers_on_and_orphans_stay_at_home():
    others = [
        card(name="Doc", kind="hanger-on"),
        card(name="Ill", absent="recovery"),
        pet_of("Ill"),
        pet_of("Dead"),
    ]
    battle = start(
        [*gangers(5), card(name="Big", kind="brute"), pet_of("Ganger 1", type="Phyrr Cat"), *others],
        house="Goliath",
    )
    crew = battle.crew(0)
    assert [(f.card.name, f.owner, f.radius) for f in crew[4:]] == [
        ("Ganger 4", "", 0.63),
        ("Big", "", 0.79),
        ("Ganger 1's pet", "A2", 0.5),
    ]
    assert crew[-1].abilities.find("Independent") and battle.starting_crew(0) == 6


@covers("Restless Faith", "Doppelganger", "Frenzon collar")
def test_abilities_that_change_the_crew():
    (restless,) = start([card(skills=["Restless Faith"], absent="recovery"), card(absent="recovery")]).crew(0)
    assert restless.flesh_wounds == 1
    assert len(start([*gangers(6), card(skills=["Doppelganger"])], 3, 3).crew(0)) == 7
    assert start([card(skills=["Frenzon collar"])]).crew(0)[0].abilities.find("True Grit")


@covers("Infiltrate")
def test_an_infiltrator_starts_unseen_and_over_six_inches_away():
    battle = start([card(name="Sly", skills=["Infiltrate"]), pet_of("Sly")], 6, 1, mode=Mode.BOARD)
    for _ in range(2):
        RULES.apply(battle, Deploy(), scripted())
    sly, pet, enemy = battle.fighters
    enemy.at, enemy.facing = (18, 36.5), 0
    for spot in ((18, 31), (24, 40)):
        with pytest.raises(Refusal, match="can see that spot"):
            RULES.apply(battle, SetUp(fighter="A1", to=spot), scripted())
    RULES.apply(battle, SetUp(fighter="A1", to=(18, 46)), scripted())
    assert sly.at == (18, 46) and sly.gap(pet) < 1 and battle.round == 1


def with_a_pet(*skills, owners=(), mode=Mode.BOARD, **pet):
    crew = [
        at(8, 4, skills=owners, rank="leader"),
        at(10, 4, skills=skills, owner="A1", **pet),
        at(*FAR_NORTH),
    ]
    return Arena(crew, mode=mode)


def test_a_pet_acts_straight_after_its_owner():
    game = with_a_pet()
    assert [order.fighter for order in game.offered(Activate)] == ["A1", "A3"] and not game.offered(
        ActivateGroup
    )
    game.act(Pass())
    assert game.legal == [Activate(fighter="A2")]
    game.act(Pass(), by="A2")
    assert game.asking.side == 1


@covers("Exotic Beast", "Independent", "Beast Trainer")
@pytest.mark.parametrize(
    ("own", "owners", "leash"), [((), (), 3), (("Independent",), (), 9), ((), ("Beast Trainer",), 6)]
)
def test_a_pet_that_strays_checks_its_nerve(own, owners, leash):
    for beyond, dice in ((0, ()), (0.5, (3, 3))):
        game = with_a_pet(*own, owners=owners, M=12)
        game.act(Pass())
        game.act(Move(to=(9 + leash + beyond, 4)), by="A2")
        game.give(Pass(), *dice)
        assert game.a2.broken == bool(beyond)


def test_a_broken_pet_runs_to_its_owner_and_rallies_for_no_xp():
    game = with_a_pet(broken=True)
    game.a2.at = (16, 4)
    game.act(Pass())
    game.give(Activate(fighter="A2"), 2, 3)
    assert (game.a2.at, game.a2.broken, game.a2.xp) == ((11, 4), False, 0)


def test_at_a_table_the_players_say_when_it_strays():
    game = with_a_pet(mode=Mode.TABLE)
    game.give(UseAbility(fighter="A2", ability="Exotic Beast"), 1, 1)
    assert game.a2.broken


def test_a_pet_leaves_with_its_owner_and_its_own_fall_is_of_no_account():
    game = with_a_pet(mode=Mode.TABLE)
    game.give(Record(changes=(FighterChange(fighter="A1", status=Status.OUT),)), *OUT_COLD)
    assert game.a2.status is Status.FLED and chance_to_bottle(game.battle, 0) == pytest.approx(5 / 6)
    game = with_a_pet(mode=Mode.TABLE)
    told = game.give(Record(changes=(FighterChange(fighter="A2", status=Status.OUT),)), *OUT_COLD)
    assert not told.of("N-nerve") and not bottle_is_due(game.battle, 0)


def test_a_pet_does_not_assist():
    game = Arena([down(8, 4, Status.INJURED), at(9, 4, owner="A1"), at(*FAR_NORTH)])
    assert "helped" not in game.end_phase(1, 1).text


def test_a_queued_order_declines_what_is_offered_at_its_end():
    game = Arena([at(18, 4, skills=["Naaargah!"]), at(*FAR_NORTH)], round=1)
    for order in RULES.follow(game.battle, Plan(piece="A1", first="away")):
        game.give(order)
    assert game.asking.side == 1 and game.a1.status is Status.ACTIVE


@pytest.mark.parametrize(
    ("crew", "enemy", "ability"),
    [
        (lambda: [at(8, 4, skills=["Headbutt"], S=4)], (8, 5), "Headbutt"),
        (lambda: [at(8, 4, skills=["'Slaught"])], (8, 40), "'Slaught"),
        (
            lambda: [at(18, 8, gun(short=4, long=12, strength=5), skills=["Hip Shooting"])],
            (18, 28),
            "Hip Shooting",
        ),
        (lambda: [at(18, 24, skills=["Medicae"]), at(19.5, 24, flesh_wounds=2)], (2, 46), "Medicae"),
        (lambda: [at(18, 24, skills=["Stimm-slug stash"])], (2, 46), None),
    ],
)
def test_the_opponent_uses_an_ability_where_it_gains(crew, enemy, ability):
    game = Arena(crew(), [at(*enemy)])
    game.give(Activate(fighter="A1"))
    order = choose(RULES.id, Level.NORMAL, game.battle, game.legal, random.Random(1))
    assert getattr(order, "ability", None) == ability


def test_a_fighter_starts_with_all_that_its_gear_gives():
    battle = start([card(skills=["Falsehood", "Frenzon collar"])])
    assert {"Disguised", "On Frenzon"} <= set(battle.fighter("A1").gains)


def test_a_pet_has_the_rules_of_its_type_in_the_preview_and_on_its_card():
    familiar = pet_of("Alpha").model_copy(update={"type": "Psychic Familiar"})
    listed = coverage_of(familiar).as_json()
    assert listed["applied"] == ["Precognition", "Omen of Fortune"] and listed["ignored"] == []
    battle = start([card(name="Alpha"), familiar])
    lines = "\n".join(shown_card(battle, battle.fighter("A2")).lines)
    assert "Precognition: 3+ save" in lines and "The pet of A1 Alpha" in lines and 'over 3"' in lines
