"""SF-22: the same tunnels under other names."""

from collections.abc import Mapping
from functools import cache

import data
from bot.engine import Model

PLAIN_THEME = "sewer"


class Colours(Model):
    ground: str
    floor: str
    wall: str
    room: str
    obstacle: str
    water: str
    foam: str  # the trickle down a pipe that is not flooded


class Theme(Model):
    name: str
    flood: str  # what comes down the pipe
    obstacle: str
    colours: Colours
    around: str = "rock"  # the materials of the ground and of the pipes
    pipes: str = "brick"


@cache
def themes() -> Mapping[str, Theme]:
    return {key: Theme.model_validate(fields) for key, fields in data.load("sewer_fight/themes").items()}


def theme_of(key: str) -> Theme:
    """A game whose theme has since been removed goes on in the plain sewer."""
    return themes().get(key, themes()[PLAIN_THEME])
