"""How many games a member and a server may keep, and how far one game may grow. See docs/limits.md."""

from dataclasses import replace

from bot.refusal import Refusal
from bot.service import access
from bot.service.change import Caller, Change
from bot.service.flow import UNDO_DEPTH
from bot.store import usage
from bot.store.database import Reader, Transaction
from bot.store.records import ConsentRequest, Game, GameStatus
from bot.store.usage import Origin

MEGABYTE = 2**20

MOST_OPEN_GAMES_EACH = 50
MOST_GAMES_EACH = 1_000
MOST_BYTES_EACH = 500 * MEGABYTE
MOST_IMPORTS_EACH = 50
MOST_IMPORTED_BYTES_EACH = 50 * MEGABYTE

MOST_OPEN_GAMES = 5_000
MOST_GAMES = 50_000
MOST_BYTES = 10_000 * MEGABYTE

# Under the limits of an import, so that a full game can still be opened elsewhere.
MOST_LOG_LINES = 15_000
MOST_LOG_BYTES = 6 * MEGABYTE
MOST_SPARE_LINES = 100  # past either, for agreeing on an end
MOST_REPLAY_BYTES = 5 * MEGABYTE


def megabytes(size: int) -> str:
    return f"{size / MEGABYTE:,.1f}".removesuffix(".0") + " MB"


async def require_room(db: Reader, caller: Caller, *, importing: bool = False) -> None:
    """For one more game of the caller's. A member's own limits count their games on every server."""
    own = await usage.of_user(db, caller.id)
    if own.open_games >= MOST_OPEN_GAMES_EACH:
        raise Refusal(
            f"You can have opened {MOST_OPEN_GAMES_EACH} games that are still going. Finish one, or end it "
            "with /game abandon or /cleanup."
        )
    if importing and (own.imports >= MOST_IMPORTS_EACH or own.imported_size >= MOST_IMPORTED_BYTES_EACH):
        raise Refusal(
            f"You can keep {MOST_IMPORTS_EACH} imported games, or {megabytes(MOST_IMPORTED_BYTES_EACH)} of "
            "them. Make room with /cleanup."
        )
    if own.games >= MOST_GAMES_EACH or own.size >= MOST_BYTES_EACH:
        raise Refusal(
            f"You can keep {MOST_GAMES_EACH:,} games that you opened, or {megabytes(MOST_BYTES_EACH)} of "
            "them. Make room with /cleanup, or ask a moderator to."
        )
    server = await usage.of_server(db, caller.guild)
    if server.open_games >= MOST_OPEN_GAMES or server.games >= MOST_GAMES or server.size >= MOST_BYTES:
        raise Refusal(
            f"A server keeps {MOST_OPEN_GAMES:,} open games, and {MOST_GAMES:,} or {megabytes(MOST_BYTES)} "
            "in all. Ask a moderator to make room with /cleanup."
        )


def admit_new_game(change: Change, origin: Origin) -> None:
    """A campaign has limits of its own, so its battles are counted but never refused."""
    game = change.game

    async def count(tx: Transaction) -> None:
        if origin is not Origin.BATTLE:
            owner = replace(change.caller, person=game.referee)  # of a rematch, whoever asked for it
            await require_room(tx, owner, importing=origin is Origin.IMPORTED)
        await usage.count_game(tx, game.id, game.guild, game.referee.id, origin)

    change.writes.insert(0, count)


def count_growth(change: Change) -> None:
    """Add what a change stores to its game's totals. A full game may only be ended."""
    game, before, grown = change.game, change.before, change.game.grown
    lines = [entry for entry in change.entries if entry.number >= before.logged]
    size = change.offered_bytes + sum(len(e.model_dump_json(exclude_defaults=True).encode()) for e in lines)
    if size and (full := _what_is_full(game, change.caller.id)):
        _require_ending(change, full)
        grown.spare_lines += len(lines)
    for side in game.sides_played_by(change.caller.id)[:1]:
        grown.shares[side] += max(len(lines) / MOST_LOG_LINES, size / MOST_LOG_BYTES)
    grown.lines += len(lines)
    grown.log_bytes += size
    if change.orders is not None and change.snapshot:
        snapshot = len(change.snapshot.packed)
        if before.status is GameStatus.LOBBY or not game.id:
            size += snapshot * (UNDO_DEPTH + 1)
        change.keeps_frame = grown.replay_bytes < MOST_REPLAY_BYTES
        if change.posts and change.keeps_frame:
            grown.replay_bytes += snapshot
            size += snapshot

    async def count(tx: Transaction) -> None:
        usage.queue_growth(tx, game.id, size)

    if size:
        change.writes.append(count)


def _what_is_full(game: Game, user: int) -> str | None:
    if game.grown.lines >= MOST_LOG_LINES or game.grown.log_bytes >= MOST_LOG_BYTES:
        return "This game's log"
    # Otherwise a player who is losing could fill the log, and so stop their opponent from moving.
    if access.opponents(game, user) and any(game.grown.shares[s] >= 0.5 for s in game.sides_played_by(user)):
        return "Your half of this game's log"
    return None


def _require_ending(change: Change, full: str) -> None:
    game, before = change.game, change.before
    if not game.is_open or change.caller.interaction is None:
        return
    agreeing = change.orders is None and game.request != before.request
    agreeing = agreeing and _ends_game(game.request or before.request)
    # A game that has lost its channel needs a new one to be ended in.
    if (agreeing or game.channel != before.channel) and game.grown.spare_lines < MOST_SPARE_LINES:
        return
    raise Refusal(
        f"{full} is full, so nothing was changed. A log holds {MOST_LOG_LINES:,} lines or "
        f"{megabytes(MOST_LOG_BYTES)}. End the game with /game concede, draw or abandon; "
        "/game export still works."
    )


def _ends_game(request: ConsentRequest | None) -> bool:
    return request is not None and request.kind in ("draw", "abandon")
