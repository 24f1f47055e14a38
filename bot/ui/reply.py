"""Answering one interaction: in time, once, and privately when that is asked for."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeAlias

import discord

from bot.service.workers import take_ticket
from bot.ui.faults import TROUBLE, Fault, fault_of
from bot.ui.message import Message, Row
from bot.ui.network import FollowUpInDoubt

log = logging.getLogger(__name__)

_Callback: TypeAlias = discord.InteractionCallbackResponse[Any]

# Seconds. A command is given this long to find out whether its answer is private, which deferring would fix.
# A press is given this long to answer with the edit itself, which saves a request.
PATIENCE = 1.0
# Deferring rules out a form, so a press that may open one is given most of Discord's 3 seconds.
FORM_PATIENCE = 2.5


class Reply:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.interaction = interaction
        self._ticket = take_ticket(interaction.user.id)
        self._answering = asyncio.Lock()
        self._answered = False
        self._thinking = False  # deferred, with a private placeholder still to fill
        self._token_edits_pressed = True  # until the first answer is a message of its own
        data: Any = interaction.data or {}
        self._menu_holds_pick = "values" in data
        self._timer: asyncio.TimerHandle | None = None
        self._deferring: asyncio.Task[None] | None = None

    @property
    def pressed(self) -> discord.Message | None:
        """The message whose control was used, if it was not a slash command."""
        return self.interaction.message

    def acknowledge_soon(self) -> None:
        self._acknowledge_in(FORM_PATIENCE if self.pressed else PATIENCE)

    def expect_edit(self) -> None:
        """A press that can always be deferred waits less, and lets forms and commands go before it."""
        self._ticket.answered = True
        self._acknowledge_in(PATIENCE)

    def _acknowledge_in(self, seconds: float) -> None:
        """Unless it has been answered by then."""

        def defer() -> None:
            self._deferring = asyncio.create_task(self.acknowledge())

        self.abandon()
        self._timer = asyncio.get_running_loop().call_later(seconds, defer)

    async def _respond(self, response: Awaitable[_Callback | None]) -> int | None:
        """Give the first answer, and return its message's id if Discord names one.

        After an error, `_answered` is false only if Discord surely did not take it and may take another.
        """
        self._answered = self._ticket.answered = True
        self.abandon()
        try:
            callback = await response
        except TROUBLE as error:
            fault = fault_of(error)
            if fault in (Fault.PASSING, Fault.EXPIRED) and (taken := await self._answer_taken()):
                return taken.id
            self._answered = fault is Fault.EXPIRED
            raise
        return callback.message_id if callback else None

    async def _answer_taken(self) -> discord.InteractionMessage | None:
        """Discord may take an answer and yet report an error, or refuse discord.py's repeat of it."""
        try:
            return await self.interaction.original_response()
        except TROUBLE as error:
            if fault_of(error) is Fault.PASSING:
                raise
            return None

    async def acknowledge(self) -> None:
        async with self._answering:
            if self._answered:
                return
            slash = self.pressed is None
            try:
                await self._respond(self.interaction.response.defer(ephemeral=slash, thinking=slash))
                self._thinking = slash
            except TROUBLE as error:
                self._lost(error)

    async def whisper(self, message: Message | str) -> None:
        """For the caller's eyes only. A string is plain text."""
        message = Message.plain(message) if isinstance(message, str) else message
        if self._menu_holds_pick:
            await self.acknowledge()  # so that the token can still edit the menu's message
        async with self._answering:
            try:
                if not self._answered:
                    self._token_edits_pressed = False
                    await self._respond(
                        self.interaction.response.send_message(ephemeral=True, **message.sending())
                    )
                elif self._thinking:
                    self._thinking = False
                    await self.interaction.edit_original_response(**message.editing())
                else:
                    await self._follow_up_privately(message)
            except TROUBLE as error:
                self._lost(error)
        await self._reset_menu()

    async def _follow_up_privately(self, message: Message) -> None:
        """Better twice than not at all, since nobody else sees it."""
        try:
            await self.interaction.followup.send(ephemeral=True, **message.sending())
        except FollowUpInDoubt:
            await self.interaction.followup.send(ephemeral=True, **message.sending())

    async def show(self, message: Message | str) -> None:
        """A private page. It takes the place of the private page that it was asked for from."""
        message = Message.plain(message) if isinstance(message, str) else message
        flags = self.pressed.flags if self.pressed else None
        replaceable = flags and flags.ephemeral and (message.blocks or not flags.components_v2)
        if not (replaceable and await self.replace_pressed(message)):
            await self.whisper(message)

    async def replace_pressed(self, message: Message) -> bool:
        async with self._answering:
            try:
                if not self._answered:
                    await self._respond(self.interaction.response.edit_message(**message.editing()))
                elif self._token_edits_pressed:
                    await self.interaction.edit_original_response(**message.editing())
                else:
                    return False
            except TROUBLE as error:
                log.info("Could not edit a message through its interaction: %r", error)
                return False
            self._menu_holds_pick = False
            return True

    async def strip_controls(self) -> None:
        """The pressed message's controls have done their work."""
        self._menu_holds_pick = False
        with suppress(*TROUBLE):
            await self.interaction.edit_original_response(view=None)

    async def restore_controls(self, under: Message) -> None:
        """Put back those that the pressed message had, under what it now says."""
        assert self.pressed
        parts = discord.ui.LayoutView.from_message(self.pressed, timeout=None).children
        rows: list[Row] = [part.children for part in parts if isinstance(part, discord.ui.ActionRow)]
        await self.replace_pressed(replace(under, rows=rows))

    async def _reset_menu(self) -> None:
        """A client ignores the same line picked again until the message is edited. An empty edit will do."""
        if not (self._menu_holds_pick and self.pressed):
            return
        self._menu_holds_pick = False
        with suppress(*TROUBLE):
            if self._token_edits_pressed or self.pressed.flags.ephemeral:
                await self.interaction.edit_original_response()
            else:
                await self.pressed.edit()

    async def say_at_once(self, message: Message) -> int | None:
        """Answer in public if nothing has been answered yet, and return the message's id."""
        async with self._answering:
            if self._answered:
                return None
            self._token_edits_pressed = False
            message_id = await self._respond(self.interaction.response.send_message(**message.sending()))
            return message_id or (await self.interaction.original_response()).id

    async def say(self, message: Message | str) -> None:
        """For the whole channel. What a game must not lose goes by the courier instead."""
        message = Message.plain(message) if isinstance(message, str) else message
        try:
            if await self.say_at_once(message) is None:
                await self.finish()
                await self.interaction.followup.send(**message.sending())
        except TROUBLE as error:
            if fault_of(error) is Fault.AUTOMOD:
                await self.whisper("This server's AutoMod blocked my answer. Try it with other words.")
                return
            self._lost(error)
            if self._answered and fault_of(error) is Fault.PASSING:
                await self.whisper("Discord did not say whether it took my answer. If none shows, ask again.")
                return
            with suppress(*TROUBLE):
                channel = self.interaction.client.get_partial_messageable(self.interaction.channel_id or 0)
                await channel.send(**message.sending())

    async def open_form(self, modal: discord.ui.Modal) -> None:
        opened = False
        async with self._answering:
            try:
                if not self._answered:
                    await self._respond(self.interaction.response.send_modal(modal))
                    opened, self._token_edits_pressed = True, False
            except TROUBLE as error:
                self._lost(error)
        if opened:
            await self._reset_menu()
        else:
            await self.whisper("I could not open that form in time. Please try again.")

    async def finish(self) -> None:
        """Leave no interaction unanswered, no placeholder spinning and no menu stuck."""
        if self.pressed and not self._answered:
            await self.acknowledge()
        elif self._thinking or not self._answered:
            await self.whisper("Done.")
        await self._reset_menu()

    def abandon(self) -> None:
        if self._timer:
            self._timer.cancel()

    @staticmethod
    def _lost(error: BaseException) -> None:
        level = logging.ERROR if fault_of(error) is Fault.REJECTED else logging.WARNING
        log.log(level, "Could not answer an interaction: %r", error)
