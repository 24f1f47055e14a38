import pytest

from bot.engine import Mode, Order
from bot.present.panels import Button, Form, Menu, Page
from bot.refusal import Refusal
from bot.render import picture
from bot.render.scene import Mark, Material, Text
from bot.scenarios.sewer_fight import RULES
from bot.scenarios.sewer_fight.model import orders
from bot.scenarios.sewer_fight.model.state import DoorState, Phase
from bot.scenarios.sewer_fight.present import PRESENTER
from bot.scenarios.sewer_fight.present.choices import goal_of
from bot.simulate.playout import play_out
from tests.scenarios.sewer_fight.games import (
    EAST,
    at_table,
    end_turn,
    give,
    new_game,
    on_board,
    rank,
    refused,
)
from tests.scenarios.sewer_fight.soak import horde, odd_game, play_at_the_table
from tests.systems.wh40k.pieces import card


def lines(battle, page="", legal=None):
    controls = PRESENTER.panel(battle, legal or RULES.legal(battle), page).controls
    return [
        line for control in controls for line in (control.choices if isinstance(control, Menu) else [control])
    ]


def line(battle, words, page=""):
    return next(line for line in lines(battle, page) if words in line.label)


def within_two_presses(battle, legal):
    first = [line.action for line in lines(battle, "", legal)]
    second = [
        line.action for page in first if isinstance(page, Page) for line in lines(battle, page.name, legal)
    ]
    return {action for action in first + second if isinstance(action, Order)}


def assert_fits(battle, legal):
    near = within_two_presses(battle, legal)
    # A unit's page adds exact moves, which test_move_pages.py tries.
    assert near >= set(legal) and all(goal_of(order) is not None for order in near.difference(legal))
    controls = PRESENTER.panel(battle, legal, "").controls
    rows = sum(-(-len(control.choices) // 25) for control in controls if isinstance(control, Menu))
    assert rows + -(-sum(isinstance(control, Button) for control in controls) // 5) <= 4
    assert PRESENTER.summary(battle).sections and PRESENTER.scene(battle, legal, "").alt


@pytest.mark.parametrize("seed", [1])
def test_on_the_board_every_legal_order_is_two_presses_away(seed):
    played = play_out(RULES.id, seed, watch=assert_fits, **odd_game(seed))
    assert all(PRESENTER.card(played.state, piece.id).sections for piece in PRESENTER.pieces(played.state))
    assert "Game over" in PRESENTER.summary(played.state).title


def test_at_the_table_too():
    assert play_at_the_table(2, assert_fits).result


def test_a_target_shows_the_numbers_and_the_odds():
    battle = on_board([(card(3, ["Boltgun"]), "Main 10")], [(card(9, save=3), "Main 16")], Phase.SHOOT)
    # Six shots at 5/6 × 1/2 × 1/3 each.
    assert (
        line(battle, "A1 shoots B1").detail
        == "Clear · hit 2+, wound 4+, save 3+ · ~0.8 dead, 59% for at least one · 6 shots"
    )
    battle.obstacles = [rank(battle, "Main 15")]
    assert line(battle, "A1 shoots B1").detail.startswith("Behind a rubbish heap · hit 3+")
    battle.phase = Phase.ASSAULT
    assert "needs 5+ (56%)" in line(battle, "A1 charges B1").detail


def test_a_station_shows_what_it_could_flood_and_a_door_its_odds():
    battle = on_board(
        [(card(3), "room 1 0")],
        [(card(6, ["Krak grenades"]), "Main 22"), (card(1, ["Meltagun"]), "Cross 19")],
    )
    assert (
        "floods Main (B1×6), Cross (A1×3 B2×1), Low W (A2×1)"
        in PRESENTER.summary(battle).sections[0].lines[0]
    )
    assert line(battle, "A1 tries a flood").detail.startswith("4+ (50%), then kills about 0.7 of A, 1.2 of B")
    assert line(battle, "A1 locks, tries").detail.startswith("4+ (50%), then kills about 0.2 of A, 1.2 of B")
    battle.station(1).door, battle.active, battle.phase = DoorState.LOCKED, 1, Phase.SHOOT
    assert line(battle, "B2 shoots the door").detail == "AV 12: breaks it 76%"


def test_moves_are_named_by_intent_and_numbered_on_the_picture():
    battle = on_board([(card(3), "Main 9")], [], obstacles=["Main 14"])
    labels = [line.label for line in lines(battle, "unit:A1") if isinstance(line.action, Order)]
    assert {label.split(". ")[1] for label in labels} == {
        "To the Main/Drop W junction",
        "Behind the rubbish heap, Main",
        "Into station 2",
        "West along Main",
        "East along Main",
        "South along Drop W",
    }
    spots = PRESENTER.scene(battle, RULES.legal(battle), "unit:A1").spots
    assert [(spot.label, spot.risky) for spot in spots] == [(label[0], "East" in label) for label in labels]
    assert lines(battle, "unit:nobody") == lines(battle)


def test_a_unit_hemmed_in_by_friends_says_so_and_wastes_no_move():
    battle = on_board([(card(3), "Main 10"), (card(18), "Main 16")], [])
    assert "cannot go forward past A2" in " ".join(
        PRESENTER.panel(battle, RULES.legal(battle), "unit:A1").prompt
    )
    order = PRESENTER.place(battle, "A1", "Main 18")
    assert PRESENTER.warning(battle, order) is None and "cannot get past A2" in refused(battle, order)


def test_the_picture_shows_each_model_the_water_and_the_doors():
    battle = on_board([(card(3), "room 2 0")], [(card(7, t=8), "Main 22")])
    give(battle, orders.SealAndFlood(unit="A1", station=2))
    end_turn(battle, 4, 1, 1, EAST)
    battle.units["B1"].pinned = True
    scene = PRESENTER.scene(battle, (), "")
    assert len({token.at for token in scene.tokens}) == 12
    assert next(token.marks for token in scene.tokens if (token.label, token.count) == ("B1", 7)) == {
        Mark.DOWN
    }
    assert [shape.flow for shape in scene.shapes if getattr(shape, "material", None) is Material.WATER] == [
        90
    ]
    assert "St 2 locked" in [shape.text for shape in scene.shapes if isinstance(shape, Text)]
    assert "Main is flooded, flowing east" in scene.alt


def test_two_hundred_models_a_side():
    battle = new_game(Mode.BOARD, horde(200).units, horde(200).units)
    for order, faces in ((orders.FirstTurn(side=0), []), (orders.DeployAll(), []), (orders.DeployAll(), [1])):
        give(battle, order, *faces)
    assert_fits(battle, RULES.legal(battle))
    assert picture.draw(PRESENTER.scene(battle, (), "")).startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("typed", "spot"),
    [
        ("main 14", "Main 14"),
        ('Main 14"', "Main 14"),
        ("16, 10.5", "Main 14"),
        ("Station 2", "room 2 3"),
        ("west", "Main 0"),
    ],
)
def test_typed_places_on_the_board(typed, spot):
    battle = on_board([(card(3), "Main 10")], [])
    order = PRESENTER.place(battle, "A1", typed)
    assert order == orders.Move(unit="A1", to=rank(battle, spot))
    assert (PRESENTER.warning(battle, order) or "").endswith('stop 4" short, in Main.') == (typed == "west")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("Main 41", "0 to 40"), ("15, 18", "solid rock"), ("station 4", "no place"), ("Low", "more than one")],
)
def test_typed_places_that_are_none(typed, cause):
    with pytest.raises(Refusal, match=cause):
        PRESENTER.place(on_board([(card(3), "Main 10")], []), "A1", typed)


def test_the_headcount_form():
    battle = at_table([(card(1), "station 2")], [(card(4), "Main")] * 4 + [(card(4), "Cross")])
    give(battle, orders.SealAndFlood(unit="A1", station=2))
    end_turn(battle, 4, 1, 1, EAST)
    form = next(line.action for line in lines(battle) if isinstance(line.action, Form))
    assert [question.default for question in form.questions] == ["4", "4", "4", "B4 4"]
    counts = {"B1": ["4"], "B2": ["0"], "B3": [" 2"]}
    assert dict(form.build(counts | {"others": ["b5: 1"]}).counts) == {
        "B1": 4,
        "B2": 0,
        "B3": 2,
        "B4": 0,
        "B5": 1,
    }
    for others, cause in (("B5 some", "cannot read"), ("B1 2", "counted twice")):
        with pytest.raises(Refusal, match=cause):
            form.build(counts | {"others": [others]})


def test_a_glance_gives_the_aim_at_the_start_and_in_the_turns_that_may_be_the_last():
    turns = {}

    def watch(battle, orders):
        [stakes] = PRESENTER.glance(battle).sections
        if not battle.breaking_through:
            turns.setdefault(battle.round, set()).add("most station points" in " ".join(stakes.lines))

    play_out("sewer-fight", 1, watch=watch)
    assert turns == {turn: {not 1 <= turn <= 4} for turn in turns} and {0, 4, 5} <= set(turns)
