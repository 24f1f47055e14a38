"""A server's open games, without reading their snapshots."""

from bot.store.database import Reader

_LISTED = """
SELECT id, channel_id FROM games
WHERE guild_id = ? AND is_open AND channel_id NOT NULL AND CASE WHEN json_valid(record) THEN
    json_extract(record, '$.status') = 'running' OR json_extract(record, '$.challenge')
END
ORDER BY json_extract(record, '$.status') = 'running', json_extract(record, '$.waiting_since') DESC, id DESC
"""


async def to_watch(db: Reader, guild: int) -> list[tuple[int, int]]:
    """Each id with its channel: challenges, then games under way, those last played first."""
    return [(game_id, channel) for game_id, channel in await db.rows(_LISTED, guild)]
