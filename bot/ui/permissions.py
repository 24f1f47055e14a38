"""What the bot needs to be allowed, and how to say that it is not."""

from typing import Any

import discord

from bot.refusal import Refusal

INVITE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    pin_messages=True,
)

POSTING = "View Channel, Send Messages (or Send Messages in Threads), Embed Links and Attach Files"


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=INVITE)


def not_invited(interaction: discord.Interaction[Any]) -> Refusal:
    if interaction.guild_id is None:
        return Refusal("That works only in a server's channel. Try it in one that I have been invited to.")
    return Refusal(
        "I must be invited to this server for that. Someone with Manage Server can do it with Add App, "
        "on my profile. Until then /roll, /odds, /rule and the referee's rolls work here."
    )


def missing(granted: discord.Permissions, *needed: str) -> list[str]:
    """Named as in Discord's settings."""
    lacking = [name for name in needed if not granted.administrator and not getattr(granted, name)]
    return [name.replace("_", " ").title().replace(" In ", " in ") for name in lacking]


def require(granted: discord.Permissions, *needed: str) -> None:
    if names := ", ".join(missing(granted, *needed)):
        raise Refusal(
            f"I lack a permission in this channel: {names}. Nothing was changed. "
            "Ask a moderator to grant it, or use another channel."
        )


def for_posting(*, in_thread: bool) -> list[str]:
    sending = "send_messages_in_threads" if in_thread else "send_messages"
    return ["view_channel", sending, "embed_links", "attach_files"]


def require_posting(granted: discord.Permissions, *, in_thread: bool) -> None:
    require(granted, *for_posting(in_thread=in_thread))


def may_pin(granted: discord.Permissions) -> bool:
    return granted.administrator or granted.pin_messages


def manages(granted: discord.Permissions) -> bool:
    return granted.administrator or granted.manage_guild


def moderates(granted: discord.Permissions) -> bool:
    return manages(granted) or granted.manage_messages
