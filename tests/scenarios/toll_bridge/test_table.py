"""Table mode's records and questions, and the referee's corrections."""

import pytest

from bot.engine import Correct, EndPhase, Mode
from bot.refusal import Refusal
from bot.scenarios.toll_bridge import RULES
from bot.systems.necromunda.attack import shooting_dice
from bot.systems.necromunda.attack.shot import resolve_shot
from bot.systems.necromunda.model.fighter import Status
from bot.systems.necromunda.model.injuries import Injury
from bot.systems.necromunda.model.orders import (
    Activate,
    BottleOut,
    FighterChange,
    Measure,
    Move,
    Pass,
    Record,
    Shoot,
)
from bot.systems.necromunda.referee.table import AtTable
from bot.systems.necromunda.round.sequence import queries
from bot.systems.necromunda.skirmish.orders import Place
from tests.scenarios.toll_bridge.arena import OUT_COLD, Arena, at, card, down, rolled
from tests.scenarios.toll_bridge.soak import reloaded


def record(id, **fields):
    return Record(changes=(FighterChange(fighter=id, **fields),))


def table(*crews, **more):
    return Arena(*crews, mode=Mode.TABLE, **more)


def test_only_friends_who_could_be_near_are_asked_about():
    game = table([at(18, 19), at(18, 15), at(18, 24), at(18, 29), at(18, 40)])
    game.give(record("A1", status=Status.INJURED), measure=False)
    ledge, query = queries(game.ground)
    assert [each.id for each in query.candidates] == ["A2", "A3"] and game.asking.side is None
    with pytest.raises(Refusal, match="waiting for its answer"):
        game.give(EndPhase())
    with pytest.raises(Refusal, match="Choose among"):
        game.give(Measure(answers=((ledge.key, ()), (query.key, ("A5",)))))


def test_nothing_is_asked_when_the_places_answer():
    game = table([at(18, 2), at(18, 40)])
    game.give(record("A1", status=Status.INJURED), measure=False)
    assert game.asking.kind == "record"


def test_an_end_phase_asks_everything_in_one_form_and_survives_saving():
    crew = [at(2, 2, rank="leader"), down(4, 2, Status.INJURED), at(6, 2, broken=True)]
    game = table(crew, [down(4, 40, Status.INJURED), at(5.5, 40), at(30, 40)])
    game.end_phase(6, 1, measure=False)
    assert {query.key for query in queries(game.ground)} == {"example:A1", "help:A2", "help:B1", "steady:A3"}
    assert reloaded(game.battle) == game.battle
    with pytest.raises(Refusal, match="waiting for its answer"):
        game.give(Place(fighters=("A1",), where="bridge"))
    answers = (("example:A1", ("A2", "A3")), ("help:A2", ("A1",)), ("help:B1", ()), ("steady:A3", ("A1",)))
    told = game.give(Measure(answers=answers), 6, 6, 6, 1, 3, 3, 3, measure=False)
    assert told.one("N-rally").modifiers == (("steady friends", 1),) and game.battle.round == 2


def test_flesh_wounds_take_a_fighter_out_at_toughness_zero():
    game = table([at(2, 2, flesh_wounds=2), at(2, 40)])
    game.give(record("A1", flesh_wounds=1, by="B1"), *OUT_COLD)
    assert (game.a1.status, game.b1.xp) == (Status.OUT, 2)


def test_a_rolled_outcome_is_applied_in_one_step():
    game = table([at(2, 2, "Autogun")], [at(2, 40, W=2)])
    shooter, target = game.a1.model_copy(deep=True), game.b1.model_copy(deep=True)
    shots = [shooting_dice.Shot((0, 0), 10)]
    rolled(lambda play: resolve_shot(AtTable(), shooter, shots, target, play), 4, 1, 4, 2)
    game.give(
        Record(
            changes=(FighterChange.between(game.b1, target, "A1"), FighterChange.between(game.a1, shooter))
        )
    )
    assert (game.b1.status, game.b1.wounds, game.a1.empty) == (Status.PINNED, 1, [0])


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (record("A1"), "record nothing"),
        (record("A1", status=Status.ACTIVE), "already recorded"),
        (record("A1", emptied=(3,)), "no such weapon"),
        (record("A2", broken=True), "no longer on the board"),
        (record("Z9", broken=True), "No such fighter"),
        (Place(fighters=("A1",), where="north bank"), "already there"),
        (Place(fighters=("A1",), where="east end"), "no place called"),
        (Place(fighters=("A1", "B1"), where="debris 1"), "only one"),
        (Move(to=(3, 3)), "board mode"),
        (BottleOut(side=1), "that is due"),
    ],
)
def test_bad_records_are_refused(order, cause):
    with pytest.raises(Refusal, match=cause):
        table([at(2, 2), down(9, 2, Status.OUT)]).give(order)


def test_a_gang_may_choose_to_bottle():
    game = table([down(2, 2, Status.OUT), at(9, 2)])
    game.give(BottleOut(side=0))
    assert game.end_phase(6, 6).one("N-bottle").dice == () and game.battle.crews[0].bottled


def test_a_referee_moves_a_piece_with_no_dice(mode):
    game = Arena([at(2, 2)], mode=mode)
    game.correct("A1", *(("place", "debris 2") if mode is Mode.TABLE else ("position", "9, 24")))
    assert game.battle.place(game.a1) == "debris 2"
    with pytest.raises(Refusal, match="is on debris 2"):
        game.correct("Debris 2", "state", "sunk")


def test_a_referee_takes_a_fighter_out_and_brings_it_back(mode):
    game = Arena([at(9, 21), at(2, 2)], mode=mode)
    game.correct("A1", "status", "out", 6, 6)
    assert game.a1.injuries[0].name == "Memorable Death"
    game.correct("A1", "lasting injuries", "44, 31")
    assert [injury.name for injury in game.a1.injuries] == ["Eye Injury", "Convalescence"]
    game.correct("Debris 1", "state", "sunk")
    game.correct("A1", "status", "pinned")
    assert (game.a1.status, game.a1.injuries, game.battle.place(game.a1)) == (Status.PINNED, [], "north bank")


def test_a_referee_turns_the_bridge(mode):
    game = Arena([at(18, 19)], mode=mode)
    game.correct("Bridge", "lies", "turned left")
    assert game.battle.place(game.a1) == "west end of the bridge"


def test_a_referees_modifier_counts_once():
    game = Arena([at(2, 2, "Lasgun")], [at(2, 12)])
    game.correct("A1", "modifier", "-2")
    event = game.act(Shoot(arm=(0, 0), target="B1"), 4, 2).one("N-shoot")
    assert (event.needed, event.modifiers[-1], game.a1.modifier) == (5, ("referee", -2), 0)


def test_removing_the_acting_fighter_passes_the_turn():
    game = Arena([at(2, 2), at(12, 2)])
    game.give(Activate(fighter="A1"))
    game.correct("A1", "status", "fled")
    assert (game.asking.side, game.asking.kind) == (1, "choose")


def test_a_crew_drawn_by_hand_can_be_entered():
    game = table([at(2, 2)])
    gang = game.battle.crews[0].gang
    gang.fighters = (*gang.fighters, card(name="Spare", W=2, skills=["Falsehood"]))
    game.correct("A1", "swap for", "spare")
    assert [(f.name, f.wounds, f.place) for f in game.battle.crew(0)] == [("A1 Spare", 2, "north bank")]
    assert game.battle.fighter("A1").gains  # what its Falsehood starts a battle with


def test_every_fact_takes_its_own_value_and_its_suggestions_but_not_nonsense(mode):
    def fresh():
        return Arena([at(18, 19, "Autogun"), down(2, 2, Status.OUT)], [at(9, 24)], mode=mode)

    for fact in RULES.facts(fresh().battle):
        for value in (fact.value, *fact.choices[:2], *fact.choices[-1:]):
            game = fresh()
            rolls = OUT_COLD if value == Status.OUT and fact.value != value else ()
            if (fact.subject, value) != ("Debris 2", "sunk"):
                game.correct(fact.subject, fact.name, value, *rolls)
        with pytest.raises(Refusal):
            fresh().give(Correct(subject=fact.subject, fact=fact.name, value="banana 1e9"))


def test_a_record_can_bring_its_own_lasting_injuries_or_ask_for_several():
    game = table([at(2, 2, modifier=1), at(2, 40)])
    game.give(record("A1", modifier_spent=True))
    game.give(record("A1", status=Status.OUT, injuries=(Injury(roll=44, name="Eye Injury"),)))
    game.give(record("A2", flesh_wounds=9, outs=2), *OUT_COLD, *OUT_COLD)
    assert (game.a1.modifier, game.a1.injuries[0].roll) == (0, 44)
    assert (game.a2.flesh_wounds, len(game.a2.injuries)) == (3, 2)


def test_nobody_walks_from_bank_to_bank_while_the_bridge_is_turned():
    across = Place(fighters=("A1",), where="south bank")
    game = table([at(2, 2)], turned=True)
    assert across not in game.legal and across in table([at(2, 2)]).legal
    with pytest.raises(Refusal, match="each leap"):
        game.give(across)


def broken_in_the_end_phase():
    """Round 3, with no pivot. A1 bleeds out beside A2, who breaks; B1 is on the bridge too."""
    game = table([down(18, 24, Status.INJURED), at(18, 26), at(2, 2)], [at(18, 21)], round=3)
    pivot, bottle, recovery, nerve, run = 1, 1, (6, 6), (1, 1), (3, 4)
    game.end_phase(pivot, bottle, *recovery, *OUT_COLD, *nerve, *run)
    return game


@pytest.mark.parametrize(
    ("answer", "winner"),
    [
        (Place(fighters=("A2",), where="north bank"), 1),
        (Place(fighters=("A2",), where="bridge"), None),
        (Pass(), None),
    ],
)
def test_the_verdict_waits_to_hear_where_a_broken_fighter_ran(answer, winner):
    game = broken_in_the_end_phase()
    assert game.asking.kind == "flee" and not game.battle.result and reloaded(game.battle) == game.battle
    game.give(answer, 1, 1)  # it fails to rally
    assert (game.battle.result and game.battle.result.winner, game.battle.round) == (
        winner,
        3 if winner else 4,
    )


@pytest.mark.parametrize(
    ("order", "words"),
    [
        (Place(fighters=("A2",), where="debris 1"), "only where it can walk"),
        (Place(fighters=("B1",), where="south bank"), "First say where A2"),
        (EndPhase(), "First say where A2"),
    ],
)
def test_nothing_else_is_recorded_until_then(order, words):
    with pytest.raises(Refusal, match=words):
        broken_in_the_end_phase().give(order)
