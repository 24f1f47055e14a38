"""A board drawn and encoded, against Pillow's default PNG save of the same picture in RGB.

Also the memory taken by the pictures of 500 games, and by a replay of 400 scenes.

python -m tests.benchmarks.picture
"""

import io
import resource
import time
from dataclasses import replace
from statistics import mean

from PIL import Image

from bot.engine.copying import working_copy
from bot.present.presenter import presenter_for
from bot.render.picture import draw, paint
from bot.render.replay import animate
from bot.render.scene import Disc
from bot.simulate.playout import play_out
from tests.benchmarks.tables import REAL_SCENARIOS
from tests.render.scenes import bridge, sewer

UPLOAD_LIMIT = 10 << 20


def milliseconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return (time.process_time() - start) * 1000


def compare(name, scenes):
    """Each scene is drawn once, in order, so caches hold only what earlier ones left."""
    ours, theirs = [], []
    for scene in scenes:
        ours.append(milliseconds(draw, scene))
        theirs.append(milliseconds(paint(scene)[0].save, io.BytesIO(), "PNG"))
    verdict = "met" if mean(ours) <= mean(theirs) else "MISSED"
    print(
        f"{name:34} {mean(ours):5.1f} ms, {mean(len(draw(scene)) for scene in scenes[::5]) / 1000:.0f} kB;"
        f" Pillow {mean(theirs):5.1f} ms: {mean(ours) / mean(theirs):.2f} of its time, {verdict}."
        f" The first of {len(ours)} took {ours[0]:.0f} ms."
    )


def played(scenario, seed, most=60):
    """What the players see, at decisions spread over a game of random play."""
    presenter, seen = presenter_for(scenario), []
    play_out(scenario, seed, watch=lambda state, orders: seen.append((working_copy(state), orders)))
    return [presenter.scene(state, orders, "") for state, orders in seen[:: 1 + len(seen) // most]]


def peak():
    return f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB"


def main():
    for scenario in REAL_SCENARIOS:  # the first game on a map paints its terrain
        for seed, which in enumerate(("first", "second", "third"), 1):
            compare(f"The {which} game of {scenario}", played(scenario, seed))
    compare("Two huddles and ten spots", [bridge(seed) for seed in range(40)])
    compare("200 models a side", [sewer(seed) for seed in range(40)])
    print(f"Before the 500 games: {peak()}")
    for game in range(500):
        scene = bridge(game)
        draw(replace(scene, backdrop=(*scene.backdrop, Disc((game / 14, 3), 1, "#565c66"))))
    print(f"After 500 games, each on its own terrain: {peak()}")
    start = time.process_time()
    gif = animate([bridge(seed) for seed in range(400)], UPLOAD_LIMIT)
    print(
        f"Replay of 400 scenes: {Image.open(io.BytesIO(gif)).n_frames} frames, {len(gif) / 2**20:.1f} MB,"
        f" {time.process_time() - start:.1f} s, {peak()}"
    )


if __name__ == "__main__":
    main()
