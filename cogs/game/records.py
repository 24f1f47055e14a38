"""A game's record: its export and import, its luck, its battle report and its replay."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.record import importing, report
from bot.refusal import Refusal
from bot.service import limits, transfer
from bot.service.change import read_state
from bot.service.server import admission
from bot.store import games
from bot.ui.ask import Ask
from bot.ui.cog import Cog, pressed, slash
from bot.ui.games import afterwards
from bot.ui.host import Host
from bot.ui.message import Message

# Whatever a boosted server allows: an export must go up again elsewhere, and a replay load on a phone.
_BIGGEST_FILE = 8 * 2**20
_NOT_STARTED = "This game has not started, so there is nothing to look back on yet."


def _upload_limit(ask: Ask) -> int:
    return min(ask.interaction.filesize_limit, _BIGGEST_FILE)


async def _here(ask: Ask) -> int:
    return await ask.games.find(ask.caller, finished_too=True)


class Records(Cog):
    """A command answers the channel, and a button only whoever pressed it. An export is always private."""

    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._waiting: set[int] = set()

    @asynccontextmanager
    async def _in_turn(self, ask: Ask) -> AsyncIterator[None]:
        """These files are big, so nobody may wait for two at once."""
        if ask.person.id in self._waiting:
            raise Refusal("I am still working on your last file. Ask again when it has arrived.")
        self._waiting.add(ask.person.id)
        try:
            async with ask.games.workers.slow_turn():
                yield
        finally:
            self._waiting.remove(ask.person.id)

    @slash("game export")
    async def export(self, ask: Ask) -> None:
        """Get the whole game as JSON, to check its dice or to play on elsewhere."""
        await self.press_export(ask, await _here(ask))

    @pressed("export")
    async def press_export(self, ask: Ask, game: int) -> None:
        async with self._in_turn(ask):
            record = await transfer.record_of(ask.games, game, ask.caller.guild)
            message = await ask.games.slow_work(lambda: afterwards.export(record, _upload_limit(ask)))
        await ask.whisper(message)

    @slash("game import", file="A file from /game export or from sumpmaster simulate")
    async def import_game(self, ask: Ask, file: discord.Attachment) -> None:
        """Open an exported game in this channel, and play on. You referee it."""
        await transfer.require_free_channel(ask.games, ask.caller)
        await admission.admit(ask.db, ask.caller, "games")
        await limits.require_room(ask.db, ask.caller, importing=True)
        ask.require_posting()
        async with self._in_turn(ask):
            raw = await ask.read(file, importing.MOST_BYTES)
            change = await transfer.import_game(ask.games, ask.caller, raw, may_pin=ask.may_pin)
        await ask.announce(change)

    @slash("luck")
    async def luck(self, ask: Ask) -> None:
        """Compare each player's dice in this game with what was expected."""
        async with ask.games.workers.slow_turn():
            record = await transfer.record_of(ask.games, await _here(ask), ask.caller.guild)
            summary = await ask.games.slow_work(lambda: report.luck_report(record.game, record.entries))
        await ask.say(Message.of(summary))

    @slash("game report")
    async def battle_report(self, ask: Ask) -> None:
        """The battle report: result, turning points, casualties and luck."""
        await ask.say(await _battle_report(ask, await _here(ask)))

    @pressed("battle-report")
    async def press_battle_report(self, ask: Ask, game: int) -> None:
        await ask.whisper(await _battle_report(ask, game))

    @slash("game replay")
    async def replay(self, ask: Ask) -> None:
        """An animation of the board, from the first move to the last."""
        game = await _here(ask)
        ask.require_posting()
        await ask.say(await self._replay(ask, game))

    @pressed("replay")
    async def press_replay(self, ask: Ask, game: int) -> None:
        await ask.whisper(await self._replay(ask, game))

    async def _replay(self, ask: Ask, game_id: int) -> Message:
        async with self._in_turn(ask):
            game, snapshot = await ask.games.load(game_id, ask.caller.guild)
            if snapshot is None:
                raise Refusal(_NOT_STARTED)
            frames = [*await games.frames(ask.db, game_id), snapshot]
            return await ask.games.slow_work(lambda: afterwards.animation(game, frames, _upload_limit(ask)))


async def _battle_report(ask: Ask, game_id: int) -> Message:
    async with ask.games.workers.slow_turn():
        record = await transfer.record_of(ask.games, game_id, ask.caller.guild)
        game, snapshot = record.game, record.snapshot
        if snapshot is None:
            raise Refusal(_NOT_STARTED)
        summary = await ask.games.slow_work(
            lambda: report.battle_report(game, read_state(game, snapshot), record.entries)
        )
    return Message.of(summary)
