"""Words that every layer needs."""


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
