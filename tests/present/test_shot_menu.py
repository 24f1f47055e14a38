"""What the Shoot menu puts first, and says of a shot that does no harm."""

from bot.scenarios.toll_bridge import RULES
from bot.systems.necromunda.model.orders import Activate, Shoot
from bot.systems.necromunda.present.attacks import shots
from tests.scenarios.toll_bridge.arena import Arena, at, gun


def menu(*weapons, also=()):
    arena = Arena([at(18, 12, *weapons)], [at(18, 34)])
    arena.give(Activate(fighter="A1"))
    offered = [order for order in RULES.legal(arena.battle) if isinstance(order, Shoot)]
    return shots(arena.ground, arena.battle.fighter("A1"), [*also, *offered])


def test_a_shot_at_an_enemy_comes_before_smoke_at_a_nearer_spot():
    lines = menu(gun('Blast (3")', "Smoke"), also=[Shoot(arm=(0, 0), at=(18, 20))])
    assert [line.action.target for line in lines[:2]] == ["B1", None]


def test_smoke_at_an_enemy_is_said_not_to_wound():
    [line] = [line for line in menu(gun('Blast (3")', "Smoke")) if line.action.target]
    assert "cannot wound" in line.detail and "down" not in line.detail
