"""Choosing a move: what each line says, the best spots, the grid, previews, and a move with its shot."""

import random
import re
from math import dist

import pytest

from bot.dice.fair import FairDice
from bot.engine import Mode, Play, game
from bot.engine.copying import working_copy
from bot.refusal import Refusal
from bot.render.scene import Stroke
from bot.scenarios.toll_bridge import RULES
from bot.scenarios.toll_bridge.maps import shipped_maps
from bot.scenarios.toll_bridge.orders import Row
from bot.simulate.playout import play_out
from bot.systems.necromunda.board.features import Ride
from bot.systems.necromunda.model.fighter import Status
from bot.systems.necromunda.model.orders import Crawl, Going, Move, Shoot
from bot.systems.necromunda.model.steps import Acting, Stepping
from bot.systems.necromunda.present.presenter import PRESENTER
from tests.benchmarks import move_presses, move_spots
from tests.scenarios.toll_bridge.arena import OUT_COLD, at, down, gun, piece, scripted
from tests.scenarios.toll_bridge.test_presenter import acting, actions, choices, form, rows

SHOT = Shoot(arm=(0, 0), target="B1")


def line(arena, words, page="move"):
    return next(choice for label, choice in choices(arena, page).items() if words in label)


def panel(arena, page):
    return PRESENTER.panel(arena.battle, RULES.legal_in_brief(arena.battle), page)


def test_a_spot_says_what_could_be_done_there_and_who_could_hit_it():
    enemies = [at(4, 17, "Lasgun"), at(12, 7), at(30, 2, "Laspistol"), down(6, 16, Status.INJURED, "Lasgun")]
    arena = acting([at(4, 2, "Laspistol")], enemies)
    # From (4, 7) a 12" pistol reaches B1, B2 and B4. B2 is 7" off, which 5 + D3 can cover. B3 is too far.
    square = next(c for c in panel(arena, "column:K").controls[0].choices if c.action.to == (4, 7))
    assert square.detail == 'can shoot B1 B2 B4 · B2 can charge it · B1 can shoot it · 5" south'
    prompt = panel(arena, "preview:4,7").prompt
    assert "can shoot B1 B2 B4" in prompt[0]
    # A lasgun is +1 within 18": 3+ to hit, 4+ to wound, 3+ on the Injury die.
    assert prompt[1:] == [
        "B1 Ganger could shoot it (Lasgun, no cover): hit 67% · down 22%.",
        "B2 could charge it.",
    ]


def test_a_preview_gives_only_the_worst_threat_in_full():
    arena = acting([at(18, 2)], [at(x, 17, "Lasgun") for x in (18, 16, 20, 14, 22)])
    worst, rest = panel(arena, "preview:18,6").prompt[1:]
    assert "could shoot it (Lasgun" in worst
    assert re.fullmatch(r"So could (B\d \(hit 67%\), ){2}B\d, B\d\.", rest)


@pytest.mark.parametrize(
    ("fighter", "first"),
    [(at(18, 2, gun("Unwieldy")), None), (at(18, 2, gun()), SHOT), (down(18, 2, Status.PINNED, gun()), None)],
    ids=["Unwieldy", "has shot", "crawls"],
)
def test_no_shot_is_promised_that_could_not_follow_the_move(fighter, first):
    arena = acting([fighter], [at(18, 16)])
    if first:
        arena.give(first, 1, 2)
    offered = choices(arena, "move").values()
    assert not any(
        "can shoot" in c.detail or isinstance(getattr(c.action, "then", None), Shoot) for c in offered
    )
    assert fighter.prone or "next round: shoot B1" in line(arena, "Towards the bridge").detail


def test_the_best_shot_the_best_from_cover_and_a_hiding_place():
    terrain = [piece("full", 6, 4, 2), piece("solid", 14, 4.5, 2, 2)]
    arena = acting([at(10, 3, gun(accuracy_short=2))], [at(10, 16, "Lasgun")], terrain=terrain)
    best, covered = line(arena, "Shoot B1 · Best shot"), line(arena, "Shoot B1 · Best shot from cover")
    assert dist(best.action.to, (10, 16)) <= 9 and best.detail.startswith("hit 83%")  # within Short range
    assert "B1 can hit it in cover" in covered.detail
    hidden = line(arena, "Out of sight")
    arena.give(hidden.action)
    arena.battle.steps[-1] = Acting(side=1, fighter="B1")
    with pytest.raises(Refusal, match="no line of sight"):
        game.give(RULES, arena.battle, Shoot(arm=(0, 0), target="A1"), scripted())


def test_high_ground_is_searched_too():
    terrain = [piece("platform", 10, 5, 2, 2, height=2), piece("solid", 10, 8, 19, 0.6, height=2)]
    terrain.append(piece("ladder", 10, 4, 1, 0.4))
    arena = acting([at(10, 3, "Lasgun")], [at(10, 17)], terrain=terrain)
    assert not arena.offered(Shoot)
    assert arena.battle.levels.floor_at(line(arena, "Shoot B1 · Best shot").action.to) == 2


def test_a_move_and_its_shot_are_one_order():
    arena = acting([at(4, 2, "Lasgun")], [at(4, 16)])
    told = arena.give(Move(to=(4, 6), then=SHOT), 1, 2)
    assert arena.a1.at == (4, 6) and "N-shoot" in told.rules and arena.asking.side == 1


def test_two_moves_are_one_order():
    arena = acting([at(18, 2)])
    arena.give(line(arena, "Towards the bridge, two moves").action)
    assert arena.a1.at == (18, 12) and not arena.battle.acting


def test_the_shot_is_dropped_if_the_move_ends_in_the_river():
    arena = acting([at(14, 17.5, "Lasgun"), at(2, 2)], [at(20, 24)], turned=True)
    told = arena.give(Move(to=(14, 21.6), then=SHOT), 1, *OUT_COLD)
    assert arena.a1.status is Status.OUT and "N-shoot" not in told.rules


@pytest.mark.parametrize(
    ("faces", "fires"), [((6, 2, 1), False), ((1, 2, 1, 2), True)], ids=["hit", "missed"]
)
def test_overwatch_stops_both_only_if_it_hits(faces, fires):
    arena = acting([at(4, 2, "Lasgun"), at(30, 2)], [at(4, 16, "Lasgun", skills=["Overwatch"])])
    arena.standing = ({}, {"interrupts": "ask"})
    arena.give(Move(to=(4, 6), then=SHOT))
    arena.battle = game.load(RULES, arena.battle.model_dump_json(), RULES.format)
    told = arena.give(arena.legal[0], *faces)
    assert arena.battle.fighter("A1").at == ((4, 6) if fires else (4, 2))
    assert any(event.side == 0 for event in told.of("N-shoot")) == fires


def test_a_shot_that_is_not_there_leaves_the_action_to_the_player():
    arena = acting([at(4, 2, "Laspistol")], [at(4, 17)])
    assert 'holds fire. B1 Ganger is 13" away' in arena.give(Move(to=(4, 3), then=SHOT)).text
    assert arena.battle.acting.actions == 1


def test_any_square_is_a_column_and_a_row_away():
    arena = acting([at(10, 10)])
    columns = [c.action.name for label, c in choices(arena, "move").items() if label.startswith("Column")]
    spots = {o.to for page in columns for o in actions(panel(arena, page)) if isinstance(o, Move)}
    inches = {(10 + x, 10 + y) for x in range(-5, 6) for y in range(-5, 6) if 0 < x * x + y * y <= 25}
    assert spots >= inches and len(spots) == len(PRESENTER.scene(arena.battle, arena.legal, "move").grid.open)
    assert line(arena, "M4", "column:M").action.name == "preview:12,8"


def test_a_preview_draws_the_route_and_the_threats_and_tells_the_risks():
    arena = acting([at(18, 15, "Lasgun")], [at(18, 32, "Lasgun")], round=3)
    shown = panel(arena, "preview:18,19")
    assert "50% chance that A1 Ganger falls ashore" in shown.prompt[1]
    assert {line.stroke: line.points for line in shown.drawing.shapes} == {
        Stroke.PLANNED_MOVE: ((18, 15), (18, 19)),
        Stroke.PLANNED_SHOT: ((18, 19), (18, 32)),
        Stroke.THREAT: ((18, 32), (18, 19)),
    }
    assert {Move(to=(18, 19)), Move(to=(18, 19), then=SHOT)} <= set(actions(shown))


@pytest.mark.parametrize(
    "page", ["preview:30,30", "preview:nan,1", "preview:", "column:Z", "column:", "moves"]
)
def test_a_page_that_makes_no_sense_gives_the_main_one(page):
    arena = acting([at(10, 10)])
    assert panel(arena, page).prompt == panel(arena, "").prompt


def test_typed_moves_take_words():
    arena = acting([at(10, 10)])
    assert PRESENTER.place(arena.battle, "A1", "2 inches north") == Move(to=(10, 8))
    assert PRESENTER.place(arena.battle, "A1", "west") == Move(to=(5, 10))
    assert form(arena, "move").build({"at": ['3" SE'], "facing": ["north"]}) == Move(
        to=(12.12, 12.12), facing=0
    )
    assert PRESENTER.place(acting([down(9, 9, Status.PINNED)]).battle, "A1", "2 e") == Crawl(to=(11, 9))
    with pytest.raises(Refusal, match='1" too far'):
        arena.give(PRESENTER.place(arena.battle, "A1", "6 inches north"))
    with pytest.raises(Refusal, match="2 inches north"):
        form(arena, "move").build({"at": ["a bit north"]})


@pytest.mark.parametrize("round", [1, 2, 3])
def test_an_end_of_the_bridge_is_a_risk_only_when_it_can_pivot(round):
    arena = acting([at(18, 13.2)], [at(18, 22)], round=round)
    lines = [line(arena, "Charge", ""), line(arena, "K11", "column:K")]
    assert ["50% to fall ashore if it pivots" in each.detail for each in lines] == [round == 3] * 2
    assert bool(PRESENTER.warning(arena.battle, Move(to=(18, 18.2)))) == (round == 3)


@pytest.mark.parametrize("map", shipped_maps())
def test_a_row_is_offered_from_every_piece_of_debris_and_the_first_is_worth_it(map):
    battle = game.start(RULES, Mode.BOARD, play := Play(FairDice(bytes(32)), ({}, {})), options={"map": map})
    while not battle.acting:
        game.give(RULES, battle, RULES.idle_order(battle), play)
    for spot in shipped_maps()[map].debris:
        battle.fighter(battle.acting.fighter).at = spot
        assert dist(next(order for order in RULES.legal(battle) if isinstance(order, Row)).to, spot) >= 1
    assert any(isinstance(order, Row) for order in actions(PRESENTER.panel(battle, (), "move")))


def test_in_random_play_every_line_is_accepted_and_every_promised_shot_is_there():
    rng, tried = random.Random(0), []

    def watch(battle, orders):
        if not isinstance(battle.steps[-1], Acting | Stepping) or len(tried) > 150 or rng.random() > 0.15:
            return
        brief = RULES.legal_in_brief(battle)
        assert all(order in brief or isinstance(order, Going | Ride) for order in orders)
        first = PRESENTER.panel(battle, brief, "move")
        assert {o.to for o in orders if o not in brief} <= {
            o.to for o in actions(first) if isinstance(o, Going | Ride)
        }
        for shown in (first, PRESENTER.panel(battle, brief, "column:K")):
            assert rows(shown) <= 4
            for order in (action for action in actions(shown) if isinstance(action, Going)):
                game.give(RULES, working_copy(battle), order, play := scripted(*[6] * 60))
                assert not any("holds fire. " in e.text or "no further" in e.text for e in play.events)
                tried.append(order)

    play_out(RULES.id, 4, options={"round_limit": "4"}, watch=watch)
    assert len(tried) > 100 and any(isinstance(order.then, Shoot) for order in tried)


def test_the_benchmarks_judge_a_position():
    arena = acting([at(10, 3, "Lasgun")], [at(10, 16, "Lasgun")], terrain=[piece("solid", 14, 4.5, 2, 2)])
    assert move_spots.fighter_misses(arena.battle, []) == set()
    move = line(arena, "Shoot B1").action
    before = working_copy(arena.battle)
    arena.give(plain := Move(to=move.to))
    assert move_presses.fighter_presses([(before, plain), (arena.battle, SHOT)]) == 3
