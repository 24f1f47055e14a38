"""A player's wins, draws and losses on one server."""

import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from typing import Literal, TypeAlias

from pydantic import BaseModel, ValidationError

from bot.engine import Result, other
from bot.refusal import Refusal
from bot.service.games import Games
from bot.store import games as stored
from bot.store.finding import results
from bot.store.finding.results import StoredResult
from bot.store.games import Snapshot
from bot.store.records import Game, GameStatus

Outcome: TypeAlias = Literal["won", "drawn", "lost"]


class Kind(Enum):
    PEOPLE = "Against people"
    BOT = "Against the bot"
    IMPORTED = "Imported games"


@dataclass
class PlayerRecord:
    # By kind of game, and then by the scenario's title.
    outcomes: dict[Kind, dict[str, Counter[Outcome]]] = field(
        default_factory=lambda: {kind: defaultdict(Counter) for kind in Kind}
    )
    both_sides: int = 0
    damaged: int = 0


class _Ending(BaseModel):
    """All that is read of a snapshot, in any scenario and any format."""

    result: Result


def _result(game: Game, snapshot: Snapshot) -> StoredResult:
    winner = _Ending.model_validate_json(snapshot.unpack()).result.winner
    return StoredResult(game.version, game.rules.title, winner)


async def _read_result(games: Games, game: Game) -> StoredResult | None:
    try:
        game, snapshot = await games.load(game.id, game.guild)
        return await games.work(partial(_result, game, snapshot)) if snapshot else None
    except (Refusal, ValidationError, zlib.error, TypeError):
        return None


async def record_of(games: Games, guild: int, user: int) -> PlayerRecord:
    """A side counts for whoever held it at the end, and its loss also for those who left it.

    Only this player's snapshots are read, and each once.
    """
    record, db = PlayerRecord(), games.db
    known, imports = await results.of_user(db, user), await results.imports_of(db, user)
    read: dict[int, StoredResult] = {}
    for game in await stored.of_user(db, guild, user):
        if game.status is not GameStatus.FINISHED or not (sides := game.sides_played_by(user)):
            continue
        if len(sides) > 1:
            record.both_sides += 1
            continue
        result = known.get(game.id)
        if result is None or result.version != game.version:
            if (result := await _read_result(games, game)) is None:
                record.damaged += 1
                continue
            read[game.id] = result
        solo = game.seats[other(sides[0])].player is None
        kind = Kind.IMPORTED if game.id in imports else Kind.BOT if solo else Kind.PEOPLE
        outcome: Outcome = "drawn" if result.winner is None else "won" if result.winner in sides else "lost"
        if outcome == "lost" or user in game.players:
            record.outcomes[kind][result.title][outcome] += 1
    if read:
        async with db.transaction(synced=False) as tx:
            await results.save(tx, read)
    return record
