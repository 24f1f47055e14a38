"""What the reports, cards and menus say is so."""

import pytest

from bot.present.panels import Menu
from bot.scenarios.sewer_fight import RULES
from bot.scenarios.sewer_fight.model.orders import Charge, Flood, Join, Run, Shoot
from bot.scenarios.sewer_fight.model.state import Phase
from bot.scenarios.sewer_fight.present import PRESENTER
from tests.scenarios.sewer_fight.games import EAST, end_turn, give, on_board, rank, where
from tests.systems.wh40k.pieces import card, hero

SHOOT = Shoot(unit="A1", target="B1")


def lines_of(battle):
    panel = PRESENTER.panel(battle, RULES.legal(battle), "")
    return [line for menu in panel.controls if isinstance(menu, Menu) for line in menu.choices]


def shot_line(battle):
    return next(line.detail for line in lines_of(battle) if line.action == SHOOT)


def test_a_template_is_not_counted_as_a_shot():
    firers = card(1, ["Flamer"], others=card(1, ["Bolt pistol"]).models)
    battle = on_board([(firers, "Main 15")], [(card(4), "Main 18")], Phase.SHOOT)
    told = give(battle, SHOOT, *[1] * 5).text("40K-SHOOT")
    assert "1 shot and 1 template, 4 hits, 0 wounds" in told


def test_shots_into_a_charge_are_told_apart_from_blows():
    defenders = card(1, ["Flamer"], others=card(1).models)
    battle = on_board([(card(4, a=0), "Main 14")], [(defenders, "Main 18")], Phase.ASSAULT)
    # The flamer's D3 is 3. Then it fails to wound, and every blow misses: four for charging, and one back.
    play = give(battle, Charge(unit="A1", target="B1"), 3, *[1] * 8, standing=({}, {"charged": "shoot"}))
    report = play.under("40K-FIGHT")[-1].text
    assert "B1 Squad shoots: 1 template, 3 hits, 0 wounds. B1 Squad: 1 attack, 0 hits, 0 wounds" in report


@pytest.mark.parametrize(
    ("target", "obstacles", "in_the_menu", "in_the_report"),
    [
        (card(2), ["Main 21"], "Behind a rubbish heap", "behind a rubbish heap, for 4+ cover"),
        (card(2, rules=["Camo Cloak"]), [], "cover 6+ (Camo Cloak)", "saved (Camo Cloak"),
    ],
)
def test_a_cover_save_says_where_it_comes_from(target, obstacles, in_the_menu, in_the_report):
    battle = on_board([(card(1, ["Bolt pistol"]), "Main 14")], [(target, "Main 22")], Phase.SHOOT, obstacles)
    assert in_the_menu in shot_line(battle)
    assert in_the_report in give(battle, SHOOT, 6, 6, 6).text("40K-SHOOT")


def test_cover_from_models_round_a_corner_is_explained():
    battle = on_board([(card(1, ["Bolt pistol"]), "Main 14")], [(card(4), "Main 20")], Phase.SHOOT)
    for figure in battle.units["B1"].figures[2:]:
        figure.at = rank(battle, "Cross 9")
    assert "half hidden" in shot_line(battle) and "cover 4+" in shot_line(battle)
    assert "half or more are hidden, for 4+ cover" in give(battle, SHOOT, 6, 6, 6).text("40K-SHOOT")


def test_a_flood_says_that_it_sweeps_the_part_of_a_unit_that_is_in_the_pipe():
    battle = on_board([(card(3), "room 2 0")], [])
    battle.units["A1"].figures[0].at = rank(battle, "Main 12")
    give(battle, Flood(unit="A1", station=2))
    told = end_turn(battle, 4, 1, 1, EAST, 1, 1, 1).text("SF-19")
    assert "in the room are struck but not moved; those in the pipe are swept away" in told
    assert where(battle, "A1") == {"station 2": 2, "Main 14": 1}


def test_a_run_too_short_to_pass_a_friend_says_why_it_stays():
    battle = on_board([(card(3), "Main 14"), (card(3), "Main 15")], [], Phase.SHOOT)
    told = give(battle, Run(unit="A1", to=rank(battle, "Main 18")), 1).text("40K-MOVE")
    assert "rolls 1 but stays where it is: every place that it could reach is taken" in told
    assert where(battle, "A1") == {"Main 14": 3}


def test_a_joined_character_is_on_its_units_card_and_menu_line():
    warboss = hero(["Plasma pistol"]).model_copy(update={"name": "Warboss"})
    battle = on_board([(warboss, "Main 13"), (card(3), "Main 15"), (card(1), "Main 9")], [])
    give(battle, Join(unit="A1", host="A2"))
    shown = PRESENTER.card(battle, "A2")
    assert "joined by A1 Warboss" in " ".join(shown.lines)
    assert any(
        "A1 Warboss" in part.title and "Plasma pistol" in " ".join(part.lines) for part in shown.sections
    )
    assert any(line.label.startswith("A2") and "A1 Warboss" in line.detail for line in lines_of(battle))


def test_working_the_controls_says_when_the_flood_may_come():
    battle = on_board([(card(3), "room 2 0")], [])
    [event] = give(battle, Flood(unit="A1", station=2)).under("SF-9")
    assert event.story.did.endswith("station 2, for a flood on 4+ at the end of this turn")
