"""The same attack with the same dice leaves the same pieces, on the board and at a table."""

import random

import pytest

from bot.dice.sources import RandomDice
from bot.engine import Play, game
from bot.refusal import Refusal
from bot.scenarios.sewer_fight import RULES
from bot.scenarios.sewer_fight.attack import charges
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.model.orders import (
    Casualties,
    Charge,
    Engage,
    Flood,
    MeetCharge,
    NextPhase,
    OldOutcome,
    SetDoor,
    SetStatus,
    Shoot,
)
from bot.scenarios.sewer_fight.model.state import DoorState, Phase
from bot.scenarios.sewer_fight.present import PRESENTER, choices
from bot.scenarios.sewer_fight.referee.assault import assault
from bot.scenarios.sewer_fight.referee.door import door_hit
from bot.scenarios.sewer_fight.referee.morale import leadership_test
from bot.scenarios.sewer_fight.referee.squads import Squads
from bot.systems.wh40k.model.moments import (
    ARMOUR,
    BLOW,
    COVER,
    FIGHT,
    FIRING,
    MORALE,
    SAVE,
    SHACKLE,
    SHOT,
    WOUND,
)
from bot.systems.wh40k.model.recognition import OF_A_UNIT, OF_A_WEAPON, acting_at
from bot.systems.wh40k.model.roster import Weapon
from bot.systems.wh40k.model.units import Squad, Unit
from bot.systems.wh40k.referee.volley import volley
from tests.scenarios.sewer_fight.games import at_table, end_turn, give, on_board, refused
from tests.systems.wh40k.pieces import Scripted, card, gun_for, model

IN_A_FIGHT = (FIRING, SHOT, FIGHT, BLOW, WOUND, SAVE, COVER, ARMOUR, MORALE, SHACKLE)


def any_unit(rng, size):
    """It fills one rank, so that every model is as far from the enemy as the table is told."""
    traits = acting_at(OF_A_WEAPON, *IN_A_FIGHT)
    gun = Weapon(name="Gun", kind="pistol", range=24, strength=4, traits=("blast",))
    while gun_for(gun).blast:  # a table does not know where a stray one lands
        kind, ap = rng.choice(["assault", "rapid fire", "heavy"]), rng.choice([None, 2, 4])
        fields = {"strength": rng.randint(3, 8), "shots": rng.randint(1, 3), "traits": rng.sample(traits, 2)}
        gun = Weapon(name="Gun", kind=kind, range=24, ap=ap, **fields)
    blade = Weapon(name="Blade", kind="melee", traits=rng.sample(traits, 2))
    stats = {"w": rng.randint(1, 3), "i": rng.randint(1, 5), "a": 2, "save": rng.choice([None, 3, 5])}
    leader = model(1, [gun, blade], "Leader", **stats | {"a": 3, "ld": 6})
    unit = card(size - 1, [gun, blade], others=[leader], ld=5, **stats)
    while True:
        unit = unit.model_copy(update={"rules": tuple(rng.sample(acting_at(OF_A_UNIT, *IN_A_FIGHT), 2))})
        squad = Squad(Unit.muster("", 0, unit))
        if not (squad.lead.has_large_base or squad.always_in_terrain):  # only the board rolls for a charge
            return unit


def seeded(seed, **standing):
    orders = {"ground": "never"} | standing
    return Play(RandomDice(random.Random(seed)), (orders, orders))


def pieces(battle):
    """All but where the models stand, and which of several that are alike are the dead."""
    return [
        (
            sorted((figure.profile, figure.wounds) for figure in unit.figures),
            unit.figures and unit.model_dump(exclude={"figures", "presence"}),
        )
        for unit in (battle.units["A1"], battle.units["B1"])
    ]


def apply(battle, roll, play):
    """As the Apply button does, with the order saved and read back."""
    order = roll.roll(play)
    return give(battle, RULES.read_order(order.model_dump(mode="json")))


@pytest.mark.parametrize("seed", range(40))
def test_a_volley(seed):
    rng = random.Random(seed)
    a, b, moved, screened = any_unit(rng, 3), any_unit(rng, 3), rng.random() < 0.3, rng.random() < 0.5
    board = on_board([(a, "Main 10")], [(b, "Main 17")], Phase.SHOOT, ["Main 16"] * screened)
    table = at_table([(a, "Main")], [(b, "Main")])
    for battle in (board, table):
        battle.squad("A1").note(moved=moved and a.models[0].weapons[0].kind != "heavy")
        battle.units["A1"].modifier = seed % 3 - 1
    game.give(RULES, board, Shoot(unit="A1", target="B1"), seeded(seed))
    apply(table, volley(Squads(table), "A1", "B1", range=6, cover="4+" if screened else None), seeded(seed))
    assert pieces(table) == pieces(board)


@pytest.mark.parametrize(("choice", "pinned"), [("helps", True), ("never", False), ("ask", False)])
def test_at_a_table_the_target_goes_to_ground_by_its_standing_order(choice, pinned):
    battle = at_table([(gunners(1, "Slugga"), "Main")], [(card(), "Main")])
    # A hit and a wound. On the ground the 6 saves it.
    play = Scripted(6, 6, *[6] * pinned, standing=({}, {"ground": choice}))
    apply(battle, volley(Squads(battle), "A1", "B1"), play)
    assert play.spent and (battle.units["B1"].pinned, battle.squad("B1").size) == (pinned, 4 + pinned)
    assert ("cannot stop to ask" in play.text()) == (choice == "ask")


@pytest.mark.parametrize("seed", range(60))
def test_an_assault(seed, monkeypatch):
    rng = random.Random(seed)
    cards, side, they_shoot = (any_unit(rng, 3), any_unit(rng, 3)), seed % 2, rng.random() < 0.5
    board = on_board([(cards[0], "Main 20")], [(cards[1], "Main 22")], Phase.ASSAULT)
    table = at_table([(cards[0], "Main")], [(cards[1], "Main")])
    board.active = table.active = side
    chargers, defenders = ("A1", "B1")[:: -1 if side else 1]
    standing = {"charged": "shoot" if they_shoot else "fight", "tactics": rng.choice(["never", "combat"])}
    # The board would go on to consolidate, and then to the next turn.
    monkeypatch.setattr("bot.scenarios.sewer_fight.round.movement.start_consolidating", lambda *_: None)
    monkeypatch.setattr(
        "bot.scenarios.sewer_fight.round.sequence.begin_end_phase",
        lambda battle, _: setattr(battle, "phase", Phase.VERDICT),
    )
    play = seeded(seed, **standing)
    for order in (Charge(unit=chargers, target=defenders), NextPhase()):
        game.give(RULES, board, order, play)
    apply(table, assault(Squads(table), chargers, defenders, they_shoot=they_shoot), seeded(seed, **standing))
    for unit in board.units.values():
        unit.doings.moved &= not unit.falling_back  # at a table the players move it
    assert pieces(table) == pieces(board)


def gunners(count=5, weapon="Boltgun", **stats):
    return card(count, [weapon], **stats)


def test_no_roll_passes_a_locked_door_either_way():
    battle = at_table([(gunners(), "station 1")], [(gunners(), "Cross")])
    early = volley(Squads(battle), "B1", "A1").roll(seeded(0))
    give(battle, SetDoor(station=1, door=DoorState.LOCKED))
    for roll in (volley, assault):
        for parties in (("B1", "A1"), ("A1", "B1"), ("5", "A1"), ("A1", "5")):
            with pytest.raises(Refusal, match=r"locked door of station 1 is in the way.*SF-17"):
                roll(Squads(battle), *parties)
    assert "locked door" in refused(battle, early)


def test_worked_case_7_in_two_steps_at_the_table():
    battle = at_table([(card(7), "Main")], [(gunners(5, "Lasgun", i=3, bs=3), "Main")])
    give(battle, Engage(unit="A1", target="B1", stood_still=True))
    # Four of ten shots hit, and each kills.
    give(battle, MeetCharge(unit="B1", shoot=True), *[2] * 4, *[1] * 6, *[5] * 4)
    # The three chargers left kill three with their six attacks, lose by 1, and hold on 7.
    play = Scripted(4, 4, 4, 1, 1, 1, 4, 4, 4, 3, 4)
    told = apply(battle, assault(Squads(battle), "A1", "B1"), play)
    assert play.spent and "B1 Squad: 0 attacks" in play.text() and "A1 Squad loses by 1" in play.text()
    assert (battle.squad("A1").size, battle.squad("B1").size) == (3, 2) and "morale" not in told.text()
    # The next round is a normal one.
    again = assault(Squads(battle), "A1", "B1").reading
    assert "no charge" in again and "2 × Trooper at WS4 S4 I3 A1" in again


def test_a_unit_cannot_shoot_into_a_charge_once_it_has_fought_or_if_it_moved():
    battle = at_table([(card(), "Main")], [(gunners(), "Main")])
    moved = battle.model_copy(deep=True)
    give(battle, Engage(unit="A1", target="B1", stood_still=True))
    apply(battle, assault(Squads(battle), "A1", "B1"), Scripted(*[1] * 15))
    assert "SF-7" in refused(battle, MeetCharge(unit="B1", shoot=True))
    give(moved, Engage(unit="A1", target="B1", stood_still=False))
    with pytest.raises(Refusal, match="may not shoot into the charge"):
        assault(Squads(moved), "A1", "B1", they_shoot=True)


@pytest.mark.parametrize("attack", [volley, assault])
def test_a_unit_that_has_attacked_cannot_work_the_controls(attack):
    battle = at_table([(gunners(), "station 1")], [(card(1), "Cross")])
    apply(battle, attack(Squads(battle), "A1", "B1"), Scripted(*[6] * 22, standing=({}, {"ground": "never"})))
    assert not battle.units["B1"].figures and "SF-9" in refused(battle, Flood(unit="A1", station=1))


@pytest.mark.parametrize("attack", [volley, assault])
def test_an_attack_is_not_applied_once_the_unit_has_worked_the_controls(attack):
    battle = at_table([(gunners(), "station 1")], [(card(1), "Cross")])
    outcome = attack(Squads(battle), "A1", "B1").roll(Scripted(*[6] * 22, standing=({}, {"ground": "never"})))
    give(battle, Flood(unit="A1", station=1))
    assert "SF-9" in refused(battle, outcome)


def test_a_unit_that_has_worked_the_controls_can_still_be_beaten_and_fall_back():
    fell_back = 0
    for seed in range(20):
        battle = at_table([(card(5), "station 1")], [(card(10), "Cross")])
        give(battle, Flood(unit="A1", station=1))
        give(battle, assault(Squads(battle), "B1", "A1").roll(Play(RandomDice(random.Random(seed)))))
        fell_back += battle.units["A1"].doings.moved
    assert fell_back


@pytest.mark.parametrize(
    ("weapon", "target", "why"), [("Boltgun", "B1", "fired rapid fire"), ("Shoota", "B2", "something else")]
)
def test_what_a_unit_fired_limits_its_charge(weapon, target, why):
    battle = at_table([(gunners(1, weapon), "Main")], [(card(), "Main"), (card(), "Main")])
    apply(battle, volley(Squads(battle), "A1", "B1"), Scripted(1, 1))
    assert why in refused(battle, Engage(unit="A1", target=target))
    with pytest.raises(Refusal, match=why):
        assault(Squads(battle), "A1", target)


def test_a_terrifying_weapon_counts_in_the_morale_check_that_follows():
    battle = at_table([(gunners(1, "Devourer"), "Main")], [(card(ld=9), "Main")])
    told = apply(battle, volley(Squads(battle), "A1", "B1"), Scripted(6, 6, 1, 6, 6))
    assert "a morale check is due" in told.text()
    apply(battle, leadership_test(Squads(battle), "B1"), Scripted(4, 5, 1, 1))
    assert battle.units["B1"].falling_back and not battle.units["B1"].terrified


def test_losses_in_a_combat_never_call_for_a_check_for_shooting():
    battle = at_table([(card(1), "Main")], [(card(8, a=0), "Main")])
    told = apply(battle, assault(Squads(battle), "A1", "B1"), Scripted(6, 6, 6, 6, 1, 1))
    assert "loses 2 models" in told.text() and "morale" not in told.text()
    give(battle, SetStatus(unit="B1", status="ready"))
    assert "morale" not in give(battle, Casualties(unit="B1", models=1)).text()
    assert "morale" not in give(battle, OldOutcome(unit="B1", wounds=(2,), status="locked in combat")).text()


def test_an_applied_assault_is_one_combat_that_ends_with_either_side():
    battle = at_table([(card(1), "Cross")], [(card(1), "Main")])
    apply(battle, assault(Squads(battle), "A1", "B1"), Scripted(1, 1, 1))
    assert battle.places["A1"] == battle.places["B1"] and battle.squad("A1").locked
    give(battle, Casualties(unit="B1", models=1))
    assert not battle.squad("A1").locked


def test_a_unit_charged_while_falling_back_regroups_or_is_destroyed_at_a_table_too():
    for charge in (
        lambda battle: give(battle, Engage(unit="A1", target="B1"), 6, 6),
        lambda battle: apply(battle, assault(Squads(battle), "A1", "B1"), Scripted(6, 6)),
    ):
        battle = at_table([(card(), "Main")], [(card(), "Main")])
        give(battle, SetStatus(unit="B1", status="falling back"))
        charge(battle)
        assert not battle.units["B1"].figures and not battle.squad("A1").locked


def test_applying_a_broken_door_carries_the_firers_burns_too():
    battle = at_table([(gunners(2, "Plasma pistol"), "Cross")], [(card(), "station 1")])
    give(battle, SetDoor(station=1, door=DoorState.LOCKED))
    apply(battle, door_hit(Squads(battle), "A1"), Scripted(1, 6, 6))
    assert battle.station(1).door is DoorState.BROKEN and battle.squad("A1").size == 1


def test_a_roll_does_not_undo_what_has_changed_since():
    battle = at_table([(gunners(2, "Plasma pistol"), "Main")], [(card(), "Main")])
    burnt, missed = (volley(Squads(battle), "A1", "B1").roll(Scripted(face, 2, 1, 1)) for face in (1, 2))
    give(battle, Casualties(unit="A1", models=1))
    assert "has changed since" in refused(battle, burnt)
    give(battle, missed)
    assert battle.squad("A1").size == 1 and battle.units["A1"].doings.fired


def test_a_modifier_that_no_test_used_is_not_kept():
    battle = at_table([(card(rules=["fearless"]), "Main")], [])
    assert leadership_test(Squads(battle), "A1", modifier=-2).roll(Scripted()) is None


def test_a_second_charger_is_warned_of_the_shots_too():
    battle = on_board([(card(3), "Main 14"), (card(3), "Main 22")], [(gunners(3), "Main 18")], Phase.ASSAULT)
    give(battle, Charge(unit="A1", target="B1"))
    # Six shots hit on 2+ and wound on 4+, against no save.
    detail = choices.choice(Board(battle), Charge(unit="A2", target="B1")).detail
    assert "takes ~2.5" in detail and "they may shoot first" in detail
    charges.charge(battle, Charge(unit="A2", target="B1"), Scripted())
    assert battle.may_fire == ["B1"]


def test_working_a_station_is_standing_still():
    board = on_board([(gunners(3), "room 2 0")], [(card(1), "Main 14")])
    table = at_table([(gunners(3), "station 2")], [(card(1), "Main")])
    for battle in (board, table):
        give(battle, Flood(unit="A1", station=2))
        end_turn(battle, 1)
    board.phase = Phase.ASSAULT
    charges.charge(board, Charge(unit="B1", target="A1"), Scripted())
    give(table, Engage(unit="B1", target="A1", stood_still=True))
    assert board.may_fire == table.may_fire == ["A1"]


@pytest.mark.parametrize(("phase", "missing"), [(Phase.SHOOT, "going to ground"), (Phase.ASSAULT, "morale")])
def test_the_odds_say_what_they_leave_out(phase, missing):
    battle = on_board([(gunners(3), "Main 14")], [(card(3), "Main 18")], phase)
    assert missing in " ".join(PRESENTER.panel(battle, RULES.legal(battle), "").prompt)
    roll = volley if phase is Phase.SHOOT else assault
    assert missing in roll(Squads(battle), "A1", "B1").odds().lines[-1]
