import io
import math
import random
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image

from bot.render.frame import Frame
from bot.render.layout import lay_out
from bot.render.picture import draw
from bot.render.scene import (
    Area,
    Grid,
    Line,
    Mark,
    Material,
    Prop,
    Purpose,
    Role,
    Scene,
    Spot,
    Stroke,
    Text,
    Thing,
    Token,
)
from tests.render.scenes import block
from tests.render.test_picture import EMPTY, on_a_grey_phone, plainly_different

BOARD = Scene(36, 48, "A board", "A title", ruler=True, sides=("Rats", "Vipers"))


def laid_out(scene):
    return lay_out(scene, Frame.of(scene))


@pytest.mark.parametrize("seed", range(40))
def test_the_camera_shows_all_that_is_wanted_and_is_no_taller_than_wide(seed):
    rng = random.Random(seed)
    spread, (x, y) = rng.choice([1, 6, 15, 60]), (rng.uniform(0, 36), rng.uniform(0, 48))
    points = [(min(36, x + rng.uniform(0, spread)), max(0, y - rng.uniform(0, spread))) for _ in range(4)]
    others = tuple(Token((rng.uniform(0, 36), rng.uniform(0, 48)), 1, f"B{n}") for n in range(5))
    ghost = Token(points[3], 0, "A1", ghost=True)
    frame = Frame.of(
        replace(BOARD, focus=tuple(points[:2]), spots=(Spot(points[2], "1"),), tokens=(ghost, *others))
    )
    left, top, right, bottom = frame.view
    assert all(left <= x <= right and top <= y <= bottom for x, y in map(frame.pixel_on_board, points))
    assert bottom < 800 and (spread > 6 or frame.scale >= 35)


def test_only_a_close_up_has_an_inset_and_it_covers_no_piece():
    corners = tuple(Token((x, y), 0, "A1") for x, y in ((26, 30), (26, 18), (10, 30)))
    assert laid_out(replace(BOARD, tokens=corners)).inset is None
    close = laid_out(replace(BOARD, tokens=corners, focus=tuple(token.at for token in corners)))
    assert len(close.bases) == 3 and not close.inset.among([base.box for base in close.bases], 0)


def test_a_heart_leaves_out_the_empty_ends_of_a_board():
    whole, cut = (Image.open(io.BytesIO(draw(replace(BOARD, heart=heart)))) for heart in (None, (18, 30)))
    assert cut.width == whole.width and cut.height < whole.height * 0.6


def test_a_grid_is_close_enough_to_read_however_far_the_enemy_is():
    grid = Grid((3, 3), 1, tuple("ABCDEFGHJ"), tuple("123456789"), frozenset({(0, 0)}))
    scene = replace(BOARD, grid=grid, focus=((7, 7), (30, 45)))
    assert Frame.of(scene).scale >= 28 and len(laid_out(scene).guides) == 18


@pytest.mark.parametrize("focus", [(), ((18, 19),)])
def test_sixteen_fighters_in_base_contact_each_show_their_id(focus):
    marks = frozenset({Mark.READY, Mark.LOCKED})
    crowd = tuple(
        Token(
            (15.5 + n % 6, 18.5 + n // 6), n % 2, f"{'AB'[n % 2]}{n // 2}", marks=marks, role=Role(1 + n % 4)
        )
        for n in range(16)
    )
    layout = laid_out(replace(BOARD, tokens=crowd, focus=focus))
    assert len(layout.bases) == 16 and all(base.radius >= 19 for base in layout.bases) and not layout.labels
    assert all(
        math.dist(a[1:3], b[1:3]) > 0.95 * (a.radius + b.radius) for a, b in combinations(layout.bases, 2)
    )
    gaps = [
        math.dist(box.centre, base[1:3]) - badge.width / 2
        for badge, box in layout.badges
        for base in layout.bases
    ]
    assert min(gaps) > 8


def mob(id, west, models=9):
    places = [(west + n // 3, 10 + n % 3) for n in range(models)]
    return [
        Token(at, 1, id * (n == 5), 0.48, unit=id, count=models * (n == 5)) for n, at in enumerate(places)
    ]


def test_units_that_touch_differ_and_stragglers_are_named():
    straggler = Token((25, 11), 1, "", 0.48, unit="B1")
    layout = laid_out(replace(EMPTY, tokens=(*mob("B1", 10), *mob("B4", 13), straggler)))
    first, second = (tray.getpixel((tray.width // 2, tray.height // 2)) for tray, _ in layout.trays)
    assert first != second
    assert sorted((base.token.label, base.token.at[0]) for base in layout.bases if base.token.label) == [
        ("B1", 11),
        ("B1", 25),
        ("B4", 14),
    ]
    assert len(layout.guides) == 2
    assert not any(box.among([base.box for base in layout.bases], 0) for _, box in layout.guides)


def test_a_name_keeps_off_a_door_and_is_left_out_if_it_has_no_room():
    door = Line(((18, 20), (22, 20)), stroke=Stroke.DOOR_SHUT)
    name = Text((20, 20), "Main", elsewhere=((20, 30),))
    [caption] = laid_out(replace(EMPTY, shapes=(door, name))).captions
    assert caption.box.centre == pytest.approx((400, 600), abs=1)
    assert not laid_out(replace(EMPTY, shapes=(door, name), tokens=(Token((20, 30), 0, "A1"),))).captions


def floor(material, **more):
    return {"backdrop": (Area(block(17, 17, 23, 20), None, material=material, **more),)}


@pytest.mark.parametrize(
    "kinds",
    [
        [{"tokens": (Token((20, 20), 0, "A1", role=role),)} for role in Role],
        [{"tokens": (Token((20, 20), 1, "B1", height=height),)} for height in (0, 3, 6)],
        [floor(Material.GRATING, height=height) for height in (0, 3, 4, 8)],
        [floor(Material.WATER, flow=flow) for flow in (0, 90, 180, 270)],
        [
            floor(each)
            for each in (
                Material.BARRICADE,
                Material.CRATES,
                Material.MACHINE,
                Material.RUBBLE,
                Material.ACID,
            )
        ],
        [{"shapes": (Line(((15, 20), (20, 20)), stroke=stroke),)} for stroke in Stroke],
        [{"shapes": (Prop((20, 20), thing, 1),)} for thing in Thing],
        [{"spots": (Spot((20, 20), "1", purpose=purpose),)} for purpose in Purpose],
    ],
    ids=["roles", "tokens' heights", "floors' heights", "flows", "terrain", "lines", "things", "spots"],
)
def test_what_differs_looks_different_without_colour_at_400_pixels(kinds):
    pictures = [on_a_grey_phone(replace(EMPTY, **kind)) for kind in kinds]
    assert all(plainly_different(*pair, pixels=8) for pair in combinations(pictures, 2))


@pytest.mark.parametrize("seed", range(4))
def test_every_material_is_drawn_whatever_its_shape(seed):
    rng = random.Random(seed)

    def points():
        return tuple((rng.uniform(-5, 15), rng.uniform(-5, 15)) for _ in range(rng.randrange(6)))

    areas = tuple(
        Area(points(), None, material=each, height=rng.choice([-1, 0, 3]), flow=rng.choice([None, 33]))
        for each in Material
    )
    lines = tuple(Line(points(), stroke=stroke) for stroke in Stroke)
    scene = replace(BOARD, backdrop=areas[::2], shapes=(*areas[1::2], *lines), focus=((5, 5),))
    assert len(Image.open(io.BytesIO(draw(scene))).getcolors()) > 30
