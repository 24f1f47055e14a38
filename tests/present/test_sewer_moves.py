"""Choosing a move in Sewer Fight: what each line says, the best spots, the grid, and a move with its shot."""

import pytest

from bot.engine import Mode
from bot.present.panels import Page
from bot.refusal import Refusal
from bot.render.scene import Stroke
from bot.scenarios.sewer_fight import RULES
from bot.scenarios.sewer_fight.model.orders import (
    Deploy,
    DeployAll,
    FirstTurn,
    Join,
    Move,
    NextPhase,
    Run,
    Shoot,
)
from bot.scenarios.sewer_fight.model.state import Phase
from bot.scenarios.sewer_fight.present import PRESENTER
from tests.benchmarks import move_presses, move_spots
from tests.scenarios.sewer_fight import games
from tests.scenarios.sewer_fight.games import give, new_game, offered, on_board, rank
from tests.scenarios.sewer_fight.test_presenter import line, lines
from tests.systems.wh40k.pieces import card, hero


def facing_off(gun="Boltgun", **more):
    return on_board([(card(1, [gun]), "Main 16")], [(card(3, ["Boltgun"], save=3), "Main 32")], **more)


def test_a_spot_says_what_could_be_done_there_and_who_could_hit_it():
    battle = facing_off()
    # On the move a boltgun reaches 12", and standing still 24".
    # Two shots at 5/6 × 1/2, and 1/3 for the save.
    assert line(battle, "Shoot B1", "unit:A1").detail.startswith("~0.3 dead · B1 can hit it")
    moves = [
        each for each in lines(battle, "unit:A1") if isinstance(each.action, Move) and not each.action.shoot
    ]
    said = {each.label.rpartition(" · ")[2].rpartition(". ")[2]: each.detail for each in moves}
    assert said["East along Main"].startswith('6" · can shoot B1 · B1 can hit it · ')
    assert said["West along Main"].startswith('6" · no shot · B1 can hit it · ')
    assert said["South along Cross"].startswith('6" · no shot · out of sight · ')


def test_a_heavy_weapon_is_promised_no_shot_after_moving():
    assert not any(
        "hoot" in each.label + each.detail
        for each in lines(facing_off("Heavy bolter"), "unit:A1")
        if hasattr(each, "detail")
    )


def test_the_best_shot_from_cover_is_found():
    battle = facing_off(obstacles=["Main 22"])
    best = line(battle, "Shoot B1 · Best shot from cover", "unit:A1")
    assert best.action.shoot == "B1" and "B1 can hit it in cover" in best.detail
    assert move_spots.unit_misses(battle, "A1", []) == set()
    assert move_presses.presses(RULES.id, battle, best.action.__eq__) == 2


def test_a_shot_chosen_with_a_move_is_fired_as_the_shooting_phase_begins():
    battle = facing_off()
    give(battle, Move(unit="A1", to=rank(battle, "Main 22"), shoot="B1"))
    assert battle.phase is Phase.MOVE and not battle.units["A1"].doings.fired
    give(battle, NextPhase(), 1, 1)
    assert battle.units["A1"].doings.targets == ("B1",)


def test_a_unit_that_terrain_left_short_holds_fire_and_may_still_run():
    battle = facing_off(obstacles=["Main 17"])
    give(battle, Move(unit="A1", to=rank(battle, "Main 22"), shoot="B1"), 1, 1)
    assert "has no shot at B1 now, and holds fire" in give(battle, NextPhase()).text()
    assert offered(battle, Run, "A1")


def test_a_character_who_then_joins_a_unit_does_not_spend_its_shot():
    battle = on_board(
        [(card(3, ["Boltgun"]), "Main 20"), (hero(["Boltgun"]), "Main 16")],
        [(card(3), "Main 30")],
    )
    give(battle, Move(unit="A2", to=rank(battle, "Main 19"), shoot="B1"))
    give(battle, Join(unit="A2", host="A1"))
    assert "fires only with it" in give(battle, NextPhase()).text()
    assert not battle.units["A1"].doings.fired and offered(battle, Shoot, "A1")


def test_every_rank_in_reach_is_a_column_and_a_row_away_and_can_be_previewed():
    battle = facing_off()
    columns = [each.action.name for each in lines(battle, "unit:A1") if each.label.startswith("Column")]
    found = [each.action for page in columns for each in lines(battle, page)]
    inches = battle.tunnels.distances(rank(battle, "Main 16"))
    assert {o.to for o in found if isinstance(o, Move)} == {r for r, far in enumerate(inches) if 0 < far <= 6}
    page = f"unit:A1:@{rank(battle, 'Main 21')}"
    assert Page(page) in found
    shown = PRESENTER.panel(battle, RULES.legal_in_brief(battle), page)
    assert "B1 Squad could shoot it (no cover)" in shown.prompt[1]
    assert {s.stroke for s in shown.drawing.shapes} == {
        Stroke.THREAT,
        Stroke.PLANNED_MOVE,
        Stroke.PLANNED_SHOT,
    }


def test_the_brief_list_of_orders_gives_the_same_pages():
    battle = facing_off()
    for battle.phase in (Phase.MOVE, Phase.SHOOT):
        brief = RULES.legal_in_brief(battle)
        assert len(brief) < len(RULES.legal(battle))
        assert all(lines(battle, page, brief) == lines(battle, page) for page in ("", "unit:A1", "unit:A1:K"))


@pytest.mark.parametrize(
    ("typed", "spot"),
    [("2 inches east", "Main 18"), ('3" W', "Main 11"), ("4 east 2 south", "Cross 10"), ("right", "Main 22")],
)
def test_typed_moves_take_words_and_are_measured_from_the_model_furthest_that_way(typed, spot):
    battle = on_board([(card(9), "Main 16")], [])
    assert PRESENTER.place(battle, "A1", typed) == Move(unit="A1", to=rank(battle, spot))


@pytest.mark.parametrize(("typed", "cause"), [("4 inches south", "solid rock"), ("down", "No pipe leads")])
def test_words_that_lead_nowhere(typed, cause):
    with pytest.raises(Refusal, match=cause):
        PRESENTER.place(on_board([(card(1), "Main 16")], []), "A1", typed)


@pytest.mark.parametrize("side", [0, 1])
def test_nobody_is_deployed_behind_an_entry_in_mid_pipe_while_there_is_room_ahead(side, monkeypatch):
    longer = games.MAP.replace("from = [2, 10], to = [42, 10]", "from = [2, 10], to = [66, 10]")
    longer = longer.replace("at = [2, 10]", "at = [16, 10]").replace("at = [42, 10]", "at = [52, 10]")
    monkeypatch.setattr(games, "MAP", longer)
    battle = new_game(Mode.BOARD, [card(6)] * 3, [card(6)] * 3)
    give(battle, FirstTurn(side=side))
    points = battle.tunnels.points
    assert any(16 < points[o.at][0] < 52 for o in offered(battle, Deploy) if points[o.at][1] == 10)
    give(battle, DeployAll())
    assert all(
        16 <= points[f.at][0] <= 52 for u in battle.units.values() if u.side == side for f in u.figures
    )
