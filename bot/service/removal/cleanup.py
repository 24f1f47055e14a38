"""Clearing away what one member keeps on a server: their own doing, or a moderator's."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import StrEnum

from bot.refusal import Refusal
from bot.service.agreement import consent
from bot.service.change import Caller
from bot.service.games import Games
from bot.store import games as stored
from bot.store import people, usage
from bot.store.database import Reader
from bot.store.records import Game, GameStatus
from bot.store.usage import Origin


class Clutter(StrEnum):
    OPEN_GAMES = "open-games"
    FINISHED_GAMES = "finished-games"
    IMPORTS = "imports"
    MAPS = "maps"
    SCENARIOS = "scenarios"
    HOUSE_RULES = "house-rules"
    ROSTERS = "rosters"
    SAVED_ROLLS = "saved-rolls"


_TABLES = {
    Clutter.MAPS: ("maps",),
    Clutter.SCENARIOS: ("scenarios",),
    Clutter.HOUSE_RULES: ("house_rules",),
    Clutter.ROSTERS: ("rosters", "drafts"),
    Clutter.SAVED_ROLLS: ("saved_rolls",),
}


def _require_right(caller: Caller, user: int) -> None:
    if user != caller.id and not caller.moderator:
        raise Refusal(
            "Only a moderator can clear up after someone else. Use /cleanup by itself for your own."
        )


def _may_clear(caller: Caller, game: Game) -> bool:
    """Nobody ends a game that they have played against someone, or deletes its result."""
    if game.is_only_for(caller.id):
        return True
    return caller.moderator and (game.is_neutral(caller.id) or game.status is GameStatus.ABANDONED)


async def _games(db: Reader, caller: Caller, user: int, kind: Clutter) -> list[int]:
    found = []
    for owned in await usage.owned_games(db, caller.guild, user):
        ordinary = Clutter.OPEN_GAMES if owned.is_open else Clutter.FINISHED_GAMES
        if kind is (Clutter.IMPORTS if owned.origin is Origin.IMPORTED else ordinary):
            with suppress(stored.Unreadable):
                if (loaded := await stored.load(db, owned.id)) and _may_clear(caller, loaded[0]):
                    found.append(owned.id)
    return found


async def count(db: Reader, caller: Caller, user: int, kind: Clutter) -> int:
    """How much of it the caller may clear."""
    _require_right(caller, user)
    if kind not in _TABLES:
        return len(await _games(db, caller, user, kind))
    return sum([await people.count_on_server(db, table, caller.guild, user) for table in _TABLES[kind]])


async def clear(
    games: Games, caller: Caller, user: int, kind: Clutter, tell_channel: Callable[[int], Awaitable[object]]
) -> int:
    """Open games are abandoned, and all else is deleted. Gives how many went."""
    before = await count(games.db, caller, user, kind)
    if kind in _TABLES:
        async with games.db.transaction() as tx:
            for table in _TABLES[kind]:
                await people.delete_on_server(tx, table, caller.guild, user)
        return before
    for game_id in await _games(games.db, caller, user, kind):
        if await _abandon(games, caller, game_id):
            await tell_channel(game_id)
        if kind is not Clutter.OPEN_GAMES:
            await _delete(games, caller, game_id)
    return before - await count(games.db, caller, user, kind)


async def _abandon(games: Games, caller: Caller, game_id: int) -> bool:
    if not (await games.load(game_id, caller.guild))[0].is_open:
        return False
    async with games.changing(caller, game_id) as change:
        if not _may_clear(caller, change.game):
            raise Refusal("Someone has just joined one of those games, so I stopped there. See /cleanup.")
        await consent.abandon(change)
    return True


async def _delete(games: Games, caller: Caller, game_id: int) -> None:
    async with games.locks[game_id]:
        if not (await games.load(game_id, caller.guild))[0].is_open:
            async with games.db.transaction() as tx:
                await stored.delete(tx, game_id)
