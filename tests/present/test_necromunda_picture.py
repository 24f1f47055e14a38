"""What the picture shows of a Necromunda battle."""

import pytest

from bot.dice.sources import ScriptedDice
from bot.engine import Mode, Play
from bot.render.scene import Area, Line, Mark, Material, Role, Stroke
from bot.systems.necromunda.model.battle import MOST_TRACES
from bot.systems.necromunda.model.fighter import Status
from bot.systems.necromunda.model.orders import Activate, Move
from bot.systems.necromunda.model.roster import Rank
from bot.systems.necromunda.present.presenter import PRESENTER
from bot.systems.necromunda.round.ending import finish
from bot.systems.necromunda.skirmish.orders import Place
from tests.scenarios.toll_bridge.arena import Arena, at, down


def scene(game):
    return PRESENTER.scene(game.battle, game.legal, "")


def moves(game):
    lines = (shape for shape in scene(game).shapes if isinstance(shape, Line) and shape.stroke is Stroke.MOVE)
    return [(line.side, line.points[-1]) for line in lines]


def walk(game, id, *stops):
    game.give(Activate(fighter=id))
    for stop in stops:
        game.act(Move(to=stop))


def test_a_player_sees_their_own_last_activation_and_all_since():
    game = Arena([at(4, 2), at(8, 2), at(12, 2)], [at(4, 46), at(8, 46), at(12, 46)])
    walk(game, "A1", (4, 4), (4, 6))
    walk(game, "B1", (4, 44), (4, 42))
    assert moves(game) == [(0, (4, 4)), (0, (4, 6)), (1, (4, 44)), (1, (4, 42))]
    walk(game, "A2", (8, 4))
    assert moves(game) == [(0, (8, 4))]
    game.act(Move(to=(8, 6)))
    assert moves(game) == [(1, (4, 44)), (1, (4, 42)), (0, (8, 4)), (0, (8, 6))]
    assert {(4, 42), (8, 6), (12, 46)} <= set(scene(game).focus)


def test_traces_are_bounded():
    game = Arena([at(4, 2), at(8, 2)])
    walk(game, "A1", (4, 4))
    game.battle.traces *= 100
    game.battle.begin_traces(0)
    assert len(game.battle.traces) == MOST_TRACES
    game.battle.begin_traces(1)
    assert (len(game.battle.earlier_traces), game.battle.traces) == (MOST_TRACES, [])


def test_a_table_shows_the_last_move():
    game = Arena([at(2, 2)], mode=Mode.TABLE)
    game.give(Place(fighters=("A1",), where="middle of the bridge"))
    assert moves(game) == [(0, scene(game).tokens[0].at)]


def pivoted():
    """Two fighters walk along the deck, and the bridge then pivots right."""
    game = Arena([at(17, 21)], [at(19, 27)], round=3)
    walk(game, "A1", (17, 21.5), (17, 22))
    game.act(Move(to=(19, 26.5)), by="B1")
    game.act(Move(to=(19, 26)), 5)
    return game


def test_a_rounds_last_activation_goes_round_with_the_bridge():
    # A quarter turn clockwise about (18, 24) takes (19, 26) to (16, 25).
    assert (1, (16, 25)) in moves(pivoted())


def test_a_pivot_is_animated_only_with_the_news_of_it():
    game = pivoted()
    assert not PRESENTER.animation(game.battle, scene(game), {"N-move"})
    first, *_, last = PRESENTER.animation(game.battle, scene(game), {"TB-5"})
    for frame, fighters, width in ((first, [(17, 22), (19, 26)], 6), (last, [(20, 23), (16, 25)], 12)):
        [deck] = [each for each in frame.shapes if isinstance(each, Area) and each.material is Material.DECK]
        assert max(x for x, _ in deck.outline) - min(x for x, _ in deck.outline) == pytest.approx(width)
        assert [token.at for token in frame.tokens] == fighters


def test_the_last_picture_keeps_a_holder_who_then_succumbs():
    game = Arena([down(18, 24, Status.INJURED), at(2, 2)], round=3)
    finish(game.battle, 0, "Only Reds are on the bridge", Play(ScriptedDice([1, 2, 1])))
    assert game.battle.fighter("A1").status is Status.OUT
    [holder] = [token for token in PRESENTER.scene(game.battle, (), "").tokens if token.label == "A1"]
    assert (holder.at, holder.marks) == ((18, 24), {Mark.HURT})


def test_tokens_show_roles():
    game = Arena([at(2, 2), at(4, 2, "Heavy stubber"), at(6, 2, "Lasgun")])
    game.a1.card = game.a1.card.model_copy(update={"rank": Rank.LEADER})
    assert [token.role for token in scene(game).tokens[:3]] == [Role.LEADER, Role.HEAVY, Role.PLAIN]


@pytest.mark.parametrize("name", ["鉄の犬", "كلاب الحديد", "כלבי ברזל"])
def test_a_name_that_the_font_lacks_gives_way_to_the_side(name):
    game = Arena([at(2, 2), at(4, 2)])
    crew = game.battle.crews[0]
    crew.gang = crew.gang.model_copy(update={"name": name})
    assert scene(game).sides == ("Side A", "B: Blues") and "Side A to act" in scene(game).title
