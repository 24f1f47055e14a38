"""Pets that take or avert a hit on their owner: the odds in closed form, the opponent, and a table."""

import pytest

from bot.engine import Mode
from bot.systems.necromunda.attack.forecast import attack_odds, fight_forecast
from bot.systems.necromunda.attack.shooting_dice import Shot
from bot.systems.necromunda.attack.shot import resolve_shot
from bot.systems.necromunda.attack.targeting import Sights
from bot.systems.necromunda.model.orders import Fight, Shoot
from bot.systems.necromunda.present.attacks import cautions
from bot.systems.necromunda.referee.table import AtTable
from tests.scenarios.toll_bridge.arena import Arena, at, blade, gun, rolled
from tests.systems.necromunda.scripts import ARM
from tests.systems.necromunda.test_abilities_in_the_round import GUN, having

FIRE = Shoot(arm=ARM, target="B1")
WARNED = 21 / 36  # Willpower 7+


def guarded(ability, attacker, x=10, **fields):
    return Arena(
        [attacker], [at(8, 14, W=9), having(ability, spot=(x, 14), kind="pet", owner="B1")], **fields
    )


def odds_of(game, order=FIRE):
    return attack_odds(game.a1, Sights(game.ground, game.a1).attack(order))


def hurt_by(hits):
    """Each wounds on 4+, and the first may be avoided."""
    return 1 - (WARNED + (1 - WARNED) / 2) / 2 ** (hits - 1)


@pytest.mark.parametrize(("x", "hurt"), [(12, hurt_by(1) / 2), (12.2, 1 / 4)])
def test_an_omen_counts_within_three_inches(x, hurt):
    odds = odds_of(guarded("Omen of Fortune", at(8, 4, GUN), x))
    assert (odds.hit, odds.hurt) == pytest.approx((1 / 2, hurt))


def test_an_omen_is_for_one_hit_of_a_burst():
    game = guarded("Omen of Fortune", at(8, 4, gun("Rapid Fire (1)")))
    assert odds_of(game).hurt == pytest.approx((3 * hurt_by(1) + 2 * hurt_by(2) + hurt_by(3)) / 6 / 2)


def test_an_omen_is_for_one_hit_of_two_pistols():
    game = guarded("Omen of Fortune", at(8, 4, gun("Sidearm"), gun("Sidearm")))
    twin = Shoot(arm=ARM, second=(1, 0), target="B1")  # each hits on 5+
    assert odds_of(game, twin).hurt == pytest.approx(4 / 9 * hurt_by(1) + 1 / 9 * hurt_by(2))


def test_an_omen_is_for_one_blow():
    game = guarded("Omen of Fortune", at(8, 13, blade(), A=2), x=11)
    _, odds = fight_forecast(game.ground, game.a1, Fight(targets=("B1",)))
    assert (odds.hit, odds.hurt) == pytest.approx((3 / 4, hurt_by(1) / 2 + hurt_by(2) / 4))


def test_an_omen_that_is_spent_does_not_count():
    game = guarded("Omen of Fortune", at(8, 4, GUN))
    game.b2.use("Omen of Fortune")
    assert odds_of(game).hurt == pytest.approx(1 / 4)


def test_a_shot_at_a_guarded_owner_cannot_hurt_it_and_says_why():
    game = guarded("Bodyguard", at(8, 4, GUN))
    assert odds_of(game) == (1 / 2, 0, 0, 0)
    assert "B2 takes the hits" in cautions(
        game.ground, game.a1, FIRE, Sights(game.ground, game.a1).attack(FIRE)
    )


@pytest.mark.parametrize(("ability", "inches"), [("Bodyguard", 2), ("Omen of Fortune", 3)])
def test_a_table_is_reminded_once(ability, inches):
    game = guarded(ability, at(8, 4, gun("Rapid Fire (1)", ammo=None)), mode=Mode.TABLE)
    table, shots = AtTable(game.battle), [Shot(ARM, 10)]
    told = rolled(lambda play: resolve_shot(table, game.a1, shots, game.b1, play), 4, 6, 1, 1, 1)
    assert told.text.count(f'within {inches}" of B1') == 1 and ability in told.text
