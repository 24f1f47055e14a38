"""One request from one person: who they are, what they chose, and the way from there to a game."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import cached_property
from typing import Any

import discord

from bot.decoding import TooBig
from bot.engine import Mode, Order
from bot.present.panels import Question
from bot.refusal import Refusal
from bot.service import orders
from bot.service.change import Caller, Change
from bot.service.games import Games, GameView
from bot.service.server import admission
from bot.store import games
from bot.store.database import Database
from bot.store.records import Person
from bot.ui import forms, permissions
from bot.ui.faults import TROUBLE
from bot.ui.host import Host
from bot.ui.posting import rush
from bot.ui.reply import Reply
from bot.ui.server.member import DiscordMember

# An order that moves a game on is no flood, nor are the few pages turned on the way to it.
_PRESSES_AN_ORDER = 6


def person(user: discord.abc.User) -> Person:
    return Person.named(user.id, user.display_name)


def player(user: discord.abc.User) -> Person:
    if user.bot:
        raise Refusal("That is a bot. Name a person.")
    return person(user)


class Ask(Reply):
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        super().__init__(interaction)
        self.bot: Host = interaction.client
        self.games: Games = self.bot.games
        self.db: Database = self.bot.db
        self.person = person(interaction.user)
        self.member = DiscordMember(interaction)

    @property
    def guild(self) -> int | None:
        """The server's id. None in a DM, and in a server that is reached only through User Install."""
        guild = self.interaction.guild_id
        return guild if guild and self.bot.get_guild(guild) else None

    @cached_property
    def caller(self) -> Caller:
        interaction = self.interaction
        if self.guild is None or interaction.channel_id is None:
            raise permissions.not_invited(interaction)
        moderator = permissions.moderates(interaction.permissions)
        return Caller(self.guild, interaction.channel_id, self.person, interaction.id, moderator, self.member)

    @property
    def values(self) -> list[str]:
        """What was picked from a menu."""
        data: Any = self.interaction.data or {}
        return list(data.get("values", ()))

    @property
    def answers(self) -> dict[str, list[str]]:
        """What was entered in a form, by question."""
        return forms.answers(self.interaction.data or {})

    def answers_to(self, questions: Sequence[Question]) -> dict[str, Sequence[str]]:
        """The same, refused unless they are what these questions allow."""
        given = self.answers
        return {each.key: forms.checked(each, given.get(each.key, [])) for each in questions}

    @property
    def choice(self) -> str:
        """The one thing picked from a menu, or entered in a form with one question."""
        chosen = self.values or self.answers.get(forms.ANSWER)
        if not chosen:
            raise Refusal("Nothing was chosen, so nothing was changed. Try again.")
        return chosen[0]

    def typed(self, option: str) -> str:
        """For autocomplete: another of the command's options, as it stands so far."""
        value = getattr(self.interaction.namespace, option, None)
        return "" if value is None else str(value)

    @asynccontextmanager
    async def expecting_edit(self) -> AsyncIterator[None]:
        """For a press that opens no form. Its edit is its answer, unless the bot is slow or busy."""
        if len(self.bot.in_hand) <= rush.AT_ONCE:
            self.expect_edit()
            yield
        else:
            await self.acknowledge()
            async with self.bot.rush.turn():
                yield

    async def form(self, custom_id: str, title: str, questions: Sequence[Question]) -> None:
        await self.open_form(forms.modal(custom_id, title, questions))

    async def read(self, attachment: discord.Attachment, most_bytes: int) -> bytes:
        if attachment.size > most_bytes:
            raise TooBig(most_bytes)
        await self.acknowledge()
        try:
            return await attachment.read()
        except TROUBLE:
            raise Refusal("I could not fetch that file from Discord. Upload it again.") from None

    def require_posting(self) -> None:
        in_thread = isinstance(self.interaction.channel, discord.Thread)
        permissions.require_posting(self.interaction.app_permissions, in_thread=in_thread)

    @property
    def may_pin(self) -> bool:
        return permissions.may_pin(self.interaction.app_permissions)

    async def view(self, game_id: int | None = None) -> GameView:
        """The game with this id, or else the channel's, finished or not."""
        if game_id is None:
            game_id = await self.games.find(self.caller, finished_too=True)
        view = await self.games.view(game_id, self.caller.guild)
        await admission.recognise_referee(self.db, self.caller, view.game)
        return view

    async def own_game(self) -> int | None:
        """The channel's open game, if there is one and the caller is in it."""
        if self.guild is None:
            return None
        game_id = await games.open_in_channel(self.db, self.caller.guild, self.caller.channel)
        if game_id is None:
            return None
        game, _ = await self.games.load(game_id, self.caller.guild)
        return game.id if self.person.id in game.participants else None

    async def change(
        self,
        action: Callable[[Change], Awaitable[None]],
        game_id: int | None = None,
        version: int | None = None,
    ) -> Change:
        """Change a game (the channel's open one, unless named), and tell the channel and the caller."""
        if game_id is None:
            game_id = await self.games.find(self.caller)
        self.require_posting()

        async def act(change: Change) -> None:
            await action(change)
            if not self.pressed and not change.posts and not change.quiet:
                _answer_in_public(change)

        change = await self.games.change(self.caller, game_id, act, version)
        await self.announce(change)
        return change

    async def announce(self, change: Change) -> None:
        if change.orders is not None:
            self.bot.limiter.refund(self.person.id, _PRESSES_AN_ORDER)
        if not change.quiet:
            await self.bot.courier.deliver(change.game.id, self, change)
        if change.whispers:
            await self.whisper("\n".join(change.whispers))

    async def give(self, order: Order | Callable[[Change], Order]) -> Change:
        """Give the channel's game an order, or one that can only be worded against its state."""
        return await self.change(
            lambda change: (
                orders.give(change, order) if isinstance(order, Order) else orders.give_built(change, order)
            )
        )


def _answer_in_public(change: Change) -> None:
    """A slash command is answered at the foot of the channel, not by an edit somewhere above."""
    if change.game.mode is Mode.BOARD and change.orders is not None:
        change.repost()
    else:
        change.report()
