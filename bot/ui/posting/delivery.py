"""One attempt to bring a game's channel up to date with all that has been committed."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

import discord

from bot.service.games import Games, GameView
from bot.service.reminders.waits import SPACING
from bot.store import games as stored
from bot.store import posts, reminders
from bot.store.posts import Outbox, Unfinished
from bot.store.records import Post
from bot.ui.faults import TROUBLE, Fault, fault_of
from bot.ui.ids import digest
from bot.ui.message import Message
from bot.ui.posting import board
from bot.ui.posting.board import News
from bot.ui.reminders import clock
from bot.ui.reply import Reply
from bot.ui.text import mentions

log = logging.getLogger(__name__)

T = TypeVar("T")

_LOOK_BACK = 1000  # messages searched for one that may already have been sent
_DIGESTED = 200  # lines of the log: a digest has room only for the newest headlines


class Delivery:
    """Sends what is unsent, in order; strips older messages of their controls; keeps the newest current."""

    def __init__(
        self,
        client: discord.Client,
        games: Games,
        view: GameView,
        outbox: Outbox,
        channel: int,
        reply: Reply | None,
        pictures: MutableMapping[int, int] | None = None,
    ) -> None:
        """`pictures` remembers, by message id, a hash of what each live message is known to show."""
        self._pictures = {} if pictures is None else pictures
        self._client = client
        self._games = games
        self._view = view
        self._game = view.game
        self._outbox = outbox
        self._channel = client.get_partial_messageable(channel, guild_id=view.game.guild)
        self._reply = reply if reply and reply.interaction.channel_id == channel else None
        self._sent: dict[int, int] = {}
        self._finished: list[int] = []
        self._reports: dict[int, Message | None] = {}
        self._shown: Message | None = None
        self._pinged = False
        self.told = False  # true once only the tidying of older messages remains
        self.posted: News | None = None  # what the live message tells of, if it is a new one
        self.news: Message | None = None  # the live message, if the game had changed since it was last shown

    async def run(self, *, unsure: bool, redraw: bool, page: str = "", sheet: int = 0) -> None:
        """`unsure` says that an earlier attempt may have sent more than it recorded."""
        unfinished = self._outbox.unfinished()
        live = next((post for post, _ in reversed(unfinished) if not post.aside), None)
        if unsure:
            unfinished = await self._recover(unfinished, live)
        standing = {post.number: message_id for post, message_id in unfinished if message_id}
        complete = False
        try:
            # Sending comes first, as it wakes an archived thread.
            for post, message_id in unfinished:
                if not message_id:
                    await self._send_post(post, is_live=post is live)
            shown = standing.get(live.number) if live else None
            if live and shown and (redraw or unsure or not await self._stands(shown)):
                await self._refresh(live, shown, page, sheet)
            self.told = True
            for post, message_id in unfinished:
                if message_id and post.aside:
                    self._finished.append(post.number)
                elif message_id and post is not live and post.number not in self._finished:
                    await self._retire(post, message_id)
            complete = True
        finally:
            if self._sent or self._finished or (complete and self._outbox.is_owed):
                self.news = self._shown
                # If this is lost, the posts stay in the outbox, and `_recover` finds them in the channel.
                await self._record(complete=complete, late=unsure)

    async def _record(self, *, complete: bool, late: bool) -> None:
        db, game = self._games.db, self._game
        revision = game.revision if complete else None
        async with db.transaction(synced=False) as tx:
            posts.queue_delivery(tx, game.id, self._sent, self._finished, revision)
            if late and self._pinged:
                # A ping that has only just got through needs no reminder on its heels.
                await reminders.put_off(tx, game.id, int(self._games.clock()) + SPACING)

    async def _recover(self, unfinished: Unfinished, live: Post | None) -> Unfinished:
        """Look in the channel for what was sent but never recorded."""
        found = await self._markers(since=max((message_id or 0 for _, message_id in unfinished), default=0))
        sent = {
            post.number: found[mark]
            for post, _ in unfinished
            for mark in (board.mark(self._game, post), board.marker(self._game, post))
            if mark in found
        }
        self._sent |= sent
        # Posts go in order, so one before the last that was found has been sent too, and since deleted.
        last = max(sent, default=0)
        known = [(post, sent.get(post.number, message_id)) for post, message_id in unfinished]
        lost = [
            post for post, message_id in known if not message_id and post.number < last and post is not live
        ]
        self._finished += [post.number for post in lost]
        return [(post, message_id) for post, message_id in known if post not in lost]

    async def _markers(self, since: int) -> dict[str | int | None, int]:
        found: dict[str | int | None, int] = {}
        with suppress(discord.Forbidden):
            async for message in self._channel.history(limit=_LOOK_BACK):
                if message.id <= since:
                    break
                if message.author == self._client.user and message.embeds:
                    found.setdefault(message.embeds[-1].footer.text, message.id)
                elif message.author == self._client.user and message.components:
                    found.setdefault(getattr(message.components[0], "id", None), message.id)
        return found

    async def _news(self, post: Post, *, is_live: bool) -> News:
        game = self._game
        since = post.since if is_live and post.since is not None else post.first
        start = max(min(post.first, since), post.first - _DIGESTED)
        end = game.logged if is_live else post.last
        # Rolls are told in asides. However many there have been, they must not slow every order after them.
        entries = await stored.entries(self._games.db, game.id, start, end, rolls=not is_live)
        return News(
            post,
            earlier=[entry for entry in entries if entry.number < post.first],
            told=[entry for entry in entries if post.first <= entry.number < post.last],
            so_far=[entry for entry in entries if entry.number >= max(game.reported, post.last)],
        )

    async def _report(self, post: Post) -> Message | None:
        """The log is read once, though a post may be retired at the second try."""
        if post.number not in self._reports:
            self._reports[post.number] = board.report(self._game, await self._news(post, is_live=False))
        return self._reports[post.number]

    async def _live(self, news: News, page: str = "", sheet: int = 0) -> Message:
        try:
            return await self._games.work(lambda: board.live(self._view, news, page, sheet))
        except Exception:
            # The result is committed, and must be told even so.
            log.exception("Could not draw game %d", self._game.id)
            message = board.report(self._game, news) or Message(mark=board.mark(self._game, news.post))
            message.blocks.append(
                "I could not draw the board. Try /board, and tell the bot's host if it lasts."
            )
            return message

    async def _send_post(self, post: Post, *, is_live: bool) -> None:
        if is_live:
            news = await self._news(post, is_live=True)
            self._shown = await self._live(news)
            self._sent[post.number] = await self._send_and_answer(post, self._shown)
            self.posted = news
            return
        if post.overdue is None:
            message = await self._report(post)
        else:
            message = await clock.notice(self._games, self._game, post)
        if message:
            self._sent[post.number] = await self._send(post, message)
        self._finished.append(post.number)

    async def _send_and_answer(self, live: Post, message: Message) -> int:
        """A press on the message that this one replaces is answered during the upload, by retiring it."""
        reply, pressed = self._reply, self._reply and self._reply.pressed
        standing = {message_id: post for post, message_id in self._outbox.unfinished() if not post.aside}
        if not (reply and pressed and (old := standing.get(pressed.id))):
            return await self._send(live, message)
        report = await self._report(old)
        sending = asyncio.create_task(self._send(live, message))

        async def answer() -> bool | None:
            if sending.done():  # the post goes first, and one that fails at once leaves the old message be
                return None
            return await (reply.replace_pressed(report) if report else reply.acknowledge())

        retired, sent = await asyncio.gather(answer(), sending, return_exceptions=True)
        if isinstance(sent, BaseException):
            if retired is True and report:
                # With no new controls, a press on the old ones is how a player has the post tried again.
                await reply.restore_controls(report)
            raise sent
        if retired is True:
            self._finished.append(old.number)
        return sent

    async def _send(self, post: Post, message: Message, replacing: int = 0) -> int:
        self._pinged |= bool(message.pings)
        if self._reply and not self._reply.pressed:
            try:
                if message_id := await self._reply.say_at_once(message):
                    return self._now_shows(message_id, message)
            except TROUBLE as error:
                if fault_of(error) is Fault.PASSING:
                    raise
        # With the same nonce, Discord itself drops a repeat that comes within a few minutes.
        nonce = digest(f"{self._channel.id}:{board.marker(self._game, post)}:{replacing}")

        async def send(text: Message) -> int:
            return self._now_shows((await self._channel.send(nonce=nonce, **text.sending())).id, text)

        return await self._insist(post, message, send)

    def _now_shows(self, message_id: int, message: Message) -> int:
        if message.uploads:
            self._pictures[message_id] = hash(tuple(message.uploads))
        return message_id

    async def _insist(self, post: Post, message: Message, attempt: Callable[[Message], Awaitable[T]]) -> T:
        """If Discord refuses a message, try it without its words, then its picture, then its controls."""
        plainer: list[Message] | None = None
        while True:
            try:
                return await attempt(message)
            except discord.HTTPException as error:
                fault = fault_of(error)
                if fault not in (Fault.AUTOMOD, Fault.REJECTED) or plainer == []:
                    raise
                if plainer is None:
                    level = logging.ERROR if fault is Fault.REJECTED else logging.WARNING
                    log.log(level, "Discord refused a post of game %d: %s", self._game.id, error)
                    plainer = self._plainer(post, message, fault)
                message = plainer.pop(0)

    def _plainer(self, post: Post, message: Message, fault: Fault) -> list[Message]:
        cause = "This server's AutoMod blocked" if fault is Fault.AUTOMOD else "Discord would not take"
        notice = f"{cause} this report. It is saved: read it with Dice or /game log."
        again = [replace(message, uploaded=False)] if message.uploaded and message.uploads else []
        if message.blocks:
            wordless = replace(message, blocks=[f"{board.call(post)}\n{notice}".strip(), *message.uploads])
            bare = replace(message, blocks=[f"{mentions(message.pings)} {notice}".strip()], uploads=[])
        else:
            embed = discord.Embed(description=notice).set_footer(text=board.marker(self._game, post))
            wordless = replace(message, embeds=[embed])
            bare = replace(wordless, content=mentions(message.pings), uploads=[])
        dice = board.dice_button(self._game, post.first, post.last)
        return [*again, wordless, bare, replace(bare, rows=[[dice]])]

    async def _edit(self, post: Post, message_id: int, message: Message) -> None:
        # It is forgotten first, since nobody knows what the message shows after an edit that fails.
        message = replace(
            message, uploaded=self._pictures.pop(message_id, None) == hash(tuple(message.uploads))
        )

        async def edit(text: Message) -> None:
            await self._channel.get_partial_message(message_id).edit(**text.editing())
            self._now_shows(message_id, text)

        # Editing the pressed message through its interaction answers the press, and is not rate limited.
        reply = self._reply
        if (
            reply
            and reply.pressed
            and reply.pressed.id == message_id
            and await reply.replace_pressed(message)
        ):
            self._now_shows(message_id, message)
        else:
            await self._insist(post, message, edit)

    async def _stands(self, message_id: int) -> bool:
        with suppress(*TROUBLE):
            message = await self._channel.fetch_message(message_id)
            return bool(message.embeds or message.flags.components_v2)
        return False

    async def _refresh(self, post: Post, message_id: int, page: str, sheet: int) -> None:
        message = self._shown = await self._live(await self._news(post, is_live=True), page, sheet)
        try:
            await self._edit(post, message_id, message)
        except discord.HTTPException as error:
            fault = fault_of(error)
            if fault not in (Fault.MESSAGE_GONE, Fault.CANNOT_EDIT):
                raise
            message.pings = ()
            self._sent[post.number] = await self._send(post, message, replacing=message_id)
            if fault is Fault.CANNOT_EDIT:
                with suppress(*TROUBLE):
                    await self._channel.get_partial_message(message_id).delete()

    async def _retire(self, post: Post, message_id: int) -> None:
        try:
            if message := await self._report(post):
                await self._edit(post, message_id, message)
            else:
                await self._channel.get_partial_message(message_id).delete()
        except discord.HTTPException as error:
            # Controls left behind do no harm: a press on them is explained.
            if fault_of(error) in (Fault.PASSING, Fault.CHANNEL_GONE):
                raise
        self._finished.append(post.number)
