"""An export file as it comes back: perhaps saved again by an editor, perhaps damaged, perhaps hostile."""

import json
import zlib
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from bot.decoding import decode, file_size
from bot.engine.names import tidy
from bot.record.format import FORMAT, Export, canonical, checksum, read_float
from bot.refusal import Refusal

_GZIP = b"\x1f\x8b"
_DEEPEST = 64
_MOST_FIELDS = 10_000  # of one object
# A parsed value takes far more memory than its text.
_BYTES_A_VALUE = 16
_NOT_AN_EXPORT = "That file is not a Sumpmaster export. Make one with /game export."


class Damaged(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"That export is damaged: {cause}. Export the game again, and leave the file as it is."
        )


@dataclass(frozen=True)
class Opened:
    export: Export
    checksum: str  # of what the file holds
    claimed: str  # what the file says that it is


def read(raw: bytes, most_bytes: int) -> Opened:
    """Only the form is checked here. `verify` checks the dice and the checksum."""
    if len(raw) <= most_bytes and raw.startswith(_GZIP):
        raw = _inflate(raw, most_bytes)
    if len(raw) > most_bytes:
        raise Refusal(f"That export is too big. The limit is {file_size(most_bytes)}, uncompressed.")
    fields = _parse(decode(raw), most_bytes // _BYTES_A_VALUE)
    _require_known_format(fields)
    claimed = fields.pop("checksum", None)
    if not isinstance(claimed, str):
        raise Damaged("it has no checksum")
    try:
        summed = checksum(canonical(fields))
    except ValueError:
        raise Damaged("it holds a number or a character that JSON cannot carry") from None
    try:
        return Opened(Export.model_validate_json(json.dumps(fields), strict=True), summed, claimed)
    except ValidationError as error:
        raise Damaged(first_fault(error)) from None


def first_fault(error: ValidationError) -> str:
    fault = error.errors(include_url=False, include_input=False)[0]
    place = ".".join(str(step)[:40] for step in fault["loc"])
    return tidy(f"{place}: {fault['msg']}" if place else fault["msg"])[:300]


def _inflate(raw: bytes, most_bytes: int) -> bytes:
    inflater = zlib.decompressobj(wbits=zlib.MAX_WBITS + 16)
    try:
        inflated = inflater.decompress(raw, most_bytes + 1)
    except zlib.error:
        raise Damaged("it cannot be uncompressed") from None
    if len(inflated) <= most_bytes and (inflater.unused_data or not inflater.eof):
        raise Damaged("the compressed file is cut short, or runs on")
    return inflated


def _parse(text: str, most_values: int) -> dict[str, Any]:
    if not text.lstrip().startswith("{"):
        raise Refusal(_NOT_AN_EXPORT)
    if text.count(",") + text.count("[") + text.count("{") > most_values:
        raise Refusal(f"That export is too big. The limit is {most_values:,} values.")
    too_deep = Damaged(f"it is nested more than {_DEEPEST} levels deep")
    try:
        fields: dict[str, Any] = json.loads(text, parse_float=read_float, object_pairs_hook=_each_once)
        if _depth(fields) > _DEEPEST:
            raise too_deep
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        raise Damaged(
            f"the JSON breaks off or goes wrong at line {error.lineno}, column {error.colno}"
        ) from None
    except ValueError:
        raise Damaged("it holds a number that is far too long") from None
    return fields


def _each_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Readers disagree on a repeated name, so a file could show one roll and verify another."""
    if len(pairs) > _MOST_FIELDS:
        raise Damaged(f"one of its objects has over {_MOST_FIELDS:,} fields")
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise Damaged(f"“{tidy(name[:40])}” is given twice in one place")
        fields[name] = value
    return fields


def _depth(box: dict[str, Any] | list[Any]) -> int:
    inside = box.values() if isinstance(box, dict) else box
    return 1 + max([_depth(value) for value in inside if isinstance(value, (dict, list))], default=0)


def _require_known_format(fields: dict[str, Any]) -> None:
    if "format" not in fields or not fields.keys() & {"scenario", "events"}:
        raise Refusal(_NOT_AN_EXPORT)
    format = fields["format"]
    if type(format) is not int or format < 1:
        raise Damaged("its format is not a whole number from 1 up")
    if format > FORMAT:
        raise Refusal(
            f"That export is in a newer format ({str(format)[:20]}) than this Sumpmaster reads ({FORMAT}). "
            "Upgrade Sumpmaster, or ask the bot's host to."
        )
