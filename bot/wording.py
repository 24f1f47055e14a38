"""Words that every layer needs."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str = "") -> str:
    """Such as "1 fighter" and "3 fighters". `plural` is for a noun that takes more than an s."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def shortened(text: str, longest: int) -> str:
    """Cut visibly, if it is too long."""
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def percent(chance: float) -> str:
    """A whole percentage, for a menu. Never rounds a possibility to 0% or to 100%."""
    whole = round(chance * 100)
    if 1e-9 < chance < 1 - 1e-9 and whole in (0, 100):
        return ">99%" if whole else "<1%"
    return f"{whole}%"


def bracketed(names: Iterable[str | None]) -> str:
    """The abilities behind a number or a result, to follow it in a report."""
    text = ", ".join(dict.fromkeys(filter(None, names)))
    return text and f" ({text})"


def modifier_words(modifiers: Iterable[tuple[str, int]]) -> str:
    """To follow a roll in a report. One of 0 is an ability that changed the others."""
    return "".join(f", {name} {value:+}" if value else f", {name}" for name, value in modifiers)
