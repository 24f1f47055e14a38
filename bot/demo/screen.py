"""What a player sees of a message, and can press."""

import re
from dataclasses import dataclass

import discord

from bot.demo.simulation import Channel, Member, Result
from bot.ui.games import controls


@dataclass(frozen=True)
class Control:
    """A button, or one line of a menu."""

    message: discord.Message
    custom_id: str
    label: str
    value: str | None = None
    detail: str = ""
    menu: str = ""

    @property
    def kind(self) -> str:
        """For a scenario's own controls, what it does, as `bot.ui.games.controls` codes it; else its verb."""
        verb, *fields = self.custom_id.split("|")
        return (fields[-1] or self.value or "")[:1] if verb == "play" else verb

    @property
    def leads_on(self) -> bool:
        """Whether it is a step towards an order that needs no typing."""
        back = self.custom_id.endswith(f"|{controls.PAGE}") or self.value == controls.PAGE
        return self.kind in (controls.ORDER, controls.PAGE, controls.CHECKLIST) and not back

    async def use(self, member: Member) -> Result:
        if self.value is None:
            return await member.click(self.message, custom_id=self.custom_id)
        return await member.select(self.message, [self.value], custom_id=self.custom_id)


def controls_of(message: discord.Message) -> list[Control]:
    found = []
    for row in message.components:
        for part in row.children if isinstance(row, discord.ActionRow) else ():
            if isinstance(part, discord.SelectMenu):
                found += [
                    Control(
                        message, part.custom_id, o.label, o.value, o.description or "", part.placeholder or ""
                    )
                    for o in part.options
                ]
            elif isinstance(part, discord.Button) and part.custom_id and not part.disabled:
                found.append(Control(message, part.custom_id, part.label or ""))
    return found


def live_message(channel: Channel) -> discord.Message:
    """The newest public message with more to press than a report has."""
    for message in reversed(channel.history()):
        kinds = {control.kind for control in controls_of(message)}
        if not message.flags.ephemeral and kinds & {"cards", "option", "help"}:
            return message
    raise LookupError("no message in the channel has a game's controls")


def plain(markdown: str) -> str:
    """Text as Discord would show it."""
    return re.sub(r"(?m)\\(.)|\*\*|__|\u200b|^-# ", lambda found: found.group(1) or "", markdown)


def text_of(message: discord.Message) -> str:
    """All its words, as markdown."""
    parts: list[str | None] = [message.content]
    parts += [block.content for block in message.components if isinstance(block, discord.TextDisplay)]
    for embed in message.embeds:
        parts += [embed.title, embed.description]
        parts += [text for field in embed.fields for text in (field.name, field.value)]
    return "\n".join(part for part in parts if part and part != "\u200b")
