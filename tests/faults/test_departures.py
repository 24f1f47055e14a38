"""A server's data is deleted 30 days after it removes the bot, and at no other time."""

from simcord.backend.serializers import guild_create_payload

from bot.store.database import Reader
from tests.faults.disk import sql

DAY = 24 * 3600


def games(club):
    return sql(club.path, "SELECT count(*) FROM games")[0][0]


async def remove_bot(club):
    """Returns what adds it again."""
    backend = club.env.backend
    guild = backend.guilds.pop(club.guild.id)
    backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await club.env.settle(idle=0.001)

    async def add_again(heard=True):
        backend.guilds[guild.id] = guild
        if heard:
            backend.emit("GUILD_CREATE", guild_create_payload(backend, guild))
            await club.env.settle(idle=0.001)

    return add_again


async def finished(club):
    """A game that owes nobody a reminder."""
    await club.concede(club.one)
    await club.env.advance_time(2 * DAY)


async def test_it_goes_after_30_days_and_a_restart_does_not_move_the_day(tug):
    await remove_bot(tug)
    await tug.env.advance_time(20 * DAY)
    await tug.restart()
    await tug.env.advance_time(10 * DAY - 60)
    assert games(tug) == 1
    await tug.env.advance_time(120)
    assert games(tug) == 0 and sql(tug.path, "SELECT * FROM departures") == []


async def test_an_outage_is_no_removal(tug):
    await finished(tug)
    tug.env.backend.emit("GUILD_DELETE", {"id": str(tug.guild.id), "unavailable": True})
    tug.env.create_guild("Another, whose arrival makes the bot look again")
    await tug.env.advance_time(90 * DAY)
    assert games(tug) == 1 and sql(tug.path, "SELECT * FROM departures") == []


async def test_coming_back_cancels_it_and_leaving_again_starts_afresh(tug):
    add_again = await remove_bot(tug)
    await tug.env.advance_time(29 * DAY)
    await add_again()
    await tug.env.advance_time(2 * DAY)
    await tug.slash(tug.one, "board")
    await tug.press(tug.one, "Rest")
    await remove_bot(tug)
    await tug.env.advance_time(29 * DAY)
    assert games(tug) == 1
    await tug.env.advance_time(2 * DAY)
    assert games(tug) == 0


async def test_a_removal_while_the_bot_was_down_counts_from_its_return(tug):
    del tug.env.backend.guilds[tug.guild.id]
    await tug.restart()
    await tug.env.advance_time(29 * DAY)
    assert games(tug) == 1
    await tug.env.advance_time(2 * DAY)
    assert games(tug) == 0


async def test_an_overdue_server_that_came_back_while_the_bot_was_down_is_kept(tug):
    add_again = await remove_bot(tug)
    sql(tug.path, "UPDATE departures SET since = since - ?", 40 * DAY)
    await add_again(heard=False)
    await tug.restart()
    assert games(tug) == 1 and sql(tug.path, "SELECT * FROM departures") == []


async def test_a_deletion_that_fails_is_tried_again(tug, errors):
    await finished(tug)
    await remove_bot(tug)
    await Reader(tug.bot.db._writer).rows("PRAGMA query_only = ON")
    await tug.env.advance_time(30 * DAY + 60)
    assert games(tug) == 1 and errors
    errors.clear()
    await Reader(tug.bot.db._writer).rows("PRAGMA query_only = OFF")
    await tug.env.advance_time(3600)
    assert games(tug) == 0


async def test_the_wait_costs_no_queries(tug, monkeypatch):
    await finished(tug)
    await remove_bot(tug)
    asked, rows = [], Reader.rows
    monkeypatch.setattr(Reader, "rows", lambda db, *query: asked.append(query) or rows(db, *query))
    await tug.env.advance_time(29 * DAY)
    assert asked == []
    await tug.env.advance_time(2 * DAY)
    assert asked
