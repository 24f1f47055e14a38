"""Writes the rules pages from the texts that `/rule` gives: `python -m tests.rules_pages`."""

from pathlib import Path

from bot.present.rule_texts import ability_texts, rule_texts
from bot.registry import CORE_GAMES, SCENARIOS, house_rule_reader, rules_for

DOCS = Path(__file__).parent.parent / "docs"
HOW_TO_PLAY = {"toll-bridge": "necromunda.md", "sewer-fight": "sewer-fight.md"}
KINDS = {
    "skill": "Skills",
    "trait": "Weapon traits",
    "wargear": "Wargear",
    "rule": "Special rules",
    "armour": "Armour",
    "accessory": "Weapon accessories",
}


def _books():
    return {book.name: book for book, _ in rule_texts().values()}


def _chapter(book):
    rules = (
        f"\n**{rule.heading}.** {rule.says}" + f" *Our ruling:* {rule.ruling}" * bool(rule.ruling) + "\n"
        for rule in book.rules
    )
    return f"\n## {book.title}\n\n{book.credit}\n{''.join(rules)}"


def rules_page(scenario):
    rules = rules_for(scenario)
    return (
        f"# {rules.title}: rules and rulings\n\n"
        "An unofficial summary. Every event names its rule, and `/rule` gives these same texts by id or by\n"
        f"any word. See also [how to play]({HOW_TO_PLAY[scenario]}) and the [abilities](abilities.md).\n"
        "`make pages` writes this page from `data/rules/`.\n"
        + "".join(_chapter(_books()[name]) for name in (scenario, rules.system))
    )


def abilities_page():
    tables = {}
    for book, text in ability_texts().values():
        tables.setdefault((book.title, text.kind), []).append(f"| {text.title} | {text.says} |\n")
    return (
        "# Abilities\n\n"
        "The skills, traits, wargear and special rules that the bot knows, as it plays them. `/rule` gives\n"
        "the same lines. `make pages` writes this page from their declarations.\n"
    ) + "".join(
        f"\n## {title}: {KINDS[kind].lower()}\n\n| Name | Does |\n|---|---|\n{''.join(rows)}"
        for (title, kind), rows in sorted(tables.items())
    )


def _moments(system):
    rows = []
    for moment in house_rule_reader(system).moments.values():
        ranges = {name: " ({} to {})".format(*limits) for name, limits in moment.ranges.items()}
        numbers = [name + ranges.get(name, "") for name in moment.numbers]
        words = (moment.circumstances, numbers, moment.switches, moment.takes - {"call"})
        if any(words[1:]):
            rows.append(f"| {' | '.join([moment.name, *(', '.join(sorted(each)) for each in words)])} |\n")
    head = "| `on` | Circumstances | Numbers | Switches | Also takes |\n|---|---|---|---|---|\n"
    return f"\n### {_books()[system].title}\n\n{head}{''.join(sorted(rows, key=str.lower))}"


def house_rules_page():
    """The page is written by hand as far as its tables of moments."""
    by_hand = (DOCS / "house-rules.md").read_text("utf-8").partition("\n### ")[0]
    return by_hand + "".join(map(_moments, CORE_GAMES))


def pages():
    written = {f"{id}-rules.md": rules_page(id) for id, parts in SCENARIOS.items() if not parts.file}
    written["house-rules.md"] = house_rules_page()
    return {DOCS / name: text for name, text in (written | {"abilities.md": abilities_page()}).items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
