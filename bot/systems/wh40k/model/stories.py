"""A unit's doings in the short form. Clauses are written for one model, and made plural for more."""

from bot.engine import Story
from bot.systems.wh40k.model.units import Squad, Unit

_IRREGULAR = {
    "is": "are",
    "has": "have",
    "goes": "go",
    "does": "do",
    "tries": "try",
    "marches": "march",
    "passes": "pass",
}


def _plural(clause: str) -> str:
    verb, space, rest = clause.partition(" ")
    return _IRREGULAR.get(verb, verb.removesuffix("s")) + space + rest


def _agreeing(who: Squad | Unit, clause: str) -> str:
    unit = who.lead if isinstance(who, Squad) else who
    return _plural(clause) if unit.card.size > 1 else clause


def act(who: Squad | Unit, clause: str, *, minor: bool = False) -> Story:
    return Story.act(who.label, _agreeing(who, clause), minor=minor, together=_plural(clause))


def effect(who: Squad | Unit, clause: str) -> Story:
    return Story.effect(who.label, _agreeing(who, clause))
