"""The rules in words, for `/rule`: every file under `data/rules/`, and every declared ability."""

import re
from collections.abc import Collection, Mapping
from functools import cache

from rapidfuzz.distance import OSA

import data
from bot.abilities import Ability
from bot.engine import Model
from bot.engine.names import fold
from bot.registry import CORE_GAMES, ScenarioChoice, house_rule_reader, part


class RuleText(Model):
    id: str
    title: str
    says: str  # the source's rule, restated
    ruling: str = ""  # where we fill a gap
    keywords: tuple[str, ...] = ()

    @property
    def heading(self) -> str:
        return f"{self.id} {self.title}"


class AbilityText(RuleText):
    """Its id is its core game and its name, since both games have a Rending."""

    kind: str

    @property
    def heading(self) -> str:
        return f"{self.title} ({self.kind})"


class ScenarioText(RuleText):
    """A whole scenario. Its words are made from its file, and only if it is the one shown."""

    scenario: ScenarioChoice

    @property
    def heading(self) -> str:
        return self.title


class RuleBook(Model):
    name: str  # its file's: a scenario's id or a core game's
    title: str
    credit: str
    rules: tuple[RuleText, ...]
    ours: bool = False  # and not a source's, restated


@cache
def rule_texts() -> dict[str, tuple[RuleBook, RuleText]]:
    books = [RuleBook(name=name, **data.load(f"rules/{name}")) for name in data.names("rules")]
    return {
        rule.id: (book, rule) for book in sorted(books, key=lambda each: each.ours) for rule in book.rules
    }


@cache
def ability_texts() -> dict[str, tuple[RuleBook, RuleText]]:
    books = {book.name: book for book, _ in rule_texts().values()}
    return {
        text.id: (books[system], text)
        for system, game in CORE_GAMES.items()
        for text in (_text_of(system, ability) for ability in part(game.abilities).shipped)
    }


def house_texts(files: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[RuleBook, RuleText]]:
    """A server's own abilities and weapons, from its files for each core game."""
    titles = {book.name: book.title for book, _ in rule_texts().values()}
    found: dict[str, tuple[RuleBook, RuleText]] = {}
    for system, texts in files.items():
        reader, title = house_rule_reader(system), f"{titles[system]}, house rules"
        book = RuleBook(name=system, title=title, credit="This server's own.", rules=())
        house = reader.read(texts)
        entries = [_text_of(system, ability) for ability in house.abilities]
        for weapon in dict.fromkeys(weapon for weapons in house.weapons.values() for weapon in weapons):
            names = tuple(name for name, weapons in house.weapons.items() if weapon in weapons)
            id, says = f"{system}: {weapon.name}", reader.described(weapon)
            entries.append(AbilityText(id=id, title=weapon.name, says=says, keywords=names, kind="weapon"))
        found |= {text.id: (book, text) for text in entries}
    return found


SCENARIO_BOOK = "scenario-files"


def scenario_texts(scenarios: Mapping[str, ScenarioChoice]) -> dict[str, tuple[RuleBook, RuleText]]:
    """From scenarios by their titles."""
    book = RuleBook(name=SCENARIO_BOOK, title="A scenario", credit="", rules=(), ours=True)
    texts = (
        ScenarioText(id=f"scenario: {title}", title=title, says="", scenario=choice)
        for title, choice in scenarios.items()
        if choice.file or choice.rules.explained()
    )
    return {text.id: (book, text) for text in texts}


def _text_of(system: str, ability: Ability) -> AbilityText:
    return AbilityText(
        id=f"{system}: {ability.name}",
        title=ability.name,
        says=f"{ability.summary} Idle: {ability.idle}." if ability.idle else ability.summary,
        keywords=ability.spellings,
        kind=ability.kind,
    )


def search(
    query: str,
    in_play: Collection[str] = (),
    house_rules: Mapping[str, tuple[str, ...]] | None = None,
    scenarios: Mapping[str, ScenarioChoice] | None = None,
) -> list[tuple[RuleBook, RuleText]]:
    """The rule with this id, or else all with most of these words: the books in play first, then the best."""
    wanted = fold(query)
    entries = list(rule_texts().values())
    named = ability_texts() | house_texts(house_rules or {}) | scenario_texts(scenarios or {})
    abilities = list(named.values())
    by_id = [entry for entry in entries + abilities if _same(entry[1].id, wanted)]
    if by_id:
        return by_id
    words = [word for word in wanted.split() if word not in _FILLER and not word.isdigit()]
    scored = [(_score(words, rule), (book, rule)) for book, rule in entries]
    # An ability is found by its name alone, since its few words of summary would match too much.
    bare = re.sub(r"( \d+)+$", "", wanted)  # cards print “Rapid Fire (1)”
    for book, text in abilities:
        if any(_same(name, wanted) or _same(name, bare) for name in (text.title, *text.keywords)):
            scored.append((_BY_NAME, (book, text)))
        elif words and all(_mentions(text.title, word) for word in words):
            scored.append((1, (book, text)))
    scored.sort(key=lambda pair: (pair[1][0].name not in in_play, -pair[0], fold(pair[1][1].title) != wanted))
    return [entry for score, entry in scored if score]


def _same(name: str, folded: str) -> bool:
    return fold(name).replace(" ", "") == folded.replace(" ", "")


_BY_NAME = 1_000  # more than any words can score
_LONG_WORD = 7
_FILLER = frozenset({
    "a", "an", "can", "do", "does", "for", "how", "i", "in", "is", "it", "my", "of", "on", "rule", "rules",
    "sf", "tb", "the", "to", "what", "when", "with", "work", "works",
})  # fmt: skip


def _score(words: list[str], rule: RuleText) -> int:
    fields = ((rule.title, 4), (" ".join(rule.keywords), 3), (rule.says, 2), (rule.ruling, 1))
    found = [max((weight for text, weight in fields if _mentions(text, word)), default=0) for word in words]
    # No match is better than a wrong one, so most of the words must be there.
    if 2 * sum(map(bool, found)) <= len(words):
        return 0
    return sum(found) + sum(word in rule.keywords for word in words)


def _mentions(text: str, word: str) -> bool:
    stem = _stem(word)
    return any(
        _stem(found) == stem or (len(word) > 3 and (found.startswith(word) or _is_slip(word, found)))
        for found in fold(text).split()
    )


def _is_slip(typed: str, word: str) -> bool:
    """A letter too few, too many or out of place. One that differs makes another word, as in “ransom”."""
    changed = len(typed) == len(word) < _LONG_WORD and sorted(typed) != sorted(word)
    return typed[0] == word[0] and not changed and OSA.distance(typed, word, score_cutoff=1) == 1


def _stem(word: str) -> str:
    """The same for “pin”, “pins”, “pinned” and “pinning”."""
    bare = re.sub(r"(?<=...)(ing|ed|es|s|e)$", "", word)
    return re.sub(r"(.)\1$", r"\1", bare)
