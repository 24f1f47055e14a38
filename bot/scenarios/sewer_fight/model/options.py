"""A game's options, which are fixed when it starts."""

from collections.abc import Mapping
from typing import Literal

from bot.engine import YES_NO, Mode, Model, Option
from bot.engine.names import fold, tidy
from bot.engine.options import whole_number
from bot.refusal import Refusal
from bot.scenarios.sewer_fight.board.maps import read_pipe_names, shipped
from bot.scenarios.sewer_fight.model.themes import PLAIN_THEME, themes

LONGEST_OBJECTIVE = 200
LOWEST_LIMIT = 50  # points
VICTORIES = {
    "breakthrough": "Breakthrough",
    "stations": "Stations",
    "annihilation": "Annihilation",
    "referee": "The referee decides",
}
_SWITCHES = ("feeds_all", "quarter_checks", "shooting_pins", "no_escape")


class GameOptions(Model):
    """The options that still matter once the sewer is laid out."""

    points: int
    theme: str = PLAIN_THEME
    victory: Literal["breakthrough", "stations", "annihilation", "referee"] = "breakthrough"
    objective: str = ""
    feeds_all: bool = False  # a new game has it on; one saved without it keeps its map's feeds
    quarter_checks: bool = False
    shooting_pins: bool = False
    no_escape: bool = False

    @classmethod
    def of(cls, chosen: Mapping[str, str], points: int) -> "GameOptions":
        switches = {key: chosen[key.replace("_", "-")] == "yes" for key in _SWITCHES}
        words = {key: chosen[key] for key in ("theme", "victory", "objective")}
        return cls.model_validate({"points": points, **words, **switches})


def _points(typed: str) -> str:
    if fold(typed) == "auto":
        return "auto"
    return str(whole_number(typed, "The points limit", LOWEST_LIMIT, 100_000))


def _objective(typed: str) -> str:
    if len(text := tidy(typed)) > LONGEST_OBJECTIVE:
        raise Refusal(f"An objective takes {LONGEST_OBJECTIVE} characters at most. Shorten it.")
    return "" if fold(text) == "none" else text


def game_options(mode: Mode) -> list[Option]:
    limits = {"auto": "the larger army's", **{limit: limit for limit in ("500", "750", "1000", "1500")}}
    own_pipes = Option(
        "pipes",
        "Your own pipes",
        "",
        {"": "none"},
        read_pipe_names,
        "Such as: North, Main*, South. Stars mark the stations. The entries are in the first and last.",
        drawn=True,
    )
    return [
        Option("points", "Points limit", "auto", limits, _points, "The stations share it (SF-16)."),
        Option(
            "map",
            "Map",
            "crossflow",
            {key: sewer.name for key, sewer in shipped().items()},
            varies=tuple(shipped()),
        ),
        *([own_pipes] if mode is Mode.TABLE else []),
        Option(
            "theme",
            "Theme",
            PLAIN_THEME,
            {key: theme.name for key, theme in themes().items()},
            help="Changes the look and the words, never a number (SF-22).",
            varies=tuple(themes()),
        ),
        Option(
            "victory",
            "Victory",
            "breakthrough",
            VICTORIES,
            help="A breakthrough falls back on the stations if nobody gets through (SF-2).",
            varies=tuple(victory for victory in VICTORIES if victory != "referee"),
        ),
        Option(
            "objective",
            "Referee's objective",
            "",
            {"": "none"},
            _objective,
            "What wins, if the referee decides.",
        ),
        Option(
            "obstacles",
            "Obstacles",
            "d3",
            {"d3": "D3 in each pipe", "none": "none"},
            help="Cover and difficult terrain (SF-3).",
        ),
        Option(
            "stations",
            "Stations",
            "d3",
            {"d3": "D3", **{n: n for n in "0123"}},
            help="Rooms that flood the pipes and score points (SF-8).",
        ),
        Option(
            "feeds-all",
            "Every station feeds every pipe",
            "yes",
            YES_NO,
            help="No is a house rule: each floods only the pipes that its map names (SF-10).",
        ),
        Option(
            "quarter-checks",
            "Flood checks start at exactly 25%",
            "no",
            YES_NO,
            help="Otherwise it takes more than 25% (SF-15).",
        ),
        Option(
            "shooting-pins",
            "Shooting losses pin too",
            "no",
            YES_NO,
            help="A failed check then pins, in place of a fall back (SF-15).",
        ),
        Option(
            "no-escape",
            "No falling back after a shot into a charge",
            "no",
            YES_NO,
            help="The strict reading of the last sentence of SF-7.",
        ),
    ]
