"""What passes between the bot and the simulated Discord, and the ways in which the real one misbehaves."""

import asyncio
import itertools
from dataclasses import dataclass
from datetime import datetime
from json import loads
from types import SimpleNamespace

import discord
from simcord.backend import serializers
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType
from simcord.http import router

from bot.ui.posting import courier
from tests.faults.disk import sql
from tests.faults.marks import marker_of

HOUR, DAY = 3600, 86400


@dataclass(frozen=True)
class Sent:
    """A new message that Discord accepted. `channel` is None for the answer to an interaction."""

    at: datetime
    channel: int | None
    content: str  # or the first line of its blocks
    text: str
    pings: list[int]
    marker: str
    nonce: str | None

    @property
    def is_reminder(self):
        return "Reminder:" in self.content


class Wire:
    """It also makes threads behave as Discord's do, which simcord leaves out."""

    def __init__(self, club, monkeypatch):
        self.club, self.backend = club, club.env.backend
        self.sent = []
        self.refuse = lambda method, path, body: None  # may give a status and a code
        self.answers_to_lose = 0  # messages that are posted, though the bot is told of an error
        self.loss = (503, 0)  # its status and code
        self.timed_out, self._late = None, False  # the body of the request that got no answer
        self._dispatch = router.dispatch
        monkeypatch.setattr(router, "dispatch", self._pass_on)
        # simcord would wait out the courier's short retries in real time, unless told that they are meant.
        monkeypatch.setattr(courier, "asyncio", SimpleNamespace(**{**vars(asyncio), "sleep": self._sleep}))

    def _sleep(self, seconds):
        return self.club.env.external_wait(asyncio.sleep(seconds), reason="a retry")

    def _pass_on(self, backend, method, path, *, json=None, **rest):
        parts = path.strip("/").split("/")
        channel = backend.channels.get(int(parts[1])) if parts[0] == "channels" else None
        body = (json.get("data") or json) if isinstance(json, dict) else {}
        is_post = method == "POST" and (
            parts[-1] == "messages"
            or bool(
                body.get("content") or body.get("embeds") or (body.get("components") and "title" not in body)
            )
        )
        if refusal := self.refuse(method, path, body):
            raise BackendError(*refusal, "refused by the test")
        if channel and channel.thread_metadata and channel.thread_metadata.archived and method != "GET":
            if not is_post:
                raise BackendError(400, 50083, "Thread is archived")
            if channel.thread_metadata.locked:
                raise BackendError(403, 160005, "Thread is locked")
            self.set_thread(channel, archived=False)
        answer = self._dispatch(backend, method, path, json=json, **rest)
        if is_post and not body.get("flags", 0) & discord.MessageFlags.ephemeral.flag:
            # An answer that edits the pressed message is no new post.
            if json.get("type") != discord.InteractionResponseType.message_update.value:
                self._note(channel, body)
            if self.answers_to_lose:
                self.answers_to_lose -= 1
                raise BackendError(*self.loss, "the answer was lost")
        if self._late:
            self._late = False
            raise TimeoutError
        return answer

    def _note(self, channel, body):
        embeds, blocks = body.get("embeds") or [], body.get("components") or []
        texts = [block["content"] for block in blocks if "content" in block]
        marker = embeds[-1].get("footer", {}).get("text", "") if embeds else ""
        if texts and "id" in blocks[0]:
            records = {
                id: loads(record) for id, record in sql(self.club.path, "SELECT id, record FROM games")
            }
            marker = marker_of(blocks[0]["id"], records)
        self.sent.append(
            Sent(
                self.club.env.now(),
                channel and channel.id,
                body.get("content") or "".join(texts[:1]).partition("\n")[0],
                "\n".join([*texts, *(embed.get("description", "") for embed in embeds)]),
                [int(user) for user in (body.get("allowed_mentions") or {}).get("users", ())],
                marker,
                body.get("nonce"),
            )
        )

    @property
    def reminders(self):
        return [sent for sent in self.sent if sent.is_reminder]

    @property
    def turns(self):
        """Who was pinged for each handover."""
        return [user for sent in self.sent if "Your turn" in sent.content for user in sent.pings]

    def numbers(self, game=1):
        """The numbers of a game's posts, in the order that they were sent."""
        return [int(s.marker.split()[-1]) for s in self.sent if s.marker.startswith(f"Game {game} ")]

    def fail_posts(self, status, code=0, times=1, channel=None):
        path = f"/channels/{(channel or self.club.channel).id}/messages"
        self.club.env.inject_error("POST", path, status=status, code=code, times=times)

    def time_out(self, number, *, taken):
        """This request, counting from 0 now, gets no answer. Discord may have `taken` it all the same."""
        numbers, dispatch = itertools.count(), self._dispatch

        def unanswered(*args, **rest):
            if next(numbers) != number:
                return dispatch(*args, **rest)
            self.timed_out = rest["json"]
            if taken:
                answer = dispatch(*args, **rest)
                self._late = True
                return answer
            raise TimeoutError

        self._dispatch = unanswered

    def mend(self):
        self.backend.faults.clear()
        self.refuse = lambda method, path, body: None

    def hang(self, channel, seconds=DAY):
        """Posts in this channel wait, as behind a long rate limit. Gives the function that ends it."""
        http = self.club.bot.http
        request = http.request

        async def slow(route, **rest):
            if route.method == "POST" and route.channel_id == channel.id:
                await asyncio.sleep(seconds)
            return await request(route, **rest)

        http.request = slow
        return lambda: setattr(http, "request", request)

    def set_thread(self, thread, **state):
        self.backend.edit_channel(thread.id, {}, thread_metadata=state)

    def set_available(self, available):
        guild = self.club.guild
        if available:
            payload = serializers.guild_create_payload(self.backend, self.backend.get_guild(guild.id))
            self.backend.emit("GUILD_CREATE", {**payload, "unavailable": False})
        else:
            self.backend.emit("GUILD_DELETE", {"id": str(guild.id), "unavailable": True})

    def deny(self, channel, *permissions):
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        self.backend.set_overwrite(
            channel.id, Overwrite(self.backend.bot_user.id, OverwriteType.MEMBER, 0, denied)
        )

    async def settle(self):
        await self.club.env.settle(idle=0.001)

    async def down_for(self, seconds, meanwhile=lambda: None):
        await self.club.bot.close()
        self.backend.subscribers.clear()
        meanwhile()
        await self.club.env.advance_time(seconds)
        await self.club.restart()

    async def begin_in_thread(self, scenario, mode="board"):
        club = self.club
        await club.slash(club.one, "game new", scenario=scenario, mode=mode, thread=True)
        thread = club.channel.threads[-1]
        for member in (club.one, club.two):
            await club.slash(member, "game join", channel=thread)
        await club.slash(club.one, "game start", channel=thread)
        return thread
