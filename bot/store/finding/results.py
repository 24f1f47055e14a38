"""Who won each game. Only the game's record says who played, so a forgotten person leaves nothing here."""

from typing import NamedTuple

from bot.engine import Side
from bot.store.database import Reader, Transaction


class StoredResult(NamedTuple):
    version: int
    title: str
    winner: Side | None


_OF_USER = "JOIN participants USING (game_id) WHERE participants.user_id = ?"


async def of_user(db: Reader, user: int) -> dict[int, StoredResult]:
    rows = await db.rows(f"SELECT game_id, version, title, winner FROM results {_OF_USER}", user)
    return {game_id: StoredResult(*result) for game_id, *result in rows}


async def imports_of(db: Reader, user: int) -> set[int]:
    rows = await db.rows(f"SELECT game_id FROM usage {_OF_USER} AND origin = 'imported'", user)
    return {game_id for (game_id,) in rows}


async def save(tx: Transaction, found: dict[int, StoredResult]) -> None:
    """A game that has been deleted meanwhile is left out."""
    await tx.run_many(
        "INSERT OR REPLACE INTO results SELECT id, ?, ?, ? FROM games WHERE id = ?",
        ((*result, game_id) for game_id, result in found.items()),
    )
