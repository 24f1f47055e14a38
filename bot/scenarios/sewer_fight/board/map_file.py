"""Reading a server's own map. Whatever is wrong with it is refused with the place and the cause."""

from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bot.decoding import read_toml
from bot.engine.names import nearest, tidy
from bot.refusal import Refusal
from bot.scenarios.sewer_fight.board.map_checks import PIPE_COUNT, check_map
from bot.scenarios.sewer_fight.board.sewer_map import LARGEST_COORDINATE, MOST_PIPES, Sewer
from bot.validation import cause_of, main_fault

LARGEST_FILE = 20_000  # characters
_POINT_KEYS = ("from", "to", "at", "door", "manholes")
_KEYS = ("name", "pipes", "entries", "stations", "mirror", "room", "feeds", *_POINT_KEYS)
_SINGULAR = {"pipes": "pipe", "entries": "entry", "manholes": "manhole", "stations": "station"}
_COUNTS = {
    "pipes": PIPE_COUNT,
    "entries": "a map has exactly two entries, one for each side",
    "stations": "a map has exactly three station sites: the central one, then the mirrored pair",
    "manholes": "a map has eight manholes at most, written as [[x, y], [x, y]]",
}


def read_map(text: str) -> Sewer:
    if len(text) > LARGEST_FILE:
        raise Refusal(f"A map file holds {LARGEST_FILE:,} characters at most; this one has {len(text):,}.")
    fields = read_toml(text, "map")
    try:
        sewer = Sewer.model_validate(_tidied(fields))
    except RecursionError:
        raise Refusal(
            "The map has brackets nested far too deeply. Compare it with the example map."
        ) from None
    except ValidationError as error:
        raise Refusal(_worded(main_fault(error), fields)) from None
    check_map(sewer)
    return sewer


def _tidied(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _tidied(inner, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [_tidied(inner, key) for inner in value]
    if isinstance(value, str):
        return tidy(value).lower() if key == "room" else tidy(value)
    # Left alone, true would be read as the number 1.
    return str(value) if isinstance(value, bool) and key in _POINT_KEYS else value


def _worded(fault: ErrorDetails, fields: dict[str, Any]) -> str:
    path, kind = fault["loc"], fault["type"]
    keys = [tidy(part)[:30] for part in path if isinstance(part, str)]
    key, where = keys[-1] if keys else "", "The map"
    if (
        kind != "extra_forbidden"
        and key in _COUNTS
        and (len(path) == 1 or (len(path) == 2 and kind == "missing"))
    ):
        return f"Check “{key}”: {_COUNTS[key]}."
    if len(path) > 1 and isinstance(number := path[1], int):
        entry = fields[str(path[0])][number]
        name = entry.get("name") if isinstance(entry, dict) else None
        where = f"{_SINGULAR[keys[0]].capitalize()} {number + 1}"
        where += f" ({tidy(name)[:30]})" if isinstance(name, str) else ""
    if kind == "extra_forbidden":
        misplaced = key in _KEYS and len(path) > 1
        hint = f"Nearest: {nearest(key, _KEYS)[0]}."
        if misplaced:
            hint = "It belongs elsewhere; the map's own keys go above the first [[table]]."
        return f"{where} has a key “{key}” that I do not know there. {hint}"
    if kind == "missing" and isinstance(path[-1], str):
        return f"{where} has no “{key}”. Add it."
    if key in (*_POINT_KEYS, "start", "end"):
        return f"{where}: “{key}” takes [x, y], two whole numbers of inches from 0 to {LARGEST_COORDINATE}."
    if key == "feeds":
        return (
            f'{where}: “feeds” takes a list of up to {MOST_PIPES} pipes\' names, such as ["Main", "Shaft"].'
        )
    if key in _COUNTS:
        return f"{where} should be a table of keys and values. Compare it with the example map."
    return f"{where}, “{key}”: {cause_of(fault)}."
