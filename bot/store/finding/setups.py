"""What each game began with, which its snapshot does not give back."""

import zlib
from typing import Any

from bot.engine import Model
from bot.store import usage
from bot.store.database import Reader, Transaction


class Setup(Model):
    rosters: list[dict[str, Any] | None]  # by side; None for one that was given a starter
    own_map: str | None = None


async def save(tx: Transaction, game_id: int, setup: Setup) -> None:
    packed = zlib.compress(setup.model_dump_json().encode(), 1)
    await tx.run("INSERT OR REPLACE INTO setups VALUES (?, ?)", game_id, packed)
    usage.queue_growth(tx, game_id, len(packed))


async def load(db: Reader, game_id: int) -> Setup | None:
    """None for an import, and for a game that began under release 1.0."""
    row = await db.row("SELECT body FROM setups WHERE game_id = ?", game_id)
    return Setup.model_validate_json(zlib.decompress(row[0])) if row else None


async def delete(tx: Transaction, game_id: int) -> None:
    await tx.run("DELETE FROM setups WHERE game_id = ?", game_id)
