"""Whoever asks, as Discord knows them: their roles, where they are, and what they can see."""

from typing import Any

import discord

from bot.ui import permissions


class DiscordMember:
    """A `Member` for the service. It is made for every order, so it works nothing out until it is asked."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction

    @property
    def manages(self) -> bool:
        return permissions.manages(self._interaction.permissions)

    @property
    def roles(self) -> set[int]:
        user = self._interaction.user
        return {role.id for role in user.roles} if isinstance(user, discord.Member) else set()

    @property
    def places(self) -> set[int]:
        channel: object = self._interaction.channel
        found = {self._interaction.channel_id}
        if isinstance(channel, discord.Thread):
            found.add(channel.parent_id)
            channel = channel.parent
        if isinstance(channel, discord.abc.GuildChannel):
            found.add(channel.category_id)
        return set(filter(None, found))

    def name_of(self, id: int) -> str | None:
        if (server := self._interaction.guild) is None:
            return None
        if role := server.get_role(id):
            return role.name if role.is_default() else f"@{role.name}"
        if (channel := server.get_channel(id)) is None:
            return None
        if not self.sees(id):
            return "a channel that you cannot see"
        is_category = isinstance(channel, discord.CategoryChannel)
        return f"the category {channel.name}" if is_category else f"#{channel.name}"

    def sees(self, channel_id: int) -> bool:
        """False if in doubt: Discord does not tell the bot of archived threads, or who is in private ones."""
        interaction, server, user = self._interaction, self._interaction.guild, self._interaction.user
        if channel_id == interaction.channel_id:
            return True
        channel = server.get_channel_or_thread(channel_id) if server else None
        if channel is None or not isinstance(user, discord.Member):
            return False
        if not isinstance(channel, discord.Thread):
            return channel.permissions_for(user).view_channel
        if channel.parent is None:
            return False
        granted = channel.parent.permissions_for(user)
        return granted.view_channel and (granted.manage_threads or not channel.is_private())
