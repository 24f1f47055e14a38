"""Campaigns: their records, rosters, logs and the announcements that they owe."""

import json
import logging
import sqlite3
import time
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from typing import Any

from pydantic import ValidationError

from bot.campaign import entrants
from bot.campaign.change import CampaignChange
from bot.campaign.records import NOBODY, BattleStage, Campaign, LogLine, Notice
from bot.dice.sources import ScriptedDice
from bot.refusal import Refusal
from bot.store.database import LINES_AT_ONCE, Reader, Transaction

log = logging.getLogger(__name__)

_LATEST_LINES = 5_000  # far more than a day's, and few enough to search at every change


class _Unreadable(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That campaign is damaged and cannot be read. It was left as it is: ask the bot's host to "
            "restore it from a backup."
        )


@dataclass(frozen=True)
class Listed:
    """Enough of a campaign to choose it."""

    id: int
    name: str
    channel: int
    is_open: bool


@dataclass(frozen=True)
class Link:
    """The game that decides a battle."""

    campaign: int
    battle: int
    game: int
    game_is_open: bool


@dataclass(frozen=True)
class Pin:
    """The message that holds a campaign's picture."""

    channel: int
    message: int
    shown: str  # a digest of what it shows


async def of_server(db: Reader, guild: int) -> list[Listed]:
    """Those still open first, then the newest."""
    sql = "SELECT id, name, channel_id, is_open FROM campaigns WHERE guild_id = ? ORDER BY 4 DESC, id DESC"
    return [Listed(row[0], row[1], row[2], bool(row[3])) for row in await db.rows(sql, guild)]


async def of_user(db: Reader, user: int, guild: int | None) -> list[int]:
    rows = await db.rows(
        "SELECT id FROM campaign_people JOIN campaigns ON id = campaign_id"
        " WHERE user_id = ? AND guild_id = coalesce(?, guild_id) ORDER BY id",
        user,
        guild,
    )
    return [row[0] for row in rows]


def _read(campaign_id: int, record: str | bytes) -> Campaign:
    try:
        return Campaign.model_validate_json(record)
    except ValidationError as error:
        faults = error.errors(include_input=False, include_url=False)  # the input holds a live seed
        log.error("Campaign %d has an unreadable record: %s", campaign_id, faults)
        raise _Unreadable from None


def _record(campaign: Campaign) -> str:
    return campaign.model_dump_json(exclude={"id", "guild"})


async def load(db: Reader, campaign_id: int, guild: int | None) -> Campaign:
    """`guild` is the server that asks; only the bot itself passes None."""
    row = await db.row("SELECT guild_id, CAST(record AS BLOB) FROM campaigns WHERE id = ?", campaign_id)
    if row is None or guild not in (None, row[0]):
        raise Refusal("That campaign is not on this server. See those that are with /campaign list.")
    campaign = _read(campaign_id, row[1])
    campaign.id, campaign.guild = campaign_id, row[0]
    return campaign


async def roster_records(db: Reader, campaign_id: int) -> dict[int, str]:
    sql = "SELECT entrant, body FROM campaign_forces WHERE campaign_id = ?"
    return {row[0]: row[1] for row in await db.rows(sql, campaign_id)}


async def _save(tx: Transaction, campaign: Campaign) -> None:
    campaign.revision += 1
    [(campaign.id,)] = await tx.rows(
        "INSERT INTO campaigns VALUES (?, ?, ?, ?, ?, 1, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET"
        " name = excluded.name, channel_id = excluded.channel_id, is_open = excluded.is_open, is_owed = 1,"
        " revision = excluded.revision, record = excluded.record, due = excluded.due RETURNING id",
        campaign.id or None,
        campaign.guild,
        campaign.name,
        campaign.channel,
        campaign.is_open,
        campaign.revision,
        _record(campaign),
        campaign.due,
    )


async def write(tx: Transaction, change: CampaignChange) -> None:
    """Store all that a change has done, giving a new campaign its id."""
    campaign = change.campaign
    await _save(tx, campaign)
    bodies = {number: record.model_dump_json() for number, record in change.records.items()}
    await tx.run_many(
        "INSERT OR REPLACE INTO campaign_forces VALUES (?, ?, ?)",
        ((campaign.id, number, body) for number, body in bodies.items() if body != change.stored.get(number)),
    )
    await tx.run_many(
        "INSERT INTO campaign_log VALUES (?, ?, ?)",
        ((campaign.id, line.number, line.model_dump_json(exclude_defaults=True)) for line in change.lines),
    )
    await tx.run_many(
        "INSERT INTO campaign_notices VALUES (?, ?, ?)",
        ((campaign.id, notice.first, notice.model_dump_json()) for notice in change.notices),
    )
    await tx.run_many(
        "INSERT OR IGNORE INTO campaign_people VALUES (?, ?)",
        ((campaign.id, user) for user in campaign.people),
    )


async def delete(tx: Transaction, campaign_id: int) -> None:
    await tx.run("DELETE FROM campaigns WHERE id = ?", campaign_id)


async def first_use(tx: Transaction, campaign_id: int, interaction: int) -> bool:
    sql = "INSERT OR IGNORE INTO campaign_interactions VALUES (?, ?) RETURNING id"
    return bool(await tx.rows(sql, campaign_id, interaction))


async def lines(db: Reader, campaign_id: int, first: int, last: int) -> list[LogLine]:
    """From `first` up to, but not including, `last`."""
    sql = "SELECT body FROM campaign_log WHERE campaign_id = ? AND number >= ? AND number < ? ORDER BY number"
    return [LogLine.model_validate_json(body) for (body,) in await db.rows(sql, campaign_id, first, last)]


async def history(db: Reader, campaign_id: int, entrant: int | None = None) -> list[LogLine]:
    """The whole log, or all that it says of one entrant."""
    found: list[LogLine] = []
    while rows := await db.rows(
        "SELECT body FROM campaign_log WHERE campaign_id = ?1 AND number > ?3"
        " AND (?2 IS NULL OR ?2 IN (SELECT value FROM json_each(body, '$.entrants')))"
        " ORDER BY number LIMIT ?4",
        campaign_id,
        entrant,
        found[-1].number if found else -1,
        LINES_AT_ONCE,
    ):
        found += (LogLine.model_validate_json(body) for (body,) in rows)
    return found


async def lines_with_rolls(db: Reader, campaign_id: int) -> list[LogLine]:
    sql = "SELECT body FROM campaign_log WHERE campaign_id = ? AND json_type(body, '$.roll') = 'object'"
    rows = await db.rows(f"{sql} ORDER BY number", campaign_id)
    return [LogLine.model_validate_json(body) for (body,) in rows]


async def count_changes(db: Reader, campaign: Campaign, user: int, since: float) -> int:
    """How many of the log's latest lines tell of something that this person has done since then."""
    [(count,)] = await db.rows(
        "SELECT count(*) FROM campaign_log WHERE campaign_id = ? AND number >= ?"
        " AND json_extract(body, '$.by') = ? AND json_extract(body, '$.time') > ?",
        campaign.id,
        campaign.logged - _LATEST_LINES,
        user,
        since,
    )
    return int(count)


async def created_by(db: Reader, user: int) -> list[int]:
    """The server of each campaign that this person created, whoever organises it now."""
    rows = await db.rows(
        "SELECT guild_id FROM campaign_people JOIN campaigns ON id = campaign_id JOIN campaign_log USING"
        " (campaign_id) WHERE user_id = ?1 AND number = 0 AND json_extract(body, '$.by') = ?1",
        user,
    )
    return [guild for (guild,) in rows]


async def needing_seed(db: Reader) -> list[tuple[int, int]]:
    """The id and server of each open campaign that has no seed, or has been restored."""
    rows = await db.rows(
        "SELECT id, guild_id FROM campaigns WHERE CASE WHEN is_open AND json_valid(record)"
        " THEN json_extract(record, '$.seeds[0]') IS NULL OR json_extract(record, '$.restored') END"
    )
    return [(row[0], row[1]) for row in rows]


_LINKS = "SELECT campaign_id, battle, game_id, is_open FROM campaign_games JOIN games ON id = game_id"


def _links(rows: Iterable[Any]) -> list[Link]:
    return [Link(campaign, battle, game, bool(is_open)) for campaign, battle, game, is_open in rows]


async def links(db: Reader, campaign_id: int) -> dict[int, Link]:
    """By battle."""
    return {
        link.battle: link for link in _links(await db.rows(f"{_LINKS} WHERE campaign_id = ?", campaign_id))
    }


async def link_of(db: Reader, game_id: int) -> Link | None:
    return next(iter(_links(await db.rows(f"{_LINKS} WHERE game_id = ?", game_id))), None)


async def link(tx: Transaction, campaign_id: int, battle: int, game_id: int) -> None:
    await tx.run("INSERT INTO campaign_games VALUES (?, ?, ?)", game_id, campaign_id, battle)


async def notices(db: Reader, campaign_id: int) -> list[Notice]:
    sql = "SELECT body FROM campaign_notices WHERE campaign_id = ? ORDER BY number"
    return [Notice.model_validate_json(body) for (body,) in await db.rows(sql, campaign_id)]


async def count_notices(db: Reader, campaign_id: int) -> int:
    [(count,)] = await db.rows("SELECT count(*) FROM campaign_notices WHERE campaign_id = ?", campaign_id)
    return int(count)


async def mark_sent(tx: Transaction, campaign_id: int, notice: Notice) -> None:
    await tx.run(
        "DELETE FROM campaign_notices WHERE campaign_id = ? AND number = ?", campaign_id, notice.first
    )


async def settle(tx: Transaction, campaign_id: int, revision: int) -> None:
    await tx.run("UPDATE campaigns SET is_owed = 0 WHERE id = ? AND revision = ?", campaign_id, revision)


async def owed(db: Reader) -> list[tuple[int, int]]:
    """The id and server of each campaign that Discord is not up to date with."""
    return [(row[0], row[1]) for row in await db.rows("SELECT id, guild_id FROM campaigns WHERE is_owed")]


async def pin_of(db: Reader, campaign_id: int) -> Pin | None:
    sql = "SELECT channel_id, message_id, shown FROM campaign_pins WHERE campaign_id = ?"
    row = await db.row(sql, campaign_id)
    return Pin(*row) if row else None


async def with_pins(db: Reader, guild: int) -> list[int]:
    sql = "SELECT id FROM campaign_pins JOIN campaigns ON id = campaign_id WHERE guild_id = ? AND is_open"
    return [row[0] for row in await db.rows(sql, guild)]


async def set_pin(tx: Transaction, campaign_id: int, pin: Pin | None) -> None:
    await tx.run("DELETE FROM campaign_pins WHERE campaign_id = ?", campaign_id)
    if pin:
        sql = "INSERT INTO campaign_pins SELECT id, ?, ?, ? FROM campaigns WHERE id = ?"
        await tx.run(sql, *astuple(pin), campaign_id)


async def about_user(db: Reader, user: int, guild: int | None = None) -> list[dict[str, Any]]:
    """All that campaigns hold about a person, on one server or on all, ready for JSON."""
    found: list[dict[str, Any]] = []
    for campaign_id in await of_user(db, user, guild):
        try:
            campaign = await load(db, campaign_id, None)
        except _Unreadable:
            found.append({"id": campaign_id, "status": "unreadable"})
            continue
        entrant, rosters = campaign.entrant_of(user), await roster_records(db, campaign_id)
        own = entrant.number if entrant else None
        found.append(
            {
                "server": str(campaign.guild),
                "campaign": campaign.name,
                "name": campaign.name_of(user),
                "organiser": campaign.organiser == user,
                "entry": entrant and entrant.model_dump(mode="json", exclude={"user"}),
                "territories": [held.name for held in campaign.territories_of(entrant)] if entrant else [],
                "roster": json.loads(rosters[entrant.number]) if entrant else None,
                "log": [
                    line.model_dump(mode="json", include={"time", "round", "text", "dice"})
                    for line in await history(db, campaign_id)
                    if line.by == user or own in line.entrants
                ],
            }
        )
    return found


async def forget_user(tx: Transaction, user: int, guild: int | None = None) -> None:
    """A damaged campaign is passed over, and stays among those `of_user`."""
    for campaign_id in await of_user(tx, user, guild):
        try:
            campaign, rosters = await load(tx, campaign_id, None), await roster_records(tx, campaign_id)
        except _Unreadable:
            continue
        change = CampaignChange(campaign, rosters, ScriptedDice(), time.time(), NOBODY)
        entrant = campaign.entrant_of(user)
        entrants.forget(change, user)
        await write(tx, change)
        if entrant and campaign.is_vacant(entrant):
            await _drop_history(tx, campaign_id, entrant.number)
        await tx.run(
            "UPDATE campaign_log SET body = json_set(body, '$.by', ?)"
            " WHERE campaign_id = ? AND json_extract(body, '$.by') = ?",
            NOBODY,
            campaign_id,
            user,
        )
        await tx.run("DELETE FROM campaign_people WHERE campaign_id = ? AND user_id = ?", campaign_id, user)


async def _drop_history(tx: Transaction, campaign_id: int, entrant: int) -> None:
    """Its lines stay in the log, but are no part of the history of the next roster to have its number."""
    await tx.run(
        "UPDATE campaign_log SET body = json_set(body, '$.entrants',"
        " json((SELECT json_group_array(value) FROM json_each(body, '$.entrants') WHERE value != ?2)))"
        " WHERE campaign_id = ?1 AND ?2 IN (SELECT value FROM json_each(body, '$.entrants'))",
        campaign_id,
        entrant,
    )


def after_restore(connection: sqlite3.Connection) -> None:
    """Any live seed in a backup may have been published since, so none is rolled with again."""
    connection.execute(
        "UPDATE main.campaigns SET record = json_set(record, '$.restored', json('true'))"
        " WHERE json_valid(record)"
    )


def after_game_restore(connection: sqlite3.Connection, game_id: int) -> None:
    """Bring a battle into line with its restored game.

    One whose game is back in its lobby has not started. If it is over, it stays so, and the bot closes
    the game when it next catches up with the campaign.
    """
    found = connection.execute(
        "SELECT campaign_id, battle, snapshot IS NULL, g.channel_id, c.record FROM main.campaign_games"
        " JOIN main.games g ON g.id = game_id JOIN main.campaigns c ON c.id = campaign_id WHERE game_id = ?",
        (game_id,),
    ).fetchall()
    for campaign_id, number, in_lobby, channel, record in found:
        campaign = _read(campaign_id, record)
        battle = campaign.battle(number)
        battle.channel = channel
        if in_lobby and battle.stage is BattleStage.FIGHTING:
            battle.stage, battle.lineups = BattleStage.ARRANGED, None
        sql = "UPDATE main.campaigns SET record = ?, is_owed = 1 WHERE id = ?"
        connection.execute(sql, (_record(campaign), campaign_id))
