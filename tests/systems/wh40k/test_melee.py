import pytest

from bot.systems.wh40k.attack import morale
from bot.systems.wh40k.attack.blows import blows_of
from bot.systems.wh40k.attack.melee_dice import Round, fight, roll_blows, strikes_of, tell_round
from bot.systems.wh40k.attack.morale import MoraleFactors, combat_result, holds, is_fearless, leadership
from bot.systems.wh40k.model.roster import Weapon
from bot.systems.wh40k.model.units import ChargeKind, Squad
from bot.systems.wh40k.round import mission, movement
from tests.systems.wh40k.pieces import Scripted, card, hero, model, monster, squad


@pytest.mark.parametrize(
    ("unit", "charge", "initiative", "attacks", "strength", "armour"),
    [
        (card(), None, 4, 1, 4, True),
        (card(), ChargeKind.CLEAN, 4, 2, 4, True),
        (card(), ChargeKind.SLOWED, 1, 2, 4, True),
        (card(1, ["Frag grenades"]), ChargeKind.SLOWED, 4, 2, 4, True),
        (card(1, ["Bolt pistol", "Chainsword"]), None, 4, 2, 4, True),
        (card(1, ["Bolt pistol", "Power weapon"]), None, 4, 2, 4, False),
        (card(1, ["Bolt pistol", "Power fist"]), None, 1, 1, 8, False),
        (card(1, ["Power fist", "Power fist"], s=6), None, 1, 2, 10, False),
        (card(1, ["Lightning claw", "Power weapon"]), None, 4, 1, 4, False),
        (card(rules=["furious charge"]), ChargeKind.CLEAN, 5, 2, 5, True),
        (card(1, ["Power klaw"], rules=["furious charge"]), ChargeKind.CLEAN, 1, 2, 9, False),
        (monster(i=1, rules=["battering ram"]), ChargeKind.CLEAN, 3, 2, 9, False),
    ],
)
def test_how_a_model_fights(unit, charge, initiative, attacks, strength, armour):
    style = blows_of(squad(unit).members[0], charge)
    wound = style.hit.wound
    assert (style.initiative, style.attacks, wound.strength, wound.armour) == (
        initiative,
        attacks,
        strength,
        armour,
    )


@pytest.mark.parametrize(
    ("weapons", "faces", "hits", "wounds"),
    [
        (["Scything talons"], [1, 3, 4, 4], 1, 1),
        (["Scything talons"] * 2, [1, 3, 4, 4, 4, 1], 2, 1),
        (["Lightning claw"], [4, 1, 3, 4], 1, 1),
    ],
)
def test_rerolls_in_melee(weapons, faces, hits, wounds):
    play = Scripted(*faces)
    attack = roll_blows(play, squad(card(1, weapons, a=2)).members, squad(card(), "B1").lead)
    assert (attack.hits, len(attack.wounds), play.spent) == (hits, wounds, True)


@pytest.mark.parametrize(("initiative", "faces", "left"), [(5, [4, 4], (1, 0)), (4, [4, 4, 4, 4], (0, 0))])
def test_the_slain_strike_only_at_equal_initiative(initiative, faces, left):
    a, b, play = squad(card(1, i=initiative)), squad(card(1), "B1"), Scripted(*faces)
    fight(play, [a.lead, b.lead], strikes_of(a.members, b.lead) + strikes_of(b.members, a.lead))
    assert (a.size, b.size) == left and play.spent
    assert len([event for event in play.events if event.weight]) == 1


def test_the_referees_modifier_serves_a_whole_round():
    a, b, play = squad(card(1, others=[model(i=1)])), squad(card(), "B1"), Scripted(1, 1)
    a.lead.modifier = 1
    fight(play, [a.lead, b.lead], strikes_of(a.members, b.lead))
    assert ([event.needed for event in play.events if event.dice], a.lead.modifier) == ([3, 3], 0)


def lost_by(margin):
    round = Round(strikes=[])
    round.efforts[1].inflicted.wounds = margin
    return round


@pytest.mark.parametrize(
    ("loser", "winner", "faces", "size", "flees"),
    [
        (card(), card(), [3, 3], 5, False),
        (card(), card(), [3, 4, 4, 3], 5, True),
        (card(), card(), [3, 4, 3, 3], 0, False),
        (card(), card(rules=["terminator armour"]), [3, 4], 5, True),
        (card(rules=["stubborn"]), card(), [4, 4], 5, False),
        (card(rules=["fearless"], save=3), card(), [2, 3], 4, False),
        (card(rules=["fearless"], t=8), card(), [], 5, False),
        (card(rules=["and they shall know no fear"]), card(), [6, 6, 1, 6], 3, False),
        (card(ld=2), card(), [1, 1], 5, False),
    ],
)
def test_losing_a_combat_by_two(loser, winner, faces, size, flees):
    a, play = squad(loser), Scripted(*faces)
    assert bool(combat_result(play, lost_by(2), [a, squad(winner, "B1")])) == flees
    assert a.size == size and play.spent


def test_a_winner_still_locked_cannot_sweep():
    first, second, play = squad(card()), squad(card(), "A2"), Scripted(6, 6, 1, 1)
    assert combat_result(play, lost_by(1), [first, second, squad(card(), "B1")]) == [first]


def test_a_tie_takes_no_test():
    assert combat_result(Scripted(), lost_by(0), [squad(card()), squad(card(), "B1")]) == []


def test_leadership_and_fearlessness():
    assert leadership(squad(card(others=[model(ld=9)]))) == 9
    mobs = [squad(card(size, ld=7, rules=["mob rule"])) for size in (5, 9, 10, 11)]
    assert [(leadership(mob), is_fearless(mob)) for mob in mobs] == [
        (7, False),
        (9, False),
        (10, False),
        (10, True),
    ]
    brood = squad(card(rules=["hive creature"]))
    assert (
        is_fearless(brood),
        is_fearless(brood, synapse=True),
        is_fearless(squad(card()), synapse=True),
    ) == (False, True, False)
    fearless_hero = hero().model_copy(update={"rules": ("independent character", "fearless")})
    assert not is_fearless(Squad(squad(card()).lead, squad(fearless_hero, "A2").lead))


def test_some_checks_fail_without_dice():
    running = squad(card())
    running.set_state(falling_back=True)
    assert not holds(Scripted(), running, "", MoraleFactors())
    assert not holds(Scripted(), squad(card(rules=["combat tactics"])), "", MoraleFactors(gives_way=True))
    assert holds(Scripted(1, 2), squad(card()), "", MoraleFactors(gives_way=True))


@pytest.mark.parametrize(
    ("unit", "pinned"), [(card(), True), (card(rules=["fearless"]), False), (monster(), False)]
)
def test_pinning(unit, pinned):
    target = squad(unit)
    morale.pinning_test(Scripted(4, 5), target, MoraleFactors())
    assert target.lead.pinned == pinned


@pytest.mark.parametrize(
    ("type", "move", "charge", "fall_back", "terrain", "runs"),
    [
        ("infantry", 6, 6, 2, 2, True),
        ("jump infantry", 12, 6, 3, 2, True),
        ("beasts", 6, 12, 3, 2, True),
        ("monstrous creature", 6, 6, 2, 3, True),
        ("bikes", 12, 6, 3, 2, False),
        ("jetbikes", 12, 6, 3, 2, False),
    ],
)
def test_unit_types(type, move, charge, fall_back, terrain, runs):
    unit = squad(card(type=type))
    rules = (
        movement.move_distance,
        movement.charge_distance,
        movement.fall_back_dice,
        movement.terrain_dice,
        movement.can_run,
    )
    assert [rule(unit) for rule in rules] == [move, charge, fall_back, terrain, runs]


@pytest.mark.parametrize(("turn", "needed"), [(2, 4), (3, 3), (4, 2)])
def test_reserve_rolls(turn, needed):
    assert [mission.arrives(Scripted(face), squad(card()), turn) for face in (needed - 1, needed)] == [
        False,
        True,
    ]


def test_the_fifth_turn_brings_everyone_and_the_seventh_is_the_last():
    assert mission.arrives(Scripted(), squad(card()), 5)
    rolls = [(4, []), (5, [2]), (5, [3]), (6, [3]), (6, [4]), (7, [])]
    assert [mission.plays_on(Scripted(*faces), turn) for turn, faces in rolls] == [
        True,
        False,
        True,
        False,
        True,
        False,
    ]


def test_a_round_in_which_every_wound_is_saved_kills_nobody():
    play, round = Scripted(), Round(strikes=[])
    round.efforts[0].wounds = round.efforts[0].inflicted.saved = 1
    tell_round(play, round, [squad(card()).lead])
    assert "1 wound, 1 saved; kills nobody." in play.events[-1].text


def blade(name, **profile):
    return Weapon(name=name, kind="melee", **profile)


@pytest.mark.parametrize(
    ("worse", "better"),
    [
        (blade("Chainaxe", strength_bonus=1, ap=4), blade("Axe", strength_bonus=1, ap=3)),
        (blade("Maul", strength_bonus=2, ap=4), blade("Axe", strength_bonus=1, ap=2)),
        ("Power weapon", blade("Fist", ap=2, traits=("double strength",))),
    ],
)
def test_a_later_editions_ap_counts_in_the_choice_of_weapon(worse, better):
    [member] = squad(card(1, [worse, better])).members
    assert blows_of(member).weapon == better
