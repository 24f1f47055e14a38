"""What players see and can press, without Discord."""

import random

import pytest

from bot.engine import Mode, Order
from bot.present.panels import Button, Checklist, Form, Menu, Page
from bot.refusal import Refusal
from bot.render.picture import draw
from bot.render.scene import Mark, Prop, Thing
from bot.scenarios.toll_bridge.orders import Row
from bot.systems.necromunda.board.features import Ride
from bot.systems.necromunda.model.battle import Trace
from bot.systems.necromunda.model.fighter import Status
from bot.systems.necromunda.model.orders import (
    Activate,
    Crawl,
    Face,
    FighterChange,
    Going,
    Move,
    Record,
    Shoot,
    TakeCover,
)
from bot.systems.necromunda.present.presenter import PRESENTER
from bot.wording import percent
from tests.scenarios.toll_bridge.arena import Arena, at, down, gun, piece
from tests.scenarios.toll_bridge.soak import reloaded, soak
from tests.scenarios.toll_bridge.test_random_play import brawl, table_game


def actions(panel):
    for control in panel.controls:
        if isinstance(control, Button):
            yield control.action
        elif isinstance(control, Menu):
            yield from (choice.action for choice in control.choices)


def rows(panel):
    buttons = sum(isinstance(control, Button) for control in panel.controls)
    menus = sum(-(-len(control.choices) // 25) for control in panel.controls if isinstance(control, Menu))
    return -(-buttons // 5) + menus + sum(isinstance(control, Checklist) for control in panel.controls)


def look_over(battle, orders):
    """Every page fits four rows and offers only legal orders; nothing changes the state."""
    before, main = reloaded(battle), PRESENTER.panel(battle, orders, "")
    pages = [action.name for action in actions(main) if isinstance(action, Page)]
    panels = [main, *(PRESENTER.panel(battle, orders, page) for page in pages[:2] + pages[-2:])]
    legal = set(orders)
    exact = Going | Ride  # those of the Move page are tried in test_move_pages.py
    assert any(isinstance(action, Order) for action in actions(main))
    for panel in panels:
        assert rows(panel) <= 4 and panel.prompt
        assert {
            action for action in actions(panel) if isinstance(action, Order) and not isinstance(action, exact)
        } <= legal
    assert PRESENTER.panel(battle, orders, "no such page").prompt == main.prompt
    scene = PRESENTER.scene(battle, orders, "")
    assert sorted(token.label for token in scene.tokens) == sorted(each.id for each in battle.on_board())
    assert len({token.at for token in scene.tokens}) == len(scene.tokens)
    assert PRESENTER.summary(battle).sections and all(
        PRESENTER.card(battle, f.id).lines for f in battle.fighters
    )
    assert len(PRESENTER.glance(battle).lines) <= 5 and battle == before


@pytest.mark.parametrize("game", [brawl(11, 0), brawl(12, 0), table_game(5)], ids=["brawl", "brawl", "table"])
def test_panels_in_random_play(game):
    rng = random.Random(0)
    for battle, orders in game:
        if rng.random() < 0.2:
            look_over(battle, orders)


def test_a_whole_game_and_its_ending():
    rng = random.Random(0)
    battle = soak(
        3, 0, lambda state, orders: (not state.round or rng.random() < 0.05) and look_over(state, orders)
    ).state
    assert "TB-18" in PRESENTER.summary(battle).lines[-1]
    assert draw(PRESENTER.scene(battle, (), "")).startswith(b"\x89PNG")


def acting(*crews, **more):
    game = Arena(*crews, **more)
    game.give(Activate(fighter="A1"))
    return game


def choices(game, page=""):
    menus = [c for c in PRESENTER.panel(game.battle, game.legal, page).controls if isinstance(c, Menu)]
    return {choice.label: choice for menu in menus for choice in menu.choices}


def form(game, key):
    offered = actions(PRESENTER.panel(game.battle, game.legal, "move" if key == "move" else ""))
    return next(action for action in offered if isinstance(action, Form) and action.key == key)


def test_a_target_shows_range_cover_number_and_odds():
    game = acting([at(4, 2, "Lasgun")], [at(4, 13)], terrain=[piece("partial", 4, 11)])
    # 4+ to hit, 4+ to wound, 3+ on the Injury die: 1/2 x 1/2 x 2/3
    assert choices(game)["B1 Ganger · 4+ · Lasgun"].detail == '10", partial cover · hit 50% · down 17%'


def test_a_charge_shows_its_chance_of_reaching():
    assert "Charge B1 Ganger · reach 67%" in choices(acting([at(4, 2)], [at(4, 10)]))


def test_risks_are_said_before_the_move_and_spots_match_the_picture():
    game = acting([at(11, 17.5, I=3), at(2, 2)], turned=True)
    offered, spots = choices(game, "move"), PRESENTER.scene(game.battle, game.legal, "move").spots
    leap = next(choice for label, choice in offered.items() if "⚠ Leap onto the bridge" in label)
    assert leap.detail.startswith("leap: 33% to drown")
    raft = next(choice for label, choice in offered.items() if "⚠ Leap to debris 1" in label)
    assert raft.detail.startswith("stays afloat 67%")
    numbered = {
        (label.split(".")[0], c.action.then or c.action.to, "⚠" in label)
        for label, c in offered.items()
        if label[0].isdigit()
    }
    assert {(spot.label, spot.at, spot.risky) for spot in spots} == numbered


def test_a_typed_move_to_an_end_or_to_debris_is_warned_of():
    game = acting([at(14, 17)], round=3)
    warnings = [
        PRESENTER.warning(game.battle, PRESENTER.place(game.battle, "A1", where))
        for where in ("16, 19.4", "16, 19.6", "14, 13")
    ]
    assert "50% chance that A1 Ganger falls ashore" in warnings[0] and warnings[1:] == [None, None]
    game = acting([at(9, 17)])
    assert "TB-12" in PRESENTER.warning(game.battle, PRESENTER.place(game.battle, "A1", "d1"))
    with pytest.raises(Refusal, match="not acting"):
        PRESENTER.place(game.battle, "B1", "3, 3")


def test_the_move_form():
    game = acting([at(18, 14)], [at(30, 14)])
    build = form(game, "move").build
    assert build({"goal": ["toward:B1"]}) == Move(to=(23, 14))
    assert build({"goal": ["west"], "way": ["take cover"]}) == TakeCover(to=(15.5, 14))
    assert build({"at": ["20 12"], "facing": ["east"]}) == Move(to=(20, 12), facing=90)
    assert build({"facing": ["west"]}) == Face(facing=270)
    assert build({"goal": ["south"]}) == Move(to=(18, 19))
    for unclear in ({}, {"goal": ["south"], "at": ["3, 3"]}):
        with pytest.raises(Refusal, match="Either"):
            build(unclear)


def test_the_move_form_rows_and_crawls():
    assert form(acting([at(9, 24)]), "move").build({"goal": ["west"], "way": ["row"]}) == Row(to=(6, 24))
    assert form(acting([down(9, 9, Status.PINNED)]), "move").build({"goal": ["north"]}) == Crawl(to=(9, 6.5))


def test_a_blast_that_would_catch_a_friend_says_so_and_can_be_aimed_elsewhere():
    game = acting([at(4, 2, gun('Blast (5")')), at(6.5, 12)], [at(4, 12)])
    assert "also hits A2" in choices(game)["⚠ B1 Ganger · 4+ · Gun"].detail
    assert form(game, "spot").build({"weapon": ["0.0"], "at": ["2, 12"]}) == Shoot(arm=(0, 0), at=(2, 12))


def test_many_shots_keep_every_targets_best_on_the_first_page():
    guns = ("Shotgun", "Autogun", "Plasma gun", "Laspistol")
    game = acting([at(18, 2, *guns)], [at(11 + 2 * n, 9) for n in range(8)])
    shown = [choice.action for choice in choices(game).values()]
    assert {order.target for order in shown if isinstance(order, Shoot)} == {f"B{n}" for n in range(1, 9)}
    assert set(game.offered(Shoot)) <= {
        *shown,
        *(choice.action for choice in choices(game, "shots").values()),
    }


@pytest.mark.parametrize("mode", list(Mode))
def test_the_summary_gives_the_state_of_play(mode):
    crew = [at(18, 19), down(2, 2, Status.OUT), down(9, 2, Status.INJURED), at(15, 2), at(21, 2), at(27, 2)]
    summary = PRESENTER.summary(Arena(crew, mode=mode, round=3).battle)
    assert "Only Reds are on the bridge" in summary.lines[1]
    assert "33% to bottle" in summary.sections[0].lines[0]  # 5 or 6, plus 2, is over 6
    assert summary.sections[0].lines[1] == "North end, 17% to fall ashore this round: A1 Ganger"


def test_the_picture_shows_facing_status_readiness_and_the_last_move():
    game = acting([at(4, 2), down(9, 2, Status.PINNED, broken=True)])
    game.act(Move(to=(4, 6), facing=90))
    scene = PRESENTER.scene(game.battle, (), "")
    first, second, _ = scene.tokens
    assert (first.facing, first.marks) == (90, {Mark.ACTIVE})
    assert (second.facing, second.marks) == (None, {Mark.READY, Mark.DOWN, Mark.BROKEN})
    assert (
        scene.shapes[-1].points == ((4, 2), (4, 6)) and scene.ruler and "A2 north bank, Pinned" in scene.alt
    )


@pytest.mark.parametrize("place", ["north bank", "middle of the bridge", "south end of the bridge"])
def test_sixteen_fighters_fit_one_named_place(place):
    game = Arena([at(2, 2) for _ in range(8)], [at(2, 2) for _ in range(8)], mode=Mode.TABLE)
    for fighter in game.battle.fighters:
        fighter.place = place
    look_over(game.battle, game.legal)


def test_anything_is_recorded_at_a_table_in_two_presses():
    game = Arena([at(2, 2, "Autogun")], mode=Mode.TABLE)
    page = choices(game)["A1 Ganger"].action.name
    offered = choices(game, page)
    assert {"Middle of the bridge", "⚠ Debris 2", "Pinned", "A Flesh Wound", "Autogun is Out of Ammo"} <= set(
        offered
    )
    assert offered["Out of Action, by B1 Ganger"].action == Record(
        changes=(FighterChange(fighter="A1", status=Status.OUT, by="B1"),)
    )


def test_a_chance_is_never_rounded_to_a_certainty():
    assert [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


def test_a_charge_warns_of_the_end_where_a_low_roll_would_leave_it():
    offered = choices(acting([at(18, 13)], [at(18, 22)], round=3))
    assert offered["⚠ Charge B1 Ganger · reach 33%"].detail.startswith("bridge end")


def test_place_takes_a_move_by_its_name():
    game = acting([at(18, 8)])
    assert "Towards the bridge" in PRESENTER.places(game.battle, "A1")
    assert PRESENTER.place(game.battle, "A1", "bridge").to == (18, 13)
    with pytest.raises(Refusal, match="Or give coordinates"):
        PRESENTER.place(game.battle, "A1", "the moon")


def test_a_place_typed_at_a_table_is_confirmed_if_it_would_roll_dice():
    battle = Arena([at(18, 24)], mode=Mode.TABLE, turned=True).battle
    leap, walk = (PRESENTER.place(battle, "A1", where) for where in ("north bank", "east end"))
    assert "50% that A1 Ganger drowns" in PRESENTER.warning(battle, leap) and not PRESENTER.warning(
        battle, walk
    )


def test_an_improbable_shot_and_a_shared_spot_are_spelled_out():
    game = acting([down(4, 2, Status.PINNED, "Autogun")], [at(4, 13)], terrain=[piece("partial", 4, 11)])
    assert "B1 Ganger · 6, then 4+ · Autogun" in choices(game)
    offered = choices(acting([at(4, 2)], [at(4, 13)], terrain=[piece("full", 4, 5, 1)]), "move")
    number = next(label[0] for label in offered if "Behind the full thing" in label)
    assert f"Take cover behind the full thing (spot {number})" in offered


def test_a_charge_that_would_end_in_another_fight_says_so():
    shown = choices(acting([at(8, 2)], [down(8, 7, Status.INJURED), at(9.05, 6)]))
    assert "may have to fight B2 instead" in shown["Charge B1 Ganger · reach 0%"].detail


def test_a_boat_is_not_told_that_it_may_drown():
    game = acting([at(20, 24, boat=True)], turned=True, round=3)
    assert "falls in, unharmed" in PRESENTER.warning(game.battle, Move(to=(23, 24)))


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ({"debris_checks": True}, "standard options"),
        ({"round_limit": 6}, "a draw after round 6"),
        ({"round_three": False}, "round 3 cannot end the battle"),
        ({"injured_hold": False}, "do not hold the bridge"),
        ({"debris_checks": False}, "take no check"),
    ],
)
def test_the_summary_shows_each_option(option, words):
    assert words in PRESENTER.summary(Arena([at(2, 2)], **option).battle).lines[2]


def test_a_card_gives_each_weapons_ranges():
    game = Arena([at(2, 2, "Long rifle", "Frag grenades", "Chainsword", "Flamer")])
    card = PRESENTER.card(game.battle, "A1")
    assert "north bank (2, 2) · facing south" in card.lines[3]
    ranges = [line.partition(": ")[2].partition(" · ")[0] for line in card.sections[0].lines]
    assert ranges == ['24"/48" (+1)', '9"', "+1 to hit", "S 4"]


def test_the_cross_of_a_casualty_is_captioned():
    arena = Arena([at(10, 10), at(20, 10)])
    arena.battle.traces.append(Trace(kind="casualty", points=((5, 5),), who="A2"))
    shapes = PRESENTER.scene(arena.battle, (), "").shapes
    assert Prop((5, 5), Thing.CASUALTY, label="A2", side=0) in shapes
