"""A flood as a short animation: the water runs down its pipe, and carries off those in it."""

import math
from collections.abc import Iterator
from dataclasses import replace

from bot.engine.copying import working_copy
from bot.render.lettering import or_else
from bot.render.scene import Disc, Scene, Shape
from bot.scenarios.sewer_fight.board.sewer_map import shifted
from bot.scenarios.sewer_fight.model.state import Battle, Surge
from bot.scenarios.sewer_fight.present import picture
from bot.systems.wh40k.model.units import Figure, Presence

RULES = frozenset({"SF-11", "SF-13"})
_STEPS = 6
_FOAM = "#f4f1e8"
# Each is so far to the side and behind the front, with its radius.
_BUBBLES = (
    (0, -0.3, 0.65), (0.9, 0, 0.6), (-0.9, 0, 0.6), (1.6, 0.6, 0.5), (-1.6, 0.6, 0.5),
    (2.1, 1.5, 0.3), (-2.1, 1.4, 0.3), (2.5, 2.3, 0.15), (-2.5, 2.2, 0.15),
    (0.4, 1.2, 0.25), (-0.6, 1.6, 0.18),
)  # fmt: skip


def frames(battle: Battle, scene: Scene) -> Iterator[Scene]:
    surges = [surge for surge in battle.surges if surge.pipe in battle.flooded]
    names = " and ".join(dict.fromkeys(battle.pipe_name(surge.pipe) for surge in surges))
    title = f"{battle.theme.flood.capitalize()} floods {or_else(names, 'a pipe')}!"
    pipes = [battle.sewer.pipes[surge.pipe] for surge in surges]
    close = replace(
        scene,
        title=title,
        spots=(),
        grid=None,
        focus=tuple(p for pipe in pipes for p in (pipe.start, pipe.end)),
    )
    for step in range(_STEPS + 1 if surges else 0):
        then = working_copy(battle)
        for surge in reversed(surges):
            _wind_back(then, surge, step / _STEPS)
        filling = {surge.pipe: step / _STEPS for surge in surges if surge.fresh}
        shapes, tokens = picture.still(then, filling)
        crests = [
            shape for surge in surges if 0 < step < _STEPS for shape in _crest(battle, surge, step / _STEPS)
        ]
        yield replace(close, shapes=(*shapes, *crests), tokens=tokens)


def _crest(battle: Battle, surge: Surge, share: float) -> Iterator[Shape]:
    """Foam along the water's front, which bursts over the walls."""
    pipe, way = battle.sewer.pipes[surge.pipe], battle.flooded[surge.pipe]
    (x, y), length = pipe.heading, math.dist(pipe.start, pipe.end)
    front = shifted(pipe.start if way == 1 else pipe.end, (x, y), way * share * length)
    for grow, colour in ((0.16, battle.theme.colours.water), (0, _FOAM)):
        for aside, back, radius in _BUBBLES:
            at = shifted(shifted(front, (-y, x), aside), (x, y), -way * back)
            yield Disc(at, radius + grow, colour)


def _wind_back(battle: Battle, surge: Surge, share: float) -> None:
    """To when the water had run this share of the pipe. Those that it has reached ride on its front."""
    ranks = battle.tunnels.pipes[surge.pipe][:: battle.flooded[surge.pipe]]
    front, figures = share * len(ranks), {model.unit: list[Figure]() for model in surge.models}
    for number, (id, profile, start, end, lives) in enumerate(surge.models):
        at = start
        if start in ranks and end in ranks and ranks.index(start) < front:
            at = ranks[min(ranks.index(end), int(front))]
        if lives or share < 1:
            figures[id].append(Figure(number=number, profile=profile, wounds=1, at=at))
    for id, models in figures.items():
        battle.units[id].figures, battle.units[id].presence = models, Presence.FIELD
