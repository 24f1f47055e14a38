"""The pinned board. It is a convenience, so nothing that goes wrong with it holds up a game."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.service.games import GameView
from bot.store import posts
from bot.store.database import Database, StorageFault
from bot.ui.background import BackgroundTasks
from bot.ui.faults import PATIENCE, TROUBLE, Fault, fault_of
from bot.ui.ids import digest
from bot.ui.message import Message, send_once
from bot.ui.posting import board

log = logging.getLogger(__name__)

_REFUSED = 0  # stored in place of a message id
_PLACEHOLDER = "📌 I will keep the board in this message."
_FOOTER = "This may be behind the game. For the board as it is now, use /board."


class Pins:
    """Works in the background. When it falls behind a game, it skips to the newest board."""

    def __init__(self, client: discord.Client, db: Database, errands: BackgroundTasks) -> None:
        self._client = client
        self._db = db
        self._background = errands
        self._newest: dict[int, tuple[GameView, int, Message, bool]] = {}

    def keep_current(self, view: GameView, channel: int, live: Message, *, redraw: bool = True) -> None:
        """It reuses the live message's picture. Without `redraw`, it only pins a board if there is none."""
        if view.game.id not in self._newest:
            self._background.start(self._follow(view.game.id))
        elif not redraw:
            return
        self._newest[view.game.id] = (view, channel, live, redraw)

    async def _follow(self, game_id: int) -> None:
        shown = None
        try:
            while shown is not self._newest[game_id]:
                shown = self._newest[game_id]
                try:
                    async with asyncio.timeout(PATIENCE):
                        await self._show(*shown)
                except (*TROUBLE, StorageFault) as error:
                    log.info("Could not keep the pinned board of game %d: %r", game_id, error)
        finally:
            del self._newest[game_id]

    async def _show(self, view: GameView, channel: int, live: Message, redraw: bool) -> None:
        game = view.game
        before = await posts.pinned(self._db, game.id, channel)
        if before == _REFUSED or (before and not redraw):
            return
        now = await _update(
            self._client.get_partial_messageable(channel, guild_id=game.guild), view, live, before
        )
        if now != before:
            async with self._db.transaction() as tx:
                await posts.set_pinned(tx, game.id, channel, now)


async def _update(
    channel: discord.PartialMessageable, view: GameView, live: Message, pinned: int | None
) -> int | None:
    if not view.game.is_open:
        # The last post shows the final board, and a channel has room for only so many pins.
        if pinned:
            with suppress(discord.NotFound):
                await channel.get_partial_message(pinned).delete()
        return None
    if pinned and not any(each.name.endswith(".png") for each in live.uploads):  # an animation is too large
        return pinned
    message = board.overview(view, live.uploads[0]) if live.uploads else Message(_PLACEHOLDER)
    for embed in message.embeds:
        embed.set_footer(text=_FOOTER)
    if pinned:
        try:
            await channel.get_partial_message(pinned).edit(**message.editing())
        except discord.HTTPException as error:
            if fault_of(error) is not Fault.MESSAGE_GONE:
                raise
        else:
            return pinned
    sent = await send_once(
        channel, message, digest(f"pin:{channel.id}:{view.game.id}:{view.game.revision}"), silent=True
    )
    try:
        await sent.pin()
    except TROUBLE as error:
        with suppress(*TROUBLE):
            await sent.delete()
        return None if fault_of(error) is Fault.PASSING else _REFUSED
    return sent.id
