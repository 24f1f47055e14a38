"""The odds against closed forms, and against what the rules code really rolls."""

import random
from math import sqrt
from statistics import mean, stdev

import pytest

from bot.dice.sources import RandomDice
from bot.engine import Play
from bot.systems.wh40k.attack.guns import Shot
from bot.systems.wh40k.attack.melee_dice import fight, strikes_of
from bot.systems.wh40k.attack.morale import pass_chance
from bot.systems.wh40k.attack.odds import Victim, blows_spread, melee_harm, volley_harm, volley_spread
from bot.systems.wh40k.model.roster import Weapon
from bot.systems.wh40k.model.units import ChargeKind
from bot.systems.wh40k.round.movement import terrain_chance
from tests.systems.wh40k.pieces import card, model, squad, volley


def assert_agrees(expected, trial, tries=400):
    play = Play(RandomDice(random.Random(7)))
    results = [float(trial(play)) for _ in range(tries)]
    assert abs(mean(results) - expected) <= 3.5 * stdev(results) / sqrt(tries)


def shots(weapon, bs, covered=1):
    return [Shot(m, m.card.weapons[0], 2, bs, covered=covered) for m in squad(card(3, [weapon])).members]


def test_closed_forms():
    marines = Victim(squad(card(10, save=3), "B1"))
    assert volley_harm(shots("Boltgun", 4), marines) == pytest.approx(6 * 2 / 3 * 1 / 2 * 1 / 3)
    assert volley_spread(shots("Boltgun", 4), marines)[0] == pytest.approx((8 / 9) ** 6)
    assert melee_harm(squad(card(5, ["Power weapon"])).members, marines, ChargeKind.CLEAN) == pytest.approx(
        10 / 4
    )
    assert [pass_chance(ld) * 36 for ld in (0, 7, 8, 10)] == pytest.approx([1, 21, 26, 33])
    assert terrain_chance(squad(card()), 6) == pytest.approx(11 / 36)
    assert terrain_chance(squad(card(rules=["move through cover"])), 4) == pytest.approx(7 / 8)


@pytest.mark.parametrize(
    ("traits", "bs", "covered", "cover"),
    [
        ((), 7, 1, None),
        (("rending", "twin-linked"), 2, 1, 5),
        (("sniper",), 4, 1, None),
        (("blast", "twin-linked"), 2, 2, 4),
        (("template", "twin-linked"), 4, 2, 4),
    ],
)
def test_volleys(traits, bs, covered, cover):
    fired = shots(Weapon(name="Gun", kind="assault", range=24, strength=4, traits=traits), bs, covered)
    target = card(12, save=4, rules=["feel no pain"])
    victim = Victim(squad(target, "B1"), cover)
    harm, spread = volley_harm(fired, victim), volley_spread(fired, victim)
    assert sum(wounds * chance for wounds, chance in enumerate(spread)) == pytest.approx(harm)
    assert_agrees(harm, lambda play: volley(play, fired, squad(target, "B1"), cover).wounds)


@pytest.mark.parametrize(
    "weapons", [["Rending claws", "Scything talons"], ["Lightning claw"], ["Scything talons"] * 2]
)
def test_blows(weapons):
    attackers, target = squad(card(3, weapons, a=3)), card(10, save=4)

    def trial(play):
        struck = squad(target, "B1").lead
        return (
            fight(play, [attackers.lead, struck], strikes_of(attackers.members, struck))
            .efforts[0]
            .inflicted.wounds
        )

    assert_agrees(melee_harm(attackers.members, Victim(squad(target, "B1"))), trial)


def test_precise_hits_are_saved_by_the_leader():
    """At BS 4 a shot hits on 3 to 5, or on a 6. The rank and file have no save, and the leader a 2+."""
    gun = Weapon(name="Gun", kind="assault", range=24, strength=4, traits=("precision shots",))
    victim = Victim(squad(card(9, others=[model(name="Leader", save=2)]), "B1"))
    each = (3 / 6 + 1 / 6 * 1 / 6) / 2
    assert volley_harm(shots(gun, 4), victim) == pytest.approx(6 * each)
    assert volley_spread(shots(gun, 4), victim)[0] == pytest.approx((1 - each) ** 6)


def test_a_shackled_model_harms_its_own_unit_and_not_the_enemy():
    """3D6 is over Leadership 10 half of the time. It then scores two hits on average, and half wound."""
    bearer, foes = squad(card(1, rules=["mindshackle scarabs"])), squad(card(4, ld=10), "B1")
    for us, them, expected in ((bearer, foes, 1 / 4 + 1 / 2), (foes, bearer, 3.5 / 4)):
        spread = blows_spread(us.members, Victim(them))
        assert melee_harm(us.members, Victim(them)) == pytest.approx(expected)
        assert sum(wounds * chance for wounds, chance in enumerate(spread)) == pytest.approx(expected)
