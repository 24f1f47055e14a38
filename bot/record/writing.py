"""A game as an export file. Only what anyone may see is copied in."""

import gzip
import json
from collections.abc import Sequence
from typing import Any

from bot.record.format import FORMAT, Export, ExportedEvent, canonical, checksum, read_float
from bot.refusal import Refusal
from bot.store.games import Snapshot
from bot.store.records import Game, LogEntry, Person


def export_of(game: Game, entries: Sequence[LogEntry], snapshot: Snapshot | None) -> Export:
    # A published seed lets anyone work out a secret roll's faces, so a game that is over lists them.
    opened = {place for place, seed in enumerate(game.seeds) if seed.published and not game.is_open}
    return Export.model_validate(
        {
            "format": FORMAT,
            "scenario": game.scenario,
            "scenario_file": game.scenario_file,
            "mode": game.mode,
            "status": game.status.value,
            "options": game.options,
            "map_name": game.own_map_name,
            "referee": _who(game.referee),
            "seats": [
                {"player": _who(seat.player), "bot": seat.bot and seat.bot.value, "roster": seat.roster_name}
                for seat in game.seats
            ],
            "waiting": game.waiting,
            "seeds": [{"hash": s.hash, "secret": s.secret if s.published else None} for s in game.seeds],
            "rolls": game.counter,
            "events": [
                line_of(entry, opened=bool(entry.event.roll and entry.event.roll.seed in opened))
                for entry in entries
            ],
            "snapshot": snapshot and {"format": snapshot.format, "state": json.loads(snapshot.unpack())},
        }
    )


def line_of(entry: LogEntry, *, opened: bool = False) -> ExportedEvent:
    event, secret = entry.public(), entry.secret
    if secret and opened:
        event = event.model_copy(update={"dice": entry.event.dice, "roll": entry.event.roll})
    return ExportedEvent.model_validate(
        {
            **event.model_dump(exclude={"story"}),
            "number": entry.number,
            "kind": entry.kind,
            "weight": event.weight.name.lower(),
            "by": _who(entry.by),
            "undone": entry.undone,
            "secret": secret and {"hash": secret.hash, "key": secret.key if secret.revealed else None},
        }
    )


def _who(person: Person | None) -> dict[str, str] | None:
    return {"id": str(person.id), "name": person.name} if person else None


def write(export: Export) -> bytes:
    """UTF-8 JSON with one event to a line, so that it can be read and compared by eye."""
    fields = json.loads(export.model_dump_json(exclude_defaults=True), parse_float=read_float)
    fields["checksum"] = checksum(canonical(fields))
    texts = {name: _compact(value) for name, value in fields.items() if name != "events"}
    texts["events"] = "[\n" + ",\n".join(map(_compact, fields["events"])) + "\n]"
    return ("{\n" + ",\n".join(f'"{name}":{texts[name]}' for name in fields) + "\n}\n").encode()


def _compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def fitted(written: bytes, limit: int) -> tuple[bytes, str]:
    """The file within `limit` bytes, and its name's ending."""
    if len(written) <= limit:
        return written, ".json"
    packed = gzip.compress(written, mtime=0)
    if len(packed) > limit:
        raise Refusal(
            "This game's log is too long for Discord's upload limit, even compressed. "
            "Read it with /game log, or ask the bot's host for a backup."
        )
    return packed, ".json.gz"
