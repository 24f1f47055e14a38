"""A server's own abilities and weapons, read from TOML. They give a meaning only to what the bot ignores."""

import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from bot.abilities.catalogue import Catalogue
from bot.abilities.declared import AGAINST, HAS, Ability, Effect, Moment
from bot.abilities.effects import Abilities
from bot.decoding import TooBig, read_toml
from bot.engine.names import LONGEST_NAME, fold, misspelling_of, tidy
from bot.refusal import Refusal
from bot.validation import cause_of, main_fault

W = TypeVar("W")
M = TypeVar("M", bound=BaseModel)

MOST_BYTES = 32 * 1024
MOST_ENTRIES = 50  # abilities in a file, and as many weapons
MOST_EFFECTS = 8
MOST_NAMES = 12  # of one ability or weapon
_LARGEST_MODIFIER = 6

_MISSPELT = 75


@dataclass(frozen=True)
class HouseRules(Generic[W]):
    abilities: Abilities = field(default_factory=Abilities.of)
    weapons: Mapping[str, tuple[W, ...]] = field(default_factory=dict)  # by each folded name

    def __bool__(self) -> bool:
        return bool(self.abilities or self.weapons)

    def ability(self, name: str, kinds: Collection[str]) -> Ability | None:
        found = self.abilities.find(name)
        return found if found and found.kind in kinds else None

    def weapon(self, name: str) -> tuple[W, ...]:
        return self.weapons.get(fold(name), ())


NO_HOUSE_RULES: HouseRules[Any] = HouseRules()


@dataclass(frozen=True)
class WeaponEntry(Generic[W]):
    names: tuple[str, ...]  # its own first
    weapon: W
    traits: tuple[str, ...]  # those that the bot does not ship


class HouseRuleReader(ABC, Generic[W]):
    """One core game's."""

    catalogue: Catalogue
    kinds: tuple[str, ...]  # of ability that a card can have by its name alone
    closed: tuple[Moment[Any], ...] = ()  # moments that are read only for abilities that have code
    asks_about_opponents = False  # whether its attacks know the circumstance "against NAME"

    @abstractmethod
    def read_weapon(self, fields: dict[str, Any]) -> WeaponEntry[W]:
        """One entry of a weapons file. Raises ValueError for a bad one."""

    @abstractmethod
    def ships_weapon(self, name: str) -> bool: ...

    @abstractmethod
    def described(self, weapon: W) -> str:
        """Its profile, for `/rule`."""

    def may_share(self, first: W, second: W) -> bool:
        """Whether two entries may answer to one name, as the ways to fire one weapon."""
        return False

    @property
    def moments(self) -> dict[str, Moment[Any]]:
        """Those at which a house rule can act."""
        _ = self.catalogue.shipped  # reading it registers every moment
        return {name: each for name, each in self.catalogue.moments.items() if each not in self.closed}

    def read(self, texts: tuple[str, ...]) -> HouseRules[W]:
        """Files that `check` has passed. A name that the bot has come to ship since is the bot's."""
        return _read(self, texts) if texts else NO_HOUSE_RULES

    def check(self, text: str, others: tuple[str, ...] = ()) -> list[str]:
        """Refuse a file that is broken, or takes a name that is in use. Gives a line for each entry."""
        abilities, weapons = self.entries(text)
        house = self.read(others)
        known = self.catalogue.shipped + house.abilities
        for number, ability in enumerate(abilities, 1):
            with _at("ability", number, ability.name):
                for name in (ability.name, *ability.spellings):
                    self._require_free(name, known, house.weapons)
            known = Abilities.of((*known, ability))
        named = dict(house.weapons)
        for number, entry in enumerate(weapons, 1):
            with _at("weapon", number, entry.names[0]):
                for name in {fold(name): name for name in entry.names}.values():
                    namesakes = named.pop(fold(name), ())
                    if house.weapon(name) or not all(self.may_share(entry.weapon, w) for w in namesakes):
                        raise _taken(name)
                    self._require_free(name, known, named)
                    named[fold(name)] = (*namesakes, entry.weapon)
        for number, ability in enumerate(abilities, 1):
            with _at("ability", number, ability.name):
                self._require_known_abilities(ability, known)
        return [
            *(f"{ability.name} ({ability.kind}): {ability.summary}" for ability in abilities),
            *(_weapon_line(entry, known) for entry in weapons),
        ]

    def _require_free(self, name: str, abilities: Abilities, weapons: Collection[str]) -> None:
        if self.catalogue.shipped.find(name) or self.ships_weapon(name):
            raise ValueError(f"“{name}” comes with the bot, and cannot be replaced. Give yours another name")
        if abilities.find(name) or fold(name) in weapons:
            raise _taken(name)

    def _require_known_abilities(self, ability: Ability, known: Abilities) -> None:
        for effect in ability.effects:
            for word in sorted({*effect.when, *effect.unless} - self.moments[effect.on].circumstances):
                name = word.removeprefix(HAS if word.startswith(HAS) else AGAINST)
                if (found := known.find(name)) is None:
                    raise ValueError(f"“{word}” names no ability")
                if found.name != name:
                    raise ValueError(f"“{word}” should spell it “{found.name}”")

    def entries(self, text: str) -> tuple[list[Ability], list[WeaponEntry[W]]]:
        tables, abilities, weapons = _tables(text), [], []
        for number, fields in enumerate(tables["ability"], 1):
            with _at("ability", number, fields.get("name")):
                abilities.append(self._ability(fields))
        for number, fields in enumerate(tables["weapons"], 1):
            with _at("weapon", number, fields.get("name")):
                weapons.append(self.read_weapon(fields))
                _check_names(weapons[-1].names)
        return abilities, weapons

    def _ability(self, fields: dict[str, Any]) -> Ability:
        for name, value in fields.items():
            if name not in ("name", "kind", "summary", "spellings", "x", "effects", "idle"):
                raise ValueError(f"there is no field “{name}”")
            if name == "kind" and value not in self.kinds:
                raise ValueError(f"“kind” should be one of: {', '.join(self.kinds)}")
        ability = strictly(Ability, fields)
        _check_names((ability.name, *ability.spellings))
        if not ability.idle and not 0 < len(ability.effects) <= MOST_EFFECTS:
            raise ValueError(f"it needs 1 to {MOST_EFFECTS} effects")
        if not 0 <= (ability.x or 0) <= 99:
            raise ValueError("“x” should be from 0 to 99")
        for number, effect in enumerate(ability.effects, 1):
            try:
                self._check_effect(ability, effect)
            except ValueError as error:
                raise ValueError(f"effect {number}: {error}") from None
        return ability

    def _check_effect(self, ability: Ability, effect: Effect) -> None:
        moments = self.moments
        if (moment := moments.get(effect.on)) is None:
            meant = misspelling_of(effect.on, moments, _MISSPELT)
            hint = f"did you mean “{meant}”?" if meant else f"there are: {', '.join(moments)}"
            raise ValueError(f"a house rule has no moment “{effect.on}” ({hint})")
        if effect.call:
            raise ValueError("a house rule cannot use “call”")
        moment.check(effect)
        for word in (*effect.when, *effect.unless):
            if word.startswith(AGAINST) and not self.asks_about_opponents:
                raise ValueError(f"“{word}” cannot be asked in this game")
        if not effect.model_dump(exclude_defaults=True).keys() - {"on", "when", "unless", "once"}:
            raise ValueError("it does nothing")
        if abs(ability.value(effect.modifier)) > _LARGEST_MODIFIER:
            raise ValueError(f"“modifier” should be from -{_LARGEST_MODIFIER} to {_LARGEST_MODIFIER}")


@lru_cache(maxsize=64)
def _read(reader: HouseRuleReader[W], texts: tuple[str, ...]) -> HouseRules[W]:
    abilities: list[Ability] = []
    weapons: dict[str, tuple[W, ...]] = {}
    for declared, listed in map(reader.entries, texts):
        abilities += declared
        for entry in listed:
            for name in {fold(name) for name in entry.names if not reader.ships_weapon(name)}:
                weapons[name] = (*weapons.get(name, ()), entry.weapon)
    shipped = reader.catalogue.shipped
    own = (each for each in abilities if not any(map(shipped.find, (each.name, *each.spellings))))
    return HouseRules(Abilities.of(own), weapons)


def strictly(model: type[M], fields: Mapping[str, Any]) -> M:
    """With no guessing, as of 1 for `true`. By way of JSON, whose strict mode takes a list for a tuple."""
    return model.model_validate_json(json.dumps(fields, default=lambda _: {}), strict=True)


def _tables(text: str) -> dict[str, list[dict[str, Any]]]:
    if len(text) > MOST_BYTES:
        raise TooBig(MOST_BYTES)
    tables: dict[str, Any] = {"ability": [], "weapons": []} | read_toml(text, "file")
    tables.pop("category", None)  # of a shipped file of weapons, for the Trading Post
    for name, entries in tables.items():
        if name not in ("ability", "weapons"):
            raise Refusal(f"A file holds [[ability]] and [[weapons]] tables, and no “{tidy(name)[:60]}”.")
        if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
            raise Refusal(f"Begin each entry with [[{name}]], in double brackets.")
        if len(entries) > MOST_ENTRIES:
            raise Refusal(f"A file holds up to {MOST_ENTRIES} [[{name}]] tables. Split it.")
    if not any(tables.values()):
        raise Refusal("That file has no [[ability]] and no [[weapons]] table.")
    return tables


@contextmanager
def _at(what: str, number: int, name: object) -> Iterator[None]:
    """Turn what is wrong with one entry into a refusal that says which it is."""
    try:
        yield
    except ValueError as error:
        called = f" (“{tidy(name)[:LONGEST_NAME]}”)" if isinstance(name, str) else ""
        raise Refusal(f"In {what} {number}{called}, {tidy(in_words(error))[:900]}.") from None


def in_words(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    fault = main_fault(error)
    path, where = list(fault["loc"]), ""
    if path[:1] == ["effects"] and len(path) > 1:
        where, path = f"effect {int(path[1]) + 1}: ", path[2:]
    name = path[0] if path else ""
    if fault["type"] == "extra_forbidden":
        return f"{where}there is no field “{name}”"
    if fault["type"] == "missing":
        return f"{where}the field “{name}” is missing"
    cause = cause_of(fault)
    if name in ("set", "add", "multiply") and len(path) < 4:
        cause = "it should be a table, such as { range = 6 }"
    return f"{where}“{name}” is wrong: {cause}" if name else where + cause


def _taken(name: str) -> ValueError:
    return ValueError(f"another house rule is called “{name}”")


def _check_names(names: tuple[str, ...]) -> None:
    if len(names) > MOST_NAMES:
        raise ValueError(f"it has more than {MOST_NAMES} names")
    for name in names:
        if not fold(name) or len(name) > LONGEST_NAME or tidy(name) != name:
            raise ValueError(f"a name is 1 to {LONGEST_NAME} characters of plain text, with no spare spaces")


def _weapon_line(entry: WeaponEntry[W], known: Iterable[Ability]) -> str:
    traits = Abilities.of(each for each in known if each.kind == "trait")
    ignored = ", ".join(name for name in entry.traits if not traits.find(name))
    return f"{entry.names[0]} (weapon){ignored and f': these traits are not applied: {ignored}'}"
