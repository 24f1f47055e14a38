"""Recomputing an export's dice from its seeds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

from bot.dice.fair import faces_from, fingerprint, roll_key, rolls_digest
from bot.dice.sources import Roll
from bot.engine.names import tidy
from bot.record.format import Export, ExportedEvent, Inputs
from bot.record.reading import Opened
from bot.refusal import Refusal
from bot.registry import rules_for

_MOST_FACES = 20


class Mismatch(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(f"This export does not match its record. {cause}")


@dataclass
class Verdict:
    """Of a file with no mismatch. Each roll is counted once, by its counter."""

    seeds: list[bytes | None]
    verified: int = 0
    by_key: list[int] = field(default_factory=list)  # revealed secret rolls under an unpublished seed
    unverified: list[int] = field(default_factory=list)


def verify(opened: Opened, published_since: Sequence[bytes] = ()) -> Verdict:
    """Raise a Mismatch that names the first thing wrong. Rolls come first, as they matter most."""
    export = opened.export
    verdict = Verdict(_seeds(export, published_since))
    rolled = [(line, line.roll) for line in export.events if line.roll]
    due = seed = 0
    for line in export.events:
        if line.roll is None:
            if line.dice or line.secret:
                raise Mismatch(f"Roll {due}, {_named(line)}, was changed: its dice come from no roll.")
            continue
        if line.roll.counter != due:
            raise Mismatch(_out_of_turn(line, line.roll.counter, due, rolled))
        if not seed <= line.roll.seed < len(export.seeds):
            raise Mismatch(f"Roll {due}, {_named(line)}, was changed: it names a seed that was not in use.")
        _check(line, line.roll, verdict)
        due, seed = due + 1, line.roll.seed
    if due < export.rolls:
        raise Mismatch(f"Roll {due} was dropped: the game made {export.rolls} rolls, and the file has {due}.")
    if due > export.rolls:
        raise Mismatch(f"Roll {export.rolls} was added: the game made only {export.rolls} rolls.")
    for place, line in enumerate(export.events):
        if line.number != place:
            raise Mismatch(f"Event {place} was dropped or moved: {_named(line)} stands in its place.")
    if opened.checksum != opened.claimed:
        raise Mismatch("Something in it was changed after it was exported: its checksum is wrong.")
    return verdict


def _seeds(export: Export, published_since: Sequence[bytes]) -> list[bytes | None]:
    given = {fingerprint(secret): secret for secret in published_since}
    if strays := given.keys() - {seed.hash for seed in export.seeds}:
        raise Refusal(
            f"The seed {given[min(strays)].hex()} is not one of this game's. Check that it is whole."
        )
    known = []
    for place, seed in enumerate(export.seeds):
        secret = bytes.fromhex(seed.secret) if seed.secret else given.get(seed.hash)
        if secret and fingerprint(secret) != seed.hash:
            raise Mismatch(f"Seed {place} was changed: it does not have the hash {seed.hash}.")
        known.append(secret)
    if export.status in ("finished", "abandoned") and export.seeds[-1].secret is None:
        raise Mismatch("Its last seed was removed: a game that is over has published it.")
    return known


def _out_of_turn(
    line: ExportedEvent, counter: int, due: int, rolled: Sequence[tuple[ExportedEvent, Inputs]]
) -> str:
    if counter < due:
        return f"Roll {counter} is there twice, the second time as {_named(line)}."
    if moved := next((later for later, roll in rolled if roll.counter == due), None):
        return f"Roll {due}, {_named(moved)}, was reordered: it comes after roll {counter}."
    return f"Roll {due} was dropped: the next in the file is roll {counter}, {_named(line)}."


def _check(line: ExportedEvent, roll: Inputs, verdict: Verdict) -> None:
    def changed(how: str) -> Mismatch:
        return Mismatch(f"Roll {roll.counter}, {_named(line)}, was changed: {how}.")

    seed, secret = verdict.seeds[roll.seed], line.secret
    shown = bytes.fromhex(secret.key) if secret and secret.key else None
    key = roll_key(seed, roll.counter, roll.interaction) if seed else shown
    if secret and any(fingerprint(each) != secret.hash for each in (key, shown) if each):
        raise changed("its key does not have the hash that was posted")
    if not roll.sizes and (secret is None or shown):
        raise changed("it has no dice")
    if key and (faces := faces_from(key, roll.sizes)) != list(line.dice):
        raise changed(_difference(line.dice, faces))
    if len(line.dice) != len(roll.sizes) or any(
        not 1 <= face <= sides for face, sides in zip(line.dice, roll.sizes, strict=True)
    ):
        raise changed(f"its dice cannot show {_faces(line.dice)}")
    if not key or not roll.sizes:
        verdict.unverified.append(roll.counter)
    elif seed:
        verdict.verified += 1
    else:
        verdict.by_key.append(roll.counter)


def _difference(shown: Sequence[int], due: Sequence[int]) -> str:
    pairs = enumerate(zip(shown, due, strict=False))
    first = next((place for place, (one, other) in pairs if one != other), min(len(shown), len(due)))
    start = first if first >= _MOST_FACES else 0
    since = f"from die {start + 1} on, " if start else ""
    return f"{since}the file shows {_faces(shown[start:])}, but the key gives {_faces(due[start:])}"


def _faces(faces: Sequence[int]) -> str:
    return str(list(faces[:_MOST_FACES])) + ("…" if len(faces) > _MOST_FACES else "")


def _named(line: ExportedEvent) -> str:
    text = tidy(line.text[:200])
    rule = f", {line.rule}" if line.rule else ""
    return f"event {line.number} (round {line.round}{rule}: “{text[:60]}{'…' * (len(text) > 60)}”)"


def digests(export: Export) -> dict[int, str]:
    """What was posted with each published seed: the digest of the rolls up to then, by their number."""
    every = [(Roll(**line.roll.model_dump()), line.dice) for line in export.events if line.roll]
    found = {}
    for place, seed in enumerate(export.seeds):
        rolled = [(roll, faces) for roll, faces in every if roll.seed <= place]
        # Once a game has been reopened, its export hides the faces of secret rolls that the digest covered.
        hidden = any(not roll.sizes for roll, _ in rolled)
        if seed.secret and (place == len(export.seeds) - 1 or not hidden):
            found[len(rolled)] = rolls_digest(rolled)
    return found


def describe(opened: Opened, verdict: Verdict) -> Iterator[str]:
    export = opened.export
    yield f"{_scenario_of(export)}, {export.status}. Events: {len(export.events)}."
    yield "Compare these with what the bot posted in the game's channel:"
    made = Counter(line.roll.seed for line in export.events if line.roll)
    for place, (seed, known) in enumerate(zip(export.seeds, verdict.seeds, strict=True)):
        state = "published" if known else "not published"
        yield f"  Seed {place} ({state}, rolls: {made[place]}) has the hash {seed.hash}"
    for line in export.events:
        if line.secret:
            state = "revealed" if line.secret.key else "not revealed"
            yield f"  The key of secret roll number {line.number} ({state}) has the hash {line.secret.hash}"
    yield f"  Rolls in all: {export.rolls}"
    for count, digest in digests(export).items():
        yield f"  Digest of {'all' if count == export.rolls else 'the first'} {count} rolls: {digest}"
    yield f"Verified: {verdict.verified} of {export.rolls} rolls."
    if verdict.by_key:
        yield f"Checked against their revealed keys, but not yet the seed: rolls {_runs(verdict.by_key)}."
    if verdict.unverified:
        yield f"Still unverified (an unpublished seed, or a secret roll): rolls {_runs(verdict.unverified)}."


def _runs(counters: Sequence[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(counters), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _scenario_of(export: Export) -> str:
    """A server's own goes by its title. The dice can be checked even if this release cannot read its file."""
    with suppress(Refusal):
        if export.scenario_file:
            return rules_for(export.scenario, export.scenario_file).title
    return export.scenario
