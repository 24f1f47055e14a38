"""Plain text on its way into Discord: it stays text, and it fits."""

import re
from collections.abc import Iterable, Sequence

_MARKUP = re.compile(r"[\\*_~|`]|(?<=\])\(|<(?=[@#:/a-z])|(?<=^)[#>+-]|(?<=^ )[#>+-]", re.MULTILINE)
_NUMBERED = re.compile(r"^( ?\d+)\.(?= )", re.MULTILINE)
_LIVE = re.compile(r"@(?=everyone|here|[!&]?\d)|:(?=//)|discord(?=\.gg)", re.IGNORECASE)
_INDENT = re.compile(r"^\s{2,}", re.MULTILINE)
_GAP = "\u200b"
# Most text has none of what the four look for, and one plain search shows that.
_SUSPECT = re.compile(r"[\\*_~|`\]<@\n]|://|\.[gG][gG]")
_SUSPECT_START = re.compile(r"[\s#>+-]|\d+\.")


def escape(text: str) -> str:
    """Shown letter for letter: no markdown, mention or link."""
    if not _SUSPECT.search(text) and not _SUSPECT_START.match(text):
        return text
    text = _MARKUP.sub(r"\\\g<0>", _INDENT.sub(" ", text))
    return _LIVE.sub(rf"\g<0>{_GAP}", _NUMBERED.sub(r"\1\\.", text))


def mention(user: int) -> str:
    """Someone whose data was deleted has the id 0."""
    return f"<@{user}>" if user else "a former player"


def mentions(users: Iterable[int]) -> str:
    return " ".join(map(mention, users))


def size(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways in which Discord might count."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    if size(text) <= limit:
        return text
    kept = text.encode("utf-16-le", "replace")[: 2 * max(limit - 1, 0)].decode("utf-16-le", "ignore")
    return kept.rstrip("\\") + "…"


def label(text: str, limit: int = 100) -> str:
    """For buttons, menus and forms, which show no markdown but refuse to be empty."""
    return clip(" ".join(text.split()), limit) or "—"


def shares(sizes: Sequence[int], budget: int) -> list[int]:
    """Divide a budget: the small get all that they ask for, and the large share the rest equally."""
    given = list(sizes)
    for done, index in enumerate(sorted(range(len(sizes)), key=sizes.__getitem__)):
        given[index] = min(sizes[index], max(budget, 0) // (len(sizes) - done))
        budget -= given[index]
    return given


def fit(lines: Sequence[str], limit: int, more: str = "…and {} more") -> str:
    """Escaped lines, joined: as many as fit, and a count of the rest."""
    whole = "\n".join(lines)
    if size(whole) <= limit:
        return whole
    if len(lines) == 1:
        return clip(whole, limit)
    room = limit - size(more.format(len(lines)))
    kept: list[str] = []
    for line in lines:
        room -= size(line) + 1
        if room < 0:
            break
        kept.append(line)
    return clip("\n".join([*kept, more.format(len(lines) - len(kept))]), limit)
