"""What pydantic finds wrong with a file that someone wrote, in their words."""

from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

_LIST, _TABLE = "it should be a list, in square brackets", "it should be a table of names and values"
_WHOLE = "it should be a whole number"
_NUMBER = "it should be a number"
_TRUE_OR_FALSE = "it should be true or false"
# By pydantic's type of error. Braces take its details.
_CAUSES = {
    "extra_forbidden": "there is no such setting here",
    "missing": "this is missing",
    "int_type": f"{_WHOLE}, without quotation marks",
    "float_type": f"{_NUMBER}, without quotation marks",
    "string_type": "it should be text, in quotation marks",
    "string_too_short": "it should not be empty",
    "string_too_long": "it should have at most {max_length} characters",
    "too_short": "it should hold at least {min_length}",
    "too_long": "it should hold at most {max_length}",
    "float_parsing": _NUMBER,
    **dict.fromkeys(("int_parsing", "int_from_float"), _WHOLE),
    **dict.fromkeys(("bool_type", "bool_parsing"), _TRUE_OR_FALSE),
    **dict.fromkeys(("tuple_type", "list_type"), _LIST),
    **dict.fromkeys(("model_type", "dict_type"), _TABLE),
}


def main_fault(error: ValidationError) -> ErrorDetails:
    """The first, unless a key is misspelt: that also leaves one missing, and says more."""
    return min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")


def cause_of(fault: ErrorDetails) -> str:
    cause = _CAUSES.get(fault["type"], "").format_map(fault.get("ctx", {}))
    if cause == _LIST and any(isinstance(step, int) for step in fault["loc"][-1:]):
        return "it should be a list within the list, as in [[6, 30]]"
    return cause or fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")


def place_and_cause(error: ValidationError, written: Any) -> tuple[str, str]:
    """The place is such as "features 2 (zone), size". `written` is what was validated."""
    fault = main_fault(error)
    path, steps = fault["loc"], list[str]()
    # Pydantic's own steps, which the file does not have, are left out.
    for number, step in enumerate(path, 1):
        if isinstance(step, int) and isinstance(written, list) and step < len(written):
            written = written[step]
            name = isinstance(written, dict) and (written.get("name") or written.get("kind"))
            steps[-1] += f" {step + 1}" + (f" ({str(name)[:24]})" if name else "")
        elif isinstance(step, str) and isinstance(written, dict) and (step in written or number == len(path)):
            written = written.get(step)
            steps.append(step[:40])
    cause = cause_of(fault)
    if fault["type"] == "extra_forbidden":
        lacking = (each["loc"] for each in error.errors() if each["type"] == "missing")
        siblings = [str(key[-1]) for key in lacking if key[:-1] == path[:-1]]
        meant = get_close_matches(str(path[-1]), siblings, n=1, cutoff=0)
        cause += "".join(f", and “{key}” is missing" for key in meant)
    return ", ".join(steps), cause
