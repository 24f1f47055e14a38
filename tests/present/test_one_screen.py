"""The picture, the prompt and the controls fit a phone together. Sizes are the demo's, at 400 by 800."""

import random
from textwrap import wrap

import pytest

from bot.opponent import Level
from bot.present.panels import Button, Menu, Page, actions
from bot.present.presenter import presenter_for
from bot.simulate.playout import play_out

SCREEN, PICTURE, WIDTH = 646, 312, 312
LINE, LETTERS, MENU, BUTTONS = 22, 40, 46, 40


def height(panel, page):
    """Between two people, whose main page has a second row of standard buttons."""
    lines = 1 + sum(len(wrap(line, LETTERS)) for line in panel.prompt)
    menus = sum(bool(part.choices) for part in panel.controls if isinstance(part, Menu))
    rows, used = 1 if page else 2, WIDTH
    for wide in (25 + 7 * len(part.label) for part in panel.controls if isinstance(part, Button)):
        rows, used = (rows + 1, wide) if used + 8 + wide > WIDTH else (rows, used + 8 + wide)
    return PICTURE + LINE * lines + MENU * menus + BUTTONS * rows


@pytest.mark.parametrize("scenario", ["toll-bridge", "sewer-fight"])
def test_nearly_every_page_of_a_game_fits(scenario):
    presenter, rng, seen = presenter_for(scenario), random.Random(1), []

    def look(state, orders):
        page = ""
        for _ in range(4 if rng.random() < 0.15 else 1):
            panel = presenter.panel(state, orders, page)
            seen.append((height(panel, page), page, panel.prompt))
            if not (pages := [each.name for each in actions(panel) if isinstance(each, Page)]):
                break
            page = rng.choice(pages)

    play_out(scenario, 1, (Level.NORMAL, Level.NORMAL), watch=look)
    too_tall = [each for each in seen if each[0] > SCREEN]
    assert len(seen) > 50 and len(too_tall) <= 0.05 * len(seen), too_tall
