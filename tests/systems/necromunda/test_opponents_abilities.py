"""The normal opponent uses each ability that is a choice, in a position where it plainly helps."""

import random

import pytest

from bot.dice.sources import RandomDice
from bot.engine import Play, game
from bot.opponent import Level, choose
from bot.scenarios.toll_bridge import RULES
from bot.systems.necromunda.model.fighter import Status
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.model.orders import Activate, UseAbility
from bot.systems.necromunda.model.round_moments import ACTION
from bot.systems.necromunda.model.steps import Choosing
from bot.systems.necromunda.opponent.proposals import Rehearsal
from tests.scenarios.toll_bridge.arena import Arena, at, blade, gun
from tests.systems.necromunda.height.floors import floor

AT_A_TABLE_ONLY = "rouse one"


def on_the_deck(name, *weapons, friend=None, enemies=None, **fields):
    """It has no reason to go anywhere."""
    friends = [at(18, 24, *weapons, skills=(name,), **fields), *filter(None, [friend])]
    return Arena(friends, enemies or [at(18, 44)])


def at_grips(name, *enemies, **fields):
    return on_the_deck(name, enemies=[at(18, 25, W=9, WS=None), *enemies], **fields)


def under_fire(name):
    return on_the_deck(name, enemies=[at(x, 40, gun(strength=4, long=36), BS=2) for x in (12, 18, 24)])


def with_a_friend(name, **fields):
    return on_the_deck(name, friend=at(19.2, 24, **fields))


def a_charge_away(name, inches=4, **fields):
    return on_the_deck(name, blade(), enemies=[at(18, 25 + inches, WS=None)], **fields)


def after_a_charge(name):
    """The enemy is worth charging, and will outlast it."""
    return on_the_deck(name, blade(), enemies=[at(18, 28, W=9, WS=None)], WS=2, A=3, S=5)


def after_a_pets_charge(name):
    """It ends far from its owner."""
    pet, owner = at(18, 24, blade(), skills=(name,), kind="pet", owner="A2", WS=2, A=3, S=5), at(18, 22)
    arena = Arena([pet, owner], [at(18, 28, W=9, WS=None)])
    owner.ready = False
    return arena


def marooned(name):
    """Too high to climb down from, and a jump would hurt."""
    return Arena([at(18, 9.4, skills=(name,))], terrain=[floor(9, x=18, y=9, width=2, depth=2)])


# By the function that the ability calls or, where that only gives it a state, by its name.
POSITIONS = {
    "vault": lambda name: Arena([at(18, 8, skills=(name,), M=3)], [at(18, 44)]),
    "descend": marooned,
    "dose": on_the_deck,
    "combat chems": a_charge_away,
    "stimm": lambda name: a_charge_away(name, 8),
    "frenzy": lambda name: a_charge_away(name, WS=6, W=3, S=5, A=2),
    "swig": lambda name: on_the_deck(name, flesh_wounds=1),
    "regenerate": lambda name: on_the_deck(name, W=3, wounds=1),
    "rouse": with_a_friend,
    "order": with_a_friend,
    "treat wounds": lambda name: with_a_friend(name, flesh_wounds=1),
    "signal": lambda name: with_a_friend(name, skills=("Overwatch",), facing=0),
    "mark": lambda name: on_the_deck(name, friend=at(19.2, 24, gun())),
    "challenge": lambda name: on_the_deck(name, enemies=[at(18, 36)], M=1),
    "hide": under_fire,
    "headbutt": at_grips,
    "hurl": at_grips,
    "shackle": at_grips,
    "flex": lambda name: at_grips(name, at(18, 23, W=9, WS=None, S=1)),
    "break bonds": on_the_deck,
    "third action": after_a_charge,
    "slime": on_the_deck,
    "loose the worms": lambda name: on_the_deck(name, enemies=[at(18, 29)], WS=None),
    "break off": after_a_charge,
    "rake away": after_a_pets_charge,
    "flock together": lambda name: on_the_deck(name, friend=at(18, 16), status=Status.INJURED, wounds=0),
    "send a rat": lambda name: on_the_deck(name, "Krak grenades", enemies=[at(18, 31)], BS=6, WS=None),
    "Immovable Stance": under_fire,
    "Fanatical Fervour": lambda name: a_charge_away(name, WS=2),
    "Hip Shooting": lambda name: Arena([at(18, 10, gun(), skills=(name,), BS=2)], [at(18, 43)]),
    "Bullet Lord": lambda name: on_the_deck(name, gun("Rapid Fire (1)")),
    "One Shot": lambda name: on_the_deck(name, gun(), BS=6),
}
CHOICES = {
    ability.name: effect.call
    for ability in CATALOGUE.shipped
    for effect in ability.effects
    if (effect.on == ACTION.name or "asks" in effect.grant) and effect.call != AT_A_TABLE_ONLY
}


def activation(arena):
    """The orders that the opponent gives for A1."""
    arena.give(Activate(fighter="A1"))
    given, rng = [], random.Random(0)
    while (
        not (arena.battle.result or isinstance(step := arena.battle.steps[-1], Choosing)) and len(given) < 6
    ):
        order = choose(RULES.id, Level.NORMAL, arena.battle, arena.legal, rng)
        given += [order] * (getattr(step, "fighter", None) == "A1")
        game.give(RULES, arena.battle, order, Play(RandomDice(rng)))
    return given


def used(orders):
    return [order.ability for order in orders if isinstance(order, UseAbility)]


@pytest.mark.parametrize("name", CHOICES)
def test_it_takes_each_added_action(name):
    position = POSITIONS.get(name) or POSITIONS.get(CHOICES[name])
    assert position, f"Add a position in which {name} plainly helps."
    orders = activation(position(name))
    assert name in used(orders), orders


@pytest.mark.parametrize("name", ["Grapnel launcher", "Drop rig"])
def test_it_goes_on_to_make_the_move(name):
    activation(arena := marooned(name))
    assert arena.a1.floor == 0 and arena.a1.status is Status.ACTIVE


@pytest.mark.parametrize("name", ["Grapnel launcher", "Somersault"])
def test_it_does_not_vault_away_from_a_good_shot(name):
    assert used(activation(on_the_deck(name, gun(), BS=2, enemies=[at(18, 38)]))) == []


def test_a_plan_spends_no_action_on_a_move_that_it_cannot_name():
    plan = Rehearsal(POSITIONS["vault"]("Grapnel launcher").battle, 0).activation("A1")
    assert [step.order["kind"] for step in plan.steps] == ["advance", "advance"]


@pytest.mark.parametrize("name", ["Flight", "Grav-chute"])
def test_it_moves_as_its_abilities_let_it(name):
    activation(arena := marooned(name))
    assert arena.a1.floor == 0 and arena.a1.status is Status.ACTIVE
