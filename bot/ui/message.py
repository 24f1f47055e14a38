"""A message, ready to be sent or to replace another, and the parts it is made of."""

import io
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import discord

from bot.present.panels import Section, Summary, Tone
from bot.ui.text import clip, escape, fit, label, shares, size

Row: TypeAlias = Sequence[discord.ui.Item[Any]]

CONTENT = 2000
DESCRIPTION = 4096
FIELD = 1024
ALL_EMBEDS = 6000
ALL_BLOCKS = 4000
MOST_FIELDS = MOST_OPTIONS = 25
MOST_ROWS = ROW_WIDTH = 5

SUMP_GREEN = discord.Colour(0x7FB23B)

# `required` means nothing outside a form.
_DEFAULTS = {
    "default": False,
    "disabled": False,
    "spoiler": False,
    "required": True,
    "min_values": 1,
    "max_values": 1,
}
_HOLDING_PARTS = ("components", "items", "options")
_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.MAIN: discord.ButtonStyle.primary,
    Tone.GOOD: discord.ButtonStyle.success,
    Tone.DANGER: discord.ButtonStyle.danger,
}


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes
    alt: str = ""

    @property
    def url(self) -> str:
        return f"attachment://{self.name}"


class _File(discord.File):
    def close(self) -> None:
        super().close()
        # discord.py leaves the buffer pointing at itself, so each picture would wait for the cycle collector.
        vars(self.fp).pop("close", None)


class _Layout(discord.ui.LayoutView):
    def to_components(self) -> list[dict[str, Any]]:
        """Without the fields that only repeat Discord's defaults, which makes it cheaper to send."""
        parts = super().to_components()  # type: ignore[no-untyped-call]
        return list(map(_without_defaults, parts))


def _without_defaults(part: dict[str, Any]) -> dict[str, Any]:
    return {
        name: list(map(_without_defaults, value)) if name in _HOLDING_PARTS else value
        for name, value in part.items()
        if _DEFAULTS.get(name) != value
    }


@dataclass
class Message:
    """All its text is markdown: users' text must be escaped before it gets here.

    One with `blocks` is laid out with Components V2, and has no content or embeds. It can take the place of
    a message without them, but Discord allows no way back.
    """

    content: str = ""
    embeds: list[discord.Embed] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    uploads: list[Upload] = field(default_factory=list)
    pings: Sequence[int] = ()
    uploaded: bool = False  # the message that it replaces has these very uploads, and keeps them
    blocks: list[str | Upload] = field(default_factory=list)  # text, and pictures from among its uploads
    mark: int | None = None  # the id of its first block, which nobody sees
    captions: list[str] = field(default_factory=list)  # with blocks: the text above each of its first rows

    @classmethod
    def plain(cls, text: str, rows: Iterable[Row] = ()) -> "Message":
        return cls(clip(escape(text), CONTENT), rows=list(rows))

    @classmethod
    def confirming(cls, question: str, answer: str, custom_id: str) -> "Message":
        """A plain question, with one red button to go on."""
        return cls.plain(question, [[button(answer, custom_id, Tone.DANGER)]])

    @classmethod
    def of(cls, summary: Summary, rows: Iterable[Row] = ()) -> "Message":
        return cls(embeds=[embed(summary)], rows=list(rows))

    def sending(self) -> dict[str, Any]:
        users = [discord.Object(user) for user in self.pings]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)
        fields = {
            "content": self.content,
            "embeds": self.embeds,
            "files": self._files(),
            "view": self._view(),
        }
        return {name: value for name, value in fields.items() if value} | {"allowed_mentions": mentions}

    def editing(self) -> dict[str, Any]:
        fields = {
            "content": self.content or None,
            "embeds": self.embeds,
            "view": self._view(),
            "allowed_mentions": discord.AllowedMentions.none(),
        }
        return fields if self.uploads and self.uploaded else fields | {"attachments": self._files()}

    def _files(self) -> list[discord.File]:
        return [
            _File(io.BytesIO(upload.content), upload.name, description=clip(upload.alt, FIELD) or None)
            for upload in self.uploads
        ]

    def _layout(self, rows: Sequence[Row]) -> discord.ui.LayoutView:
        view, mark = _Layout(timeout=None), self.mark
        for block in filter(None, self.blocks):
            if isinstance(block, str):
                view.add_item(discord.ui.TextDisplay(block, id=mark))
            else:
                picture = discord.MediaGalleryItem(block.url, description=clip(block.alt, FIELD) or None)
                view.add_item(discord.ui.MediaGallery(picture, id=mark))
            mark = None
        for number, row in enumerate(rows):
            if number < len(self.captions):
                view.add_item(discord.ui.TextDisplay(self.captions[number]))
            view.add_item(discord.ui.ActionRow(*row))
        view.stop()
        return view

    def _view(self) -> discord.ui.View | discord.ui.LayoutView | None:
        rows = [row for row in self.rows if row]
        if self.blocks:
            return self._layout(rows)
        if not rows:
            return None
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(rows):
            for item in row:
                item.row = number
                view.add_item(item)
        # Presses are routed by their ids, so discord.py need not keep the view.
        view.stop()
        return view


async def send_once(
    channel: discord.abc.Messageable, message: Message, nonce: str, **more: Any
) -> discord.Message:
    """If no answer comes, ask again at once: by the nonce, Discord gives back a message that it did take."""
    try:
        return await channel.send(nonce=nonce, **more, **message.sending())
    except TimeoutError:
        return await channel.send(nonce=nonce, **more, **message.sending())


def embed(summary: Summary, budget: int = ALL_EMBEDS - 200) -> discord.Embed:
    """A summary's plain text, escaped, and cut fairly if it is over the budget."""
    title = clip(escape(summary.title), 200)
    sections = [section for section in summary.sections if section.lines][:MOST_FIELDS]
    names = [clip(escape(section.title), 100) or "\u200b" for section in sections]
    blocks = [list(map(escape, lines)) for lines in (summary.lines, *(part.lines for part in sections))]
    wanted = [size("\n".join(block)) for block in blocks]
    # Each section may run on into a second field and a third, whose blank names count too.
    allowed = shares(wanted, budget - size(title) - sum(size(name) + 6 for name in names))
    made = discord.Embed(
        title=title, description=fit(blocks[0], min(allowed[0], DESCRIPTION)) or None, colour=SUMP_GREEN
    )
    spare = MOST_FIELDS - len(sections)
    for name, block, room in zip(names, blocks[1:], allowed[1:], strict=True):
        values = _field_values(fit(block, room).split("\n"), 1 + min(spare, 5))
        spare -= len(values) - 1
        for number, value in enumerate(values):
            made.add_field(name="\u200b" if number else name, value=value.strip() or "—", inline=False)
    return made


def markdown(summary: Summary, budget: int) -> str:
    """The same as `embed`, for a block of text."""
    parts = [Section(summary.title, summary.lines), *(part for part in summary.sections if part.lines)]
    titles = [f"**{clip(escape(part.title), 200)}**" if part.title else "" for part in parts]
    blocks = [list(map(escape, part.lines)) for part in parts]
    room = budget - sum(size(title) + 2 for title in titles)
    allowed = shares([size("\n".join(block)) for block in blocks], room)
    bodies = map(fit, blocks, allowed)
    lines = (line for pair in zip(titles, bodies, strict=True) for line in pair)
    return clip("\n".join(filter(None, lines)), budget)


def _field_values(lines: list[str], most: int) -> list[str]:
    values: list[list[str]] = [[]]
    for line in lines:
        if values[-1] and len(values) < most and size("\n".join([*values[-1], line])) > FIELD:
            values.append([])
        values[-1].append(line)
    return [fit(value, FIELD) for value in values]


def button(
    text: str, custom_id: str, tone: Tone = Tone.PLAIN, *, disabled: bool = False
) -> discord.ui.Item[Any]:
    return discord.ui.Button(
        label=label(text, 80), custom_id=custom_id, style=_STYLES[tone], disabled=disabled
    )


def option(value: str, text: str, detail: str = "", *, ticked: bool = False) -> discord.SelectOption:
    description = label(detail) if detail.strip() else None
    return discord.SelectOption(label=label(text), value=value, description=description, default=ticked)


def distinct(options: Iterable[discord.SelectOption]) -> list[discord.SelectOption]:
    """A line that reads the same as an earlier one is numbered."""
    made, seen = list(options), Counter[tuple[str, str | None]]()
    for line in made:
        seen[words := (line.label, line.description)] += 1
        if seen[words] > 1:
            line.label = f"{clip(line.label, 95)} ({seen[words]})"
    return made


def select(
    prompt: str, custom_id: str, options: Sequence[discord.SelectOption], *, many: bool = False
) -> Row:
    """A whole row, or an empty one if there is nothing to choose."""
    if not options:
        return []
    if len(options) > MOST_OPTIONS:
        raise ValueError(f"{len(options)} options do not fit the menu {prompt!r}")
    most = len(options) if many else 1
    return [
        discord.ui.Select(
            placeholder=label(prompt, 150), custom_id=custom_id, options=distinct(options), max_values=most
        )
    ]


def selects(prompt: str, custom_id: str, options: Sequence[discord.SelectOption]) -> list[Row]:
    """A row for every 25 options. Each id gains a last field, the row's number."""
    starts = range(0, len(options), MOST_OPTIONS)
    return [
        select(
            f"{prompt} ({number + 1} of {len(starts)})" if len(starts) > 1 else prompt,
            f"{custom_id}|{number}",
            options[start : start + MOST_OPTIONS],
        )
        for number, start in enumerate(starts)
    ]
