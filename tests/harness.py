"""Drives the real bot through simcord, as players would. The `club` fixture gives a `Club`."""

from collections import deque
from contextlib import asynccontextmanager

import discord

from bot.app import create_bot
from bot.demo.screen import controls_of, live_message, plain, text_of
from bot.demo.simulation import simulate
from bot.store import games


def answers(result):
    """The messages that answered an interaction, leaving out the public one that was pressed."""
    response = result.response
    edited = result.deferred or result._interaction.response_kind == "update"
    first = [response] if response and (response.ephemeral or not edited) else []
    return [answer.message for answer in first + result.followups]


def said(result):
    assert result.acknowledged
    return plain("\n".join(text_of(message) for message in answers(result)))


def whispered(result):
    """The text of an answer that must be private."""
    messages = answers(result)
    assert messages and all(message.flags.ephemeral for message in messages), said(result)
    return said(result)


def control(message, label):
    """The button or menu line with this label or, failing that, the first that contains it."""
    offered = controls_of(message)
    found = [c for c in offered if c.label == label] or [c for c in offered if label in c.label]
    assert found, f"no {label!r} among {[c.label for c in offered]}"
    return found[0]


async def pull(club, member=None, puller="1", face=None, channel=None):
    """A turn of Tug of War: by whoever is to play, with their first puller and a real die, unless told."""
    member = member or await club.to_play(channel)
    club.script(*([] if face is None else [face]))
    await club.press(member, "Pull", channel=channel)
    return await club.press(member, puller, channel=channel)


class Club:
    """A server with a channel, two players (`one` and `two`) and a third member (`guest`)."""

    def __init__(self, simulation, path, dice):
        self.simulation, self.path, self._dice = simulation, path, dice
        self.env, self.guild, self.channel = simulation.env, simulation.guild, simulation.channel
        self.one, self.two = simulation.players
        self.guest = simulation.member("Guest")
        self.channels = [self.channel]
        self.restart = simulation.restart

    @property
    def bot(self):
        return self.simulation.bot

    def new_channel(self):
        self.channels.append(self.guild.create_text_channel(f"table-{len(self.channels) + 1}"))
        return self.channels[-1]

    def moderator(self, name="Moderator"):
        role = self.guild.create_role(name, permissions=discord.Permissions(manage_guild=True))
        return self.guild.add_member(self.env.create_user(name), roles=[role])

    def script(self, *faces):
        """The next faces rolled, in a game or out of one. Then the real dice take over."""
        self._dice.extend(faces)

    async def slash(self, member, command, /, channel=None, **options):
        result = await member.slash(channel or self.channel, command, **options)
        assert result.acknowledged
        return result

    async def suggest(self, member, command, option, typed="", /, **filled):
        return [c["value"] for c in await member.autocomplete(self.channel, command, option, typed, **filled)]

    async def begin(self, scenario, mode="board", *, referee=None, channel=None, **options):
        """A game under way between `one` (side A) and `two`. `one` referees, unless told otherwise."""
        await self.slash(referee or self.one, "game new", channel=channel, scenario=scenario, mode=mode)
        for name, value in options.items():
            await self.slash(self.one, "game option", channel=channel, name=name, value=str(value))
        await self.slash(self.one, "game join", channel=channel)
        await self.slash(self.two, "game join", channel=channel)
        result = await self.slash(self.one, "game start", channel=channel)
        assert (await self.view(channel)).position, said(result)

    async def concede(self, member, channel=None, **options):
        """Type the command, and confirm it."""
        asked = await self.slash(member, "game concede", channel=channel, **options)
        return await self.press(member, "Concede", on=asked)

    def live(self, channel=None):
        """The message with the game's controls."""
        return live_message(channel or self.channel)

    def shown(self, channel=None):
        return plain(text_of(self.live(channel)))

    async def whole_board(self, channel=None):
        """The text behind the live message's Whole board button: the rosters and the aim."""
        return whispered(await self.press(self.one, "Whole board", channel=channel))

    def controls(self, channel=None):
        return controls_of(self.live(channel))

    async def press(self, member, label, on=None, channel=None):
        """Use a control of the live message, or of `on`: a message, or the result of an interaction."""
        message = self.live(channel) if on is None else on
        if not isinstance(message, discord.Message):
            message = answers(message)[-1]
        result = await control(message, label).use(member)
        assert result.acknowledged
        return result

    def public(self, channel=None):
        return [message for message in (channel or self.channel).history() if not message.flags.ephemeral]

    def transcript(self, channel=None):
        return plain("\n".join(text_of(message) for message in self.public(channel)))

    def pings(self):
        """The ids of those notified by each new message so far, for those that notified anyone."""
        bodies = [
            r.json.get("data") or r.json for r in self.env.http_requests if r.method == "POST" and r.json
        ]
        allowed = [
            (body.get("allowed_mentions") or {}).get("users") for body in bodies if isinstance(body, dict)
        ]
        return [[int(user) for user in users] for users in allowed if users]

    async def view(self, channel=None):
        """The game as stored: `.game` is its record and `.state` its snapshot."""
        channel = channel or self.channel
        game_id, _ = await games.in_channel(self.bot.db, channel.guild.id, channel.id)
        return await self.bot.games.view(game_id, None)

    async def log(self, channel=None):
        game = (await self.view(channel)).game
        return await games.entries(self.bot.db, game.id, 0, game.logged)

    async def to_play(self, channel=None):
        """The member whom a board game is waiting for."""
        game = (await self.view(channel)).game
        return next(m for m in (self.one, self.two, self.guest) if m.id == game.seats[game.waiting].player.id)

    async def together(self, *actions, then=lambda: None):
        """Run actions (functions that each start one interaction) so that the bot gets them all at once."""
        parsers = self.bot._connection.parsers
        deliver, held = parsers["INTERACTION_CREATE"], []

        def hold(payload):
            held.append(payload)
            if len(held) == len(actions):
                then()
                for each in held:
                    deliver(each)

        parsers["INTERACTION_CREATE"] = hold
        try:
            return [await action() for action in actions]
        finally:
            parsers["INTERACTION_CREATE"] = deliver


@asynccontextmanager
async def open_club(path, **settings):
    dice = deque()
    async with simulate(lambda: create_bot(path, dice=dice, **settings)) as simulation:
        club = Club(simulation, path, dice)
        await club.env.settle(idle=0.001)
        yield club
