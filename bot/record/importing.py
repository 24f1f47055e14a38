"""An export turned back into a log and a position, once all of it has been checked."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.engine import Event, Order, State, Weight, game
from bot.record import reading, trial
from bot.record.format import Export, ExportedEvent, Who
from bot.record.reading import Damaged
from bot.record.verify import verify
from bot.refusal import Refusal
from bot.registry import OWN, SCENARIOS, rules_for
from bot.store.records import LogEntry, Person, Secret

MOST_BYTES = 10 * 2**20
MOST_EVENTS = 20_000
MOST_SNAPSHOT = 2**20


@dataclass(frozen=True)
class Arrival:
    export: Export
    entries: list[LogEntry]
    state: State
    orders: Sequence[Order]
    unverified: int  # rolls


def admit(raw: bytes, try_out: Callable[[str, str, int], None] = trial.try_apart) -> Arrival:
    opened = reading.read(raw, MOST_BYTES)
    export = opened.export
    if len(export.events) > MOST_EVENTS:
        raise Refusal(f"That export is too big. The limit is {MOST_EVENTS:,} events.")
    verdict = verify(opened)
    if (export.scenario == OWN) != (export.scenario_file is not None):
        raise Damaged("it has a scenario file that it should not have, or lacks one that it needs")
    if export.scenario not in (*SCENARIOS, OWN):
        raise Refusal(f"That is a game of {export.scenario}, which this bot lacks. Ask its host to upgrade.")
    if export.snapshot is None:
        raise Refusal("That game had not started, so there is nothing to play on. Begin one with /game new.")
    snapshot = json.dumps(export.snapshot.state, separators=(",", ":"), ensure_ascii=False)
    if len(snapshot) > MOST_SNAPSHOT:
        raise trial.Impossible("it is far bigger than any real game's")
    entries = [_entry(line) for line in export.events]
    try_out(export.scenario, snapshot, export.snapshot.format)
    rules = rules_for(export.scenario, export.scenario_file)
    if export.scenario_file is not None:
        rules.check_file()
    state = game.load(rules, snapshot, export.snapshot.format)
    finished = export.status == "finished"
    if state.mode is not export.mode or export.status == "lobby" or finished != bool(state.result):
        raise Damaged("its mode or status is not that of its position")
    orders = () if state.result else rules.legal(state)
    return Arrival(export, entries, state, orders, len(verdict.unverified))


def person_of(who: Who) -> Person:
    return Person.named(int(who.id), who.name)


def _entry(line: ExportedEvent) -> LogEntry:
    name = f"{line.by.name} " if line.by else ""
    if not line.text.startswith(name):
        raise Damaged(f"event {line.number} does not begin with the name of the person it is by")
    if any(luck.passed > luck.tries or not luck.tries for luck in line.luck):
        raise Damaged(f"event {line.number} has impossible figures for luck")
    fields = line.model_dump(exclude={"number", "kind", "by", "undone", "secret"})
    fields |= {"text": line.text.removeprefix(name), "weight": Weight[line.weight.upper()]}
    secret = line.secret
    return LogEntry(
        number=line.number,
        kind=line.kind,
        event=Event.model_validate(fields),
        by=person_of(line.by) if line.by else None,
        undone=line.undone,
        secret=Secret(hash=secret.hash, key=secret.key, revealed=bool(secret.key)) if secret else None,
    )
