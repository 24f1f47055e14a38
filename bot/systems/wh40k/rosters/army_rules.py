"""Whether a rule that is written on only some lines of a unit is the unit's, or those models' own."""

from collections.abc import Iterable, Sequence

from bot.abilities import Abilities
from bot.engine.names import fold
from bot.rosters.findings import Reading
from bot.rosters.sheet import Entry
from bot.systems.wh40k.model.moments import COVER, DEPLOYMENT, MOVE, UNIT, UNIT_MOMENTS
from bot.systems.wh40k.model.recognition import OF_A_UNIT, known_under, recognise
from bot.systems.wh40k.model.roster import UnitCard

_OF_A_WHOLE_UNIT = frozenset(moment.name for moment in UNIT_MOMENTS)
_EVERY_MODEL_NEEDS = frozenset(moment.name for moment in (DEPLOYMENT, MOVE, COVER))


def place(entries: Sequence[Entry], reading: Reading) -> tuple[list[str], list[list[str]]]:
    """The unit's rules, and each line's own, as they are written. Whatever is assumed is remarked on."""

    def key(name: str) -> str:
        return recognise(name, OF_A_UNIT, reading.house) or fold(name)

    def held(name: str) -> Abilities:
        return known_under(reading.house).held(
            tuple(filter(None, [recognise(name, OF_A_UNIT, reading.house)]))
        )

    everyone = set.intersection(*(set(map(key, (*entry.rules, *entry.gear))) for entry in entries))
    shared = [name for entry in entries for name in entry.rules if key(name) in everyone]
    own = [[name for name in entry.rules if key(name) not in everyone] for entry in entries]
    # People often write a unit's rules once, on its first line.
    first, most = entries[0], max(2, *(entry.count for entry in entries))
    speaks_for_all = first.count == most or any(_is_a_units(held(name)) for name in own[0])
    for entry, names in zip(entries, own, strict=True):
        spread = [name for name in names if (entry is first and speaks_for_all) or _spreads(held(name))]
        names[:] = [name for name in names if name not in spread]
        shared += spread
        if acting := [name for name in spread if held(name).moments]:
            reading.remark(
                f"{entry.title}: I gave the whole unit these rules of one line: {', '.join(acting)}. "
                "Move whatever is this line's alone to its gear."
            )
        if entry is first and (acting := [name for name in names if _stays_with_it(held(name))]):
            reading.remark(
                f"{entry.title}: I gave only this line its rules: {', '.join(acting)}. "
                "Write whatever the whole unit has on each of its lines."
            )
    taken = set(map(key, shared))
    return shared, [[name for name in names if key(name) not in taken] for names in own]


def _stays_with_it(held: Abilities) -> bool:
    """It acts, and one model's does not serve the rest."""
    return bool(held.moments) and not held.at(UNIT).grants("serves its squad")


def _is_a_units(held: Abilities) -> bool:
    """No one model has a use for it."""
    return _stays_with_it(held) and held.moments <= _OF_A_WHOLE_UNIT


def _spreads(held: Abilities) -> bool:
    """As Stubborn does. Fleet, Infiltrate and the like are no use unless every model has them."""
    return _is_a_units(held) and held.moments.isdisjoint(_EVERY_MODEL_NEEDS)


def remark_on_wargear(unit: UnitCard, reading: Reading) -> None:
    """Such as one suit of Terminator armour, whose save counts though its unit moves as it did."""
    for model in unit.models:
        if partly := list(_partly_applied(model.wargear, known_under(reading.house))):
            reading.remark(
                f"{model.name} ({unit.name}): what {' and '.join(partly)} would do to a whole unit's "
                "movement, cover or morale is not applied, as the rest of the unit lacks it."
            )


def _partly_applied(names: Iterable[str], known: Abilities) -> Iterable[str]:
    for name in names:
        held = known.held((name,))
        if _stays_with_it(held) and held.moments & _OF_A_WHOLE_UNIT:
            yield from (ability.name for ability in held)
