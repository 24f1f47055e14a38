"""A flood as a short animation: the water runs down its pipe, and carries off those in it."""

from collections.abc import Iterator
from dataclasses import replace

from bot.engine.copying import working_copy
from bot.render.lettering import or_else
from bot.render.scene import Scene
from bot.scenarios.sewer_fight.model.state import Battle, Surge
from bot.scenarios.sewer_fight.present import picture
from bot.systems.wh40k.model.units import Figure, Presence

RULES = frozenset({"SF-11", "SF-13"})
_STEPS = 5


def frames(battle: Battle, scene: Scene) -> Iterator[Scene]:
    surges = [surge for surge in battle.surges if surge.pipe in battle.flooded]
    names = " and ".join(dict.fromkeys(battle.pipe_name(surge.pipe) for surge in surges))
    title = f"{battle.theme.flood.capitalize()} floods {or_else(names, 'a pipe')}!"
    for step in range(_STEPS + 1 if surges else 0):
        then = working_copy(battle)
        for surge in reversed(surges):
            _wind_back(then, surge, step / _STEPS)
        filling = {surge.pipe: step / _STEPS for surge in surges if surge.fresh}
        shapes, tokens = picture.still(then, filling)
        yield replace(scene, title=title, shapes=shapes, tokens=tokens)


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
