"""A game's record on its way out, and on its way in."""

from dataclasses import dataclass

from bot.engine import SIDES, Mode, Side, Weight, other
from bot.opponent import Level
from bot.record import importing, writing
from bot.record.format import Export
from bot.record.importing import Arrival
from bot.refusal import Refusal
from bot.service.change import Caller, Change
from bot.service.games import Games
from bot.store import games as stored
from bot.store.games import Snapshot
from bot.store.records import SIDE_LETTERS, Game, GameStatus, LogEntry, Seed
from bot.store.usage import Origin


@dataclass(frozen=True)
class GameRecord:
    game: Game
    snapshot: Snapshot | None
    entries: list[LogEntry]


async def record_of(games: Games, game_id: int, guild: int) -> GameRecord:
    """Read under the game's lock, since an undo or a reveal rewrites earlier entries."""
    async with games.locks[game_id]:
        game, snapshot = await games.load(game_id, guild)
        return GameRecord(game, snapshot, await stored.whole_log(games.db, game))


def export(record: GameRecord, limit: int) -> tuple[str, bytes]:
    """A file's name and content. Slow."""
    written = writing.write(writing.export_of(record.game, record.entries, record.snapshot))
    content, ending = writing.fitted(written, limit)
    return f"{record.game.rules.file_stem}-{record.game.id}{ending}", content


async def require_free_channel(games: Games, caller: Caller) -> None:
    if await stored.open_in_channel(games.db, caller.guild, caller.channel):
        raise Refusal("This channel already has a game. Import into another channel, or into a thread.")


async def import_game(games: Games, caller: Caller, raw: bytes, *, may_pin: bool) -> Change:
    """The caller referees. A file can name anyone, so it seats and pings nobody else."""
    arrival = await games.slow_work(lambda: importing.admit(raw))
    await require_free_channel(games, caller)
    source = arrival.export
    game = Game(
        guild=caller.guild,
        channel=caller.channel,
        scenario=source.scenario,
        scenario_file=source.scenario_file,
        mode=source.mode,
        status=GameStatus.FINISHED if arrival.state.result else GameStatus.RUNNING,
        referee=caller.person,
        options=source.options,
        own_map_name=source.map_name,
        may_pin=may_pin,
        seeds=[Seed(hash=s.hash, secret=s.secret, published=s.secret is not None) for s in source.seeds],
        counter=source.rolls,
        logged=len(arrival.entries),
        reported=len(arrival.entries),
    )

    async def arrive(change: Change) -> None:
        await change.work(lambda: _arrive(change, arrival))

    return await games.create(caller, game, arrive, Origin.IMPORTED)


def _arrive(change: Change, arrival: Arrival) -> None:
    game, state, source = change.game, arrival.state, arrival.export
    change.entries += arrival.entries
    change.state = state
    change.moved(arrival.orders)
    if game.is_open:
        game.waiting = change.rules.decision(state).side if game.mode is Mode.BOARD else source.waiting
        game.waiting_since = change.now
    checked = f"{source.rolls - arrival.unverified} of its {source.rolls} rolls could be checked"
    text = f"imported this game from a file, and referees it. {checked}; the position is the file's word."
    change.note(text, game.referee, Weight.HEADLINE)
    for side in SIDES:
        _reseat(change, source, side)
    if game.is_open:
        change.commit_to_seed()
    if game.vacant:
        change.note("Take a free side with its button, or with /game join.")
    change.report()


def _reseat(change: Change, source: Export, side: Side) -> None:
    game, was = change.game, source.seats[side]
    seat = game.seats[side]
    seat.roster_name, seat.seen = change.rules.tally(change.state, side).name, game.logged
    if was.player:
        person = importing.person_of(was.player)
        change.note(f"played side {SIDE_LETTERS[side]} until the export.", person)
        seat.player = game.referee if person.id == game.referee.id else None
    elif was.bot:
        solo = game.mode is Mode.BOARD and source.seats[other(side)].player and game.waiting != side
        seat.bot = Level(was.bot) if solo or not game.is_open else None
