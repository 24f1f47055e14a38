"""What the picture shows of a Sewer Fight."""

import io
import math

from PIL import Image

from bot.render.replay import clip
from bot.render.scene import Area, Line, Material, Prop, Role, Stroke, Thing
from bot.scenarios.sewer_fight import RULES
from bot.scenarios.sewer_fight.model import orders
from bot.scenarios.sewer_fight.model.state import Place
from bot.scenarios.sewer_fight.model.themes import themes
from bot.scenarios.sewer_fight.present import PRESENTER
from bot.scenarios.sewer_fight.round.recent import note_turn
from tests.scenarios.sewer_fight.games import EAST, at_table, end_turn, give, on_board, rank
from tests.systems.wh40k.pieces import card, hero


def scene(battle):
    return PRESENTER.scene(battle, RULES.legal(battle), "")


def lines(battle, stroke):
    return [shape for shape in scene(battle).shapes if isinstance(shape, Line) and shape.stroke is stroke]


def named(scene):
    return {token.label: token for token in scene.tokens if token.label}


def test_a_turn_opens_on_both_sides_last_moves_and_losses():
    battle = on_board([(card(3), "Main 4"), (card(1), "Cross 3")], [(card(3), "Main 36")])
    note_turn(battle)
    give(battle, orders.Move(unit="A1", to=rank(battle, "Main 10")))
    end_turn(battle)
    give(battle, orders.Move(unit="B1", to=rank(battle, "Main 30")))
    battle.units["A1"].figures.pop()
    battle.units["A1"].forget_losses()
    battle.units["A2"].figures.clear()
    end_turn(battle)
    ways = {line.side: line.points[-1][0] - line.points[0][0] for line in lines(battle, Stroke.MOVE)}
    assert ways[0] > 3 and ways[1] < -3
    assert (named(scene(battle))["A1"].count, named(scene(battle))["A1"].lost) == (2, 1)
    fallen = [
        each for each in scene(battle).shapes if isinstance(each, Prop) and each.thing is Thing.CASUALTY
    ]
    assert [each.label for each in fallen] == ["A2"]
    give(battle, orders.Move(unit="A1", to=rank(battle, "Main 15")))
    assert [line.side for line in lines(battle, Stroke.MOVE)] == [0] and len(battle.turn_starts) == 3


def test_a_shot_is_still_shown_when_its_firer_next_looks():
    battle = on_board([(card(1, ["Boltgun"]), "Main 10")], [(card(3), "Main 30")])
    note_turn(battle)
    give(battle, orders.NextPhase())
    give(battle, orders.Shoot(unit="A1", target="B1"), 1)
    while battle.round == 1 or battle.active:
        give(battle, RULES.idle_order(battle))
    [shot], tokens = lines(battle, Stroke.HIT), named(scene(battle))
    assert (shot.points[0], shot.points[-1]) == (tokens["A1"].at, tokens["B1"].at)


def test_a_flood_is_animated_with_those_that_it_carries():
    battle = on_board([(card(3), "room 2 0")], [(card(3, t=8), "Main 22")])
    before = named(scene(battle))["B1"].at
    give(battle, orders.SealAndFlood(unit="A1", station=2))
    end_turn(battle, 4, 2, 3, EAST)
    now = scene(battle)
    assert not PRESENTER.animation(battle, now, {"40K-MOVE"})
    frames = PRESENTER.animation(battle, now, {"SF-11"})
    water = [
        next(s for s in f.shapes if isinstance(s, Area) and s.material is Material.WATER) for f in frames
    ]
    fronts = [max((x for x, _ in each.outline), default=0) for each in water]
    assert fronts == sorted(set(fronts))
    assert [named(frame)["B1"].at for frame in (frames[0], frames[-1])] == [
        before,
        (before[0] + 5, before[1]),
    ]
    assert Image.open(io.BytesIO(clip(frames[::3], now))).n_frames == 4


def test_a_joined_character_has_its_own_id_within_the_unit():
    battle = on_board([(card(3), "Main 10"), (hero(), "Main 11")], [])
    battle.units["A2"].joined = "A1"
    character = named(scene(battle))["A2"]
    assert (character.role, character.unit) == (Role.CHARACTER, "A1")


def test_at_a_table_no_unit_is_drawn_where_pipes_cross():
    battle = at_table([(card(3), "Main")], [(card(3), "Main")])
    for number, pipe in enumerate(battle.sewer.pipes):
        battle.places["A1"] = Place(kind="pipe", number=number)
        others = [rank for n, ranks in enumerate(battle.tunnels.pipes) if n != number for rank in ranks]
        at = named(PRESENTER.scene(battle, (), ""))["A1"].at
        assert min(math.dist(at, battle.tunnels.points[rank]) for rank in others) >= 2, pipe.name


def test_each_theme_has_materials_of_its_own():
    looks = {(Material[theme.around.upper()], Material[theme.pipes.upper()]) for theme in themes().values()}
    assert len(looks) == len(themes())


def test_a_player_whose_plan_played_a_turn_is_shown_the_one_before_it_too():
    battle = on_board([(card(3), "Main 4")], [(card(3), "Main 36")])
    note_turn(battle)
    for id, to in (("A1", "Main 8"), ("B1", "Main 32"), ("A1", "Main 12"), ("B1", "Main 28")):
        battle.absent = (0,) * (battle.round == 2)
        give(battle, orders.Move(unit=id, to=rank(battle, to)))
        end_turn(battle)
    both_turns = [line.points[0][0] for line in lines(battle, Stroke.MOVE)]
    battle.absent = ()
    last_turn = [line.points[0][0] for line in lines(battle, Stroke.MOVE)]
    assert [round(far - near) for far, near in zip(both_turns, last_turn, strict=True)] == [-4, 4]
