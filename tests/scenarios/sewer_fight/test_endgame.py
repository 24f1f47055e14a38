"""What players are shown of stations, floods and breakthroughs."""

import pytest

from bot.engine import Result
from bot.present.panels import Menu
from bot.refusal import Refusal
from bot.render.scene import Area, Material, Prop, Text, Thing
from bot.scenarios.sewer_fight import RULES
from bot.scenarios.sewer_fight.model import orders
from bot.scenarios.sewer_fight.model.state import Phase
from bot.scenarios.sewer_fight.present import PRESENTER
from bot.scenarios.sewer_fight.present.typed import Typed
from bot.scenarios.sewer_fight.present.words import expected_dead, station_line
from tests.scenarios.sewer_fight.games import at_table, end_turn, give, on_board, refused, stand
from tests.systems.wh40k.pieces import card, hero


def menus(battle):
    controls = PRESENTER.panel(battle, RULES.legal(battle), "").controls
    return {menu.prompt: [line.label for line in menu.choices] for menu in controls if isinstance(menu, Menu)}


def test_entries_and_manholes_show_through_the_water():
    battle = on_board([(card(1), "Cross 3")], [])
    battle.flooded[0] = 1
    water, *over = PRESENTER.scene(battle, (), "").shapes
    assert isinstance(water, Area) and water.material is Material.WATER
    props = [shape for shape in over if isinstance(shape, Prop)]
    assert [prop.at for prop in props if prop.thing is Thing.MANHOLE] == [(38, 10)]
    assert sorted(prop.label for prop in props if prop.thing is Thing.ENTRY) == ["A", "B"]
    assert all(shape.names for shape in over if isinstance(shape, Text))


def test_a_unit_that_can_only_lock_a_door_is_not_offered_as_one_that_shoots_or_runs():
    battle = on_board([(card(3), "room 2 0"), (card(3, ["Boltgun"]), "Cross 3")], [(card(3), "Main 38")])
    give(battle, orders.Flood(unit="A1", station=2))
    battle.phase = Phase.SHOOT
    assert menus(battle) == {
        "Work a station…": ["Lock station 2"],
        "Run with a unit…": ["A2 Squad 3/3", "A3 Squad 1/1"],
    }
    stand(battle, "B1", "Cross 14")
    assert menus(battle)["Shoot, or lock a door…"] == ["A2 shoots B1 Squad", "Lock station 2"]


def test_a_station_says_why_nobody_holds_it_and_forecasts_nothing_after_the_end():
    battle = at_table([(card(3), "station 1"), (hero(), "station 2")], [(card(3), "station 1")])
    assert "contested" in station_line(battle, battle.station(1))
    assert "nobody inside can score" in station_line(battle, battle.station(2))
    battle.result = Result(winner=None, text="A draw.", rule=None)
    assert station_line(battle, battle.station(3)) == "Station 3 on Main: empty, door open."


def test_a_lone_station_is_not_each():
    battle = at_table([(card(3), "station 1")], [(card(3), "Main")], stations="1", points="500")
    assert PRESENTER.summary(battle).sections[0].title == "The station, 500 points"
    assert any(event.text.startswith("Score 500 to 0: ") for event in end_turn(battle).events)


def test_a_second_try_in_one_turn_is_explained():
    battle = at_table([(card(3), "station 1")] * 2, [(card(3), "Main")])
    give(battle, orders.Flood(unit="A1", station=1))
    assert "already declared" in refused(battle, orders.Flood(unit="A2", station=1))


@pytest.mark.parametrize(
    ("toll", "words"),
    [((0, 4.5), "about 4.5 of B"), ((0.03, 0), "hardly anyone"), ((0, 0), "nobody as things stand")],
)
def test_a_forecast_leaves_out_a_side_that_loses_nothing(toll, words):
    assert expected_dead(toll) == words


def test_the_summary_warns_of_a_breakthrough_until_it_is_stopped():
    battle = on_board([(card(3), "Main 39")], [(card(3), "Cross 3")])
    end_turn(battle)
    warning = "A1 Squad is breaking through! It wins unless it is stopped this turn."
    assert warning in PRESENTER.summary(battle).lines
    battle.units["A1"].falling_back = True
    assert warning not in PRESENTER.summary(battle).lines


def test_the_tables_commands_say_that_they_are_not_for_the_board():
    typed = Typed(on_board([(card(3), "Main 10")], [(card(3), "Main 20")]))
    for record in (
        lambda: typed.losses("A1", 1, 0, None),
        lambda: typed.status("A1", "pinned"),
        lambda: typed.shot("A1", "B1", None),
        lambda: typed.charge("A1", "B1", stood_still=True),
    ):
        with pytest.raises(Refusal, match="real table"):
            record()
