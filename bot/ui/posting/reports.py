"""The log in words: reports for the channel, and pages with every die."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import groupby

import discord

from bot.engine import Event, Weight
from bot.present import story
from bot.store.records import LogEntry
from bot.ui.ids import control
from bot.ui.message import DESCRIPTION, SUMP_GREEN, Message, Upload, button
from bot.ui.text import clip, escape, shares, size

LOG_PAGE = 15
READ_ON = "press Dice to read them all.*"  # how a report ends if it has been shortened
_LONGEST_LINE = 900
_MOST_FACES = 40
# With User Install, Discord allows five follow-ups to an interaction. One is kept for a word about a failure.
_MOST_PAGES = 4


class Form(Enum):
    STORY = auto()
    PLAIN = auto()  # every line in full, but for its rule's id: at a table the players must carry it out
    LONG = auto()


def line(event: Event, limit: int = _LONGEST_LINE, *, undone: bool = False, cite: bool = True) -> str:
    text = clip(escape(event.text), limit)
    if undone:
        text = f"~~{text}~~ (undone)"
    elif event.weight is Weight.HEADLINE:
        text = f"**{text}**"
    return f"{text} `{event.rule}`" if cite and event.rule and event.rule not in event.text else text


def _story_line(parts: Sequence[story.Part], limit: int, *, undone: bool) -> str:
    shown, texts = [], [escape(part.text) for part in parts]
    if size("".join(texts)) > limit:
        texts = list(map(clip, texts, shares(list(map(size, texts)), limit)))
    for part, text in zip(parts, texts, strict=True):
        shown.append(f"**{text}**" if part.headline and not undone else text)
        shown += [f"{face}\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}" for face in part.dice]
    return f"~~{' '.join(shown)}~~ (undone)" if undone else " ".join(shown)


def _lines(entries: Sequence[LogEntry], limit: int, form: Form) -> list[tuple[str, bool]]:
    """Each with whether it is a headline."""
    entries = [entry for entry in entries if entry.kind != "roll"]
    if form is Form.STORY:
        return [
            (_story_line(parts, limit, undone=undone), any(part.headline for part in parts))
            for undone, run in groupby(entries, key=lambda entry: entry.undone)
            for parts in story.lines(entry.public() for entry in run)
        ]
    told = ((entry.public(), entry.undone) for entry in entries if entry.event.weight >= Weight.NORMAL)
    return [
        (line(event, limit, undone=undone, cite=form is Form.LONG), event.weight is Weight.HEADLINE)
        for event, undone in told
    ]


def report(
    entries: Sequence[LogEntry], limit: int, *, headlines_first: bool = True, form: Form = Form.LONG
) -> str:
    """What the channel is told. If it is too long, headlines and the newest lines are kept."""
    lines = _lines(entries, min(_LONGEST_LINE, limit // 2), form)
    if size(whole := "\n".join(text for text, _ in lines)) <= limit:
        return whole
    room, kept = limit - 60, set()
    for index in sorted(
        range(len(lines)), key=lambda index: (-(lines[index][1] and headlines_first), -index)
    ):
        if size(lines[index][0]) < room:
            room -= size(lines[index][0]) + 1
            kept.add(index)
    left_out = f"*{len(lines) - len(kept)} more lines: {READ_ON}"
    return "\n".join([*(lines[index][0] for index in sorted(kept)), left_out])


def digest(entries: Sequence[LogEntry], limit: int, form: Form = Form.LONG) -> str:
    """Headlines, or for want of any the last few lines. A story is short enough to be told again."""
    live = [entry for entry in entries if not entry.undone and entry.kind != "roll"]
    if form is Form.STORY:
        return report(live, limit, form=form)
    headlines = [entry for entry in live if entry.event.weight is Weight.HEADLINE]
    lately = [entry for entry in live if entry.event.weight is Weight.NORMAL][-3:]
    return report(headlines or lately, limit, form=form)


def rolls(events: Sequence[Event]) -> discord.Embed:
    """Rolls that someone asked for, with every step."""
    allowed = shares([size(escape(event.text)) for event in events], DESCRIPTION - 40 * len(events))
    text = "\n".join(line(event, room) for event, room in zip(events, allowed, strict=True))
    return discord.Embed(description=clip(text, DESCRIPTION), colour=SUMP_GREEN)


def loose_roll(pages: Sequence[Sequence[Event]]) -> list[Message]:
    """A roll outside a game. Of a very long one, the start and the result are shown, and all is in a file."""
    if len(pages) <= _MOST_PAGES:
        return [Message(embeds=[rolls(page)]) for page in pages]
    whole = "\n".join(event.text for page in pages for event in page)
    gap = Event(round=0, rule=None, text="… Every die is in the attached file. …")
    ends = [pages[0][0], gap, *[event for page in pages[1:] for event in page][-5:]]
    return [Message(embeds=[rolls(ends)], uploads=[Upload("roll.txt", whole.encode())])]


def log_id(game_id: int, first: int, last: int, start: int, way: str = "") -> str:
    return control("log", game_id, first, last, start, way)


def log_page(game_id: int, entries: Sequence[LogEntry], first: int, last: int, start: int) -> Message:
    """The page that begins at `start`, of the stretch of the log from `first` up to `last`."""
    events = [entry.public() for entry in entries]
    faces = [_faces(event) for event in events]
    room = DESCRIPTION - sum(size(shown) + 60 for shown in faces)
    allowed = shares([size(escape(event.text)) for event in events], room)
    lines = [
        f"`{entry.number}` {line(event, limit, undone=entry.undone)}{shown}"
        for entry, event, limit, shown in zip(entries, events, allowed, faces, strict=True)
    ]
    rounds = sorted({event.round for event in events if event.round})
    title = "The log"
    if rounds:
        title += f": round {rounds[0]}" if len(rounds) == 1 else f": rounds {rounds[0]} to {rounds[-1]}"
    page = discord.Embed(title=title, description="\n".join(lines) or "Nothing yet.", colour=SUMP_GREEN)
    if start <= first and last - first <= LOG_PAGE:
        return Message(embeds=[page])
    end = min(start + LOG_PAGE, last)
    others = [f"{count} {way}" for way, count in (("earlier", start - first), ("later", last - end)) if count]
    page.set_footer(text=" · ".join([f"Lines {start} to {end - 1}", *others]))
    final = max(last - LOG_PAGE, start)
    ways = {
        "First": first,
        "Earlier": max(start - LOG_PAGE, first),
        "Later": min(start + LOG_PAGE, final),
        "Last": final,
    }
    row = [
        button(way, log_id(game_id, first, last, to, way), disabled=to == start) for way, to in ways.items()
    ]
    return Message(embeds=[page], rows=[row])


def _faces(event: Event) -> str:
    if not event.dice:
        return ""
    more = "…" if len(event.dice) > _MOST_FACES else ""
    return f" 🎲 {clip(' '.join(map(str, event.dice[:_MOST_FACES])), 100)}{more}"
