import io
import math
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.render import backdrop, pen, terrain
from bot.render.frame import Frame
from bot.render.layout import lay_out
from bot.render.lettering import fit, length, printable
from bot.render.picture import draw
from bot.render.scene import Area, Disc, Line, Mark, Pattern, Scene, Spot, Text, Token
from tests.render.scenes import block, bridge, sewer

EMPTY = Scene(40, 40, "An empty board", ground="#304050")  # 20 pixels to the inch


def opened(scene):
    picture = Image.open(io.BytesIO(draw(scene)))
    assert (picture.format, picture.width) == ("PNG", 800)
    return picture.convert("RGB")


def on_a_grey_phone(scene):
    """The map alone, since a key would give the difference away."""
    return opened(scene).crop((0, 0, 800, 800)).convert("L").reduce(2)


def plainly_different(first, second, pixels=12):
    return sum(ImageChops.difference(first, second).histogram()[40:]) >= pixels


def forget():
    for cache in (backdrop._packed.cache, pen._sprites, terrain._cached_layers.cache):
        cache.clear()


def test_shapes_lie_where_their_inches_say_and_keep_their_colours():
    picture = opened(
        replace(
            EMPTY,
            backdrop=(Area(block(0, 10, 39, 20), "#1f4a2c"),),
            shapes=(Disc((30, 15), 2, "#7a6a50"), Line(((5, 30), (15, 30)), "#ff00ff", "bold")),
        )
    )
    for (x, y), colour in {
        (5, 9.8): "304050",
        (5, 10.2): "1f4a2c",
        (31.8, 15): "7a6a50",
        (32.2, 15): "1f4a2c",
        (10, 30): "ff00ff",
    }.items():
        assert bytes(picture.getpixel((20 * x, 20 * y))).hex() == colour


def test_an_arrow_shows_over_a_crowd_and_stops_at_its_targets_rim():
    crowd = tuple(Token((x, 20), 0, "", radius=1) for x in range(10, 22, 2))
    arrow = Line(((10, 20), (20, 20)), "#ff00ff", "bold", arrow=True)
    picture = opened(replace(EMPTY, tokens=crowd, shapes=(arrow,)))
    on_arrow = [picture.getpixel((20 * x, 400)) == (255, 0, 255) for x in (10.5, 14, 18.3, 19.5)]
    assert on_arrow == [False, True, True, False]


def test_sides_differ_in_lightness():
    light, dark = (on_a_grey_phone(replace(EMPTY, tokens=(Token((20, 20), side, ""),))) for side in (0, 1))
    assert light.getpixel((200, 200)) - dark.getpixel((200, 200)) > 150


@pytest.mark.parametrize("side", [0, 1])
def test_marks_and_facings_differ_without_colour_at_400_pixels(side):
    token = Token((20, 20), side, "A1")
    tokens = [token, *(replace(token, marks=frozenset([mark])) for mark in Mark)]
    tokens += [replace(token, facing=facing) for facing in range(0, 360, 45)]
    pictures = [on_a_grey_phone(replace(EMPTY, tokens=(each,))) for each in tokens]
    assert all(plainly_different(*pair) for pair in combinations(pictures, 2))


def test_patterns_and_risky_spots_differ_without_colour_at_400_pixels():
    scenes = [
        replace(EMPTY, shapes=(Disc((20, 20), 3, "#202830", None, each, "#c0c0c0"),)) for each in Pattern
    ]
    scenes += [replace(EMPTY, spots=(Spot((20, 20), "1", risky),)) for risky in (False, True)]
    assert all(plainly_different(*pair) for pair in combinations(map(on_a_grey_phone, scenes), 2))


@pytest.mark.parametrize(
    "scene", [*(bridge(seed, 3 + seed % 6) for seed in range(25)), sewer(1), sewer(2, 50)]
)
def test_in_a_crowd_every_label_is_whole_and_covers_nothing(scene):
    frame = Frame.of(scene)
    layout = lay_out(scene, frame)
    named = [token for token in scene.tokens if len(token.label) > 3] + list(scene.spots)
    assert sorted(map(repr, named)) == sorted(repr(label.of) for label in layout.labels)
    for first, second in combinations(layout.labels + layout.captions, 2):
        assert not first.box.among([second.box], 0)
    for label in layout.labels:
        assert min(label.box) >= 0
        assert label.box.right <= frame.size[0]
        assert label.box.bottom <= frame.size[1]
        assert not label.box.among((base.box for base in layout.bases), 0)
        origin = label.leader.start if label.leader else label.box.centre
        assert math.dist(origin, frame.pixel(label.of.at)) < 14


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Железные Псы Ωμέγα Żółć", "Железные Псы Ωμέγα Żółć"),
        ("𝐒𝐮𝐦𝐩\n\tRats 🐀\u202e", "Sump Rats"),
        ("A: 鉄の 犬", "A: …"),
    ],
)
def test_no_name_shows_a_missing_glyph(typed, shown):
    assert printable(typed) == shown


def test_long_text_is_cut_to_fit():
    line = fit("W" * 5000, 22, 300)
    assert line.endswith("…")
    assert 250 < length(line, 22) <= 300


def odd_scene(rng):
    def point():
        return rng.choice([(0, 0), (5, 5), (rng.uniform(-30, 90), rng.uniform(-30, 90))])

    def points():
        return tuple(point() for _ in range(rng.randrange(5)))

    def words():
        return rng.choice(["", " ", "A1", "🐀", "鉄の犬", "W" * 300, "a\nb\0"])

    def shapes():
        colour = f"#{rng.getrandbits(24):06x}"
        paint = (rng.choice([colour, None]), rng.choice([colour, None]), rng.choice(list(Pattern)))
        return (
            Area(points(), *paint),
            Disc(point(), rng.choice([0, 0.01, 3, 100]), *paint),
            Line(points(), colour, dashed=rng.random() < 0.5, arrow=rng.random() < 0.5),
            Text(point(), words(), colour, plate=paint[0]),
        )

    tokens = tuple(
        Token(point(), rng.randrange(2), words(), rng.choice([0, 0.5, 40]), rng.choice([None, -725.5]), marks)
        for marks in (frozenset(), frozenset(Mark), frozenset(rng.sample(list(Mark), 2)))
    )
    spots = tuple(Spot(point(), words(), rng.random() < 0.5) for _ in range(2))
    size = rng.choices([1, 36, 48, 500], k=2)
    return Scene(
        *size,
        "",
        words(),
        "#111111",
        shapes(),
        shapes(),
        tokens,
        spots,
        rng.random() < 0.5,
        (words(), words()),
    )


@pytest.mark.parametrize("seed", range(20))
def test_odd_scenes_are_drawn(seed):
    picture = opened(odd_scene(random.Random(seed)))
    assert picture.height < 1700
    assert ImageStat.Stat(picture.convert("L")).stddev[0] > 1


def test_neither_caches_nor_threads_change_a_picture():
    scenes = [bridge(1), sewer(1, 50), bridge(2)]
    alone = []
    for scene in scenes:
        forget()
        alone.append(draw(scene))
    forget()
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(draw, scenes * 4)) == alone * 4


@pytest.mark.parametrize(
    "in_the_way",
    [
        {"tokens": tuple(Token((x, y), 0, "") for x in range(14, 27) for y in range(14, 27))},
        {"shapes": (Line(((20, 10), (20, 30)), "#ffffff", arrow=True),)},
    ],
)
def test_a_sign_whose_place_is_taken_moves_and_points_back(in_the_way):
    sign = Text((20, 20), "St 1 locked", plate="#000000", names=(12, 20))
    assert lay_out(replace(EMPTY, shapes=(sign,)), Frame.of(EMPTY)).captions
    layout = lay_out(replace(EMPTY, backdrop=(sign,), **in_the_way), Frame.of(EMPTY))
    [moved] = layout.labels
    assert moved.leader.start == Frame.of(EMPTY).pixel_on_board(sign.names) and not layout.captions
    assert not moved.box.among([base.box for base in layout.bases], 0)
