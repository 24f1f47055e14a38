"""Each ability that acts outside an attack's dice, with scripted dice and the source's numbers.

A plain fighter has M 5, WS 4+, BS 4+, S 3, T 3, W 1, I 4+, A 1, Ld 6+, Cl 7+, Wil 7+ and Int 7+.
"""

import pytest

from bot.engine import Mode
from bot.refusal import Refusal
from bot.systems.necromunda.after_battle.aftermath import Fate, aftermath
from bot.systems.necromunda.attack.casualties import follow_up
from bot.systems.necromunda.attack.checks import check, check_chance
from bot.systems.necromunda.attack.shooting_dice import Shot, hit_chance, hit_needed
from bot.systems.necromunda.model.fighter import Award, Status
from bot.systems.necromunda.model.injuries import Injury, row_for
from bot.systems.necromunda.model.orders import (
    Activate,
    ActivateGroup,
    Aim,
    Charge,
    CoupDeGrace,
    Crawl,
    Fight,
    Move,
    Pass,
    Retreat,
    Shoot,
    TakeCover,
    UseAbility,
)
from bot.systems.necromunda.round import ending, nerve
from bot.systems.necromunda.round.end_phase import chance_to_bottle
from bot.systems.necromunda.round.sequence import play_on
from tests.scenarios.toll_bridge.arena import (
    FAR_NORTH,
    FAR_SOUTH,
    OUT_COLD,
    Arena,
    at,
    down,
    gun,
    piece,
    rolled,
)
from tests.systems.necromunda.covering import covers

GUN = gun(ammo=None)
ARM = (0, 0)
INJURED, OUT = Status.INJURED, Status.OUT
MISS = (1,)
PIN = (6, 1)  # a hit that does not wound


@pytest.fixture(params=list(Mode))
def mode(request):
    return request.param


def having(name, *weapons, spot=(8, 4), **fields):
    return at(*spot, *weapons, skills=(name,), **fields)


def spare():
    return at(*FAR_NORTH)


def use(name, target=None, **fields):
    return UseAbility(fighter="A1", ability=name, target=target, **fields)


def locked(name, **enemy):
    """A1, with the ability, is engaged with B1 to its south."""
    return Arena([having(name, W=2), spare()], [at(8, 5, **{"W": 3} | enemy), at(*FAR_SOUTH)])


def against(name, *weapons, attacker=(), spot=(8, 9), **fields):
    """A1 is to act, and B1 has the ability and faces it."""
    return Arena(
        [at(8, 4, *attacker, W=3), spare()], [having(name, *weapons, spot=spot, **fields), at(*FAR_SOUTH)]
    )


@covers("Mighty Leap")
@pytest.mark.parametrize(("skills", "dice"), [((), (6,)), (("Mighty Leap",), ())])
def test_a_gap_of_under_two_inches_takes_no_check(skills, dice):
    game = Arena([at(9, 21, skills=skills), spare()], debris_checks=True)
    told = game.act(Move(to=(9, 24)), *dice)
    assert game.a1.at == (9, 24) and ("Initiative" in told.text) == (not skills)


@covers("Spring Up", "Steady Hands")
def test_what_happens_as_it_activates():
    game = Arena([having("Spring Up", status=Status.PINNED)])
    game.give(Activate(fighter="A1"), 4)
    assert game.a1.status is Status.ACTIVE and game.battle.acting.actions == 2
    game = Arena([having("Steady Hands", gun(ammo=4), empty=[0])])
    game.give(Activate(fighter="A1"), 4)
    assert game.a1.empty == [] and game.battle.acting.actions == 2


@covers("Sprint")
def test_only_the_second_move_is_doubled():
    game = Arena([having("Sprint", spot=(2, 4)), spare()])
    with pytest.raises(Refusal, match="too far"):
        game.act(Move(to=(7.5, 4)))
    game.give(Move(to=(7, 4)))
    game.give(Move(to=(17, 4)))


@covers("Acrobatic", "Flight", "Grav-cutter")
@pytest.mark.parametrize("name", ["Acrobatic", "Flight", "Grav-cutter"])
def test_over_an_enemy_and_a_barricade(name):
    game = Arena([having(name, spot=(8, 4))], [at(8, 6.2)], terrain=[piece("partial", 8, 7.5)])
    game.act(Move(to=(8, 9)))


@covers("Flight")
def test_a_flier_crosses_water_with_no_roll():
    game = Arena([having("Flight", spot=(9, 17), M=7), spare()])
    game.act(Move(to=(9, 24)))
    assert "no roll (Flight)" in game.give(Pass()).text


def test_a_pinned_flier_can_crawl_off_debris():
    game = Arena([having("Flight", spot=(9, 21), M=8, status=Status.PINNED), spare()])
    game.act(Crawl(to=(9, 17.4)))
    assert game.a1.at == (9, 17.4)


@covers("Somersault", "Grapnel launcher")
@pytest.mark.parametrize(("name", "inches"), [("Somersault", 6), ("Grapnel launcher", 12)])
def test_a_free_move_over_an_enemy(name, inches):
    game = Arena([having(name), spare()], [at(8, 7)])
    game.act(use(name))
    with pytest.raises(Refusal, match="too far"):
        game.give(Move(to=(8, 4.2 + inches)))
    game.give(Move(to=(8, 4 + inches)))


@covers("Headbutt")
@pytest.mark.parametrize(("dice", "wounds"), [((4, 1, 3), (2, 1)), ((3, 1), (2, 3)), ((2, 2, 4), (1, 3))])
def test_a_headbutt_lands_misses_or_backfires(dice, wounds):
    game = locked("Headbutt")
    game.act(use("Headbutt", "B1"), *dice)
    assert (game.a1.wounds, game.b1.wounds) == wounds and game.battle.acting.actions == 2
    assert not game.offered(UseAbility)


@covers("Hurl", "Unleash the Beast")
def test_throwing_and_shoving():
    game = locked("Hurl")
    game.act(use("Hurl", "B1"), 3, 2)
    assert game.b1.at == (8, 7) and game.b1.status is Status.PINNED
    game = locked("Unleash the Beast")
    game.act(use("Unleash the Beast"), 4, 3)
    assert game.b1.at == (8, 8) and game.b1.status is Status.ACTIVE


@covers("Magnacles", "Shackled")
def test_shackles_hold_until_broken():
    game = locked("Magnacles")
    game.act(use("Magnacles", "B1"), 3)
    game.give(Pass())
    game.give(Activate(fighter="B1"))
    assert not game.offered(Retreat)
    game.give(UseAbility(fighter="B1", ability="Shackled"), 1, 2)
    assert game.b1.gains == ()


@covers("Rain of Blows", "Fast Shot")
def test_a_second_fight_and_a_second_shot():
    game = locked("Rain of Blows")
    game.act(Fight(targets=("B1",)), 1, 1)
    game.give(Fight(targets=("B1",)), 1, 1)
    game = Arena([having("Fast Shot", GUN), spare()], [at(8, 14)])
    game.act(Shoot(arm=ARM, target="B1"), *MISS)
    game.give(Shoot(arm=ARM, target="B1"), *MISS)


@covers("Hip Shooting", "Running and Gunning")
def test_twice_the_move_and_then_a_shot_at_minus_one():
    game = Arena([having("Hip Shooting", GUN), spare()], [at(28, 4)])
    game.act(use("Hip Shooting"))
    assert not game.offered(Shoot)
    game.give(Move(to=(18, 4)))
    assert not game.offered(Move)
    assert game.give(Shoot(arm=ARM, target="B1"), 4).one("N-shoot").needed == 5
    assert game.a1.gains == ()


@covers("Escape Artist")
def test_a_retreat_at_plus_two():
    assert "may go" in locked("Escape Artist").act(Retreat(), 2, 1, 3).text


@covers("Overwatch")
def test_overwatch_that_pins_ends_the_activation():
    game = against("Overwatch", GUN)
    game.act(Move(to=(12, 4)), *PIN)
    assert game.a1.at == (8, 4) and not game.b1.ready and not game.battle.acting


def test_overwatch_that_misses_lets_the_move_go_on():
    game = against("Overwatch", GUN)
    game.act(Move(to=(12, 4)), *MISS)
    assert game.a1.at == (12, 4) and game.battle.acting.actions == 1


@pytest.mark.parametrize("fields", [{"facing": 180}, {"BS": 6}, {"blind": True}])
def test_overwatch_waits_for_a_fair_shot_in_its_arc(fields):
    game = against("Overwatch", GUN, **fields)
    game.act(Move(to=(12, 4)))
    assert game.b1.ready


def test_overwatch_does_not_fire_into_a_fight_unless_told_to():
    game = Arena([at(8, 4), spare()], [at(9, 4), having("Overwatch", GUN, spot=(8, 9), BS=2)])
    game.act(Fight(targets=("B1",)), 1, 1)
    assert game.b2.ready


def test_overwatch_asks_if_told_to():
    game = against("Overwatch", GUN)
    game.standing = ({}, {"interrupts": "ask"})
    game.act(Move(to=(12, 4)))
    assert (game.asking.side, game.asking.kind, game.a1.at) == (1, "ability", (8, 4))
    game.give(Pass())
    assert game.a1.at == (12, 4)


@covers("Got Your Six")
def test_a_shot_at_a_charger_costs_no_marker():
    against("Got Your Six", GUN).act(Move(to=(12, 4)))
    game = against("Got Your Six", GUN)
    game.act(Charge(target="B1"), *PIN)
    assert game.a1.at == (8, 4) and game.b1.ready


@covers("Threat Response", "Counter-charge")
@pytest.mark.parametrize("guard", [{"name": "Threat Response"}, {"name": "Counter-charge", "owner": "B1"}])
def test_a_charge_back_strikes_first(guard):
    game = Arena([at(8, 4, W=3), spare()], [at(8, 9, W=3), having(**guard, spot=(11, 8))])
    told = game.act(Charge(target="B1"), *[1] * 8)
    fighters = [event.text[:2] for event in told.of("N-fight")]
    assert fighters[:3] == ["B2", "A1", "A1"] and game.b2.ready == ("owner" in guard)


@covers("Lightning Reflexes", "Hit & Run")
def test_free_retreats():
    game = against("Lightning Reflexes")
    game.act(Charge(target="B1"), 1, 4, 1, 3)
    game.give(Move(to=(8, 12)))
    assert game.b1.status is Status.ACTIVE and not game.battle.acting
    game = Arena([having("Hit & Run"), spare()], [at(8, 9)])
    game.act(Charge(target="B1"), 1, 1, 1)
    game.give(use("Hit & Run"), 4, 1, 3)
    game.give(Move(to=(8, 5)))
    assert game.a1.status is Status.ACTIVE


@covers("Slaughterborn", "Slaughtering")
def test_an_inch_for_each_wound():
    game = Arena([having("Slaughterborn", A=2), spare()], [at(8, 5, W=3)])
    game.act(Fight(targets=("B1",)), 6, 6, 6, 6, 1)
    assert game.a1.card.stats.movement == 7


@covers("Impetuous")
def test_a_longer_consolidation():
    game = Arena([having("Impetuous"), spare()], [at(8, 5), at(*FAR_SOUTH)])
    game.act(Fight(targets=("B1",)), 6, 6, 6, *OUT_COLD)
    assert game.battle.steps[-1].inches == 4


def over_a_victim(skills=(), theirs=(), others=()):
    return Arena(
        [at(8, 4, skills=skills), spare()], [down(8, 5.5, INJURED, skills=theirs), *others, at(*FAR_SOUTH)]
    )


@covers("Bloodlust", "Helmawr's Justice", "Unshakable Conviction", "Loyal Protector")
def test_the_coup_de_grace():
    game = over_a_victim(["Bloodlust"])
    game.act(CoupDeGrace(target="B1"), *OUT_COLD)
    assert game.battle.steps[-1].inches == 2
    game = over_a_victim(["Helmawr's Justice"])
    game.act(CoupDeGrace(target="B1"), 6, 1, *OUT_COLD)
    assert [injury.name for injury in game.b1.injuries] == ["Critical Injury"]
    dog = having("Loyal Protector", spot=(8, 9), owner="B1")
    for game in (over_a_victim(theirs=["Unshakable Conviction"]), over_a_victim(others=[dog])):
        with pytest.raises(Refusal, match="cannot be given"):
            game.act(CoupDeGrace(target="B1"))


@covers("Unshakable Conviction")
def test_it_strikes_back_from_the_ground_and_crawls_to_a_friend():
    game = against("Unshakable Conviction", spot=(8, 5))
    game.act(Fight(targets=("B1",)), 6, 6, 3, 6, 6)
    assert game.b1.status is INJURED and game.a1.wounds == 2
    game = Arena([having("Unshakable Conviction", status=INJURED), at(28, 4)])
    game.act(use("Unshakable Conviction"), 2)
    assert game.a1.at == (15, 4)


@covers("Stubborn to the Last", "Tenacious")
@pytest.mark.parametrize("name", ["Stubborn to the Last", "Tenacious"])
def test_a_last_shot(name):
    game = against(name, GUN, attacker=[GUN])
    game.act(Shoot(arm=ARM, target="B1"), 6, 6, 6, *OUT_COLD, 6, 6)
    assert game.b1.status is OUT and game.a1.wounds == 2


@covers("Terrifying", "Bring it on!")
def test_attacks_that_take_willpower():
    game = against("Terrifying", attacker=[GUN])
    game.act(Shoot(arm=ARM, target="B1"), 3, 3)
    assert not game.battle.acting
    game = Arena([having("Bring it on!"), at(12, 8)], [at(8, 12, GUN)])
    game.act(use("Bring it on!", "B1"))
    game.give(Pass())
    game.act(Shoot(arm=ARM, target="A2"), 3, 3, by="B1")
    assert game.battle.acting.actions == 1


@covers("Commanding Presence", "Cult icon", "Team Work", "Group Activation", "Slow-witted")
@pytest.mark.parametrize(
    ("name", "rank", "most"),
    [
        ("Commanding Presence", "leader", 3),
        ("Cult icon", "champion", 2),
        ("Cult icon", "ganger", 0),
        ("Team Work", "ganger", 1),
        ("Group Activation (2)", "ganger", 2),
    ],
)
def test_the_size_of_a_group(name, rank, most):
    game = Arena(
        [having(name, rank=rank), at(6, 4), at(10, 4), at(8, 2), at(6, 2), having("Slow-witted", spot=(8, 6))]
    )
    groups = [order.others for order in game.offered(ActivateGroup)]
    assert max(map(len, groups), default=0) == most and not any("A6" in group for group in groups)


@covers("Overseer")
def test_an_order_gives_two_actions_and_costs_no_marker():
    game = Arena([having("Overseer"), having("Overseer", spot=(14, 4))])
    game.act(use("Overseer", "A2"), 3, 3)
    assert (game.battle.acting.fighter, game.battle.acting.actions) == ("A2", 2) and not game.offered(
        UseAbility
    )
    game.give(Pass())
    assert game.a2.ready and game.asking.side == 1


@covers("Regroup", "Medicae", "Walk It Off", "Regeneration")
def test_rallying_and_healing():
    game = Arena([having("Regroup"), at(14, 4, broken=True), at(16, 4, broken=True)])
    game.act(Pass(), 3, 3)
    assert [game.a2.broken, game.a3.broken] == [False, True]
    game = Arena([having("Medicae"), at(10, 4, flesh_wounds=2)])
    game.act(use("Medicae", "A2"), 3)
    assert game.a2.flesh_wounds == 1
    game = Arena([having("Walk It Off", W=2, wounds=1), spare()])
    game.act(Move(to=(10, 4)))
    game.give(Move(to=(12, 4)), 3)
    assert game.a1.wounds == 2
    game = Arena([having("Regeneration", W=3, wounds=1), spare()])
    game.act(use("Regeneration"), 4)
    game.give(use("Regeneration"), 3)
    assert game.a1.wounds == 2


@covers("Naaargah!", "Out of Breath")
@pytest.mark.parametrize("die", [3, 4])
def test_a_third_action_and_then_it_is_pinned(die):
    game = Arena([having("Naaargah!"), spare()])
    game.act(Move(to=(10, 4)))
    game.give(Move(to=(12, 4)))
    game.give(use("Naaargah!"), die)
    if die == 3:
        game.give(Move(to=(14, 4)))
    assert game.a1.status is Status.PINNED and game.asking.side == 1 and game.a1.gains == ()


@covers("Immovable Stance", "Braced")
def test_braced_until_its_next_activation():
    game = Arena([having("Immovable Stance", armour="Mesh armour"), spare()], [at(8, 14, GUN)])
    game.act(use("Immovable Stance"))
    game.act(Shoot(arm=ARM, target="A1"), 6, 6, 3, by="B1")
    assert game.a1.status is Status.ACTIVE and game.a1.wounds == 1
    game.correct(game.a1.name, "ready", "yes")
    game.give(Pass())
    game.give(Activate(fighter="A1"))
    assert game.a1.gains == ()


@covers(
    "Stimm-slug stash",
    "Stimmed",
    "'Slaught",
    "On 'Slaught",
    "Spur",
    "On Spur",
    "Combat Chems Stash",
    "Pumped",
    "Reacting Badly",
    "Devotional Frenzy",
    "Devout",
)
@pytest.mark.parametrize(
    ("name", "dice", "profile"),
    [
        ("Stimm-slug stash", (), {"M": '7"', "S": "5", "T": "5"}),
        ("'Slaught", (), {"WS": "2+", "I": "2+", "A": "3"}),
        ("Spur", (), {"M": '7"', "I": "2+"}),
        ("Combat Chems Stash", (5,), {"A": "5"}),
        ("Combat Chems Stash", (1,), {"A": "1"}),
        ("Devotional Frenzy", (2,), {"WS": "2+", "Ld": "4+", "Cl": "5+", "Wil": "5+"}),
    ],
)
def test_a_changed_profile(name, dice, profile):
    game = Arena([having(name, A=2)])
    before = game.a1.card.stats.printed()
    game.act(use(name), *dice)
    assert game.a1.card.stats.printed() == before | profile
    assert game.battle.acting.actions == 2 and not game.offered(UseAbility)


@covers("Mortifying")
def test_what_the_boosts_cost():
    game = Arena([having("Devotional Frenzy", W=2), spare()])
    game.act(use("Devotional Frenzy"), 1)
    game.give(Pass())
    assert game.a1.wounds == 1
    game = Arena([having("Stimm-slug stash", flesh_wounds=1)])
    game.act(use("Stimm-slug stash"))
    assert game.a1.flesh_wounds == 0
    game.end_phase(1, 3)
    assert game.a1.status is INJURED and game.a1.toughness == 3
    game = Arena([having("Spur")])
    game.act(use("Spur"))
    game.end_phase(3, 4)
    assert game.a1.card.stats.movement == 5


@covers("Frenzon", "On Frenzon", "Chemical Bonds Never Break")
def test_a_dose_after_round_one_and_a_bad_mixture():
    game = Arena([at(8, 4, GUN, skills=("Frenzon", "Spur", "Chemical Bonds Never Break")), spare()], round=2)
    game.act(use("Frenzon"), 4)
    assert game.battle.acting.actions == 1 and not game.offered(TakeCover | Aim)
    assert all(
        map(game.a1.abilities.find, ("Nerves of Steel", "True Grit", "Unstoppable", "Berserker", "Reckless"))
    )
    game.give(use("Spur"), 3, 2)
    assert game.a1.status is OUT and game.a1.consumed == ("Spur",)
    rolled(lambda play: ending.finish(game.battle, None, "Agreed", play))
    assert aftermath(game.battle).gangs[0].fighters[0].fate is Fate.RECOVERY


@covers(
    "Second Best",
    "Feeling Good",
    "Getting Unsteady",
    "Blind Drunk",
    "Wild Snake",
    "Buzzing",
    "Seeing Double",
    "Snake-brave",
)
@pytest.mark.parametrize(
    ("name", "empties", "shots", "cool"),
    [("Second Best", 3, (5, 6, 7), (26, 30, 33)), ("Wild Snake", 2, (5, 5, 6), (30, 33, 36))],
)
def test_three_swigs(name, empties, shots, cool):
    game = Arena([having(name, GUN, flesh_wounds=2)], mode=Mode.TABLE)
    for die, needed, passes in zip((empties + 1, 6, empties), shots, cool, strict=True):
        game.give(use(name), die)
        assert hit_needed(game.a1, Shot(ARM, 10)) == needed
        assert check_chance(game.a1, "cool") == pytest.approx(passes / 36)
    assert game.a1.flesh_wounds == 0 and not game.offered(UseAbility)


@covers("Chem-synth", "Synthesised")
def test_a_toxin_needs_one_less():
    game = Arena(
        [having("Chem-synth", gun("Toxin", ammo=None, strength=0, damage=0)), spare()], [at(8, 14, T=4)]
    )
    game.give(Activate(fighter="A1"), 3, 4)
    assert game.give(Shoot(arm=ARM, target="B1"), 6, 2).of("N-wound")[0].needed == 3


@covers("Non-verbal Communication", "Alerted", "Bring it Down", "Marked")
def test_signals_and_marks():
    game = Arena([having("Non-verbal Communication"), at(12, 4, facing=0)], [at(12, 9)])
    assert game.b1.is_behind(game.a2)
    game.act(use("Non-verbal Communication", "A2"), 3, 4)
    assert not game.b1.is_behind(game.a2)
    game = Arena([having("Bring it Down", GUN)], [at(8, 14)])
    game.act(use("Bring it Down", "B1"))
    assert hit_chance(game.a1, Shot(ARM, 10).at(game.b1)) == pytest.approx(3 / 4)


@covers("Corpse Grinder cult icon", "Enraged", "Book of the Redemption", "Wrathful")
def test_rousing_those_within_six_inches():
    game = Arena([having("Corpse Grinder cult icon"), at(14, 4), at(16, 4)])
    game.act(use("Corpse Grinder cult icon"), 3)
    assert [each.card.stats.movement for each in game.battle.crew(0)] == [5, 8, 5]
    game = Arena([having("Book of the Redemption"), at(14, 4, GUN)])
    game.act(use("Book of the Redemption"))
    assert hit_chance(game.a2, Shot(ARM, 10)) == pytest.approx(7 / 12)


@covers("Inspirational", "Lord of the Rats", "Big Brother", "Lho sticks")
@pytest.mark.parametrize(
    ("name", "inches", "friend", "dice"),
    [
        ("Inspirational", 6, {}, (1, 1, 3, 3)),
        ("Lord of the Rats", 12, {"rank": "juve"}, (2, 3)),
        ("Big Brother", 9, {}, (2, 2)),
        ("Lho sticks", 6, {"Int": 8}, (2, 2)),
    ],
)
def test_help_with_a_nerve_check(name, inches, friend, dice, mode):
    for gap, holds in ((inches, True), (inches + 0.5, False)):
        game = Arena([at(4, 4, **friend), at(2, 4), having(name, spot=(5 + gap, 4), Cl=4)], mode=mode)
        game._roll(lambda play, game=game: fell(game, game.a2, play), dice if holds else (*dice[:2], 1, 1))
        assert game.a1.broken != holds


def fell(game, fighter, play, by=None):
    fighter.status = INJURED
    follow_up(game.ground, fighter, Status.ACTIVE, play, by)
    play_on(game.ground, play)


@covers("Mentor")
def test_a_mentor_adds_one(mode):
    game = Arena([at(4, 4), having("Mentor")], [at(4, 14), at(*FAR_SOUTH)], mode=mode)
    game._roll(lambda play: fell(game, game.b1, play, game.a1), (3, 3))
    assert game.a1.xp == 2


@covers("Combat Focus")
def test_a_bonus_for_each_enemy_down():
    game = Arena([having("Combat Focus", broken=True)], [down(2, 40, OUT), down(4, 40, OUT), at(*FAR_SOUTH)])
    assert rolled(lambda play: nerve.rally(game.ground, 0, play), 2, 3).one("N-rally").needed == 5


@covers("Crimson Haze", "Cold & Calculating", "Pious", "Fanatical")
def test_its_own_cool_checks():
    assert check_chance(having("Crimson Haze", status=Status.ENGAGED), "cool", occasion="Nerve") == 1
    assert check_chance(having("Crimson Haze"), "cool", occasion="Nerve") == pytest.approx(21 / 36)
    clever = having("Cold & Calculating", Int=5)
    needs = [rolled(lambda play: check(clever, "cool", play), 3, 3)[0].needed for _ in range(2)]
    assert needs == [5, 7]
    assert (
        "passes"
        in rolled(lambda play: check(having("Pious"), "cool", play, occasion="Rally"), 1, 1, 3, 4).text
    )
    assert (
        "passes"
        in rolled(lambda play: check(having("Fanatical"), "cool", play, occasion="Nerve"), 1, 1, 3, 4).text
    )


@covers("Iron Will", "Lead by Example")
def test_bottling_and_fleeing(mode):
    game = Arena([having("Iron Will"), at(2, 2), down(4, 2, OUT)], mode=mode)
    assert chance_to_bottle(game.battle, 0) == pytest.approx(3 / 6)
    assert "holds" in game.end_phase(3).one("N-bottle").text
    game = Arena([at(14, 4), having("Lead by Example")], mode=mode)
    game.battle.crews[0].bottled = True
    assert "by the example" in game.end_phase(3, 4).text


@covers("Unstoppable", "Medi skull", "Automated Repairs", "Web solvent", "Medicae kit")
@pytest.mark.parametrize(
    ("patient", "helper", "dice", "flesh_wounds"),
    [
        ({"skills": ["Unstoppable"]}, None, (4, 6, 1), 1),
        ({"skills": ["Unstoppable"], "flesh_wounds": 2}, None, (4, 1), 2),
        ({"skills": ["Medi skull"]}, None, (6, 1), 1),
        ({"skills": ["Automated Repairs"]}, None, (6, 1), 1),
        ({"skills": ["Web solvent"], "webbed": True}, None, (6, 1), 1),
        ({"webbed": True}, "Web solvent", (6, 6, 1), 0),
        ({}, "Web solvent", (6, 1), 0),
        ({}, "Medicae kit", (6, 6, 1), 0),
    ],
)
def test_recovery_dice(patient, helper, dice, flesh_wounds, mode):
    game = Arena([down(6.5, 4, INJURED, **patient), having(helper) if helper else spare()], mode=mode)
    game.end_phase(1, *dice)
    assert (game.a1.status, game.a1.flesh_wounds) == (Status.PINNED, flesh_wounds)


@covers("Blazing Faith", "Mental Mastery", "Warp Denizen")
def test_fire_madness_and_the_warp():
    game = Arena([having("Blazing Faith", burning=True)])
    game.give(Activate(fighter="A1"), 1, 1)
    assert game.a1.burning and game.battle.acting.actions == 2
    game = Arena([having("Mental Mastery", insane=True)])
    game.give(Activate(fighter="A1"))
    assert not game.a1.insane
    game = Arena([having("Warp Denizen")], round=2)
    game.end_phase(1, 1)
    assert game.a1.flesh_wounds == 1


@covers("Insanity", "Glitchy")
def test_insanity():
    def raving(*dice, **fields):
        game = Arena([at(8, 4, GUN, **{"insane": True} | fields), at(8, 12)])
        game.give(Activate(fighter="A1"), *dice)
        return game

    assert raving(2, 1, 1).a1.broken
    assert raving(2, broken=True).a1.status is Status.FLED
    assert raving(3, *PIN).a2.status is Status.PINNED
    assert raving(1, 2, 1, 1, insane=False, skills=["Glitchy"]).a1.broken
    game = raving(5)
    game.give(Pass(), 3, 4)
    assert not game.a1.insane


def test_the_blind_miss_one_activation():
    game = Arena([at(8, 4, blind=True, sits_out=True), spare()])
    game.end_phase()
    assert not game.a1.ready
    game.end_phase()
    game.give(Activate(fighter="A1"))
    assert not game.a1.blind


def after_the_battle(name, d66, *dice, theirs=()):
    """A1 has the ability and this injury. B1 took it out, and won."""
    hurt = {"status": OUT, "injuries": [Injury(roll=d66, name=row_for(d66).name)]} if d66 else {}
    game = Arena(
        [having(name, awards=[Award(to="B1", xp=2, cause=OUT)] * bool(d66), **hurt)],
        [at(*FAR_SOUTH, skills=theirs)],
    )
    rolled(lambda play: ending.finish(game.battle, 1, "Won", play), *dice)
    return aftermath(game.battle).gangs[0]


BIONICS = {
    "Lobo Chip": 43,
    "Bionic Eye": 44,
    "Bionic Arm": 45,
    "Bionic Leg": 46,
    "Skeletal Enhancers": 51,
    "Aortic Supercharger": 52,
    "Cortex-cogitator": 53,
}


@covers(*BIONICS, "Stinger Mould", "Horrific", "Skinblade", "Warp Denizen")
@pytest.mark.parametrize(
    ("name", "d66", "dice", "fate", "gone"),
    [
        *((name, d66, (4, 2), Fate.FINE, False) for name, d66 in BIONICS.items()),
        ("Bionic Eye", 44, (3,), Fate.RECOVERY, False),
        ("Bionic Eye", 44, (4, 1), Fate.RECOVERY, True),
        ("Bionic Eye", 45, (), Fate.RECOVERY, False),
        ("Stinger Mould", 61, (), Fate.FINE, True),
        ("Stinger Mould", 66, (), Fate.DEAD, False),
        ("Horrific", 55, (), Fate.FINE, False),
        ("Warp Denizen", 61, (), Fate.FINE, False),
        ("Warp Denizen", 66, (), Fate.DEAD, False),
        ("Skinblade", 55, (4,), Fate.CONVALESCENCE, True),
        ("Skinblade", 55, (3,), Fate.CAPTURED, False),
    ],
)
def test_lasting_injuries(name, d66, dice, fate, gone):
    (outcome,) = after_the_battle(name, d66, *dice).fighters
    assert (outcome.fate, outcome.consumed) == (fate, (name,) * gone)


@covers("Take Down", "Restraint Protocols", "Fixer", "Uphive raiments", "Cred sniffer")
def test_captives_and_credits():
    assert after_the_battle("Sprint", 22, 4, theirs=["Take Down"]).fighters[0].fate is Fate.CAPTURED
    for die, fate in ((5, Fate.CAPTURED), (6, Fate.CONVALESCENCE)):  # at -3, only the natural 6 escapes
        assert after_the_battle("Sprint", 55, die, theirs=["Restraint Protocols"]).fighters[0].fate is fate
    assert after_the_battle("Fixer", 0, 3).credits == 30
    assert after_the_battle("Fixer", 44).credits == 0
    assert after_the_battle("Uphive raiments", 22, 2).credits == 20
    assert after_the_battle("Cred sniffer", 0, 1, 2, 3, 4).credits == 10


def test_a_referee_gives_and_takes_a_state_and_restores_what_was_used(mode):
    game = Arena([having("Stimm-slug stash", used=("Stimm-slug stash",))], mode=mode)
    game.correct(game.a1.name, "has Stimmed", "yes")
    assert game.a1.toughness == 5
    game.correct(game.a1.name, "has Stimmed", "no")
    game.correct(game.a1.name, "used up: Stimm-slug stash", "no")
    assert game.a1.toughness == 3 and game.a1.used == ()


@covers("Mantle Malifica")
@pytest.mark.parametrize(("dice", "insane"), [((3, 3), True), ((3, 4), False)])
def test_a_mantle_malifica_takes_a_willpower_check_in_the_end_phase(dice, insane):
    game = Arena([at(8, 4, armour="Mantle Malifica"), spare()], mode=Mode.TABLE)
    game.end_phase(*dice)
    assert game.a1.card.armour.save == 5 and game.a1.insane == insane


@covers("Falsehood", "Disguised")
def test_a_disguise_bars_shots_until_its_wearer_attacks_or_round_2_ends():
    def hidden(**terms):
        return Arena(
            [at(8, 4, GUN, gains=("Disguised",)), spare()],
            [at(8, 14, GUN, gains=("Disguised",)), at(12, 16)],
            **terms,
        )

    game = hidden()
    game.give(Activate(fighter="A1"))
    assert {order.target for order in game.offered(Shoot)} == {"B2"}
    game.give(Shoot(arm=(0, 0), target="B2"), 1)
    assert (game.a1.gains, game.b1.gains) == ((), ("Disguised",))
    for round, left in ((1, ("Disguised",)), (2, ())):
        game = hidden(round=round, mode=Mode.TABLE)
        game.end_phase()
        assert game.a1.gains == left


@covers("Kalma", "Sedated")
@pytest.mark.parametrize(
    ("dice", "actions", "still"), [((4, 5), 2, False), ((4, 4, 3, 6), 1, False), ((4, 4, 1, 1), 0, True)]
)
def test_the_sedated_lose_each_action_until_2d6_and_toughness_make_twelve(dice, actions, still):
    game = Arena([at(8, 4, gains=("Sedated",)), spare()])
    game.give(Activate(fighter="A1"), *dice)
    acting = game.battle.acting
    assert (acting.actions if acting else 0, "Sedated" in game.a1.gains) == (actions, still)


@covers("Obscura", "Addled", "Coming Down")
def test_obscura_wears_off_and_leaves_one_action():
    game = Arena([at(8, 4, gains=("Addled", "Reckless")), spare()])
    game.end_phase(4, 4)
    assert "Addled" in game.a1.gains
    game = Arena([at(8, 4, gains=("Addled", "Reckless")), spare()])
    game.end_phase(4, 5)
    assert game.a1.gains == ("Coming Down",)
    game = Arena([at(8, 4, gains=("Coming Down",)), spare()])
    game.give(Activate(fighter="A1"))
    assert game.battle.acting.actions == 1
