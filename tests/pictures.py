"""Redraws the boards in the README and docs/ from seeded games: python -m tests.pictures"""

import random
from pathlib import Path

from PIL import Image
from shapely import MultiPoint, Point

from bot.dice.sources import RandomDice
from bot.engine import Mode, Play, game
from bot.engine.copying import working_copy
from bot.opponent import Level
from bot.present.presenter import presenter_for
from bot.registry import rules_for
from bot.render.crowd import groups
from bot.render.frame import Frame
from bot.render.picture import paint
from bot.render.replay import clip
from bot.render.scene import Line, Material, Stroke
from bot.scenarios.sewer_fight.board.maps import shipped
from bot.scenarios.sewer_fight.model import orders
from bot.scenarios.sewer_fight.model.themes import themes
from bot.simulate.playout import play_out
from tests.scenarios.sewer_fight.soak import horde

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
SEEDS = range(8)


def positions(scenario, seed, players=(Level.NORMAL, Level.NORMAL), **more):
    """Each decision of a game, with its orders."""
    seen = []
    play_out(
        scenario, seed, players, watch=lambda state, legal: seen.append((working_copy(state), legal)), **more
    )
    return seen


def drama(scene):
    """Both sides close up, with shots landing and water running."""
    frame = Frame.of(scene, tall=800)
    lines = [
        shape
        for shape in scene.shapes
        if isinstance(shape, Line) and not shape.stroke.name.startswith("DOOR")
    ]
    whole = [line.stroke for line in lines if all(map(frame.shows, line.points))]
    action = (
        4 * min(2, whole.count(Stroke.HIT)) + min(2, whole.count(Stroke.MOVE)) - 3 * (len(lines) - len(whole))
    )
    named = [token for token in scene.tokens if token.label and frame.shows(token.at)]
    strays = len(list(groups(scene.tokens))) - len({token.unit for token in scene.tokens if token.unit})
    fewer = min(sum(token.side == side for token in named) for side in (0, 1))
    wet = [
        MultiPoint(each.outline).convex_hull
        for each in scene.shapes
        if getattr(each, "material", None) is Material.WATER
    ]
    wading = sum(any(water.contains(Point(token.at)) for water in wet) for token in named)
    return 2 * fewer + action + 3 * min(3, wading) - 2 * strays + min(frame.scale, 35)


def save(name, scenes, tall=None):
    images = [paint(scene, scene, tall)[0] for scene in scenes]
    sheet = Image.new("RGB", (812 * len(images) - 12, max(image.height for image in images)), "#12151a")
    for number, image in enumerate(images):
        sheet.paste(image, (812 * number, 0))
    (sheet if len(images) > 1 else sheet.quantize(dither=Image.Dither.NONE)).save(
        FOLDER / f"{name}.png", optimize=True
    )


def at_a_table(scenario, steps, **options):
    rules, rng = rules_for(scenario), random.Random(4)
    play = Play(RandomDice(rng))
    state = game.start(rules, Mode.TABLE, play, options=options)
    for _ in range(steps):
        legal = game.settle(rules, state, play)
        game.give(rules, state, rng.choice([o for o in legal if o.kind in ("place", "put")] or legal), play)
    return presenter_for(scenario).scene(state, (), "")


def toll_bridge():
    presenter = presenter_for("toll-bridge")
    games = [positions("toll-bridge", seed) for seed in SEEDS]
    seen = games[0]
    # An activation in which a fighter on the ground moves and then hits.
    start = next(
        number
        for number, ((state, _), (acting, _), _, (later, _)) in enumerate(
            zip(*(seen[n:] for n in range(4)), strict=False)
        )
        if state.steps[-1].kind == "choose"
        and acting.acting
        and not acting.fighter(acting.acting.fighter).floor
        and [trace.kind for trace in later.traces] == ["move", "hit"]
    )
    after = next(each for each in seen[start + 2 :] if each[0].steps[-1].kind == "choose")
    for name, position, page in (
        ("choose", seen[start], ""),
        ("move", seen[start + 1], "move"),
        ("shot", after, ""),
    ):
        save(f"toll-bridge-{name}", [presenter.scene(*position, page)])
    save("toll-bridge-table", [at_a_table("toll-bridge", 12)])
    everything = [(state, presenter.scene(state, legal, "")) for seen in games for state, legal in seen]
    pivots = [each for each in everything if each[0].traces and each[0].traces[-1].kind in ("pivot", "fall")]
    state, scene = max(pivots, key=lambda each: drama(each[1]))
    (FOLDER / "toll-bridge-pivot.gif").write_bytes(clip(presenter.animation(state, scene, {"TB-5"}), scene))
    return max((scene for _, scene in everything), key=drama)


def sewer_fight():
    presenter, rules = presenter_for("sewer-fight"), rules_for("sewer-fight")
    looks = zip(shipped(), list(themes())[1:], strict=True)
    maps = [positions("sewer-fight", 1, options={"map": name, "theme": theme}) for name, theme in looks]
    save("sewer-fight-maps", [presenter.scene(next(s for s, _ in seen if s.round), (), "") for seen in maps])
    play = Play(RandomDice(random.Random(3)))
    crowd = game.start(rules, Mode.BOARD, play, (horde(200, "West"), horde(200, "East")))
    for order in (orders.FirstTurn(side=0), orders.DeployAll(), orders.DeployAll()):
        game.give(rules, crowd, order, play)
    save("sewer-fight-crowd", [presenter.scene(crowd, (), "")])
    save("sewer-fight-table", [at_a_table("sewer-fight", 6, pipes="North, Main*, South", stations="1")])

    # The normal opponent seldom opens the sluices, so one side plays at random.
    players = Level.NORMAL, Level.RANDOM
    seen = [
        each
        for seed in range(30)
        for each in positions("sewer-fight", seed, players, options={"stations": "3"})
    ]
    state, legal = next(
        (s, legal) for s, legal in seen if s.round == 2 and s.phase == "movement" and not s.active
    )
    unit = next(order.unit for order in legal if isinstance(order, orders.Move))
    save("sewer-fight-turn", [presenter.scene(state, legal, page) for page in ("", f"unit:{unit}")])
    wet = [(state, presenter.scene(state, legal, "")) for state, legal in seen if state.flooded]
    floods = [each for each in wet if each[0].surges]
    state, scene = max(
        floods, key=lambda each: sum(model.start != model.end for model in each[0].surges[0].models)
    )
    (FOLDER / "sewer-fight-flood.gif").write_bytes(clip(presenter.animation(state, scene, {"SF-11"}), scene))
    return max((scene for _, scene in wet), key=drama)


if __name__ == "__main__":
    save("opening", [toll_bridge(), sewer_fight()], 800)
